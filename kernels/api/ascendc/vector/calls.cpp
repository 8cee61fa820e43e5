#include "kernels/api/ascendc/vector/calls.h"

#include "kernels/api/ascendc/vector/issue.h"

namespace aicsim::ascendc::vector {
namespace {

void RequireForm(Function function, Tensor dst, const Source& src0, const Source& src1) {
  if (function == Function::kDuplicate) return RequireScalarForm(Name(function), Source(dst), src0);
  if (function != Function::kShiftLeft && function != Function::kShiftRight)
    return RequireScalarForm(Name(function), src0, src1);
  if (Bits(src0.tensor.type) != Bits(src1.tensor.type)) {
    Stop(isa::FaultKind::kUnsupported, "", "{}: the distances must be as wide as the values",
         Name(function));
  }
  if (src1.kind != Source::Kind::kScalar && Unit().memory_based()) {
    Stop(isa::FaultKind::kUnsupported, "",
         "{}: on architecture {} the distance must be a plain value", Name(function),
         Index(core::Target().arch));
  }
}

}  // namespace

void Apply(Function function, Tensor dst, const Source& src0, const Source& src1, const Walk& walk,
           bool keep_subnormals) {
  if (OnCubeCore()) return;
  if (function == Function::kDuplicate && IsNarrowFloat(dst.type)) {
    Source bytes = src0;
    bytes.tensor = AsMoved(src0.tensor);
    return Apply(function, AsMoved(dst), bytes, src1, walk);
  }
  const bool bitwise = function == Function::kAnd || function == Function::kOr;
  if (bitwise && walk.counted && Bits(dst.type) == 32 && !IsFloat(dst.type) &&
      Unit().memory_based()) {
    // As the manual says, the count is then one of 16-bit elements.
    Source halves[] = {src0, src1};
    dst.type = halves[0].tensor.type = halves[1].tensor.type = isa::ElementType::kU16;
    return Apply(function, dst, halves[0], halves[1], walk);
  }
  RequireForm(function, dst, src0, src1);
  const isa::ElementType widest = isa::vector::Wider(src0.tensor.type, dst.type);
  const uint32_t lanes = isa::vector::LanesOf(widest);
  const MaskScope mask(Name(function), walk, widest);
  core::Issue(isa::vector::Elementwise{
      function, dst.type, src0.tensor.type, SampleSaturation(), keep_subnormals, mask.repeats(),
      StreamOf(dst, walk, walk.dst, lanes), InputOf(src0, walk, walk.src0, lanes),
      InputOf(src1, walk, walk.src1, lanes)});
}

}  // namespace aicsim::ascendc::vector
