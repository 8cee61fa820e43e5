// Arithmetic on 64-bit integers and complex numbers.
#include "isa/float16_value.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/registers/halves.h"

namespace aicsim::registers::wide {
namespace {

using enum Arithmetic;
using enum ElementType;
using isa::vector::Reduction;

constexpr uint64_t kWordBits = 32;

[[noreturn]] void Refuse(const char* call, Form form) {
  ascendc::Stop(isa::FaultKind::kUnsupported, "", "{} does not take {}{} elements", call,
                form.complex ? "complex " : "", isa::Name(form.type));
}

// 64-bit integers, as two 32-bit words.
class Integers {
 public:
  Integers(Steps words, ElementType type)
      : words_(words), highs_(words.As(type == kI64 ? kI32 : kU32)), type_(type) {}

  std::optional<Halves> Apply(Arithmetic arithmetic, Halves a, Halves b, Halves c) const {
    switch (arithmetic) {
      case kAdd:
        return WithCarry(Opcode::kAddCarry, a, b);
      case kSub:
        return WithCarry(Opcode::kSubCarry, a, b);
      case kMul:
        return Multiply(a, b);
      case kMulAddDst:
        return WithCarry(Opcode::kAddCarry, Multiply(a, b), c);
      case kDiv:
        return Divide(a, b);
      case kMax:
        return Choose(Compare(Comparison::kGt, a, b), a, b);
      case kMin:
        return Choose(Compare(Comparison::kLt, a, b), a, b);
      case kRelu:
        return words_.Select(highs_(Comparison::kGe, a.high, 0), a, Zero());
      case kNeg:
        return WithCarry(Opcode::kSubCarry, Zero(), a);
      case kAbs:
        return Magnitude(a);
      case kAbsSub:
        return Magnitude(WithCarry(Opcode::kSubCarry, a, b));
      case kShiftLeft:
        return ShiftLeft(a, b.low);
      case kShiftRight:
        return ShiftRight(a, b.low);
      default:
        return std::nullopt;
    }
  }

  // The low words decide only where the high ones are equal.
  Value Compare(Comparison comparison, Halves a, Halves b) const {
    const Value tie = highs_(Comparison::kEq, a.high, b.high);
    const Value by_low = words_(comparison, a.low, b.low);
    const Value by_high = highs_(comparison, a.high, b.high);
    return words_.Under(tie).One(Opcode::kMaskLogic, by_low, by_high,
                                 Code(isa::reg::MaskLogic::kSelect));
  }

  Halves Reduce(Reduction reduction, Halves a) const {
    if (reduction == Reduction::kSum) return Sum(a);
    const Value best_high = highs_.One(Opcode::kReduce, a.high, {}, Code(reduction));
    const Value everywhere = words_.Unmasked().One(Opcode::kDuplicate, {}, best_high);
    const Value finalists = words_(Comparison::kEq, a.high, everywhere);
    // The second element is the winner's index, which comes with the low words.
    return {words_.Under(finalists).One(Opcode::kReduce, a.low, {}, Code(reduction)),
            words_.Under(words_.MaskOf(isa::reg::Pattern::kVl1))(kOr, best_high, best_high)};
  }

 private:
  Halves Zero() const {
    const Value zero = words_.Unmasked().Constant(0);
    return {zero, zero};
  }

  Halves WithCarry(Opcode opcode, Halves a, Halves b) const {
    const auto [low, carry] = words_.Two(opcode, a.low, b.low);
    return {low, words_.Two(opcode, a.high, b.high, carry).low};
  }

  Halves Multiply(Halves a, Halves b) const {
    const auto [low, high] = words_.Two(Opcode::kMull, a.low, b.low);
    return {low, words_(kMulAddDst, a.high, b.low, words_(kMulAddDst, a.low, b.high, high))};
  }

  Halves Divide(Halves a, Halves b) const {
    const Halves dividends = words_.Interleave(a);
    const Halves divisors = words_.Interleave(b);
    const Halves masks = words_.InterleavedMask();
    const Steps whole = words_.As(type_);
    return words_.DeInterleave({whole.Under(masks.low)(kDiv, dividends.low, divisors.low),
                                whole.Under(masks.high)(kDiv, dividends.high, divisors.high)});
  }

