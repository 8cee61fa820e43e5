#include "kernels/api/intrinsics/transfer.h"

#include "isa/transfer/data_copy.h"
#include "isa/transfer/nd2nz.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/transfer/issue.h"
#include "kernels/api/ascendc/transfer/settings.h"

namespace aicsim::intrinsics {

using ascendc::OnCubeCore;
using isa::Memory;

isa::DataCopy BlockCopy(const Path& path, Address dst, Address src, const Bursts& bursts) {
  return {.dst = OperandIn(path.to, dst),
          .src = OperandIn(path.from, src),
          .block_count = bursts.count,
          .block_len = bursts.length,
          .src_gap = bursts.src_gap,
          .dst_gap = bursts.dst_gap,
          .name = path.name};
}

void CopyOnVectorCore(Path path, void* dst, const void* src, Bursts bursts) {
  if (!OnCubeCore()) ascendc::IssueCopy(BlockCopy(path, dst, src, bursts), core::Route::kPointer);
}

void CopyOnCubeCore(Path path, void* dst, const void* src, Bursts bursts, pad_t pad) {
  if (!OnCubeCore()) return;
  if (pad != PAD_NONE) {
    ascendc::Stop(isa::FaultKind::kUnsupported, "", "{}: aicsim supports no padMode but PAD_NONE",
                  path.name);
  }
  isa::DataCopy copy = BlockCopy(path, dst, src, bursts);
  copy.half_units = path.to == Memory::kFb && core::Target().has().fixpipe.element_strides;
  ascendc::IssueCopy(copy, core::Route::kPointer);
}

void CopyBias(uint64_t dst, const void* src, bool is_bf16, bool widen, Bursts bursts) {
  if (!OnCubeCore()) return;
  isa::DataCopy copy = BlockCopy({"copy_cbuf_to_bt", Memory::kBt, Memory::kL1}, dst, src, bursts);
  // BT holds no bf16, so the chip widens that whatever convControl says.
  widen |= is_bf16 && core::Target().has().cube.bf16_bias;
  if (widen) copy.type = is_bf16 ? isa::ElementType::kBf16 : isa::ElementType::kF16;
  copy.widen = widen;
  ascendc::IssueCopy(copy, core::Route::kPointer);
}

void CopyBytes(Path path, isa::ElementType type, void* dst, const void* src, Bursts bursts,
               uint8_t left_padding, uint8_t right_padding) {
  if (OnCubeCore()) return;
  if (path.to == Memory::kGm && (left_padding != 0 || right_padding != 0)) {
    ascendc::Stop(isa::FaultKind::kUnsupported, "",
                  "{}: aicsim supports no leftPaddingNum or rightPaddingNum but 0", path.name);
  }
  const isa::Registers& registers = core::Registers();
  ascendc::IssueCopy(isa::DataCopyPad{.name = path.name,
                                      .dst = OperandIn(path.to, dst),
                                      .src = OperandIn(path.from, src),
                                      .type = type,
                                      .block_count = bursts.count,
                                      .block_bytes = bursts.length,
                                      .src_gap = bursts.src_gap,
                                      .dst_gap = bursts.dst_gap,
                                      .left_padding = left_padding,
                                      .right_padding = right_padding,
                                      .pad_value = registers.transfer.pad_value,
                                      .pad_value_is_set = registers.is_set.copy_padding},
                     core::Route::kPointer);
}

void CopyToFractals(const char* name, isa::ElementType type, void* dst, const void* src,
                    Matrices matrices) {
  if (!OnCubeCore()) return;
  core::Issue(isa::Nd2Nz{.dst = OperandIn(Memory::kL1, dst),
                         .src = OperandIn(Memory::kGm, src),
                         .type = type,
                         .matrices = matrices.count,
                         .rows = matrices.rows,
                         .columns = matrices.columns,
                         .src_matrix_stride = matrices.src_matrix_stride,
                         .src_stride = matrices.src_row_stride,
                         .dst_piece_stride = matrices.dst_piece_stride,
                         .dst_row_stride = matrices.dst_row_stride,
                         .dst_matrix_stride = matrices.dst_matrix_stride,
                         .name = name});
}

void SetAtomicOperation(isa::AtomicOp op) {
  isa::TransferModes& modes = core::WriteRegisters().transfer;
  if (op != isa::AtomicOp::kNone) modes.chosen_atomic = op;
  if (modes.atomic.op != isa::AtomicOp::kNone) modes.atomic.op = op;
}

void SetAtomicType(isa::ElementType type) { ascendc::SetAtomicType(type); }

void SetCopyPadding(uint64_t bits) { ascendc::SetPadBits(bits); }

}  // namespace aicsim::intrinsics
