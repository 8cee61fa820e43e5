#include "sim/timeline/program_order.h"

#include <deque>
#include <optional>

namespace aicsim::timeline {

namespace {

// A pipe that waits while the chip runs more events than this has its entries issued late.
constexpr uint64_t kMaxHeld = Recent<Arrival>::kReach;

struct Core {
  uint32_t next_sequence = 0;
  std::deque<EventId> unissued;  // From next_sequence on; kLaunchStart until it arrives.
  size_t known = 0;              // How many of those have arrived, without a gap.
};

}  // namespace

void ForEachInProgramOrder(const Recording& recording, const Launch& launch,
                           const ArrivalVisitors& visitors) {
  std::vector<std::optional<Core>> cores(recording.core_count());
  for (const BlockStart& block : launch.first_blocks) {
    cores[block.core].emplace().next_sequence = block.first_sequence;
  }

  Recent<Arrival> held(launch.events);
  EventId oldest = 1;

  const auto place_of = [&](const Record& record) {
    return static_cast<int32_t>(record.sequence - cores[record.core]->next_sequence);
  };
  recording.ForEach(launch, [&](EventId id, const Record& record) {
    held[id] = {id, record};
    if (visitors.arrive) visitors.arrive(held[id]);
    Core& core = *cores[record.core];
    if (const int32_t place = place_of(record); place < 0) {
      (visitors.issue_late ? visitors.issue_late : visitors.issue)(held[id]);
    } else {
      if (std::ssize(core.unissued) <= place) core.unissued.resize(place + 1);
      core.unissued[place] = id;
      while (core.known < core.unissued.size() && core.unissued[core.known] != 0) ++core.known;
    }

    for (; oldest <= id; ++oldest) {
      const Arrival& next = held[oldest];
      Core& owner = *cores[next.record.core];
      const int32_t place = place_of(next.record);
      const bool has_gap = place >= static_cast<int32_t>(owner.known);
      if (has_gap && id - oldest < kMaxHeld && id < launch.events) break;
      for (int32_t i = 0; i <= place; ++i, ++owner.next_sequence, owner.unissued.pop_front()) {
        if (owner.unissued.front() != 0) {
          visitors.issue(held[owner.unissued.front()]);
        } else if (visitors.pass_over) {
          visitors.pass_over(next.record.core, owner.next_sequence);
        }
        if (owner.known > 0) --owner.known;
      }
      if (visitors.execute) visitors.execute(next);
    }
  });
}

}  // namespace aicsim::timeline
