// The classes of trouble that a kernel can be in, as summary.json names them.
#pragma once

#include <cstdint>

namespace aicsim::isa {

// An error is what hardware would hang on, trap on or get wrong by chance. A warning is legal but
// almost surely unintended.
enum class Severity : uint8_t { kWarning, kError };

enum class FaultKind : uint8_t {
  kRace,
  kDeadlock,
  kOutOfBounds,
  kMisaligned,
  kCapacity,
  kUninitialized,
  kFlag,
  kQueue,
  kParameter,
  kState,
  kUnsupported,
  kCrash,
  kIncomplete,  // The checker had to give something up.
};

constexpr const char* Name(Severity severity) {
  return severity == Severity::kError ? "error" : "warning";
}

constexpr const char* Name(FaultKind kind) {
  constexpr const char* kNames[] = {
      "race",  "deadlock",  "out_of_bounds", "misaligned",  "capacity", "uninitialized", "flag",
      "queue", "parameter", "state",         "unsupported", "crash",    "incomplete"};
  return kNames[static_cast<int>(kind)];
}

}  // namespace aicsim::isa
