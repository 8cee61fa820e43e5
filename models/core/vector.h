// The vector unit. A repeat takes its operation's cycles or those of UB's banks, whichever are
// more. A vector function takes what the model in models/timing/vf/ gives it.
#pragma once

#include "isa/reg/function.h"
#include "models/core/pipe.h"
#include "models/diagnosis/register_findings.h"
#include "models/simt/simt_unit.h"
#include "models/timing/vf/fused_loop.h"

namespace aicsim::models {

class Vector final : public Pipe {
 public:
  sc_core::sc_port<Ub> ub{"ub"};
  MemoryPort spr{"spr"};
  sc_core::sc_port<L2> l2{"l2"};  // Only SIMT threads reach GM.

  Vector(const sc_core::sc_module_name& name, Environment& environment)
      : Pipe(name, environment, isa::Pipe::kVector) {}

  void BeginBlock(Launch& launch, Milestone start) override {
    Pipe::BeginBlock(launch, start);
    ub->Restart();
    fused_loop_.End();
    if (simt_ && start.event == kLaunchStart) simt_->BeginLaunch();
  }

  void Reset() override {
    Pipe::Reset();
    if (simt_) simt_->Reset();
  }

  SimtUnit& simt() {
    if (!simt_) simt_.emplace(environment(), memories(), *l2[0], *interlock[0]);
    return *simt_;
  }

 private:
  void end_of_elaboration() override {
    Pipe::end_of_elaboration();
    Reach(*ub[0], *ub[0]);
  }

  bool TryInstruction(Operation& operation) override {
    if (std::holds_alternative<isa::RegisterWork>(operation.description.work) &&
        !environment().timing_only && !Rehearse(operation))
      return false;
    if (std::holds_alternative<isa::SimtWork>(operation.description.work)) [[unlikely]]
      return TryThreads(operation);
    Cost cost = CostOf(operation);
    cost.occupancy += operation.mask_writes * environment().platform.vector.mask_cycles;
    ub->StartVectorWork(operation.event.start, cost);
    return Perform(operation, cost);
  }

  static isa::reg::VectorFunction& FunctionIn(Operation& operation) {
    return *reinterpret_cast<isa::reg::VectorFunction*>(operation.instruction);
  }

  // False at a fault.
  bool Rehearse(Operation& operation) {
    try {
      FunctionIn(operation).Rehearse(memories(), rehearsal_, operation.description);
      operation.accesses = operation.description.accesses;
    } catch (const isa::reg::CallFault& fault) {
      launch().Stop(FindingOf(fault, operation.event.core));
      return false;
    }
    return true;
  }

  bool TryThreads(Operation& operation) {
    if (simt_->is_idle()) DepartEarly(operation.event);
    const std::optional<Cost> cost = simt_->TryRun(operation, launch());
    return cost && Perform(operation, *cost);
  }

  Cost CostOf(Operation& operation) {
    const isa::Work& work = operation.description.work;
    if (const auto* call = std::get_if<isa::VectorWork>(&work)) {
      const Cost cost = VectorCost(environment().platform, *call, ub->Feed(*call));
      return call->loop == 0 ? cost : fused_loop_.Add(*call, cost);
    }
    if (const auto* function = std::get_if<isa::RegisterWork>(&work)) {
      operation.event.function = &environment().function_timer.Time(
          *function->program, FunctionIn(operation).function->number);
      ub->Spare(operation.event.function->spare_ub_cycles);
      return operation.event.function->AsCost();
    }
    return MoveCost(operation.description);
  }

  isa::reg::Rehearsal rehearsal_;
  vf::FusedLoop fused_loop_{environment().function_timer};
  std::optional<SimtUnit> simt_;
};

}  // namespace aicsim::models
