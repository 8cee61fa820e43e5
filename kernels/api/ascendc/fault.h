// Findings with a formatted message. For the .cpp files only, which keeps fmt out of kernels.
#pragma once

#include <fmt/core.h>

#include "sim/core_api.h"

namespace aicsim::ascendc {

template <class... Args>
[[noreturn, gnu::cold]] void Stop(isa::FaultKind kind, const char* hint,
                                  fmt::format_string<Args...> format, Args&&... args) {
  core::Fail({kind, fmt::format(format, std::forward<Args>(args)...).c_str(), hint});
}

}  // namespace aicsim::ascendc
