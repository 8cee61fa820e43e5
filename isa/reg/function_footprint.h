// The bytes that a vector function touches, call by call, and what is wrong with how it does.
#pragma once

#include "isa/places.h"
#include "isa/reg/interpreter.h"

namespace aicsim::isa::reg {

struct FunctionFootprint {
  struct Source {
    Call call;
    Places places;  // Of an access that is not exact, once they are known.
  };

  // The steered steps that `trace` leaves out get upper bounds. `part_starts` is as in
  // CheckUbOrder.
  static FunctionFootprint Of(const Plan& plan, Trace trace, bool has_steered_steps,
                              std::span<const uint32_t> part_starts = {});

  std::vector<Access> accesses;
  std::vector<Source> sources;  // One for each access.
  std::vector<Problem> problems;
};

}  // namespace aicsim::isa::reg
