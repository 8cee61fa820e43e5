// How much temporary space the vendor's functions take. The host's queries and the kernel's side
// both go by this. `size` is always the bytes of an element.
#pragma once

#include <cstdint>

#include "isa/architecture.h"
#include "kernels/api/highlevel/formats.h"
#include "kernels/api/highlevel/math_function.h"
#include "kernels/api/highlevel/sort_config.h"

namespace aicsim::ascendc::vector {

using VectorUnit = isa::VectorCapabilities;

struct ScratchSize {
  uint64_t most = 0;  // The two results of the host's query.
  uint64_t least = 0;
  uint64_t needed = least;  // With less, the call goes wrong. With 0, it never touches the space.

  ScratchSize Needing(uint64_t bytes) const { return {most, least, bytes}; }
  // For a function that keeps its values in registers where the unit has them.
  ScratchSize OnlyInMemory(const VectorUnit& unit) const {
    return Needing(unit.memory_based() ? needed : 0);
  }
  void To(uint32_t& max_value, uint32_t& min_value) const;
};

struct Matrix {
  uint64_t rows;
  uint64_t columns;

  uint64_t count() const { return rows * columns; }
};

// How many tensors' worth of space it takes.
uint32_t MathCopies(Math, uint32_t size, bool reuses);
ScratchSize MathScratch(const VectorUnit&, Math, uint64_t count, uint32_t size, bool reuses);
uint32_t PowerCopies(const VectorUnit&, uint32_t size, bool integers, bool has_scalar);
ScratchSize PowerScratch(const VectorUnit&, uint64_t count, uint32_t size, bool integers,
                         bool has_scalar);
ScratchSize ClampScratch(uint64_t count, uint32_t size);

struct RadixSelection {
  Matrix shape;
  uint32_t k;
  uint32_t size;
  bool is_unsigned;
  bool small;
  bool has_indices;
  bool largest;
  bool sorted;

  // Into unsigned numbers, of which the largest are wanted.
  bool rewrites_keys() const { return !is_unsigned || !largest; }
};
ScratchSize RadixSelectScratch(const RadixSelection&, bool reuses);
ScratchSize SortScratch(uint64_t count, uint32_t size, uint32_t index_size, bool reuses,
                        const AscendC::SortConfig&);

struct FlashForm {
  uint32_t size;
  uint32_t statistic_size;
  bool updates;
  bool basic_block;
  bool packs_statistics;
};

// The bytes that the host's tiling functions reckon for a row.
uint64_t SoftmaxRowBytes(uint64_t columns, uint32_t size);
uint64_t SoftmaxGradRowBytes(uint64_t columns, uint32_t size, bool front);
uint64_t HostFlashRowBytes(uint64_t columns, const FlashForm&, bool basic_block);
ScratchSize SoftmaxScratch(const VectorUnit&, Matrix, uint32_t size);
ScratchSize SoftmaxGradScratch(const VectorUnit&, Matrix, uint32_t size, bool front);
ScratchSize FlashScratch(const VectorUnit&, Matrix, const FlashForm&);
// Of SoftmaxFlash, and of SoftmaxFlashV3.
uint64_t NormalizedFlashRowBytes(uint64_t columns, uint32_t size, bool updates);
ScratchSize NormalizedFlashScratch(const VectorUnit&, Matrix, uint32_t size, bool updates);
uint64_t ShiftedFlashRowBytes(uint64_t columns);
ScratchSize ShiftedFlashScratch(const VectorUnit&, Matrix, bool updates);

// How many float copies of its rows each works on.
uint32_t LayerNormCopies(uint32_t size, bool reuses);
uint32_t NormGradCopies(uint32_t size, bool reuses);
// Of DeepNorm too, and of GroupNorm with a group in each row.
ScratchSize LayerNormScratch(Matrix, uint32_t size, bool reuses);
ScratchSize SeparateNormScratch(const VectorUnit&, Matrix, uint32_t size, bool gives_rstd);
ScratchSize NormalizeScratch(const VectorUnit&, Matrix, uint32_t size, uint32_t weight_size);
ScratchSize RmsNormScratch(Matrix, uint32_t size);
ScratchSize NormGradScratch(const VectorUnit&, Matrix, uint32_t size, bool reuses);
ScratchSize NormGradBetaScratch(Matrix, uint32_t size);
ScratchSize BatchNormScratch(Matrix, uint32_t size, bool basic_block);
ScratchSize WelfordUpdateScratch(const VectorUnit&, uint64_t count, uint32_t size, bool reuses);
ScratchSize WelfordFinalizeScratch(const VectorUnit&, uint64_t count);

// Of the reductions that take a pattern, where they may not reuse their source.
ScratchSize ReduceScratch(Matrix, uint32_t size, bool along_rows, bool adds);
ScratchSize ProductScratch(Matrix, bool along_rows, bool reuses);
ScratchSize XorSumScratch(uint64_t count, uint32_t size, bool reuses);
ScratchSize SumScratch(uint64_t n, uint32_t size);
ScratchSize MeanScratch(uint64_t n, uint32_t size, uint32_t sum_size);
ScratchSize CumSumScratch(Matrix, uint32_t size, bool along_rows);

ScratchSize BroadcastScratch(const VectorUnit&, Matrix from, Matrix to, uint32_t size);
// Of the types that move heads, and of those that swap the middle axes.
ScratchSize TransposeScratch(uint32_t size);
ScratchSize TransposeScratch(uint32_t size, uint64_t rows);
ScratchSize TransDataScratch(const Volume&, const FormatChange&);
ScratchSize PadScratch(uint64_t count);
ScratchSize QuantScratch(uint64_t count);
ScratchSize DequantScratch(Matrix);
// `scales` is 1 for a scalar.
ScratchSize AntiQuantScratch(uint64_t count, uint64_t k, uint64_t scales, bool transposed,
                             bool to_half);
ScratchSize DropOutScratch(uint64_t count);
// `copied_mask_size` is 0 where the mask needs no copy.
ScratchSize SelectScratch(uint64_t count, uint32_t copied_mask_size);
ScratchSize TopKScratch(const VectorUnit&, Matrix, bool small, bool has_indices, bool largest);

}  // namespace aicsim::ascendc::vector
