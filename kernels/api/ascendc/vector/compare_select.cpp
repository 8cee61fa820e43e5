#include "kernels/api/ascendc/vector/compare_select.h"

#include <fmt/core.h>

#include "isa/vector/compare_select.h"
#include "isa/vector/modes.h"
#include "kernels/api/ascendc/vector/issue.h"
#include "kernels/api/ascendc/vector/scratch.h"

namespace aicsim::ascendc::vector {

using AscendC::SELMODE;
using enum Source::Kind;
using isa::vector::Input;
using isa::vector::kCompareMask;
using isa::vector::Repeats;

namespace {

// On 2201 a comparison into the UB always covers whole repeats, whatever the mask.
Repeats WholeRepeats(const char* call, const Walk& walk, uint32_t lanes) {
  if (!walk.counted) return CurrentCount(walk.repeats);
  const int64_t count = walk.mask.leading;
  RequireRange(call, "count", count, 0, INT32_MAX);
  if (count % lanes != 0) {
    Warn(
        fmt::format("{}: count is {}, but only whole repeats of {} are compared, so the last {} "
                    "elements are not",
                    call, count, lanes, count % lanes));
  }
  return Repeats::Counted(count - count % lanes);
}

}  // namespace

void CompareInto(Tensor dst, const Source& src0, const Source& src1, AscendC::CMPMODE mode,
                 const Walk& walk) {
  if (OnCubeCore()) return;
  const char* call = src0.kind == kTensor && src1.kind == kTensor ? "Compare" : "Compares";
  RequireScalarForm(call, src0, src1);
  const isa::ElementType type = src0.tensor.type;
  const uint32_t lanes = isa::vector::LanesOf(type);
  const bool to_register = dst.address == nullptr;
  core::Issue(isa::vector::Compare{
      type, static_cast<isa::vector::Comparison>(mode),
      Unit().memory_based() && !to_register ? WholeRepeats(call, walk, lanes)
                                            : MaskScope(call, walk, type).repeats(),
      to_register ? kCompareMask : At(dst), InputOf(src0, walk, walk.src0, lanes),
      InputOf(src1, walk, walk.src1, lanes)});
}

void SelectInto(Tensor dst, Tensor bits, const Source& src0, const Source& src1, SELMODE mode,
                const Walk& walk) {
  using Bits = isa::vector::Select::Bits;
  if (OnCubeCore()) return;
  const bool has_bits = bits.address != nullptr;
  RequireScalarForm("Select", src0, src1);
  if ((mode == SELMODE::VSEL_TENSOR_SCALAR_MODE) ==
      (src0.kind == kTensor && src1.kind == kTensor)) {
    Stop(isa::FaultKind::kParameter, "",
         "Select: a source must be a scalar with VSEL_TENSOR_SCALAR_MODE, and only then");
  }
  // With shared masks the call first loads the compare mask register, between barriers.
  if (Unit().shared_masks && has_bits && src1.kind != kNone) {
    // The scalar, or the address of the bits, gets there as 32 copies in UB.
    if (mode != SELMODE::VSEL_CMPMASK_SPR)
      UseApiScratch(32 * (src1.kind == kTensor ? 4 : Bytes(dst.type)),
                    "the scratch space of Select");
    core::Barrier(isa::Pipe::kVector);
    if (mode == SELMODE::VSEL_CMPMASK_SPR) {
      core::Issue(isa::vector::MoveCompareMask{"Select", kCompareMask, At(bits)});
    } else {
      core::Clobber(kCompareMask, isa::vector::kCompareMaskBytes, "the compare mask after Select");
    }
    core::Barrier(isa::Pipe::kVector);
  }
  const uint32_t lanes = isa::vector::LanesOf(dst.type);
  const MaskScope mask("Select", walk, dst.type);
  core::Issue(isa::vector::Select{
      dst.type,
      mode == SELMODE::VSEL_CMPMASK_SPR ? Bits::kSameEachRepeat
      : has_bits                        ? Bits::kConsecutive
                                        : Bits::kIndirect,
      mask.repeats(), has_bits ? At(bits) : kCompareMask, StreamOf(dst, walk, walk.dst, lanes),
      InputOf(src0, walk, walk.src0, lanes),
      src1.kind == kNone ? Input::Element(kCompareMask) : InputOf(src1, walk, walk.src1, lanes)});
  if (Unit().shared_masks && walk.counted && src1.kind == kTensor)
    core::Barrier(isa::Pipe::kVector);
}

void ReadCompareMask(Tensor dst) {
  if (!OnCubeCore()) core::Issue(isa::vector::MoveCompareMask{"GetCmpMask", At(dst), kCompareMask});
}

void WriteCompareMask(Tensor src) {
  if (!OnCubeCore()) core::Issue(isa::vector::MoveCompareMask{"SetCmpMask", kCompareMask, At(src)});
}

}  // namespace aicsim::ascendc::vector
