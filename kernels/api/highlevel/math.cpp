#include "kernels/api/highlevel/math.h"

#include <algorithm>
#include <limits>
#include <numbers>

#include "kernels/api/highlevel/formula.h"
#include "kernels/api/highlevel/integer_math.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;
using In = const Value&;

constexpr float kPi = std::numbers::pi_v<float>;
constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kLn2 = std::numbers::ln2_v<float>;

// The coefficients run from the highest power down.
Value Polynomial(In x, std::initializer_list<float> coefficients) {
  const float* next = coefficients.begin();
  Value sum = (next[0] == 1 ? Value(x) : x * next[0]) + next[1];
  for (next += 2; next != coefficients.end(); ++next) sum = std::move(sum) * x + *next;
  return sum;
}

Value ConstantLike(In x, float value, Manner manner = {}) {
  return x.chunk().Constant(x.view().type, BitsOf(x.view().type, value), manner);
}

// x times a polynomial in x squared.
Value OddSeries(In x, std::initializer_list<float> coefficients) {
  return Polynomial(x * x, coefficients) * x;
}

// Formulas that cancel near zero give way there to their series.
Value NearZero(In x, float limit, Value formula, std::initializer_list<float> series) {
  Value near = OddSeries(x, series);
  Condition is_near = Abs(x) < limit;
  return Where(std::move(is_near), std::move(near), std::move(formula));
}

Value WithSignOf(In x, In magnitude) { return Where(x < 0, -magnitude, magnitude); }
// 1 for an odd whole number, and 0 for an even one.
Value Parity(In whole) { return Floor(whole * 0.5f) * -2 + whole; }

Value Log1p(In y) {
  const Value sum = y + 1;
  const Value logarithm = Ln(sum);
  // The quotient makes up for the rounding of the sum.
  Value corrected = logarithm * (y / (sum - 1));
  corrected = Where(Equals(sum, 1), y, std::move(corrected));
  return Where(y < 1, std::move(corrected), logarithm);
}

// sin(x + pi * shift)
Value Sine(In x, float shift) {
  const auto shifted = [](Value value, float by) {
    return by != 0 ? std::move(value) + by : std::move(value);
  };
  const Value turns = Rounded(Rounding::kRint, shifted(x * (1 / kPi), shift));
  const Value steps = shifted(turns, -shift);
  // Pi in parts, of which the first multiplies exactly. Half steps take a bit more, and a part.
  Value rest = x - steps * 3.140625f;
  const std::initializer_list<float> for_whole = {9.67502594e-4f, 1.50995799e-7f};
  const std::initializer_list<float> for_half = {9.67025757e-4f, 6.27711415e-7f, 1.21542009e-10f};
  for (const float part : shift == 0 ? for_whole : for_half) rest = std::move(rest) - steps * part;
  rest = (Parity(turns) * -2 + 1) * std::move(rest);
  return OddSeries(rest, {-1.0f / 39916800, 1.0f / 362880, -1.0f / 5040, 1.0f / 120, -1.0f / 6, 1});
}

Value Atan(In x) {
  const Value size = Abs(x);
  Value tangent = Apply(Function::kMin, size, 1 / size);
  // Halving the angle speeds up the series.
  tangent = tangent / (Sqrt(tangent * tangent + 1) + 1);
  tangent = OddSeries(
      tangent, {-2.0f / 15, 2.0f / 13, -2.0f / 11, 2.0f / 9, -2.0f / 7, 2.0f / 5, -2.0f / 3, 2});
  return WithSignOf(x, Where(size > 1, kPi / 2 - tangent, tangent));
}

// Of |x|: the Chebyshev fit of Numerical Recipes, section 6.2, good to 1.2e-7 of the value.
Value ErfcOfSize(In x) {
  const Value t = 2 / (Abs(x) + 2);
  Value exponent =
      Polynomial(t, {0.17087277f, -0.82215223f, 1.48851587f, -1.13520398f, 0.27886807f,
                     -0.18628806f, 0.09678418f, 0.37409196f, 1.00002368f, -1.26551223f});
  return Exp(std::move(exponent) - x * x) * t;
}

