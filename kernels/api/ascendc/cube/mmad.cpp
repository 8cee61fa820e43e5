#include "kernels/api/ascendc/cube/mmad.h"

#include "isa/registers.h"
#include "kernels/api/ascendc/cube/issue.h"

namespace aicsim::ascendc::cube {
namespace {

using Initial = isa::Mmad::Initial;

isa::Mmad InstructionOf(const AnyTensor& c, const AnyTensor& a, const AnyTensor& b,
                        const AscendC::MmadParams& params, Factors factors) {
  constexpr const char* kNames[] = {"Mmad", "MmadWithSparse", "MmadMx"};
  if (params.disableGemv && !core::Target().has().cube.optional_gemv)
    core::Fail({isa::FaultKind::kUnsupported, "Mmad: only architecture 3510 has disableGemv"});
  return {.c = c.operand(),
          .a = a.operand(),
          .b = b.operand(),
          .c_type = c.type(),
          .a_type = a.type(),
          .b_type = b.type(),
          .m = params.m,
          .n = params.n,
          .k = params.k,
          .unit_flag = params.unitFlag,
          .gemv = !params.disableGemv,
          .k_aligned_16 = params.kDirectionAlign,
          .sparse = factors == Factors::kSparse,
          .scaled = factors == Factors::kScaled,
          .name = kNames[isa::Index(factors)]};
}

}  // namespace

void IssueMmad(isa::Mmad mmad) {
  const isa::Registers& registers = core::Registers();
  mmad.hf32 = registers.cube.hf32;
  mmad.hf32_ties_toward_zero = registers.cube.hf32_ties_toward_zero;
  mmad.saturate_floats = registers.saturate_floats;
  core::Issue(mmad);
}

void Mmad(const AnyTensor& c, const AnyTensor& a, const AnyTensor& b,
          const AscendC::MmadParams& params, Factors factors) {
  if (!OnCubeCore()) return;
  isa::Mmad mmad = InstructionOf(c, a, b, params, factors);
  // Without a tensor of its own, the bias is at the start of BT.
  if (!params.cmatrixInitVal || (params.isBias && !mmad.sparse))
    mmad.initial = params.cmatrixSource ? Initial::kBias : Initial::kC;
  IssueMmad(mmad);
}

void MmadWithBias(const AnyTensor& c, const AnyTensor& a, const AnyTensor& b, const AnyTensor& bias,
                  const AscendC::MmadParams& params, Factors factors) {
  if (!OnCubeCore()) return;
  isa::Mmad mmad = InstructionOf(c, a, b, params, factors);
  mmad.bias = bias.operand();
  if (bias.type() != c.type())
    core::Fail({isa::FaultKind::kUnsupported, "Mmad: bias must have the type of dst"});
  if (params.cmatrixInitVal) {
    core::Report(isa::Severity::kWarning,
                 {isa::FaultKind::kParameter, "Mmad: bias is not added, as cmatrixInitVal is true",
                  "Set cmatrixInitVal to false."});
  } else {
    mmad.initial = mmad.bias.memory == isa::Memory::kL0c ? Initial::kC : Initial::kBias;
  }
  IssueMmad(mmad);
}

}  // namespace aicsim::ascendc::cube

namespace AscendC {

using aicsim::core::WriteRegisters;

void SetHF32Mode(bool hf32Mode) { WriteRegisters().cube.hf32 = hf32Mode; }

void SetHF32TransMode(bool hf32TransMode) {
  WriteRegisters().cube.hf32_ties_toward_zero = hf32TransMode;
}

void SetMMLayoutTransform(bool mmLayoutMode) {
  WriteRegisters().cube.mmad_walks_rows = mmLayoutMode;
}

}  // namespace AscendC
