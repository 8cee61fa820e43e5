#include "kernels/api/intrinsics/cube_load.h"

#include "isa/cube/fractal.h"
#include "isa/cube/load_2d.h"
#include "isa/transfer/fill.h"
#include "kernels/api/ascendc/cube/issue.h"
#include "kernels/api/ascendc/cube/load_3d.h"
#include "kernels/api/ascendc/fault.h"

namespace aicsim::intrinsics {

using ascendc::OnCubeCore;
using isa::Memory;

void LoadFractals(Path path, isa::ElementType type, void* dst, const void* src, Fractals fractals,
                  bool transpose, addr_cal_mode_t mode, bool waits) {
  if (!OnCubeCore()) return;
  if (waits)
    ascendc::Stop(isa::FaultKind::kUnsupported, "", "{}: aicsim has no hwWaitCtrl", path.name);
  core::Issue(isa::Load2d{.dst = OperandIn(path.to, dst),
                          .src = OperandIn(path.from, src),
                          .type = type,
                          .transpose = transpose,
                          .backwards = mode == addr_cal_mode_t::dec,
                          .start = fractals.start,
                          .repeats = fractals.repeats,
                          .src_stride = fractals.src_stride,
                          .dst_gap = fractals.dst_gap,
                          .name = path.name});
}

void LoadSquares(Path path, isa::ElementType type, void* dst, const void* src, Fractals squares,
                 bool backwards, uint16_t dst_fractal_gap) {
  if (!OnCubeCore()) return;
  const uint32_t unit = SquareOf(type).fractals();
  core::Issue(isa::LoadTransposed{.dst = OperandIn(path.to, dst),
                                  .src = OperandIn(path.from, src),
                                  .type = type,
                                  .start = squares.start * unit,
                                  .repeats = squares.repeats,
                                  .src_stride = squares.src_stride * unit,
                                  .dst_gap = squares.dst_gap,
                                  .dst_fractal_gap = dst_fractal_gap,
                                  .backwards = backwards,
                                  .name = path.name});
}

void LoadSparse(void* dst, const void* sources, uint16_t start, uint8_t repeats) {
  if (!OnCubeCore()) return;
  core::Issue(isa::LoadSparse{.dst = OperandIn(Memory::kL0b, dst),
                              .src = OperandIn(Memory::kL1, sources),
                              .index = OperandIn(Memory::kL1, Address(sources).value >> 32),
                              .start = start,
                              .repeats = repeats,
                              .name = "load_cbuf_to_cb_sp"});
}

void LoadWindow(Path path, isa::ElementType type, void* dst, const void* src,
                const Window& window) {
  if (!OnCubeCore()) return;
  using ascendc::cube::FilterSide;
  ascendc::cube::IssueImageLoad({.dst = OperandIn(path.to, dst),
                                 .src = OperandIn(path.from, src),
                                 .type = type,
                                 .transpose = window.transpose,
                                 .channels = window.channels,
                                 .m_start = window.m_start,
                                 .k_start = window.k_start,
                                 .m_extension = window.m_extension,
                                 .k_extension = window.k_extension,
                                 .along_width = {FilterSide(window.filter_w, window.wide_filter),
                                                 window.stride_w, window.dilation_w},
                                 .along_height = {FilterSide(window.filter_h, window.tall_filter),
                                                  window.stride_h, window.dilation_h},
                                 .name = path.name},
                                window.right_map, true);
}

void FillBlocks(const char* name, Memory memory, isa::ElementType type, void* dst, uint64_t config,
                uint32_t bits, isa::ElementType value_type) {
  if (!OnCubeCore()) return;
  if (bits != 0 && Bits(value_type) < Bits(type)) {
    ascendc::Stop(isa::FaultKind::kUnsupported, "Pass the element's bits as a uint32_t.",
                  "{}: aicsim does not fill 32-bit elements from a 16-bit value", name);
  }
  core::Issue(isa::Fill{.dst = OperandIn(memory, dst),
                        .type = type,
                        .value = bits,
                        .repeats = Field<14, 0>(config),
                        .blocks = Field<30, 16>(config),
                        .gap = Field<46, 32>(config),
                        .name = name});
}

void SetFeatureMap(bool right, uint64_t config) {
  using enum AscendC::FmatrixMode;
  const uint8_t pads[] = {Field<39, 32>(config), Field<47, 40>(config), Field<55, 48>(config),
                          Field<63, 56>(config)};
  AscendC::SetFmatrix(Field<31, 16>(config), Field<15, 0>(config), pads,
                      right ? FMATRIX_RIGHT : FMATRIX_LEFT);
}

void SetWindowRepeat(uint64_t config) {
  AscendC::SetLoadDataRepeatWithStride(
      {Field<15, 0>(config), Field<23, 16>(config), Field<24, 24>(config), Field<47, 32>(config)});
}

void SetWindowPadding(uint64_t bits) { ascendc::SetLoad3dPadBits(bits); }

void SetL1Boundary(uint64_t bytes) { AscendC::SetLoadDataBoundary(static_cast<uint32_t>(bytes)); }

}  // namespace aicsim::intrinsics
