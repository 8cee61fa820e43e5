// The cube unit. It is slow to wake once it has stood idle, and can trail Fixpipe through L0C.
#pragma once

#include "models/core/pipe.h"

namespace aicsim::models {

class Cube final : public Pipe {
 public:
  MemoryPort l0a{"l0a"}, l0b{"l0b"}, bt{"bt"};
  MemoryPort l0a_mx{"l0a_mx"}, l0b_mx{"l0b_mx"};
  sc_core::sc_port<L0c> l0c{"l0c"};

  Cube(const sc_core::sc_module_name& name, Environment& environment)
      : Pipe(name, environment, isa::Pipe::kCube) {}

  void BeginBlock(Launch& launch, Milestone start) override;
  void EndBlock() override;
  void Reset() override;

 private:
  void end_of_elaboration() override;
  bool TryInstruction(Operation& operation) override;

  Cycles idle_since_ = 0;
  std::vector<EventId> after_;
};

}  // namespace aicsim::models
