#include "kernels/api/ascendc/vector/scratch.h"

#include "isa/arithmetic.h"
#include "kernels/api/ascendc/pipe.h"
#include "kernels/api/ascendc/vector/issue.h"

namespace aicsim::ascendc::vector {

void UseApiScratch(uint32_t bytes, const char* what) { core::Clobber(ApiScratch(), bytes, what); }

isa::Operand RequireWork(const char* call, Tensor work, uint64_t bytes) {
  isa::Operand at = At(work);
  if (at.address % isa::kBlockBytes != 0) {
    Stop(isa::FaultKind::kMisaligned, "",
         "{}: sharedTmpBuffer must start at a multiple of 32 bytes", call);
  }
  if (bytes > RoundUp(uint64_t{at.extent}, isa::kBlockBytes)) {
    const std::string message =
        fmt::format("{}: sharedTmpBuffer has {} bytes, but the call needs {}", call, at.extent,
                    RoundUp(bytes, isa::kBlockBytes));
    core::Report(isa::Severity::kError,
                 {isa::FaultKind::kCapacity, message.c_str(), "give it a larger tensor"});
  }
  at.extent = isa::kUnknownExtent;
  return at;
}

}  // namespace aicsim::ascendc::vector
