#include "isa/vector/input.h"

#include <algorithm>
#include <cstring>

#include "isa/arithmetic.h"

namespace aicsim::isa::vector {

VectorStream Input::Describe(Description& description, const char* parameter, ElementType type,
                             const Stream& dst, const Schedule& schedule, OverlapRule rule) const {
  if (kind != Kind::kElement)
    return ReadSource(description, parameter, stream, dst, schedule, rule);
  RequireOperand(description, parameter, stream.at, Bytes(type));
  description.Read(parameter, stream.at, {Bytes(type)});
  return {};
}

InputReader::InputReader(const Input& input, ElementType type, const Memories& memories,
                         const Schedule& schedule) {
  if (!input.is_uniform()) return;
  uint64_t word = input.scalar;
  if (input.kind == Input::Kind::kElement)
    std::memcpy(&word, memories.At(input.stream.at), Bytes(type));
  for (uint32_t bits = Bits(type); bits < 64; bits *= 2) word |= word << bits;
  const uint64_t block[] = {word, word, word, word};
  count_ = schedule.mask.end != schedule.lanes
               ? schedule.lanes
               : std::min(kMaxRun, size_t{schedule.repeats()} * schedule.lanes);
  for (size_t byte = 0; byte < Bytes(type, count_); byte += sizeof(block))
    std::memcpy(copies_ + byte, block, sizeof(block));
}

}  // namespace aicsim::isa::vector
