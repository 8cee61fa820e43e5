#include "models/core/fixpipe.h"

namespace aicsim::models {

void Fixpipe::end_of_elaboration() {
  Pipe::end_of_elaboration();
  Reach(*l0c[0], *l0c[0]);
}

bool Fixpipe::TryInstruction(Operation& operation) {
  if (!(is_transferring() ? TryGmTransfer(operation) : TryStart(operation))) return false;
  if (l0c->unit_flags().Release(operation)) interlock->MarkRunnable(isa::Pipe::kCube);
  return true;
}

bool Fixpipe::TryStart(Operation& operation) {
  Event& event = operation.event;
  const auto ahead = l0c->unit_flags().TryAcquire(operation, after_);
  if (!ahead) return false;

  const Trailing trailing = ahead->Behind(environment().platform.sync.unit_flag_cycles);
  Delay(event, {trailing.earliest_start, ahead->event}, Cause::kUnitFlag);
  if (operation.touches_gm) return TryGmTransfer(operation, trailing.earliest_release);
  const Cost cost = MoveCost(operation.description);
  Delay(event, {trailing.Start(cost.occupancy), ahead->event}, Cause::kUnitFlag);
  return Perform(operation, cost);
}

}  // namespace aicsim::models
