#include "models/core/mte.h"

namespace aicsim::models {
namespace {

const isa::Access* InL1(const Operation& operation) {
  for (const isa::Access& access : operation.accesses) {
    if (access.at.memory == isa::Memory::kL1) return &access;
  }
  return nullptr;
}

}  // namespace

void Mte2::end_of_elaboration() {
  Pipe::end_of_elaboration();
  if (l1.size() > 0) Reach(*l1[0], *l1[0]);
}

bool Mte2::TryInstruction(Operation& operation) {
  if (!GmPipe::TryInstruction(operation)) return false;
  if (const isa::Access* written = InL1(operation)) {
    const Event& event = operation.event;
    l1->banks().Write(*written, event.end() - event.cost.occupancy, event.end());
  }
  return true;
}

void Mte1::end_of_elaboration() {
  Pipe::end_of_elaboration();
  Reach(*l1[0], *l1[0]);
}

void Mte1::BeginBlock(Launch& launch, Milestone start) {
  Pipe::BeginBlock(launch, start);
  l1->banks().Restart();
}

bool Mte1::TryInstruction(Operation& operation) {
  Cost cost = MoveCost(operation.description);
  if (const isa::Access* read = InL1(operation)) {
    const Cycles lost = l1->banks().Read(*read, operation.event.start, cost.occupancy);
    cost.occupancy += lost;
    cost.lost[isa::Index(Penalty::kBankConflict)] = static_cast<float>(lost);
  }
  return Perform(operation, cost);
}

}  // namespace aicsim::models
