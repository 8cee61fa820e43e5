// A source that is either a stream or one value for every lane.
#pragma once

#include "isa/vector/describe.h"
#include "isa/vector/loop.h"

namespace aicsim::isa::vector {

struct Input {
  enum class Kind : uint8_t { kNone, kStream, kScalar, kElement };

  Kind kind = Kind::kNone;
  Stream stream;        // Of a kElement, only the address counts.
  uint64_t scalar = 0;  // The bits of a kScalar.

  static constexpr Input Of(const Stream& stream) { return {Kind::kStream, stream}; }
  static constexpr Input Scalar(uint64_t bits) { return {Kind::kScalar, {}, bits}; }
  // A scalar that is read from memory when the instruction runs.
  static constexpr Input Element(const Operand& at) { return {Kind::kElement, {at}}; }

  constexpr bool is_uniform() const { return kind == Kind::kScalar || kind == Kind::kElement; }

  VectorStream Describe(Description&, const char* parameter, ElementType, const Stream& dst,
                        const Schedule&, OverlapRule = {}) const;
};

// An input's elements for each run of a loop.
class InputReader {
 public:
  InputReader(const Input&, ElementType, const Memories&, const Schedule&);

  // `streamed` is the run's pointer for this input. Null for an absent input.
  const std::byte* Elements(const std::byte* streamed) const {
    return count_ != 0 ? copies_ : streamed;
  }
  // As many copies of a uniform input as the longest run has elements; else 0.
  size_t copies() const { return count_; }

 private:
  size_t count_ = 0;
  alignas(64) std::byte copies_[kMaxRun * sizeof(uint64_t)];
};

}  // namespace aicsim::isa::vector
