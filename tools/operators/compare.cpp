#include "tools/operators/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "kernels/builtin/comparison.h"

namespace aicsim::operators {
namespace {

bool IsWide(const HostTensor& tensor) {
  return tensor.type() == ge::DT_INT64 || tensor.type() == ge::DT_UINT64;
}

}  // namespace

sim::Check Compare(const std::string& name, const HostTensor& actual, const HostTensor& expected,
                   const Tolerance& tolerance, const char* reference) {
  const std::vector<double> values = actual.Values();
  const std::vector<double> wanted = expected.Values();
  if (builtin::Squeezed(actual.shape()) != builtin::Squeezed(expected.shape()) ||
      values.size() != wanted.size()) {
    return {false, 0,
            fmt::format("{} is {}, where {} is expected", name, Describe(actual.array()),
                        Describe(expected.array()))};
  }
  const bool exact = actual.holds_integers() || IsNarrowFloat(actual.array().type);
  const double usual = exact ? 0 : std::max(4 * builtin::UnitRoundoff(actual.array().type), 1e-4);
  double sum = 0;
  for (const double value : wanted) sum += std::isfinite(value) ? std::abs(value) : 0;
  const double rtol = tolerance.rtol.value_or(usual);
  const double atol =
      tolerance.atol.value_or(rtol * sum / std::max(static_cast<double>(wanted.size()), 1.0));
  const int64_t elements = actual.array().count();
  builtin::Comparison comparison;
  for (size_t i = 0; i < values.size(); ++i) {
    comparison.Add(static_cast<int64_t>(i) * elements / std::ssize(values), values[i], wanted[i],
                   atol + rtol * std::abs(wanted[i]));
  }
  sim::Check check = comparison.Finish(name, actual.array(), reference);
  // A double does not hold every 64-bit integer.
  if (check.passed && rtol == 0 && atol == 0 && IsWide(actual) && IsWide(expected)) {
    const auto bytes = actual.bytes();
    const auto differs = std::ranges::mismatch(bytes, expected.bytes()).in1;
    if (differs != bytes.end()) {
      return {false, 1,
              fmt::format("element {} of {} differs from {} in its low bits",
                          (differs - bytes.begin()) / sizeof(int64_t), name, reference)};
    }
  }
  return check;
}

}  // namespace aicsim::operators
