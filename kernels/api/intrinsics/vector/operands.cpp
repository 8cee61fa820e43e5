#include "kernels/api/intrinsics/vector/operands.h"

#include "kernels/api/ascendc/vector/issue.h"
#include "kernels/api/intrinsics/vector/issue.h"

namespace aicsim::intrinsics::vector {

Walk UnpackUnary(uint64_t config) {
  const auto dst_repeat = static_cast<uint16_t>(Field<39, 32>(config) | Field<55, 52>(config) << 8);
  return {Field<63, 56>(config),
          {Field<15, 0>(config), dst_repeat},
          {Field<31, 16>(config), Field<51, 40>(config)},
          {}};
}

Walk UnpackBinary(uint64_t config) {
  const auto strides = [config](int operand) {
    const uint64_t own = config >> 8 * operand;
    return Strides{Field<7, 0>(own), Field<31, 24>(own)};
  };
  return {Field<63, 56>(config), strides(0), strides(1), strides(2), Field<55, 54>(config) != 0};
}

bool Begin(const char* name, const Walk& walk) {
  if (ascendc::vector::OnCubeCore()) return false;
  if (!ascendc::vector::Unit().memory_based()) {
    ascendc::Stop(isa::FaultKind::kUnsupported, "",
                  "{}: architecture {} has no vector instructions on pointers", name,
                  Index(core::Target().arch));
  }
  if (walk.has_stride_mode) {
    ascendc::Stop(isa::FaultKind::kUnsupported, "",
                  "{}: repeatStrideMode and strideSizeMode are not supported", name);
  }
  return true;
}

}  // namespace aicsim::intrinsics::vector
