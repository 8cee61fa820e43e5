// The steps and depths of a tiling, for the host's classes and for constant tiling alike.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "isa/cube/fractal.h"
#include "isa/element_type.h"
#include "kernels/api/matmul_object/cube_tiling.h"
#include "kernels/gemm/layout.h"

namespace aicsim::mm {

// An operand is described along `x`, its own axis (M for A, N for B), and along K.
struct Fractals {
  uint32_t bits = 16;
  bool k_major = false;  // Stored as K by X: a transposed A, or a B that is not.
  bool scaled = false;   // MX.

  constexpr uint32_t c0() const { return 8 * isa::kBlockBytes / bits; }
  // Transposing works on squares, which take several fractals of a narrow type.
  constexpr uint32_t x_unit() const {
    return k_major && c0() > isa::kFractalRows ? c0() : isa::kFractalRows;
  }
  constexpr uint32_t k_unit() const {
    return scaled ? isa::kTermsPerScaleFractal : k_major ? x_unit() : c0();
  }
  constexpr uint64_t Bytes(uint64_t x, uint64_t k) const {
    return RoundUp(x, x_unit()) * RoundUp(k, k_unit()) * bits / 8;
  }
  // Whole pairs of fractals, which keeps a bias after them aligned.
  constexpr uint64_t ScaleBytes(uint64_t x, uint64_t k) const {
    const uint64_t count = CeilDiv(x, isa::kFractalRows) * CeilDiv(k, isa::kTermsPerScaleFractal);
    return scaled ? RoundUp(count, 2U) * isa::kScaleFractalBytes : 0;
  }
  // What the object brings into L1 for a block.
  constexpr uint64_t FedBytes(uint64_t x, uint64_t k, bool in_l1, bool scales_in_l1) const {
    return (in_l1 ? 0 : Bytes(x, k)) + (scales_in_l1 ? 0 : ScaleBytes(x, k));
  }
};

// mxTypePara has a byte for each of Ka, Kb, M and N: how many chunks of an operand one copy of its
// scales serves along that axis.
inline constexpr int32_t kScalesForOneChunk = 0x01010101;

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
  Fractals a;
  Fractals b;
};

// Fills in the steps and depths of a tiling, given its single-core and base shapes.
class L1Planner {
 public:
  constexpr L1Planner(TCubeTiling& t, const L1Demand& demand)
      : demand_(demand),
        tiling_(t),
        k_steps_(BlocksIn(t.singleCoreK, t.baseK)),
        a_{static_cast<int64_t>(demand.a_block), BlocksIn(t.singleCoreM, t.baseM), t.stepM,
           t.stepKa, t.depthA1},
        b_{static_cast<int64_t>(demand.b_block), BlocksIn(t.singleCoreN, t.baseN), t.stepN,
           t.stepKb, t.depthB1} {}

  // Both return false if nothing fits.

  // Holds an operand whole where it can. Otherwise the leading one gets the longest copies that
  // divide K, and the other what is left.
  constexpr bool ByNeed() {
    const bool has_room_for_two = Fits(a_, 2, b_, 2);
    Set(a_, 1, 1, has_room_for_two ? 2 : 1);
    Set(b_, 1, 1, has_room_for_two ? 2 : 1);
    if (!Fits(a_, 1, b_, 1)) return false;
    if (CanHold(a_) && CanHold(b_) && Fits(a_, Whole(a_), b_, Whole(b_))) {
      Set(a_, a_.tiles, k_steps_, 1);
      Set(b_, b_.tiles, k_steps_, 1);
    } else if (has_room_for_two && !HoldBeside(a_, b_) && !HoldBeside(b_, a_)) {
      // Long copies help where rows run along K.
      const bool a_leads =
          !demand_.a.k_major && (demand_.b.k_major || tiling_.baseM > tiling_.baseN);
      Side& leader = a_leads ? a_ : b_;
      Side& other = a_leads ? b_ : a_;
      Set(leader, 1, Divisor(k_steps_, Room(leader, other) / 2), 2);
      if (leader.step_k == k_steps_ && !demand_.keep_tile_order) {
        Set(leader, Divisor(leader.tiles, Room(leader, other) / 2 / k_steps_), k_steps_, 2);
      }
      Follow(other, leader);
    }
    return true;
  }

