#include "models/core/gm_pipe.h"

#include <utility>

namespace aicsim::models {

void GmPipe::BeginBlock(Launch& launch, Milestone start) {
  Pipe::BeginBlock(launch, start);
  window_free_ = 0;
}

void GmPipe::Reset() {
  Pipe::Reset();
  if (std::exchange(transferring_, false)) l2->Cancel(*this);
  served_.reset();
}

bool GmPipe::TryInstruction(Operation& operation) {
  return operation.touches_gm ? TryGmTransfer(operation)
                              : Perform(operation, MoveCost(operation.description));
}

bool GmPipe::TryGmTransfer(Operation& operation, Cycles earliest_release) {
  const Event& event = operation.event;
  const auto& work = std::get<isa::TransferWork>(operation.description.work);
  if (!std::exchange(transferring_, true)) {
    DepartEarly(event);
    l2->Submit({.core = event.core,
                .accesses = operation.accesses,
                .work = &work,
                .start = launch().ChipTime(event.start),
                .earliest_release = launch().ChipTime(earliest_release),
                .window_free = window_free_},
               *this);
  }
  if (!served_) return false;
  transferring_ = false;
  if (Ub* ub = own_ub()) ub->StartTransfer(work, event.start, *served_);
  return Perform(operation, *std::exchange(served_, std::nullopt));
}

void GmPipe::OnServed(const GmAnswer& answer) {
  served_ = answer.cost;
  window_free_ = answer.window_free;
  interlock->Resume(which());
}

}  // namespace aicsim::models
