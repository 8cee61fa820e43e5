// The calls that the compile driver adds to kernels.
#include "models/core/instrumentation.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>

#include "models/core/scalar.h"
#include "sim/core_api.h"
#include "sim/program/kernel_table.h"
#include "sim/runtime/process_endings.h"

namespace {

using aicsim::core::Route;

// Through a buffer, as either side may be device memory. A multiple of any cache line.
using Chunk = std::array<std::byte, 256>;

bool OnDevice(const void* pointer) {
  return aicsim::isa::IsDevicePointer(reinterpret_cast<uintptr_t>(pointer));
}

aicsim::isa::Operand OperandOf(const void* pointer) {
  return aicsim::isa::OperandAt(reinterpret_cast<uintptr_t>(pointer));
}

void Write(std::byte* dst, const Chunk& chunk, size_t bytes) {
  if (OnDevice(dst)) {
    aicsim::core::Store(OperandOf(dst), chunk.data(), bytes, Route::kPointer);
  } else {
    std::memcpy(dst, chunk.data(), bytes);
  }
}

}  // namespace

void aicsim_scalar_checkpoint() {
  aicsim::sim::EndIfInterrupted();
  aicsim::core::SpendOperations(0);
}

void aicsim_load_arguments() {
  aicsim_core->touched[0] = true;
  aicsim::models::Scalar::Running()->LoadArguments();
}

void aicsim_zero_divisor() {
  aicsim::core::Report(
      aicsim::isa::Severity::kWarning,
      {aicsim::isa::FaultKind::kParameter,
       "an integer is divided by zero; the chip does not trap, and its result is unpublished",
       "test the divisor first; here the kernel goes on as if it were 1"});
}

void aicsim_declare_polling(const void* poll, int gives_up) {
  const auto* line = static_cast<const AicsimSourceLine*>(poll);
  for (const auto& frame : aicsim::models::CallStack(aicsim::core::CurrentSite())) {
    if (frame.line != line->line || frame.column != line->column || frame.file != line->file)
      return;
    line = line->inlined_at;
    if (line != nullptr) continue;
    aicsim::core::DeclarePolling();
    aicsim::models::Scalar& scalar = *aicsim::models::Scalar::Running();
    if (gives_up != 0) scalar.launch().progress().NoteWork(scalar.core());
    return;
  }
}

void aicsim_scalar_copy(void* dst, const void* src, size_t bytes) {
  Chunk chunk;
  for (size_t done = 0; done < bytes; done += chunk.size()) {
    const size_t count = std::min(chunk.size(), bytes - done);
    // Back to front where the target lies above the source, as memmove does.
    const size_t offset = std::less<const void*>()(src, dst) ? bytes - done - count : done;
    const std::byte* from = static_cast<const std::byte*>(src) + offset;
    if (OnDevice(from)) {
      aicsim::core::Load(OperandOf(from), chunk.data(), count, Route::kPointer);
    } else {
      std::memcpy(chunk.data(), from, count);
    }
    Write(static_cast<std::byte*>(dst) + offset, chunk, count);
  }
}

void aicsim_scalar_fill(void* dst, int value, size_t bytes) {
  Chunk chunk;
  chunk.fill(static_cast<std::byte>(value));
  for (size_t done = 0; done < bytes; done += chunk.size()) {
    Write(static_cast<std::byte*>(dst) + done, chunk, std::min(chunk.size(), bytes - done));
  }
}