  Halves Choose(Value where, Halves a, Halves b) const {
    return words_.Select(words_.mask(), words_.Select(where, a, b), Zero());
  }

  Halves Magnitude(Halves a) const {
    return words_.Select(highs_(Comparison::kGe, a.high, 0), a,
                         WithCarry(Opcode::kSubCarry, Zero(), a));
  }

  // A word that is shifted by its width or more is emptied.
  Halves ShiftLeft(Halves a, Value count) const {
    const Value within = words_(Comparison::kLt, count, kWordBits);
    const Value crossing = words_(kShiftRight, a.low, Rest(count));
    return {words_(kShiftLeft, a.low, count),
            words_.Select(within, words_(kOr, words_(kShiftLeft, a.high, count), crossing),
                          words_(kShiftLeft, a.low, Excess(count)))};
  }

  Halves ShiftRight(Halves a, Value count) const {
    const Value within = words_(Comparison::kLt, count, kWordBits);
    const Value crossing = words_(kShiftLeft, a.high, Rest(count));
    return {words_.Select(within, words_(kOr, words_(kShiftRight, a.low, count), crossing),
                          highs_(kShiftRight, a.high, Excess(count))),
            highs_(kShiftRight, a.high, count)};
  }

  Value Rest(Value count) const { return words_(kSub, words_.Constant(kWordBits), count); }
  Value Excess(Value count) const { return words_(kSub, count, words_.Constant(kWordBits)); }

  // The low words are summed in two 16-bit digits, so that no carry is lost.
  Halves Sum(Halves a) const {
    constexpr uint64_t kDigitBits = 16;
    const auto sum = [&](Value v) {
      return words_.One(Opcode::kReduce, v, {}, Code(Reduction::kSum));
    };
    const Value units = sum(words_(kAnd, a.low, words_.Constant(UINT16_MAX)));
    const Value upper = sum(words_(kShiftRight, a.low, kDigitBits));
    const Steps all = words_.Unmasked();
    return Integers(all, type_)
        .WithCarry(Opcode::kAddCarry, {units, sum(a.high)},
                   {all(kShiftLeft, upper, kDigitBits), all(kShiftRight, upper, kDigitBits)});
  }

