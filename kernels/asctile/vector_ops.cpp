#include "kernels/asctile/vector_ops.h"

#include <map>
#include <numbers>

#include "isa/vector/cast.h"
#include "isa/vector/compare_select.h"
#include "kernels/api/highlevel/math.h"
#include "kernels/api/highlevel/normalization.h"
#include "kernels/api/highlevel/softmax.h"
#include "kernels/asctile/vector_views.h"

namespace aicsim::asctile {
namespace {

using enum ElementType;
using isa::vector::Repeats;
using isa::vector::Rounding;
using Basic = isa::vector::Function;
using F = Function;

isa::vector::Input Operand(const Input& input) {
  return input.tile != nullptr ? isa::vector::Input::Of(aiv::StreamOf(Flat(*input.tile)))
                               : isa::vector::Input::Scalar(input.scalar.bits());
}

void Issue(Basic function, const Tile& dst, const Input& a, const isa::vector::Input& b = {}) {
  core::Issue(isa::vector::Elementwise{function, dst.type, dst.type, aiv::SampleSaturation(), false,
                                       Repeats::Counted(dst.count()), aiv::StreamOf(Flat(dst)),
                                       Operand(a), b});
}

void Negate(const Tile& dst, const Input& a) {
  if (Bits(dst.type) == 8) return Issue(Basic::kNeg, dst, a);
  Issue(Basic::kMuls, dst, a, Operand({nullptr, Scalar::Integer(dst.type, -1)}));
}

void Evaluate(aiv::Math math, const aiv::View& dst, std::span<const Input> in,
              const isa::Operand& scratch) {
  const UbTensor space(scratch);
  const UbTensor x(in.front().tile->at, dst.type);
  const UbTensor y(in.back().tile != nullptr ? in.back().tile->at : dst.at, dst.type);
  aiv::Source second(y);
  if (in.back().tile == nullptr) {
    second.kind = aiv::Source::Kind::kScalar;
    second.bits = in.back().scalar.bits();
  }
  aiv::Extent extent(dst.columns);
  extent.temporary = aiv::Temporary::Own(space);
  aiv::Evaluate(math, UbTensor(dst.at, dst.type), aiv::Source(x), second, extent);
}

void Bitwise(const Node& node, const Tile& dst, std::span<const Input> in,
             const isa::Operand& scratch) {
  const uint32_t bytes = node.flag ? CeilDiv(dst.count(), 8) : Bytes(dst.type, dst.count());
  const aiv::View result = Words(dst.at, bytes);
  const aiv::View a = Words(in[0].tile->at, bytes);
  if (node.function == F::kNot) return Step(Basic::kNot, result, a);
  if (node.function == F::kXor) return Evaluate(aiv::Math::kXor, result, in, scratch);
  Step(node.function == F::kAnd ? Basic::kAnd : Basic::kOr, result, a,
       Words(in[1].tile->at, bytes));
}

void Elementwise(const Node& node, const Tile& dst, std::span<const Input> in,
                 const isa::Operand& scratch) {
  // With a tile, and with a scalar.
  static const std::map<F, std::pair<Basic, Basic>> binary = {
      {F::kAdd, {Basic::kAdd, Basic::kAdds}},
      {F::kSub, {Basic::kSub, Basic::kAdds}},
      {F::kMul, {Basic::kMul, Basic::kMuls}},
      {F::kDiv, {Basic::kDiv, Basic::kDivs}},
      {F::kMax, {Basic::kMax, Basic::kMaxs}},
      {F::kMin, {Basic::kMin, Basic::kMins}},
      {F::kShiftLeft, {Basic::kShiftLeft, Basic::kShiftLeft}},
      {F::kShiftRight, {Basic::kShiftRight, Basic::kShiftRight}}};
  static const std::map<F, Basic> unary = {{F::kAbs, Basic::kAbs},   {F::kRelu, Basic::kRelu},
                                           {F::kExp, Basic::kExp},   {F::kLog, Basic::kLn},
                                           {F::kSqrt, Basic::kSqrt}, {F::kRsqrt, Basic::kRsqrt}};
  using aiv::Math;
  static const std::map<F, Math> formulas = {
      {F::kPow, Math::kPower},   {F::kLog2, Math::kLog2}, {F::kErf, Math::kErf},
      {F::kSin, Math::kSin},     {F::kCos, Math::kCos},   {F::kTan, Math::kTan},
      {F::kSinh, Math::kSinh},   {F::kCosh, Math::kCosh}, {F::kTanh, Math::kTanh},
      {F::kFloor, Math::kFloor}, {F::kCeil, Math::kCeil}};

  const F function = node.function;
  if (const auto forms = binary.find(function); forms != binary.end()) {
    Input b = in[1];
    if (b.tile != nullptr) return Issue(forms->second.first, dst, in[0], Operand(b));
    if (function == F::kSub) b.scalar = Evaluate(F::kNegative, dst.type, b.scalar, b.scalar);
    Issue(forms->second.second, dst, in[0], Operand(b));
  } else if (function == F::kAbs && !IsFloat(dst.type) && aiv::Unit().memory_based()) {
    const UbTensor space(scratch);
    const Tile negated{aiv::Call("abs", aiv::Temporary::Own(space)).Take(dst.at.extent), dst.type,
                       dst.shape};
    Negate(negated, in[0]);
    Issue(Basic::kMax, dst, in[0], Operand({&negated}));
  } else if (unary.contains(function)) {
    Issue(unary.at(function), dst, in[0]);
  } else if (formulas.contains(function)) {
    Evaluate(formulas.at(function), Flat(dst), in, scratch);
  } else if (function == F::kNegative) {
    Negate(dst, in[0]);
  } else if (function == F::kExp2) {
    Issue(Basic::kMuls, dst, in[0], Operand({nullptr, Scalar::Real(dst.type, std::numbers::ln2)}));
    Issue(Basic::kExp, dst, {&dst});
  } else {
    Bitwise(node, dst, in, scratch);
  }
}

void Compare(const Node& node, const Tile& dst, std::span<const Input> in) {
  core::Issue(isa::vector::Compare{
      in[0].tile->type,
      static_cast<isa::vector::Comparison>(isa::Index(node.function) - isa::Index(F::kLess)),
      Repeats::Counted(dst.count()), dst.at, Operand(in[0]), Operand(in[1])});
}

void Select(const Tile& dst, std::span<const Input> in) {
  // It only moves bits, but 2201 offers it for floats alone.
  const ElementType type = Bits(dst.type) == 16 ? kF16 : Bits(dst.type) == 32 ? kF32 : dst.type;
  core::Issue(isa::vector::Select{type, isa::vector::Select::Bits::kConsecutive,
                                  Repeats::Counted(dst.count()), in[0].tile->at,
                                  aiv::StreamOf(Flat(dst)), Operand(in[1]), Operand(in[2])});
}

void Cast(const Node& node, const Tile& dst, const Tile& src) {
  const bool to_integer = IsFloat(src.type) && !IsFloat(dst.type);
  const bool never_rounds = !to_integer && (!IsFloat(dst.type) || Bits(dst.type) > Bits(src.type));
  const Rounding usual = to_integer                       ? Rounding::kTrunc
                         : dst.type == ElementType::kHiF8 ? Rounding::kRound
                                                          : Rounding::kRint;
  RoundStep(Flat(dst), Flat(src), never_rounds ? Rounding::kNone : node.rounding.value_or(usual));
}

void Softmax(const Tile& dst, const Tile& src, const isa::Operand& scratch) {
  aiv::Softmax(UbTensor(dst), {}, {}, UbTensor(src), aiv::Temporary::Own(UbTensor(scratch)),
               {{src.rows(), src.columns()}, {}, {}});
}

void Normalize(const Node& node, const Tile& dst, std::span<const Input> in,
               const isa::Operand& scratch) {
  std::deque<UbTensor> tensors;
  const auto input = [&](size_t i) -> aiv::Tensor {
    return i < in.size() ? tensors.emplace_back(*in[i].tile) : aiv::Tensor();
  };
  const bool centres = in.size() > 3;
  aiv::NormalizeRows({.name = centres ? "layer_norm" : "rms_norm",
                      .shape = {dst.rows(), dst.columns(), dst.columns()},
                      .epsilon = in[1].scalar.real,
                      .dst = UbTensor(dst),
                      .src = input(0),
                      .gamma = input(2),
                      .beta = input(3),
                      .mean = input(4),
                      .variance = Unless(node.flag, input(5)),
                      .rstd = Unless(!node.flag, input(5)),
                      .centres = centres},
                     UbTensor(scratch));
}

}  // namespace

void Fill(const Tile& dst, const Scalar& value) {
  if (Bits(dst.type) <= 8) {
    return FillStep(Words(dst.at, Bytes(dst.type, dst.count())),
                    value.bits() * (Bits(dst.type) == 4 ? 0x1111 : 0x101));
  }
  Issue(Basic::kDuplicate, dst, {nullptr, value});
}

void Compute(const Node& node, const Tile& dst, std::span<const Input> in,
             const isa::Operand& scratch) {
  switch (node.op) {
    case Op::kFull:
      return Fill(dst, in[0].scalar);
    case Op::kElementwise:
      return Elementwise(node, dst, in, scratch);
    case Op::kCompare:
      return Compare(node, dst, in);
    case Op::kSelect:
      return Select(dst, in);
    case Op::kCast:
      return Cast(node, dst, *in[0].tile);
    case Op::kReduce:
      return Reduce(node.function, dst, *in[0].tile, node.number, scratch);
    case Op::kBroadcast:
      return Broadcast(dst, *in[0].tile, scratch);
    case Op::kTranspose:
      return Transpose(dst, *in[0].tile, node.axes, scratch);
    case Op::kConcat:
      return Concatenate(dst, in);
    case Op::kSoftmax:
      return Softmax(dst, *in[0].tile, scratch);
    case Op::kNormalize:
      return Normalize(node, dst, in, scratch);
    default:
      throw std::logic_error("not an operation of the vector pipe");
  }
}

}  // namespace aicsim::asctile
