// Pointers to the areas of a UbBench, for the tests of the vector intrinsics.
#pragma once

#include "kernels/api/ascendc/built_ins.h"
#include "tests/kernels/vector/ub_bench.h"

namespace aicsim::test {

// From a literal offset, as tile libraries make them.
template <class T>
T* PointerTo(uint32_t area) {
  return reinterpret_cast<T*>(uintptr_t{area} * kAreaBytes);
}

// Counter mode, for as long as this lives.
struct Count {
  explicit Count(uint64_t elements) {
    set_mask_count();
    set_vector_mask(0, elements);
  }
  ~Count() { set_mask_norm(); }
};

}  // namespace aicsim::test
