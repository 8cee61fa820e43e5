// LoadData of images (image to column), and the registers that it reads.
#pragma once

#include "kernels/api/ascendc/config_value.h"
#include "kernels/api/ascendc/transfer/any_tensor.h"

namespace AscendC {

inline constexpr int32_t PAD_SIZE = 4;

enum class FmatrixMode : uint8_t { FMATRIX_LEFT, FMATRIX_RIGHT };

// Whether LoadData itself writes the feature map's and the padding's registers.
struct IsResetLoad3dConfig {
  bool isSetFMatrix = true;
  bool isSetPadding = true;
};
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG;

template <class T>
struct LoadData3DParamsV2 {
  LoadData3DParamsV2() = default;
  LoadData3DParamsV2(const uint8_t pads[PAD_SIZE], uint16_t height, uint16_t width,
                     uint16_t channels, uint16_t k_extension, uint16_t m_extension,
                     uint16_t k_start, uint16_t m_start, uint8_t stride_w, uint8_t stride_h,
                     uint8_t filter_w, uint8_t filter_h, uint8_t dilation_w, uint8_t dilation_h,
                     bool transpose, bool small_k, T pad_value, bool wide_filter = false,
                     bool tall_filter = false, bool right_map = false)
      : padList{pads[0], pads[1], pads[2], pads[3]},
        l1H(height),
        l1W(width),
        channelSize(channels),
        kExtension(k_extension),
        mExtension(m_extension),
        kStartPt(k_start),
        mStartPt(m_start),
        strideW(stride_w),
        strideH(stride_h),
        filterW(filter_w),
        filterH(filter_h),
        dilationFilterW(dilation_w),
        dilationFilterH(dilation_h),
        enTranspose(transpose),
        enSmallK(small_k),
        padValue(pad_value),
        filterSizeW(wide_filter),
        filterSizeH(tall_filter),
        fMatrixCtrl(right_map) {}

  uint8_t padList[PAD_SIZE] = {};  // Left, right, top, bottom.
  uint16_t l1H = 0;
  uint16_t l1W = 0;
  uint16_t channelSize = 0;
  uint16_t kExtension = 0;
  uint16_t mExtension = 0;
  uint16_t kStartPt = 0;
  uint16_t mStartPt = 0;
  uint8_t strideW = 1;
  uint8_t strideH = 1;
  uint8_t filterW = 1;
  uint8_t filterH = 1;
  uint8_t dilationFilterW = 1;
  uint8_t dilationFilterH = 1;
  bool enTranspose = false;
  bool enSmallK = false;
  T padValue{};
  bool filterSizeW = false;
  bool filterSizeH = false;
  bool fMatrixCtrl = false;
};

struct LoadData3DParamsV2Pro {
  LoadData3DParamsV2Pro() = default;
  LoadData3DParamsV2Pro(uint16_t channels, bool transpose, bool small_k, bool wide_filter,
                        bool tall_filter, bool right_map, uint64_t extents, uint64_t filter)
      : channelSize(channels),
        enTranspose(transpose),
        enSmallK(small_k),
        filterSizeW(wide_filter),
        filterSizeH(tall_filter),
        fMatrixCtrl(right_map),
        extConfig(extents),
        filterConfig(filter) {}

  uint16_t channelSize = 0;
  bool enTranspose = false;
  bool enSmallK = false;
  bool filterSizeW = false;
  bool filterSizeH = false;
  bool fMatrixCtrl = false;
  // From the low end, 16 bits each: kExtension, mExtension, kStartPt, mStartPt.
  uint64_t extConfig = 0;
  // 8 bits each, width before height: the strides, the filter's sides, the dilations.
  uint64_t filterConfig = 0x010101010101;
};

struct LoadDataRepeatParam {
  LoadDataRepeatParam() = default;
  LoadDataRepeatParam(uint16_t stride, uint8_t count, uint8_t mode)
      : repeatStride(stride), repeatTime(count), repeatMode(mode) {}

