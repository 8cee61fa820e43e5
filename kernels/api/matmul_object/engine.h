// The cube core's half of every Matmul object of a block. It turns commands into instructions.
#pragma once

#include <functional>
#include <span>

#include "kernels/api/matmul_object/l0_buffers.h"

namespace aicsim::mm {

struct Command {
  enum Verb : uint8_t {
    kReserve,   // Take the L1 that the tiling needs.
    kMultiply,  // One tile, into L0C: the engine's own part of it, or `output` if that is there.
    kStore,     // That tile, to `output`.
    kAll,       // Every tile.
    kBatch,
    kEnd,
  };

  Verb verb = kEnd;
  Job job;
  Tile tile;
  Output output;
  Batch batch;
  bool accumulate = false;

  bool multiplies() const { return verb == kMultiply || verb == kAll || verb == kBatch; }
};

class Engine {
 public:
  // Of the running block.
  static Engine& Get() { return core::BlockState<Engine>(); }

  // kAll calls `after_tile` when it has issued a tile's store.
  void Execute(const Command& command, const std::function<void()>& after_tile = {});
  // Whether the command must wait until the other vector core has taken its result out of L0C.
  bool IsBlocked(const Command& command) const;

  // Ends a product, so that the next one starts on idle pipes.
  void Finish(const Traits& traits);

  // Around a copy into L1 that is not the engine's.
  void AwaitL1Readers() { fences_.l1_read.Order(); }
  void AwaitL1Writers() { fences_.l1_filled.Order(); }
  // Leaves no flag set.
  void Drain() { fences_.Drain(); }

 private:
  static constexpr uint32_t kWordBytes = sizeof(uint64_t);  // Of a quantisation word.

  // Two tiles' worth of a vector along N.
  struct ColumnSlots {
    uint32_t address = 0;
    uint32_t bytes = 0;  // Of each.
    Ticket read[2] = {};
    uint32_t last = 0;

    isa::Operand Next(Fence& fence);
  };

  struct Pass {
    explicit Pass(const Job& of)
        : job(of),
          a(of, Side::kA),
          b(of, Side::kB),
          scales{{of, Side::kA, Source::kScales}, {of, Side::kB, Source::kScales}} {}

    const Job& job;
    Source a;
    Source b;
    Source scales[2];  // By Side. They have no slots unless the product is MX.
  };

  // A tile and its place in L0C.
  struct Target {
    Tile tile;
    Sums sums;
  };

  uint64_t L1Room() const;
  void LayOutL1(const Pass& pass, bool with_bias);
  void MultiplyAll(const Job& job, Output output, bool accumulate,
                   const std::function<void()>& after_tile);
  bool HoldsBatch(const Job& job, const Batch& batch) const;
  void MultiplyBatch(const Command& command);
  void BeginTiles(const Pass& pass, std::span<Target> targets, bool accumulate, bool may_continue);
  void MultiplyTiles(const Pass& pass, std::span<const Target> targets, bool accumulate);
  void MultiplyStep(const Pass& pass, const Target& target, uint32_t count, bool accumulate);
  void LoadBlocks(const Pass& pass, const Tile& tile, uint32_t step);
  void CloseFeeds();
  void Preload(const Pass& pass, const Tile& tile);
  void LoadBias(const Pass& pass, const Tile& tile);
  void Store(const Job& job, const Output& output, const Target& target);
  void StoreHeld(const Job& job, const Output& output);

  Fences fences_;
  L1Feed l1a_{fences_};
  L1Feed l1b_{fences_};
  L1Feed l1_scales_[2] = {L1Feed(fences_), L1Feed(fences_)};  // By Side.
  L0Input l0a_{isa::Memory::kL0a, fences_.l0_read};
  L0Input l0b_{isa::Memory::kL0b, fences_.l0_read};
  L0Results results_{fences_};
  uint32_t l1_begin_ = 0;
  uint32_t l1_end_ = 0;
  bool l1_in_use_ = false;
  ColumnSlots bias_slots_;
  ColumnSlots word_slots_;
  Ticket bias_table_read_ = 0;
  bool is_finished_ = true;
};

}  // namespace aicsim::mm
