// Bulk conversions between fp32 and the float types, with the same bytes on every host.
#pragma once

#include <cstddef>

#include "isa/element_type.h"

namespace aicsim::isa::simd {

inline constexpr float kLargestF16 = 0x1.ffcp15f;
inline constexpr float kLargestBf16 = 0x1.fep127f;

// `type` is any float type. Both touch exactly `count` elements, at any alignment.
void Widen(ElementType type, const void* from, float* to, size_t count);
// Rounds to nearest even, or as isa/narrow_float.h does by default. With `saturate`, a result
// narrower than f32 is never inf, and NaN becomes zero.
void Narrow(ElementType type, const float* from, void* to, size_t count, bool saturate = false);

}  // namespace aicsim::isa::simd
