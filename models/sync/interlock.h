// What the pipes of one core wait for each other with: event flags, mutexes and barriers.
#pragma once

#include <array>
#include <memory>
#include <systemc>
#include <vector>

#include "models/sync/flags.h"

namespace aicsim::models {

class Pipe;

class Interlock : public sc_core::sc_module, public sc_core::sc_interface {
 public:
  Interlock(const sc_core::sc_module_name& name, CoreId core);

  CoreId core() const { return core_; }
  Flags& flags() { return *flags_; }
  Mutex& mutex(int id) { return mutexes_[id]; }

  // Each pipe that is bound to it says so once.
  void Attach(Pipe& pipe);
  const std::vector<Pipe*>& pipes() const { return pipes_; }
  // Null where the core has no such pipe.
  Pipe* pipe(isa::Pipe which) const { return by_pipe_[Index(which)]; }

  void BeginBlock();
  // After a fault.
  void Reset();

  void MarkRunnable(isa::Pipe which) { runnable_ |= 1U << Index(which); }
  void MarkAllRunnable();
  // Schedules all that can be in the pipes marked runnable, and in those that they release.
  void Advance();
  // The same from outside the kernel's code, which may then go on too.
  void Resume(isa::Pipe which);
  // Makes the pipes that stand at a cross-core flag try again.
  sc_core::sc_event& wake() { return wake_; }

 private:
  SC_HAS_PROCESS(Interlock);

  void OnWake();

  CoreId core_;
  unsigned runnable_ = 0;
  std::array<Pipe*, isa::kPipeCount> by_pipe_{};
  std::vector<Pipe*> pipes_;
  sc_core::sc_event wake_;
  std::unique_ptr<Flags> flags_;  // Large, so made for the first block.
  std::array<Mutex, Mutex::kIds> mutexes_;
};

}  // namespace aicsim::models
