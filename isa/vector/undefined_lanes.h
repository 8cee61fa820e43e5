// What the Follow of a vector instruction needs, for each run of a loop over a Shadow.
#pragma once

#include "isa/shadow.h"
#include "isa/vector/input.h"

namespace aicsim::isa::vector {

// For the same loop on a Shadow, where a scalar has no undefined bit.
constexpr Input ShadowOf(Input input) {
  input.scalar = 0;
  return input;
}

// One input's undefined bits and real values, lane by lane.
class ShadowReader {
 public:
  ShadowReader(const Shadow&, const Input&, ElementType, const Schedule&);

  // `streamed` is the run's pointer for this input. Null for an absent input.
  const std::byte* Bits(const std::byte* streamed) const { return bits_.Elements(streamed); }
  // Sets the flags of the lanes that have an undefined bit.
  void Flag(const std::byte* streamed, size_t count, uint8_t* flags) const;
  // Null where the shadow has no values.
  const std::byte* Values(const Run&);

 private:
  const Shadow& shadow_;
  const Input& input_;
  const Schedule& schedule_;
  ElementType type_;
  InputReader bits_;
  InputReader values_;
  alignas(64) std::byte staging_[kMaxRun * sizeof(uint64_t) + kBlockBytes];
};

// Sets the flags of the lanes where the integer product of `a` and `b` is undefined: a factor that
// is a defined zero defines it. A factor without values may be zero.
struct Factor {
  const std::byte* bits;
  const std::byte* values;
};
void FlagProducts(Factor a, Factor b, uint32_t element_bits, size_t count, uint8_t* flags);
// A defined 0 settles a bit of And, and a defined 1 a bit of Or.
void FollowLogic(bool is_or, Factor a, Factor b, size_t bytes, std::byte* result);

}  // namespace aicsim::isa::vector
