// Finds accesses to the same bytes of UB that nothing orders inside a vector function.
//
// As the manual says, two are ordered by a LocalMemBar between them, by a chain of registers from
// the first to the second, or by moving the same register.
#pragma once

#include <span>

#include "isa/reg/interpreter.h"

namespace aicsim::isa::reg {

// `touches` are in program order. With `part_starts`, it judges only steps of different parts.
void CheckUbOrder(const Plan& plan, std::span<const Touch> touches,
                  std::span<const uint32_t> part_starts, std::vector<Problem>& problems);

// Whether a barrier makes traffic of the second kind wait for that of the first.
bool Orders(const Step& barrier, Traffic first, Traffic second);

// One side of such a pair.
struct Accessor {
  Call call;
  Traffic traffic;
};
Problem MissingBarrier(const Accessor& first, const Accessor& second, ByteRange bytes);

constexpr Traffic TrafficOf(const Step& access) {
  return WritesUb(access.opcode) ? Traffic::kVectorStore : Traffic::kVectorLoad;
}

}  // namespace aicsim::isa::reg
