// The machine instructions that one register operation stands for.
#pragma once

#include <vector>

#include "isa/reg/program.h"
#include "models/platform/register_timing.h"

namespace aicsim::models::vf {

// Instructions side by side, which need those of the stage before.
struct Stage {
  RegisterOp op;
  int width = 1;
};
using Sequence = std::vector<Stage>;

// Most are one instruction. The others have the length and the kinds of instruction that the
// vendor's library uses, less their constants. 64-bit work other than division is already
// recorded in 32-bit steps. Not for a barrier.
Sequence SequenceOf(const isa::reg::Step& step);

}  // namespace aicsim::models::vf
