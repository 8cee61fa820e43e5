#include "kernels/api/ascendc/cube/load_3d.h"

#include "kernels/api/ascendc/cube/issue.h"
#include "kernels/api/ascendc/transfer/issue.h"

namespace aicsim::ascendc {

void SetLoad3dPadBits(uint64_t bits) {
  if (!OnCubeCore()) return;
  isa::Registers& registers = core::WriteRegisters();
  registers.cube.pad_value = static_cast<uint32_t>(bits);
  registers.is_set.load_padding = true;
}

void cube::LoadImage(const AnyTensor& dst, const AnyTensor& src,
                     const AscendC::LoadData3DParamsV2Pro& params, bool strided) {
  if (!OnCubeCore()) return;
  const auto extent = [&](int index) {
    return static_cast<uint16_t>(params.extConfig >> 16 * index);
  };
  const auto axis = [&](int index, bool large) {
    const uint64_t fields = params.filterConfig >> 8 * index;
    return isa::Load3d::Axis{.filter = FilterSide(static_cast<uint8_t>(fields >> 16), large),
                             .stride = static_cast<uint8_t>(fields),
                             .dilation = static_cast<uint8_t>(fields >> 32)};
  };
  isa::Load3d load = WithImageModes({.dst = dst.operand(),
                                     .src = src.operand(),
                                     .type = src.type(),
                                     .transpose = params.enTranspose,
                                     .channels = params.channelSize,
                                     .m_start = extent(3),
                                     .k_start = extent(2),
                                     .m_extension = extent(1),
                                     .k_extension = extent(0),
                                     .along_width = axis(0, params.filterSizeW),
                                     .along_height = axis(1, params.filterSizeH)},
                                    params.fMatrixCtrl);
  if (!strided) load.repeat.dst_stride = 0;
  core::Issue(load);
}

isa::Load3d cube::WithImageModes(isa::Load3d load, bool right_map) {
  const isa::Registers& registers = core::Registers();
  load.image = registers.cube.feature_maps[right_map];
  load.pad_value = registers.cube.pad_value;
  load.l1_boundary = registers.cube.l1_boundary;
  load.repeat = registers.cube.repeat;
  load.image_is_set = registers.is_set.feature_maps[right_map];
  load.pad_value_is_set = registers.is_set.load_padding;
  return load;
}

}  // namespace aicsim::ascendc

namespace AscendC {

using aicsim::ascendc::OnCubeCore;
using aicsim::core::WriteRegisters;

void SetFmatrix(uint16_t l1H, uint16_t l1W, const uint8_t padList[PAD_SIZE],
                const FmatrixMode& fmatrixMode) {
  if (!OnCubeCore()) return;
  const bool right = fmatrixMode == FmatrixMode::FMATRIX_RIGHT;
  aicsim::isa::Registers& registers = WriteRegisters();
  registers.cube.feature_maps[right] = {l1H, l1W, padList[0], padList[1], padList[2], padList[3]};
  registers.is_set.feature_maps[right] = true;
}

void SetLoadDataBoundary(uint32_t boundaryValue) {
  if (OnCubeCore()) WriteRegisters().cube.l1_boundary = boundaryValue;
}

void SetLoadDataRepeatWithStride(const LoadDataRepeatParamWithStride& params) {
  if (!OnCubeCore()) return;
  aicsim::ascendc::RequireRange("SetLoadDataRepeat", "repeatMode", params.repeatMode, 0, 1);
  WriteRegisters().cube.repeat = {params.repeatStride, params.repeatTime, params.repeatMode == 1,
                                  params.dstStride};
}

}  // namespace AscendC
