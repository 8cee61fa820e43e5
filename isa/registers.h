// One core's mode registers. They last from launch to launch, as on the chip.
#pragma once

#include "isa/cube/modes.h"
#include "isa/transfer/modes.h"
#include "isa/vector/modes.h"

namespace aicsim::isa {

struct Registers {
  VectorModes vector;
  TransferModes transfer;
  CubeModes cube;
  bool saturate_floats = false;  // 16-bit floats clamp instead of giving inf and NaN.
};

}  // namespace aicsim::isa
