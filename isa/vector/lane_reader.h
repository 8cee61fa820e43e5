// An input's values, in the lanes that arithmetic works in, for each run of a loop.
#pragma once

#include "isa/vector/conversions.h"
#include "isa/vector/input.h"

namespace aicsim::isa::vector {

template <class Lane>
class LaneReader {
 public:
  LaneReader(const Input& input, ElementType type, const Memories& memories,
             const Schedule& schedule)
      : type_(type), elements_(input, type, memories, schedule) {
    if (input.is_uniform())
      uniform_ = Load(type, elements_.Elements(nullptr), buffer_, elements_.copies());
  }

  // `streamed` is the run's pointer for this input. Null for an absent input.
  const Lane* Read(const std::byte* streamed, size_t count) {
    return streamed != nullptr ? Load(type_, streamed, buffer_, count) : uniform_;
  }

 private:
  ElementType type_;
  const Lane* uniform_ = nullptr;
  InputReader elements_;
  alignas(64) Lane buffer_[kMaxRun];
};

}  // namespace aicsim::isa::vector
