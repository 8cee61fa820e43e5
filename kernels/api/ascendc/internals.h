// The parts of the vendor's implementation that operators call, over the public API.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/cube/api.h"
#include "kernels/api/ascendc/pointer_views.h"
#include "kernels/api/ascendc/scalar_memory.h"
#include "kernels/api/ascendc/transfer/api.h"
#include "kernels/api/ascendc/vector/api.h"

namespace AscendC {

struct AscendCUtils {
  static constexpr int32_t GetBitSize(int32_t byteSize) { return byteSize * ONE_BYTE_BIT_SIZE; }
  static constexpr int32_t GetC0Size() { return DEFAULT_C0_SIZE; }
  static constexpr int32_t GetC0Count(int32_t dtypeSize) { return GetC0Size() / dtypeSize; }
  static constexpr int32_t GetDefaultBlockNum() { return DEFAULT_BLK_NUM; }
  static int64_t GetRsvdCnt() { return static_cast<int64_t>(aiv::ReadKeptCount()); }

  template <class T, bool isSetMask = true>
  static void SetMask(uint64_t maskHigh, uint64_t maskLow) {
    if constexpr (isSetMask) SetVectorMask<T>(maskHigh, maskLow);
  }
  template <class T, bool isSetMask = true>
  static void SetMask(int32_t len) {
    if constexpr (isSetMask) SetVectorMask<T>(len);
  }
  template <bool isSetMask = true>
  static void ResetMask() {
    if constexpr (isSetMask) AscendC::ResetMask();
  }
  template <class T>
  static void SetMaskCount() {
    AscendC::SetMaskCount();
  }
  template <class T>
  static void SetMaskNorm() {
    AscendC::SetMaskNorm();
  }
  static void SetOverflow(uint64_t ctrlValue) {
    SetSaturationFlag<SaturationMode::FLOAT>(ctrlValue != 1);
  }
};

template <class T>
void DataCopyGM2UBImpl(T* dst, const T* src, const DataCopyParams& params) {
  DataCopy(aicsim::ascendc::UbAt(dst), aicsim::ascendc::GmAt(src), params);
}
template <class T>
void DataCopyUB2GMImpl(T* dst, const T* src, const DataCopyParams& params) {
  DataCopy(aicsim::ascendc::GmAt(dst), aicsim::ascendc::UbAt(src), params);
}
template <class T>
void DataCopyUB2UBImpl(T* dst, const T* src, const DataCopyParams& params) {
  DataCopy(aicsim::ascendc::UbAt(dst), aicsim::ascendc::UbAt(src), params);
}

template <class T>
void DataCopyPadGm2UBImpl(T* dst, const T* src, const DataCopyParams& params,
                          const DataCopyPadParams& padParams) {
  DataCopyPad(aicsim::ascendc::UbAt(dst), aicsim::ascendc::GmAt(src), params, padParams);
}
template <class T>
void DataCopyPadGm2UBImpl(T* dst, const T* src, const DataCopyExtParams& params,
                          const DataCopyPadExtParams<T>& padParams) {
  DataCopyPad(aicsim::ascendc::UbAt(dst), aicsim::ascendc::GmAt(src), params, padParams);
}
template <class T, class Params = DataCopyExtParams>
void DataCopyPadUB2GMImpl(T* dst, const T* src, const Params& params) {
  DataCopyPad(aicsim::ascendc::GmAt(dst), aicsim::ascendc::UbAt(src), params);
}

template <class T>
void DuplicateImpl(T* dst, const T& scalarValue, int32_t count) {
  Duplicate(aicsim::ascendc::UbAt(dst), scalarValue, count);
}

template <class T>
void TransDataTo5HDImpl(T* const dstList[], T* const srcList[],
                        const TransDataTo5HDParams& params) {
  LocalTensor<T> dst[NCHW_CONV_ADDR_LIST_SIZE];
  LocalTensor<T> src[NCHW_CONV_ADDR_LIST_SIZE];
  for (int i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; ++i) {
    dst[i] = aicsim::ascendc::UbAt(dstList[i]);
    src[i] = aicsim::ascendc::UbAt(srcList[i]);
  }
  TransDataTo5HD(dst, src, params);
}
template <class T>
void TransDataTo5HDImpl(const uint64_t* dstList, const uint64_t* srcList,
                        const TransDataTo5HDParams& params) {
  TransDataTo5HD<T>(dstList, srcList, params);
}

template <class T>
void BlockReduceSumIntrinsicsImpl(T* dst, const T* src, int32_t repeatTime, int32_t dstRepStride,
                                  int32_t srcBlkStride, int32_t srcRepStride) {
  BlockReduceSum<T, false>(aicsim::ascendc::UbAt(dst), aicsim::ascendc::UbAt(src), repeatTime,
                           MASK_PLACEHOLDER, dstRepStride, srcBlkStride, srcRepStride);
}

template <class T>
void BlockReduceMaxIntrinsicsImpl(T* dst, const T* src, int32_t repeatTime, int32_t dstRepStride,
                                  int32_t srcBlkStride, int32_t srcRepStride) {
  BlockReduceMax<T, false>(aicsim::ascendc::UbAt(dst), aicsim::ascendc::UbAt(src), repeatTime,
                           MASK_PLACEHOLDER, dstRepStride, srcBlkStride, srcRepStride);
}

template <class T>
void BlockReduceMinIntrinsicsImpl(T* dst, const T* src, int32_t repeatTime, int32_t dstRepStride,
                                  int32_t srcBlkStride, int32_t srcRepStride) {
  BlockReduceMin<T, false>(aicsim::ascendc::UbAt(dst), aicsim::ascendc::UbAt(src), repeatTime,
                           MASK_PLACEHOLDER, dstRepStride, srcBlkStride, srcRepStride);
}

template <class T, class U, class S>
void MmadImpl(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
              const MmadParams& params) {
  Mmad(dst, fm, filter, params);
}

template <class T, const IsResetLoad3dConfig& config = IS_RESER_LOAD3D_DEFAULT_CONFIG>
void LoadDataImpl(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                  const LoadData3DParamsV2<T>& params) {
  LoadData<T, config>(dst, src, params);
}
template <class T, class Params>
void LoadDataImpl(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Params& params) {
  LoadData(dst, src, params);
}

inline void SetNdParaImpl(uint64_t config) { set_nd_para(config); }

// This tells the vendor's own bounds check of a range. Here every access is checked without it.
template <class T>
void OOMCheckAddrRange(T* /*gmAddr*/, uint64_t /*gmSize*/) {}

}  // namespace AscendC

// The vendor's tiling header has it. As a template it gives way to a unit test's own.
template <class Byte>
void copy_data_align64(Byte* dst, const Byte* src, int64_t bytes) {
  __builtin_memcpy(dst, src, bytes);
}

#define PRELOAD(length) AscendC::ICachePreLoad(length)
// A mark for the vendor's packaging. Every run here is deterministic.
#define ENABLE_DETERMINISTIC() static_assert(true)
