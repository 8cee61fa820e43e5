// The part of AscendC::Std that layouts are computed with: numbers that are types.
#pragma once

#include "kernels/api/ascendc/scalar_math.h"
#include "kernels/api/ascendc/standard_library.h"

// Int is the standard library's type, so no lookup by arguments finds its operators.
namespace AscendC {
#define AICSIM_STATIC_OPERATOR(op)                                                   \
  template <size_t left, size_t right>                                               \
  constexpr Std::Int<(left op right)> operator op(Std::Int<left>, Std::Int<right>) { \
    return {};                                                                       \
  }
AICSIM_STATIC_OPERATOR(+)
AICSIM_STATIC_OPERATOR(-)
AICSIM_STATIC_OPERATOR(*)
AICSIM_STATIC_OPERATOR(/)
AICSIM_STATIC_OPERATOR(%)
#undef AICSIM_STATIC_OPERATOR
}  // namespace AscendC

using AscendC::operator+, AscendC::operator-, AscendC::operator*, AscendC::operator/,
    AscendC::operator%;

namespace AscendC::Std {

struct ignore_t {
  template <class... Items>
  constexpr ignore_t(const Items&... /*unused*/) {}
};

template <class T, T... items>
using IntegerSequence = std::integer_sequence<T, items...>;

template <class T>
struct is_integral : std::is_integral<T> {};
template <class T, T number>
struct is_integral<std::integral_constant<T, number>> : std::true_type {};
template <class T>
inline constexpr bool is_integral_v = is_integral<T>::value;

template <class T>
struct is_floating_point
    : std::bool_constant<std::is_floating_point_v<T> || std::is_same_v<std::remove_cv_t<T>, half>> {
};
template <class T>
inline constexpr bool is_floating_point_v = is_floating_point<T>::value;

template <auto wanted, class T>
struct is_constant : std::false_type {};
template <auto wanted, class T>
  requires std::is_same_v<std::remove_cvref_t<T>,
                          std::integral_constant<typename std::remove_cvref_t<T>::value_type,
                                                 std::remove_cvref_t<T>::value>>
struct is_constant<wanted, T> : std::bool_constant<std::remove_cvref_t<T>::value == wanted> {};

template <class T, T sought, T... choices>
struct is_one_of_value : std::bool_constant<((sought == choices) || ...)> {};
template <class T, T sought, T... choices>
inline constexpr bool is_one_of_value_v = is_one_of_value<T, sought, choices...>::value;

template <class T, class U>
constexpr auto divide(const T& dividend, const U& divisor) {
  return dividend / divisor;
}

template <class T, class U>
constexpr auto ceil_division(const T& dividend, const U& divisor) {
  return (dividend + divisor - 1) / divisor;
}

template <class T, class U>
constexpr auto ceil_align(const T& value, const U& unit) {
  return ceil_division(value, unit) * unit;
}

}  // namespace AscendC::Std
