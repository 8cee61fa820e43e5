// A block of threads as the scalar unit hands it to the vector pipe.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "models/kernel_type.h"
#include "models/simt/instrumentation.h"

namespace aicsim::models {

struct ThreadCall {
  struct alignas(64) Chunk {
    std::byte bytes[64];
  };

  const AicsimThreadFunction* function = nullptr;
  std::vector<Chunk> arguments;
  isa::simt::Place place;
  BlockPosition position;
  std::vector<std::pair<const void*, uint64_t>> arrays;  // Each key, and its pointer.
  uint64_t ub_bytes_used = 0;
  uint64_t ub_end = 0;  // Where the data cache may begin.
};

}  // namespace aicsim::models
