// MX products whose scales are so far from one that a scaled element is no float.
#pragma once

#include "isa/cube/product.h"

namespace aicsim::isa {

bool ScalesFitFloats(const Product& product);
// Slowly, by the same rule as Multiply.
void MultiplyInDoubles(const Product& product);

}  // namespace aicsim::isa
