// Formulas that need the wide integer arithmetic of 3510.
#pragma once

#include "kernels/api/highlevel/formula.h"

namespace aicsim::ascendc::vector {

// The angle within [-pi, pi] that any finite float stands for.
Value ReducedAngle(const Value& x);
// Exact where the exponents of the floats differ by at most 24 for each iteration.
Value IteratedRemainder(const Value& x, const Value& y, uint32_t iterations);
// Wraps around. A negative exponent gives the quotient's whole part.
Value IntegerPower(const Value& base, const Value& exponent);

}  // namespace aicsim::ascendc::vector
