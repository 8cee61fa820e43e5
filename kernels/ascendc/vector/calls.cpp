#include "kernels/ascendc/vector/calls.h"

#include "kernels/ascendc/vector/issue.h"

namespace aicsim::ascendc::vector {
namespace {

void RequireForm(Function function, const Source& src0, const Source& src1) {
  using enum Source::Kind;
  const bool shifts = function == Function::kShiftLeft || function == Function::kShiftRight;
  const bool scalar_first = src0.kind != kTensor && function != Function::kDuplicate;
  if (scalar_first && src1.kind != kTensor)
    Stop(isa::FaultKind::kParameter, "", "{}: one source must be a tensor", Name(function));
  if (shifts && Bits(src0.tensor.type) != Bits(src1.tensor.type)) {
    Stop(isa::FaultKind::kUnsupported, "", "{}: the distances must be as wide as the values",
         Name(function));
  }
  const bool from_tensor =
      src0.kind == kFirstElement || src1.kind == kFirstElement || (shifts && src1.kind == kTensor);
  if ((scalar_first || from_tensor) && Is2201()) {
    Stop(isa::FaultKind::kUnsupported, "",
         "{}: on architecture 2201 the scalar must be a plain value, and come last",
         Name(function));
  }
}

}  // namespace

void Apply(Function function, Tensor dst, const Source& src0, const Source& src1, const Walk& walk,
           bool keep_subnormals) {
  if (OnCubeCore()) return;
  const bool bitwise = function == Function::kAnd || function == Function::kOr;
  if (bitwise && walk.counted && Bits(dst.type) == 32 && !IsFloat(dst.type) && Is2201()) {
    // As the manual says, the count is then one of 16-bit elements.
    Source halves[] = {src0, src1};
    dst.type = halves[0].tensor.type = halves[1].tensor.type = isa::ElementType::kU16;
    return Apply(function, dst, halves[0], halves[1], walk);
  }
  RequireForm(function, src0, src1);
  const isa::ElementType widest = isa::vector::Wider(src0.tensor.type, dst.type);
  const uint32_t lanes = isa::vector::LanesOf(widest);
  const MaskScope mask(Name(function), walk, widest);
  core::Issue(isa::vector::Elementwise{
      function, dst.type, src0.tensor.type, SampleSaturation(), keep_subnormals, mask.repeats(),
      StreamOf(dst, walk, walk.dst, lanes), InputOf(src0, walk, walk.src0, lanes),
      InputOf(src1, walk, walk.src1, lanes)});
}

}  // namespace aicsim::ascendc::vector
