// Runs a kernel's code natively, and hands what it issues to the pipes.
// It keeps its own time, ahead of SystemC's, until a queue is full or it needs a result.
#pragma once

#include <functional>
#include <memory>
#include <systemc>
#include <vector>

#include "models/core/operation.h"
#include "models/diagnosis/crash_guard.h"
#include "models/diagnosis/finding.h"
#include "models/sync/auto_sync.h"

namespace aicsim::models {

class Core;
class Environment;
class PipeUnit;

class ScalarUnit : public sc_core::sc_module {
 public:
  ScalarUnit(const sc_core::sc_module_name& name, Core& core);

  // The unit whose kernel code is running, if any.
  static ScalarUnit* Running() { return running_; }

  // `done` is called when the block has ended and SystemC's time has caught up.
  void Start(const CoreProgram& program, const BlockPosition& position, Milestone start,
             std::function<void(Milestone)> done);
  void ResumeIfReleased();

  // The rest is for the running kernel. Faults are thrown as KernelFault.
  void Issue(const isa::InstructionType& type, const void* instruction);
  void SetFlag(isa::Pipe from, isa::Pipe to, int id);
  void WaitFlag(isa::Pipe from, isa::Pipe to, int id);
  void Barrier(isa::Pipe pipe);
  void BarrierAll();
  void CrossCoreFlag(EventKind kind, int mode, isa::Pipe pipe, int id);
  void MutexOperation(EventKind kind, isa::Pipe pipe, int id);

  // For the unit's own accesses: an operation to describe, cost and then Submit.
  Operation& Prepare(EventKind kind, isa::Pipe pipe, Cycles issue_cycles);
  void Submit(Operation& operation);
  // Waits, if auto-sync would, for the pipes that `access` depends on.
  void AutoSyncScalar(const isa::Access& access);
  // Lets the other cores catch up with this unit's time.
  void Synchronize();

  // Adds `cycles`, and the kernel's own operations so far, to the time.
  void Spend(Cycles cycles);
  void Report(isa::Severity severity, isa::FaultKind kind, std::string message,
              std::string hint = {});
  [[noreturn]] void Halt(Finding finding);
  [[noreturn]] void Halt(isa::FaultKind kind, std::string message, std::string hint = {});

  void* BlockState(const void* key, void* (*make)(), void (*destroy)(void*));

  Core& core() const { return core_; }
  const BlockPosition& position() const { return position_; }
  Cycles time() const { return time_; }
  bool in_block() const { return in_block_; }

 private:
  SC_HAS_PROCESS(ScalarUnit);

  struct LibraryState {
    const void* key;
    std::unique_ptr<void, void (*)(void*)> state;
  };

  void Run();
  void RunProgram();
  void EndBlock();
  void CheckBudget();
  bool AdmitsFlag(const char* call, isa::Pipe from, isa::Pipe to, int id);
  void SubmitSync(EventKind kind, isa::Pipe pipe, Flag flag, bool automatic = false);
  void AutoFlag(isa::Pipe from, isa::Pipe to);
  void AwaitRoom(const PipeUnit& pipe);
  void StallUntil(const Milestone& milestone);
  template <class Wait>
  void Yield(Wait&& wait);
  void Enter();
  void Leave();

  static inline ScalarUnit* running_ = nullptr;

  Core& core_;
  Environment& environment_;
  const CoreProgram* program_ = nullptr;
  BlockPosition position_;
  std::function<void(Milestone)> done_;
  bool in_block_ = false;
  bool auto_syncs_ = false;
  sc_core::sc_event start_;
  sc_core::sc_event resume_;
  const PipeUnit* awaited_ = nullptr;
  Cycles time_ = 0;
  Cycles unreported_ = 0;  // Work since the last event.
  Cycles total_work_ = 0;
  Cycles next_budget_check_ = 0;
  Milestone running_since_;
  uint64_t sequence_ = 0;
  AutoSync auto_sync_;
  AicsimCore context_;
  std::vector<std::byte> block_local_;
  std::vector<LibraryState> library_states_;
  CrashLanding landing_;
};

}  // namespace aicsim::models
