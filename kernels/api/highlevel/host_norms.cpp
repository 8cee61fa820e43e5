// The host's queries and tiling functions for the norms.
#include <algorithm>
#include <bit>
#include <utility>

#include "isa/arithmetic.h"
#include "kernels/api/highlevel/host_tiling.h"
#include "kernels/api/highlevel/softmax_tiling.h"

namespace AscendC {

using namespace aicsim::ascendc::vector;
using aicsim::RoundUp;

namespace {

constexpr uint32_t kFloat = sizeof(float);
constexpr uint32_t kFloatsPerBlock = 8;

struct Bsh {
  uint32_t b;
  uint32_t rows;
  uint32_t h;
  uint32_t original_h;

  Bsh(const ge::Shape& padded, const ge::Shape& original)
      : b(padded.GetDimNum() == 3 ? padded.GetDim(0) : 1),
        rows(MatrixOf(padded).rows),
        h(MatrixOf(padded).columns),
        original_h(original.GetDim(original.GetDimNum() - 1)) {}
  // LayerNorm's shapes are B, S, the padded H and the true H.
  explicit Bsh(const ge::Shape& both)
      : Bsh(both.GetDimNum() == 4 ? ge::Shape({both.GetDim(0), both.GetDim(1), both.GetDim(2)})
                                  : both,
            both) {}

  Matrix matrix() const { return {rows, h}; }
  float reciprocal() const { return 1 / static_cast<float>(original_h); }
  bool IsPadded(uint32_t size) const {
    return original_h != 0 && original_h <= h && h * size % 32 == 0;
  }
  bool IsBasic() const { return FitsBasicBlocks(rows, h) && h < kBasicBlockColumnLimit; }
  // How many rows fit `copies` times into the floats that are left after `reserved`.
  uint32_t RowsIn(uint32_t floats, uint32_t reserved, uint32_t copies) const {
    return h == 0 || floats < reserved ? 0 : std::min((floats - reserved) / copies / h, rows);
  }
  template <class Tiling>
  void To(Tiling& tiling) const {
    tiling = {};
    tiling.bLength = b;
    tiling.sLength = rows / std::max(b, 1U);
    tiling.hLength = h;
    tiling.originalHLength = original_h;
  }
};

// The fields that both kinds of LayerNorm tiling have.
template <class Tiling>
void SetRounds(const Bsh& shape, uint32_t at_once, uint32_t reserved, Tiling& t) {
  t.inputXSize = shape.rows * shape.h;
  t.meanVarSize = shape.rows;
  t.varianceTmpTensorSize = RoundUp(shape.rows, kFloatsPerBlock);
  t.oneTmpSize = t.inputRoundSize = at_once * shape.h;
  t.firstTmpStartPos = reserved;
  t.secondTmpStartPos = reserved + t.oneTmpSize;
  t.loopRound = shape.rows / at_once;
  t.meanVarRoundSize = at_once;
  t.meanVarTailSize = shape.rows % at_once;
  t.meanVarTailPos = shape.rows - t.meanVarTailSize;
  t.inputTailSize = t.meanVarTailSize * shape.h;
  t.inputTailPos = t.meanVarTailPos * shape.h;
}

// Leaves the tiling empty where not even one row fits.
bool CutLayerNorm(const Bsh& shape, uint32_t bytes, uint32_t size, bool reuses, bool basic_block,
                  LayerNormTiling& t) {
  const uint32_t statistic = RoundUp(shape.rows, kFloatsPerBlock);
  const uint32_t reserved = size == kFloat ? 0 : 2 * statistic;
  const uint32_t copies = LayerNormCopies(size, reuses);
  uint32_t at_once = shape.RowsIn(bytes / kFloat, reserved, copies);
  if (basic_block) at_once = RowsAtOnce(at_once, shape.rows);
  t = {};
  if (at_once == 0) return false;
  shape.To(t);
  SetRounds(shape, at_once, reserved, t);
  t.numberOfTmpBuf = copies;
  t.meanTmpTensorSize = t.varianceTmpTensorPos = statistic;
  t.tmpBufSize = bytes / kFloat;
  t.thirdTmpStartPos = t.secondTmpStartPos + t.oneTmpSize;
  t.bshCurLength = t.oneTmpSize;
  t.bsCurLength = at_once;
  t.lastDimValueBack = shape.reciprocal();
  return true;
}

}  // namespace

void GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                               uint32_t& maxValue, uint32_t& minValue) {
  LayerNormScratch(Bsh(srcShape).matrix(), typeSize, isReuseSource).To(maxValue, minValue);
}

void GetLayerNormNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize,
                              uint32_t typeSize, bool isReuseSource, LayerNormTiling& tiling) {
  CutLayerNorm(Bsh(srcShape), stackBufferSize, typeSize, isReuseSource, false, tiling);
}

void GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool /*isReuseSource*/,
                               bool isComputeRstd, bool /*isOnlyOutput*/, uint32_t& maxValue,
                               uint32_t& minValue) {
  SeparateNormScratch(HostUnit(), MatrixOf(srcShape), ElementSize(typeSize), isComputeRstd)
      .To(maxValue, minValue);
}

void GetLayerNormNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize,
                              uint32_t typeSize, bool /*isReuseSource*/, bool /*isComputeRstd*/,
                              LayerNormSeparateTiling& tiling) {
  Bsh shape(srcShape, srcShape);
  const uint32_t length = shape.h;
  tiling = {};
  if (!HostUnit().memory_based()) {
    // Its sums fold by halves, and it divides by the length in two steps.
    tiling.rLength = length;
    tiling.rHeadLength = std::max(std::bit_floor(length), 64U);
    tiling.oneTmpSize = std::countr_zero(tiling.rHeadLength);
    const auto power = static_cast<float>(std::max(std::bit_ceil(length), 64U));
    tiling.k2Rec = 1 / power;
    tiling.k2RRec = power / static_cast<float>(length);
    return;
  }
  shape.h = RoundUp(length, 32 / ElementSize(typeSize));
  const uint32_t reserved = RoundUp(shape.rows, kFloatsPerBlock);
  const uint32_t at_once = shape.RowsIn(stackBufferSize / kFloat, reserved, 2);
  if (at_once == 0) return;
  SetRounds(shape, at_once, reserved, tiling);
  tiling.aLength = shape.rows;
  tiling.rLength = length;
  tiling.numberOfTmpBuf = 2;
  tiling.tmpBufSize = stackBufferSize / kFloat;
  tiling.arCurLength = tiling.oneTmpSize;
  tiling.aCurLength = at_once;
  tiling.rValueBack = shape.reciprocal();
}

void GetNormalizeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSizeU, uint32_t typeSize,
                               bool /*isReuseSource*/, bool /*isComputeRstd*/,
                               bool /*isOnlyOutput*/, uint32_t& maxValue, uint32_t& minValue) {
  NormalizeScratch(HostUnit(), MatrixOf(srcShape), ElementSize(typeSize), typeSizeU)
      .To(maxValue, minValue);
}

bool GetRmsNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                             uint32_t& minValue, bool isBasicBlock) {
  if (isBasicBlock && !Bsh(srcShape, srcShape).IsBasic()) return false;
  RmsNormScratch(MatrixOf(srcShape), ElementSize(typeSize)).To(maxValue, minValue);
  return true;
}

bool GetRmsNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                          uint32_t stackBufferSize, uint32_t typeSize, RmsNormTiling& tiling,
                          bool isBasicBlock) {
  const Bsh shape(srcShape, originSrcShape);
  const auto fits = [&](uint32_t rows) {
    const uint64_t copies = typeSize == kFloat ? 1 : 2;
    return (copies * rows * shape.h + RoundUp(rows, kFloatsPerBlock)) * kFloat <= stackBufferSize;
  };
  tiling = {};
  if (!shape.IsPadded(typeSize) || MatrixOf(originSrcShape).rows != shape.rows || !fits(1) ||
      (isBasicBlock && !shape.IsBasic())) {
    return false;
  }
  uint32_t at_once = 1;
  while (at_once < shape.rows && fits(at_once + 1)) ++at_once;
  at_once = isBasicBlock ? RowsAtOnce(at_once, shape.rows) : std::min(at_once, 255U);
  shape.To(tiling);
  tiling.reciprocalOfHLength = shape.reciprocal();
  tiling.mainBshLength = at_once * shape.h;
  tiling.mainBsLength = at_once;
  tiling.mainBsLengthAlign = RoundUp(at_once, kFloatsPerBlock);
  tiling.loopRound = shape.rows / at_once;
  tiling.inputTailPos = tiling.loopRound * tiling.mainBshLength;
  tiling.tailBsLength = shape.rows % at_once;
  tiling.tailBshLength = tiling.tailBsLength * shape.h;
  return true;
}

bool GetDeepNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                              bool isBasicBlock, uint32_t& maxValue, uint32_t& minValue) {
  const Matrix m = MatrixOf(srcShape);
  if (isBasicBlock && !FitsBasicBlocks(m.rows, m.columns)) return false;
  LayerNormScratch(m, typeSize, isReuseSource).To(maxValue, minValue);
  return true;
}

bool GetDeepNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                           uint32_t stackBufferSize, uint32_t typeSize, bool isReuseSource,
                           bool isBasicBlock, DeepNormTiling& tiling) {
  const Bsh shape(srcShape, originSrcShape);
  tiling = {};
  return shape.IsPadded(typeSize) && MatrixOf(originSrcShape).rows == shape.rows &&
         shape.h <= kMostDeepNormColumns &&
         (!isBasicBlock || (shape.IsBasic() && shape.original_h == shape.h)) &&
         stackBufferSize >= LayerNormScratch(shape.matrix(), typeSize, isReuseSource).least &&
         CutLayerNorm(shape, stackBufferSize, typeSize, isReuseSource, isBasicBlock, tiling);
}

void GetLayerNormGradMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                                   uint32_t& maxValue, uint32_t& minValue) {
  NormGradScratch(HostUnit(), Bsh(srcShape).matrix(), typeSize, isReuseSource)
      .To(maxValue, minValue);
}

void GetLayerNormGradNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize,
                                  uint32_t typeSize, bool isReuseSource,
                                  LayerNormGradTiling& tiling) {
  const Bsh shape(srcShape);
  LayerNormGradTiling& t = tiling;
  t = {};
  if (shape.h == 0) return;
  const uint32_t room =
      stackBufferSize / kFloat / NormGradCopies(typeSize, isReuseSource) / shape.h;
  const bool in_rounds = HostUnit().memory_based();
  if (in_rounds && room == 0) return;
  shape.To(t);
  t.stackBufferSize = stackBufferSize;
  t.nohCalSize = in_rounds ? RoundUp(room, 32 / ElementSize(typeSize)) : 1;
  t.oneCalSize = in_rounds ? t.nohCalSize * shape.h : 1;
  t.loopNum = shape.rows * shape.h / t.oneCalSize;
  t.tailSize = shape.rows * shape.h % t.oneCalSize;
  t.nohTailSize = t.tailSize / shape.h;
  uint32_t next = 0;
  const auto place = [&](uint32_t& position, uint32_t& size, bool in_use = true) {
    size = t.oneCalSize;
    position = in_use ? std::exchange(next, next + size) : 0;
  };
  const bool floats = typeSize == kFloat;
  place(t.tmpTensorBSHPos, t.tmpTensorBSHSize);
  place(t.pdVarTensorPos, t.pdVarTensorSize);
  place(t.pdMeanTensorPos, t.pdMeanTensorSize);
  place(t.x1TensorPos, t.x1TensorSize, !(floats && isReuseSource));
  place(t.x2TensorPos, t.x2TensorSize, !(floats && isReuseSource));
  place(t.x3TensorPos, t.x3TensorSize);
  place(t.tmpTensorPos, t.tmpTensorSize, !floats);
  place(t.tmpTensor1Pos, t.tmpTensor1Size, !floats);
  place(t.tmpTensor2Pos, t.tmpTensor2Size, !floats);
  t.lastDimValueBack = std::bit_cast<uint32_t>(shape.reciprocal());
  t.lastDimValueBackMulTwo = std::bit_cast<uint32_t>(2 * shape.reciprocal());
}

void GetLayerNormGradBetaMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                       bool /*isReuseSource*/, uint32_t& maxValue,
                                       uint32_t& minValue) {
  NormGradBetaScratch(Bsh(srcShape).matrix(), typeSize).To(maxValue, minValue);
}

void GetLayerNormGradBetaNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize,
                                      uint32_t typeSize, bool /*isReuseSource*/,
                                      LayerNormGradBetaTiling& tiling) {
  const Bsh shape(srcShape);
  const bool floats = typeSize == kFloat;
  const uint32_t room = stackBufferSize / kFloat;
  const uint32_t at_once = shape.RowsIn(room, floats ? 0 : 2 * shape.h, floats ? 1 : 2);
  LayerNormGradBetaTiling& t = tiling;
  t = {};
  if (at_once == 0 || room < 2 * shape.h) return;
  shape.To(t);
  t.stackBufferSize = room;
  t.bshLength = shape.rows * shape.h;
  t.bsLength = shape.rows;
  t.oneCalSize = t.bshCurLength = at_once * shape.h;
  t.bsCurLength = at_once;
  t.numberOfTmpBuf = floats ? 1 : 2;
  t.loopRound = shape.rows / at_once;
  t.bsTailSize = shape.rows % at_once;
  t.inputTailSize = t.bsTailSize * shape.h;
  t.inputTailPos = t.bshLength - t.inputTailSize;
  if (floats) return;
  t.betaTempTensorPos = shape.h;
  t.inputDyTmpTensorPos = 2 * shape.h;
  t.resForGammaTmpTensorPos = t.inputDyTmpTensorPos + t.oneCalSize;
}

void GetWelfordUpdateMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSizeT,
                                   uint32_t /*typeSizeU*/, bool isReuseSource, bool /*isInplace*/,
                                   uint32_t& maxValue, uint32_t& minValue) {
  WelfordUpdateScratch(HostUnit(), ElementsOf(srcShape), typeSizeT, isReuseSource)
      .To(maxValue, minValue);
}

void GetWelfordFinalizeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/,
                                     bool /*isReuseSource*/, uint32_t& maxValue,
                                     uint32_t& minValue) {
  const uint64_t count =
      HostUnit().memory_based() ? AxisOf(srcShape, 0) : MatrixOf(srcShape).columns;
  WelfordFinalizeScratch(HostUnit(), count).To(maxValue, minValue);
}

}  // namespace AscendC
