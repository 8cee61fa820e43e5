// What the host's queries read from their arguments. Each throws InputError for a shape with a
// negative length or one that no UB could hold, and for a size that no element has.
#pragma once

#include <array>

#include "graph/tensor.h"
#include "kernels/api/highlevel/scratch_sizes.h"

namespace aicsim::ascendc::vector {

// That of the run's platform.
const VectorUnit& HostUnit();
uint32_t ElementsOf(const ge::Shape&);
// The last axis gives the columns, and all others the rows.
Matrix MatrixOf(const ge::Shape&);
uint32_t ElementSize(uint32_t bytes);
uint32_t AxisOf(const ge::Shape&, size_t axis);
// The first axes, which the shape must have.
template <size_t kCount>
std::array<uint32_t, kCount> AxesOf(const ge::Shape& shape) {
  std::array<uint32_t, kCount> axes;
  for (size_t i = 0; i < kCount; ++i) axes[i] = AxisOf(shape, i);
  return axes;
}

}  // namespace aicsim::ascendc::vector
