#include "kernels/api/ascendc/transfer/data_copy_pad.h"

#include "isa/transfer/data_copy.h"
#include "kernels/api/ascendc/transfer/data_copy.h"
#include "kernels/api/ascendc/transfer/issue.h"
#include "kernels/api/ascendc/transfer/relay.h"

namespace aicsim::ascendc::transfer {

void CopyPadded(const AnyTensor& dst, const AnyTensor& src, const PaddedBlocks& blocks,
                AscendC::PaddingMode mode, const AscendC::DataCopyPadParams& padding) {
  if (!IsIssuedHere(dst, src)) return;
  if (padding.isPad) {
    if (Bits(src.type()) == 64)
      RequireRange("DataCopyPad", "a 64-bit paddingValue", padding.paddingValue, 0, 0);
    isa::Registers& registers = core::WriteRegisters();
    registers.transfer.pad_value = padding.paddingValue;
    registers.is_set.copy_padding = true;
  }
  IssueCopy(isa::DataCopyPad{.dst = dst.operand(),
                             .src = src.operand(),
                             .type = src.type(),
                             .compact = mode == AscendC::PaddingMode::Compact,
                             .block_count = blocks.count,
                             .block_bytes = blocks.bytes,
                             .src_gap = blocks.src_gap,
                             .dst_gap = blocks.dst_gap,
                             .left_padding = padding.leftPadding,
                             .right_padding = padding.rightPadding,
                             .pad_value = core::Registers().transfer.pad_value,
                             .is_pad = padding.isPad,
                             .pad_value_is_set = core::Registers().is_set.copy_padding});
}

void CopyPaddedToL1(const AnyTensor& dst, const AnyTensor& src, const PaddedBlocks& blocks,
                    const AscendC::Nd2NzParams& params) {
  if (src.memory() != isa::Memory::kUb || dst.memory() != isa::Memory::kL1) {
    core::Fail({isa::FaultKind::kUnsupported,
                "DataCopyPad: the form with Nd2NzParams moves data only from UB to L1"});
  }
  if (OnCubeCore()) return;
  isa::Nd2Nz in = InstructionOf(params);
  in.dst = dst.operand();
  in.type = src.type();
  Relay({.src = src.operand(),
         .type = src.type(),
         .block_count = blocks.count,
         .block_bytes = blocks.bytes,
         .src_gap = blocks.src_gap,
         .dst_gap = blocks.dst_gap},
        in);
}

}  // namespace aicsim::ascendc::transfer
