#include "models/core/core.h"

#include "models/environment.h"

namespace aicsim::models {

Core::Core(const sc_core::sc_module_name& name, CoreId core_id, Environment& shared,
           CrossCore& signals, const isa::Memories& reachable)
    : sc_module(name),
      id(core_id),
      environment(shared),
      cross_core(signals),
      memories(reachable),
      unit_flags(core_kind() == isa::CoreKind::kCube
                     ? memories.target.memory_bytes[Index(isa::Memory::kL0c)]
                     : 0),
      data_cache(*this),
      scalar_("scalar_unit", *this) {
  for (int index = 0; index < isa::kPipeCount; ++index) {
    const auto which = static_cast<isa::Pipe>(index);
    if (!HasPipe(memories.target.arch, core_kind(), which)) continue;
    by_pipe_[index] = std::make_unique<PipeUnit>(Name(which), *this, which);
    pipes_.push_back(by_pipe_[index].get());
  }
}

void Core::BeginBlock(const BlockPosition& position, Milestone start) {
  for (PipeUnit* unit : pipes_) unit->BeginBlock(start);
  mutexes = {};
  unit_flags.ForgetTimes();
  for (Observer* observer : environment.observers) observer->OnBlockBegin(id, position, start.time);
}

void Core::EndBlock() {
  flags.EndBlock(id, environment.findings);
  modes_left_.EndBlock(registers, id, environment.findings);
  if (const auto site = unit_flags.FilledAt()) {
    environment.findings.Add(
        {.severity = isa::Severity::kWarning,
         .kind = isa::FaultKind::kState,
         .message = "L0C blocks are still marked full at the end of the kernel, so a later Mmad "
                    "with the unit flag would hang",
         .hint = "read all that a Mmad with unitFlag 3 wrote, with a Fixpipe with unitFlag 3",
         .locations = {{*site, "marked full here"}},
         .core = CoreName(id)});
  }
  for (Observer* observer : environment.observers) observer->OnBlockEnd(id, registers);
}

void Core::MarkAllRunnable() {
  for (int index = 0; index < isa::kPipeCount; ++index) {
    if (by_pipe_[index]) runnable_ |= 1U << index;
  }
}

void Core::WakeWaiters() {
  for (PipeUnit* unit : pipes_) {
    if (unit->head() != nullptr && unit->head()->event.kind == EventKind::kCrossCoreWait)
      unit->Wake();
  }
}

void Core::NoteGmTraffic(const isa::Description& description, Cycles time) {
  for (const isa::Access& access : description.accesses) {
    if (access.at.memory != isa::Memory::kGm ||
        std::count(recent_gm_.begin(), recent_gm_.end(), access.begin()) > 0)
      continue;
    recent_gm_[next_recent_++ % recent_gm_.size()] = access.begin();
    environment.last_progress = time;
  }
}

}  // namespace aicsim::models