  uint16_t repeatStride = 0;
  uint8_t repeatTime = 1;
  uint8_t repeatMode = 0;
};

struct LoadDataRepeatParamWithStride : LoadDataRepeatParam {
  LoadDataRepeatParamWithStride() = default;
  LoadDataRepeatParamWithStride(uint16_t stride, uint8_t count, uint8_t mode, uint16_t dst_stride)
      : LoadDataRepeatParam(stride, count, mode), dstStride(dst_stride) {}

  uint16_t dstStride = 0;
};

void SetFmatrix(uint16_t l1H, uint16_t l1W, const uint8_t padList[PAD_SIZE],
                const FmatrixMode& fmatrixMode);
inline void Load3DSetFMatrixCal(uint16_t l1H, uint16_t l1W, const uint8_t padList[PAD_SIZE]) {
  SetFmatrix(l1H, l1W, padList, FmatrixMode::FMATRIX_LEFT);
}
void SetLoadDataBoundary(uint32_t boundaryValue);
void SetLoadDataRepeatWithStride(const LoadDataRepeatParamWithStride& params);
inline void SetLoadDataRepeat(const LoadDataRepeatParam& params) {
  SetLoadDataRepeatWithStride({params.repeatStride, params.repeatTime, params.repeatMode, 0});
}

}  // namespace AscendC

namespace aicsim::ascendc {

void SetLoad3dPadBits(uint64_t bits);

namespace cube {

// Without `strided`, the result is dense whatever SetLoadDataRepeatWithStride said.
void LoadImage(const AnyTensor& dst, const AnyTensor& src,
               const AscendC::LoadData3DParamsV2Pro& params, bool strided);

}  // namespace cube

template <class T>
void LoadImage(const AnyTensor& dst, const AnyTensor& src, const AscendC::LoadData3DParamsV2<T>& p,
               AscendC::IsResetLoad3dConfig config, bool strided) {
  if (config.isSetFMatrix) AscendC::Load3DSetFMatrixCal(p.l1H, p.l1W, p.padList);
  if (config.isSetPadding) SetLoad3dPadBits(BitPatternOf(p.padValue));
  const uint16_t extents[] = {p.kExtension, p.mExtension, p.kStartPt, p.mStartPt};
  const uint8_t filter[] = {p.strideW, p.strideH,         p.filterW,
                            p.filterH, p.dilationFilterW, p.dilationFilterH};
  cube::LoadImage(dst, src,
                  {p.channelSize, p.enTranspose, p.enSmallK, p.filterSizeW, p.filterSizeH,
                   p.fMatrixCtrl, BitPatternOf(extents), BitPatternOf(filter)},
                  strided);
}

}  // namespace aicsim::ascendc

namespace AscendC {

template <class T>
void SetLoadDataPaddingValue(T padValue) {
  aicsim::ascendc::SetLoad3dPadBits(aicsim::ascendc::BitPatternOf(padValue));
}

template <class T, const IsResetLoad3dConfig& config = IS_RESER_LOAD3D_DEFAULT_CONFIG,
          class U = PrimT<T>>
  requires std::is_same_v<PrimT<T>, U>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LoadData3DParamsV2<U>& params) {
  aicsim::ascendc::LoadImage(dst, src, params, aicsim::ValueOf(config), false);
}

template <class T, const IsResetLoad3dConfig& config = IS_RESER_LOAD3D_DEFAULT_CONFIG,
          class U = PrimT<T>>
  requires std::is_same_v<PrimT<T>, U>
void LoadDataWithStride(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                        const LoadData3DParamsV2<U>& params) {
  aicsim::ascendc::LoadImage(dst, src, params, aicsim::ValueOf(config), true);
}

template <class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LoadData3DParamsV2Pro& params) {
  aicsim::ascendc::cube::LoadImage(dst, src, params, true);
}

}  // namespace AscendC
