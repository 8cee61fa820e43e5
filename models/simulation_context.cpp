#include "models/simulation_context.h"

#include <utility>

// The SystemC library refers to this, though only its own main would call it.
extern "C" [[gnu::weak]] int sc_main(int /*argc*/, char* /*argv*/[]) { return 1; }

namespace aicsim::models {

SimulationContext::SimulationContext() : context_(std::make_unique<sc_core::sc_simcontext>()) {
  Enter();
}

SimulationContext::~SimulationContext() {
  context_.reset();
  Leave();
}

void SimulationContext::Enter() {
  outer_ = std::exchange(sc_core::sc_curr_simcontext, context_.get());
}

void SimulationContext::Leave() { sc_core::sc_curr_simcontext = outer_; }

}  // namespace aicsim::models
