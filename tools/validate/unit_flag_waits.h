// The vendor's profiler counts a pipe as busy while it waits on a unit flag; aicsim's does not.
#pragma once

#include <algorithm>
#include <array>
#include <map>

#include "sim/profile/profile.h"

namespace aicsim::validate {

class UnitFlagWaits : public models::Observer {
 public:
  void OnLaunchBegin(const models::Kernel& /*kernel*/, uint32_t /*blocks*/) override {
    cores_.clear();
  }

  void OnEvent(const models::Event& event) override {
    if (event.description == nullptr || event.description->unit_flag == isa::UnitFlag::kOff) return;
    Pipe& pipe = cores_[event.core][Index(event.pipe)];
    pipe.waited += std::max(event.start - std::max(event.ready, pipe.busy_until), 0.0);
    pipe.busy_until = event.end();
  }

  void AddTo(sim::LaunchProfile& launch) {
    for (sim::CoreProfile& core : launch.cores) {
      for (int pipe = 0; pipe < isa::kPipeCount; ++pipe) {
        const models::Cycles waited = cores_[core.core][pipe].waited;
        core.pipes[pipe].busy += waited;
        launch.totals.kinds[Index(models::KindOf(core.core))].busy[pipe] += waited;
      }
    }
  }

 private:
  struct Pipe {
    models::Cycles waited = 0;
    models::Cycles busy_until = 0;
  };

  std::map<models::CoreId, std::array<Pipe, isa::kPipeCount>> cores_;
};

}  // namespace aicsim::validate
