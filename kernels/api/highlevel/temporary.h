// What a kernel says about the space that a high-level call may overwrite.
#pragma once

#include "kernels/api/ascendc/vector/calls.h"

namespace aicsim::ascendc::vector {

struct Temporary {
  Tensor buffer = {};  // Without one, a call takes the UB that the TPipe has not handed out.
  bool reuses_source = false;
  bool follows_vendor = true;

  // For a front end that borrows the algorithms alone. They then work in its buffer.
  static Temporary Own(Tensor space) { return {space, false, false}; }
};

// A sharedTmpBuffer or, if empty, the free UB.
struct SharedSpace : Tensor {
  SharedSpace() = default;
  SharedSpace(const AscendC::LocalTensor<uint8_t>& buffer) : Tensor(buffer) {}
};

}  // namespace aicsim::ascendc::vector