Value Clamp(In x, float limit) { return Max(Min(x, limit), -limit); }

// A minimax quotient, good to 4e-7 of the value. Past the limit, erf rounds to 1.
Value Erf(In x) {
  const Value inside = Clamp(x, 3.9f);
  const Value square = inside * inside;
  Value above = Polynomial(square, {0.0539972372f, 7.44869614f, 97.6829681f, 1376.22241f,
                                    4956.0083f, 29484.6973f}) *
                inside;
  return std::move(above) /
         Polynomial(square, {1, 30.2422581f, 389.711029f, 2974.09985f, 13102.1777f, 26130.1328f});
}

Value Erfc(In x) {
  const Value tail = ErfcOfSize(x);
  return Where(x < 0, 2 - tail, tail);
}

// Near zero this cancels, as on a board.
Value Tanh(In x) {
  Value power = Exp(Clamp(x, 10) * 2);
  Value above = power - 1;
  return std::move(above) / (std::move(power) + 1);
}

// e^|x| / 2 + sign * e^-|x| / 2
Value HalfExponentials(In x, float sign) {
  const Value half = Exp(Abs(x) - kLn2);
  return sign / 4 / half + half;
}

// For large x, the inverses of sinh and cosh are both ln(2 x), and their formulas overflow.
Value UnlessLarge(In x, Value formula) { return Where(x > 1e9f, Ln(x) + kLn2, std::move(formula)); }

Value Asinh(In x) {
  const Value size = Abs(x);
  Value square = size * size;
  square = square / (Sqrt(square + 1) + 1) + size;
  return WithSignOf(x, UnlessLarge(size, Log1p(square)));
}

Value Acosh(In x) {
  Value excess = x - 1;
  excess = Sqrt(excess) * Sqrt(x + 1) + excess;
  return UnlessLarge(x, Log1p(excess));
}

// The fast way is as coarse as the chip's reciprocal.
Value Divide(In a, Value b, bool fast) {
  return fast ? a * Apply(Function::kReciprocal, std::move(b)) : a / std::move(b);
}

Value Sigmoid(In x) {
  Value one = ConstantLike(x, 1, kNoWait);
  return std::move(one) / (Exp(-x) + 1);
}

Value Swish(In x, float beta, bool fast = false) { return Divide(x, Exp(x * -beta) + 1, fast); }

// The tanh approximation is x * sigmoid(kGeluScale * (x + kGeluCubic * x^3)).
constexpr float kGeluScale = 2 * std::numbers::sqrt2_v<float> * std::numbers::inv_sqrtpi_v<float>;
constexpr float kGeluCubic = 0.044715f;

Value ShortGelu(In x) {
  return x / (Exp(OddSeries(x, {-kGeluScale * kGeluCubic, -kGeluScale})) + 1);
}

// No exponent is positive, so halves do not overflow.
Value Gelu(In x, bool fast) {
  Value exponent = (x * x * x * kGeluCubic + x) * kGeluScale;
  Value above = Exp(Min(exponent, 0));
  return Divide(x, Exp(-Abs(std::move(exponent))) + 1, fast) * std::move(above);
}

Value FasterGeluV2(In x, bool fast) {
  const Value clipped = Min(Abs(x * 0.7071f), 1.769f) - 1.769f;
  Value half_erf = clipped * clipped * -0.1444f + 0.5f;
  const float least_normal = x.view().type == kF16 ? 0x1p-14f : std::numeric_limits<float>::min();
  Value sign = Divide(x, Max(Abs(x), least_normal), fast);
  return (std::move(half_erf) * std::move(sign) + 0.5f) * x;
}

Value Sign(In x) { return Max(Min(x * 0x1p100f * 0x1p100f, 1), -1); }

