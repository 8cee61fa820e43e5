// Checks the vector built-ins against Eigen. They share a file because Eigen is slow to compile.
#pragma once

#include "kernels/builtin/array.h"
#include "sim/runtime/session.h"

namespace aicsim::builtin {

// Exact: a sum has one right rounding.
sim::Check CheckAdd(const Array& x, const Array& y, const Array& z);

// Against f64, within one rounding to the type and the error of the f32 steps.
sim::Check CheckGelu(const Array& x, const Array& y);
sim::Check CheckSoftmax(const Array& x, const Array& y);

}  // namespace aicsim::builtin
