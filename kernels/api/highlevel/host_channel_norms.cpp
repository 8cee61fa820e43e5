// The host's queries and tiling functions for BatchNorm and GroupNorm.
#include <algorithm>

#include "isa/arithmetic.h"
#include "kernels/api/highlevel/host_tiling.h"
#include "kernels/api/highlevel/softmax_tiling.h"

namespace AscendC {

using namespace aicsim::ascendc::vector;
using aicsim::RoundUp;

namespace {

constexpr uint32_t kFloat = sizeof(float);
constexpr uint32_t kBlock = 32;
constexpr uint32_t kFloatsPerBlock = kBlock / kFloat;
constexpr uint32_t kFloatsPerRepeat = 64;

// The true B, by the padded S x H.
Matrix BatchOf(const ge::Shape& padded, const ge::Shape& original) {
  const auto [b, s, h] = AxesOf<3>(padded);
  return {AxesOf<3>(original)[0], uint64_t{s} * h};
}

// The fields that give the shape.
GroupNormTiling GroupsOf(const ge::Shape& shape, uint32_t size, uint32_t groups) {
  const auto [n, c, h, w] = AxesOf<4>(shape);
  GroupNormTiling t = {.n = n, .c = c, .hw = h * w, .g = groups, .d = groups == 0 ? 0 : c / groups};
  t.hwAlignSize = RoundUp(t.hw, kBlock / ElementSize(size));
  t.dhwAlignSize = t.d * t.hwAlignSize;
  t.inputXSize = n * c * t.hwAlignSize;
  t.meanVarSize = n * groups;
  return t;
}

// A small group is summed in at most eight equal parts. Returns their number, or 0 for other
// groups.
uint32_t PartsOfSmallGroup(const GroupNormTiling& t) {
  const uint32_t blocks = t.dhwAlignSize / kFloatsPerBlock;
  uint32_t divisor = kFloatsPerRepeat / kFloatsPerBlock;
  while (blocks % divisor != 0) --divisor;
  const bool is_small =
      t.hwAlignSize <= kFloatsPerRepeat && t.dhwAlignSize <= kFloatsPerRepeat * divisor;
  return is_small ? blocks / divisor : 0;
}

}  // namespace

bool GetBatchNormMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                               uint32_t typeSize, bool /*isReuseSource*/, uint32_t& maxValue,
                               uint32_t& minValue, bool isBasicBlock) {
  const Matrix m = BatchOf(srcShape, originSrcShape);
  if (isBasicBlock && !FitsBasicBlocks(m.rows, m.columns)) return false;
  BatchNormScratch(m, ElementSize(typeSize), isBasicBlock).To(maxValue, minValue);
  return true;
}

bool GetBatchNormNDTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                              uint32_t stackBufferByteSize, uint32_t typeSize, bool isReuseSource,
                              BatchNormTiling& tiling, bool isBasicBlock) {
  uint32_t most = 0;
  uint32_t least = 0;
  if (srcShape.GetDimNum() != 3 || originSrcShape.GetDimNum() != 3 ||
      !GetBatchNormMaxMinTmpSize(srcShape, originSrcShape, typeSize, isReuseSource, most, least,
                                 isBasicBlock))
    return false;
  const Matrix m = BatchOf(srcShape, originSrcShape);
  if (stackBufferByteSize < least || m.count() == 0 || m.columns * typeSize % kBlock != 0)
    return false;
  const auto rows = static_cast<uint32_t>(m.rows);
  const auto columns = static_cast<uint32_t>(m.columns);
  const uint32_t floats = stackBufferByteSize / kFloat;
  const uint32_t statistics = typeSize == kFloat ? 0 : 2 * columns;
  const uint32_t grain = isBasicBlock ? kFloatsPerRepeat : kBlock / typeSize;
  const uint32_t width = std::min((floats - statistics) / 3 / rows / grain * grain, columns);
  const uint32_t copy = rows * width;
  const uint32_t tail = columns % width;
  tiling = {.originalBLength = rows,
            .meanVarSize = columns,
            .varianceTmpTensorPos = columns,
            .tmpBufSize = floats,
            .oneTmpSize = copy,
            .firstTmpStartPos = statistics,
            .secondTmpStartPos = statistics + copy,
            .thirdTmpStartPos = statistics + 2 * copy,
            .loopRound = columns / width,
            .inputTailSize = rows * tail,
            .inputTailPos = columns - tail,
            .meanVarTailSize = tail,
            .meanVarTailPos = columns - tail,
            .bshCurLength = copy,
            .shCurLength = width,
            .firstDimValueBack = 1 / static_cast<float>(rows),
            .castHalfRepStride = 4,
            .shCurLengthBlockNum = width / kFloatsPerBlock,
            .castHalfOutRepStride = columns / 16};
  return true;
}

void GetGroupNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                               uint32_t groupNum, uint32_t& maxValue, uint32_t& minValue) {
  const GroupNormTiling t = GroupsOf(srcShape, typeSize, groupNum);
  LayerNormScratch({t.meanVarSize, t.dhwAlignSize}, typeSize, isReuseSource).To(maxValue, minValue);
}

// Leaves the tiling alone where the space holds no group, or no weights.
void GetGroupNormNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize,
                              uint32_t typeSize, bool isReuseSource, uint32_t groupNum,
                              GroupNormTiling& tiling) {
  GroupNormTiling t = GroupsOf(srcShape, typeSize, groupNum);
  t.numberOfTmpBuf = LayerNormCopies(typeSize, isReuseSource);
  t.meanTmpTensorSize = RoundUp(t.meanVarSize, kFloatsPerBlock);
  t.varianceTmpTensorPos = t.varianceTmpTensorSize = RoundUp(t.meanVarSize, kFloatsPerBlock);
  t.tmpBufSize = stackBufferSize / kBlock * kFloatsPerBlock;
  const uint32_t statistics = typeSize == kFloat ? 0 : 2 * t.meanTmpTensorSize;
  if (t.dhwAlignSize == 0 || t.tmpBufSize < statistics) return;
  uint32_t groups = (t.tmpBufSize - statistics) / t.numberOfTmpBuf / t.dhwAlignSize;
  const uint32_t parts = PartsOfSmallGroup(t);
  t.smallShape = parts != 0;
  if (parts != 0) groups = std::min(groups, UINT8_MAX / parts / 8 * 8);
  if (typeSize != kFloat && groups * t.dhwAlignSize < t.c) return;
  groups = std::min(groups, t.meanVarSize);
  if (groups == 0) return;
  const uint32_t copy = groups * t.dhwAlignSize;
  t.bsCurLength = t.meanVarRoundSize = groups;
  t.oneTmpSize = t.inputRoundSize = t.bshCurLength = copy;
  t.firstTmpStartPos = statistics;
  t.secondTmpStartPos = statistics + copy;
  t.thirdTmpStartPos = statistics + 2 * copy;
  t.loopRound = t.meanVarSize / groups;
  t.meanVarTailSize = t.meanVarSize % groups;
  t.meanVarTailPos = t.meanVarSize - t.meanVarTailSize;
  t.inputTailSize = t.meanVarTailSize * t.dhwAlignSize;
  t.inputTailPos = t.inputXSize - t.inputTailSize;
  t.factor = 1 / static_cast<float>(t.d * t.hw);
  tiling = t;
}

}  // namespace AscendC
