// Where the high-level functions keep their intermediate values. Their algorithms are not the
// vendor's, and often need more than the temporary space that is enough on a board. So each UB has
// a room for them, far past its end, which no tensor of a kernel reaches.
#pragma once

#include "isa/arithmetic.h"
#include "isa/operand.h"

namespace aicsim::isa {

constexpr Operand WorkroomAfter(uint64_t ub_bytes) {
  constexpr uint64_t kBoundary = uint64_t{1} << 20;
  // Three float copies of a row of halves that takes a third of the UB, with room to spare.
  return {.address = RoundUp(2 * ub_bytes, kBoundary),
          .extent = static_cast<uint32_t>(4 * ub_bytes),
          .memory = Memory::kUb};
}

// How far the addresses of an on-chip memory of this size reach.
constexpr uint64_t AddressSpan(Memory memory, uint64_t bytes) {
  const Operand room = WorkroomAfter(bytes);
  return memory == Memory::kUb ? room.address + room.extent : bytes;
}

constexpr Operand Workroom(const Target& target) {
  return WorkroomAfter(target.memory_bytes[Index(Memory::kUb)]);
}

// The address at which the on-chip memory that holds this operand ends.
constexpr uint64_t EndOfMemory(const Target& target, const Operand& at) {
  const Operand room = Workroom(target);
  const uint64_t end = room.address + room.extent;
  // A stray pointer has no extent, and a tensor that was indexed past its end has an empty one.
  const bool in_room = at.memory == Memory::kUb && at.address >= room.address && at.extent != 0 &&
                       at.address + at.extent <= end;
  return in_room ? end : target.memory_bytes[Index(at.memory)];
}

}  // namespace aicsim::isa
