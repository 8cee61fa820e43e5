#include "models/core/cube.h"

namespace aicsim::models {

void Cube::end_of_elaboration() {
  Pipe::end_of_elaboration();
  Reach(*l0c[0], *l0c[0]);
}

void Cube::BeginBlock(Launch& launch, Milestone start) {
  Pipe::BeginBlock(launch, start);
  idle_since_ = 0;
  l0c->unit_flags().ForgetTimes();
}

void Cube::EndBlock() {
  const auto site = l0c->unit_flags().FilledAt();
  if (!site) return;
  launch().findings().Add(
      {.severity = isa::Severity::kWarning,
       .kind = isa::FaultKind::kState,
       .message = "L0C blocks are still marked full at the end of the kernel, so a later Mmad "
                  "with the unit flag would hang",
       .hint = "read all that a Mmad with unitFlag 3 wrote, with a Fixpipe with unitFlag 3",
       .locations = {{*site, "marked full here"}},
       .core = CoreName(interlock->core())});
}

void Cube::Reset() {
  Pipe::Reset();
  l0c->unit_flags().Clear();
}

bool Cube::TryInstruction(Operation& operation) {
  Event& event = operation.event;
  const Platform& platform = environment().platform;
  const auto ahead = l0c->unit_flags().TryAcquire(operation, after_);
  if (!ahead) return false;

  const Trailing trailing = ahead->Behind(platform.sync.unit_flag_cycles);
  Delay(event, {trailing.earliest_start, ahead->event}, Cause::kUnitFlag);
  const auto* work = std::get_if<isa::CubeWork>(&operation.description.work);
  const Cost cost = work != nullptr ? CubeCost(platform.cube, *work, event.start - idle_since_)
                                    : kEmptyInstructionCost;
  Delay(event, {trailing.Start(cost.occupancy), ahead->event}, Cause::kUnitFlag);
  if (!Perform(operation, cost)) return false;
  idle_since_ = event.released();
  if (l0c->unit_flags().Release(operation)) interlock->MarkRunnable(isa::Pipe::kFixpipe);
  return true;
}

}  // namespace aicsim::models
