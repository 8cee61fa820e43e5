// One core's mode registers. They last from launch to launch, as on the chip.
#pragma once

#include "isa/cube/modes.h"
#include "isa/transfer/modes.h"
#include "isa/vector/modes.h"

namespace aicsim::isa {

// Registers with no value that a kernel may rely on, and whether the running block has set each.
struct SetRegisters {
  bool deq_scale = false;
  bool copy_padding = false;
  bool load_padding = false;
  bool feature_maps[2] = {};
  bool quant_word = false;
  bool quant_table = false;
  bool fixpipe_batch = false;
};

struct Registers {
  VectorModes vector;
  TransferModes transfer;
  CubeModes cube;
  bool saturate_floats = false;  // 16-bit floats clamp instead of giving inf and NaN.
  bool keep_fp8_nan = false;     // Saturating casts to fp8 leave NaN as it is.
  SetRegisters is_set;
};

}  // namespace aicsim::isa
