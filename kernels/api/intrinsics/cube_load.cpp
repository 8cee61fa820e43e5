#include "kernels/api/intrinsics/cube_load.h"

#include "isa/cube/fractal.h"
#include "isa/cube/load_2d.h"
#include "isa/registers.h"
#include "isa/transfer/fill.h"
#include "kernels/api/ascendc/cube/issue.h"
#include "kernels/api/ascendc/cube/load_3d.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/intrinsics/3510/operand_registers.h"

namespace aicsim::intrinsics {

using ascendc::OnCubeCore;
using isa::Memory;

namespace {

isa::Load3dRepeat UnpackRepeat(uint64_t config) {
  return {Field<15, 0>(config), Field<23, 16>(config), Field<24, 24>(config),
          Field<47, 32>(config)};
}

// On 3510 the right matrix has registers of its own, and a result may start at any row of fractals.
void ApplyWindowWords(isa::Load3d& load, bool right_map) {
  constexpr uint64_t kOneRepeat = 1 << 16;
  const OperandWords& words = core::BlockState<OperandWords>();
  const uint64_t repeat = words.window_repeats[right_map].value_or(kOneRepeat);
  load.dst = load.dst + uint64_t{Field<63, 48>(repeat)} * isa::kFractalBytes;
  if (!right_map) return;
  load.repeat = UnpackRepeat(repeat);
  load.pad_value = static_cast<uint32_t>(words.right_window_padding.value_or(0));
  load.pad_value_is_set = words.right_window_padding.has_value();
}

}  // namespace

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
  isa::Load3d load = ascendc::cube::WithImageModes(
      {.dst = OperandIn(path.to, dst),
       .src = OperandIn(path.from, src),
       .type = type,
       .transpose = window.transpose,
       .channels = window.channels,
       .m_start = window.m_start,
       .k_start = window.k_start,
       .m_extension = window.m_extension,
       .k_extension = window.k_extension,
       .along_width = {FilterSide(window.filter_w, window.wide_filter), window.stride_w,
                       window.dilation_w},
       .along_height = {FilterSide(window.filter_h, window.tall_filter), window.stride_h,
                        window.dilation_h},
       .name = path.name},
      window.right_map);
  if (core::Target().has().cube.window_loads) ApplyWindowWords(load, window.right_map);
  core::Issue(load);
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
  if (!OnCubeCore()) return;
  core::WriteRegisters().cube.repeat = UnpackRepeat(config);
  core::BlockState<OperandWords>().window_repeats[0] = config;
}

void SetWindowPadding(uint64_t bits) { ascendc::SetLoad3dPadBits(bits); }

void SetL1Boundary(uint64_t bytes) { AscendC::SetLoadDataBoundary(static_cast<uint32_t>(bytes)); }

}  // namespace aicsim::intrinsics
