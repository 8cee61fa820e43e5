#include "kernels/api/ascendc/cube/load_2d.h"

#include "isa/cube/fractal.h"
#include "isa/cube/load_2d.h"
#include "isa/cube/load_scales.h"
#include "isa/transfer/fill.h"
#include "kernels/api/ascendc/fault.h"

namespace aicsim::ascendc::cube {
namespace {

// The vendor's calls take addrMode but always count up.
template <class Params>
void LoadSquares(const AnyTensor& dst, const AnyTensor& src, const Params& params, uint32_t unit,
                 uint16_t src_fractal_gap) {
  core::Issue(isa::LoadTransposed{.dst = dst.operand(),
                                  .src = src.operand(),
                                  .type = src.type(),
                                  .start = params.startIndex * unit,
                                  .repeats = params.repeatTimes,
                                  .src_stride = params.srcStride * unit,
                                  .src_fractal_gap = src_fractal_gap,
                                  .dst_gap = params.dstGap,
                                  .dst_fractal_gap = params.dstFracGap});
}

}  // namespace

void Load(const AnyTensor& dst, const AnyTensor& src, const AscendC::LoadData2DParams& params) {
  if (!OnCubeCore()) return;
  // The vendor's call counts down only from GM to L1.
  const bool backwards = params.addrMode != 0 && dst.memory() == isa::Memory::kL1;
  core::Issue(isa::Load2d{.dst = dst.operand(),
                          .src = src.operand(),
                          .type = src.type(),
                          .transpose = params.ifTranspose,
                          .backwards = backwards,
                          .start = params.startIndex,
                          .repeats = params.repeatTimes,
                          .src_stride = params.srcStride,
                          .dst_gap = params.dstGap});
}

void Load(const AnyTensor& dst, const AnyTensor& src, const AscendC::LoadData2DParamsV2& params) {
  if (!OnCubeCore()) return;
  core::Issue(isa::Load2dV2{.dst = dst.operand(),
                            .src = src.operand(),
                            .type = src.type(),
                            .transpose = params.ifTranspose,
                            .m_start = params.mStartPosition,
                            .k_start = params.kStartPosition,
                            .m_step = params.mStep,
                            .k_step = params.kStep,
                            .src_stride = params.srcStride,
                            .dst_stride = params.dstStride});
}

void Load(const AnyTensor& dst, const AnyTensor& src,
          const AscendC::LoadData2dTransposeParams& params) {
  if (OnCubeCore()) LoadSquares(dst, src, params, SquareOf(src.type()).fractals(), 0);
}

void Load(const AnyTensor& dst, const AnyTensor& src,
          const AscendC::LoadData2dTransposeParamsV2& params) {
  if (!OnCubeCore()) return;
  if (!core::Target().has().cube.window_loads) {
    core::Fail({isa::FaultKind::kUnsupported,
                "LoadDataWithTranspose: only architecture 3510 takes LoadData2dTransposeParamsV2"});
  }
  LoadSquares(dst, src, params, 1, params.srcFracGap);
}

void LoadScaled(const AnyTensor& dst, const AnyTensor& src, const AnyTensor& scales,
                const AscendC::LoadData2DParamsV2& params,
                const AscendC::LoadData2DMxParams& scale_params) {
  using enum isa::ElementType;
  if (!OnCubeCore()) return;
  if (!core::Target().has().cube.narrow_floats)
    core::Fail({isa::FaultKind::kUnsupported, "LoadData: only architecture 3510 takes MX scales"});
  if (dst.type() != src.type() || !isa::IsAnyOf(src.type(), kF8E4M3, kF8E5M2, kF4E2M1, kF4E1M2)) {
    Stop(isa::FaultKind::kUnsupported, "",
         "LoadData: with scales, dst and src must be of one fp8 or fp4 type, not {} and {}",
         Name(dst.type()), Name(src.type()));
  }
  Load(dst, src, params);
  core::Issue(isa::LoadScales{ScalesOf(dst.operand()), scales.operand(),
                              scale_params.xStartPosition, scale_params.yStartPosition,
                              scale_params.xStep, scale_params.yStep, scale_params.srcStride,
                              scale_params.dstStride});
}

void LoadSparse(const AnyTensor& dst, const AnyTensor& src, const AnyTensor& index,
                const AscendC::LoadData2DParams& params) {
  if (!OnCubeCore()) return;
  core::Issue(isa::LoadSparse{dst.operand(), src.operand(), index.operand(), params.startIndex,
                              params.repeatTimes});
}

void Fill(const AnyTensor& dst, const AscendC::InitConstValueParams<uint64_t>& params) {
  if (!OnCubeCore()) return;
  core::Issue(isa::Fill{dst.operand(), dst.type(), static_cast<uint32_t>(params.initValue),
                        params.repeatTimes, params.blockNum, params.dstGap});
}

}  // namespace aicsim::ascendc::cube
