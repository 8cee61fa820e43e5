// One value of any element type. Failures throw InputError.
#pragma once

#include <cstddef>
#include <vector>

#include "graph/types.h"

namespace aicsim::aclnn {

struct Scalar {
  ge::DataType type;
  std::vector<std::byte> bytes;

  Scalar As(ge::DataType other) const;
};

}  // namespace aicsim::aclnn