Condition IsInfinite(In x) { return Equals(Abs(x), kInfinity); }
Condition HasSignBit(In x) { return Equals(Apply(Function::kShiftRight, x.As(kI32), 31), -1); }

// With the special cases of IEEE 754.
Value Power(In base, In exponent) {
  Value result = Exp(Ln(Abs(base)) * exponent);
  const Value nearest = Rounded(Rounding::kRint, exponent);
  const Condition is_whole = Equals(nearest - exponent, 0);
  Value sign = Parity(nearest) * -2 + 1;
  sign = Where(HasSignBit(base) & is_whole, std::move(sign), ConstantLike(base, 1));
  result = std::move(result) * std::move(sign);

  Condition is_one = Equals(base, -1) & IsInfinite(exponent);
  is_one = std::move(is_one) | Equals(base, 1) | Equals(exponent, 0);
  result = Where(std::move(is_one), ConstantLike(base, 1), std::move(result));

  Condition exists = IsInfinite(exponent) | is_whole | (base >= 0) | Equals(base, -kInfinity);
  return Where(std::move(exists), std::move(result),
               ConstantLike(base, std::numeric_limits<float>::quiet_NaN()));
}

// Stirling's series hold from here on, and recurrences bring smaller arguments up by as much.
constexpr int kStirlingStart = 5;

// pi times the distance to the nearest whole number.
Value AngleOf(In x) { return (x - Rounded(Rounding::kRint, x)) * kPi; }

Value Lgamma(In x) {
  const Value size = Abs(x);
  Value z = size + 1;
  Value rise = size * z;
  for (int i = 2; i < kStirlingStart; ++i) rise = std::move(rise) * (size + static_cast<float>(i));
  rise = Where(size < kStirlingStart, Ln(std::move(rise)), 0);
  z = Where(size < kStirlingStart, size + kStirlingStart, size);
  constexpr float kOffset = 0.418938533f;  // (ln(2 pi) - 1) / 2
  Value result = OddSeries(1 / z, {1.0f / 1260, -1.0f / 360, 1.0f / 12}) + kOffset;
  result = ((z - 0.5f) * (Ln(z) - 1) - std::move(rise)) + std::move(result);
  Value reflected = -Ln(Abs(Sine(AngleOf(x), 0)) * size * (1 / kPi)) - result;
  return Where((x < 0) & (x > -kInfinity), std::move(reflected), std::move(result));
}

Value Digamma(In x) {
  const Value size = Abs(x);
  const Value inverse = 1 / (size + kStirlingStart);
  Value result = Polynomial(inverse * inverse, {-1.0f / 252, 1.0f / 120, -1.0f / 12, 0});
  result = std::move(result) - inverse * 0.5f + Ln(size + kStirlingStart);
  for (int i = kStirlingStart - 1; i > 0; --i)
    result = std::move(result) - 1 / (size + static_cast<float>(i));
  // That was the value at 1 + |x|.
  const Value angle = AngleOf(x);
  Value cotangent = Sine(angle, 0.5f) / Sine(angle, 0) * kPi;
  cotangent = Where(Abs(angle) > 0, std::move(cotangent), std::numeric_limits<float>::quiet_NaN());
  return std::move(result) - Where(x < 0, std::move(cotangent), 1 / x);
}

struct MathInfo {
  const char* name;
  Value (*formula)(In x, In y, float scalar);
};

