#include "isa/vector/undefined_lanes.h"

#include <algorithm>

namespace aicsim::isa::vector {
namespace {

bool HasValues(const Shadow& shadow, const Input& input) {
  return shadow.values != nullptr || input.kind == Input::Kind::kScalar;
}

}  // namespace

ShadowReader::ShadowReader(const Shadow& shadow, const Input& input, ElementType type,
                           const Schedule& schedule)
    : shadow_(shadow),
      input_(input),
      schedule_(schedule),
      type_(type),
      bits_(ShadowOf(input), type, shadow.bits, schedule),
      values_(HasValues(shadow, input) ? input : Input{}, type,
              shadow.values != nullptr ? *shadow.values : shadow.bits, schedule) {}

void ShadowReader::Flag(const std::byte* streamed, size_t count, uint8_t* flags) const {
  if (const std::byte* bits = Bits(streamed)) FlagUndefined(bits, isa::Bits(type_), count, flags);
}

const std::byte* ShadowReader::Values(const Run& run) {
  if (!input_.stream || shadow_.values == nullptr) return values_.Elements(nullptr);
  const auto repeat = static_cast<uint32_t>(run.first / schedule_.lanes);
  if (run.count <= schedule_.lanes)
    return ReadRepeat(*shadow_.values, input_.stream, repeat, schedule_.MaskOf(repeat).end,
                      staging_);
  return ReadRepeats(*shadow_.values, input_.stream, schedule_, repeat,
                     static_cast<uint32_t>(run.count / schedule_.lanes), staging_);
}

void FollowLogic(bool is_or, Factor a, Factor b, size_t bytes, std::byte* result) {
  const auto lets_through = [is_or](Factor factor, size_t i) {
    if (factor.values == nullptr) return factor.bits[i];
    return factor.bits[i] | (is_or ? ~factor.values[i] : factor.values[i]);
  };
  for (size_t i = 0; i < bytes; ++i)
    result[i] = (a.bits[i] & lets_through(b, i)) | (b.bits[i] & lets_through(a, i));
}

void FlagProducts(Factor a, Factor b, uint32_t element_bits, size_t count, uint8_t* flags) {
  const size_t bytes = element_bits / 8;
  const auto any_set = [&](const std::byte* from, size_t i) {
    return from != nullptr && std::any_of(from + i * bytes, from + (i + 1) * bytes,
                                          [](std::byte byte) { return byte != std::byte{}; });
  };
  for (size_t i = 0; i < count; ++i) {
    if (any_set(a.bits, i)) {
      flags[i] |= any_set(b.bits, i) || any_set(b.values, i);
    } else {
      flags[i] |= any_set(b.bits, i) && any_set(a.values, i);
    }
  }
}

}  // namespace aicsim::isa::vector
