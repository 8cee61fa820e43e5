// Runs a kernel's code natively, and hands what it issues to the pipes.
// It keeps its own time, ahead of SystemC's, until a queue is full or it needs a result.
// It is a pipe itself, of one entry: its own loads, stores and waits hold it up.
#pragma once

#include <functional>
#include <optional>

#include "isa/registers.h"
#include "models/core/function_recorder.h"
#include "models/core/native_kernel.h"
#include "models/core/pipe.h"
#include "models/diagnosis/mode_watch.h"
#include "models/memory/data_cache.h"
#include "models/memory/instruction_cache.h"
#include "models/memory/l2.h"
#include "models/sync/auto_sync.h"

namespace aicsim::models {

class Scalar final : public Pipe, private L2::Client {
 public:
  sc_core::sc_port<Pipe, 0> queues{"queues"};
  sc_core::sc_port<L2> l2{"l2"};
  MemoryPort ub{"ub"}, spr{"spr"};
  // What only a debugger's view reaches.
  sc_core::sc_port<OnChipMemory, 0> debug{"debug"};

  Scalar(const sc_core::sc_module_name& name, Environment& environment);

  // The unit whose kernel code is running, if any.
  static Scalar* Running() { return running_; }

  // `done` is called when the block has ended and SystemC's time has caught up.
  void Start(Launch& launch, const BlockPosition& position, Milestone start,
             std::function<void(Milestone)> done);
  // Leaves the whole core as new, after a fault. The kernel's frames are not unwound.
  void Abort();
  // A cross-core counter has gained.
  void WakeWaiters();

  // The rest is for the running kernel. Faults are thrown as KernelFault.
  using Pipe::environment;
  using Pipe::launch;
  using Pipe::memories;
  CoreId core() const { return core_; }
  const isa::Target& target() const { return memories().target; }
  const BlockPosition& position() const { return position_; }
  Cycles time() const { return time_; }
  bool Has(isa::Pipe pipe) const { return queue_of_[Index(pipe)] != nullptr; }
  DataCache& data_cache() { return data_cache_; }
  InstructionCache& instruction_cache() { return instruction_cache_; }
  NativeKernel& kernel() { return kernel_; }
  FunctionRecorder& recorder() { return recorder_; }
  // The place in program order of the latest operation.
  uint64_t sequence() const { return sequence_; }
  const isa::Registers& registers() const { return registers_; }
  isa::Registers& WriteRegisters();
  void WriteMask(uint64_t high, uint64_t low);
  // Grows with each branch and each operation submitted. Loads with none between travel together.
  uint64_t turns() const { return turns_; }

  void Issue(const isa::InstructionType& type, const void* instruction, bool on_tensors = true);
  void IssueClobber(const isa::InstructionType& type, const void* instruction);
  // A flag, a barrier or a lock, which models/sync/sync_calls.h has checked.
  void IssueSync(EventKind kind, isa::Pipe pipe, Flag flag, bool automatic = false);
  // A flag and its wait, with an id that no kernel can name.
  void AutoFlag(isa::Pipe from, isa::Pipe to);
  // Waits, if auto-sync would, for the pipes that `access` depends on.
  void AutoSyncScalar(const isa::Access& access);

  // Waits until the pipe's work so far has been computed, which orders nothing on the chip.
  void AwaitResults(isa::Pipe which);

  // For the unit's own accesses: an operation to describe, cost and then Submit.
  Operation& Prepare(EventKind kind, isa::Pipe pipe, Cycles issue_cycles);
  void Submit(Operation& operation);
  // Waits until L2 has served this line, and returns the stall.
  Cycles ReachGm(const isa::Access& line);
  // When the core has the translation of one of the runtime's mappings.
  Cycles Translate(isa::ByteRange mapping);
  void LoadArguments();
  // How long a load from UB would now wait for the vector unit to pause.
  Cycles WaitForUb();

  // Adds `cycles`, and the kernel's own operations so far, to the time.
  void Spend(Cycles cycles);
  // Adds the work of a library.
  void Spend(const ScalarOperations& operations);
  // Adds the wait for one slow operation, which counts as busy time.
  void Stall(Cycles cycles);
  void Report(isa::Severity severity, isa::FaultKind kind, std::string message,
              std::string hint = {});
  [[noreturn]] void Halt(Finding finding);
  [[noreturn]] void Halt(isa::FaultKind kind, std::string message, std::string hint = {});

 private:
  SC_HAS_PROCESS(Scalar);

  void end_of_elaboration() override;
  bool TryInstruction(Operation& operation) override;
  void OnQueuesMoved() override;
  void OnServed(const GmAnswer& answer) override;

  void Run();
  void RunBlock();
  void FinishBlock();
  Cycles Price(const ScalarOperations& operations);
  void Pass(Cycles cycles);
  void CheckBudget();
  void Describe(Operation& operation, const isa::InstructionType& type, const void* instruction);
  void FetchCode(const Event& event);
  void AwaitRoom(const Pipe& pipe);
  void StallUntil(const Milestone& milestone);
  // Lets the other cores catch up with this unit's time.
  void Synchronize();
  void Yield();

  static inline Scalar* running_ = nullptr;

  Cycles time_ = 0;
  Cycles unreported_ = 0;  // Work since the last event.
  Cycles own_work_ = 0;    // The part of that in the kernel's own code.
  Cycles stalled_ = 0;     // And the part in which no code ran.
  Cycles total_work_ = 0;
  Cycles next_budget_check_ = 0;
  Milestone running_since_;
  uint64_t sequence_ = 0;
  uint64_t turns_ = 0;
  uint32_t clobbers_ = 0;
  uint32_t mask_writes_ = 0;  // Since the last entry of the vector pipe.
  CoreId core_ = 0;
  bool auto_syncs_ = false;
  bool aborted_ = false;
  std::array<Pipe*, isa::kPipeCount> queue_of_{};
  const Pipe* awaited_ = nullptr;
  Cycles gm_stall_ = 0;
  float gm_walk_ = 0;  // The part of it for a table walk, until an event has taken it.
  BlockPosition position_;
  std::function<void(Milestone)> done_;
  sc_core::sc_event resume_;
  sigjmp_buf restart_;
  NativeKernel kernel_;
  isa::Registers registers_;
  ModeWatch modes_left_;
  DataCache data_cache_;
  InstructionCache instruction_cache_;
  AutoSync auto_sync_;
  FunctionRecorder recorder_{*this};
};

}  // namespace aicsim::models
