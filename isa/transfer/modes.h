// Mode registers that transfers sample at issue.
#pragma once

#include <cstdint>

#include "isa/element_type.h"

namespace aicsim::isa {

enum class AtomicOp : uint8_t { kNone, kAdd, kMax, kMin };

struct AtomicMode {
  AtomicOp op = AtomicOp::kNone;
  ElementType type = ElementType::kF32;
};

struct TransferModes {
  AtomicMode atomic;
};

}  // namespace aicsim::isa
