// LoadData of whole fractals, with and without transposing, and Fill.
#pragma once

#include "kernels/api/ascendc/transfer/any_tensor.h"

namespace AscendC {

struct LoadData2DParams {
  LoadData2DParams() = default;
  LoadData2DParams(uint16_t start, uint8_t repeats, uint16_t src_stride, uint8_t stream,
                   uint16_t dst_gap, bool transpose, uint8_t backwards)
      : startIndex(start),
        dstGap(dst_gap),
        srcStride(src_stride),
        ifTranspose(transpose),
        repeatTimes(repeats),
        sid(stream),
        addrMode(backwards) {}

  uint16_t startIndex = 0;
  uint16_t dstGap = 0;
  uint16_t srcStride = 0;
  bool ifTranspose = false;
  uint8_t repeatTimes = 0;
  uint8_t sid = 0;
  uint8_t addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;

struct LoadData2DParamsV2 {
  LoadData2DParamsV2() = default;
  LoadData2DParamsV2(uint32_t m_start, uint32_t k_start, uint16_t m_step, uint16_t k_step,
                     int32_t src_stride, uint16_t dst_stride, bool transpose, uint8_t stream)
      : mStartPosition(m_start),
        kStartPosition(k_start),
        mStep(m_step),
        kStep(k_step),
        srcStride(src_stride),
        dstStride(dst_stride),
        ifTranspose(transpose),
        sid(stream) {}

  uint32_t mStartPosition = 0;
  uint32_t kStartPosition = 0;
  uint16_t mStep = 0;
  uint16_t kStep = 0;
  int32_t srcStride = 0;
  uint16_t dstStride = 0;
  bool ifTranspose = false;
  uint8_t sid = 0;
};

// Counts fractals of 16 x 2 scales: x across the rows of A or the columns of B, and y along k.
struct LoadData2DMxParams {
  LoadData2DMxParams() = default;
  LoadData2DMxParams(uint16_t x_start, uint16_t y_start, uint8_t x_step, uint8_t y_step,
                     uint16_t src_stride, uint16_t dst_stride)
      : xStartPosition(x_start),
        yStartPosition(y_start),
        xStep(x_step),
        yStep(y_step),
        srcStride(src_stride),
        dstStride(dst_stride) {}

  uint16_t xStartPosition = 0;
  uint16_t yStartPosition = 0;
  uint8_t xStep = 0;
  uint8_t yStep = 0;
  uint16_t srcStride = 0;
  uint16_t dstStride = 0;
};

// The source's index and stride count squares.
struct LoadData2dTransposeParams {
  LoadData2dTransposeParams() = default;
  LoadData2dTransposeParams(uint16_t start, uint8_t repeats, uint16_t src_stride, uint16_t dst_gap,
                            uint16_t dst_fractal_gap, uint8_t backwards = 0)
      : startIndex(start),
        repeatTimes(repeats),
        srcStride(src_stride),
        dstGap(dst_gap),
        dstFracGap(dst_fractal_gap),
        addrMode(backwards) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0;
  uint16_t dstGap = 0;
  uint16_t dstFracGap = 0;
  uint8_t addrMode = 0;
};

// Here they count fractals.
struct LoadData2dTransposeParamsV2 {
  LoadData2dTransposeParamsV2() = default;
  LoadData2dTransposeParamsV2(uint16_t start, uint8_t repeats, uint16_t src_stride,
                              uint16_t dst_gap, uint16_t dst_fractal_gap, uint16_t src_fractal_gap,
                              uint8_t backwards = 0)
      : startIndex(start),
        repeatTimes(repeats),
        srcStride(src_stride),
        dstGap(dst_gap),
        dstFracGap(dst_fractal_gap),
        srcFracGap(src_fractal_gap),
        addrMode(backwards) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0;
  uint16_t dstGap = 0;
  uint16_t dstFracGap = 0;
  uint16_t srcFracGap = 0;
  uint8_t addrMode = 0;
};

template <class T>
struct InitConstValueParams {
  InitConstValueParams() = default;
  InitConstValueParams(uint16_t repeats, uint16_t blocks, uint16_t gap, T value)
      : repeatTimes(repeats), blockNum(blocks), dstGap(gap), initValue(value) {}
  InitConstValueParams(uint16_t repeats, T value) : repeatTimes(repeats), initValue(value) {}

