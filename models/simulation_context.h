// A SystemC scheduler of its own, for the modules made while it lives.
// The standard allows one elaboration per process. This is the only place that steps outside it.
#pragma once

#include <memory>
#include <systemc>

namespace aicsim::models {

class SimulationContext {
 public:
  SimulationContext();
  ~SimulationContext();
  SimulationContext(const SimulationContext&) = delete;
  SimulationContext& operator=(const SimulationContext&) = delete;

  // After this, events can be notified from outside.
  void EndElaboration() { context_->initialize(); }

  // It is SystemC's current one from its making until Leave, and must be again when it ends.
  void Enter();
  void Leave();

  class Visit {
   public:
    explicit Visit(SimulationContext& context) : context_(context) { context.Enter(); }
    ~Visit() { context_.Leave(); }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;

   private:
    SimulationContext& context_;
  };

 private:
  sc_core::sc_simcontext* outer_ = nullptr;
  std::unique_ptr<sc_core::sc_simcontext> context_;
};

}  // namespace aicsim::models