  Steps words_;
  Steps highs_;  // Signed if the whole is.
  ElementType type_;
};

// Smith's method, which divides by the larger part of the divisor and so cannot overflow early.
Halves DivideComplex(const Steps& parts, ElementType type, Halves a, Halves b) {
  const Halves size = {parts(kAbs, b.low), parts(kAbs, b.high)};
  const Value real_leads = parts(Comparison::kGe, size.low, size.high);
  const auto [major, minor] = parts.Select(real_leads, b, {b.high, b.low});
  const auto [x, y] = parts.Select(real_leads, a, {a.high, a.low});
  const Value ratio = parts(kDiv, minor, major);
  const Value one = parts.Constant(type == kF32 ? BitsOf(1.0F) : BitsOf(half(1.0F)));
  const Value scale = parts(kDiv, one, parts(kAdd, major, parts(kMul, minor, ratio)));
  const Value cross = parts(kMul, x, ratio);
  const Value imaginary = parts.Select(real_leads, parts(kSub, y, cross), parts(kSub, cross, y));
  return parts.Select(
      parts(Comparison::kEq, major, 0),
      {parts(kDiv, a.low, size.low), parts(kDiv, a.high, size.high)},
      {parts(kMul, parts(kAdd, x, parts(kMul, y, ratio)), scale), parts(kMul, imaginary, scale)});
}

std::optional<Halves> ApplyComplex(const Steps& parts, ElementType type, Arithmetic arithmetic,
                                   Halves a, Halves b) {
  switch (arithmetic) {
    case kAdd:
    case kSub:
      return Halves{parts(arithmetic, a.low, b.low), parts(arithmetic, a.high, b.high)};
    case kMul:
      return Halves{parts(kSub, parts(kMul, a.low, b.low), parts(kMul, a.high, b.high)),
                    parts(kAdd, parts(kMul, a.high, b.low), parts(kMul, a.low, b.high))};
    case kDiv:
      return DivideComplex(parts, type, a, b);
    default:
      return std::nullopt;
  }
}

Halves Broadcast(const Steps& halves, Form form, uint64_t bits) {
  const uint32_t half_bits = isa::Bits(HalfOf(form));
  return {halves.Constant(bits & ((uint64_t{1} << half_bits) - 1)),
          halves.Constant(bits >> half_bits)};
}

// Its long sequence is the only one that isa/reg has whole.
bool IsDivision(const Operation& operation) {
  return operation.opcode == Opcode::kArithmetic && operation.mode == Code(kDiv);
}

Halves Read(const Steps& halves, Source source) {
  if (source.values == nullptr) return {};
  return source.form.wide() ? halves.Split(source) : Halves{source.values[0], {}};
}

Halves ReadSecond(const Steps& halves, const Operation& operation, Form form, Source b) {
  return (operation.flags & isa::reg::kScalarB) != 0 ? Broadcast(halves, form, operation.scalar)
                                                     : Read(halves, b);
}

std::optional<Halves> Apply(const Steps& halves, const Operation& operation, Form form, Halves a,
                            Halves b, Halves c) {
  const auto on_each_half = [&] {
    Operation each = {.opcode = operation.opcode,
                      .type = HalfOf(form),
                      .mode = operation.mode,
                      .part = operation.part,
                      .sources = {a.low, b.low}};
    const Value low = halves.Record(each).low;
    each.sources[0] = a.high;
    each.sources[1] = b.high;
    return Halves{low, halves.Record(each).low};
  };
  const Integers integers(halves, form.type);
  switch (operation.opcode) {
    case Opcode::kArithmetic: {
      const auto arithmetic = static_cast<Arithmetic>(operation.mode);
      if (form.complex) return ApplyComplex(halves.As(form.type), form.type, arithmetic, a, b);
      if (isa::vector::IsLogical(arithmetic)) return on_each_half();
      return integers.Apply(arithmetic, a, b, c);
    }
    case Opcode::kDuplicate:
      return (operation.flags & isa::reg::kScalarB) != 0 ? b : on_each_half();
    case Opcode::kMove:
      return a;
    case Opcode::kXor:
    case Opcode::kSelect:
      return on_each_half();
    case Opcode::kReduce:
      if (form.complex) return std::nullopt;
      return integers.Reduce(static_cast<Reduction>(operation.mode), a);
    case Opcode::kArange: {
      if (form.complex) return std::nullopt;
      const Halves counts = {
          halves.Record({.opcode = Opcode::kArange, .type = kI32, .part = operation.part}).low,
          halves.Constant(0)};
      return integers.Apply(kAdd, counts, Broadcast(halves, form, operation.scalar), {});
    }
    default:
      return std::nullopt;
  }
}

}  // namespace

void Compute(const char* call, const Operation& operation, Target target, Source a, Source b,
             Source c) {
  const Form form = target.form;
  if (!form.pair && !form.complex && IsDivision(operation)) {
    Operation whole = operation;
    whole.sources[0] = *a.values;
    whole.sources[1] = *b.values;
    return core::Record(call, whole, target.values);
  }
  const Steps halves = Steps::For(call, operation, form);
  const Halves first = Read(halves, a);
  const Halves second = ReadSecond(halves, operation, form, b);
  std::optional<Halves> result = Apply(halves, operation, form, first, second, Read(halves, c));
  if (!result) Refuse(call, form);
  if ((operation.flags & isa::reg::kMerges) != 0) {
    result = halves.Select(halves.mask(), *result, halves.Split({target.values, form}));
  }
  halves.Join(target, *result);
}

void Compare(const char* call, const Operation& operation, Value& result, Source a, Source b) {
  if (a.form.complex) Refuse(call, a.form);
  const Steps halves = Steps::For(call, operation, a.form);
  const Halves first = halves.Split(a);
  const Value outcome = Integers(halves, a.form.type)
                            .Compare(static_cast<Comparison>(operation.mode), first,
                                     ReadSecond(halves, operation, a.form, b));
  result = a.form.pair ? outcome : halves.Unmasked().One(Opcode::kMaskUnPack, outcome);
}

}  // namespace aicsim::registers::wide
