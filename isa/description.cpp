#include "isa/description.h"

#include <fmt/core.h>

#include "isa/errors.h"

namespace aicsim::isa {

void Description::Fail(FaultKind kind, std::string_view message) const {
  throw KernelFault(kind, fmt::format("{}: {}", name, message));
}

void Description::Warn(FaultKind kind, std::string_view message, Severity severity) {
  warnings.push_back({kind, fmt::format("{}: {}", name, message), severity});
}

void Description::FailRange(const char* parameter, int64_t value, int64_t least,
                            int64_t most) const {
  Fail(FaultKind::kParameter,
       fmt::format("{} is {}, outside its range {} to {}", parameter, value, least, most));
}

void Description::FailAlignment(const char* parameter, const Operand& at, uint32_t bytes) const {
  Fail(FaultKind::kMisaligned,
       fmt::format("{} starts at {} address {:#x}, which is not a multiple of {} bytes", parameter,
                   ManualName(at.memory), at.address, bytes));
}

void Description::FailMemory(const char* parameter, const Operand& at, Memory memory) const {
  Fail(FaultKind::kParameter, fmt::format("{} is in {} but must be in {}", parameter,
                                          ManualName(at.memory), ManualName(memory)));
}

}  // namespace aicsim::isa
