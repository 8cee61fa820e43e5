#include "sim/timeline/data_order.h"

#include <utility>

namespace aicsim::timeline {

void DataOrder::Uses::FindConflicts(isa::ByteRange range, Conflicts& conflicts) const {
  for (const std::vector<Use>* uses : {&recent, &merged}) {
    for (const Use& use : *uses) {
      if (Intersect(use.range, range).empty()) continue;
      EventId& latest = conflicts[isa::Index(use.pipe)];
      latest = std::max(latest, use.event);
    }
  }
}

void DataOrder::Uses::Add(const Use& use) {
  Use* oldest = recent.data();
  for (Use& known : recent) {
    if (known.range.begin == use.range.begin && known.range.end == use.range.end &&
        known.pipe == use.pipe) {
      known.event = use.event;
      return;
    }
    if (known.event < oldest->event) oldest = &known;
  }
  if (recent.size() < kRangesKept) return recent.push_back(use);

  const Use old = std::exchange(*oldest, use);
  const auto hull = std::ranges::find(merged, old.pipe, &Use::pipe);
  if (hull == merged.end()) return merged.push_back(old);
  hull->range = {std::min(hull->range.begin, old.range.begin),
                 std::max(hull->range.end, old.range.end)};
  hull->event = old.event;
}

DataOrder::Conflicts DataOrder::Add(const models::Event& event) {
  constexpr isa::ByteRange kEverything{0, UINT64_MAX};
  constexpr int kGm = isa::Index(isa::Memory::kGm);
  Conflicts conflicts{};
  // Other cores' data is not followed, so a signal stands for all of GM.
  if (event.kind == EventKind::kCrossCoreSet) {
    writes_[kGm].FindConflicts(kEverything, conflicts);
    reads_[kGm].FindConflicts(kEverything, conflicts);
  } else if (event.kind == EventKind::kCrossCoreWait) {
    writes_[kGm].Add({kEverything, event.id, event.pipe});
  }
  if (event.description == nullptr) return conflicts;

  for (const isa::Access& access : event.description->accesses) {
    const int memory = isa::Index(access.at.memory);
    const isa::ByteRange range{access.begin(), access.end()};
    writes_[memory].FindConflicts(range, conflicts);
    if (access.writes()) reads_[memory].FindConflicts(range, conflicts);
  }
  for (const isa::Access& access : event.description->accesses) {
    (access.writes() ? writes_ : reads_)[isa::Index(access.at.memory)].Add(
        {{access.begin(), access.end()}, event.id, event.pipe});
  }
  return conflicts;
}

}  // namespace aicsim::timeline
