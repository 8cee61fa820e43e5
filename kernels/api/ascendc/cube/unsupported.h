// Calls of the cube that the simulator lacks. Using one is a compile error that names it.
#pragma once

#include "kernels/api/ascendc/cube/load_2d.h"

namespace AscendC {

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

template <class T, class U = T, class Scale>
void LoadData(const LocalTensor<U>&, const LocalTensor<T>&, const LocalTensor<Scale>&,
              const LoadData2DParamsV2&, const LoadData2DMxParams&) {
  static_assert(aicsim::ascendc::kIsSupported<T>, "aicsim does not support LoadData of MX types");
}

template <class... Arguments>
void MmadMx(const Arguments&...) {
  static_assert(aicsim::ascendc::kIsSupported<Arguments...>, "aicsim does not support MmadMx");
}

template <class T>
struct LoadData3DParamsV1 {
  static_assert(aicsim::ascendc::kIsSupported<T>,
                "architectures 2201 and 3510 have no LoadData3DParamsV1: use LoadData3DParamsV2");
};

template <class... Arguments>
void LoadImageToLocal(const Arguments&...) {
  static_assert(aicsim::ascendc::kIsSupported<Arguments...>,
                "aicsim does not support LoadImageToLocal");
}

// Only other architectures have these.
template <class... Arguments>
void BroadCastVecToMM(const Arguments&...) = delete;
template <class... Arguments>
void LoadDataUnzip(const Arguments&...) = delete;
template <class... Arguments>
void LoadUnzipIndex(const Arguments&...) = delete;
template <class... Arguments>
void SetFixPipeAddr(const Arguments&...) = delete;
template <class... Arguments>
void SetFixPipeClipRelu(const Arguments&...) = delete;

}  // namespace AscendC

// Libraries call these in templates that most programs never instantiate.
template <class... Arguments>
void load_cbuf_to_ca_mx(const Arguments&...) {
  static_assert(aicsim::ascendc::kIsSupported<std::common_type<Arguments...>>,
                "aicsim does not support MX types");
}
template <class... Arguments>
void load_cbuf_to_cb_mx(const Arguments&... arguments) {
  load_cbuf_to_ca_mx(arguments...);
}
