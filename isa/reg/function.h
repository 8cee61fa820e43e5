// A whole vector function, as one instruction of the vector pipe.
#pragma once

#include "isa/description.h"
#include "isa/reg/function_footprint.h"
#include "isa/reg/invocation.h"

namespace aicsim::isa::reg {

// It depends on no data, so all calls that record the same program can share it.
struct PlannedFunction {
  // Throws CallFault.
  PlannedFunction(const Program& program, const Target& target, bool goes_on);

  Plan plan;
  FunctionFootprint footprint;
  uint64_t number;  // No other has it, not even one that takes its address later.
};

// A run ahead of time, for a function whose data choose its addresses.
struct Rehearsal {
  FunctionFootprint footprint;
  Journal journal;
};

struct VectorFunction {
  const PlannedFunction* function = nullptr;
  const Invocation* invocation = nullptr;
  RegisterFile* kept = nullptr;           // Gets the registers, if the function goes on.
  std::vector<Touch>* touches = nullptr;  // Gets those of a rehearsal, if it has several parts.
  Rehearsal* rehearsal = nullptr;

  const FunctionFootprint& footprint() const {
    return rehearsal != nullptr ? rehearsal->footprint : function->footprint;
  }

  void Describe(Description& description) const;
  // Once the pipe has reached it: makes the description exact, and leaves the memories as they are.
  // `room` must last until Execute. Throws CallFault.
  void Rehearse(const Memories& memories, Rehearsal& room, Description& description);
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;
};

}  // namespace aicsim::isa::reg
