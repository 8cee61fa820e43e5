// The vendor's CPU-debug build has a system workspace of its own, for kernels that set none.
#pragma once

#include <cstdint>

namespace aicsim::models {
struct Kernel;
}

namespace aicsim::program {

// Lives as long as one such launch. Only the Matmul object needs it, so a vector kernel gets none.
class OwnWorkspace {
 public:
  explicit OwnWorkspace(const models::Kernel& kernel);
  OwnWorkspace(const OwnWorkspace&) = delete;
  ~OwnWorkspace();

  // Null in any other launch.
  static uint8_t* Current();
};

}  // namespace aicsim::program
