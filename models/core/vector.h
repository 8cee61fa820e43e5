// The vector unit. A repeat takes its operation's cycles or those of UB's banks, whichever are
// more.
#pragma once

#include "models/core/pipe.h"

namespace aicsim::models {

class Vector final : public Pipe {
 public:
  sc_core::sc_port<Ub> ub{"ub"};
  MemoryPort spr{"spr"};

  Vector(const sc_core::sc_module_name& name, Environment& environment)
      : Pipe(name, environment, isa::Pipe::kVector) {}

  void BeginBlock(Launch& launch, Milestone start) override {
    Pipe::BeginBlock(launch, start);
    ub->Restart();
  }

 private:
  void end_of_elaboration() override {
    Pipe::end_of_elaboration();
    Reach(*ub[0], *ub[0]);
  }

  bool TryInstruction(Operation& operation) override {
    const auto* work = std::get_if<isa::VectorWork>(&operation.description.work);
    const Platform& platform = environment().platform;
    Cost cost = work != nullptr ? VectorCost(platform, *work, ub->Feed(*work))
                                : MoveCost(operation.description);
    cost.occupancy += operation.mask_writes * platform.vector.mask_cycles;
    ub->StartVectorWork(operation.event.start, cost);
    return Perform(operation, cost);
  }
};

}  // namespace aicsim::models
