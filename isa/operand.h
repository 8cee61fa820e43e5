// Where an instruction's data lies.
#pragma once

#include <cstdint>

#include "isa/target.h"

namespace aicsim::isa {

inline constexpr uint32_t kUnknownExtent = UINT32_MAX;

struct Operand {
  uint64_t address = 0;              // A device pointer in GM, else a byte offset into the memory.
  uint32_t extent = kUnknownExtent;  // Bytes from `address` to the end of its tensor.
  Memory memory = Memory::kGm;
  uint8_t sub_block = 0;  // Which vector core's UB, when a cube core names one.
  bool bypass_l2 = false;

  constexpr Operand operator+(uint64_t bytes) const {
    Operand moved = *this;
    moved.address += bytes;
    if (extent != kUnknownExtent)
      moved.extent = bytes < extent ? extent - static_cast<uint32_t>(bytes) : 0;
    return moved;
  }
};

// Device pointers lie in one fixed span of the host's address space. Addresses are then the same
// in every run, and compiled kernels tell a device access from a stack access with one shift.
inline constexpr int kDeviceSpanBits = 40;
inline constexpr uint64_t kDeviceSpanBase = uint64_t{0x20} << kDeviceSpanBits;

constexpr bool IsDevicePointer(uint64_t pointer) {
  return pointer >> kDeviceSpanBits == kDeviceSpanBase >> kDeviceSpanBits;
}

// The span opens with one unmapped window per on-chip memory, for references to its elements.
// The low 32 bits of such a pointer are the offset into the running core's memory.
constexpr uint64_t WindowPointer(Memory memory, uint64_t offset) {
  return kDeviceSpanBase + (static_cast<uint64_t>(memory) << 32) + offset;
}

// A kernel's own pointers into those memories are plain offsets. No host address is below this.
inline constexpr uint64_t kOffsetLimit = uint64_t{2} << 20;

inline constexpr uint64_t kGmBase = kDeviceSpanBase + (uint64_t{16} << 32);

constexpr Operand OperandAt(uint64_t pointer) {
  const uint64_t window = (pointer - kDeviceSpanBase) >> 32;
  if (window == 0 || window >= kMemoryCount) return {.address = pointer};
  return {.address = pointer & UINT32_MAX, .memory = static_cast<Memory>(window)};
}

}  // namespace aicsim::isa
