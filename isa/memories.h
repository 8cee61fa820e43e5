// The bytes that one core's instructions can reach.
#pragma once

#include <array>
#include <cstddef>

#include "isa/operand.h"

namespace aicsim::isa {

class Memories {
 public:
  // Each on-chip memory is 64-byte aligned and followed by this much slack, so that host vector
  // loads may run past the last byte that an instruction uses.
  static constexpr size_t kSlackBytes = 512;

  Target target;
  // By memory and sub-block. A core also sees the memories of the other kind of core in its
  // group. GM's base is zero, since its addresses are host pointers.
  std::array<std::array<uintptr_t, 2>, kMemoryCount> base{};

  template <class T = std::byte>
  T* At(const Operand& operand) const {
    return reinterpret_cast<T*>(base[Index(operand.memory)][operand.sub_block] + operand.address);
  }
};

}  // namespace aicsim::isa
