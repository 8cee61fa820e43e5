// The C API's elementwise arithmetic on 2201.
#pragma once

#include "kernels/api/c_api/2201/vector_forms.h"

namespace aicsim::c_api {

// The vendor negates in float, which rounds an int32 of more than 24 bits.
template <class T, class... Strides>
void AddNegated(T* dst, T* src, T value, Strides... strides) {
  vadds(dst, src, static_cast<T>(0 - static_cast<float>(value)), strides...);
}

}  // namespace aicsim::c_api

AICSIM_UNARY_FORMS(asc_abs, vabs, Real, T)
AICSIM_UNARY_FORMS(asc_exp, vexp, Real, T)
AICSIM_UNARY_FORMS(asc_log, vln, Real, T)
AICSIM_UNARY_FORMS(asc_rcp, vrec, Real, T)
AICSIM_UNARY_FORMS(asc_sqrt, vsqrt, Real, T)
AICSIM_UNARY_FORMS(asc_rsqrt, vrsqrt, Real, T)
AICSIM_UNARY_FORMS(asc_relu, vrelu, Real, T)
AICSIM_UNARY_FORMS(asc_relu, vrelu, Is<int32_t>, T)
AICSIM_UNARY_FORMS(asc_not, vnot, Integer16, T)

AICSIM_BINARY_FORMS(asc_add, vadd, Arithmetic, T)
AICSIM_BINARY_FORMS(asc_sub, vsub, Arithmetic, T)
AICSIM_BINARY_FORMS(asc_mul, vmul, Arithmetic, T)
AICSIM_BINARY_FORMS(asc_div, vdiv, Real, T)
AICSIM_BINARY_FORMS(asc_max, vmax, Arithmetic, T)
AICSIM_BINARY_FORMS(asc_min, vmin, Arithmetic, T)
AICSIM_BINARY_FORMS(asc_and, vand, Integer16, T)
AICSIM_BINARY_FORMS(asc_or, vor, Integer16, T)
AICSIM_BINARY_FORMS(asc_fma, vmla, Real, T)
AICSIM_BINARY_FORMS(asc_fma, vmla, Is<half>, float)
AICSIM_BINARY_FORMS(asc_mul_add, vmadd, Real, T)
AICSIM_BINARY_FORMS(asc_mul_add_relu, vmaddrelu, Real, T)
AICSIM_BINARY_FORMS(asc_mul_cast_half2int8, vmulconv_f162s8, Is<half>, int8_t)
AICSIM_BINARY_FORMS(asc_mul_cast_half2uint8, vmulconv_f162u8, Is<half>, uint8_t)

#define AICSIM_THEN_RELU(name, intrinsic)                                    \
  AICSIM_BINARY_FORMS(name, intrinsic, Real, T)                              \
  AICSIM_BINARY_FORMS(name, intrinsic, Is<int16_t>, T)                       \
  AICSIM_BINARY_FORMS(name, intrinsic##conv_f322f16, Is<float>, half, false) \
  AICSIM_BINARY_FORMS(name, intrinsic##conv_f162s8, Is<half>, int8_t, false) \
  AICSIM_BINARY_FORMS(name, intrinsic##conv_s162s8, Is<int16_t>, int8_t, false)
AICSIM_THEN_RELU(asc_add_relu, vaddrelu)
AICSIM_THEN_RELU(asc_sub_relu, vsubrelu)
#undef AICSIM_THEN_RELU

AICSIM_SCALAR_FORMS(asc_add_scalar, vadds, Arithmetic, T, T)
AICSIM_SCALAR_FORMS(asc_sub_scalar, aicsim::c_api::AddNegated, Arithmetic, T, T)
AICSIM_SCALAR_FORMS(asc_mul_scalar, vmuls, Arithmetic, T, T)
AICSIM_SCALAR_FORMS(asc_max_scalar, vmaxs, Arithmetic, T, T)
AICSIM_SCALAR_FORMS(asc_min_scalar, vmins, Arithmetic, T, T)
AICSIM_SCALAR_FORMS(asc_leakyrelu, vlrelu, Real, T, T)
AICSIM_SCALAR_FORMS(asc_axpy, vaxpy, Real, T, T)
AICSIM_SCALAR_FORMS(asc_axpy, vaxpy, Is<half>, float, T)
AICSIM_SCALAR_FORMS(asc_shiftleft, vshl, Integer, T, uint32_t)
AICSIM_SCALAR_FORMS(asc_shiftright, vshr, Unsigned, T, uint32_t, false)
AICSIM_SCALAR_FORMS(asc_shiftright, vshr, Signed, T, int32_t, false)
AICSIM_SCALAR_FORMS(asc_shiftright_round, vshr, Signed, T, int32_t, true)

// The vendor's library leaves the barrier out of these, so a program that relies on it has a race.
inline void asc_rsqrt_sync(half* dst, half* src, uint32_t count) { asc_rsqrt(dst, src, count); }
inline void asc_rsqrt_sync(float* dst, float* src, uint32_t count) { asc_rsqrt(dst, src, count); }
#define AICSIM_NO_BARRIER(To, From)                                                \
  inline void asc_sub_relu_sync(To* dst, From* src0, From* src1, uint32_t count) { \
    asc_sub_relu(dst, src0, src1, count);                                          \
  }
AICSIM_NO_BARRIER(half, float)
AICSIM_NO_BARRIER(int8_t, half)
AICSIM_NO_BARRIER(int8_t, int16_t)
#undef AICSIM_NO_BARRIER
