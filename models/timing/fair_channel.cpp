#include "models/timing/fair_channel.h"

#include <algorithm>

namespace aicsim::models {

void FairChannel::Add(double now, double work, double earliest_end, uint32_t flow) {
  AdvanceTo(now);
  const double end = std::max(earliest_end, now_ + work);
  const double most = work / std::max(end - now_, work);
  flows_.push_back({most, 1 / most, end, flow});
  stale_ = true;
}

uint32_t FairChannel::TakeEnded() {
  AdvanceTo(NextEnd());
  const uint32_t flow = flows_[next_].id;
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

void FairChannel::Share() {
  stale_ = false;
  // Flows that want less than the share leave the rest to the others, which raises it.
  share_ = 1 / static_cast<double>(std::max<size_t>(flows_.size(), 1));
  for (size_t held_back = flows_.size(); held_back > 0;) {
    double modest = 0;
    size_t greedy = 0;
    for (const Flow& flow : flows_) {
      const bool is_greedy = flow.most > share_;
      modest += is_greedy ? 0 : flow.most;
      greedy += is_greedy ? 1 : 0;
    }
    if (greedy >= held_back) break;
    held_back = greedy;
    share_ = greedy == 0 ? 1 : (1 - modest) / static_cast<double>(greedy);
  }

  const double per_share = 1 / share_;
  next_end_ = kNever;
  for (size_t i = 0; i < flows_.size(); ++i) {
    const Flow& flow = flows_[i];
    const double end = flow.end + (flow.end - now_) * std::max(flow.most * per_share - 1, 0.0);
    next_ = end < next_end_ ? i : next_;
    next_end_ = std::min(end, next_end_);
  }
}

}  // namespace aicsim::models
