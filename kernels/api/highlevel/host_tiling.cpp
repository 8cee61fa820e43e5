// The host's queries and tiling functions for all but the softmaxes and the norms.
#include "kernels/api/highlevel/host_tiling.h"

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/target.h"
#include "kernels/api/highlevel/space_needs.h"

namespace AscendC {

using namespace aicsim::ascendc::vector;
using aicsim::CeilDiv;
using aicsim::RoundUp;

namespace {

uint32_t SizeOf(ge::DataType type) {
  using aicsim::isa::IsAnyOf;
  if (IsAnyOf(type, ge::DT_INT64, ge::DT_UINT64)) return 8;
  if (IsAnyOf(type, ge::DT_FLOAT, ge::DT_INT32, ge::DT_UINT32)) return 4;
  return IsAnyOf(type, ge::DT_FLOAT16, ge::DT_BF16, ge::DT_INT16, ge::DT_UINT16) ? 2 : 1;
}

ScratchSize Reducing(const ge::Shape& shape, ge::DataType type, ReducePattern pattern, bool reuses,
                     bool adds) {
  if (reuses) return {};
  return ReduceScratch(MatrixOf(shape), adds ? sizeof(float) : SizeOf(type),
                       pattern == ReducePattern::AR, adds);
}

ScratchSize AntiQuantizing(const ge::Shape& shape, const ge::Shape& scales, bool transposed,
                           ge::DataType output) {
  return AntiQuantScratch(ElementsOf(shape), shape.GetDim(0), ElementsOf(scales), transposed,
                          output == ge::DT_FLOAT16);
}

ScratchSize Selecting(const ge::Shape& src0, const ge::Shape& src1, const ge::Shape& mask,
                      uint32_t mask_size, bool reuses_mask) {
  const Matrix m = MatrixOf(ElementsOf(src0) <= 1 ? src1 : src0);
  const uint64_t mask_columns = MatrixOf(mask).columns;
  const bool copies_mask = !reuses_mask && mask_columns != m.columns && mask_columns > 1;
  return SelectScratch(m.count(), copies_mask ? mask_size : 0);
}

// Pad and UnPad transpose sixteen columns at a time, between two halves of the space.
template <class Tiling>
bool CutColumns(uint32_t bytes, uint32_t size, Tiling& t) {
  constexpr uint32_t kSquareBytes = 16 * 32;
  t.tmpBuffer1BlockNum = bytes / kSquareBytes / 2;
  if (t.tmpBuffer1BlockNum == 0) return false;
  t.tmpBuffer1RowNum = t.widthTiling = 16 * t.tmpBuffer1BlockNum;
  t.tmpBuffer2Offset = t.tmpBuffer1BlockNum * kSquareBytes / size;
  t.widthFractal = t.srcWidth / t.widthTiling;
  t.widthFractalTail = t.srcWidth % t.widthTiling;
  return true;
}

// The bits that pick one of every `step` words from `count` entries, starting with entry `first`.
uint32_t EntryMask(int32_t count, int32_t first, int32_t per_mask, int32_t step) {
  uint32_t mask = 0;
  for (int32_t i = 0; i < std::min(count - first, per_mask); ++i) mask |= 1U << i * step;
  return mask;
}

void SetSmallTopK(int32_t k, int32_t size, bool has_indices, bool largest, TopkTiling& t) {
  t.topkMrgSrc1MaskSizeOffset = t.innerDataSize + (largest ? 0 : t.allDataSize);
  t.tmpLocalSize = t.topkMrgSrc1MaskSizeOffset + 64 / size;
  if (!has_indices) t.topkNSmallSrcIndexOffset = t.tmpLocalSize;
  t.vreduceIdxMask0 = EntryMask(k, 0, 16, 2) << 1;
  t.vreduceIdxMask1 = EntryMask(k, 16, 16, 2) << 1;
  if (size == sizeof(float)) {
    t.vreduceValMask0 = t.vreduceIdxMask0 >> 1;
    t.vreduceValMask1 = t.vreduceIdxMask1 >> 1;
    return;
  }
  int32_t first = -4;
  for (uint16_t* mask : {&t.vreducehalfValMask0, &t.vreducehalfValMask1, &t.vreducehalfValMask2,
                         &t.vreducehalfValMask3, &t.vreducehalfValMask4, &t.vreducehalfValMask5,
                         &t.vreducehalfValMask6, &t.vreducehalfValMask7}) {
    *mask = EntryMask(k, first += 4, 4, 4);
  }
}

void SetMerges(int32_t inner, int32_t size, TopkTiling& t) {
  const int32_t entry = 8 / size;
  t.copyUbToUbBlockCount = t.mrgSortRepeat = inner / 4;
  t.mrgSortSrc1offset = t.mrgSortTwoQueueSrc1Offset = entry;
  t.mrgSortSrc2offset = 2 * entry;
  t.mrgSortSrc3offset = 3 * entry;
  t.mrgFourQueueTailPara1 = 2 * inner;
  t.mrgFourQueueTailPara2 = entry / 2;
}

}  // namespace

void GetReduceSumMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern pattern, bool /*isSrcInnerPad*/, bool isReuseSource,
                               uint32_t& maxValue, uint32_t& minValue) {
  Reducing(srcShape, dataType, pattern, isReuseSource, true).To(maxValue, minValue);
}

void GetReduceMeanMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                                ReducePattern pattern, bool /*isSrcInnerPad*/, bool isReuseSource,
                                uint32_t& maxValue, uint32_t& minValue) {
  Reducing(srcShape, dataType, pattern, isReuseSource, true).To(maxValue, minValue);
}

void GetReduceMaxMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern pattern, bool /*isSrcInnerPad*/, bool isReuseSource,
                               uint32_t& maxValue, uint32_t& minValue) {
  Reducing(srcShape, dataType, pattern, isReuseSource, false).To(maxValue, minValue);
}

void GetReduceMinMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern pattern, bool /*isSrcInnerPad*/, bool isReuseSource,
                               uint32_t& maxValue, uint32_t& minValue) {
  Reducing(srcShape, dataType, pattern, isReuseSource, false).To(maxValue, minValue);
}

void GetReduceAnyMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern pattern, bool /*isSrcInnerPad*/, bool isReuseSource,
                               uint32_t& maxValue, uint32_t& minValue) {
  Reducing(srcShape, dataType, pattern, isReuseSource, false).To(maxValue, minValue);
}

void GetReduceAllMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern pattern, bool /*isSrcInnerPad*/, bool isReuseSource,
                               uint32_t& maxValue, uint32_t& minValue) {
  Reducing(srcShape, dataType, pattern, isReuseSource, false).To(maxValue, minValue);
}

void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool /*isReuseSource*/, uint32_t& maxValue,
                         uint32_t& minValue) {
  SumScratch(n, ElementSize(typeSize)).To(maxValue, minValue);
}

void GetMeanMaxMinTmpSize(uint32_t n, uint32_t typeSize, uint32_t accTypeSize,
                          bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  MeanScratch(n, ElementSize(typeSize), ElementSize(accTypeSize)).To(maxValue, minValue);
}

void GetCumSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isLastAxis,
                            bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  CumSumScratch(MatrixOf(srcShape), typeSize, isLastAxis).To(maxValue, minValue);
}

void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*ascendcPlatform*/,
                               const ge::Shape& srcShape, const ge::Shape& dstShape,
                               uint32_t typeSize, bool /*isReuseSource*/, uint32_t& maxValue,
                               uint32_t& minValue) {
  BroadcastScratch(HostUnit(), MatrixOf(srcShape), MatrixOf(dstShape), ElementSize(typeSize))
      .To(maxValue, minValue);
}

void GetPadMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, uint32_t& maxValue,
                         uint32_t& minValue) {
  PadScratch(ElementsOf(srcShape)).To(maxValue, minValue);
}

void GetUnPadMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*ascendcPlatform*/,
                           const ge::Shape& /*srcShape*/, uint32_t /*typeSize*/, uint32_t& maxValue,
                           uint32_t& minValue) {
  maxValue = minValue = 0;
}

