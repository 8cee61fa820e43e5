// Compares a matmul's result with Eigen's product.
#pragma once

#include "kernels/builtin/array.h"
#include "kernels/gemm/options.h"
#include "sim/runtime/session.h"

namespace aicsim::builtin::matmul {

// As they lie in GM. A zN matrix has the shape [strips, padded rows, strip width].
struct Matrices {
  Array a;
  Array b;
  Array bias;
  Array c;
  Array a_scales = {};
  Array b_scales = {};
};

// Integers must be exact. Floats may differ by what summing K terms in fp32, in any order, and one
// rounding to C's type explain. With 0 threads, Eigen takes every host core.
sim::Check CheckProduct(const gemm::Problem& problem, const Matrices& matrices, int threads = 0);

}  // namespace aicsim::builtin::matmul
