// Runs a planned vector function.
#pragma once

#include "isa/reg/journal.h"
#include "isa/reg/plan.h"
#include "isa/shadow.h"

namespace aicsim::isa::reg {

// AR has 64 bits. The count that a Squeeze leaves for its store lies behind it.
inline constexpr Operand kAr = {.address = 160, .memory = Memory::kSpr};
inline constexpr uint32_t kArBytes = 8;

struct Trace {
  std::vector<Touch> touches;
  std::vector<Problem> problems;
};

// The host's file of registers, as the plan's Schedule lays it out, from its constants on.
using RegisterFile = std::vector<std::byte>;

// As in Invocation.
using Arguments = std::span<const uint64_t>;

// Needs no data, and so leaves out the steps that are steered. Throws CallFault.
void Survey(const Plan& plan, Trace& trace);
// For a plan that Survey has passed in full. Both copy the registers to `kept`, if that is given.
void Run(const Plan& plan, Arguments arguments, const Memories& memories, RegisterFile* kept);
// For any plan. Throws CallFault.
void Run(const Plan& plan, Arguments arguments, const Memories& memories, RegisterFile* kept,
         Journal& journal, Trace& trace);
// Runs on the shadow's bits, and on its values where it has them, which it leaves as they were.
void Follow(const Plan& plan, Arguments arguments, const Shadow& shadow);

}  // namespace aicsim::isa::reg
