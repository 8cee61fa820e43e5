// Integer rounding that sizes and tilings need everywhere.
#pragma once

namespace aicsim {

template <class T, class U>
constexpr auto CeilDiv(T value, U divisor) {
  return (value + divisor - 1) / divisor;
}

template <class T, class U>
constexpr auto RoundUp(T value, U multiple) {
  return CeilDiv(value, multiple) * multiple;
}

}  // namespace aicsim
