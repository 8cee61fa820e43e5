#include "kernels/api/ascendc/transfer/settings.h"

#include "kernels/api/ascendc/transfer/issue.h"

namespace aicsim::ascendc {

void SetAtomicMode(isa::AtomicMode mode) {
  isa::TransferModes& modes = core::WriteRegisters().transfer;
  modes.atomic = mode;
  if (mode.op != isa::AtomicOp::kNone) modes.chosen_atomic = mode.op;
}

// In the hardware, "off" is one of the types.
void SetAtomicType(isa::ElementType type) {
  SetAtomicMode({core::Registers().transfer.chosen_atomic, type});
}

void SetPadBits(uint64_t bits) {
  if (OnCubeCore()) return;
  isa::Registers& registers = core::WriteRegisters();
  registers.transfer.pad_value = bits;
  registers.is_set.copy_padding = true;
}

}  // namespace aicsim::ascendc

namespace AscendC {

void SetLoopModePara(const LoopModeParams& loopParams, DataCopyMVType type) {
  using namespace aicsim;
  if (!core::Target().has().copy.nd_dma) {
    core::Fail({isa::FaultKind::kUnsupported, "SetLoopModePara: only architecture 3510 has it"});
  }
  const bool inbound = type == DataCopyMVType::OUT_TO_UB;
  const isa::CopyLoops loops = {
      {loopParams.loop1Size, loopParams.loop1SrcStride, loopParams.loop1DstStride},
      {loopParams.loop2Size, loopParams.loop2SrcStride, loopParams.loop2DstStride}};
  for (const isa::CopyLoop& loop : {loops.inner, loops.outer}) {
    const uint64_t in_ub = inbound ? loop.dst_stride : loop.src_stride;
    const uint64_t in_gm = inbound ? loop.src_stride : loop.dst_stride;
    ascendc::RequireRange("SetLoopModePara", "a loop's size", loop.count, 0, (1 << 21) - 1);
    ascendc::RequireRange("SetLoopModePara", "a stride in UB", in_ub, 0, (1 << 21) - 1);
    ascendc::RequireRange("SetLoopModePara", "a stride in GM", in_gm, 0, (uint64_t{1} << 40) - 1);
    if (in_ub % isa::kBlockBytes != 0) {
      core::Fail({isa::FaultKind::kMisaligned,
                  "SetLoopModePara: a stride in UB must be a multiple of 32 bytes"});
    }
  }
  isa::TransferModes& modes = core::WriteRegisters().transfer;
  if (!ascendc::OnCubeCore()) (inbound ? modes.from_gm : modes.ub_to_gm) = loops;
}

}  // namespace AscendC
