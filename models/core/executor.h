// Computes what instructions compute, apart from when they do it.
//
// A cube core's instructions are held back and run in long batches, one host thread per core. That
// keeps a core's buffers in the host's cache and uses every host core. Any access that could tell
// the difference first settles the batches, so the bytes are those of running each one at once.
// Full batches run in the background, while the simulation fills the next ones.
#pragma once

#include <memory>
#include <vector>

#include "isa/cube/read_ahead.h"
#include "isa/description.h"
#include "isa/instruction.h"
#include "isa/memories.h"
#include "models/memory/global_memory.h"
#include "models/observer.h"

namespace aicsim::models {

class Executor {
 public:
  Executor(GlobalMemory& gm, int cores, int threads, bool timing_only);
  ~Executor();

  void Run(CoreId core, const isa::Memories& memories, const isa::InstructionType& type,
           const void* instruction, const isa::Description& description);

  // Before the scalar unit touches these bytes itself.
  void SettleFor(const isa::Access& access);
  void Settle();

  bool timing_only() const { return timing_only_; }
  // False if a timing-only run has skipped a write to these bytes.
  bool IsComputed(CoreId core, const isa::Access& access) const;

 private:
  struct Step {
    const isa::InstructionType* type;
    const isa::Memories* memories;
  };
  struct Batch {
    std::vector<Step> steps;
    std::vector<uint64_t> instructions;
    std::vector<isa::ReadAhead::Read> gm_reads;
  };
  struct HeldWrite {
    CoreId core;
    isa::Access access;
  };
  struct HeldTraffic {
    const Allocation* allocation;
    isa::ByteRange read;
    std::vector<HeldWrite> writes;
  };
  struct Round {
    std::vector<Batch> batches;  // By group.
    std::vector<HeldTraffic> traffic;
    size_t instructions = 0;
    size_t writes = 0;

    bool Conflicts(CoreId core, const isa::Access& access) const;
    // Leaves the batches to RunBatch.
    void Forget() {
      traffic.clear();
      instructions = writes = 0;
    }
  };
  struct Threads;

  bool Conflicts(CoreId core, const isa::Access& access) const;
  void Hold(CoreId core, const isa::Access& access);
  // Hands the held round to the threads, once they are done with the one before.
  void StartRound();
  void AwaitRound();
  void TakeBatches();
  static void RunBatch(Batch& batch);
  void Skip(CoreId core, const isa::Description& description);

  GlobalMemory& gm_;
  bool timing_only_;
  int thread_count_;
  Round held_;
  Round running_;
  std::unique_ptr<Threads> threads_;
  std::vector<std::array<isa::ByteRange, isa::kMemoryCount>> uncomputed_;  // Hulls, by core.
};

}  // namespace aicsim::models
