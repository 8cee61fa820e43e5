// Takes results out of L0C, to GM, L1 or UB, and can trail the cube as it does so.
#pragma once

#include "models/core/gm_pipe.h"

namespace aicsim::models {

class Fixpipe final : public GmPipe {
 public:
  sc_core::sc_port<L0c> l0c{"l0c"};
  MemoryPort fb{"fb"}, l1{"l1"}, ub{"ub"};

  Fixpipe(const sc_core::sc_module_name& name, Environment& environment)
      : GmPipe(name, environment, isa::Pipe::kFixpipe) {}

 private:
  void end_of_elaboration() override;
  bool TryInstruction(Operation& operation) override;
  bool TryStart(Operation& operation);

  std::vector<EventId> after_;
};

}  // namespace aicsim::models
