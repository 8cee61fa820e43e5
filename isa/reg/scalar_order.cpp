#include "isa/reg/scalar_order.h"

#include <ranges>

#include "isa/reg/ub_access.h"
#include "isa/reg/ub_order.h"

namespace aicsim::isa::reg {
namespace {

// Walks away from the access, until barriers cover both loads and stores.
template <class Steps>
std::optional<Problem> Check(const PlannedFunction& function, const ScalarAccess& access,
                             Steps steps, bool scalar_is_first) {
  const Accessor scalar{{access.writes ? "a scalar store" : "a scalar load", access.site},
                        access.writes ? Traffic::kScalarStore : Traffic::kScalarLoad};
  const FunctionFootprint& footprint = function.footprint;
  std::vector<Call> suspects;
  for (size_t i = 0; i < footprint.accesses.size(); ++i) {
    const Access& other = footprint.accesses[i];
    if (other.exact && other.at.memory == Memory::kUb && (other.writes() || access.writes) &&
        !SharedBytes(other.begin(), other.bursts, access.bytes.begin,
                     {access.bytes.end - access.bytes.begin})
             .empty())
      suspects.push_back(footprint.sources[i].call);
  }
  bool is_ordered[2] = {false, !access.writes};  // By vector Traffic.
  for (const Step& step : steps) {
    if (suspects.empty() || (is_ordered[0] && is_ordered[1])) break;
    for (const Traffic vector : {Traffic::kVectorStore, Traffic::kVectorLoad}) {
      is_ordered[Index(vector)] |= scalar_is_first ? Orders(step, scalar.traffic, vector)
                                                   : Orders(step, vector, scalar.traffic);
    }
    const Accessor vector{function.plan.program.CallOf(step), TrafficOf(step)};
    const ByteRange shared = Intersect(BoundOf(step, function.plan.ub_bytes), access.bytes);
    if (shared.empty() || is_ordered[Index(vector.traffic)] ||
        std::ranges::find(suspects, vector.call) == suspects.end())
      continue;
    return scalar_is_first ? MissingBarrier(scalar, vector, shared)
                           : MissingBarrier(vector, scalar, shared);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Problem> CheckAfterSteps(const PlannedFunction& function,
                                       const ScalarAccess& access) {
  return Check(function, access, function.plan.program.steps() | std::views::reverse, false);
}

std::optional<Problem> CheckBeforeSteps(const PlannedFunction& function, const ScalarAccess& access,
                                        uint32_t next) {
  return Check(function, access, function.plan.program.steps().subspan(next), true);
}

}  // namespace aicsim::isa::reg
