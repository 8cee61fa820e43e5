#pragma once

#include <cstdint>

namespace aicsim::validate {

struct Extent {
  uint32_t rows = 0;
  uint32_t cols = 0;
};

}  // namespace aicsim::validate
