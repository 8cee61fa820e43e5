#include "kernels/builtin/comparison.h"

#include <fmt/core.h>

#include <algorithm>

namespace aicsim::builtin {

double UnitRoundoff(isa::ElementType type) {
  switch (type) {
    case isa::ElementType::kF16:
      return 0x1p-11;
    case isa::ElementType::kBf16:
      return 0x1p-8;
    case isa::ElementType::kF32:
      return 0x1p-24;
    default:
      return 0;
  }
}

void Comparison::AddMismatch(int64_t index, double actual, double expected) {
  const double error = std::abs(actual - expected);
  if (std::isfinite(error)) max_abs_error_ = std::max(max_abs_error_, error);
  if (mismatches_++ > 0 && index > first_index_) return;
  first_index_ = index;
  first_actual_ = actual;
  first_expected_ = expected;
}

sim::Check Comparison::Finish(const std::string& name, const Array& result,
                              const char* reference) const {
  if (mismatches_ == 0) {
    return {true, max_abs_error_,
            fmt::format("{} values of {} match {}", compared_, name, reference)};
  }
  std::string place;
  int64_t rest = first_index_;
  for (auto size = result.shape.rbegin(); size != result.shape.rend(); rest /= *size++) {
    place = fmt::format("{}{}{}", rest % *size, place.empty() ? "" : ", ", place);
  }
  return {
      false, max_abs_error_,
      fmt::format("{} of {} values differ; the first, {}[{}], is {:.7g} and {} has {:.7g}",
                  mismatches_, compared_, name, place, first_actual_, reference, first_expected_)};
}

}  // namespace aicsim::builtin
