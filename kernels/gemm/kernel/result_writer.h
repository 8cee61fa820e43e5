// The cube core's end of the result: BlockMmad's callbacks, which send each tile to C or to the
// workspace.
#pragma once

#include <type_traits>

#include "kernel_operator.h"
#include "kernels/gemm/block/schedule.h"
#include "kernels/gemm/plan.h"
#include "kernels/gemm/tile/tensors.h"
#include "kernels/gemm/tile/tile_copy.h"

namespace aicsim::gemm {

// Where a core's `count`th tile lies in a local workspace, in elements.
constexpr uint64_t LocalSlotOffset(const Plan& plan, uint32_t core, uint32_t count) {
  return (core * kLocalSlots + count % kLocalSlots) * plan.result.part_elements;
}

// Run around each store into a local workspace. They are pointers so that a kernel without vector
// cores holds no cross-core flag, which would make it a MIX kernel, and can still share this code.
struct SlotHandshake {
  void (*before_store)(uint32_t stored) = nullptr;
  void (*after_store)() = nullptr;
};

template <class Sum>
class ResultWriter {
 public:
  __aicore__ ResultWriter(const Plan& plan, const Buffers& buffers, uint32_t core,
                          const SlotHandshake& handshake)
      : plan_(plan),
        target_(plan.result.staged ? buffers.workspace + plan.result.workspace_offset : buffers.c),
        core_(core),
        handshake_(handshake) {}

  __aicore__ void BeforeTask(const Task& task) {
    if (plan_.options.tiling != Tiling::kSingleCoreSplitK) return;
    // Two Fixpipes may land in either order, and the sum would depend on it.
    if (task.origin.k != slice_) AscendC::PipeBarrier<PIPE_FIX>();
    slice_ = task.origin.k;
    SetAdding(!task.first_slice);
  }

  __aicore__ __attribute__((noinline)) void Store(const Task& task, uint32_t row, uint32_t col,
                                                  const L0cTile<Sum>& tile) {
    const ResultPlan& result = plan_.result;
    if (!IsLocal(plan_.options.write)) {
      Copy(task.part * result.part_elements + result.layout.Offset(row, col), tile);
      return;
    }
    handshake_.before_store(stored_);
    Copy(LocalSlotOffset(plan_, core_, stored_++), tile);
    handshake_.after_store();
  }

  // Returns how many tiles went to a local workspace.
  __aicore__ uint32_t Finish() {
    SetAdding(false);
    return stored_;
  }

 private:
  __aicore__ void SetAdding(bool adding) {
    if (adding == adding_) return;
    adding_ = adding;
    if (adding) {
      AscendC::SetAtomicAdd<Sum>();
    } else {
      AscendC::SetAtomicNone();
    }
  }

  __aicore__ void Copy(uint64_t offset, const L0cTile<Sum>& tile) const {
    if constexpr (std::is_same_v<Sum, float>) {
      if (plan_.result.type == isa::ElementType::kF16) return CopyAs<half>(offset, tile);
      if (plan_.result.type == isa::ElementType::kBf16) return CopyAs<bfloat16_t>(offset, tile);
    }
    CopyAs<Sum>(offset, tile);
  }

  template <class Out>
  __aicore__ void CopyAs(uint64_t offset, const L0cTile<Sum>& tile) const {
    const bool relu = !plan_.result.staged && plan_.problem.epilogue == Epilogue::kRelu;
    CopyL0CToGm(GlobalAt<Out>(target_)[offset], plan_.result.layout, tile, relu);
  }

  const Plan& plan_;
  __gm__ uint8_t* target_;
  uint32_t core_;
  SlotHandshake handshake_;
  uint32_t stored_ = 0;
  uint32_t slice_ = 0;
  bool adding_ = false;
};

}  // namespace aicsim::gemm