void PadTilingFunc(const ge::Shape& srcShape, const ge::Shape& oriSrcShape,
                   uint32_t stackBufferSize, uint32_t typeSize, tiling::PadTiling& tiling) {
  const uint32_t per_block = 32 / ElementSize(typeSize);
  PadTiling& t = tiling;
  t = {};
  t.srcHeight = MatrixOf(srcShape).rows;
  t.srcWidth = MatrixOf(srcShape).columns;
  t.srcOriWidth = MatrixOf(oriSrcShape).columns;
  t.widthWithoutLastBlock = t.srcWidth - per_block;
  t.blocksPerRow = t.srcWidth / per_block;
  t.heightTiling = 255;
  t.heightFractal = t.srcHeight / t.heightTiling;
  t.heightFractalTail = t.srcHeight % t.heightTiling;
  t.mainLoopOffset = t.heightTiling * t.srcWidth;
  t.tailBlockOffset = t.heightFractal * t.mainLoopOffset + t.widthWithoutLastBlock;
  if (!CutColumns(stackBufferSize, typeSize, t)) return;
  t.widthFractalTailAlingned = RoundUp(t.widthFractalTail, per_block);
  t.brcbTiling = t.widthTiling;
  t.brcbFractal = t.srcHeight * t.srcWidth / t.brcbTiling;
  t.brcbFractalTail = t.srcHeight * t.srcWidth % t.brcbTiling;
  t.maxRepeatTimes = 254;
  t.brcbTilingRepeatTimes = t.brcbTiling / 8 / t.maxRepeatTimes;
  t.brcbTilingRepeatTimesTail = t.brcbTiling / 8 % t.maxRepeatTimes;
  t.brcbFractalTailRepeatTimes = t.brcbFractalTail / 8 / t.maxRepeatTimes;
  t.brcbFractalTailRepeatTimesTail = t.brcbFractalTail / 8 % t.maxRepeatTimes;
}

void UnPadTilingFunc(const ge::Shape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                     tiling::UnPadTiling& tiling) {
  tiling = {};
  tiling.srcHeight = MatrixOf(srcShape).rows;
  tiling.srcWidth = MatrixOf(srcShape).columns;
  if (!CutColumns(stackBufferSize, ElementSize(typeSize), tiling)) return;
  // Here the tail counts as a fractal, and is never empty.
  tiling.widthFractal = CeilDiv(tiling.srcWidth, tiling.widthTiling);
  if (tiling.widthFractalTail == 0) tiling.widthFractalTail = tiling.widthTiling;
}

void GetAscendQuantMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/,
                                 uint32_t& maxValue, uint32_t& minValue) {
  QuantScratch(ElementsOf(srcShape)).To(maxValue, minValue);
}

void GetAscendDequantMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/,
                                   uint32_t& maxValue, uint32_t& minValue) {
  DequantScratch(MatrixOf(srcShape)).To(maxValue, minValue);
}

uint32_t GetAscendAntiQuantMaxTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape,
                                      bool isTranspose, ge::DataType /*inputDataType*/,
                                      ge::DataType outputDataType) {
  return AntiQuantizing(srcShape, scaleShape, isTranspose, outputDataType).most;
}

uint32_t GetAscendAntiQuantMinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape,
                                      bool isTranspose, ge::DataType /*inputDataType*/,
                                      ge::DataType outputDataType) {
  return AntiQuantizing(srcShape, scaleShape, isTranspose, outputDataType).least;
}

void GetAscendAntiQuantMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape,
                                     bool isTranspose, ge::DataType /*inputDataType*/,
                                     ge::DataType outputDataType, uint32_t& maxValue,
                                     uint32_t& minValue) {
  AntiQuantizing(srcShape, scaleShape, isTranspose, outputDataType).To(maxValue, minValue);
}

uint32_t GetDropOutMaxTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/,
                              bool /*isReuseSource*/) {
  return DropOutScratch(ElementsOf(srcShape)).most;
}

uint32_t GetDropOutMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/,
                              bool /*isReuseSource*/) {
  return DropOutScratch(ElementsOf(srcShape)).least;
}

void GetDropOutMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/,
                             bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  DropOutScratch(ElementsOf(srcShape)).To(maxValue, minValue);
}

uint32_t GetSelectMaxTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape,
                             uint32_t /*srcTypeSize*/, const ge::Shape& maskShape,
                             uint32_t maskTypeSize, bool isReuseMask) {
  return Selecting(src0Shape, src1Shape, maskShape, maskTypeSize, isReuseMask).most;
}

uint32_t GetSelectMinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape,
                             uint32_t /*srcTypeSize*/, const ge::Shape& maskShape,
                             uint32_t maskTypeSize, bool isReuseMask) {
  return Selecting(src0Shape, src1Shape, maskShape, maskTypeSize, isReuseMask).least;
}

void GetSelectMaxMinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape,
                            uint32_t /*srcTypeSize*/, const ge::Shape& maskShape,
                            uint32_t maskTypeSize, bool isReuseMask, uint32_t& maxValue,
                            uint32_t& minValue) {
  Selecting(src0Shape, src1Shape, maskShape, maskTypeSize, isReuseMask).To(maxValue, minValue);
}

bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*ascendcPlatform*/,
                          int32_t inner, int32_t outter, bool /*isReuseSource*/, bool isInitIndex,
                          TopKMode mode, bool isLargest, uint32_t /*dataTypeSize*/,
                          uint32_t& maxValue, uint32_t& minValue) {
  TopKScratch(HostUnit(), MatrixOf(ge::Shape({outter, inner})), mode == TopKMode::TOPK_NSMALL,
              isInitIndex, isLargest)
      .To(maxValue, minValue);
  return true;
}

bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& /*ascendcPlatform*/, int32_t inner,
                    int32_t outter, int32_t k, uint32_t dataTypeSize, bool isInitIndex,
                    TopKMode mode, bool isLargest, TopkTiling& tiling) {
  const auto size = static_cast<int32_t>(ElementSize(dataTypeSize));
  const bool small = mode == TopKMode::TOPK_NSMALL;
  const bool memory_based = HostUnit().memory_based();
  TopkTiling& t = tiling;
  t = {};
  t.allDataSize = static_cast<int32_t>(ElementsOf(ge::Shape({outter, inner})));
  if (k < 1 || k > inner) return false;
  const int32_t sorted = small ? t.allDataSize : inner;
  t.innerDataSize = sorted * 8 / size;
  if (memory_based || !small) t.kAlignFourBytes = RoundUp(k, 8);
  if (small) {
    t.maskOffset = outter * k;
    t.tmpLocalSize = t.innerDataSize;
    if (memory_based) SetSmallTopK(k, size, isInitIndex, isLargest, t);
  } else {
    t.kAlignTwoBytes = RoundUp(k, 16);
    t.maskOffset = outter * RoundUp(k, 32 / size);
    t.maskVreducev2FourBytes = 2 * k;
    t.maskVreducev2TwoBytes = 4 * k;
    t.sortRepeat = inner / 32;
    t.tmpLocalSize = 2 * t.innerDataSize;
    if (!isInitIndex) t.srcIndexOffset = t.tmpLocalSize;
    if (memory_based) SetMerges(inner, size, t);
  }
  if (!isInitIndex) t.tmpLocalSize += sorted * 4 / size;
  return true;
}

uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& /*ascendcPlatform*/,
                        uint32_t elemCount, uint32_t /*dataTypeSize*/) {
  return SortBytes(elemCount);
}

void GetSortMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType valueType, ge::DataType indexType,
                          bool isReuseSource, const SortConfig& config, uint32_t& maxValue,
                          uint32_t& minValue) {
  SortScratch(ElementsOf(srcShape), SizeOf(valueType), SizeOf(indexType), isReuseSource, config)
      .To(maxValue, minValue);
}

bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outter, int32_t k, bool isReuseSource,
                          bool isInitIndex, TopKMode mode, bool isLargest, ge::DataType dataType,
                          const TopKConfig& config, uint32_t& maxValue, uint32_t& minValue) {
  if (HostUnit().memory_based() || inner % 32 != 0 || outter < 1 || k < 1 || k > inner)
    return false;
  const bool is_unsigned =
      aicsim::isa::IsAnyOf(dataType, ge::DT_UINT8, ge::DT_UINT16, ge::DT_UINT32, ge::DT_UINT64);
  const RadixSelection selection = {{static_cast<uint64_t>(outter), static_cast<uint64_t>(inner)},
                                    static_cast<uint32_t>(k),
                                    SizeOf(dataType),
                                    is_unsigned,
                                    mode == TopKMode::TOPK_NSMALL,
                                    isInitIndex,
                                    isLargest,
                                    config.sorted};
  RadixSelectScratch(selection, isReuseSource).To(maxValue, minValue);
  return true;
}

uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& /*ascendcPlatform*/,
                          uint32_t /*elemCount*/, uint32_t /*dataTypeSize*/) {
  return 0;  // Concat only renames its source.
}

void GetReduceProdMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType /*dataType*/,
                                ReducePattern pattern, bool /*isSrcInnerPad*/, bool isReuseSource,
                                uint32_t& maxValue, uint32_t& minValue) {
  ProductScratch(MatrixOf(srcShape), pattern == ReducePattern::AR, isReuseSource)
      .To(maxValue, minValue);
}

void GetReduceXorSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                                  uint32_t& maxValue, uint32_t& minValue) {
  XorSumScratch(ElementsOf(srcShape), ElementSize(typeSize), isReuseSource).To(maxValue, minValue);
}

}  // namespace AscendC
