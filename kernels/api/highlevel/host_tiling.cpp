#include "kernels/api/highlevel/host_tiling.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/errors.h"
#include "kernels/api/highlevel/softmax.h"
#include "kernels/api/highlevel/space_needs.h"

namespace aicsim::ascendc {
namespace {

using vector::RowNeeds;

// Far more than any UB holds, and small enough that no size overflows.
constexpr int64_t kMostElements = int64_t{1} << 23;
// For the queries that are not told how many rows there are.
constexpr int64_t kRowsAtOnce = 16;

uint32_t ColumnsOf(const ge::Shape& shape) {
  return ElementsOf(shape) == 0 ? 0 : static_cast<uint32_t>(shape.GetDim(shape.GetDimNum() - 1));
}

uint32_t RowsOf(const ge::Shape& shape) {
  return ElementsOf(shape) / std::max(ColumnsOf(shape), 1U);
}

// LayerNorm's shapes are B, S, the padded H and the true H.
ge::Shape Padded(const ge::Shape& shape) {
  if (shape.GetDimNum() != 4) return shape;
  return ge::Shape({shape.GetDim(0), shape.GetDim(1), shape.GetDim(2)});
}

SizeRange RowSizes(const RowNeeds& needs, const ge::Shape& shape) {
  // The rows may be given without their padding.
  const uint32_t columns = RoundUp(ColumnsOf(shape), 16);
  const auto bytes = [&](uint32_t rows) {
    return static_cast<uint32_t>(std::min<uint64_t>(needs.Bytes(rows, columns), UINT32_MAX));
  };
  return {bytes(std::max(RowsOf(shape), 1U)), bytes(1)};
}

SizeRange With(uint64_t bytes, SizeRange range) {
  return {range.most + static_cast<uint32_t>(bytes), range.least + static_cast<uint32_t>(bytes)};
}

SoftMaxTiling SoftmaxTilingOf(const ge::Shape& shape, uint32_t type_bytes) {
  if (type_bytes == 0) throw InputError("the softmax tiling was asked for a type of 0 bytes");
  return AscendC::SoftMaxFlashV2TilingFunc({RowsOf(shape), ColumnsOf(shape)}, type_bytes,
                                           type_bytes, 0);
}

template <class Tiling>
void SetNormShape(const ge::Shape& padded, const ge::Shape& original, Tiling& tiling) {
  tiling = {};
  tiling.bLength = padded.GetDimNum() == 3 ? static_cast<uint32_t>(padded.GetDim(0)) : 1;
  tiling.sLength = RowsOf(padded) / std::max(tiling.bLength, 1U);
  tiling.hLength = ColumnsOf(padded);
  tiling.originalHLength = static_cast<uint32_t>(original.GetDim(original.GetDimNum() - 1));
}

}  // namespace

uint32_t ElementsOf(const ge::Shape& shape) {
  int64_t count = shape.GetDimNum() == 0 ? 0 : 1;
  for (const int64_t length : shape.GetDims()) {
    if (length < 0 || length > kMostElements || (count *= length) > kMostElements) {
      throw InputError(
          fmt::format("a tiling query was given a shape with a length of {}; a tensor in the UB "
                      "has 0 to {} elements",
                      length, kMostElements));
    }
  }
  return static_cast<uint32_t>(count);
}

SizeRange ChunkSizes(uint32_t slots, const ge::Shape& shape) {
  constexpr uint32_t kLanes = 64;
  const uint32_t bytes = slots * sizeof(float);
  return {bytes * std::max(RoundUp(ElementsOf(shape), kLanes), kLanes), bytes * kLanes};
}

SizeRange MathSizes(vector::Math math, const ge::Shape& shape, uint32_t type_bytes) {
  return ChunkSizes(vector::MathSlots(math, type_bytes), shape);
}

SizeRange MathFactors(vector::Math math, uint32_t type_bytes) {
  return {vector::MathSlots(math, type_bytes) * (type_bytes == 2 ? 2 : 1), 0};
}

}  // namespace aicsim::ascendc

