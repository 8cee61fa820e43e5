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

// In an operator package, this makes a structure's fields known to the host.
#ifndef AICSIM_LIST_TILING
#define AICSIM_LIST_TILING(use, ...) static_assert(true)
#endif

#define AICSIM_READ_TILING(type, name, from) \
  type name = aicsim::ascendc::TilingCopy<type>(from).value

// A kernel's unit test may have defined any of these already.
#ifndef GET_TILING_DATA_WITH_STRUCT
#define GET_TILING_DATA_WITH_STRUCT(type, name, argument) \
  AICSIM_LIST_TILING(kRead, type);                        \
  AICSIM_READ_TILING(type, name, argument);
#endif

#ifndef GET_TILING_DATA_MEMBER
#define GET_TILING_DATA_MEMBER(type, member, name, argument) \
  AICSIM_LIST_TILING(kRead, type);                           \
  AICSIM_READ_TILING(decltype(type::member), name,           \
                     reinterpret_cast<const char*>(argument) + offsetof(type, member));
#endif

// What a pointer to the tiling data is qualified with.
#ifndef __tiling_data_ptr__
#define __tiling_data_ptr__ const
#endif

#ifndef GET_TILING_DATA_PTR_WITH_STRUCT
#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, argument) \
  AICSIM_LIST_TILING(kRead, type);                            \
  const type* name = reinterpret_cast<const type*>(argument);
#endif

// `from` is a member of what GET_TILING_DATA_PTR_WITH_STRUCT points to.
#ifndef COPY_TILING_WITH_STRUCT
#define COPY_TILING_WITH_STRUCT(type, from, name)                                \
  aicsim::ascendc::TilingCopy<type> name##_copy(aicsim::ascendc::PlaceOf(from)); \
  auto* name = &name##_copy.value;
#endif
#ifndef COPY_TILING_WITH_ARRAY
#define COPY_TILING_WITH_ARRAY(type, count, from, name) \
  COPY_TILING_WITH_STRUCT(type[count], from, name)
#endif

#ifndef REGISTER_NONE_TILING
#define REGISTER_NONE_TILING static_assert(true)
#endif
// The tools of an operator package read this from the text, and define AICSIM_KEY_TILING.
#ifndef REGISTER_TILING_FOR_TILINGKEY
#define REGISTER_TILING_FOR_TILINGKEY(expression, type) AICSIM_LIST_TILING(kRegistered, type);
#endif
// Names the structure that GET_TILING_DATA reads in this kernel.
#ifndef REGISTER_TILING_DEFAULT
#define REGISTER_TILING_DEFAULT(type)    \
  AICSIM_LIST_TILING(kRegistered, type); \
  using AicsimDefaultTiling [[maybe_unused]] = type;
#endif

#ifndef GET_TILING_DATA
#ifdef AICSIM_KEY_TILING
#define GET_TILING_DATA(name, argument) \
  GET_TILING_DATA_WITH_STRUCT(AICSIM_KEY_TILING, name, argument)
#else
#define GET_TILING_DATA(name, argument) \
  GET_TILING_DATA_WITH_STRUCT(AicsimDefaultTiling, name, argument)
#endif
#endif
