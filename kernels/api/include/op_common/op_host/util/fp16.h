// The half-precision float of an operator's host code.
#pragma once

#include <concepts>

#include "opdev/fp16_t.h"

namespace Ops::Base {

// As with the toolkit's, a uint16_t gives its bits, and any other number its value.
struct fp16_t {
  fp16_t() = default;
  fp16_t(uint16_t bits) : val(bits) {}
  template <std::convertible_to<float> T>
  fp16_t(T value) : val(::op::fp16_t(value).bits) {}

  operator float() const { return aicsim::isa::F16ToFloat(val); }
  float toFloat() const { return *this; }
  double toDouble() const { return toFloat(); }

  uint16_t val = 0;
};

}  // namespace Ops::Base