namespace AscendC {

using namespace aicsim::ascendc;
using namespace aicsim::ascendc::vector;

uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                              bool /*isReuseSource*/) {
  return RowSizes(SoftmaxNeeds(typeSize, false), srcShape).most;
}

uint32_t GetSoftMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                              bool /*isReuseSource*/) {
  return RowSizes(SoftmaxNeeds(typeSize, false), srcShape).least;
}

uint32_t GetLogSoftMaxMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/) {
  return RowSizes(SoftmaxNeeds(typeSize, false), srcShape).most;
}

uint32_t GetLogSoftMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/) {
  return RowSizes(SoftmaxNeeds(typeSize, false), srcShape).least;
}

uint32_t GetSoftMaxGradMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool /*isFront*/,
                                  bool /*isReuseSource*/) {
  return RowSizes(SoftmaxGradNeeds(typeSize), srcShape).most;
}

uint32_t GetSoftMaxGradMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool /*isFront*/,
                                  bool /*isReuseSource*/) {
  return RowSizes(SoftmaxGradNeeds(typeSize), srcShape).least;
}

uint32_t GetSoftMaxFlashV2MaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                     uint32_t /*dataTypeSize2*/, bool isUpdate,
                                     bool /*isBasicBlock*/, bool /*isFlashOutputBrc*/) {
  return RowSizes(SoftmaxNeeds(typeSize, isUpdate), srcShape).most;
}

uint32_t GetSoftMaxFlashV2MinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                     uint32_t /*dataTypeSize2*/, bool isUpdate,
                                     bool /*isBasicBlock*/, bool /*isFlashOutputBrc*/) {
  return RowSizes(SoftmaxNeeds(typeSize, isUpdate), srcShape).least;
}

void SoftMaxTilingFunc(const ge::Shape& srcShape, uint32_t typeSize,
                       uint32_t /*localWorkSpaceSize*/, SoftMaxTiling& tiling) {
  tiling = SoftmaxTilingOf(srcShape, typeSize);
}

void LogSoftMaxTilingFunc(const ge::Shape& srcShape, uint32_t typeSize,
                          uint32_t /*localWorkSpaceSize*/, SoftMaxTiling& tiling) {
  tiling = SoftmaxTilingOf(srcShape, typeSize);
}

void SoftMaxGradTilingFunc(const ge::Shape& srcShape, uint32_t typeSize,
                           uint32_t /*localWorkSpaceSize*/, SoftMaxTiling& tiling,
                           bool /*isFront*/) {
  tiling = SoftmaxTilingOf(srcShape, typeSize);
}

void SoftMaxFlashV2TilingFunc(const ge::Shape& srcShape, uint32_t /*dataTypeSize1*/,
                              uint32_t typeSize, uint32_t /*localWorkSpaceSize*/,
                              SoftMaxTiling& tiling, bool /*isUpdate*/, bool /*isBasicBlock*/,
                              bool /*isFlashOutputBrc*/) {
  tiling = SoftmaxTilingOf(srcShape, typeSize);
}

bool IsBasicBlockInSoftMax(const SoftMaxTiling& tiling, uint32_t /*dataTypeSize*/) {
  return tiling.srcM % 8 == 0 && tiling.srcK % 64 == 0 && tiling.srcK < 2048;
}

void GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool /*isReuseSource*/,
                               uint32_t& maxValue, uint32_t& minValue) {
  RowSizes(NormNeeds(typeSize), Padded(srcShape)).To(maxValue, minValue);
}

void GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool /*isReuseSource*/,
                               bool /*isComputeRstd*/, bool /*isOnlyOutput*/, uint32_t& maxValue,
                               uint32_t& minValue) {
  RowSizes(NormNeeds(typeSize), srcShape).To(maxValue, minValue);
}

void GetNormalizeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSizeU*/, uint32_t typeSize,
                               bool /*isReuseSource*/, bool /*isComputeRstd*/,
                               bool /*isOnlyOutput*/, uint32_t& maxValue, uint32_t& minValue) {
  RowSizes(NormNeeds(typeSize), srcShape).To(maxValue, minValue);
}

bool GetRmsNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                             uint32_t& minValue, bool /*isBasicBlock*/) {
  RowSizes(NormNeeds(typeSize), srcShape).To(maxValue, minValue);
  return true;
}

bool GetDeepNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool /*isReuseSource*/,
                              bool /*isBasicBlock*/, uint32_t& maxValue, uint32_t& minValue) {
  RowSizes(NormNeeds(typeSize), srcShape).To(maxValue, minValue);
  return true;
}

void GetLayerNormGradMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/,
                                   bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  RowSizes(kNormGradNeeds, Padded(srcShape)).To(maxValue, minValue);
}

void GetLayerNormGradBetaMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                       bool /*isReuseSource*/, uint32_t& maxValue,
                                       uint32_t& minValue) {
  const ge::Shape shape = Padded(srcShape);
  With(2 * RowNeeds::MatrixRowBytes(ColumnsOf(shape)), RowSizes(NormNeeds(typeSize), shape))
      .To(maxValue, minValue);
}

void GetLayerNormNDTilingInfo(const ge::Shape& srcShape, uint32_t /*stackBufferSize*/,
                              uint32_t /*typeSize*/, bool /*isReuseSource*/,
                              LayerNormTiling& tiling) {
  SetNormShape(Padded(srcShape), srcShape, tiling);
}

void GetLayerNormGradNDTilingInfo(const ge::Shape& srcShape, uint32_t /*stackBufferSize*/,
                                  uint32_t /*typeSize*/, bool /*isReuseSource*/,
                                  LayerNormGradTiling& tiling) {
  SetNormShape(Padded(srcShape), srcShape, tiling);
}

void GetLayerNormGradBetaNDTilingInfo(const ge::Shape& srcShape, uint32_t /*stackBufferSize*/,
                                      uint32_t /*typeSize*/, bool /*isReuseSource*/,
                                      LayerNormGradBetaTiling& tiling) {
  SetNormShape(Padded(srcShape), srcShape, tiling);
}

void GetLayerNormNDTilingInfo(const ge::Shape& srcShape, uint32_t /*stackBufferSize*/,
                              uint32_t /*typeSize*/, bool /*isReuseSource*/, bool /*isComputeRstd*/,
                              LayerNormSeparateTiling& tiling) {
  tiling = {RowsOf(srcShape), ColumnsOf(srcShape)};
}

bool GetRmsNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                          uint32_t /*stackBufferSize*/, uint32_t /*typeSize*/,
                          RmsNormTiling& tiling, bool /*isBasicBlock*/) {
  SetNormShape(srcShape, originSrcShape, tiling);
  return true;
}

bool GetDeepNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                           uint32_t /*stackBufferSize*/, uint32_t /*typeSize*/,
                           bool /*isReuseSource*/, bool /*isBasicBlock*/, DeepNormTiling& tiling) {
  SetNormShape(srcShape, originSrcShape, tiling);
  return true;
}

void GetReduceSumMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern /*pattern*/, bool /*isSrcInnerPad*/,
                               bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  RowSizes(ReduceNeeds(dataType == ge::DT_FLOAT ? 4 : 2), srcShape).To(maxValue, minValue);
}

void GetReduceMeanMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                                ReducePattern /*pattern*/, bool /*isSrcInnerPad*/,
                                bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  RowSizes(ReduceNeeds(dataType == ge::DT_FLOAT ? 4 : 2), srcShape).To(maxValue, minValue);
}

void GetReduceMaxMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern /*pattern*/, bool /*isSrcInnerPad*/,
                               bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  RowSizes(ReduceNeeds(dataType == ge::DT_FLOAT ? 4 : 2), srcShape).To(maxValue, minValue);
}

void GetReduceMinMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern /*pattern*/, bool /*isSrcInnerPad*/,
                               bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  RowSizes(ReduceNeeds(dataType == ge::DT_FLOAT ? 4 : 2), srcShape).To(maxValue, minValue);
}

void GetReduceAnyMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern /*pattern*/, bool /*isSrcInnerPad*/,
                               bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  RowSizes(ReduceNeeds(dataType == ge::DT_FLOAT ? 4 : 2), srcShape).To(maxValue, minValue);
}

void GetReduceAllMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern /*pattern*/, bool /*isSrcInnerPad*/,
                               bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  RowSizes(ReduceNeeds(dataType == ge::DT_FLOAT ? 4 : 2), srcShape).To(maxValue, minValue);
}

void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool /*isReuseSource*/, uint32_t& maxValue,
                         uint32_t& minValue) {
  RowSizes(ReduceNeeds(typeSize), ge::Shape({kRowsAtOnce, n})).To(maxValue, minValue);
}

void GetMeanMaxMinTmpSize(uint32_t n, uint32_t typeSize, uint32_t /*accTypeSize*/,
                          bool isReuseSource, uint32_t& maxValue, uint32_t& minValue) {
  GetSumMaxMinTmpSize(n, typeSize, isReuseSource, maxValue, minValue);
}

void GetCumSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, bool isLastAxis,
                            bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  const uint32_t columns = ColumnsOf(srcShape);
  With(isLastAxis ? TransposedBytes(1, columns) : RowNeeds::MatrixRowBytes(columns),
       ChunkSizes(kMoveSlots, srcShape))
      .To(maxValue, minValue);
}

void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*ascendcPlatform*/,
                               const ge::Shape& srcShape, const ge::Shape& dstShape,
                               uint32_t typeSize, bool /*isReuseSource*/, uint32_t& maxValue,
                               uint32_t& minValue) {
  const uint64_t halves =
      typeSize == 1 ? aicsim::RoundUp(2 * uint64_t{ElementsOf(srcShape)}, 32) : 0;
  With(halves, ChunkSizes(kMoveSlots, dstShape)).To(maxValue, minValue);
}

void GetPadMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, uint32_t& maxValue,
                         uint32_t& minValue) {
  ChunkSizes(kMoveSlots, srcShape).To(maxValue, minValue);
}

void GetAscendQuantMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/,
                                 uint32_t& maxValue, uint32_t& minValue) {
  ChunkSizes(kMoveSlots, srcShape).To(maxValue, minValue);
}

void GetAscendDequantMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/,
                                   uint32_t& maxValue, uint32_t& minValue) {
  ChunkSizes(kMoveSlots, srcShape).To(maxValue, minValue);
}

void GetUnPadMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*ascendcPlatform*/,
                           const ge::Shape& srcShape, uint32_t /*typeSize*/, uint32_t& maxValue,
                           uint32_t& minValue) {
  ChunkSizes(kMoveSlots, srcShape).To(maxValue, minValue);
}

void PadTilingFunc(const ge::Shape& srcShape, const ge::Shape& oriSrcShape,
                   uint32_t /*stackBufferSize*/, uint32_t /*typeSize*/, tiling::PadTiling& tiling) {
  tiling = {RowsOf(srcShape), ColumnsOf(srcShape), ColumnsOf(oriSrcShape)};
}

void UnPadTilingFunc(const ge::Shape& srcShape, uint32_t /*stackBufferSize*/, uint32_t /*typeSize*/,
                     tiling::UnPadTiling& tiling) {
  tiling = {RowsOf(srcShape), ColumnsOf(srcShape)};
}

uint32_t GetAscendAntiQuantMaxTmpSize(const ge::Shape& srcShape, const ge::Shape& /*scaleShape*/,
                                      bool /*isTranspose*/, ge::DataType /*inputDataType*/,
                                      ge::DataType /*outputDataType*/) {
  return ChunkSizes(kMoveSlots, srcShape).most;
}

