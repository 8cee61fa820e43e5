// The keys of the matmul built-in, and the way between their text and a plan.
#pragma once

#include <string>
#include <vector>

#include "kernels/builtin/builtin.h"
#include "kernels/gemm/host/templates.h"
#include "kernels/gemm/plan.h"

namespace aicsim::builtin::matmul {

std::vector<Key> Keys();

// In the order of gemm::Template, then "auto".
const std::vector<std::string>& TemplateNames();

// The input files may bring the shape, the type and the layouts.
gemm::Problem ReadProblem(Run& run);

struct Tiling {
  gemm::Template name;
  std::string rule;  // Why template=auto chose it.
  gemm::Plan plan;
};

// Throws InputError where the keys break a constraint.
Tiling ReadTiling(const gemm::Problem& problem, const Arguments& arguments,
                  const models::Platform& platform);

// As "key=value". The options' list always has the tiles, and otherwise what differs from a plain
// ping-pong kernel.
std::vector<std::string> Describe(const gemm::Problem& problem);
std::vector<std::string> Describe(const gemm::Options& options);

}  // namespace aicsim::builtin::matmul
