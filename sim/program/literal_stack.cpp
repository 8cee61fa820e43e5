#include "sim/program/literal_stack.h"

#include <array>

#include "models/core/instrumentation.h"
#include "sim/core_api.h"

namespace {

struct alignas(kAicsimOwnLineBytes) Stack {
  Stack() { bytes.fill(std::byte{kAicsimUnsetByte}); }

  std::array<std::byte, kAicsimStackBytes> bytes;
};

}  // namespace

std::byte* aicsim_stack() { return aicsim::core::BlockState<Stack>().bytes.data(); }
