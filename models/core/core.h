// One cube core or vector core: a scalar unit, its pipes, and what they share.
#pragma once

#include <array>
#include <bit>
#include <memory>
#include <systemc>
#include <vector>

#include "isa/memories.h"
#include "isa/registers.h"
#include "models/core/pipe.h"
#include "models/core/scalar.h"
#include "models/diagnosis/mode_watch.h"
#include "models/memory/data_cache.h"
#include "models/sync/cross_core.h"
#include "models/sync/flags.h"
#include "models/sync/unit_flags.h"

namespace aicsim::models {

class Core : public sc_core::sc_module {
 public:
  Core(const sc_core::sc_module_name& name, CoreId core_id, Environment& shared, CrossCore& signals,
       const isa::Memories& reachable);

  const CoreId id;
  Environment& environment;
  CrossCore& cross_core;
  const isa::Memories memories;
  isa::Registers registers;
  Flags flags;
  std::array<Mutex, Mutex::kIds> mutexes;
  UnitFlags unit_flags;
  DataCache data_cache;

  isa::CoreKind core_kind() const { return memories.target.core; }
  bool Has(isa::Pipe which) const { return by_pipe_[Index(which)] != nullptr; }
  PipeUnit& pipe(isa::Pipe which) const { return *by_pipe_[Index(which)]; }
  const std::vector<PipeUnit*>& pipes() const { return pipes_; }
  ScalarUnit& scalar() { return scalar_; }

  void BeginBlock(const BlockPosition& position, Milestone start);
  void EndBlock();

  void MarkRunnable(isa::Pipe which) { runnable_ |= 1U << Index(which); }
  void MarkAllRunnable();
  // Schedules all that can be in the pipes marked runnable, and in those that they release.
  void Advance() {
    while (runnable_ != 0) {
      const int index = std::countr_zero(runnable_);
      runnable_ &= runnable_ - 1;
      if (by_pipe_[index]->head() != nullptr) by_pipe_[index]->Advance();
    }
  }
  // A cross-core counter has gained.
  void WakeWaiters();

  // Before each write of a mode register, so that a mode left on can be traced to its line.
  void NoteRegisterWrite() { modes_left_.BeforeWrite(registers); }

  // Traffic to a place in GM other than the last few counts as progress.
  void NoteGmTraffic(const isa::Description& description, Cycles time);

 private:
  std::array<std::unique_ptr<PipeUnit>, isa::kPipeCount> by_pipe_;
  std::vector<PipeUnit*> pipes_;
  ScalarUnit scalar_;
  ModeWatch modes_left_;
  unsigned runnable_ = 0;
  std::array<uint64_t, 8> recent_gm_{};
  size_t next_recent_ = 0;
};

}  // namespace aicsim::models
