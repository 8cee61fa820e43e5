#include "kernels/api/highlevel/scaling.h"

#include "isa/arithmetic.h"
#include "kernels/api/highlevel/formula.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;
using enum AscendC::QuantizePolicy;
using isa::IsAnyOf;
using isa::vector::TypeSet;

constexpr const char* kNames[] = {"Quantize",      "AscendQuant",  "Dequantize",
                                  "AscendDequant", "AntiQuantize", "AscendAntiQuant"};
constexpr TypeSet kWide = {kF16, kBf16, kF32};
constexpr TypeSet kFp4 = {kF4E2M1, kF4E1M2};
constexpr TypeSet kNarrow = kFp4 | TypeSet{kI8, kF8E4M3, kF8E5M2, kHiF8};

// Each cast is one that the chip has.
Value Widened(ElementType type, Value x) {
  const ElementType from = x.view().type;
  if (from == kF8E8M0) {
    constexpr float kBf16FractionBits = 7;
    const Value bits = Apply(Function::kShiftLeft, Cast(kU16, x.As(kU8)), kBf16FractionBits);
    return Cast(kF32, bits.As(kBf16));
  }
  if (kFp4.Has(from)) x = Cast(kBf16, std::move(x));
  if (from == kI8) x = Cast(kF16, std::move(x));
  return Cast(type, std::move(x));
}

// A mode that the cast lacks gives way to its default, as the manual says.
Value Narrowed(ElementType type, Value x, Rounding mode) {
  const Rounding directed =
      mode >= Rounding::kFloor && mode <= Rounding::kTrunc ? mode : Rounding::kRint;
  if (type == kHiF8)
    return Cast(type, std::move(x), mode == Rounding::kHybrid ? mode : Rounding::kRound);
  if (kFp4.Has(type)) return Cast(type, Cast(kBf16, std::move(x), directed), directed);
  if (type != kI8) return Cast(type, std::move(x));
  if (x.view().type == kF32) x = Cast(kF16, Rounded(directed, std::move(x)));
  return Cast(type, std::move(x), directed);
}

// Which of a factor's values each element of the matrix gets.
struct Spreading {
  const AscendC::QuantizeConfig& config;
  const AscendC::QuantizeParams& shape;

  Value Load(Chunk& chunk, const Factor& factor, ElementType type) const {
    if (factor.tensor.address == nullptr) return chunk.Constant(type, BitsOf(type, factor.scalar));
    // The low half of a 64-bit scale is a float.
    if (factor.tensor.type == kU64)
      return chunk.Gather(View::Of(factor.tensor).As(kF32), chunk.Columns(kI32) * 2);
    return Widened(type, Pick(chunk, factor.tensor));
  }

  Value Pick(Chunk& chunk, Tensor tensor) const {
    if (config.policy == PER_TOKEN)
      return chunk.Element(View::Of(tensor, 1, shape.m).Columns(chunk.row(), 1));
    if (config.policy == PER_CHANNEL || config.kDim == 0) {
      const uint32_t row = config.policy == PER_CHANNEL ? 0 : chunk.row() / shape.groupSize;
      return chunk.Load(View::Of(tensor, row + 1, shape.n).Rows(row, 1).Repeated(1));
    }
    const uint32_t first = chunk.row() * CeilDiv(shape.n, shape.groupSize);
    return chunk
        .Gather(View::Of(AsMoved(tensor)),
                Quotient(chunk.Columns(), shape.groupSize) + static_cast<float>(first))
        .Retyped(tensor.type);
  }
};

// For halves, the vendor's older forms round each step.
ElementType WorkingType(Scaling scaling, const ScalingOperands& x) {
  if (!IsAnyOf(scaling, Scaling::kAscendQuant, Scaling::kAscendAntiQuant)) return kF32;
  const auto [narrow, wide] = scaling == Scaling::kAscendQuant ? std::pair(x.dst.type, x.src.type)
                                                               : std::pair(x.src.type, x.dst.type);
  const bool scales_by_halves = x.scale.tensor.address == nullptr || x.scale.tensor.type == kF16;
  return wide == kF16 && IsAnyOf(narrow, kI8, kHiF8) && scales_by_halves ? kF16 : kF32;
}

}  // namespace

