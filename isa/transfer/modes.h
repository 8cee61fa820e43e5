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

// Repeats a whole copy to or from GM on 3510. Strides are bytes, start to start.
struct CopyLoop {
  uint32_t count = 1;
  uint64_t src_stride = 0;
  uint64_t dst_stride = 0;
};

struct CopyLoops {
  CopyLoop inner;
  CopyLoop outer;
};

struct TransferModes {
  AtomicMode atomic;
  AtomicOp chosen_atomic = AtomicOp::kAdd;  // It stays while atomics are off.
  // The manual calls padding without a chosen value random. NaN shows a kernel that relies on it.
  uint64_t pad_value = UINT64_MAX;
  CopyLoops from_gm;  // To UB on a vector core, and to L1 on a cube core.
  CopyLoops ub_to_gm;
};

}  // namespace aicsim::isa
