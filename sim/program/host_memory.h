// Whether kernels may use the host's pointers. On a board they may not.
#pragma once

namespace aicsim::program {

// While one lives, the kernels that this thread runs may.
class HostMemoryInReach {
 public:
  HostMemoryInReach();
  ~HostMemoryInReach();
  HostMemoryInReach(const HostMemoryInReach&) = delete;
  HostMemoryInReach& operator=(const HostMemoryInReach&) = delete;
};

}  // namespace aicsim::program
