// What Fixpipe does to each value on its way out of L0C: ReLU, scaling and narrowing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "isa/cube/fixpipe.h"

namespace aicsim::isa {

class Quantizer {
 public:
  // Decodes the quantisation words of `columns` columns.
  void Prepare(const Fixpipe& fixpipe, const Memories& memories, size_t columns);

  // One row. `values` holds 32-bit accumulators and is used up.
  void Convert(std::byte* to, float* values) const;

 private:
  void Shift(int32_t* sums) const;
  void Scale(float* values) const;
  void NarrowToBytes(std::byte* to, const float* values) const;

  const Fixpipe* fixpipe_ = nullptr;
  size_t columns_ = 0;
  // By column.
  std::vector<float> scales_;
  std::vector<int32_t> offsets_;
  std::vector<int32_t> lowest_;  // -128 for a signed byte, else 0.
  std::vector<uint8_t> shifts_;  // Empty unless some column first narrows to 16 bits.
};

}  // namespace aicsim::isa
