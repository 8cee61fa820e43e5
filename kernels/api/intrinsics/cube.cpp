#include "kernels/api/intrinsics/cube.h"

#include "kernels/api/ascendc/cube/issue.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/transfer/any_tensor.h"

namespace aicsim::intrinsics {

Product UnpackProduct(uint64_t config) {
  const uint64_t option = uint64_t{1} << (core::Target().has().cube.optional_gemv ? 61 : 58);
  const uint64_t known_bits = 0xc180'000f'ffff'ffff | option;
  return {Field<11, 0>(config),  Field<23, 12>(config),      Field<35, 24>(config),
          Field<56, 55>(config), (config & option) != 0,     Field<62, 62>(config),
          Field<63, 63>(config), (config & ~known_bits) != 0};
}

void Multiply(const char* name, ProductTypes types, Address c, const void* a, const void* b,
              Product product) {
  using enum isa::Memory;
  using enum isa::Mmad::Initial;
  if (!ascendc::OnCubeCore()) return;
  if (product.offsets) {
    ascendc::Stop(isa::FaultKind::kUnsupported, "",
                  "{}: aicsim has no featOffset, smaskOffset or isWeightOffset", name);
  }
  const bool optional_gemv = core::Target().has().cube.optional_gemv;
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
                            .gemv = !(optional_gemv && product.option),
                            .k_aligned_16 = !optional_gemv && product.option,
                            .sparse = product.sparse,
                            .scaled = types.scaled,
                            .name = name});
}

}  // namespace aicsim::intrinsics
