// Zeroed pages that cost nothing until they are touched.
#pragma once

#include <cstddef>
#include <cstdint>

namespace aicsim::models {

class Mapping {
 public:
  // At `address` exactly, unless that is 0. Throws InputError if the host refuses.
  explicit Mapping(size_t bytes, uint64_t address = 0);
  ~Mapping();
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  uintptr_t address() const { return reinterpret_cast<uintptr_t>(data_); }

  // Fewer page faults and TLB misses, for the first `bytes`, which will all be used.
  void PreferHugePages(size_t bytes);

 private:
  void* data_;
  size_t bytes_;
};

}  // namespace aicsim::models
