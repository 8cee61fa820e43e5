// The memory transfer engines. They differ only in what they join.
#pragma once

#include "models/core/gm_pipe.h"

namespace aicsim::models {

// From GM into the core. It also fills L1.
class Mte2 final : public GmPipe {
 public:
  sc_core::sc_port<L1, 1, sc_core::SC_ZERO_OR_MORE_BOUND> l1{"l1"};
  MemoryPort l0a{"l0a"}, l0b{"l0b"}, ub{"ub"};

  Mte2(const sc_core::sc_module_name& name, Environment& environment)
      : GmPipe(name, environment, isa::Pipe::kMte2) {}

 private:
  void end_of_elaboration() override;
  bool TryInstruction(Operation& operation) override;
};

// From L1 to the cube's inputs, or to UB.
class Mte1 final : public Pipe {
 public:
  sc_core::sc_port<L1> l1{"l1"};
  MemoryPort l0a{"l0a"}, l0b{"l0b"}, bt{"bt"}, ub{"ub"};
  MemoryPort l0a_mx{"l0a_mx"}, l0b_mx{"l0b_mx"};

  Mte1(const sc_core::sc_module_name& name, Environment& environment)
      : Pipe(name, environment, isa::Pipe::kMte1) {}

  void BeginBlock(Launch& launch, Milestone start) override;

 private:
  void end_of_elaboration() override;
  bool TryInstruction(Operation& operation) override;
};

// Out of the core: from UB or L1 to GM, or from UB to L1.
class Mte3 final : public GmPipe {
 public:
  MemoryPort ub{"ub"}, l1{"l1"};

  Mte3(const sc_core::sc_module_name& name, Environment& environment)
      : GmPipe(name, environment, isa::Pipe::kMte3) {}
};

}  // namespace aicsim::models
