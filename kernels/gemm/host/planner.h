// From options to tiling data: layouts, on-chip addresses, the workspace and the vector pieces.
#pragma once

#include "kernels/gemm/plan.h"
#include "models/platform/platform.h"

namespace aicsim::gemm {

// GM is read and written fastest at pitches that are multiples of this.
inline constexpr uint32_t kAlignedPitchBytes = 512;

// Throws InputError with every constraint that the options break.
Plan MakePlan(const Problem& problem, const Options& options, const models::Platform& platform);

// How the caller's B lies in GM.
Layout LayoutOfB(const Problem& problem);

}  // namespace aicsim::gemm
