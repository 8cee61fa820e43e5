// Turns the few Ascend C constructs that no macro can express into C++.
#pragma once

#include <string>
#include <string_view>

namespace aicsim::driver {

// Rewrites launches (see sim/program/launch.h), `[host, aicore]`, `__attribute__((aic))` and `aiv`,
// and `[[bisheng::core_ratio(c, v)]]`. Without `has_registers` it empties `__simd_vf__` functions,
// and makes their use an error. A call of the Tensor API's `MakeMemPtr` is told its pointer's
// memory. The text is one file, not yet preprocessed. Every line keeps its number, and whatever is
// malformed is left for the compiler to report.
//
// `fixed_key` is for an operator's kernel. `if (TILING_KEY_IS(k))` becomes `if constexpr`, so that
// the templates of other keys are not instantiated. And a member that the file does not declare is
// looked up only where its template is, as by the vendor's older clang.
std::string Rewrite(std::string text, bool fixed_key = false, bool has_registers = false);

// Whether the rewritten text itself marks a kernel or a device function.
bool HasDeviceCode(std::string_view text);

}  // namespace aicsim::driver
