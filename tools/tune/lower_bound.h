// Cycles that a matmul cannot beat, from the cost laws alone.
#pragma once

#include "kernels/gemm/plan.h"
#include "models/platform/platform.h"

namespace aicsim::tune {

// For this plan, launch included. Never above what the simulation gives.
models::Cycles LowerBound(const gemm::Plan& plan, const models::Platform& platform);

struct Roofline {
  models::Cycles compute = 0;  // Every cube core at its peak.
  models::Cycles memory = 0;   // A and B read once.
};

// For any plan, launch left out.
Roofline RooflineOf(const gemm::Problem& problem, const models::Platform& platform);

}  // namespace aicsim::tune
