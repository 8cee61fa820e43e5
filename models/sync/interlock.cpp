#include "models/sync/interlock.h"

#include <bit>

#include "models/core/pipe.h"

namespace aicsim::models {

Interlock::Interlock(const sc_core::sc_module_name& name, CoreId core)
    : sc_module(name), core_(core) {
  SC_METHOD(OnWake);
  sensitive << wake_;
  dont_initialize();
}

void Interlock::OnWake() {
  MarkAllRunnable();
  Resume(isa::Pipe::kScalar);
}

void Interlock::Attach(Pipe& pipe) {
  by_pipe_[Index(pipe.which())] = &pipe;
  pipes_.insert(std::ranges::upper_bound(pipes_, pipe.which(), {}, &Pipe::which), &pipe);
}

void Interlock::BeginBlock() {
  if (!flags_) flags_ = std::make_unique<Flags>();
  mutexes_ = {};
}

void Interlock::Reset() {
  wake_.cancel();
  runnable_ = 0;
  flags_.reset();
}

void Interlock::MarkAllRunnable() {
  for (const Pipe* pipe : pipes_) MarkRunnable(pipe->which());
}

void Interlock::Advance() {
  while (runnable_ != 0) {
    Pipe& pipe = *by_pipe_[std::countr_zero(runnable_)];
    runnable_ &= runnable_ - 1;
    if (pipe.head() != nullptr) pipe.Advance();
  }
}

void Interlock::Resume(isa::Pipe which) {
  MarkRunnable(which);
  Advance();
  pipe(isa::Pipe::kScalar)->OnQueuesMoved();
}

}  // namespace aicsim::models
