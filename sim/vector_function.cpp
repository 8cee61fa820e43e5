#include "sim/vector_function.h"

#include <cstring>

#include "isa/errors.h"
#include "isa/reg/interpreter.h"
#include "models/core/scalar.h"
#include "sim/core_api.h"

namespace aicsim::core {
namespace {

models::FunctionRecorder& Recorder() {
  models::Scalar* scalar = models::Scalar::Running();
  if (scalar == nullptr) [[unlikely]]
    throw InputError("a vector function was called outside a kernel");
  return scalar->recorder();
}

}  // namespace

void BeginVectorFunction() { Recorder().Begin(); }

void EndVectorFunction() { Recorder().End(); }

void Record(const char* call, const isa::reg::Operation& operation, isa::reg::Value* first,
            isa::reg::Value* second) {
  Recorder().Record(call, operation, first, second);
}

int64_t ReadAr() {
  if (Recorder().is_open()) {
    Fail({isa::FaultKind::kState, "AR is read inside a vector function",
          "read it after the function"});
  }
  int64_t bytes = 0;
  Load(isa::reg::kAr, &bytes, sizeof bytes, Route::kInterlocked);
  return bytes;
}

bool InVectorFunction() { return Recorder().is_open(); }

Inspected InspectRegister(isa::reg::Value value, void* bytes) {
  const std::byte* held = Recorder().Inspect(value);
  if (held == nullptr) return Inspected::kNotWritten;
  if (models::Scalar::Running()->environment().timing_only) return Inspected::kNotComputed;
  std::memcpy(bytes, held, isa::reg::kRegisterBytes);
  return Inspected::kCopied;
}

}  // namespace aicsim::core

// The driver puts these around the body of a __simd_vf__ function.
extern "C" void aicsim_begin_vector_function() { aicsim::core::BeginVectorFunction(); }
extern "C" void aicsim_end_vector_function() { aicsim::core::EndVectorFunction(); }
