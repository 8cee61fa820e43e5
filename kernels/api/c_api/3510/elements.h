// The lists of element types that the C API has on 3510 only.
#pragma once

#include "kernels/api/c_api/family.h"

namespace aicsim::c_api {

template <class T>
concept Fp8 = Is<T, fp8_e4m3fn_t, fp8_e5m2_t>;
template <class T>
concept Fp4 = Is<T, fp4x2_e2m1_t, fp4x2_e1m2_t>;
template <class T>
concept Float8 = Fp8<T> || Is<T, hifloat8_t>;
template <class T>
concept AnyByte = Integer8<T> || Float8<T> || Fp4<T> || Is<T, fp8_e8m0_t>;
template <class T>
concept Movable = Any<T> || Float8<T>;

}  // namespace aicsim::c_api
