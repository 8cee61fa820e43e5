// Machine instructions whose values have no registers yet.
#pragma once

#include <cstddef>
#include <vector>

#include "models/timing/vf/instruction.h"

namespace aicsim::models::vf {

// The first or second result of a node.
using Value = uint32_t;
inline constexpr Value kNoValue = UINT32_MAX;
constexpr Value ValueOf(size_t node, uint32_t which = 0) {
  return static_cast<Value>(node * 2 + which);
}
constexpr uint32_t NodeOf(Value value) { return value / 2; }

using Sources = std::array<Value, kMostSources>;
inline constexpr Sources kNoSources = {kNoValue, kNoValue, kNoValue, kNoValue, kNoValue};

// Its data results come first, and `instruction.takes` counts them.
struct Node {
  Instruction instruction;
  Sources sources = kNoSources;
};

using Code = std::vector<Node>;

inline bool IsData(const Code& code, Value value) {
  return value != kNoValue && value % 2 < code[NodeOf(value)].instruction.takes;
}

// Spills what does not fit the data registers, and notes who takes and frees each.
std::vector<Instruction> AllocateRegisters(const Code& code, const RegisterTiming& timing);

}  // namespace aicsim::models::vf
