#include "models/chip.h"

#include <fmt/core.h>

#include "isa/errors.h"
#include "models/core/ai_core.h"
#include "models/diagnosis/crash_guard.h"
#include "models/dispatcher.h"
#include "models/memory/hbm.h"
#include "models/simulation_context.h"

namespace aicsim::models {

class Chip::Top : public sc_core::sc_module {
 public:
  Top(const sc_core::sc_module_name& name, const ChipSurroundings& surroundings)
      : sc_module(name),
        environment_(surroundings),
        dispatcher_("dispatcher", environment_),
        l2_("l2", environment_.platform, environment_.timebase, environment_.translation,
            !surroundings.bind_memory) {
    for (int group = 0; group < environment_.platform.cube_cores; ++group) {
      cores_.push_back(std::make_unique<AiCore>(fmt::format("core{}", group).c_str(), environment_,
                                                group, dispatcher_.scalars, l2_));
    }
    if (surroundings.bind_memory) {
      hbm_ = surroundings.bind_memory(l2_.socket);
    } else {
      const auto hbm = std::make_shared<Hbm>("hbm", environment_.platform, environment_.timebase);
      l2_.socket.bind(hbm->socket);
      hbm_ = hbm;
    }
  }

  // SystemC looks for what it is to forget from the newest on.
  ~Top() override {
    while (!cores_.empty()) cores_.pop_back();
  }

  LaunchId Submit(LaunchRequest request) { return dispatcher_.Submit(std::move(request)); }
  void Settle() { environment_.executor.Settle(); }
  void HostWrite(isa::ByteRange range) {
    l2_.HostWrite(range,
                  environment_.start == Start::kWarm || environment_.platform.l2_policy.warm_start);
  }
  void Prefetch(isa::ByteRange range) { l2_.Prefetch(range); }
  void HostFree(isa::ByteRange range) {
    l2_.HostFree(range);
    environment_.translation.Unmap(range);
  }

  LaunchOutcome RunUntilALaunchEnds() {
    try {
      const CrashGuard guard;
      if (dispatcher_.is_idle() && !dispatcher_.has_outcome()) RestartTime();
      while (!dispatcher_.has_outcome()) {
        if (!Step()) dispatcher_.StopStuckLaunch();
      }
    } catch (const sc_core::sc_report& report) {
      // SystemC makes one of whatever a process throws, such as a bound memory's error.
      environment_.executor.Settle();  // Its threads must not outlive the memories.
      throw InputError(*report.get_msg() != '\0' ? report.get_msg() : report.get_msg_type());
    } catch (...) {
      environment_.executor.Settle();
      throw;
    }
    environment_.executor.Settle();
    LaunchOutcome outcome = dispatcher_.TakeOutcome();
    faulted_ = faulted_ || outcome.fault;
    return outcome;
  }

 private:
  void RestartTime() {
    // The transfers of a launch that faulted may still be on their way.
    while (l2_.is_busy()) Step();
    environment_.timebase.Restart();
    if (std::exchange(faulted_, false)) environment_.operations.ReturnAll();
    l2_.RestartTime();
    environment_.translation.RestartTime();
    dispatcher_.RestartTime();
  }

  // False if nothing can move. A bound memory may have a clock that never stops, so SystemC's
  // running out of events does not tell.
  bool Step() {
    if (!sc_core::sc_pending_activity()) {
      if (l2_.is_busy()) throw InputError("the bound memory left a request unanswered");
      return false;
    }
    if (l2_.is_busy() || environment_.timebase.has_alarm()) {
      sc_core::sc_start(
          sc_core::sc_time_to_pending_activity() + sc_core::sc_time(1, sc_core::SC_MS),
          sc_core::SC_EXIT_ON_STARVATION);
      return true;
    }
    if (!sc_core::sc_pending_activity_at_current_time()) return false;
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
    return true;
  }

  Environment environment_;
  Dispatcher dispatcher_;
  L2 l2_;
  std::shared_ptr<void> hbm_;
  std::vector<std::unique_ptr<AiCore>> cores_;
  bool faulted_ = false;  // Since the chip was last idle.
};

struct Chip::Simulation {
  explicit Simulation(const ChipSurroundings& surroundings) : top("chip", surroundings) {
    context.EndElaboration();
    context.Leave();
  }
  ~Simulation() { context.Enter(); }

  SimulationContext context;
  Top top;
};

Chip::Chip(const ChipSurroundings& surroundings)
    : simulation_(std::make_unique<Simulation>(surroundings)) {}

Chip::~Chip() = default;

LaunchId Chip::Submit(LaunchRequest request) {
  const SimulationContext::Visit visit(simulation_->context);
  return simulation_->top.Submit(std::move(request));
}

LaunchOutcome Chip::RunUntilALaunchEnds() {
  const SimulationContext::Visit visit(simulation_->context);
  return simulation_->top.RunUntilALaunchEnds();
}

void Chip::Settle() { simulation_->top.Settle(); }

void Chip::HostWrite(isa::ByteRange range) { simulation_->top.HostWrite(range); }

void Chip::Prefetch(isa::ByteRange range) { simulation_->top.Prefetch(range); }

void Chip::HostFree(isa::ByteRange range) { simulation_->top.HostFree(range); }

}  // namespace aicsim::models
