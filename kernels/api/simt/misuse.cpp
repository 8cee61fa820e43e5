// What the driver's checks of SIMT code call when they fail.
#include <fmt/core.h>

#include "kernels/api/simt/keywords.h"
#include "models/simt/instrumentation.h"

using aicsim::isa::FaultKind;

extern "C" void aicsim_needs_thread() {
  if (aicsim::core::InThread()) return;
  aicsim::core::Fail(
      {FaultKind::kState, "threadIdx, blockIdx, blockDim or gridDim is used outside a SIMT thread",
       "compile a pure SIMT kernel with --enable-simt, and start a __simt_vf__ function with "
       "asc_vf_call"});
}

extern "C" void aicsim_thread_overrun(const AicsimSourceLine* line, int64_t offset, int64_t bytes,
                                      int64_t array_bytes, bool writes, bool in_ub) {
  if (line != nullptr) aicsim_thread.frame.at = line;
  const std::string message =
      fmt::format("thread {} {} bytes [{}, {}) of {}{}", aicsim_thread_place.thread,
                  writes ? "writes" : "reads", offset, offset + bytes,
                  in_ub ? "an array in UB" : "a local or static array",
                  offset < 0 ? ", before its start" : fmt::format(", which has {}", array_bytes));
  const aicsim::core::Problem problem{FaultKind::kOutOfBounds, message.c_str(), "check the index"};
  // The host's own memory would come to harm, or UB may not reach there.
  if (in_ub ? offset < 0 : writes) aicsim::core::Fail(problem);
  aicsim::core::Report(aicsim::isa::Severity::kError, problem);
}
