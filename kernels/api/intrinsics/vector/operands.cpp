#include "kernels/api/intrinsics/vector/operands.h"

#include "kernels/api/ascendc/vector/issue.h"
#include "kernels/api/intrinsics/vector/issue.h"

namespace aicsim::intrinsics::vector {
namespace {

uint16_t Field(uint64_t config, int first, int bits) { return config >> first & ((1 << bits) - 1); }

}  // namespace

Walk UnpackUnary(uint64_t config) {
  const auto dst_repeat = static_cast<uint16_t>(Field(config, 32, 8) | Field(config, 52, 4) << 8);
  return {Field(config, 56, 8),
          {Field(config, 0, 16), dst_repeat},
          {Field(config, 16, 16), Field(config, 40, 12)},
          {}};
}

Walk UnpackBinary(uint64_t config) {
  const auto strides = [config](int operand) {
    return Strides{Field(config, 8 * operand, 8), Field(config, 24 + 8 * operand, 8)};
  };
  return {Field(config, 56, 8), strides(0), strides(1), strides(2), Field(config, 54, 2) != 0};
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
