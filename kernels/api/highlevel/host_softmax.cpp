// The host's queries and tiling functions for SoftMax and its kin.
#include "kernels/api/highlevel/host_tiling.h"
#include "kernels/api/highlevel/softmax_tiling.h"

namespace AscendC {

using namespace aicsim::ascendc::vector;

namespace {

ScratchSize Plain(const ge::Shape& shape, uint32_t size) {
  return SoftmaxScratch(HostUnit(), MatrixOf(shape), ElementSize(size));
}

ScratchSize Grad(const ge::Shape& shape, uint32_t size, bool front) {
  return SoftmaxGradScratch(HostUnit(), MatrixOf(shape), ElementSize(size), front);
}

FlashForm FormOf(uint32_t size, uint32_t statistic_size, bool updates, bool basic_block,
                 bool packs) {
  return {ElementSize(size), ElementSize(statistic_size), updates, basic_block, packs};
}

SoftMaxTiling Cut(Matrix m, uint64_t room, uint32_t size) {
  const uint32_t at_once = InBasicBlocks(RowsAtOnce(room, m.rows), m.rows, m.columns);
  return CutSoftmax(m.rows, m.columns, at_once, size);
}

}  // namespace

uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                              bool /*isReuseSource*/) {
  return Plain(srcShape, typeSize).most;
}

uint32_t GetSoftMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                              bool /*isReuseSource*/) {
  return Plain(srcShape, typeSize).least;
}

uint32_t GetLogSoftMaxMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/) {
  return Plain(srcShape, typeSize).most;
}

uint32_t GetLogSoftMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/) {
  return Plain(srcShape, typeSize).least;
}

uint32_t GetSoftMaxGradMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isFront,
                                  bool /*isReuseSource*/) {
  return Grad(srcShape, typeSize, isFront).most;
}

uint32_t GetSoftMaxGradMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isFront,
                                  bool /*isReuseSource*/) {
  return Grad(srcShape, typeSize, isFront).least;
}

uint32_t GetSoftMaxFlashV2MaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                     uint32_t dataTypeSize2, bool isUpdate, bool isBasicBlock,
                                     bool isFlashOutputBrc) {
  const FlashForm form = FormOf(typeSize, dataTypeSize2, isUpdate, isBasicBlock, isFlashOutputBrc);
  return FlashScratch(HostUnit(), MatrixOf(srcShape), form).most;
}

uint32_t GetSoftMaxFlashV2MinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                     uint32_t dataTypeSize2, bool isUpdate, bool isBasicBlock,
                                     bool isFlashOutputBrc) {
  const FlashForm form = FormOf(typeSize, dataTypeSize2, isUpdate, isBasicBlock, isFlashOutputBrc);
  return FlashScratch(HostUnit(), MatrixOf(srcShape), form).least;
}

void SoftMaxTilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t localWorkSpaceSize,
                       SoftMaxTiling& tiling) {
  const Matrix m = MatrixOf(srcShape);
  tiling = Cut(m, localWorkSpaceSize / SoftmaxRowBytes(m.columns, ElementSize(typeSize)), typeSize);
}

void LogSoftMaxTilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t localWorkSpaceSize,
                          SoftMaxTiling& tiling) {
  SoftMaxTilingFunc(srcShape, typeSize, localWorkSpaceSize, tiling);
}

void SoftMaxGradTilingFunc(const ge::Shape& srcShape, uint32_t typeSize,
                           uint32_t localWorkSpaceSize, SoftMaxTiling& tiling, bool isFront) {
  const Matrix m = MatrixOf(srcShape);
  const uint64_t row = SoftmaxGradRowBytes(m.columns, ElementSize(typeSize), isFront);
  tiling = Cut(m, localWorkSpaceSize / row, typeSize);
}

void SoftMaxFlashV2TilingFunc(const ge::Shape& srcShape, uint32_t dataTypeSize1, uint32_t typeSize,
                              uint32_t localWorkSpaceSize, SoftMaxTiling& tiling, bool isUpdate,
                              bool isBasicBlock, bool isFlashOutputBrc) {
  const Matrix m = MatrixOf(srcShape);
  const FlashForm form = FormOf(dataTypeSize1, typeSize, isUpdate, isBasicBlock, isFlashOutputBrc);
  const bool basic = isBasicBlock && FitsBasicBlocks(m.rows, m.columns);
  const uint32_t room = localWorkSpaceSize / HostFlashRowBytes(m.columns, form, basic);
  tiling = CutFlash(m.rows, m.columns, room, dataTypeSize1, typeSize, basic, isFlashOutputBrc);
}

bool IsBasicBlockInSoftMax(const SoftMaxTiling& tiling, uint32_t dataTypeSize) {
  return tiling.tailM == 0 && tiling.srcK * dataTypeSize >= 256 &&
         tiling.srcK < kBasicBlockColumnLimit && tiling.srcK % kBasicBlockColumns == 0;
}

uint32_t GetSoftMaxFlashMaxTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isUpdate,
                                   bool /*isReuseSource*/) {
  return NormalizedFlashScratch(HostUnit(), MatrixOf(srcShape), ElementSize(dataTypeSize), isUpdate)
      .most;
}

uint32_t GetSoftMaxFlashMinTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isUpdate,
                                   bool /*isReuseSource*/) {
  return NormalizedFlashScratch(HostUnit(), MatrixOf(srcShape), ElementSize(dataTypeSize), isUpdate)
      .least;
}

void SoftMaxFlashTilingFunc(const ge::Shape& srcShape, uint32_t dataTypeSize,
                            uint32_t localWorkSpaceSize, SoftMaxTiling& tiling, bool isUpdate) {
  const Matrix m = MatrixOf(srcShape);
  const uint64_t row = NormalizedFlashRowBytes(m.columns, ElementSize(dataTypeSize), isUpdate);
  tiling = Cut(m, localWorkSpaceSize / row, dataTypeSize);
}

void GetSoftMaxFlashV3MaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*dataTypeSize1*/,
                                    uint32_t /*dataTypeSize2*/, uint32_t& maxValue,
                                    uint32_t& minValue, bool isUpdate, bool /*isBasicBlock*/) {
  ShiftedFlashScratch(HostUnit(), MatrixOf(srcShape), isUpdate).To(maxValue, minValue);
}

void SoftMaxFlashV3TilingFunc(const ge::Shape& srcShape, uint32_t /*dataTypeSize1*/,
                              uint32_t dataTypeSize2, uint32_t localWorkSpaceSize,
                              SoftMaxTiling& tiling, bool /*isUpdate*/, bool /*isBasicBlock*/) {
  const Matrix m = MatrixOf(srcShape);
  const uint32_t room = localWorkSpaceSize / ShiftedFlashRowBytes(m.columns);
  tiling = CutSoftmax(m.rows, m.columns, RowsAtOnce(room, m.rows), ElementSize(dataTypeSize2));
}

}  // namespace AscendC
