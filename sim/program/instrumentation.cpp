// The calls that the compile driver adds to kernels.
#include "models/core/instrumentation.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>

#include "sim/core_api.h"
#include "sim/program/kernel_table.h"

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

void aicsim_scalar_checkpoint() { aicsim::core::SpendOperations(0); }

void aicsim_declare_polling() { aicsim::core::DeclarePolling(); }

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
