// A kernel's code as the host runs it for one core: what must be in place while it runs, and gone
// while another core's does.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "models/core/instrumentation.h"
#include "models/diagnosis/crash_guard.h"
#include "models/kernel.h"

namespace aicsim::models {

class NativeKernel {
 public:
  // For a new block.
  void Load(const Kernel& kernel, isa::CoreKind kind);
  // Between Enter and Leave. The library's state ends with it.
  void Call();
  void DropLibraryState() { library_states_.clear(); }

  void Enter();
  void Leave();

  // A trap between Enter and Leave jumps here.
  CrashLanding& landing() { return landing_; }
  // The machine operations of the kernel's own code since the last call.
  ScalarOperations TakeOperations() { return std::exchange(context_.operations, {}); }
  void* LibraryState(const void* key, void* (*make)(), void (*destroy)(void*));

 private:
  struct KeyedState {
    const void* key;
    std::unique_ptr<void, void (*)(void*)> state;
  };

  void SwapBlockLocals();

  AicsimCore context_;
  const CoreProgram* program_ = nullptr;
  std::vector<std::byte> block_local_;
  std::vector<KeyedState> library_states_;
  CrashLanding landing_;
};

}  // namespace aicsim::models
