// The host's queries and tiling functions for Transpose and TransData.
#include "isa/arithmetic.h"
#include "isa/errors.h"
#include "kernels/api/highlevel/host_tiling.h"

namespace AscendC {

using namespace aicsim::ascendc::vector;
using aicsim::RoundUp;

namespace {

constexpr uint32_t kSide = 16;
constexpr uint32_t kFractal = kSide * kSide;

// The numbers of TransposeType, which is how the host names them.
enum Scene : uint8_t {
  kSwapToNd = 1,
  kSwapToNz,
  kCutToNz,
  kCutToNd,
  kJoinToNd,
  kJoinToNz,
  kMatrix,
  kSwapLastAxes = 13,
  kSwapOuterAxes = 15,
};

uint32_t PerBlock(uint32_t size) { return 32 / ElementSize(size); }

ConfusionTransposeTiling SwapTiling(const ge::Shape& shape, uint32_t bytes, uint32_t size) {
  const auto [b, a1, rows, columns] = AxesOf<4>(shape);
  const uint32_t a2 = RoundUp(rows, kSide);
  const uint32_t a3 = RoundUp(columns, kSide);
  const uint32_t room = bytes / ElementSize(size) / kFractal * kFractal;
  if (room == 0) return {};
  const uint32_t strip = a2 * kSide;
  return {PerBlock(size),
          b,
          a1,
          a3,
          a2,
          a3 / kSide,
          room,
          room / kSide,
          strip,
          strip / room,
          strip % room,
          a2 * a3,
          a1 * a2 * a3,
          a1 * a3,
          a1 * kSide,
          room / kSide * (strip / room) * a1 * a3};
}

ConfusionTransposeTiling HeadsTiling(const ge::Shape& shape, uint32_t size, uint32_t scene) {
  const auto [b, n, rows, head] = AxesOf<4>(shape);
  const uint32_t block = PerBlock(size);
  const uint32_t s = RoundUp(rows, kSide);
  const uint32_t h = RoundUp(n * head, kSide);
  const uint32_t padded = RoundUp(head, kSide);
  const uint32_t cut = n * padded * s;  // The elements of a batch, with and without the axis N.
  const uint32_t joined = h * s;
  if (scene == kCutToNz) {
    return {block,
            b,
            n,
            head,
            kSide / block,
            n * head,
            h / kSide,
            s / kSide,
            h,
            s,
            padded / kSide,
            padded,
            padded - head,
            s * kSide,
            n * padded / kSide,
            cut,
            joined};
  }
  if (scene == kCutToNd) {
    return {block,
            b,
            n,
            head,
            n * head,
            h / kSide,
            s / kSide,
            padded / kSide,
            padded,
            padded - head,
            s * kSide,
            n * padded / kSide,
            s * padded,
            padded * kSide,
            padded * block,
            cut,
            joined,
            kSide / block};
  }
  return {block, b,         n,         head,      n * head, h / kSide, s / kSide,    padded / kSide,
          h,     s * kSide, h * kSide, block * h, cut,      joined,    kSide / block};
}

void RequireScene(uint32_t scene) {
  const bool swaps_axes =
      scene >= kSwapLastAxes && scene <= kSwapOuterAxes && !HostUnit().memory_based();
  if (!swaps_axes && (scene < kSwapToNd || scene > kMatrix))
    throw aicsim::InputError(
        "the transposeType of a Transpose with a tiling must be 1 to 7, or on 3510 13 to 15");
}

}  // namespace

void GetTransposeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                               uint32_t transposeTypeIn, uint32_t& maxValue, uint32_t& minValue) {
  RequireScene(transposeTypeIn);
  const uint32_t size = ElementSize(typeSize);
  const ScratchSize scratch = transposeTypeIn >= kMatrix ? ScratchSize{}
                              : transposeTypeIn <= kSwapToNz
                                  ? TransposeScratch(size, AxesOf<4>(srcShape)[2])
                                  : TransposeScratch(size);
  scratch.To(maxValue, minValue);
}

void GetConfusionTransposeOnlyTilingInfo(const ge::Shape& srcShape, uint32_t /*stackBufferSize*/,
                                         uint32_t typeSize, ConfusionTransposeTiling& tiling) {
  const auto [height, width] = AxesOf<2>(srcShape);
  tiling = {PerBlock(typeSize), height, width, height / kSide, height, width / PerBlock(typeSize)};
}

void GetTransposeTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                            uint32_t transposeTypeIn, ConfusionTransposeTiling& tiling) {
  RequireScene(transposeTypeIn);
  if (transposeTypeIn == kSwapLastAxes && srcShape.GetDimNum() == 2) {
    const auto [height, width] = AxesOf<2>(srcShape);
    tiling = {1, height, width};
    return;
  }
  if (transposeTypeIn >= kSwapLastAxes) {
    const auto [batches, height, width] = AxesOf<3>(srcShape);
    tiling = {batches, height, width};
    return;
  }
  if (transposeTypeIn == kMatrix)
    return GetConfusionTransposeOnlyTilingInfo(srcShape, stackBufferSize, typeSize, tiling);
  tiling = transposeTypeIn <= kSwapToNz ? SwapTiling(srcShape, stackBufferSize, typeSize)
                                        : HeadsTiling(srcShape, typeSize, transposeTypeIn);
}

bool GetTransDataMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/,
                               const ge::Shape& srcShape, const ge::Shape& dstShape,
                               ge::DataType /*dataType*/, const TransDataConfig& config,
                               uint32_t& maxValue, uint32_t& minValue) {
  const FormatChange change(config);
  if (!change.is_valid) return false;
  const auto [n, c, d, h, w] = AxesOf<5>(change.packs ? srcShape : dstShape);
  TransDataScratch({n, c, d, h * w}, change).To(maxValue, minValue);
  return true;
}

}  // namespace AscendC
