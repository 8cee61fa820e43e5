// Compares a result with its reference, element by element.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>

#include "kernels/builtin/array.h"
#include "sim/runtime/session.h"

namespace aicsim::builtin {

// The most that rounding to `type` changes a value, relative to it; 0 for integers.
double UnitRoundoff(isa::ElementType type);

class Comparison {
 public:
  // A NaN or infinity passes only where the reference has the same.
  void Add(int64_t index, double actual, double expected, double tolerance) {
    ++compared_;
    const double error = std::abs(actual - expected);
    if (error <= tolerance && std::isfinite(error)) {
      if (error > max_abs_error_) max_abs_error_ = error;
    } else if (actual != expected && !(std::isnan(actual) && std::isnan(expected))) {
      AddMismatch(index, actual, expected);
    }
  }

  // Indices count through `result` in row-major order.
  sim::Check Finish(const std::string& name, const Array& result,
                    const char* reference = "Eigen") const;

 private:
  void AddMismatch(int64_t index, double actual, double expected);

  int64_t compared_ = 0;
  int64_t mismatches_ = 0;
  double max_abs_error_ = 0;
  int64_t first_index_ = 0;
  double first_actual_ = 0;
  double first_expected_ = 0;
};

}  // namespace aicsim::builtin