uint32_t GetAscendAntiQuantMinTmpSize(const ge::Shape& srcShape, const ge::Shape& /*scaleShape*/,
                                      bool /*isTranspose*/, ge::DataType /*inputDataType*/,
                                      ge::DataType /*outputDataType*/) {
  return ChunkSizes(kMoveSlots, srcShape).least;
}

void GetAscendAntiQuantMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& /*scaleShape*/,
                                     bool /*isTranspose*/, ge::DataType /*inputDataType*/,
                                     ge::DataType /*outputDataType*/, uint32_t& maxValue,
                                     uint32_t& minValue) {
  ChunkSizes(kMoveSlots, srcShape).To(maxValue, minValue);
}

uint32_t GetDropOutMaxTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/,
                              bool /*isReuseSource*/) {
  return ChunkSizes(kMoveSlots, srcShape).most;
}

uint32_t GetDropOutMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/,
                              bool /*isReuseSource*/) {
  return ChunkSizes(kMoveSlots, srcShape).least;
}

void GetDropOutMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/,
                             bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  ChunkSizes(kMoveSlots, srcShape).To(maxValue, minValue);
}

uint32_t GetSelectMaxTmpSize(const ge::Shape& /*src0Shape*/, const ge::Shape& /*src1Shape*/,
                             uint32_t /*srcTypeSize*/, const ge::Shape& maskShape,
                             uint32_t /*maskTypeSize*/, bool /*isReuseMask*/) {
  return ChunkSizes(kMoveSlots, maskShape).most;
}

uint32_t GetSelectMinTmpSize(const ge::Shape& /*src0Shape*/, const ge::Shape& /*src1Shape*/,
                             uint32_t /*srcTypeSize*/, const ge::Shape& maskShape,
                             uint32_t /*maskTypeSize*/, bool /*isReuseMask*/) {
  return ChunkSizes(kMoveSlots, maskShape).least;
}

void GetSelectMaxMinTmpSize(const ge::Shape& /*src0Shape*/, const ge::Shape& /*src1Shape*/,
                            uint32_t /*srcTypeSize*/, const ge::Shape& maskShape,
                            uint32_t /*maskTypeSize*/, bool /*isReuseMask*/, uint32_t& maxValue,
                            uint32_t& minValue) {
  ChunkSizes(kMoveSlots, maskShape).To(maxValue, minValue);
}

bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*ascendcPlatform*/,
                          int32_t inner, int32_t outter, bool /*isReuseSource*/,
                          bool /*isInitIndex*/, TopKMode mode, bool /*isLargest*/,
                          uint32_t /*dataTypeSize*/, uint32_t& maxValue, uint32_t& minValue) {
  const ge::Shape sorted({mode == TopKMode::TOPK_NSMALL ? outter : 1, inner});
  maxValue = minValue = 2 * SortBytes(ElementsOf(sorted));
  return true;
}

bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& /*ascendcPlatform*/, int32_t inner,
                    int32_t outter, int32_t k, uint32_t /*dataTypeSize*/, bool /*isInitIndex*/,
                    TopKMode /*mode*/, bool /*isLargest*/, TopkTiling& tiling) {
  tiling = {ElementsOf(ge::Shape({outter, inner})), static_cast<uint32_t>(inner)};
  return k >= 1 && k <= inner;
}

uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& /*ascendcPlatform*/,
                        uint32_t elemCount, uint32_t /*dataTypeSize*/) {
  return SortBytes(elemCount);
}

void GetSortMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType /*valueType*/,
                          ge::DataType /*indexType*/, bool /*isReuseSource*/,
                          const SortConfig& /*config*/, uint32_t& maxValue, uint32_t& minValue) {
  maxValue = minValue = SortBytes(aicsim::RoundUp(ElementsOf(srcShape), 32));
}

uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& /*ascendcPlatform*/,
                          uint32_t /*elemCount*/, uint32_t /*dataTypeSize*/) {
  return 0;  // Concat only renames its source.
}

}  // namespace AscendC
