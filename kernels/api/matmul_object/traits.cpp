#include "kernels/api/matmul_object/traits.h"

#include <initializer_list>

namespace aicsim::mm {
namespace {

using enum isa::ElementType;
using enum isa::Memory;

template <class T>
bool IsAmong(T value, std::initializer_list<T> allowed) {
  for (const T each : allowed) {
    if (each == value) return true;
  }
  return false;
}

bool IsFp8(isa::ElementType type) { return IsAmong(type, {kF8E4M3, kF8E5M2}); }
bool IsFp4(isa::ElementType type) { return IsAmong(type, {kF4E2M1, kF4E1M2}); }

struct Rule {
  bool broken;
  const char* objection;
};

const char* FirstBroken(std::initializer_list<Rule> rules) {
  for (const Rule& rule : rules) {
    if (rule.broken) return rule.objection;
  }
  return nullptr;
}

const char* ObjectionToMatrices(const Traits& traits, const isa::Capabilities& has) {
  using enum CubeFormat;
  const MatrixKind& a = traits.a;
  const MatrixKind& b = traits.b;
  const MatrixKind& c = traits.c;
  const auto either = [&](auto is) { return is(a) || is(b); };
  const auto any = [&](auto is) { return either(is) || is(c); };
  return FirstBroken({
      {a.type != b.type && !(IsFp8(a.type) && IsFp8(b.type)) && !(IsFp4(a.type) && IsFp4(b.type)),
       "A and B must have the same type, or both be fp8, or both fp4"},
      {!IsAmong(a.type, {kF16, kBf16, kF32, kI8, kI4, kHiF8}) && !IsFp8(a.type) && !IsFp4(a.type),
       "A and B must be half, bfloat16_t, float, int8_t, int4b_t, fp8, hifloat8_t or fp4"},
      {any([](auto& m) { return IsNarrowFloat(m.type); }) && !has.cube.narrow_floats,
       "8-bit and 4-bit floats need architecture 3510"},
      {a.type == kI4 && !has.cube.int4, "only architecture 2201 multiplies int4b_t"},
      {IsFloat(a.type) && !IsAmong(c.type, {kF32, kF16, kBf16, kI8, kU8, kF8E4M3, kHiF8}),
       "the C of a floating-point product must be float, half, bfloat16_t, a byte, fp8_e4m3fn_t or "
       "hifloat8_t"},
      {!IsFloat(a.type) && !IsAmong(c.type, {kI32, kF16, kI8, kU8}) &&
           (!has.fixpipe.scales_to_floats || c.type != kBf16),
       "the C of an integer product must be int32_t, half, a byte or, on 3510, bfloat16_t"},
      {a.format == SCALAR, "aicsim does not support CubeFormat::SCALAR"},
      {!IsAmong(a.format, {ND, NZ, VECTOR, COLUMN_MAJOR}),
       "the format of A must be ND, NZ, VECTOR or COLUMN_MAJOR"},
      {!IsAmong(b.format, {ND, NZ, COLUMN_MAJOR}),
       "the format of B must be ND, NZ or COLUMN_MAJOR"},
      {!IsAmong(c.format, {ND, NZ, ND_ALIGN, COLUMN_MAJOR}),
       "the format of C must be ND, NZ, ND_ALIGN or COLUMN_MAJOR"},
      {any([&](auto& m) {
         return m.format == COLUMN_MAJOR && (!has.copy.column_major || m.memory != kGm);
       }),
       "CubeFormat::COLUMN_MAJOR needs architecture 3510 and a matrix in GM"},
      {either([](auto& m) { return !IsAmong(m.memory, {kGm, kUb, kL1}); }),
       "the position of A and B must be GM, VECOUT or TSCM"},
      {!IsAmong(c.memory, {kGm, kUb, kL1, kL0c}),
       "the position of C must be GM, VECIN, TSCM or CO1"},
      {any([](auto& m) { return m.memory == kL1 && m.format != NZ; }),
       "a matrix in TSCM must have CubeFormat::NZ"},
      {c.memory == kL0c && (c.format != NZ || c.type != traits.sum()),
       "a C in CO1 must have CubeFormat::NZ and be float or int32_t"},
      {a.layout != b.layout, "A and B must have the same LayoutMode"},
      {any([](auto& m) {
         return IsAmong(m.layout, {LayoutMode::BSNGD, LayoutMode::SBNGD}) &&
                (!IsAmong(m.format, {ND, ND_ALIGN}) || m.memory == kL1);
       }),
       "the layouts BSNGD and SBNGD need CubeFormat::ND"},
      {a.layout != LayoutMode::NONE && (a.type == kI4 || traits.sparse),
       "a batch takes no int4b_t or sparse matrices"},
      {a.layout != LayoutMode::NONE && has.paths.cube_vector && either([](auto& m) {
         return m.memory == kUb || (m.memory == kL1 && m.layout != LayoutMode::NORMAL);
       }),
       "on 3510 a batch takes no A or B in VECOUT, and one in TSCM only with LayoutMode::NORMAL"},
      {traits.policy == Policy::kNBuffer33 && either([](auto& m) { return m.memory != kGm; }),
       "NBuffer33MatmulPolicy needs A and B in GM"},
      {IsAmong(traits.policy, {Policy::kSplitM, Policy::kSplitN}) &&
           (!has.paths.cube_vector || !traits.shares_both() || c.memory != kUb),
       "SplitMMatmulPolicy and SplitNMatmulPolicy need architecture 3510, IBSHARE on A and B, and "
       "C in VECIN"},
      {traits.policy == Policy::kSplitN && c.format == NZ, "SplitNMatmulPolicy takes no NZ C"},
      {traits.sparse && (!has.cube.sparse || b.type != kI8 || b.format != ND || b.memory != kGm),
       "a sparse B needs architecture 2201, and an int8_t ND matrix in GM"},
      {(traits.copy_a && a.memory != kGm) || (traits.copy_b && b.memory != kGm),
       "a copy-in callback needs its matrix in GM"},
  });
}

const char* ObjectionToScales(const Traits& traits) {
  using enum CubeFormat;
  const ScaleKind& a = traits.a.scales;
  const ScaleKind& b = traits.b.scales;
  const bool has_policy = traits.policy == Policy::kWithScale;
  if (!a.exist && !b.exist && !has_policy && !IsFp4(traits.a.type)) return nullptr;
  const auto either = [&](auto is) { return is(a) || is(b); };
  return FirstBroken({
      {!a.exist || !b.exist || !has_policy,
       "fp4 and MxMatmul need MatmulTypeWithScale for both A and B, and MatmulWithScalePolicy"},
      {!IsFp8(traits.a.type) && !IsFp4(traits.a.type), "MxMatmul takes fp8 or fp4"},
      {!traits.config.doNorm && !traits.config.doMultiDataLoad,
       "MxMatmul needs the Norm or the MDL template"},
      {!IsAmong(a.format, {ND, NZ, VECTOR}) || !IsAmong(b.format, {ND, NZ}),
       "the format of scales must be ND, NZ or, for A, VECTOR"},
      {either([](auto& s) { return !IsAmong(s.memory, {kGm, kUb, kL1}); }),
       "the position of scales must be GM, VECOUT or TSCM"},
      {either([](auto& s) { return s.memory == kL1 && s.format != NZ; }),
       "scales in TSCM must have CubeFormat::NZ"},
      {traits.copy_a || traits.copy_b, "aicsim does not support copy-in callbacks with MxMatmul"},
  });
}

const char* ObjectionToConfig(const Traits& traits, const isa::Capabilities& has, bool by_message) {
  const MatmulConfig& config = traits.config;
  const int templates = config.doNorm + config.doMultiDataLoad + config.doSpecialMDL +
                        config.doIBShareNorm + traits.is_basic_block();
  const bool shares_one = traits.a.shared != traits.b.shared;
  return FirstBroken({
      {templates != 1, "MatmulConfig must choose exactly one template"},
      {traits.a.layout != LayoutMode::NONE && !config.doNorm, "a batch needs the Norm template"},
      {traits.shares_both() && !config.doNorm, "IBSHARE on both A and B needs the Norm template"},
      {by_message && shares_one && !config.doIBShareNorm,
       "IBSHARE on one of A and B needs the IBShare template, CFG_IBSHARE_NORM"},
      {config.doIBShareNorm && !shares_one, "the IBShare template needs IBSHARE on A or on B"},
      {(config.doMTE2Preload != 0 || config.enableKdimReorderLoad || config.isPartialOutput ||
        traits.sparse || traits.policy == Policy::kNBuffer33) &&
           !traits.is_mdl(),
       "doMTE2Preload, enableKdimReorderLoad, isPartialOutput, a sparse B and "
       "NBuffer33MatmulPolicy need the MDL template"},
      {IsAmong(traits.policy, {Policy::kUpperTriangle, Policy::kLowerTriangle}) && !config.doNorm &&
           !traits.is_mdl(),
       "the triangular policies need the Norm or the MDL template"},
      {config.doMTE2Preload > 2, "doMTE2Preload must be 0, 1 or 2"},
      {by_message &&
           (traits.sparse || traits.policy == Policy::kNBuffer33 || traits.c.memory == kL0c ||
            (config.scheduleType == ScheduleType::OUTER_PRODUCT &&
             traits.a.layout == LayoutMode::NONE)),
       "a sparse B, NBuffer33MatmulPolicy, a C in CO1 and OUTER_PRODUCT need ASCENDC_CUBE_ONLY"},
      {config.isEnableChannelSplit &&
           (traits.c.format != CubeFormat::NZ || traits.c.type != kF32 || traits.c.memory != kGm),
       "isEnableChannelSplit needs a float C in GM with CubeFormat::NZ"},
      {config.enableRelu && !has.library.matmul_relu, "enableRelu needs architecture 3510"},
      {config.intraBlockPartSum, "aicsim does not support intraBlockPartSum"},
      {config.enableStaticPadZeros, "aicsim does not support enableStaticPadZeros"},
      {config.isCO1Shared, "aicsim does not support isCO1Shared"},
      {config.enableL1BankConflictOptimise, "aicsim does not support enableL1BankConflictOptimise"},
  });
}

}  // namespace

const char* Objection(const Traits& traits, isa::Arch arch, bool by_message) {
  const isa::Capabilities& has = CapabilitiesOf(arch);
  const char* objection = ObjectionToMatrices(traits, has);
  if (!objection) objection = ObjectionToScales(traits);
  return objection ? objection : ObjectionToConfig(traits, has, by_message);
}

}  // namespace aicsim::mm
