// Which SIMD targets Highway compiles. Include this before any Highway header.
//
// On x86 that leaves AVX-512, AVX2 and one portable fallback. The fallback may have a single lane,
// so code must work for any lane count that divides kMaxFloatLanes.
#pragma once

#include <cstddef>

#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

namespace aicsim::isa::simd {

inline constexpr size_t kMaxFloatLanes = 16;

}  // namespace aicsim::isa::simd
