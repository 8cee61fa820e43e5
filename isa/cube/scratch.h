// Working memory for one host thread, so that executing an instruction allocates nothing.
#pragma once

#include <cstddef>
#include <vector>

namespace aicsim::isa {

class Scratch {
 public:
  // Aligned for any host vector. The contents are whatever the last user left.
  template <class T = std::byte>
  T* Reserve(size_t count) {
    const size_t lines = count * sizeof(T) / sizeof(Line) + 1;
    if (lines_.size() < lines) lines_.resize(lines);
    return reinterpret_cast<T*>(lines_.data());
  }

 private:
  struct alignas(64) Line {
    std::byte bytes[64];
  };

  std::vector<Line> lines_;
};

}  // namespace aicsim::isa
