#pragma once

#include "kernels/api/simt/convert.h"

AICSIM_SIMT_SAT(__float22hif82_rna, float2, hifloat8x2_t, kRound)
AICSIM_SIMT_SAT(__float22hif82_rh, float2, hifloat8x2_t, kHybrid)
AICSIM_SIMT_SAT(__half22hif82_rna, half2, hifloat8x2_t, kRound)
AICSIM_SIMT_SAT(__half22hif82_rh, half2, hifloat8x2_t, kHybrid)
AICSIM_SIMT_PLAIN(__hif822float2, hifloat8x2_t, float2, kRint)
AICSIM_SIMT_PLAIN(__hif822half2, hifloat8x2_t, half2, kRint)
AICSIM_SIMT_PLAIN(__e4m3x22float2, float8_e4m3x2_t, float2, kRint)
AICSIM_SIMT_PLAIN(__e5m2x22float2, float8_e5m2x2_t, float2, kRint)

enum __asc_fp8_interpretation_t : uint8_t { __ASC_E4M3, __ASC_E5M2 };
enum __asc_saturation_t : uint8_t { __ASC_NOSAT, __ASC_SATFINITE };
using __asc_fp8x2_storage_t = unsigned short;

AICSIM_THREAD_FUNCTION __asc_fp8x2_storage_t __asc_cvt_float2_to_fp8x2(
    float2 values, __asc_saturation_t saturation, __asc_fp8_interpretation_t format) {
  using namespace aicsim::simt;
  using enum aicsim::isa::ElementType;
  const auto code = [&](float value) {
    return static_cast<uint8_t>(ConvertBits(format == __ASC_E4M3 ? kF8E4M3 : kF8E5M2, kF32,
                                            Rounding::kRint, saturation == __ASC_SATFINITE,
                                            BitsOf(value)));
  };
  return code(values.x) | code(values.y) << 8;
}
