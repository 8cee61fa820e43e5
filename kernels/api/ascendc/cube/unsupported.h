// Calls of the cube that the simulator lacks. Using one is a compile error that names it.
#pragma once

#include "kernels/api/ascendc/cube/load_2d.h"

namespace AscendC {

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
