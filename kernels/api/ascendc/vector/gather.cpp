#include "kernels/api/ascendc/vector/gather.h"

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/vector/gather.h"
#include "isa/vector/modes.h"
#include "kernels/api/ascendc/pipe.h"
#include "kernels/api/ascendc/vector/control.h"
#include "kernels/api/ascendc/vector/issue.h"
#include "kernels/api/ascendc/vector/scratch.h"

namespace aicsim::ascendc::vector {

using isa::vector::Gather;
using isa::vector::kRepeatBlocks;
using isa::vector::kRepeatBytes;
using isa::vector::LanesOf;
using isa::vector::Repeats;
using isa::vector::Stream;

void GatherElements(Tensor dst, Tensor src, Tensor offsets, uint32_t base, const Walk& walk) {
  if (OnCubeCore()) return;
  const uint32_t lanes = LanesOf(dst.type);
  const bool in_two_steps = walk.counted && Unit().shared_masks;
  const int64_t count = walk.mask.leading;
  if (in_two_steps && count == 0) return;
  if (in_two_steps && count != 1) RequireNormalMask("Gather");
  MaskScope mask("Gather", walk, dst.type);
  Gather op = {Gather::Form::kElements, dst.type,
               mask.repeats(),          StreamOf(dst, walk, walk.dst, lanes),
               At(src) + base,          At(offsets)};
  if (!in_two_steps) return core::Issue(op);

  // The vendor's version gathers at most 255 whole repeats, and then the rest.
  const int64_t rest = count % lanes;
  mask.Leave(Repeats::Leading(rest != 0 ? rest : lanes, 1));
  const uint8_t repeats = RepeatTime(count / lanes).Take("Gather's count in repeats");
  if (repeats != count / lanes) {
    op.repeats = Repeats::Whole(repeats);
    core::Issue(op);
    op.repeats = Repeats::Counted(rest);
    op.stream.at = op.stream.at + Bytes(dst.type, count - rest);
    op.offsets = op.offsets + (count - rest) * sizeof(uint32_t);
    if (rest == 0) return;
  }
  core::Issue(op);
}

void ScatterElements(Tensor dst, Tensor src, Tensor offsets, uint32_t base, const Walk& walk) {
  if (OnCubeCore()) return;
  const MaskScope mask("Scatter", walk, dst.type);
  core::Issue(Gather{Gather::Form::kScatter, dst.type, mask.repeats(),
                     StreamOf(src, walk, walk.src0, LanesOf(dst.type)), At(dst) + base,
                     At(offsets)});
}

void GatherBlocks(Tensor dst, Tensor src, Tensor offsets, RepeatTime times,
                  const AscendC::GatherRepeatParams& params) {
  if (OnCubeCore()) return;
  if (Unit().shared_masks) AscendC::ResetMask();
  const uint32_t block_stride = std::max<uint32_t>(params.dstBlkStride, 1);
  core::Issue(Gather{Gather::Form::kBlocks, dst.type, Repeats::Whole(times.Take("repeatTime")),
                     Stream::Strided(At(dst), Bits(dst.type), block_stride, params.dstRepStride),
                     At(src), At(offsets)});
}

uint64_t GatherByBits(Tensor dst, Tensor src, Tensor pattern, uint8_t fixed_pattern, bool counted,
                      uint32_t count, const AscendC::GatherMaskParams& params) {
  if (OnCubeCore()) return 0;
  if (pattern.address == nullptr) {
    if (HasApiScratch()) UseApiScratch(isa::kBlockBytes, "the scratch space of GatherMask");
  } else if (Unit().memory_based() && Bits(pattern.type) != Bits(src.type)) {
    if (Bits(pattern.type) != 16 && Bits(pattern.type) != 32)
      Stop(isa::FaultKind::kUnsupported, "", "GatherMask: src1Pattern must be u16 or u32");
    Warn("GatherMask: src0 is taken as elements as wide as those of src1Pattern");
    src.type = pattern.type;
  }
  counted ? AscendC::SetMaskCount() : AscendC::SetMaskNorm();
  // A shared mask register is left like this, although the normal mode ignores it.
  if (Unit().shared_masks) SetMaskBits(0, count);
  core::Issue(isa::vector::GatherMask{
      src.type, fixed_pattern, counted ? count : LanesOf(src.type), params.repeatTimes, At(dst),
      Stream::Strided(At(src), Bits(src.type), params.src0BlockStride, params.src0RepeatStride),
      pattern.address != nullptr ? Stream::Strided(At(pattern), 1, 1, params.src1RepeatStride)
                                 : Stream{}});
  OrderPipes(AscendC::HardEvent::V_S);
  uint64_t kept = 0;
  core::Load(isa::vector::kKeptCount, &kept, sizeof(kept));
  AscendC::SetMaskNorm();
  return kept;
}

uint64_t ReadKeptCount() {
  uint64_t kept = 0;
  // The vendor's library and PTO both read it straight after the instruction, with no flag.
  if (!OnCubeCore())
    core::Load(isa::vector::kKeptCount, &kept, sizeof(kept), core::Route::kInterlocked);
  return kept;
}

// Each step gathers eight blocks, weights them, and adds them to their row of the result.
void Interpolate(Tensor dst, Tensor values, Tensor offsets, Tensor weights, Tensor work,
                 const Interpolation& shape) {
  using isa::vector::Input;
  if (OnCubeCore()) return;
  constexpr const char* kCall = "BilinearInterpolation";
  RequireRange(kCall, "hRepeat", shape.horizontal_repeats, 1, 255);
  RequireRange(kCall, "vRepeat", shape.vertical_repeats, 1, 255);
  RequireRange(kCall, "vROffset", shape.vertical_offset, 128, 65534);
  constexpr isa::ElementType kHalf = isa::ElementType::kF16;
  const uint64_t steps = uint64_t{shape.vertical_repeats} * shape.horizontal_repeats;
  uint64_t work_bytes = 0;
  if (!HasApiScratch()) {
    // The vendor's version keeps all the gathered blocks, and a block for each element of src1.
    RequireRange(kCall, "hRepeat * vRepeat", static_cast<int64_t>(steps), 1,
                 isa::vector::kMaxRepeats);
    const auto spread_repeats =
        static_cast<uint8_t>(At(weights).extent / Bytes(kHalf) / kRepeatBlocks);
    work_bytes = (steps + spread_repeats) * kRepeatBytes;
    AscendC::SetMaskNorm();
  }
  const Repeats masked = MaskScope(kCall, {shape.mask, true, 1, Strides{}}, kHalf).repeats();
  const isa::Operand scratch =
      HasApiScratch() ? ApiScratch() : RequireWork(kCall, work, work_bytes);
  const Stream terms = Stream::Strided(scratch, 16, 1, kRepeatBlocks);
  const Stream spread = Stream::Strided(scratch + kRepeatBytes, 16, 1, kRepeatBlocks);
  const auto apply = [&](Function function, const Stream& to, const Input& a, const Input& b) {
    core::Barrier(isa::Pipe::kVector);
    core::Issue(isa::vector::Elementwise{function, kHalf, kHalf, SampleSaturation(), false, masked,
                                         to, a, b});
  };
  for (uint64_t step = 0; step < steps; ++step) {
    const uint64_t row_start =
        Bytes(kHalf, step / shape.horizontal_repeats * shape.vertical_offset);
    const Stream row = Stream::Strided(At(dst) + row_start, 16, shape.dst_block_stride, 0);
    core::Barrier(isa::Pipe::kVector);
    core::Issue(Gather{Gather::Form::kBlocks, kHalf, Repeats::Whole(1), terms, At(values),
                       At(offsets) + step * kRepeatBlocks * sizeof(uint32_t)});
    Input weight = Input::Element(At(weights) + Bytes(kHalf, step));
    if (shape.weight_per_block) {
      // Brcb starts at a block, which holds the weights of two steps.
      const auto repeats = static_cast<uint32_t>(step % 2 + 1);
      core::Issue(
          isa::vector::Brcb{kHalf, repeats, spread, At(weights) + step / 2 * isa::kBlockBytes});
      weight = Input::Of(Stream::Strided(spread.at + step % 2 * kRepeatBytes, 16, 1, 0));
    }
    const bool starts_row = step % shape.horizontal_repeats == 0;
    apply(Function::kMul, starts_row ? row : terms, Input::Of(terms), weight);
    if (!starts_row) apply(Function::kAdd, row, Input::Of(row), Input::Of(terms));
  }
  if (work_bytes == 0) return;
  core::Barrier(isa::Pipe::kVector);
  core::Clobber(scratch, work_bytes, "the sharedTmpBuffer of BilinearInterpolation");
}

}  // namespace aicsim::ascendc::vector
