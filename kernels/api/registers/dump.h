// Prints the elements of a register, inside a vector function.
#pragma once

#include <cstdint>
#include <type_traits>

#include "kernels/api/ascendc/element_type_of.h"
#include "kernels/api/intrinsics/register/operands.h"

namespace aicsim::ascendc {

void DumpRegister(isa::reg::Value value, isa::ElementType type, uint32_t label, uint32_t count);

}  // namespace aicsim::ascendc

// Without T, the elements have the register's own type.
template <class T = void, aicsim::intrinsics::reg::Register U>
void asc_dump_reg(U& input, uint32_t desc, uint32_t dump_size) {
  using namespace aicsim;
  isa::ElementType type = intrinsics::reg::kTypeOf<U>;
  if constexpr (!std::is_void_v<T>) type = ascendc::ElementTypeOf<T>();
  ascendc::DumpRegister(intrinsics::reg::In(input), type, desc, dump_size);
}

template <class T = void, aicsim::intrinsics::reg::Register U>
void asc_dump(U& input, uint32_t desc, uint32_t dump_size) {
  asc_dump_reg<T>(input, desc, dump_size);
}
