// The tiling structures of the high-level API.
#pragma once

#include "kernels/api/highlevel/tiling_data.h"
#include "kernels/api/matmul_object/cube_tiling.h"

// Built into the vendor's compiler, for a tiling that is known ahead of time.
template <class T>
constexpr T convert_from_bytes(const uint8_t* bytes) {
  struct {
    uint8_t bytes[sizeof(T)];
  } copy{};
  for (uint64_t i = 0; i < sizeof(T); ++i) copy.bytes[i] = bytes[i];
  return __builtin_bit_cast(T, copy);
}
