// What the library's side of every vector intrinsic needs. Kernels do not include this.
#pragma once

#include "isa/vector/repeats.h"
#include "kernels/api/intrinsics/fields.h"
#include "kernels/api/intrinsics/vector/operands.h"
#include "sim/core_api.h"

namespace aicsim::intrinsics::vector {

// False on a cube core, which drops the intrinsic. Stops where the architecture lacks it, or the
// walk has a stride mode.
bool Begin(const char* name, const Walk& = {});

template <class Instruction>
void Issue(const Instruction& instruction) {
  core::Issue(instruction, core::Route::kPointer);
}

inline isa::Operand UbAt(uint32_t offset) {
  return {.address = offset, .memory = isa::Memory::kUb};
}
inline isa::Operand UbAt(const void* pointer) { return OperandIn(isa::Memory::kUb, pointer); }

inline isa::vector::Stream StreamOf(Elements elements, Strides strides) {
  return isa::vector::Stream::Strided(UbAt(elements.pointer), Bits(elements.type), strides.block,
                                      strides.repeat);
}

// The 16 addresses of this register and the next.
const uint32_t* AddressList(const char* name, uint8_t first);

}  // namespace aicsim::intrinsics::vector
