// The steps and depths of a tiling, for the host's classes and for constant tiling alike.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "isa/element_type.h"
#include "kernels/api/matmul_object/cube_tiling.h"
#include "kernels/gemm/layout.h"

namespace aicsim::mm {

// An operand is described along `x`, its own axis (M for A, N for B), and along K.
struct Fractals {
  uint32_t bits = 16;
  bool k_major = false;  // Stored as K by X: a transposed A, or a B that is not.

  constexpr uint32_t c0() const { return 8 * isa::kBlockBytes / bits; }
  // Transposing works on squares, which take several fractals of a narrow type.
  constexpr uint32_t x_unit() const {
    return k_major && c0() > isa::kFractalRows ? c0() : isa::kFractalRows;
  }
  constexpr uint32_t k_unit() const { return k_major ? x_unit() : c0(); }
  constexpr uint64_t Bytes(uint64_t x, uint64_t k) const {
    return RoundUp(x, x_unit()) * RoundUp(k, k_unit()) * bits / 8;
  }
};

// L1 holds two tiles' worth of a bias, and of quantisation words.
constexpr uint32_t ColumnSlotBytes(uint32_t columns, uint32_t element_bytes) {
  return RoundUp(columns * element_bytes, 128U);
}

constexpr int64_t ColumnBytes(uint32_t columns, uint32_t bias_bytes, bool with_words) {
  return 2 * int64_t{ColumnSlotBytes(columns, bias_bytes) +
                     ColumnSlotBytes(columns, with_words ? sizeof(uint64_t) : 0)};
}

struct L1Demand {
  uint64_t a_block = 0;  // Zero for an operand that is already in L1.
  uint64_t b_block = 0;
  int64_t bytes = 0;
  // A step along M or N reorders the tiles, which a kernel that takes them one by one would see.
  bool keep_tile_order = false;
};

// Fills in the steps and depths, given the single-core and base shapes. False if nothing fits.
constexpr bool PlanL1(TCubeTiling& tiling, const L1Demand& demand) {
  struct Side {
    int64_t block;
    int32_t tiles;
    int32_t& step_x;
    int32_t& step_k;
    int32_t& depth;
  };
  const auto blocks_in = [](int32_t length, int32_t base) { return (length - 1) / base + 1; };
  Side a{static_cast<int64_t>(demand.a_block), blocks_in(tiling.singleCoreM, tiling.baseM),
         tiling.stepM, tiling.stepKa, tiling.depthA1};
  Side b{static_cast<int64_t>(demand.b_block), blocks_in(tiling.singleCoreN, tiling.baseN),
         tiling.stepN, tiling.stepKb, tiling.depthB1};
  const int32_t k_steps = blocks_in(tiling.singleCoreK, tiling.baseK);
  const int64_t pairs = a.block + b.block == 0 ? INT32_MAX : demand.bytes / (a.block + b.block);
  if (pairs < 1) return false;

  // Two buffers of as much of K as fits. A multiple of four blocks keeps rows on L2's lines.
  auto step = static_cast<int32_t>(gemm::Least<int64_t>(pairs / 2, k_steps));
  if (step < k_steps && step > 4) step -= step % 4;
  for (Side* side : {&a, &b}) {
    side->step_x = 1;
    side->step_k = step > 0 ? step : 1;
    side->depth = step > 0 ? 2 * step : 1;
    if (side->tiles == 1 && step == k_steps) side->depth = step;
  }

  const auto hold = [&](Side& side, const Side& other, int32_t tiles) {
    const int64_t blocks = int64_t{tiles} * k_steps;
    if (side.block == 0 || blocks > (demand.bytes - other.depth * other.block) / side.block) {
      return false;
    }
    side.step_x = tiles;
    side.step_k = k_steps;
    side.depth = static_cast<int32_t>(blocks);
    return true;
  };
  const bool whole_b = !demand.keep_tile_order && hold(b, a, b.tiles);
  const bool whole_a = !demand.keep_tile_order && hold(a, b, a.tiles);
  // Otherwise the operand that stays while the other moves is worth keeping for all of K.
  const bool m_first = tiling.iterateOrder == 0;
  if (step < k_steps && m_first && !whole_b && a.tiles > 1) hold(b, a, 1);
  if (step < k_steps && !m_first && !whole_a && b.tiles > 1) hold(a, b, 1);
  return true;
}

}  // namespace aicsim::mm