  // Two buffers each, of as much of K as fits. A multiple of four blocks keeps rows on L2's lines.
  constexpr bool Evenly() {
    if (!Fits(a_, 2, b_, 2) || a_.block + b_.block == 0) return ByNeed();
    auto step = static_cast<int32_t>(
        gemm::Least<int64_t>(demand_.bytes / (a_.block + b_.block) / 2, k_steps_));
    if (step < k_steps_ && step > 4) step -= step % 4;
    Set(a_, 1, step, 2);
    Set(b_, 1, step, 2);
    return true;
  }

 private:
  struct Side {
    int64_t block;
    int32_t tiles;
    int32_t& step_x;
    int32_t& step_k;
    int32_t& depth;
  };

  static constexpr int32_t BlocksIn(int32_t length, int32_t base) {
    return (length - 1) / base + 1;
  }
  // The largest one up to `most`, or 1.
  static constexpr int32_t Divisor(int32_t of, int64_t most) {
    auto divisor = static_cast<int32_t>(gemm::Least<int64_t>(of, most < 1 ? 1 : most));
    while (of % divisor != 0) --divisor;
    return divisor;
  }
  static constexpr void Set(Side& side, int32_t step_x, int32_t step_k, int32_t buffers) {
    side.step_x = step_x;
    side.step_k = step_k;
    side.depth = step_x * step_k * buffers;
  }

  constexpr int64_t Whole(const Side& side) const { return int64_t{side.tiles} * k_steps_; }
  constexpr bool CanHold(const Side& side) const {
    return (side.tiles == 1 || !demand_.keep_tile_order) && Whole(side) <= kMostBlocks;
  }
  constexpr bool Fits(const Side& one, int64_t blocks, const Side& other, int64_t others) const {
    return one.block * blocks + other.block * others <= demand_.bytes;
  }
  // The blocks of one side that fit beside the other's depth.
  constexpr int64_t Room(const Side& side, const Side& other) const {
    return side.block == 0 ? kMostBlocks : (demand_.bytes - other.depth * other.block) / side.block;
  }

  constexpr bool HoldBeside(Side& side, Side& other) {
    if (side.block == 0 || !CanHold(side) || Whole(side) > Room(side, other)) return false;
    Set(side, side.tiles, k_steps_, 1);
    Follow(other, side);
    return true;
  }

  // Short copies, so that the first product starts early. They end where the leader's do.
  constexpr void Follow(Side& side, const Side& leader) {
    constexpr int64_t kFractals = 32;
    const int64_t of_step =
        CeilDiv(tiling_.baseM, isa::kFractalRows) + CeilDiv(tiling_.baseK, demand_.a.c0());
    int64_t enough =
        side.block == 0 ? k_steps_ : CeilDiv(kFractals * isa::kFractalBytes, side.block);
    if (enough < kFractals / of_step) enough = kFractals / of_step;
    Set(side, 1, Divisor(leader.step_k, gemm::Least(Room(side, leader) / 2, enough)), 2);
  }

  static constexpr int64_t kMostBlocks = 1 << 14;

  L1Demand demand_;
  const TCubeTiling& tiling_;
  int32_t k_steps_;
  Side a_;
  Side b_;
};

// Whether N should come first, which loads less where L1 holds A for all of K.
constexpr bool FavoursNFirst(const TCubeTiling& t) {
  const auto spans_k = [&](int64_t step) { return step * t.baseK >= t.singleCoreK; };
  if (!spans_k(t.stepKa) || !spans_k(t.stepKb)) return spans_k(t.stepKa);
  const int64_t m = t.singleCoreM;
  const int64_t n = t.singleCoreN;
  return m + n * CeilDiv(m, int64_t{t.stepM} * t.baseM) <
         n + m * CeilDiv(n, int64_t{t.stepN} * t.baseN);
}

}  // namespace aicsim::mm
