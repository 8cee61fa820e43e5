#include "sim/timeline/data_order.h"

#include <utility>

namespace aicsim::timeline {

void DataOrder::Uses::FindConflicts(const Use& later, Conflicts& conflicts) const {
  for (const std::vector<Use>* uses : {&recent, &merged}) {
    for (const Use& use : *uses) {
      Conflict& latest = conflicts[isa::Index(use.pipe)];
      if (use.event < latest.event || Intersect(use.range, later.range).empty()) continue;
      const bool starts_alike = uses == &recent && use.range.begin == later.range.begin;
      const bool was_certain = use.event == latest.event && latest.is_certain;
      latest = {use.event, was_certain || starts_alike || (use.is_dense && later.is_dense)};
    }
  }
}

void DataOrder::Uses::Add(const Use& use) {
  Use* oldest = recent.data();
  for (Use& known : recent) {
    if (known.range.begin == use.range.begin && known.range.end == use.range.end &&
        known.pipe == use.pipe) {
      known = use;
      return;
    }
    if (known.event < oldest->event) oldest = &known;
  }
  if (recent.size() < kRangesKept) return recent.push_back(use);

  Use old = std::exchange(*oldest, use);
  old.is_dense = false;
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
    writes_[kGm].FindConflicts({kEverything}, conflicts);
    reads_[kGm].FindConflicts({kEverything}, conflicts);
  } else if (event.kind == EventKind::kCrossCoreWait) {
    writes_[kGm].Add({kEverything, event.id, event.pipe});
  }
  if (event.description == nullptr) return conflicts;

  const auto use_of = [&](const isa::Access& access) -> Use {
    // Buffers on chip do not interleave, as tiles of a matrix in GM do.
    const bool is_dense = access.at.memory != isa::Memory::kGm ||
                          access.end() - access.begin() <= access.bursts.bytes();
    return {{access.begin(), access.end()}, event.id, event.pipe, is_dense};
  };
  for (const isa::Access& access : event.description->accesses) {
    const int memory = isa::Index(access.at.memory);
    const Use use = use_of(access);
    writes_[memory].FindConflicts(use, conflicts);
    if (access.writes()) reads_[memory].FindConflicts(use, conflicts);
  }
  for (const isa::Access& access : event.description->accesses)
    (access.writes() ? writes_ : reads_)[isa::Index(access.at.memory)].Add(use_of(access));
  return conflicts;
}

}  // namespace aicsim::timeline
