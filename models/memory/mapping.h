// Zeroed pages that cost nothing until they are touched.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace aicsim::models {

class Mapping {
 public:
  // Both throw InputError if the host refuses. At gives null where the addresses are taken.
  explicit Mapping(size_t bytes);
  static std::unique_ptr<Mapping> At(uint64_t address, size_t bytes);
  ~Mapping();
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  uintptr_t address() const { return reinterpret_cast<uintptr_t>(data_); }

  // Fewer page faults and TLB misses, for the first `bytes`, which will all be used.
  void PreferHugePages(size_t bytes);

 private:
  Mapping(void* data, size_t bytes);

  void* data_;
  size_t bytes_;
};

}  // namespace aicsim::models
