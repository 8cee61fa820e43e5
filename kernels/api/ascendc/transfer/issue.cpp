#include "kernels/api/ascendc/transfer/issue.h"

#include <fmt/core.h>

namespace aicsim::ascendc {

void RequireRange(const char* call, const char* parameter, uint64_t value, uint64_t least,
                  uint64_t most) {
  if (value >= least && value <= most) return;
  const std::string message =
      fmt::format("{}: {} is {}, outside its range {} to {}", call, parameter, value, least, most);
  core::Fail({isa::FaultKind::kParameter, message.c_str()});
}

}  // namespace aicsim::ascendc
