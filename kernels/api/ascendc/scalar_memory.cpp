#include "kernels/api/ascendc/scalar_memory.h"

#include "kernels/api/ascendc/fault.h"

namespace aicsim::ascendc {

void RequireScalarAtomics(const char* call) {
  if (core::Target().arch == isa::Arch::k2201) {
    Stop(isa::FaultKind::kUnsupported, "use SetAtomicAdd and a DataCopy to GM",
         "{}: architecture 2201 has no scalar atomics", call);
  }
}

}  // namespace aicsim::ascendc
