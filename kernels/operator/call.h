// One use of an operator: its tensors and attributes, and what its tiling makes of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "kernels/operator/definition.h"

namespace aicsim::op {

// Dense and row-major.
struct Tensor {
  ge::DataType type = ge::DT_UNDEFINED;
  std::vector<int64_t> shape = {};
  bool has_shape = true;  // False for an output that is left to inference.
  ge::Format format = ge::FORMAT_ND;
  const void* values = nullptr;  // In host memory, for host code that reads them.
  void* device = nullptr;
};

// Of one parameter: none where an optional one is left out, and any number for a list.
using Tensors = std::vector<Tensor>;

// Each list follows the definition's order. Attributes that are left off the end have their
// defaults, and any beyond the definition's reach the host code too.
struct Call {
  std::vector<Tensors> inputs = {};
  std::vector<Tensors> outputs = {};
  std::vector<AttributeValue> attributes = {};
};

struct Tiling {
  uint64_t key = 0;
  uint32_t blocks = 0;
  std::vector<std::byte> data = {};
  uint64_t workspace_bytes = 0;  // The system's part included.
  bool needs_atomic = false;     // The kernel adds to memory that it expects to be cleared.
  uint32_t schedule_mode = 0;    // 1 where all blocks must start together.
};

}  // namespace aicsim::op
