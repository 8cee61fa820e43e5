#include "kernels/api/ascendc/vector/issue.h"

#include <fmt/core.h>

#include "isa/registers.h"
#include "kernels/api/ascendc/bookkeeping.h"
#include "kernels/api/ascendc/vector/control.h"
#include "kernels/api/ascendc/vector/scratch.h"

namespace aicsim::ascendc::vector {

using isa::vector::Input;
using isa::vector::Repeats;
using isa::vector::Stream;

void Warn(const std::string& message) {
  core::Report(isa::Severity::kWarning, {isa::FaultKind::kParameter, message.c_str()});
}

void RequireRange(const char* call, const char* parameter, int64_t value, int64_t least,
                  int64_t most) {
  if (value >= least && value <= most) return;
  Stop(isa::FaultKind::kParameter, "", "{}: {} is {}, outside its range {} to {}", call, parameter,
       value, least, most);
}

Stream StreamOf(Tensor tensor, const Walk& walk, Strides strides, uint32_t lanes) {
  return walk.counted
             ? Stream::Packed(At(tensor), Bits(tensor.type), lanes)
             : Stream::Strided(At(tensor), Bits(tensor.type), strides.block, strides.repeat);
}

Input InputOf(const Source& source, const Walk& walk, Strides strides, uint32_t lanes) {
  switch (source.kind) {
    case Source::Kind::kTensor:
      return Input::Of(StreamOf(source.tensor, walk, strides, lanes));
    case Source::Kind::kScalar:
      return Input::Scalar(source.bits);
    case Source::Kind::kFirstElement:
      return Input::Element(At(source.tensor));
    default:
      return {};
  }
}

void RequireScalarForm(const char* call, const Source& src0, const Source& src1) {
  using enum Source::Kind;
  if (src0.kind != kTensor && src1.kind != kTensor)
    Stop(isa::FaultKind::kParameter, "", "{}: one source must be a tensor", call);
  if ((src0.kind != kTensor || src1.kind == kFirstElement) && Unit().memory_based()) {
    Stop(isa::FaultKind::kUnsupported, "",
         "{}: on architecture {} the scalar must be a plain value, and come last", call,
         Index(core::Target().arch));
  }
}

isa::vector::Saturation SampleSaturation() {
  const isa::Registers& registers = core::Registers();
  // The library's own register casts ask for saturation.
  const bool own = registers.vector.own_saturation;
  return {registers.saturate_floats && !own, registers.vector.saturate_integers,
          own || !registers.vector.wrap_casts, registers.keep_fp8_nan};
}

void RequireNormalMask(const char* call) {
  if (!Unit().shared_masks || !core::Registers().vector.counter_mode) return;
  Stop(isa::FaultKind::kState, "call SetMaskNorm first",
       "{}: the mask is in counter mode, which would take this call's own masks for counts", call);
}

Repeats CurrentMask(int64_t times) {
  const isa::VectorModes& modes = core::Registers().vector;
  return {{modes.mask[0], modes.mask[1]}, times, modes.counter_mode};
}

Repeats CurrentCount(int64_t times) {
  const Repeats masked = CurrentMask(times);
  return masked.counter_mode ? masked : Repeats::Whole(times);
}

void WriteDeqScale(uint64_t scale) {
  isa::Registers& registers = core::WriteRegisters();
  registers.vector.deq_scale = scale;
  registers.is_set.deq_scale = true;
}

Stream HalfBlocks(Stream whole, bool high_half) {
  whole.block_bytes = isa::kBlockBytes / 2;
  if (high_half) whole.at = whole.at + whole.block_bytes;
  return whole;
}

void IssueCopy(isa::vector::Elementwise copy, core::Route route) {
  if (!copy.repeats.counter_mode) return core::Issue(copy, route);
  Stream* streams[] = {&copy.dst, &copy.src0.stream};
  const uint32_t steps[] = {copy.dst.repeat_stride, copy.src0.stream.repeat_stride};
  for (Stream* stream : streams)
    stream->repeat_stride = isa::vector::kRepeatBlocks * stream->block_stride;
  for (int64_t repeat = 0; repeat < copy.repeats.times; ++repeat) {
    core::Issue(copy, route);
    for (int side = 0; side < 2; ++side) streams[side]->at = streams[side]->at + steps[side];
  }
}

MaskScope::MaskScope(const char* call, const Walk& walk, isa::ElementType widest) {
  const int64_t number = walk.mask.leading;
  if (!Unit().memory_based()) core::Spend(bookkeeping::kVectorFunction);
  // Only with shared masks does a call with a count use the mask registers.
  if (walk.counted && (walk.set_mask || !Unit().shared_masks)) {
    RequireRange(call, "count", number, 0, INT32_MAX);
    repeats_ = Repeats::Counted(number);
    resets_ = Unit().shared_masks;
    if (resets_) {
      AscendC::SetMaskCount();
      SetMaskBits(0, number);
    }
    return;
  }
  if (walk.set_mask && walk.mask.bits != nullptr) {
    // A mask for wider types may have only one word.
    SetMaskBits(Bits(widest) <= 16 ? walk.mask.bits[1] : 0, walk.mask.bits[0]);
  } else if (walk.set_mask) {
    RequireRange(call, "mask", number, 0, INT32_MAX);
    const uint32_t lanes = isa::vector::LanesOf(widest);
    if (number > lanes) {
      Warn(fmt::format("{}: mask is {}, but a repeat of {} has only {} elements", call, number,
                       Name(widest), lanes));
    }
    SetLeadingMask(number, widest);
  }
  // A register-based unit gets a mask of bits through UB.
  if (HasApiScratch() && (!walk.set_mask || walk.mask.bits != nullptr))
    UseApiScratch(isa::kBlockBytes, "the scratch space of a masked call");
  repeats_ = CurrentMask(walk.repeats);
}

MaskScope::~MaskScope() {
  if (resets_) core::WriteRegisters().vector.counter_mode = left_ && left_->counter_mode;
  if (left_ && Unit().shared_masks) {
    SetMaskBits(left_->mask[1], left_->mask[0]);
  } else if (resets_) {
    AscendC::ResetMask();
  }
}

}  // namespace aicsim::ascendc::vector
