// BlockMmad: one cube core's pipeline from GM through L1, L0A and L0B to L0C.
//
// Work goes in steps of one L1 tile of A and one of B. A step's loads are issued at once and its
// products `lookahead` steps later. Ping-pong and preload differ only in whether that queue is
// emptied at the end of each task.
#pragma once

#include "kernel_operator.h"
#include "kernels/gemm/block/operand_feed.h"
#include "kernels/gemm/block/schedule.h"
#include "kernels/gemm/block/slot_ring.h"
#include "kernels/gemm/plan.h"
#include "kernels/gemm/tile/tensors.h"
#include "kernels/gemm/tile/tile_copy.h"
#include "kernels/gemm/tile/tile_mmad.h"

namespace aicsim::gemm {

// With preload a task is finished during a later call, so its results go to callbacks:
//   BeforeTask(task)                 before the task's first Mmad;
//   Store(task, row, col, l0c_tile)  after the last Mmad of each L0 tile, which starts at that row
//                                    and column of C. It must copy the tile out with Fixpipe.
template <class T, class Callbacks>
class BlockMmad {
 public:
  __aicore__ BlockMmad(const Plan& plan, const Buffers& buffers, Callbacks& callbacks)
      : plan_(plan),
        options_(plan.options),
        callbacks_(callbacks),
        bias_(buffers.bias),
        a_(plan.a, buffers.a, buffers.a_scales, options_.stages.l1a, 0, options_.row_copy),
        b_(plan.b, buffers.b, buffers.b_scales, options_.stages.l1b, options_.stages.l1a, false),
        l0a_(options_.stages.l0a, 0),
        l0b_(options_.stages.l0b, options_.stages.l0a),
        l0c_(options_.stages.l0c, 0) {}

  // `first_tile` is where the task starts along K, counted in L1 tiles and wrapping round.
  __aicore__ __attribute__((noinline)) void Multiply(const Task& task, uint32_t first_tile) {
    KeepResident(task);
    const uint32_t tiles = CeilDiv(task.size.k, options_.l1.k);
    uint32_t tile = first_tile % tiles;
    for (uint32_t i = 0; i < tiles; ++i) {
      Load(steps_[loaded_++ % kMaxStages], task, tile, i == 0, i + 1 == tiles);
      if (loaded_ - computed_ > plan_.lookahead) ComputeOldest();
      tile = tile + 1 == tiles ? 0 : tile + 1;
    }
    if (options_.preload == 0) Synchronize();
  }

  // Issues the products that are still owed. Call it after the last task.
  __aicore__ void Synchronize() {
    while (computed_ != loaded_) ComputeOldest();
  }

  // For a core's only task, when that is one L1 tile deep: no queue, and no slot to hand back.
  __aicore__ void MultiplyOnce(const Task& task) {
    Step& step = steps_[0];
    Load(step, task, 0, true, true);
    Compute(step, false);
  }

 private:
  using Sum = Accumulator<T>;
  using Event = AscendC::HardEvent;
  using Position = AscendC::TPosition;

  static constexpr uint32_t kNoSlot = kMaxStages;

  struct Step {
    Task task;
    uint32_t k;
    uint32_t a_slot;
    uint32_t b_slot;
    bool first;  // Of its task, as is `last`.
    bool last;
  };

  __aicore__ bool scaled() const { return ascendc::NarrowFloat<T> && plan_.problem.scaled; }

  __aicore__ void KeepResident(const Task& task) {
    if (options_.resident == Resident::kNone) return;
    OperandFeed<T>& feed = a_.resident() ? a_ : b_;
    const Region panel{a_.resident() ? task.origin.m : task.origin.n, task.origin.k,
                       a_.resident() ? task.size.m : task.size.n, task.size.k};
    if (feed.Holds(panel)) return;
    Synchronize();
    feed.LoadPanel(panel, options_.l1.k);
  }

  __aicore__ bool HasBias(const Step& step) const {
    return plan_.problem.bias && step.first && step.task.first_slice;
  }

  // The bias travels with a streamed operand's tile, under that tile's flags.
  __aicore__ AscendC::LocalTensor<Sum> L1Bias(const Step& step) const {
    const uint32_t bytes = options_.l1.n * sizeof(Sum);
    const uint32_t slot = b_.resident() ? step.a_slot : step.b_slot;
    return LocalAt<Sum>(Position::C1, plan_.l1_bias_address + slot * bytes, bytes);
  }

  __aicore__ __attribute__((noinline)) void Load(Step& step, const Task& task, uint32_t tile,
                                                 bool first, bool last) {
    const uint32_t offset = tile * options_.l1.k;
    step = {task, Least(options_.l1.k, task.size.k - offset), tile, tile, first, last};
    const auto stream = [&](OperandFeed<T>& feed, uint32_t& slot, uint32_t x_begin, uint32_t x,
                            bool carries_bias) {
      if (feed.resident()) return;
      slot = feed.Acquire();
      feed.Load(slot, {x_begin, task.origin.k + offset, x, step.k});
      if (carries_bias && HasBias(step)) {
        CopyVectorGmToL1(L1Bias(step), GlobalAt<Sum>(bias_)[task.origin.n], task.size.n);
      }
      feed.Publish(slot);
    };
    stream(a_, step.a_slot, task.origin.m, task.size.m, b_.resident());
    stream(b_, step.b_slot, task.origin.n, task.size.n, true);
  }

  __aicore__ void ComputeOldest() { Compute(steps_[computed_++ % kMaxStages], true); }

