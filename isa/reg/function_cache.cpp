#include "isa/reg/function_cache.h"

#include "isa/reg/function.h"

namespace aicsim::isa::reg {
namespace {

// About 100 MB of the host's memory.
constexpr size_t kMostSteps = size_t{1} << 19;
// What a function takes besides its steps.
constexpr size_t kStepsOfOverhead = 16;

template <class T>
bool HaveSameBytes(std::span<const T> a, std::span<const T> b) {
  static_assert(std::has_unique_object_representations_v<T>);
  return a.size() == b.size() &&
         (a.empty() || std::memcmp(a.data(), b.data(), a.size_bytes()) == 0);
}

bool AreEqual(const Program& a, const Program& b) {
  return HaveSameBytes(a.steps(), b.steps()) && std::ranges::equal(a.calls(), b.calls()) &&
         HaveSameBytes(a.given(), b.given());
}

}  // namespace

std::shared_ptr<const PlannedFunction> FunctionCache::Plan(const Program& program, uint64_t hash,
                                                           const Target& target, bool goes_on) {
  const uint64_t key = hash * 2 + (goes_on ? 1 : 0);
  if (const auto known = functions_.find(key);
      known != functions_.end() && AreEqual(known->second->plan.program, program))
    return known->second;
  if (steps_ > kMostSteps) *this = {};
  steps_ += program.steps().size() + kStepsOfOverhead;
  auto function = std::make_shared<const PlannedFunction>(program, target, goes_on);
  return functions_[key] = std::move(function);
}

}  // namespace aicsim::isa::reg
