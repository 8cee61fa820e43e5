// Mode registers that LoadData, Mmad and Fixpipe sample at issue.
#pragma once

namespace aicsim::isa {

struct CubeModes {
  bool hf32 = false;
};

}  // namespace aicsim::isa
