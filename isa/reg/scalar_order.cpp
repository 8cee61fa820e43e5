#include "isa/reg/scalar_order.h"

#include <optional>
#include <ranges>

#include "isa/reg/ub_access.h"
#include "isa/reg/ub_order.h"

namespace aicsim::isa::reg {
namespace {

bool Meets(const Access& access, const Places& places, ByteRange bytes) {
  if (access.exact)
    return !SharedBytes(access.begin(), access.bursts, bytes.begin, {bytes.end - bytes.begin})
                .empty();
  return std::ranges::any_of(places.offsets, [&](uint32_t offset) {
    const uint64_t begin = access.begin() + offset;
    return !Intersect({begin, begin + places.length}, bytes).empty();
  });
}

// The calls that would race with the access, if nothing ordered them.
std::vector<Call> SuspectsOf(const FunctionFootprint& footprint, const ScalarAccess& access) {
  std::vector<Call> suspects;
  for (size_t i = 0; i < footprint.accesses.size(); ++i) {
    const Access& other = footprint.accesses[i];
    if (other.at.memory == Memory::kUb && (other.writes() || access.writes) &&
        Meets(other, footprint.sources[i].places, access.bytes))
      suspects.push_back(footprint.sources[i].call);
  }
  return suspects;
}

// Walks away from the access, until barriers cover both loads and stores.
template <class Indices>
std::optional<Problem> Walk(const Plan& plan, const ScalarAccess& access,
                            std::span<const Call> suspects, bool of_steered_steps,
                            Indices indices) {
  const Accessor scalar{{access.writes ? "a scalar store" : "a scalar load", access.site},
                        access.writes ? Traffic::kScalarStore : Traffic::kScalarLoad};
  bool is_ordered[2] = {false, !access.writes};  // By vector Traffic.
  for (const uint32_t index : indices) {
    if (is_ordered[0] && is_ordered[1]) break;
    const Step& step = plan.step(index);
    const bool scalar_is_first = index >= access.next_step;
    for (const Traffic vector : {Traffic::kVectorStore, Traffic::kVectorLoad}) {
      is_ordered[Index(vector)] |= scalar_is_first ? Orders(step, scalar.traffic, vector)
                                                   : Orders(step, vector, scalar.traffic);
    }
    const Accessor vector{plan.CallOf(index), TrafficOf(step)};
    const ByteRange shared = Intersect(BoundOf(step, plan.ub_bytes), access.bytes);
    if (shared.empty() || is_ordered[Index(vector.traffic)] ||
        plan.is_steered[index] != of_steered_steps ||
        std::ranges::find(suspects, vector.call) == suspects.end())
      continue;
    return scalar_is_first ? MissingBarrier(scalar, vector, shared)
                           : MissingBarrier(vector, scalar, shared);
  }
  return std::nullopt;
}

}  // namespace

void CheckScalarOrder(const Plan& plan, const FunctionFootprint& footprint,
                      std::span<const ScalarAccess> accesses, bool of_steered_steps,
                      std::vector<Problem>& problems) {
  const auto end = static_cast<uint32_t>(plan.program.steps().size());
  for (const ScalarAccess& access : accesses) {
    const std::vector<Call> suspects = SuspectsOf(footprint, access);
    if (suspects.empty()) continue;
    const auto walk = [&](auto indices) {
      if (std::optional<Problem> problem = Walk(plan, access, suspects, of_steered_steps, indices))
        AddOnce(problems, *std::move(problem));
    };
    walk(std::views::iota(0U, access.next_step) | std::views::reverse);
    if (access.writes) walk(std::views::iota(access.next_step, end));
  }
}

}  // namespace aicsim::isa::reg