  uint16_t repeatTimes = 0;
  uint16_t blockNum = 0;
  uint16_t dstGap = 0;
  T initValue{};
};

}  // namespace AscendC

namespace aicsim::ascendc::cube {

void Load(const AnyTensor& dst, const AnyTensor& src, const AscendC::LoadData2DParams& params);
void Load(const AnyTensor& dst, const AnyTensor& src, const AscendC::LoadData2DParamsV2& params);
void Load(const AnyTensor& dst, const AnyTensor& src,
          const AscendC::LoadData2dTransposeParams& params);
void Load(const AnyTensor& dst, const AnyTensor& src,
          const AscendC::LoadData2dTransposeParamsV2& params);
void LoadScaled(const AnyTensor& dst, const AnyTensor& src, const AnyTensor& scales,
                const AscendC::LoadData2DParamsV2& params,
                const AscendC::LoadData2DMxParams& scale_params);
void LoadSparse(const AnyTensor& dst, const AnyTensor& src, const AnyTensor& index,
                const AscendC::LoadData2DParams& params);
void Fill(const AnyTensor& dst, const AscendC::InitConstValueParams<uint64_t>& params);

}  // namespace aicsim::ascendc::cube

namespace AscendC {

template <class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LoadData2DParams& params) {
  aicsim::ascendc::cube::Load(dst, src, params);
}
template <class T>
void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
              const LoadData2DParams& params) {
  aicsim::ascendc::cube::Load(dst, src, params);
}
template <class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LoadData2DParamsV2& params) {
  aicsim::ascendc::cube::Load(dst, src, params);
}
template <class T>
void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
              const LoadData2DParamsV2& params) {
  aicsim::ascendc::cube::Load(dst, src, params);
}

template <class T, class U = T>
void LoadData(const LocalTensor<U>& dst, const LocalTensor<T>& src,
              const LocalTensor<fp8_e8m0_t>& srcMx, const LoadData2DParamsV2& params,
              const LoadData2DMxParams& mxParams) {
  aicsim::ascendc::cube::LoadScaled(dst, src, srcMx, params, mxParams);
}

template <class T>
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                           const LoadData2dTransposeParams& params) {
  aicsim::ascendc::cube::Load(dst, src, params);
}
template <class T>
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                           const LoadData2dTransposeParamsV2& params) {
  aicsim::ascendc::cube::Load(dst, src, params);
}

template <class T = int8_t, class U = uint8_t>
void LoadDataWithSparse(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                        const LocalTensor<U>& idx, const LoadData2DParams& params) {
  static_assert(std::is_same_v<PrimT<T>, int8_t> && std::is_same_v<PrimT<U>, uint8_t>,
                "LoadDataWithSparse takes int8_t values and uint8_t indices");
  aicsim::ascendc::cube::LoadSparse(dst, src, idx, params);
}

template <class T, class U = PrimT<T>>
  requires std::is_same_v<PrimT<T>, U>
void Fill(const LocalTensor<T>& dst, const InitConstValueParams<U>& params) {
  aicsim::ascendc::cube::Fill(dst, {params.repeatTimes, params.blockNum, params.dstGap,
                                    aicsim::ascendc::BitPatternOf(params.initValue)});
}
template <class T, class U = PrimT<T>>
void InitConstValue(const LocalTensor<T>& dst, const InitConstValueParams<U>& params) {
  Fill(dst, params);
}

}  // namespace AscendC
