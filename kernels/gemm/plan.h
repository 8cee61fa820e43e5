// The tiling data of one matmul launch: all that the host can work out for the kernel.
#pragma once

#include <cstdint>

#include "kernels/gemm/options.h"

namespace aicsim::gemm {

// The vector cores split their UB in this many stages.
inline constexpr uint32_t kUbStages = 2;
// The tiles that a local workspace holds for each core.
inline constexpr uint32_t kLocalSlots = 2;
// The columns in a strip of NZ results, whatever their type.
inline constexpr uint32_t kResultStrip = 16;

// A matrix cut into the pieces that a vector core takes through UB.
struct Pieces {
  uint64_t rows = 0;
  uint64_t cols = 0;
  uint32_t piece_rows = 0;
  uint32_t piece_cols = 0;
};

struct OperandPlan {
  bool transposed = false;
  bool resident = false;
  Layout layout;  // As the cube cores read it.

  // A padded operand is first rewritten into the workspace.
  bool padded = false;
  uint64_t workspace_offset = 0;
  Pieces pieces;

  uint32_t l1_address = 0;
  uint32_t l1_pitch = 0;  // Stored rows.
  uint32_t l1_tile_bytes = 0;
  uint32_t l0_tile_bytes = 0;

  // Each tile of an MX operand has its scales in L1. Their layout in GM counts pairs.
  bool scaled = false;
  bool scales_k_innermost = false;
  Layout scale_layout;
  uint32_t l1_scale_address = 0;
  uint32_t l1_scale_pitch = 0;
  uint32_t l1_scale_bytes = 0;
};

// Where Fixpipe writes: C itself, or a workspace that the vector cores finish.
struct ResultPlan {
  bool staged = false;
  isa::ElementType type = isa::ElementType::kF16;
  Layout layout;
  uint64_t workspace_offset = 0;
  uint64_t part_elements = 0;  // From one slice of split-K, or one local slot, to the next.
  Pieces pieces;               // Of C; with a local workspace, of one tile.
};

struct Plan {
  Problem problem;
  Options options;
  Shape tiles;  // How many L1 tiles cover the problem.
  OperandPlan a;
  OperandPlan b;
  ResultPlan result;
  uint32_t lookahead = 0;  // The L1 tiles that are loaded before the oldest is multiplied.
  uint32_t l1_bias_address = 0;
  uint32_t ub_stage_bytes = 0;
  uint64_t workspace_bytes = 0;

  constexpr bool has_prologue() const { return a.padded || b.padded; }
  constexpr bool uses_vector_cores() const { return has_prologue() || result.staged; }
};

// The GM addresses of one launch.
struct Buffers {
  uint8_t* a = nullptr;
  uint8_t* b = nullptr;
  uint8_t* bias = nullptr;
  uint8_t* c = nullptr;
  uint8_t* workspace = nullptr;
  uint8_t* a_scales = nullptr;
  uint8_t* b_scales = nullptr;
};

}  // namespace aicsim::gemm