QuantArguments::QuantArguments(const Tensor& src, Factor scales, Factor offsets)
    : scale(scales), offset(offsets), counts{View::Of(src).columns} {
  if (scales.tensor.address != nullptr)
    counts.scales = counts.offsets = View::Of(scales.tensor).columns;
}

void Rescale(Scaling scaling, const ScalingOperands& x, const AscendC::QuantizeConfig& config,
             const AscendC::QuantizeParams& shape) {
  if (OnCubeCore()) return;
  Call call(kNames[isa::Index(scaling)], {});
  const bool narrows = scaling <= Scaling::kAscendQuant;
  const bool adds_first = scaling >= Scaling::kAntiQuantize;
  call.RequireType(x.dst.type, narrows ? kNarrow : kWide);
  call.RequireType(x.src.type, narrows ? kWide : adds_first ? kNarrow : TypeSet{kI32, kF32});
  call.Require((x.scale.tensor.address == nullptr) == (config.policy == PER_TENSOR),
               "the scale must be a scalar with PER_TENSOR, and else a tensor");
  call.Require(x.scale.tensor.type != kU64 || config.policy == PER_CHANNEL,
               "a uint64_t scale needs PER_CHANNEL");
  call.Require(config.policy != PER_GROUP || (shape.groupSize != 0 && shape.groupSize % 32 == 0),
               "groupSize must be a positive multiple of 32");
  call.Require(config.policy != PER_GROUP || config.kDim == 0 || config.kDim == 1,
               "kDim must be 0 or 1");
  call.Require(!config.hasOffset || narrows || adds_first, "hasOffset must be false");
  // The manual gives fp4 no offset.
  const bool adds = config.hasOffset && !kFp4.Has(narrows ? x.dst.type : x.src.type);
  const uint32_t rows = config.policy == PER_TENSOR ? 1 : shape.m;
  const View to = View::Of(x.dst, rows, config.policy == PER_TENSOR ? shape.m * shape.n : shape.n);
  const View from = View::Of(x.src, rows, to.columns);
  call.RequireAlignedRows(to);
  call.RequireAlignedRows(from);
  call.CheckOverlap(to, from,
                    scaling == Scaling::kAscendQuant   ? InPlace::kAllowed
                    : Bits(to.type) <= Bits(from.type) ? InPlace::kForbiddenButWorks
                                                       : InPlace::kBreaks);
  const ElementType working = WorkingType(scaling, x);
  const Spreading spreading = {config, shape};
  const Rounding mode = narrows ? static_cast<Rounding>(config.roundMode) : Rounding::kRint;
  Chunk::ForEach(call, rows, to.columns, [&](Chunk& chunk) {
    Value value = Widened(working, chunk.Load(from));
    if (adds && adds_first) value = std::move(value) + spreading.Load(chunk, x.offset, working);
    value = std::move(value) * spreading.Load(chunk, x.scale, working);
    if (adds && narrows) value = std::move(value) + spreading.Load(chunk, x.offset, working);
    chunk.Store(to, Narrowed(to.type, std::move(value), mode));
  });
}

void Rescale(Scaling scaling, const ScalingOperands& x, const AscendC::QuantizeConfig& config,
             const AscendC::AscendQuantParam& shape) {
  if (shape.n == 0 || shape.calCount % shape.n != 0) {
    Stop(isa::FaultKind::kParameter, "", "{}: calCount must be a multiple of n",
         kNames[isa::Index(scaling)]);
  }
  Rescale(scaling, x, config,
          AscendC::QuantizeParams{shape.calCount / shape.n, shape.n, shape.groupSize});
}

}  // namespace aicsim::ascendc::vector
