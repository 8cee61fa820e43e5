// What to multiply, and how. Every option is a run-time value, so a search needs no recompile.
#pragma once

#include <cstdint>

#include "isa/element_type.h"
#include "kernels/gemm/layout.h"

namespace aicsim::gemm {

enum class Order : uint8_t { kRow, kCol, kZn };
enum class Epilogue : uint8_t { kNone, kRelu, kGelu };

// C = epilogue(A B + bias). C is row-major; the bias has one accumulator value per column.
struct Problem {
  Shape shape;
  isa::ElementType input = isa::ElementType::kF16;
  isa::ElementType output = isa::ElementType::kF16;
  Order a_order = Order::kRow;
  Order b_order = Order::kRow;
  bool bias = false;
  Epilogue epilogue = Epilogue::kNone;
  // MX. With G pairs of scales along K, those of A lie as [M, G, 2] and those of B as [G, N, 2].
  bool scaled = false;

  constexpr isa::ElementType accumulator() const {
    return isa::IsFloat(input) ? isa::ElementType::kF32 : isa::ElementType::kI32;
  }
  constexpr uint64_t InputBytes(uint64_t count) const { return isa::Bytes(input, count); }
  constexpr uint32_t InputsIn(uint32_t bytes) const { return 8 * bytes / isa::Bits(input); }
  constexpr uint64_t ScaleBytes(uint64_t lines, uint32_t k) const {
    return scaled ? lines * ScalePairs(k) * isa::kScalesPerFractalLine : 0;
  }
  // The cube wants K contiguous. An operand stored the other way is transposed on its way to L0.
  constexpr bool a_transposed() const { return a_order == Order::kCol; }
  constexpr bool b_transposed() const { return b_order != Order::kCol; }
};

enum class Tiling : uint8_t {
  kCommon,            // One core sums a tile of C over all of K, in L0C.
  kMultiCoreSplitK,   // Cores sum slices of K; the vector cores add the slices.
  kSingleCoreSplitK,  // One core adds L1-deep slices of K into GM atomically.
};

enum class Resident : uint8_t { kNone, kA, kB };
enum class Padding : uint8_t { kNone, kNd, kBlockNd, kNz };

// All but the first go through an aligned workspace, which the vector cores rearrange into C:
// tile by tile from a small one per core (local), or at the end from one as large as C (full).
enum class Write : uint8_t { kDirect, kLocalNd, kFullNd, kLocalNz, kFullNz };

constexpr bool IsLocal(Write write) { return write == Write::kLocalNd || write == Write::kLocalNz; }

inline constexpr uint32_t kMaxStages = 4;

struct Stages {
  uint32_t l1a = 2;
  uint32_t l1b = 2;
  uint32_t l0a = 2;
  uint32_t l0b = 2;
  uint32_t l0c = 1;

  bool operator==(const Stages&) const = default;
};

// Tiles of C go in bands of `offset` tile rows (direction 0) or tile columns (direction 1).
struct Swizzle {
  uint32_t offset = 3;
  uint32_t direction = 0;

  bool operator==(const Swizzle&) const = default;
};

struct Options {
  uint32_t blocks = 1;
  Tiling tiling = Tiling::kCommon;
  uint32_t splitk = 1;  // The slices of multi-core split-K.
  Shape l1;
  Shape l0;
  Stages stages;
  Swizzle swizzle;
  bool unit_flag = true;
  uint32_t preload = 0;  // The L1 tiles by which loads run ahead, also into the next tile of C.
  bool shuffle_k = false;
  bool row_copy = false;  // A goes to L1 row by row, without ND2NZ.
  bool reduced_scalar = false;
  Resident resident = Resident::kNone;
  Padding pad_a = Padding::kNone;
  Padding pad_b = Padding::kNone;
  Write write = Write::kDirect;

  bool operator==(const Options&) const = default;
};

}  // namespace aicsim::gemm
