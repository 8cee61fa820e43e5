#include "kernels/api/intrinsics/fields.h"

#include "kernels/api/ascendc/fault.h"

namespace aicsim::intrinsics {

isa::Operand OperandIn(isa::Memory memory, Address at, uint8_t l2_control) {
  // The bits below rank a line among the victims, which the simulated L2 does not.
  constexpr uint8_t kNotAllocating = 4;
  if (memory == isa::Memory::kGm)
    return {.address = at.value, .bypass_l2 = (l2_control & kNotAllocating) != 0};
  if (isa::IsDevicePointer(at.value) && at.value >= isa::kGmBase) {
    ascendc::Stop(isa::FaultKind::kParameter, "check the order of the arguments",
                  "this intrinsic takes a pointer into {}, but got one into GM",
                  isa::ManualName(memory));
  }
  return {.address = at.value & UINT32_MAX, .memory = memory};
}

}  // namespace aicsim::intrinsics
