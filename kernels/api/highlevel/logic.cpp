#include "kernels/api/highlevel/logic.h"

#include <limits>

#include "kernels/api/highlevel/formula.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;
using enum isa::vector::Comparison;
using isa::vector::TypeSet;
using namespace isa::vector::types;
using In = const Value&;

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr TypeSet kFloatsOrBf16 = kFloats | TypeSet{kBf16};

Condition IsTrue(In x) { return Test(kNe, x, 0); }

// One where the condition holds, and zero elsewhere.
Value Truth(ElementType type, Condition condition) {
  Value one = condition.bits.chunk().Constant(type, BitsOf(type, 1));
  return Where(std::move(condition), std::move(one), 0);
}

Value Size(In x) { return Abs(Converted(kF32, x)); }

// The smaller is divided by the larger, so that no square overflows.
Value Hypot(In x, In y) {
  const Value a = Size(x);
  const Value b = Size(y);
  const Value larger = Apply(Function::kMax, a, b);
  const Value ratio = Apply(Function::kMin, a, b) / larger;
  Value result = Where(Test(kNe, larger, 0), Sqrt(ratio * ratio + 1) * larger, 0);
  Condition has_no_infinity = Test(kNe, a, kInfinity) & Test(kNe, b, kInfinity);
  return Where(std::move(has_no_infinity), std::move(result), kInfinity);
}

Value Fma(In a, In b, In c) {
  return a.chunk().Make(a.view().type, {}, [&](const View& sum) {
    ConvertStep(sum, c.view());
    Step(Function::kMulAddDst, sum, a.view(), b.view());
  });
}

Value Both(ElementType to, In a, In b, In) { return Truth(to, IsTrue(a) & IsTrue(b)); }
Value Any(ElementType to, In a, In b, In) { return Truth(to, IsTrue(a) | IsTrue(b)); }

struct LogicInfo {
  const char* name;
  TypeSet types;  // Of the first source.
  bool may_give_bool;
  Value (*formula)(ElementType result, In a, In b, In c);
};

constexpr LogicInfo kLogic[] = {
    {"BitwiseAnd", kInts, false,
     [](ElementType, In a, In b, In) { return Apply(Function::kAnd, a, b); }},
    {"BitwiseNot", kInts, false,
     [](ElementType, In a, In, In) { return Apply(Function::kNot, a); }},
    {"BitwiseOr", kInts, false,
     [](ElementType, In a, In b, In) { return Apply(Function::kOr, a, b); }},
    {"BitwiseXor", kInts, false, [](ElementType, In a, In b, In) { return Xor(a, b); }},
    {"Clamp", kAll, false,
     [](ElementType, In x, In least, In most) {
       return Apply(Function::kMin, Apply(Function::kMax, x, least), most);
     }},
    {"Fma", kFloats, false, [](ElementType, In a, In b, In c) { return Fma(a, b, c); }},
    {"Hypot", kFloatsOrBf16, false, [](ElementType, In a, In b, In) { return Hypot(a, b); }},
    {"IsFinite", kFloatsOrBf16, true,
     [](ElementType to, In x, In, In) { return Truth(to, (x < kInfinity) & (x > -kInfinity)); }},
    {"IsInf", kFloats, true,
     [](ElementType to, In x, In, In) { return Truth(to, Equals(Abs(x), kInfinity)); }},
    {"IsNan", kFloats, true,
     [](ElementType to, In x, In, In) { return Truth(to, Test(kNe, x, x)); }},
    {"LogicalAnd", kAll, true, Both},
    {"LogicalAnds", kAll, true, Both},
    {"LogicalNot", kAll, true,
     [](ElementType to, In x, In, In) { return Truth(to, Equals(x, 0)); }},
    {"LogicalOr", kAll, true, Any},
    {"LogicalOrs", kAll, true, Any},
    {"LogicalXor", kAll, true,
     [](ElementType to, In a, In b, In) {
       return Truth(to, (IsTrue(a) & Equals(b, 0)) | (Equals(a, 0) & IsTrue(b)));
     }},
    {"Rint", kFloats, false,
     [](ElementType, In x, In, In) { return Rounded(Rounding::kRint, Converted(kF32, x)); }},
    {"Where", kAll, false, [](ElementType, In a, In b, In c) { return Where(IsTrue(c), a, b); }},
};
static_assert(std::size(kLogic) == isa::Index(Logic::kWhere) + 1);

}  // namespace

void EvaluateLogic(Logic logic, Tensor dst, const LogicSources& sources, const Extent& extent) {
  if (OnCubeCore()) return;
  const LogicInfo& info = kLogic[isa::Index(logic)];
  Call call(info.name, extent.temporary);
  const ElementType type = sources.a.tensor.type;
  call.RequireType(type, info.types);
  call.Require(dst.type == type || (info.may_give_bool && dst.type == kU8),
               info.may_give_bool ? "dst must be bool, or have the source's type"
                                  : "dst must have the source's type");
  const uint32_t count = extent.has_count ? extent.count : View::Of(sources.a.tensor).columns;
  const View result = View::Of(dst, 1, count);
  for (const Source* source : {&sources.a, &sources.b, &sources.c}) {
    if (source->kind != Source::Kind::kTensor) continue;
    call.CheckOverlap(result, View::Of(source->tensor, 1, count), InPlace::kForbiddenButWorks);
  }
  Chunk::ForEach(call, 1, count, [&](Chunk& chunk) {
    const auto load = [&](const Source& source) {
      if (source.kind == Source::Kind::kTensor)
        return chunk.Load(View::Of(source.tensor, 1, count));
      if (source.kind == Source::Kind::kFirstElement)
        return chunk.Element(View::Of(source.tensor, 1, 1));
      return chunk.Constant(source.tensor.type, source.bits);
    };
    const Value a = load(sources.a);
    const Value b = sources.b.kind != Source::Kind::kNone ? load(sources.b) : Value(a);
    const Value c = sources.c.kind != Source::Kind::kNone ? load(sources.c) : Value(a);
    chunk.Store(result, info.formula(dst.type, a, b, c));
  });
}

}  // namespace aicsim::ascendc::vector
