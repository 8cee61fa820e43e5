#include "isa/reg/function.h"

#include <atomic>

#include "isa/reg/scalar_order.h"

namespace aicsim::isa::reg {

PlannedFunction::PlannedFunction(const Program& program, const Target& target, bool goes_on)
    : plan(program, target, goes_on) {
  static std::atomic<uint64_t> planned = 0;
  number = ++planned;
  Trace trace;
  Survey(plan, trace);
  footprint = FunctionFootprint::Of(plan, std::move(trace), /*has_steered_steps=*/false);
}

void VectorFunction::Describe(Description& description) const {
  description.name = "vector function";
  description.pipe = Pipe::kVector;
  description.steered = true;
  description.work = RegisterWork{&function->plan.program};
  description.accesses = function->footprint.accesses;
  if (function->plan.uses_unset != nullptr) description.unset = "a vector register";
}

void VectorFunction::Rehearse(const Memories& memories, Rehearsal& room, Description& description) {
  if (!function->plan.any_is_steered) return;
  Trace trace;
  room.journal.Clear();
  Run(function->plan, invocation->arguments, memories, kept, room.journal, trace);
  room.journal.Undo();
  if (touches != nullptr) *touches = trace.touches;
  room.footprint =
      FunctionFootprint::Of(function->plan, std::move(trace), /*has_steered_steps=*/true);
  CheckScalarOrder(function->plan, room.footprint, invocation->scalar_accesses,
                   /*of_steered_steps=*/true, room.footprint.problems);
  rehearsal = &room;
  description.accesses = room.footprint.accesses;
}

void VectorFunction::Execute(const Memories& memories) const {
  rehearsal != nullptr ? rehearsal->journal.Redo()
                       : Run(function->plan, invocation->arguments, memories, kept);
}

void VectorFunction::Follow(const Shadow& shadow) const {
  reg::Follow(function->plan, invocation->arguments, shadow);
}

}  // namespace aicsim::isa::reg
