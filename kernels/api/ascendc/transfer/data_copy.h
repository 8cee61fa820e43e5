// DataCopy: blocks, slices and changes of layout between GM, UB, L1, BT and FB.
#pragma once

#include "isa/transfer/nd2nz.h"
#include "isa/transfer/nd_dma.h"
#include "kernels/api/ascendc/transfer/any_tensor.h"
#include "kernels/api/ascendc/transfer/params.h"

namespace aicsim::ascendc {

inline isa::Nd2Nz InstructionOf(const AscendC::Nd2NzParams& params, bool small_c0 = false) {
  return {.matrices = params.ndNum,
          .rows = params.nValue,
          .columns = params.dValue,
          .src_matrix_stride = params.srcNdMatrixStride,
          .src_stride = params.srcDValue,
          .dst_piece_stride = params.dstNzC0Stride,
          .dst_row_stride = params.dstNzNStride,
          .dst_matrix_stride = params.dstNzMatrixStride,
          .small_c0 = small_c0};
}

struct Slices {
  const AscendC::SliceInfo* dimensions;
  AscendC::ShapeInfo shape;
};

// `sub_block` picks the vector core when a cube core writes UB. The instructions that these take
// lack their operands and type.
namespace transfer {

void CopyBlocks(const AnyTensor& dst, const AnyTensor& src, const AscendC::DataCopyParams& params,
                uint8_t sub_block = 0);
void CopyCount(const AnyTensor& dst, const AnyTensor& src, uint32_t count, uint8_t sub_block = 0);
void CopyNd2Nz(const AnyTensor& dst, const AnyTensor& src, isa::Nd2Nz copy);
void CopyDn2Nz(const AnyTensor& dst, const AnyTensor& src, const AscendC::Dn2NzParams& params,
               bool small_c0);
void CopyNz2Nd(const AnyTensor& dst, const AnyTensor& src, const AscendC::Nz2NdParamsFull& params);
void CopySlices(const AnyTensor& dst, const AnyTensor& src, const Slices& dst_slices,
                const Slices& src_slices, uint32_t rank);
void CopyNdDma(const AnyTensor& dst, const AnyTensor& src, isa::NdDma copy);

}  // namespace transfer
}  // namespace aicsim::ascendc

namespace AscendC {

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, uint32_t count) {
  aicsim::ascendc::transfer::CopyCount(dst, src, count);
}
template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  aicsim::ascendc::transfer::CopyCount(dst, src, count);
}
template <class T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  aicsim::ascendc::transfer::CopyCount(dst, src, count);
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params,
              const DataCopyEnhancedParams& = {}) {
  aicsim::ascendc::transfer::CopyBlocks(dst, src, params);
}
template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params,
              const DataCopyEnhancedParams& = {}) {
  aicsim::ascendc::transfer::CopyBlocks(dst, src, params);
}
// The types differ only where a 16-bit bias is widened on its way to BT.
template <class T, class U>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const DataCopyParams& params,
              const DataCopyEnhancedParams& = {}) {
  aicsim::ascendc::transfer::CopyBlocks(dst, src, params);
}

template <class T, uint8_t subBlockId = 0>
void DataCopyL1ToUB(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  static_assert(subBlockId <= 1, "subBlockId is 0 or 1");
  aicsim::ascendc::transfer::CopyCount(dst, src, count, subBlockId);
}
template <class T, uint8_t subBlockId = 0>
void DataCopyL1ToUB(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                    const DataCopyParams& params) {
  static_assert(subBlockId <= 1, "subBlockId is 0 or 1");
  aicsim::ascendc::transfer::CopyBlocks(dst, src, params, subBlockId);
}

template <class T, bool enableSmallC0 = false>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Nd2NzParams& params) {
  aicsim::ascendc::transfer::CopyNd2Nz(dst, src,
                                       aicsim::ascendc::InstructionOf(params, enableSmallC0));
}
template <class T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Nd2NzParams& params) {
  aicsim::ascendc::transfer::CopyNd2Nz(dst, src, aicsim::ascendc::InstructionOf(params));
}

// The parameters' type is deduced, so that eight values in braces mean Nd2NzParams.
template <class T, bool enableSmallC0 = false, class Params>
  requires std::is_same_v<Params, Dn2NzParams>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Params& params) {
  aicsim::ascendc::transfer::CopyDn2Nz(dst, src, params, enableSmallC0);
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
              const Nz2NdParamsFull& params) {
  aicsim::ascendc::transfer::CopyNz2Nd(dst, src, params);
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const SliceInfo dstSliceInfo[],
              const SliceInfo srcSliceInfo[], uint32_t dimValue = 1) {
  aicsim::ascendc::transfer::CopySlices(dst, src, {dstSliceInfo, dst.GetShapeInfo()},
                                        {srcSliceInfo, src.GetShapeInfo()}, dimValue);
}
template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const SliceInfo dstSliceInfo[],
              const SliceInfo srcSliceInfo[], uint32_t dimValue = 1) {
  aicsim::ascendc::transfer::CopySlices(dst, src, {dstSliceInfo, dst.GetShapeInfo()},
                                        {srcSliceInfo, src.GetShapeInfo()}, dimValue);
}

template <class T, uint8_t dim, const NdDmaConfig& config = kDefaultNdDmaConfig>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
              const NdDmaParams<T, dim>& params) {
  aicsim::isa::NdDma copy = {.pad_with_nearest = config.isNearestValueMode,
                             .pad_value = aicsim::ascendc::BitPatternOf(params.constantValue)};
  const auto padding = [](uint32_t shared, uint32_t own) {
    return shared == NdDmaConfig::unsetPad ? own : shared;
  };
  const NdDmaLoopInfo<dim>& loops = params.loopInfo;
  for (int i = 0; i < dim; ++i) {
    copy.dimensions[i] = {loops.loopSrcStride[i], loops.loopDstStride[i], loops.loopSize[i],
                          padding(config.loopLpSize, loops.loopLpSize[i]),
                          padding(config.loopRpSize, loops.loopRpSize[i])};
  }
  aicsim::ascendc::transfer::CopyNdDma(dst, src, copy);
}

// The simulated NDDMA has no cache to go stale: it always reads GM.
inline void NdDmaDci() {}

}  // namespace AscendC
