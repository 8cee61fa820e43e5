#include "models/simulation_context.h"

// The SystemC library refers to this, though only its own main would call it.
extern "C" [[gnu::weak]] int sc_main(int /*argc*/, char* /*argv*/[]) { return 1; }

namespace aicsim::models {

SimulationContext::SimulationContext()
    : outer_(sc_core::sc_curr_simcontext), context_(std::make_unique<sc_core::sc_simcontext>()) {
  sc_core::sc_curr_simcontext = context_.get();
}

SimulationContext::~SimulationContext() {
  context_.reset();
  sc_core::sc_curr_simcontext = outer_;
}

}  // namespace aicsim::models
