// Warns of modes that a kernel switches on and leaves for the next kernel to inherit.
#pragma once

#include <array>

#include "isa/registers.h"
#include "models/diagnosis/finding.h"
#include "models/observer.h"

namespace aicsim::models {

class ModeWatch {
 public:
  // Credits the changes since the last call to the line that made that call.
  void BeforeWrite(const isa::Registers& registers);
  void EndBlock(const isa::Registers& registers, CoreId core, Findings& findings);

  static constexpr size_t kModes = 3;

 private:
  struct State {
    bool on = false;
    bool by_this_block = false;
    SiteId site = kUnknownSite;
  };

  std::array<State, kModes> states_;
  SiteId last_write_ = kUnknownSite;
};

}  // namespace aicsim::models
