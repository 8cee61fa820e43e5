// Which types and modes each register operation takes, and when it saturates.
#include <fmt/core.h>

#include "isa/reg/families.h"
#include "isa/vector/arithmetic.h"
#include "isa/vector/cast_run.h"

namespace aicsim::isa::reg {
namespace {

using namespace vector::types;
using vector::Arithmetic;
using vector::Reduction;
using vector::Rounding;
using vector::TypeSet;

constexpr TypeSet kNarrowFloats = {kF8E4M3, kF8E5M2, kHiF8, kF8E8M0, kF4E2M1, kF4E1M2};
constexpr TypeSet kAny = kAll | kNarrowFloats | TypeSet{kI4};
constexpr TypeSet kSigned = kFloats | TypeSet{kI8, kI16, kI32, kI64};
constexpr TypeSet kReduced = kInts16 | kInts32 | kFloats;

TypeSet TypesOf(Arithmetic arithmetic) {
  switch (arithmetic) {
    using enum Arithmetic;
      // clang-format off
    case kAdd: case kSub: case kMax: case kMin: return kAll;
    case kMul: case kMulAddDst: return k16And32 | kInts64;
    case kDiv: return kReduced | kInts64;
    case kMulAdd: return kFloats | TypeSet{kBf16};
    case kAbsSub: return kFloats | TypeSet{kI64};
    case kAbs: case kNeg: return kSigned;
    case kRelu: return kFloats | TypeSet{kI32, kI64};
    case kPrelu: case kExp: case kLn: case kSqrt: return kFloats;
    case kAnd: case kOr: case kNot: return kAny;
    case kShiftLeft: case kShiftRight: return kInts;
    default: return {};
      // clang-format on
  }
}

// Those of the sources.
TypeSet TypesOf(const Step& step) {
  switch (step.opcode) {
    using enum Opcode;
      // clang-format off
    case kArithmetic: return TypesOf(static_cast<Arithmetic>(step.mode));
    case kLog2: case kLog10: case kExpSub: case kReducePairs: return kFloats;
    case kMull: case kAddCarry: case kSubCarry: return kInts32;
    case kMulsCast: return {kF32};
    case kTruncate: return kFloats | TypeSet{kBf16};
    case kCompare: return kAll;
    case kArange: return kSigned;
    case kReduce: return kReduced | kInts64;
    case kReduceBlocks: return kReduced;
    case kPack: return kInts16 | kInts32 | kInts64;
    case kUnPack: case kUnsqueeze: return kInts8 | kInts16 | kInts32;
    case kSqueeze: case kPermute: return kInts8 | k16And32 | kNarrowFloats;
    case kHistogram: return {kU8};
    case kMaskFromBits: case kMaskFromSpr: return k16And32;
    default: return kAny;
      // clang-format on
  }
}

bool HasOwnSourceType(Opcode opcode) {
  using enum Opcode;
  return IsAnyOf(opcode, kMulsCast, kExpSub, kCast, kReduce, kReduceBlocks, kReducePairs, kPack,
                 kUnPack, kHistogram);
}

// Whether the result's type goes with that of the sources.
bool Produces(const Step& step) {
  const ElementType from = step.source_type;
  switch (step.opcode) {
    using enum Opcode;
    case kMulsCast:
      return step.type == kF16;
    case kExpSub:
      return step.type == kF32;
    case kCast:
      return step.type != from;
    case kPack:
      return 2 * Bits(step.type) == Bits(from);
    case kUnPack:
      return Bits(step.type) == 2 * Bits(from);
    case kHistogram:
      return step.type == kU16;
    case kReduce:
    case kReduceBlocks:
      return step.type == from || (static_cast<Reduction>(step.mode) == Reduction::kSum &&
                                   kInts16.Has(from) && step.type == (from == kI16 ? kI32 : kU32));
    default:
      return true;
  }
}

// How many values `part` can take.
uint32_t PartsOf(const Step& step) {
  switch (step.opcode) {
    using enum Opcode;
    case kCast:
    case kMulsCast:
    case kExpSub: {
      const uint32_t ratio = std::max(Bits(step.type), Bits(step.source_type)) /
                             std::min(Bits(step.type), Bits(step.source_type));
      return ratio == 1 ? UINT8_MAX + 1 : ratio;  // Between equal widths it has no effect.
    }
    case kMaskFromBits:
      return kRegisterBytes * WidthOf(step.type) / kMaskBytes;
    default:
      return 2;
  }
}

bool CastSaturates(const Step& step, const Registers& registers) {
  const ElementType from = step.source_type;
  const ElementType to = step.type;
  // These have no choice: no value is out of range, or only saturation is built.
  if (IsFloat(to) && (!IsFloat(from) || IsNarrowFloat(from))) return false;
  if (to == kF32 || (from == kF16 && to == kBf16)) return false;
  if (!IsFloat(to) && Bits(to) > Bits(from) && (!IsFloat(from) || from == kF16)) return true;
  if (registers.vector.own_saturation) return step.Has(kSaturates);
  return IsFloat(to) ? registers.saturate_floats : !registers.vector.wrap_casts;
}

bool Saturates(const Step& step, const Registers& registers) {
  using enum Opcode;
  using A = Arithmetic;
  if (step.opcode == kCast) return CastSaturates(step, registers);
  if (step.opcode == kTruncate) return false;
  if (step.type == kF16) return registers.saturate_floats && !registers.vector.own_saturation;
  // 64-bit arithmetic is built from carries, which wrap.
  return step.opcode == kArithmetic && registers.vector.saturate_integers && !IsFloat(step.type) &&
         Bits(step.type) < 64 &&
         IsAnyOf(static_cast<Arithmetic>(step.mode), A::kAdd, A::kSub, A::kMul, A::kMulAddDst,
                 A::kNeg);
}

}  // namespace

void CheckTypes(const Step& step, Description& description) {
  using enum Opcode;
  const ElementType from = HasOwnSourceType(step.opcode) ? step.source_type : step.type;
  vector::RequireType(description, from, {{}, TypesOf(step)});
  if (!Produces(step)) vector::FailTypes(description, from, step.type);
  const bool casts_scales =
      std::min(from, step.type) == kBf16 && std::max(from, step.type) == kF8E8M0;
  if (IsAnyOf(step.opcode, kCast, kTruncate) && !casts_scales) {
    vector::RequireRegisterCast(description, {.dst_type = step.type,
                                              .src_type = from,
                                              .rounding = static_cast<Rounding>(step.mode),
                                              .is_truncate = step.opcode == kTruncate});
  }
  if (step.Has(kMerges) && IsAnyOf(step.opcode, kReduce, kReduceBlocks, kReducePairs))
    description.Fail(FaultKind::kUnsupported, "a reduction has no merging mode");
  if (step.part >= PartsOf(step)) {
    description.Fail(FaultKind::kParameter,
                     fmt::format("its layout, part or offset must be 0 to {}", PartsOf(step) - 1));
  }
  if (step.opcode == kMaskPattern && step.mode != Index(Pattern::kNone))
    description.RequireRange("the pattern", step.mode, 0, Index(Pattern::kQuarter));
}

uint8_t FlagsUnder(const Step& step, const Registers& registers) {
  if (!IsComputed(step.opcode)) return step.flags;
  return (step.flags & ~(kSaturates | kKeepsNan)) | (Saturates(step, registers) ? kSaturates : 0) |
         (registers.keep_fp8_nan ? kKeepsNan : 0);
}

}  // namespace aicsim::isa::reg
