#include "models/timing/fair_channel.h"

#include <algorithm>

namespace aicsim::models {

void FairChannel::Add(double now, double work, double earliest_end, uint32_t flow) {
  AdvanceTo(now);
  const double end = std::max(earliest_end, now_ + work);
  const double most = work / std::max(end - now_, work);
  wanted_ += most;
  stale_ = stale_ || wanted_ > 1;
  if (end < next_end_) {
    next_end_ = end;
    next_ = flows_.size();
  }
  flows_.push_back({most, 1 / most, end, flow});
}

uint32_t FairChannel::TakeEnded() {
  AdvanceTo(NextEnd());
  const uint32_t flow = flows_[next_].id;
  wanted_ = flows_.size() == 1 ? 0 : wanted_ - flows_[next_].most;
  flows_[next_] = flows_.back();
  flows_.pop_back();
  stale_ = true;
  return flow;
}

void FairChannel::AdvanceTo(double time) {
  if (time <= now_) return;
  if (stale_) Share();
  if (share_ < 1) {
    const double passed = time - now_;
    for (Flow& flow : flows_) flow.end += passed * std::max(1 - share_ * flow.inverse, 0.0);
  }
  now_ = time;
}

// Flows that want less than the share leave the rest to the others, which raises it.
double FairChannel::FairShare() const {
  if (wanted_ <= 1) return 1;
  double share = 1 / static_cast<double>(flows_.size());
  for (size_t held_back = flows_.size();;) {
    double modest = 0;
    size_t greedy = 0;
    for (const Flow& flow : flows_) {
      const bool is_greedy = flow.most > share;
      modest += is_greedy ? 0 : flow.most;
      greedy += is_greedy ? 1 : 0;
    }
    if (greedy == 0) return 1;
    if (greedy >= held_back) return share;
    held_back = greedy;
    share = (1 - modest) / static_cast<double>(greedy);
  }
}

void FairChannel::Share() {
  stale_ = false;
  share_ = FairShare();
  double first_end = kNever;
  size_t first = 0;
  const auto find_first = [&](auto end_of) {
    for (size_t i = 0; i < flows_.size(); ++i) {
      const double end = end_of(flows_[i]);
      first = end < first_end ? i : first;
      first_end = std::min(end, first_end);
    }
  };
  if (share_ == 1) {
    find_first([](const Flow& flow) { return flow.end; });
  } else {
    find_first([now = now_, per_share = 1 / share_](const Flow& flow) {
      return flow.end + (flow.end - now) * std::max(flow.most * per_share - 1, 0.0);
    });
  }
  next_end_ = first_end;
  next_ = first;
}

}  // namespace aicsim::models
