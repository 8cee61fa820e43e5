// Puts a call's arguments where its kernel expects them, and launches it.
#pragma once

#include "kernels/operator/operator.h"
#include "kernels/operator/package/compiled_kernel.h"

namespace aicsim::op {

int64_t ElementCount(const Tensor& tensor);

// As Operator::Launch.
std::vector<Tensors> LaunchKernel(const CompiledKernel& kernel, const Definition& definition,
                                  const Call& call, const Plan& plan, void* workspace,
                                  const void* stream);

}  // namespace aicsim::op
