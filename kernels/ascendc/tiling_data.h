// Copies a tiling structure from a kernel argument into the kernel's own memory.
#pragma once

#include "kernels/ascendc/scalar_memory.h"
#include "sim/core_api.h"

namespace aicsim::ascendc {

template <class Tiling>
Tiling LoadTiling(const void* from) {
  Tiling tiling;
  core::Load(OperandAt(from), &tiling, sizeof(Tiling), core::Route::kPointer);
  return tiling;
}

}  // namespace aicsim::ascendc

#define GET_TILING_DATA_WITH_STRUCT(type, name, argument) \
  type name = aicsim::ascendc::LoadTiling<type>(argument)

#define GET_TILING_DATA_MEMBER(type, member, name, argument) \
  GET_TILING_DATA_WITH_STRUCT(decltype(type::member), name,  \
                              reinterpret_cast<const char*>(argument) + offsetof(type, member))

#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, argument) \
  const type* name = reinterpret_cast<const type*>(argument)

// Names the structure that GET_TILING_DATA reads in this kernel.
#define REGISTER_TILING_DEFAULT(type) using AicsimDefaultTiling [[maybe_unused]] = type
#define GET_TILING_DATA(name, argument) \
  GET_TILING_DATA_WITH_STRUCT(AicsimDefaultTiling, name, argument)