// `y` is the second tensor, and `scalar` a parameter, for the functions that have them.
constexpr MathInfo kMath[] = {
    {"Acos", [](In x, In, float) { return Atan(Sqrt((1 - x) / (x + 1))) * 2; }},
    {"Acosh", [](In x, In, float) { return Acosh(x); }},
    {"Asin", [](In x, In, float) { return Atan(x / Sqrt((1 - x) * (x + 1))); }},
    {"Asinh", [](In x, In, float) { return Asinh(x); }},
    {"Atan", [](In x, In, float) { return Atan(x); }},
    {"Atanh",
     [](In x, In, float) { return WithSignOf(x, Log1p(Abs(x) * 2 / (1 - Abs(x))) * 0.5f); }},
    {"Axpy", [](In x, In y, float scalar) { return x * scalar + y; }},
    {"Ceil", [](In x, In, float) { return Rounded(Rounding::kCeil, x); }},
    {"Cos", [](In x, In, float) { return Clamp(Sine(x, 0.5f), 1); }},
    {"Cosh", [](In x, In, float) { return HalfExponentials(x, 1); }},
    {"Digamma", [](In x, In, float) { return Digamma(x); }},
    {"Erf", [](In x, In, float) { return Erf(x); }},
    {"Erfc", [](In x, In, float) { return Erfc(x); }},
    {"Exp", [](In x, In, float) { return Exp(x); }},
    {"FasterGelu", [](In x, In, float fast) { return Swish(x, 1.702f, fast != 0); }},
    {"FasterGeluV2", [](In x, In, float fast) { return FasterGeluV2(x, fast != 0); }},
    {"Floor", [](In x, In, float) { return Floor(x); }},
    {"Fmod", [](In x, In y, float) { return x - Rounded(Rounding::kTrunc, x / y) * y; }},
    {"Frac", [](In x, In, float) { return x - Rounded(Rounding::kTrunc, x); }},
    {"GeGLU", [](In x, In y, float) { return ShortGelu(y) * x; }},
    {"Gelu", [](In x, In, float fast) { return Gelu(x, fast != 0); }},
    {"Lgamma", [](In x, In, float) { return Lgamma(x); }},
    {"Log2", [](In x, In, float) { return Ln(x) * std::numbers::log2e_v<float>; }},
    {"Power", [](In x, In y, float) { return Power(x, y); }},
    {"ReGlu", [](In x, In y, float) { return Apply(Function::kRelu, y) * x; }},
    {"Round", [](In x, In, float) { return Rounded(Rounding::kRint, x); }},
    {"Sigmoid", [](In x, In, float) { return Sigmoid(x); }},
    {"Sign", [](In x, In, float) { return Sign(x); }},
    {"Sin", [](In x, In, float) { return Sine(x, 0); }},
    {"Sinh",
     [](In x, In, float) {
       return NearZero(x, 0.25f, WithSignOf(x, HalfExponentials(x, -1)), {1.0f / 120, 1.0f / 6, 1});
     }},
    {"SwiGLU", [](In x, In y, float scalar) { return Swish(y, scalar) * x; }},
    {"Tan", [](In x, In, float) { return Sine(x, 0) / Sine(x, 0.5f); }},
    {"Tanh", [](In x, In, float) { return Tanh(x); }},
    {"Trunc", [](In x, In, float) { return Rounded(Rounding::kTrunc, x); }},
    {"Xor", [](In x, In y, float) { return Xor(x, y); }},
};
static_assert(std::size(kMath) == isa::Index(Math::kXor) + 1);

bool IsBinary(Math math) {
  using enum Math;
  return math == kAxpy || math == kFmod || math == kGeGLU || math == kPower || math == kReGlu ||
         math == kSwiGLU || math == kXor;
}

// Each is a row, or a scalar of the row's type.
struct Sources {
  View row[2];
  uint64_t bits[2] = {};
  bool is_scalar[2] = {};

  bool has_scalar() const { return is_scalar[0] || is_scalar[1]; }
};

// Kernels clear a tensor like this, whatever it holds.
bool Cancels(Math math, const Sources& sources) {
  return math == Math::kXor && sources.row[0].at.address == sources.row[1].at.address;
}

bool IsGelu(Math math) {
  return isa::IsAnyOf(math, Math::kGelu, Math::kFasterGelu, Math::kFasterGeluV2);
}

