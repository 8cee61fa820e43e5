#include "tools/operators/target.h"

#include <fmt/core.h>

#include "kernels/builtin/builtin.h"
#include "kernels/operator/operator.h"
#include "sim/io/log.h"

namespace aicsim::operators {

bool NamesFolder(const std::string& target) {
  std::error_code absent;
  if (!builtin::IsBuiltin(target)) return std::filesystem::is_directory(target, absent);
  if (op::IsOperatorFolder(target)) {
    sim::Log(sim::LogLevel::kWarning,
             fmt::format("{0} is the built-in; write ./{0} for the operator's folder", target));
  }
  return false;
}

}  // namespace aicsim::operators
