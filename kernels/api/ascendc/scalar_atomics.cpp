#include "kernels/api/ascendc/scalar_atomics.h"

#include "kernels/api/ascendc/fault.h"

namespace aicsim::ascendc {

void RequireScalarAtomics(const char* call) {
  if (!core::Target().has().sync.scalar_atomics) {
    Stop(isa::FaultKind::kUnsupported, "use SetAtomicAdd and a DataCopy to GM",
         "{}: architecture {} has no scalar atomics", call, Index(core::Target().arch));
  }
}

}  // namespace aicsim::ascendc
