// What the library's transfers share when they turn a call into instructions.
#pragma once

#include "isa/registers.h"
#include "isa/transfer/store.h"
#include "sim/core_api.h"

namespace aicsim::ascendc {

inline isa::StoreMode StoreModeFor(const isa::Operand& dst) {
  const isa::Registers& registers = core::Registers();
  return {dst.memory == isa::Memory::kGm ? registers.transfer.atomic : isa::AtomicMode(),
          registers.saturate_floats};
}

// Issues a DataCopy or DataCopyPad under the core's atomic and loop modes.
template <class Copy>
void IssueCopy(Copy copy, core::Route route = core::Route::kTensor) {
  using enum isa::Memory;
  const isa::TransferModes& modes = core::Registers().transfer;
  const isa::CopyLoops loops = copy.src.memory == kGm ? modes.from_gm
                               : copy.src.memory == kUb && copy.dst.memory == kGm
                                   ? modes.ub_to_gm
                                   : isa::CopyLoops();
  copy.store = StoreModeFor(copy.dst);
  copy.loop = loops.inner;
  for (uint32_t i = 0; i < loops.outer.count; ++i) {
    core::Issue(copy, route);
    copy.src = copy.src + loops.outer.src_stride;
    copy.dst = copy.dst + loops.outer.dst_stride;
  }
}

// Stops the kernel unless `value` is in its range.
void RequireRange(const char* call, const char* parameter, uint64_t value, uint64_t least,
                  uint64_t most);

}  // namespace aicsim::ascendc
