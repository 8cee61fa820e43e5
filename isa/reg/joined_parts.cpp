#include "isa/reg/joined_parts.h"

#include "isa/reg/scalar_order.h"

namespace aicsim::isa::reg {

void JoinedParts::Note(ScalarAccess access) {
  access.next_step += steps();
  scalar_accesses_.push_back(access);
}

void JoinedParts::Add(const Plan& part, const Imports& imports, std::vector<Touch> touches) {
  const uint32_t start = starts_.emplace_back(steps());
  for (const Call& call : part.program.calls().subspan(program_.calls().size()))
    program_.AddCall(call);
  for (Step step : part.program.steps()) {
    if (step.is_given) step.scalar = program_.AddGiven(part.program.given()[step.scalar]);
    for (Result* operand :
         {&step.sources[0], &step.sources[1], &step.sources[2], &step.mask, &step.merged}) {
      if (*operand == kNoResult) continue;
      const auto import = imports.find(*operand);
      *operand = import != imports.end() ? import->second : ResultOf(start) + *operand;
    }
    program_.AddStep() = step;
  }
  Trace trace{std::move(touches)};
  if (trace.touches.empty()) Survey(part, trace);
  for (const Touch& touch : trace.touches)
    touches_.push_back({start + touch.step, touch.begin, touch.end});
}

std::vector<Problem> JoinedParts::FindRaces(const Target& target) const {
  const Plan plan(program_, target, /*goes_on=*/false);
  // The whole knows better than its parts which of the loaded bytes are used.
  Trace trace;
  Survey(plan, trace);
  for (const Touch& touch : touches_) {
    if (plan.is_steered[touch.step]) trace.touches.push_back(touch);
  }
  FunctionFootprint footprint =
      FunctionFootprint::Of(plan, std::move(trace), /*has_steered_steps=*/true, starts_);
  for (const bool of_steered_steps : {false, true})
    CheckScalarOrder(plan, footprint, scalar_accesses_, of_steered_steps, footprint.problems);
  std::erase_if(footprint.problems,
                [](const Problem& problem) { return problem.earlier_label == nullptr; });
  return std::move(footprint.problems);
}

}  // namespace aicsim::isa::reg
