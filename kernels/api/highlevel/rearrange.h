// Copying a tensor that has any strides, with the integer division of 3510.
#pragma once

#include <span>

#include "kernels/api/highlevel/call.h"

namespace aicsim::ascendc::vector {

struct Axis {
  uint32_t size;
  uint32_t stride;  // In the source's elements.
};

// Fills the row `dst` with the first elements of the tensor that `axes` lay over `src`. The last
// axis runs fastest.
void Rearrange(Call&, const View& dst, const View& src, std::span<const Axis> axes);

}  // namespace aicsim::ascendc::vector
