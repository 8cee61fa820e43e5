// The cube core's half of every Matmul object of a block. It turns commands into instructions.
#pragma once

#include <functional>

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
};

class Engine {
 public:
  // Of the running block.
  static Engine& Get() { return core::BlockState<Engine>(); }

  // kAll calls `after_tile` when it has issued a tile's store.
  void Execute(const Command& command, const std::function<void()>& after_tile = {});
  // Whether the command must wait until the other vector core has taken its result out of L0C.
  bool IsBlocked(const Command& command) const;

  // Around a copy into L1 that is not the engine's.
  void AwaitL1Readers() { fences_.l1_read.Order(); }
  void AwaitL1Writers() { fences_.l1_filled.Order(); }
  // Leaves no flag set.
  void Drain() { fences_.Drain(); }

 private:
  // Two tiles' worth of a vector along N.
  struct ColumnSlots {
    uint32_t address = 0;
    uint32_t bytes = 0;  // Of each.
    Ticket read[2] = {};
    uint32_t last = 0;

    isa::Operand Next(Fence& fence);
  };

  struct Pass {
    explicit Pass(const Job& of) : job(of), a(of, Side::kA), b(of, Side::kB) {}

    const Job& job;
    Source a;
    Source b;
  };

  void LayOutL1(const Pass& pass, bool with_bias);
  void Spend(const Job& job, double cycles) const;
  void MultiplyAll(const Job& job, Output output, bool accumulate,
                   const std::function<void()>& after_tile);
  void MultiplyBatch(const Command& command);
  Sums& BeginTile(const Pass& pass, const Tile& tile, bool accumulate, bool may_continue);
  void MultiplyTile(const Pass& pass, const Tile& tile, const Sums& sums, bool accumulate,
                    const Tile* next);
  void LoadBlocks(const Pass& pass, const Region& a, const Region& b);
  void LoadBias(const Pass& pass, const Tile& tile);
  void Store(const Job& job, const Output& output);

  Fences fences_;
  L1Feed l1a_{fences_};
  L1Feed l1b_{fences_};
  L0Input l0a_{isa::Memory::kL0a, fences_.l0_read};
  L0Input l0b_{isa::Memory::kL0b, fences_.l0_read};
  L0Results results_{fences_};
  uint32_t l1_begin_ = 0;
  uint32_t l1_end_ = 0;
  bool l1_in_use_ = false;
  ColumnSlots bias_slots_;
  ColumnSlots word_slots_;
  Content bias_table_;
  Ticket bias_table_read_ = 0;
  std::vector<bool> has_run_;  // By object.
};

}  // namespace aicsim::mm