  // An L1 tile holds several L0 tiles of C only where its task is a single step.
  __aicore__ __attribute__((noinline)) void Compute(const Step& step, bool release) {
    const Shape& size = step.task.size;
    if (step.first) callbacks_.BeforeTask(step.task);
    for (uint32_t row = 0; row < size.m; row += options_.l0.m) {
      for (uint32_t col = 0; col < size.n; col += options_.l0.n) {
        const bool last_tile = row + options_.l0.m >= size.m && col + options_.l0.n >= size.n;
        ComputeTile(step, row, col, release && last_tile);
      }
    }
  }

  __aicore__ void ComputeTile(const Step& step, uint32_t row, uint32_t col, bool release) {
    const uint32_t rows = Least(options_.l0.m, step.task.size.m - row);
    const uint32_t cols = Least(options_.l0.n, step.task.size.n - col);
    const L1Tile<T> l1a = a_.Tile(step.a_slot);
    const L1Tile<T> l1b = b_.Tile(step.b_slot);
    const UnitFlag hold = options_.unit_flag ? UnitFlag::kHold : UnitFlag::kOff;
    const UnitFlag hand_over = options_.unit_flag ? UnitFlag::kHandOver : UnitFlag::kOff;
    MmadTile mmad{{PaddedExtent(rows, kBits<T>, l1a.transposed),
                   PaddedExtent(cols, kBits<T>, l1b.transposed), 0},
                  l1a.transposed,
                  step.first,
                  hold};

    if (step.first) c_slot_ = l0c_.Acquire();
    const uint32_t c_bytes = options_.l0.m * options_.l0.n * sizeof(Sum);
    const auto c = LocalAt<Sum>(Position::CO1, c_slot_ * c_bytes, c_bytes);
    const uint32_t a_bytes = plan_.a.l0_tile_bytes;
    const uint32_t b_bytes = plan_.b.l0_tile_bytes;
    const uint32_t depth = options_.l0.k;
    bool arriving = row == 0 && col == 0;
    bool with_bias = HasBias(step);

    for (uint32_t k = 0; k < step.k; k += depth) {
      const bool last_part = k + depth >= step.k;
      const bool leaving = release && last_part;
      mmad.shape.k = last_part ? step.k - k : depth;
      if (scaled()) mmad.shape.k = RoundUp(mmad.shape.k, kTermsPerScalePair);
      if (last_part && step.last) mmad.unit_flag = hand_over;

      const uint32_t a_slot = l0a_.Acquire();
      if (a_slot == bias_slot_) bias_slot_ = kNoSlot;
      const auto a = LocalAt<T>(Position::A2, a_slot * a_bytes, a_bytes);
      if (arriving && !a_.resident()) a_.Await(step.a_slot);
      const Window in_a{row, k, mmad.shape.m, mmad.shape.k};
      scaled() ? a_.CopyScaled(a, step.a_slot, in_a) : CopyL1ToL0A(a, l1a, in_a);
      if (with_bias && b_.resident()) LoadBiasTable(step, col, cols);
      if (leaving && !a_.resident()) a_.Release(step.a_slot);

      const uint32_t b_slot = l0b_.Acquire();
      const auto b = LocalAt<T>(Position::B2, b_slot * b_bytes, b_bytes);
      if (arriving && !b_.resident()) b_.Await(step.b_slot);
      const Window in_b{col, k, mmad.shape.n, mmad.shape.k};
      scaled() ? b_.CopyScaled(b, step.b_slot, in_b) : CopyL1ToL0B(b, l1b, in_b);
      if (with_bias && !b_.resident()) LoadBiasTable(step, col, cols);
      if (leaving && !b_.resident()) b_.Release(step.b_slot);

      // A flag has one bit, so each slot in flight needs its own.
      HandOver<Event::MTE1_M>(a_slot);
      WithFactors(plan_.problem.input, scaled(), a, b, [&](const auto& left, const auto& right) {
        if (with_bias) {
          TileMmad(c, left, right, BiasTable(), mmad);
          bias_slot_ = a_slot;
        } else {
          TileMmad(c, left, right, mmad);
        }
      });
      l0a_.Release(a_slot);
      l0b_.Release(b_slot);
      arriving = with_bias = mmad.init_c = false;
    }
    if (!step.last) return;

    if (!options_.unit_flag) HandOver<Event::M_FIX>(c_slot_);
    callbacks_.Store(step.task, step.task.origin.m + row, step.task.origin.n + col,
                     L0cTile<Sum>{c, mmad.shape.m, rows, cols, hand_over});
    if (!options_.unit_flag) l0c_.Release(c_slot_);
  }

  __aicore__ AscendC::LocalTensor<Sum> BiasTable() const {
    return LocalAt<Sum>(Position::C2, 0, options_.l0.n * sizeof(Sum));
  }

  __aicore__ __attribute__((noinline)) void LoadBiasTable(const Step& step, uint32_t col,
                                                          uint32_t cols) {
    if (bias_slot_ != kNoSlot) l0a_.WaitUntilFree(bias_slot_);
    CopyL1ToBiasTable(BiasTable(), L1Bias(step)[col], cols);
  }

  const Plan& plan_;
  const Options& options_;
  Callbacks& callbacks_;
  __gm__ uint8_t* bias_;
  OperandFeed<T> a_;
  OperandFeed<T> b_;
  SlotRing<Event::M_MTE1> l0a_;
  SlotRing<Event::M_MTE1> l0b_;
  SlotRing<Event::FIX_M> l0c_;
  uint32_t c_slot_ = 0;
  // The L0A slot of a product that may still be reading the bias table. Its flag guards both.
  uint32_t bias_slot_ = kNoSlot;
  uint32_t loaded_ = 0;
  uint32_t computed_ = 0;
  Step steps_[kMaxStages];
};

}  // namespace aicsim::gemm
