#include "kernels/api/intrinsics/cube.h"

#include "kernels/api/ascendc/cube/issue.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/transfer/any_tensor.h"

namespace aicsim::intrinsics {

void Multiply(const char* name, ProductTypes types, Address c, const void* a, const void* b,
              Product product) {
  using enum isa::Memory;
  using enum isa::Mmad::Initial;
  if (!ascendc::OnCubeCore()) return;
  if (product.offsets) {
    ascendc::Stop(isa::FaultKind::kUnsupported, "",
                  "{}: aicsim has no featOffset, smaskOffset or isWeightOffset", name);
  }
  const isa::Mmad::Initial start = product.from_bias ? kBias : kC;
  ascendc::cube::IssueMmad({.c = OperandIn(kL0c, c),
                            .a = OperandIn(kL0a, a),
                            .b = OperandIn(kL0b, b),
                            .bias = OperandIn(kBt, c.value >> 32),
                            .c_type = types.c,
                            .a_type = types.a,
                            .b_type = types.b,
                            .initial = product.from_zero ? kZero : start,
                            .m = product.m,
                            .n = product.n,
                            .k = product.k,
                            .unit_flag = product.unit_flag,
                            .k_aligned_16 = product.k_aligned_16,
                            .sparse = product.sparse,
                            .scaled = types.scaled,
                            .name = name});
}

}  // namespace aicsim::intrinsics
