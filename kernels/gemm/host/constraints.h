// What a matmul's options must satisfy on a platform.
#pragma once

#include <string>
#include <vector>

#include "kernels/gemm/options.h"
#include "models/platform/platform.h"

namespace aicsim::gemm {

// What each extent of a tile must be a multiple of.
Shape TileUnit(const Problem& problem);

// How many L1 tiles cover the problem.
Shape TileCounts(const Problem& problem, const Shape& l1);

// The L1 tiles of A, or of B, that L1 holds: its stages, or a resident operand's whole panel.
uint32_t L1Slots(const Problem& problem, const Options& options, Resident operand);

// The fewest L1 stages of an operand that is not resident.
uint32_t StreamedStages(const Options& options);

// False where Mmad must compute a fractal that Fixpipe never reads, whose flag would stay set.
bool AllowsUnitFlag(const Problem& problem);

// Each broken constraint, as its inequality with the numbers put in. Empty where all hold.
std::vector<std::string> Violations(const Problem& problem, const Options& options,
                                    const models::Platform& platform);

// Such as "128x256x64".
std::string ToString(const Shape& shape);

}  // namespace aicsim::gemm
