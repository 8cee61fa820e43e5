#include "sim/checker/clock.h"

#include <algorithm>

namespace aicsim::sim {
namespace {

bool Covers(const Clock::Everyone& a, const Clock::Everyone& b) {
  if (a.size() < b.size()) return false;
  unsigned behind = 0;
  for (size_t i = 0; i < b.size(); ++i) behind |= static_cast<unsigned>(a[i] < b[i]);
  return behind == 0;
}

void Raise(Clock::Everyone& into, size_t first, const Stamp* from, size_t count) {
  into.resize(std::max(into.size(), first + count));
  for (size_t i = 0; i < count; ++i) into[first + i] = std::max(into[first + i], from[i]);
}

}  // namespace

void Clock::JoinOthers(const std::shared_ptr<Everyone>& learned) {
  if (!others || Covers(*learned, *others)) {
    others = learned;
  } else if (!Covers(*others, *learned)) {
    auto both = std::make_shared<Everyone>(*others);
    Raise(*both, 0, learned->data(), learned->size());
    others = std::move(both);
  }
}

void Clock::JoinForeign(const Clock& learned) {
  for (Lane lane = 0; lane < kLanes; ++lane)
    own[lane] = std::max(own[lane], learned.Knows(actor, lane));
  if (others.use_count() != 1)
    others = others ? std::make_shared<Everyone>(*others) : std::make_shared<Everyone>();
  if (learned.others) Raise(*others, 0, learned.others->data(), learned.others->size());
  Raise(*others, size_t{learned.actor} * kLanes, learned.own.data(), kLanes);
}

}  // namespace aicsim::sim
