#include "models/sync/auto_sync.h"

#include "models/memory/global_memory.h"

namespace aicsim::models {
namespace {

// One address space for all memories.
isa::ByteRange RangeOf(const isa::Access& access) {
  const uint64_t begin = access.at.memory == isa::Memory::kGm
                             ? access.begin()
                             : isa::WindowPointer(access.at.memory, access.begin());
  return {begin, begin + access.bursts.span()};
}

uint64_t Gap(isa::ByteRange a, isa::ByteRange b) {
  const isa::ByteRange between = Intersect(a, b);
  return between.begin > between.end ? between.begin - between.end : 0;
}

}  // namespace

void AutoSync::Cover::Add(isa::ByteRange range) {
  size_t nearest = 0;
  uint64_t least_gap = UINT64_MAX;
  for (size_t i = 0; i < count_ && least_gap != 0; ++i) {
    if (const uint64_t gap = Gap(ranges_[i], range); gap < least_gap) {
      least_gap = gap;
      nearest = i;
    }
  }
  if (least_gap != 0 && count_ < ranges_.size()) {
    ranges_[count_++] = range;
  } else {
    ranges_[nearest] = Hull(ranges_[nearest], range);
  }
}

bool AutoSync::Cover::Meets(isa::ByteRange range) const {
  return std::any_of(ranges_.begin(), ranges_.begin() + count_,
                     [&](isa::ByteRange covered) { return !Intersect(covered, range).empty(); });
}

void AutoSync::Traffic::Add(const isa::Access& access) {
  (access.writes() ? written : read).Add(RangeOf(access));
}

bool AutoSync::Traffic::Conflicts(const isa::Access& access) const {
  const isa::ByteRange range = RangeOf(access);
  return written.Meets(range) || (access.writes() && read.Meets(range));
}

AutoSync::Needs AutoSync::Before(const isa::Description& instruction, bool has_own_barriers) {
  const bool needs_barriers = !has_own_barriers && instruction.pipe == isa::Pipe::kVector &&
                              !CapabilitiesOf(instruction.target().arch).vector.orders_itself;
  Cover& scalar_writes = scalar_writes_[Index(instruction.pipe)];
  Needs needs;
  for (const isa::Access& access : instruction.accesses) {
    needs.vector_barrier =
        needs.vector_barrier || (needs_barriers && since_barrier_.Conflicts(access));
    needs.flag_from_scalar =
        needs.flag_from_scalar || (!scalar_writes.empty() && scalar_writes.Meets(RangeOf(access)));
  }
  if (needs.vector_barrier) NoteVectorBarrier();
  if (needs.flag_from_scalar) scalar_writes.Clear();
  for (const isa::Access& access : instruction.accesses) {
    // The vector pipe keeps its own result registers in order.
    if (needs_barriers && access.at.memory != isa::Memory::kSpr) since_barrier_.Add(access);
    unseen_by_scalar_[Index(instruction.pipe)].Add(access);
  }
  return needs;
}

bool AutoSync::MustWaitFor(isa::Pipe pipe, const isa::Access& access) {
  Traffic& unseen = unseen_by_scalar_[Index(pipe)];
  if (!unseen.Conflicts(access)) return false;
  unseen = {};
  return true;
}

void AutoSync::NoteScalarWrite(const isa::Access& access) {
  for (const isa::Pipe pipe : {isa::Pipe::kVector, isa::Pipe::kMte2, isa::Pipe::kMte3}) {
    scalar_writes_[Index(pipe)].Add(RangeOf(access));
  }
}

}  // namespace aicsim::models