// Whether halves are widened, as the vendor's version widens them.
bool ComputesInFloat(Math math, const Extent& extent) {
  if (!extent.temporary.follows_vendor) return true;
  return IsGelu(math) ? extent.high_precision : math != Math::kSigmoid;
}

uint64_t ChunkLength(const Call& call, Math math, const Sources& sources, bool in_float) {
  using enum Math;
  const uint32_t size = Bytes(sources.row[0].type);
  const bool widens = in_float && size < sizeof(float);
  if (IsGelu(math)) {
    const uint32_t copies = math == kFasterGelu ? 1 : math == kGelu ? 2 : 3;
    return Chunk::LengthFor(call, widens ? (copies + 1) * sizeof(float) : copies * size);
  }
  if (math == kPower) {
    const uint32_t copies = PowerCopies(Unit(), size, false, sources.has_scalar());
    return Chunk::LengthFor(call, copies * size, isa::vector::kRepeatBytes);
  }
  // These leave the space alone.
  if (!widens && isa::IsAnyOf(math, kAxpy, kFmod)) return 0;
  const uint32_t bytes = MathCopies(math, size, call.reuses_source()) * size;
  return Chunk::LengthFor(call, widens ? std::max<uint32_t>(bytes, sizeof(float)) : bytes);
}

// The precise algorithms of 3510 hold where the plain formulas do not.
Value Precisely(Math math, In x, In y, float scalar) {
  const auto plain = kMath[isa::Index(math)].formula;
  if (isa::IsAnyOf(math, Math::kSin, Math::kCos)) return plain(ReducedAngle(x), y, scalar);
  if (math == Math::kFmod) return IteratedRemainder(x, y, static_cast<uint32_t>(scalar));
  if (math == Math::kTanh)
    return NearZero(x, 0.25f, Tanh(x), {62.0f / 2835, -17.0f / 315, 2.0f / 15, -1.0f / 3, 1});
  return plain(x, y, scalar);
}

Value OfIntegers(Math math, In x, In y) {
  return math == Math::kPower ? IntegerPower(x, y) : math == Math::kSign ? Clamp(x, 1) : Xor(x, y);
}

isa::vector::TypeSet TypesOf(Math math) {
  using namespace isa::vector::types;
  switch (math) {
    case Math::kXor:
      return kInts16;
    case Math::kReGlu:
      return {kF16, kBf16, kF32};
    case Math::kPower:
      return WithRegisters(kFloats, k16And32 | kInts8);
    case Math::kSign:
      return WithRegisters(kFloats, {kI64});
    default:
      return kFloats;
  }
}

Formula FormulaOf(Math math, const View& dst, const Sources& sources, float scalar, bool in_float,
                  bool precise) {
  return [=](Chunk& chunk) {
    const auto load = [&](int i) {
      Value value = sources.is_scalar[i] ? chunk.Constant(sources.row[i].type, sources.bits[i])
                                         : chunk.Load(sources.row[i]);
      return in_float ? Converted(kF32, std::move(value)) : std::move(value);
    };
    const Value x = load(0);
    const Value y = IsBinary(math) ? load(1) : Value(x);
    chunk.Store(dst, !IsFloat(dst.type) ? OfIntegers(math, x, y)
                     : precise          ? Precisely(math, x, y, scalar)
                                        : kMath[isa::Index(math)].formula(x, y, scalar));
  };
}

View RowOf(Tensor tensor, const Extent& extent, Tensor sized_like) {
  return View::Of(tensor, 1, extent.has_count ? extent.count : View::Of(sized_like).columns);
}

InPlace InPlaceOf(Math math, ElementType type, int source) {
  using enum Math;
  if (IsGelu(math) || isa::IsAnyOf(math, kRound, kTrunc)) return InPlace::kAllowed;
  // These keep an intermediate value in the result, and then read their source again.
  const bool rereads = isa::IsAnyOf(math, kAcos, kAsin, kFmod, kFrac, kGeGLU, kSwiGLU) ||
                       (math == kReGlu && source == 0);
  return Unit().memory_based() && (isa::IsAnyOf(math, kSign, kXor) || (rereads && type == kF32))
             ? InPlace::kBreaks
             : InPlace::kForbiddenButWorks;
}

