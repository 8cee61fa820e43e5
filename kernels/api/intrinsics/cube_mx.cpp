#include "kernels/api/intrinsics/cube_mx.h"

#include "isa/cube/load_scales.h"
#include "kernels/api/ascendc/transfer/any_tensor.h"

namespace aicsim::intrinsics {

void LoadScales(const char* name, isa::Memory buffer, uint64_t dst, const void* src,
                ScaleWindow window) {
  if (!ascendc::OnCubeCore()) return;
  core::Issue(isa::LoadScales{{.address = dst, .memory = buffer},
                              OperandIn(isa::Memory::kL1, src),
                              window.x_start,
                              window.y_start,
                              window.x_step,
                              window.y_step,
                              window.src_stride,
                              window.dst_stride,
                              name});
}

}  // namespace aicsim::intrinsics
