// The rounding helpers that come with the vendor's Matmul header. Their signatures are the
// vendor's, so a kernel's own functions of these names win or lose as they do there.
#pragma once

#include <cstdint>

#include "isa/arithmetic.h"

namespace AscendC {

template <class T>
constexpr T CeilT(T num1, T num2) {
  return aicsim::CeilDiv(num1, num2);
}
template <class T>
constexpr T Align(T num1, T num2) {
  return aicsim::RoundUp(num1, num2);
}
template <class T>
constexpr T AlignDown(T num1, T num2) {
  return num1 / num2 * num2;
}
template <class T>
constexpr T CeilAlign(T num1, T num2) {
  return Align(num1, num2);
}
constexpr uint16_t CeilDiv(uint16_t num1, uint16_t num2) { return CeilT<uint16_t>(num1, num2); }
constexpr uint16_t CeilAlign(uint16_t num1, uint16_t num2) { return Align<uint16_t>(num1, num2); }

}  // namespace AscendC
