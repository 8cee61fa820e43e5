#include "sim/checker/scattered_history.h"

#include <algorithm>
#include <bit>

#include "models/memory/global_memory.h"

namespace aicsim::sim {

void ScatteredHistory::Add(const Visitor& visitor, uint64_t base, const isa::Places& places,
                           isa::ByteRange hull) {
  const int shift = std::countr_zero(places.length);
  auto table = std::ranges::find_if(tables_, [&](const Table& known) {
    return known.element_shift == shift && known.newest.kind == visitor.kind;
  });
  if (table == tables_.end()) table = tables_.insert(table, {visitor, shift});
  table->newest = visitor;
  table->hull = models::Hull(table->hull, hull);
  table->marks.resize(table->hull.end >> shift);
  const Mark mark{visitor.stamp, visitor.site};
  Mark* marks = table->marks.data() + (base >> shift);
  for (const uint32_t offset : places.offsets) marks[offset >> shift] = mark;
}

void ScatteredHistory::FindConflicts(const Visitor& visitor, const isa::Access& access,
                                     const Clock& clock, std::vector<Conflict>& conflicts) const {
  for (const Table& table : tables_) {
    const Stamp known = clock.Knows(table.newest.actor, table.newest.lane);
    if ((!visitor.writes() && !table.newest.writes()) || table.newest.stamp <= known) continue;
    const Stamp same_instruction = table.newest.actor == visitor.actor ? visitor.stamp : 0;
    const int shift = table.element_shift;
    bool found = false;
    isa::ForEachBurst(access.begin(), access.bursts, [&](uint64_t address, uint64_t length) {
      const isa::ByteRange burst = Intersect({address, address + length}, table.hull);
      if (burst.empty()) return;
      for (uint64_t i = burst.begin >> shift; !found && i << shift < burst.end; ++i) {
        const Mark& mark = table.marks[i];
        if (mark.stamp <= known || mark.stamp == same_instruction) continue;
        Visitor earlier = table.newest;
        earlier.stamp = mark.stamp;
        earlier.site = mark.site;
        conflicts.push_back({.earlier = earlier,
                             .bytes = Intersect(burst, {i << shift, (i + 1) << shift}),
                             .stands_for_more = true});
        found = true;
      }
    });
  }
}

}  // namespace aicsim::sim
