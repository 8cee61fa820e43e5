#include "kernels/api/highlevel/scratch_sizes.h"

#include <algorithm>
#include <bit>

#include "isa/arithmetic.h"
#include "isa/target.h"
#include "kernels/api/highlevel/softmax_tiling.h"
#include "kernels/api/highlevel/space_needs.h"

namespace aicsim::ascendc::vector {
namespace {

// A radix sort counts each value of a byte in 16 bits.
constexpr uint64_t kBucketBytes = 512;

constexpr uint64_t kBlock = isa::kBlockBytes;
constexpr uint64_t kRepeat = 256;
constexpr uint64_t kFloat = sizeof(float);
constexpr uint64_t kLanes = kRepeat / kFloat;
constexpr uint64_t kFractalSide = 16;

ScratchSize Exactly(uint64_t bytes) { return {bytes, bytes}; }
uint64_t FloatBlocks(uint64_t count) { return RoundUp(count * kFloat, kBlock); }

// At least a repeat for each copy.
ScratchSize Copies(uint64_t copies, uint64_t bytes) {
  return {copies * std::max(bytes, kRepeat), copies * kRepeat};
}

// A sum by halves first folds what lies past the greatest power of two below the length.
uint64_t FoldedLength(uint64_t length) { return length <= 1 ? 1 : std::bit_floor(length - 1); }

// What a register-based softmax takes for all of its rows at once.
uint64_t WholeSoftmaxBytes(Matrix m, uint64_t floats_per_row) {
  return m.rows * (floats_per_row + m.columns) * kFloat + 4 * kRepeat + FloatBlocks(m.rows);
}

uint64_t FlashUpdateBytes(Matrix m, const FlashForm& form) {
  const uint64_t block = kBlock / form.statistic_size;
  if (form.size == kFloat) return (RoundUp(m.rows, kLanes) + m.rows * 2 * block) * kFloat;
  const uint64_t blocks = form.statistic_size == kFloat ? 3 : 2;
  return (RoundUp(2 * m.rows, 2 * kLanes) + m.rows * (blocks * block + m.columns)) * kFloat;
}

ScratchSize RegisterFlashScratch(Matrix m, const FlashForm& form, bool basic_block) {
  const uint64_t block = kBlock / form.statistic_size;
  if (!form.updates) {
    return {std::max(WholeSoftmaxBytes(m, 8), m.rows * (block + m.columns + kLanes) * kFloat),
            std::max(WholeSoftmaxBytes(m, form.basic_block ? 4 : 8),
                     m.rows * (block + m.columns) * kFloat)};
  }
  const uint64_t least = FlashUpdateBytes(m, form);
  const uint64_t row = HostFlashRowBytes(m.columns, form, false) -
                       (basic_block && form.size != kFloat ? block * kFloat : 0);
  return {m.rows <= 2 ? least : m.rows * row, least};
}

}  // namespace

void ScratchSize::To(uint32_t& max_value, uint32_t& min_value) const {
  max_value = static_cast<uint32_t>(std::min<uint64_t>(most, UINT32_MAX));
  min_value = static_cast<uint32_t>(std::min<uint64_t>(least, UINT32_MAX));
}

uint32_t MathCopies(Math math, uint32_t size, bool reuses) {
  const auto of = [&](uint32_t halves, uint32_t floats) {
    return size == kFloat ? floats : halves;
  };
  switch (math) {
    using enum Math;
    case kAcos:
    case kAsin:
    case kCosh:
      return of(6, 2);
    case kAcosh:
    case kCeil:
    case kTrunc:
      return of(2, 1);
    case kAsinh:
    case kSign:
    case kGelu:
    case kFasterGelu:
    case kFasterGeluV2:
      return 3;
    case kAtan:
      return of(12, 5);
    case kAtanh:
    case kAxpy:
    case kSinh:
    case kTanh:
      return of(4, 1);
    case kCos:
    case kExp:
    case kSin:
      return of(8, reuses ? 2 : 3);
    case kDigamma:
      return of(16, reuses ? 6 : 7);
    case kLgamma:
      return of(26, reuses ? 7 : 8);
    case kErf:
      return of(8, 3);
    case kErfc:
      return of(16, 7);
    case kFloor:
    case kLog2:
      return of(2, 0);
    case kFmod:
      return of(8, 1);
    case kFrac:
    case kGeGLU:
      return of(4, 0);
    case kPower:
      return of(14, 4);
    case kReGlu:
    case kSwiGLU:
      return of(6, 0);
    case kRound:
      return of(1, 0);
    case kTan:
      return of(10, 4);
    case kSigmoid:
    case kXor:
      break;
  }
  return 1;
}

ScratchSize MathScratch(const VectorUnit& unit, Math math, uint64_t count, uint32_t size,
                        bool reuses) {
  using enum Math;
  const uint64_t copies = MathCopies(math, size, reuses);
  const bool floats = size == kFloat;
  ScratchSize scratch = Copies(copies, count * size);
  if (!unit.memory_based() && math == kLgamma) return Exactly(count * kFloat);
  if (!unit.memory_based() && math == kDigamma) return Exactly(floats ? 0 : scratch.most / 4);
  if (math == kAcosh) {
    scratch.most = std::max(copies * count, kRepeat) * size;
  } else if (isa::IsAnyOf(math, kGelu, kFasterGelu, kFasterGeluV2)) {
    scratch = Copies(copies, count * kFloat);
  } else if (!floats && isa::IsAnyOf(math, kExp, kLog2)) {
    scratch = Copies(copies / 2, count * kFloat);
  } else if ((floats && math == kAxpy) || (math == kRound && !unit.memory_based())) {
    scratch = {};
  } else if (floats && math == kReGlu) {
    scratch = Exactly(kRepeat);
  }
  // One instruction does these, or several that work in the result.
  if (floats && isa::IsAnyOf(math, kCeil, kTrunc, kFmod, kReGlu)) return scratch.Needing(0);
  return scratch.OnlyInMemory(unit);
}

uint32_t PowerCopies(const VectorUnit& unit, uint32_t size, bool integers, bool has_scalar) {
  if (!unit.memory_based()) return integers ? 0 : size == kFloat ? 3 : 6;
  if (integers) return has_scalar ? 7 : 6;
  return MathCopies(Math::kPower, size, false) + (has_scalar && size == kFloat ? 1 : 0);
}

ScratchSize PowerScratch(const VectorUnit& unit, uint64_t count, uint32_t size, bool integers,
                         bool has_scalar) {
  const uint64_t copies = PowerCopies(unit, size, integers, has_scalar);
  if (!unit.memory_based()) return Exactly(copies * count * size).Needing(0);
  if (integers) return Copies(copies, count * size);
  return {copies * std::max(count, kLanes) * size + kRepeat, copies * kLanes * size + kRepeat};
}

ScratchSize ClampScratch(uint64_t count, uint32_t size) {
  const uint64_t lanes = size == kFloat ? kLanes : 2 * kLanes;
  return {std::max(count, lanes), lanes, 0};
}

uint64_t SoftmaxRowBytes(uint64_t columns, uint32_t size) {
  return (kBlock / size + columns + kLanes) * kFloat;
}

uint64_t SoftmaxGradRowBytes(uint64_t columns, uint32_t size, bool front) {
  if (size == kFloat) return SoftmaxRowBytes(columns, size) + (front ? 0 : kBlock);
  return (2 * kBlock / size + 3 * columns + kLanes) * kFloat;
}

uint64_t HostFlashRowBytes(uint64_t columns, const FlashForm& form, bool basic_block) {
  return FlashRowBytes(columns, form.size, form.statistic_size, basic_block) +
         (basic_block && columns == 1024 ? kRepeat : 0);
}

ScratchSize SoftmaxScratch(const VectorUnit& unit, Matrix m, uint32_t size) {
  const uint64_t row = SoftmaxRowBytes(m.columns, size);
  if (unit.memory_based()) return {m.rows * row, row};
  const uint64_t whole = WholeSoftmaxBytes(m, 8);
  return {std::max(whole, m.rows * row), std::max(whole, m.rows * (row - kRepeat))};
}

ScratchSize SoftmaxGradScratch(const VectorUnit& unit, Matrix m, uint32_t size, bool front) {
  const uint64_t row = SoftmaxGradRowBytes(m.columns, size, front);
  return {m.rows * row,
          unit.memory_based() ? row : RoundUp(m.rows, kLanes) * (front ? 1 : 2) * kFloat};
}

ScratchSize FlashScratch(const VectorUnit& unit, Matrix m, const FlashForm& form) {
  const bool basic_rows = form.basic_block && m.columns % kLanes == 0;
  const bool basic_block = basic_rows && m.rows % 8 == 0;
  if (!unit.memory_based()) return RegisterFlashScratch(m, form, basic_block);
  uint64_t most_rows = m.rows;
  while (basic_block && most_rows * m.columns >= kRepeat * kLanes) most_rows /= 2;
  const uint64_t least_rows = form.packs_statistics ? std::min(kBlock / form.size, m.rows)
                              : basic_rows          ? 8
                                                    : 1;
  return {most_rows * HostFlashRowBytes(m.columns, form, basic_block),
          least_rows * HostFlashRowBytes(m.columns, form, basic_rows)};
}

uint64_t NormalizedFlashRowBytes(uint64_t columns, uint32_t size, bool updates) {
  const uint64_t block = kBlock / size;
  return (updates ? 4 * block + 2 * columns : block + columns + kLanes) * kFloat;
}

ScratchSize NormalizedFlashScratch(const VectorUnit& unit, Matrix m, uint32_t size, bool updates) {
  const uint64_t row = NormalizedFlashRowBytes(m.columns, size, updates && unit.memory_based());
  if (unit.memory_based()) return {m.rows * row, row};
  const uint64_t whole = updates ? 0 : WholeSoftmaxBytes(m, 8);
  return {std::max(whole, m.rows * row), std::max(whole, m.rows * (row - kRepeat))};
}

uint64_t ShiftedFlashRowBytes(uint64_t columns) {
  return 5 * kBlock + 2 * columns * kFloat + kRepeat;
}

ScratchSize ShiftedFlashScratch(const VectorUnit& unit, Matrix m, bool updates) {
  if (!unit.memory_based())
    return Exactly(m.rows * (kRepeat + m.columns * kFloat + (updates ? kBlock : 0)));
  return {m.rows * ShiftedFlashRowBytes(m.columns), ShiftedFlashRowBytes(m.columns)};
}

uint32_t LayerNormCopies(uint32_t size, bool reuses) { return reuses && size == kFloat ? 2 : 3; }

uint32_t NormGradCopies(uint32_t size, bool reuses) { return size != kFloat ? 9 : reuses ? 4 : 6; }

ScratchSize LayerNormScratch(Matrix m, uint32_t size, bool reuses) {
  const uint64_t copies = LayerNormCopies(size, reuses);
  const uint64_t statistics = 2 * FloatBlocks(m.rows);
  return {copies * FloatBlocks(m.count()) + statistics,
          copies * FloatBlocks(m.columns) + statistics};
}

ScratchSize SeparateNormScratch(const VectorUnit& unit, Matrix m, uint32_t size, bool gives_rstd) {
  if (!unit.memory_based()) {
    const uint64_t sums = RoundUp(CeilDiv(m.columns, kLanes), 2 * kLanes);
    return Exactly((sums + (gives_rstd ? 1 : 2) * m.rows) * kFloat);
  }
  const ScratchSize normalize = NormalizeScratch(unit, m, size, size);
  return {normalize.most + FloatBlocks(m.rows), normalize.least + FloatBlocks(m.rows)};
}

ScratchSize NormalizeScratch(const VectorUnit& unit, Matrix m, uint32_t size,
                             uint32_t weight_size) {
  if (!unit.memory_based()) return {};
  const uint64_t row = RoundUp(m.columns, kBlock / size) * kFloat;
  return {2 * row * (RoundUp(m.rows, uint64_t{8}) + 1),
          std::max(FloatBlocks(m.rows), (weight_size == kFloat ? 2 : 4) * row)};
}

ScratchSize RmsNormScratch(Matrix m, uint32_t size) {
  const uint64_t copies = size == kFloat ? 1 : 2;
  return {(copies * m.count() + RoundUp(m.rows, kBlock / size)) * kFloat,
          copies * m.columns * kFloat + kBlock};
}

ScratchSize NormGradScratch(const VectorUnit& unit, Matrix m, uint32_t size, bool reuses) {
  if (!unit.memory_based())
    return Exactly(reuses && size == kFloat ? 0 : 2 * FloatBlocks(m.columns));
  const uint64_t row = NormGradCopies(size, reuses) * m.columns * size;
  return {std::max(m.rows, m.columns) * row, std::min(m.rows, m.columns) * row};
}

ScratchSize NormGradBetaScratch(Matrix m, uint32_t size) {
  const uint64_t row = (size == kFloat ? 2 : 4) * m.columns * kFloat;
  return {m.rows * row, row};
}

ScratchSize BatchNormScratch(Matrix m, uint32_t size, bool basic_block) {
  const uint64_t statistics = 2 * FloatBlocks(m.columns);
  const uint64_t least_columns = basic_block ? kLanes : kBlock / size;
  return {3 * FloatBlocks(m.count()) + statistics,
          3 * m.rows * least_columns * kFloat + statistics};
}

ScratchSize WelfordUpdateScratch(const VectorUnit& unit, uint64_t count, uint32_t size,
                                 bool reuses) {
  if (!unit.memory_based()) return {};
  return Copies(size != kFloat ? 3 : reuses ? 1 : 2, RoundUp(count * kFloat, kRepeat));
}

ScratchSize WelfordFinalizeScratch(const VectorUnit& unit, uint64_t count) {
  if (!unit.memory_based())
    return Exactly((count + RoundUp(std::bit_floor(count) / kLanes, 2 * kLanes)) * kFloat);
  return {2 * (kRepeat + std::max(count * kFloat, kRepeat)), 4 * kRepeat};
}

ScratchSize ReduceScratch(Matrix m, uint32_t size, bool along_rows, bool adds) {
  if (!along_rows) return Exactly(FoldedLength(m.rows) * RoundUp(m.columns * size, kBlock));
  if (adds) {
    if (m.columns <= kLanes) return {};
    const uint64_t folded = m.rows * FoldedLength(m.columns) * kFloat;
    return Exactly(m.rows == 1 ? std::bit_floor(m.columns) * kFloat : folded).Needing(folded);
  }
  const uint64_t row = m.columns * size;
  return Exactly(row <= kBlock ? 0 : m.rows * (row < kRepeat ? kBlock : kRepeat));
}

ScratchSize ProductScratch(Matrix m, bool along_rows, bool reuses) {
  if (reuses) return Exactly(along_rows ? kRepeat : 0);
  if (!along_rows) return ReduceScratch(m, kFloat, false, false);
  const uint64_t folded = m.rows == 1 ? std::bit_floor(m.columns) : FoldedLength(m.columns);
  return Exactly(FloatBlocks(folded) + m.rows * kBlock + kRepeat);
}

ScratchSize XorSumScratch(uint64_t count, uint32_t size, bool reuses) {
  return Exactly(Copies(reuses ? 2 : 3, count * size).most);
}

ScratchSize SumScratch(uint64_t n, uint32_t size) {
  const uint64_t repeats = CeilDiv(n * size, kRepeat);
  const uint64_t bytes = RoundUp(repeats * size, kBlock);
  return Exactly(bytes).Needing(repeats > 1 ? bytes : 0);
}

ScratchSize MeanScratch(uint64_t n, uint32_t size, uint32_t sum_size) {
  const uint64_t repeats = CeilDiv(n * sum_size, kRepeat);
  const uint64_t widened = sum_size > size ? RoundUp(n, kBlock / size) * sum_size : 0;
  const uint64_t bytes = RoundUp(repeats, kBlock) + widened;
  return Exactly(bytes).Needing(repeats > 1 || widened != 0 ? bytes : 0);
}

ScratchSize CumSumScratch(Matrix m, uint32_t size, bool along_rows) {
  if (!along_rows) return Exactly(size == kFloat ? 0 : m.count() * kFloat);
  constexpr uint64_t kTransposedRows = 16;
  const uint64_t row = m.columns * size * (size == kFloat ? 2 : 3);
  return {RoundUp(m.rows, kTransposedRows) * row, kTransposedRows * row};
}

ScratchSize BroadcastScratch(const VectorUnit& unit, Matrix from, Matrix to, uint32_t size) {
  // Bytes pass through half.
  const uint64_t halves =
      size == 1 ? RoundUp(2 * from.count(), kBlock) + RoundUp(2 * to.count(), kBlock) : 0;
  if (from.count() == to.count() || from.count() == 1)
    return Exactly(size == 1 ? halves + kBlock : 0).OnlyInMemory(unit);
  if (!unit.memory_based()) return {};
  if (from.columns != 1) return Exactly(halves + kBlock);
  size = std::max(size, 2U);
  const uint64_t per_block = kBlock / size;
  const uint64_t ragged_row = to.columns % per_block == 0 ? 0 : RoundUp(to.columns * size, kBlock);
  return {halves + RoundUp(to.rows, uint64_t{8}) * kBlock + to.rows * ragged_row,
          halves + per_block * (kBlock + ragged_row)};
}

ScratchSize TransposeScratch(uint32_t size) {
  return Exactly(2 * kFractalSide * kFractalSide * size);
}

ScratchSize TransposeScratch(uint32_t size, uint64_t rows) {
  return {RoundUp(rows, kFractalSide) * kFractalSide * size, kFractalSide * kFractalSide * size};
}

ScratchSize TransDataScratch(const Volume& v, const FormatChange& change) {
  constexpr uint64_t kSize = 2;
  const uint64_t channel = v.depth * RoundUp(uint64_t{v.area}, kFractalSide) * kSize;
  const uint64_t member = RoundUp(v.channels, kFractalSide) * channel;
  if (!change.is_fractal) return Exactly(member + (change.packs ? channel : 2 * kRepeat));
  const uint64_t batches = RoundUp(v.batches, kFractalSide);
  if (change.packs) {
    return Exactly(batches * member +
                   std::max(v.channels * channel, batches * v.depth * v.area * kSize));
  }
  const bool is_whole = batches == v.batches && v.channels % kFractalSide == 0;
  return Exactly(batches * member * (is_whole ? 1 : 2));
}

ScratchSize PadScratch(uint64_t count) {
  // Two blocks for each element, sixteen elements at a time.
  return {2 * kBlock * RoundUp(count, uint64_t{16}), 2 * kBlock * 16};
}

ScratchSize QuantScratch(uint64_t count) { return Copies(2, RoundUp(count, uint64_t{16})); }

ScratchSize DequantScratch(Matrix m) {
  const uint64_t fixed = kRepeat + m.columns * kFloat + kBlock;
  return {fixed + m.count() * kFloat, fixed + m.columns * kFloat};
}

ScratchSize AntiQuantScratch(uint64_t count, uint64_t k, uint64_t scales, bool transposed,
                             bool to_half) {
  if (to_half) return {};
  if (scales == 1) return {count * kFloat, 4 * kRepeat};
  return Exactly(transposed ? scales * (2 * kBlock + kRepeat) : 2 * scales * kFloat + k * kRepeat);
}

ScratchSize DropOutScratch(uint64_t count) { return Copies(2, count * kFloat); }

ScratchSize SelectScratch(uint64_t count, uint32_t copied_mask_size) {
  const auto bytes = [&](uint64_t at_once) {
    return std::max(2 * RoundUp(at_once, kBlock), 2 * kRepeat) + 2 * kRepeat +
           RoundUp(count * copied_mask_size, kBlock);
  };
  return {bytes(count), bytes(std::min<uint64_t>(count, 4096)), bytes(0)};
}

ScratchSize TopKScratch(const VectorUnit& unit, Matrix m, bool small, bool has_indices,
                        bool largest) {
  constexpr uint64_t kEntry = 8;
  const uint64_t index = has_indices ? 0 : sizeof(int32_t);
  if (!small) return Exactly(m.columns * (2 * kEntry + index));
  if (!unit.memory_based()) return Exactly(m.count() * (kEntry + index));
  return Exactly(m.count() * (kEntry + index + (largest ? 0 : kFloat)) + 2 * kBlock);
}

// A radix sort takes seven bytes for each element, and its buckets. Values of more than a byte
// take several passes, and so a copy of themselves and of their indices.
ScratchSize SortScratch(uint64_t count, uint32_t size, uint32_t index_size, bool reuses,
                        const AscendC::SortConfig& config) {
  if (config.type == AscendC::SortType::MERGE_SORT) return {SortBytes(count), SortBytes(count)};
  const bool makes_indices = config.hasDstIndex && !config.hasSrcIndex;
  uint32_t each = 7;
  if (size == 1) {
    if (makes_indices) each = 5;
  } else {
    if (makes_indices) each += sizeof(uint32_t);
    if (!reuses) each += size + (config.hasSrcIndex ? index_size : 0);
  }
  const uint64_t bytes = each * RoundUp(count, 32) + kBucketBytes;
  return {bytes, bytes};
}

ScratchSize RadixSelectScratch(const RadixSelection& job, bool reuses) {
  const uint64_t inner = job.shape.columns;
  const uint64_t keys = job.size == 8 ? std::max<uint64_t>(inner, 256) : inner;
  uint64_t bytes = job.size * keys + std::max(sizeof(int32_t) * inner, kBucketBytes);
  if (!reuses && job.rewrites_keys()) bytes += job.size * inner;
  if (!job.has_indices) bytes += sizeof(int32_t) * (job.small ? job.shape.count() : inner);
  if (job.sorted) {
    bytes += SortScratch(job.k, job.size, sizeof(int32_t), false,
                         {.hasSrcIndex = true, .hasDstIndex = true})
                 .least;
  }
  return {bytes, bytes};
}

}  // namespace aicsim::ascendc::vector
