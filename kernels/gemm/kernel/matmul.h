// The kernel layer: what each cube core and each vector core of a matmul launch does.
// A plan that uses the vector cores needs a MIX 1:2 kernel; any other runs on cube cores alone.
#pragma once

#include "kernel_operator.h"
#include "kernels/gemm/block/block_mmad.h"
#include "kernels/gemm/block/schedule.h"
#include "kernels/gemm/kernel/epilogue.h"
#include "kernels/gemm/kernel/padding.h"
#include "kernels/gemm/kernel/result_writer.h"
#include "kernels/gemm/kernel/signals.h"
#include "kernels/gemm/kernel/ub_pipeline.h"
#include "kernels/gemm/plan.h"

namespace aicsim::gemm {

namespace detail {

// Returns how many tiles went to a local workspace.
template <class T>
__aicore__ __attribute__((noinline)) uint32_t MultiplyTasks(const Plan& plan,
                                                            const Buffers& buffers,
                                                            const SlotHandshake& handshake) {
  const auto core = static_cast<uint32_t>(AscendC::GetBlockIdx());
  Buffers sources = buffers;
  if (plan.a.padded) sources.a = buffers.workspace + plan.a.workspace_offset;
  if (plan.b.padded) sources.b = buffers.workspace + plan.b.workspace_offset;
  ResultWriter<Accumulator<T>> writer(plan, buffers, core, handshake);
  BlockMmad<T, decltype(writer)> block(plan, sources, writer);
  if (!plan.options.reduced_scalar) {
    // ShuffleK: cores that share an operand start at different tiles of it.
    const uint32_t first_tile = plan.options.shuffle_k ? core : 0;
    ForEachTask(plan, core, [&](const Task& task) { block.Multiply(task, first_tile); });
    block.Synchronize();
  } else if (HasOnlyTask(plan, core)) {
    block.MultiplyOnce(OnlyTask(plan, core));
  }
  return writer.Finish();
}

__aicore__ inline void AwaitFreeSlot(uint32_t stored) {
  if (stored >= kLocalSlots) Expect<PIPE_FIX>(Signal::kSlotFree);
}

__aicore__ inline void AnnounceResult() { Notify<PIPE_FIX>(Signal::kResultStored); }

}  // namespace detail

// `kMixed` says whether the plan uses the vector cores.
template <class T, bool kMixed>
__aicore__ inline void RunCubeCore(const Plan& plan, const Buffers& buffers) {
  if constexpr (kMixed) {
    if (plan.has_prologue()) Expect<PIPE_MTE2>(Signal::kOperandsPadded);
    const uint32_t stored =
        detail::MultiplyTasks<T>(plan, buffers, {detail::AwaitFreeSlot, detail::AnnounceResult});
    for (uint32_t i = 0; i < Least(stored, kLocalSlots); ++i) Expect<PIPE_FIX>(Signal::kSlotFree);
    if (plan.result.staged && !IsLocal(plan.options.write)) detail::AnnounceResult();
  } else {
    detail::MultiplyTasks<T>(plan, buffers, {});
  }
}

class VectorCore {
 public:
  __aicore__ VectorCore(const Plan& plan, const Buffers& buffers)
      : plan_(plan), buffers_(buffers), pipeline_(plan.ub_stage_bytes) {}

  __aicore__ void Run() {
    if (plan_.has_prologue()) {
      Pad(plan_.a, buffers_.a);
      Pad(plan_.b, buffers_.b);
      MeetAllVectorCores<PIPE_MTE3>();
      Notify<PIPE_MTE3>(Signal::kOperandsPadded);
    }
    if (IsLocal(plan_.options.write)) {
      FinishEachTile();
    } else if (plan_.result.staged) {
      Expect<PIPE_MTE3>(Signal::kResultStored);
      MeetAllVectorCores<PIPE_MTE2, Signal::kAllResultsStored>();
      Finish(plan_.result.pieces, 0, 0, index_, kPerBlock * plan_.options.blocks);
    }
    AscendC::ResetMask();
  }

 private:
  static constexpr uint32_t kPerBlock = 2;

  __aicore__ __attribute__((noinline)) void Pad(const OperandPlan& operand,
                                                __gm__ uint8_t* matrix) {
    if (!operand.padded) return;
    pipeline_.ForEachPiece(operand.pieces, index_, kPerBlock * plan_.options.blocks,
                           [&](const Piece& piece) {
                             PadPiece(operand, Bits(plan_.problem.input),
                                      buffers_.workspace + operand.workspace_offset, matrix, piece);
                           });
  }

  // Follows the cube core of its block, sharing each tile with the other vector core.
  __aicore__ void FinishEachTile() {
    const uint32_t core = index_ / kPerBlock;
    uint32_t count = 0;
    const auto finish = [&](const Task& task) {
      Pieces pieces = plan_.result.pieces;
      pieces.rows = task.size.m;
      pieces.cols = task.size.n;
      Expect<PIPE_MTE2>(Signal::kResultStored);
      Finish(pieces, uint64_t{task.origin.m} * plan_.problem.shape.n + task.origin.n,
             LocalSlotOffset(plan_, core, count++), index_ % kPerBlock, kPerBlock);
      Notify<PIPE_MTE2>(Signal::kSlotFree);
    };
    if (!plan_.options.reduced_scalar) {
      ForEachTask(plan_, core, finish);
    } else if (HasOnlyTask(plan_, core)) {
      finish(OnlyTask(plan_, core));
    }
  }

  __aicore__ __attribute__((noinline)) void Finish(const Pieces& pieces, uint64_t c_offset,
                                                   uint64_t staged_offset, uint32_t worker,
                                                   uint32_t workers) {
    __gm__ uint8_t* c = buffers_.c + isa::Bytes(plan_.problem.output, c_offset);
    __gm__ uint8_t* staged = buffers_.workspace + plan_.result.workspace_offset +
                             isa::Bytes(plan_.result.type, staged_offset);
    pipeline_.ForEachPiece(pieces, worker, workers, [&](const Piece& piece) {
      PieceFinisher(plan_, piece).Run(c, plan_.problem.shape.n, staged);
    });
  }

  const Plan& plan_;
  const Buffers& buffers_;
  UbPipeline pipeline_;
  uint32_t index_ = static_cast<uint32_t>(AscendC::GetBlockIdx());
};

}  // namespace aicsim::gemm
