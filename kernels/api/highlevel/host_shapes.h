// What the host's queries read from their arguments. Each throws InputError for a shape with a
// negative length or one that no UB could hold, and for a size that no element has.
#pragma once

#include "graph/tensor.h"
#include "kernels/api/highlevel/scratch_sizes.h"

namespace aicsim::ascendc::vector {

// That of the run's platform.
const VectorUnit& HostUnit();
uint32_t ElementsOf(const ge::Shape&);
// The last axis gives the columns, and all others the rows.
Matrix MatrixOf(const ge::Shape&);
uint32_t ElementSize(uint32_t bytes);

}  // namespace aicsim::ascendc::vector
