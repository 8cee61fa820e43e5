#include "kernels/api/intrinsics/3510/cube_load.h"

#include "isa/cube/load_2d.h"
#include "kernels/api/ascendc/transfer/any_tensor.h"
#include "kernels/api/intrinsics/3510/operand_registers.h"

namespace aicsim::intrinsics {
namespace {

using ascendc::OnCubeCore;
using ascendc::Stop;
using isa::Memory;

void Issue(const char* name, isa::ElementType type, const isa::Operand& dst,
           const isa::Operand& src, const Rectangle& rectangle, bool transpose) {
  core::Issue(isa::Load2dV2{.dst = dst,
                            .src = src,
                            .type = type,
                            .transpose = transpose,
                            .m_start = rectangle.m_start,
                            .k_start = rectangle.k_start,
                            .m_step = rectangle.m_step,
                            .k_step = rectangle.k_step,
                            .src_stride = rectangle.src_stride,
                            .dst_stride = rectangle.dst_stride,
                            .name = name});
}

}  // namespace

void LoadRectangle(Path path, isa::ElementType type, void* dst, const void* src,
                   Rectangle rectangle, bool transpose) {
  if (!OnCubeCore()) return;
  Issue(path.name, type, OperandIn(path.to, dst), OperandIn(path.from, src), rectangle, transpose);
}

void LoadRectangleFromGm(const char* name, isa::ElementType type, void* dst, const void* src,
                         Rectangle rectangle, uint8_t decompression, uint8_t l2_control) {
  if (!OnCubeCore()) return;
  if (decompression != 0)
    Stop(isa::FaultKind::kUnsupported, "", "{}: aicsim supports no decompMode but 0", name);
  if (rectangle.k_start != 0 || rectangle.k_step > 1) {
    rectangle.src_stride = static_cast<int32_t>(
        Sample(name, "set_mte2_src_para", core::BlockState<OperandWords>().gm_fractal_stride));
  }
  Issue(name, type, OperandIn(Memory::kL1, dst), OperandIn(Memory::kGm, src, l2_control), rectangle,
        false);
}

void LoadSpreadSquares(const char* name, isa::ElementType type, void* dst, const void* src,
                       Fractals squares, bool backwards, uint16_t dst_fractal_gap,
                       uint16_t src_fractal_gap) {
  if (!OnCubeCore()) return;
  core::Issue(isa::LoadTransposed{.dst = OperandIn(Memory::kL0b, dst),
                                  .src = OperandIn(Memory::kL1, src),
                                  .type = type,
                                  .start = squares.start,
                                  .repeats = squares.repeats,
                                  .src_stride = squares.src_stride,
                                  .src_fractal_gap = src_fractal_gap,
                                  .dst_gap = squares.dst_gap,
                                  .dst_fractal_gap = dst_fractal_gap,
                                  .backwards = backwards,
                                  .name = name});
}

void SetGmFractalStride(uint64_t stride) { WriteWords().gm_fractal_stride = stride; }

void SetRightWindowRepeat(uint64_t config) { WriteWords().window_repeats[1] = config; }

void SetRightWindowPadding(uint64_t config) {
  if (Field<33, 32>(config) != 0)
    Stop(isa::FaultKind::kUnsupported, "", "set_padding_b: aicsim has no padding by channel");
  WriteWords().right_window_padding = config;
}

}  // namespace aicsim::intrinsics
