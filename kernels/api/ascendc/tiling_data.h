// Copies a tiling structure from a kernel argument into the kernel's own memory.
#pragma once

#include "kernels/api/ascendc/scalar_memory.h"
#include "sim/core_api.h"

namespace aicsim::ascendc {

// A class, since a function cannot return an array.
template <class Tiling>
struct TilingCopy {
  explicit TilingCopy(const void* from) {
    core::Load(OperandAt(from), &value, sizeof(Tiling), core::Route::kPointer);
  }

  Tiling value;
};

template <class T>
const void* PlaceOf(const T& pointer_or_object) {
  if constexpr (std::is_pointer_v<T>)
    return pointer_or_object;
  else
    return &pointer_or_object;
}

}  // namespace aicsim::ascendc

#define GET_TILING_DATA_WITH_STRUCT(type, name, argument) \
  type name = aicsim::ascendc::TilingCopy<type>(argument).value

#define GET_TILING_DATA_MEMBER(type, member, name, argument) \
  GET_TILING_DATA_WITH_STRUCT(decltype(type::member), name,  \
                              reinterpret_cast<const char*>(argument) + offsetof(type, member))

#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, argument) \
  const type* name = reinterpret_cast<const type*>(argument)

// `from` is a member of what GET_TILING_DATA_PTR_WITH_STRUCT points to.
#define COPY_TILING_WITH_STRUCT(type, from, name)                                \
  aicsim::ascendc::TilingCopy<type> name##_copy(aicsim::ascendc::PlaceOf(from)); \
  auto* name = &name##_copy.value
#define COPY_TILING_WITH_ARRAY(type, count, from, name) \
  COPY_TILING_WITH_STRUCT(type[count], from, name)

// These tell an operator package's tools the sizes of structures. A kernel has no use for them.
#define REGISTER_NONE_TILING static_assert(true)
#define REGISTER_TILING_FOR_TILINGKEY(expression, type) static_assert(sizeof(type) != 0, expression)

// Names the structure that GET_TILING_DATA reads in this kernel.
#define REGISTER_TILING_DEFAULT(type) using AicsimDefaultTiling [[maybe_unused]] = type
#define GET_TILING_DATA(name, argument) \
  GET_TILING_DATA_WITH_STRUCT(AicsimDefaultTiling, name, argument)