void ApplyRules(Call& call, Math math, const View& dst, const Sources& sources, float scalar) {
  using enum Math;
  const View& x = sources.row[0];
  const uint32_t size = Bytes(x.type);
  const bool reuses = call.reuses_source() && x.type == kF32;
  for (const int i : {0, 1}) {
    // The second source of Axpy is its result.
    if (math == kAxpy && i == 1) continue;
    call.CheckOverlap(
        dst, sources.row[i],
        Cancels(math, sources) ? InPlace::kForbiddenButWorks : InPlaceOf(math, x.type, i));
  }
  if (math == kAxpy)
    call.Require(Bits(x.type) <= Bits(dst.type), "dst may not be narrower than src");
  if (math == kExp && scalar == 0) return;  // Without a series, it is one instruction.
  call.UseScratch(math == kPower ? PowerScratch(Unit(), dst.columns, size, !IsFloat(x.type),
                                                sources.has_scalar())
                                 : MathScratch(Unit(), math, dst.columns, size, reuses),
                  {dst, x, sources.row[1]});
  if (reuses && Unit().memory_based()) call.SpoilReusedSource(x, {dst});
}

}  // namespace

void Evaluate(Math math, Tensor dst, const Source& x, const Source& y, const Extent& extent,
              float scalar) {
  if (OnCubeCore()) return;
  Call call(kMath[isa::Index(math)].name, extent.temporary);
  call.RequireType(dst.type, TypesOf(math));
  const View target = RowOf(dst, extent, x.kind == Source::Kind::kTensor ? x.tensor : y.tensor);
  Sources sources;
  for (const int i : {0, 1}) {
    const Source& source = i == 0 ? x : y;
    sources.row[i] = source.kind == Source::Kind::kTensor
                         ? View::Of(source.tensor, 1, target.columns)
                         : View{.type = source.tensor.type};
    sources.bits[i] = source.bits;
    sources.is_scalar[i] = source.kind == Source::Kind::kScalar;
  }
  if (call.follows_vendor()) ApplyRules(call, math, target, sources, scalar);
  if (Cancels(math, sources)) return FillStep(target, 0);
  const bool in_float = IsFloat(dst.type) && ComputesInFloat(math, extent);
  Chunk::ForEach(call, 1, target.columns,
                 FormulaOf(math, target, sources, scalar, in_float, extent.high_precision),
                 ChunkLength(call, math, sources, in_float));
}

void EvaluateSwish(const char* name, Tensor dst, Tensor src, uint32_t count, float beta) {
  if (OnCubeCore()) return;
  Call call(name, {});
  call.RequireType(dst.type);
  const View y = View::Of(dst, 1, count);
  call.CheckOverlap(y, View::Of(src, 1, count),
                    Unit().memory_based() ? InPlace::kBreaks : InPlace::kForbiddenButWorks);
  const View x = call.Apart(View::Of(src, 1, count), y);
  Step(Function::kMuls, y, x, -beta);
  Step(Function::kExp, y, y);
  Step(Function::kAdds, y, y, 1);
  Step(Function::kDiv, y, x, y);
}

void EvaluateLog(const char* name, Tensor dst, Tensor src, const Extent& extent, bool decimal) {
  if (OnCubeCore()) return;
  const Call call(name, {});
  call.RequireType(dst.type);
  const View y = RowOf(dst, extent, src);
  call.CheckOverlap(y, RowOf(src, extent, src), InPlace::kForbiddenButWorks);
  Step(Function::kLn, y, RowOf(src, extent, src));
  if (decimal) Step(Function::kMuls, y, y, std::numbers::log10e_v<float>);
}

}  // namespace aicsim::ascendc::vector
