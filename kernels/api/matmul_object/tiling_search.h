// Chooses how a product is cut over cores and into base blocks.
#pragma once

#include <cstdint>
#include <optional>

#include "kernels/api/matmul_object/l1_plan.h"

namespace aicsim::models {
struct Platform;
}

namespace aicsim::mm {

// One of M, N and K. A value below 1 leaves the choice open.
struct AxisRequest {
  int32_t extent = 0;
  int32_t single = 0;
  int32_t least_single = 0;
  int32_t most_single = 0;
  int32_t single_multiple = 0;
  int32_t base = 0;
  int32_t least_base = 0;
  int32_t most_base = 0;
  bool divisible = true;  // Among cores.
};

struct TilingRequest {
  AxisRequest m;
  AxisRequest n;
  AxisRequest k{.divisible = false};
  int32_t cores = 1;
  Fractals a;
  Fractals b{.k_major = true};
  bool a_in_l1 = false;
  bool b_in_l1 = false;
  bool a_scales_in_l1 = false;
  bool b_scales_in_l1 = false;
  bool sparse = false;
  bool c_in_gm = true;
  std::optional<bool> n_first;
  bool shape_is_given = true;  // By SetShape, along M or N.
  uint32_t c_bytes = 4;        // Of an element, as is the next.
  uint32_t bias_bytes = 0;     // Zero without a bias.
  bool with_words = false;
  int64_t l1 = 0;
  int64_t l0a = 0;
  int64_t l0b = 0;
  int64_t l0c = 0;
  int64_t ub = 0;
  int64_t bias_table = 0;
};

// Fills in the cores, shapes, steps, depths and buffer counts. Returns why it cannot, or null.
// The request gives the room, and the platform only the rates.
const char* SearchTiling(const TilingRequest& request, const models::Platform& platform,
                         TCubeTiling& tiling);

}  // namespace aicsim::mm
