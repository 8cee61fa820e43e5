// Bulk conversions between fp32 and the float types, with the same bytes on every host.
#pragma once

#include <cstddef>

#include "isa/element_type.h"

namespace aicsim::isa::simd {

inline constexpr float kLargestF16 = 0x1.ffcp15f;
inline constexpr float kLargestBf16 = 0x1.fep127f;

// `type` is f16, bf16 or f32. Both touch exactly `count` elements, at any alignment.
void Widen(ElementType type, const void* from, float* to, size_t count);
// Rounds to nearest even. With `saturate`, a 16-bit result is never inf, and NaN becomes zero.
void Narrow(ElementType type, const float* from, void* to, size_t count, bool saturate = false);

}  // namespace aicsim::isa::simd
