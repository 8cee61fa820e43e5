#include "kernels/api/ascendc/narrowing.h"

#include "kernels/api/ascendc/fault.h"

void aicsim_report_narrowing(const char* name, int64_t given, int64_t kept) {
  using namespace aicsim;
  if (!core::InKernel()) return;
  const std::string message =
      fmt::format("{} is {}, which does not fit its field and acts as {}", name, given, kept);
  core::Report(isa::Severity::kWarning, {isa::FaultKind::kParameter, message.c_str()});
}
