// The families of operations behind Compute. Each writes whole results, and applies the mask.
#pragma once

#include "isa/reg/active_lanes.h"

namespace aicsim::isa::reg {

// elementwise.cpp
void ComputeArithmetic(const Step&, const Operands&);
void ComputeXor(const Step&, const Operands&);
void ComputeLogarithm(const Step&, const Operands&);
void ComputeCarry(const Step&, const Operands&);
void ComputeCompare(const Step&, const Operands&);
void ComputeArange(const Step&, const Operands&);

// casts.cpp
void ComputeCast(const Step&, const Operands&);
void ComputeMulsCast(const Step&, const Operands&);
void ComputeExpSub(const Step&, const Operands&);
void ComputePack(const Step&, const Operands&);
void ComputeUnPack(const Step&, const Operands&);
// For any of the first three: an undefined bit spoils the results of its element.
void FollowCast(const Step&, const Operands&);

// reductions.cpp
void ComputeReduction(const Step&, const Operands&);
void ComputeHistogram(const Step&, const Operands&);
// How many lanes make each result, and how many bytes from the register's start each fills.
struct Grouping {
  uint32_t lanes;
  uint32_t result_bytes;
};
Grouping GroupingOf(const Step& reduction);

// moves.cpp
void ComputeMove(const Step&, const Operands&);
void ComputeSelect(const Step&, const Operands&);
void ComputeDuplicate(const Step&, const Operands&);
void ComputeTwoResults(const Step&, const Operands&);
void ComputeSqueeze(const Step&, const Operands&);
void ComputeUnsqueeze(const Step&, const Operands&);
void ComputePermute(const Step&, const Operands&);

// masks.cpp
void ComputeMask(const Step&, const Operands&);
uint64_t MaskLogicOf(MaskLogic, uint64_t a, uint64_t b, uint64_t mask);

// The byte of a lane whose mask bit the lane obeys, and the bytes of a lane.
struct MaskGrid {
  uint32_t width;
  uint32_t offset = 0;
};
// Where types differ in width, the wider one makes the lanes, and the source's element is obeyed.
MaskGrid GridOfCast(const Step&);

}  // namespace aicsim::isa::reg
