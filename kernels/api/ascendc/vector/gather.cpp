#include "kernels/api/ascendc/vector/gather.h"

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/vector/gather.h"
#include "isa/vector/modes.h"
#include "kernels/api/ascendc/pipe.h"
#include "kernels/api/ascendc/vector/control.h"
#include "kernels/api/ascendc/vector/issue.h"

namespace aicsim::ascendc::vector {

using isa::vector::Gather;
using isa::vector::kRepeatBlocks;
using isa::vector::kRepeatBytes;
using isa::vector::LanesOf;
using isa::vector::Repeats;
using isa::vector::Stream;

void GatherElements(Tensor dst, Tensor src, Tensor offsets, uint32_t base, const Walk& walk) {
  if (OnCubeCore()) return;
  const MaskScope mask("Gather", walk, dst.type);
  core::Issue(Gather{Gather::Form::kElements, dst.type, mask.repeats(),
                     StreamOf(dst, walk, walk.dst, LanesOf(dst.type)), At(src) + base,
                     At(offsets)});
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
  const Repeats masked = MaskScope(kCall, {shape.mask, true, 1, Strides{}}, kHalf).repeats();
  const isa::Operand scratch = HasApiScratch() ? ApiScratch() : At(work);
  const Stream terms = Stream::Strided(scratch, 16, 1, kRepeatBlocks);
  const Stream spread = Stream::Strided(scratch + kRepeatBytes, 16, 1, kRepeatBlocks);
  const auto apply = [&](Function function, const Stream& to, const Input& a, const Input& b) {
    core::Barrier(isa::Pipe::kVector);
    core::Issue(isa::vector::Elementwise{function, kHalf, kHalf, SampleSaturation(), false, masked,
                                         to, a, b});
  };
  for (uint64_t step = 0; step < uint64_t{shape.vertical_repeats} * shape.horizontal_repeats;
       ++step) {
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
}

}  // namespace aicsim::ascendc::vector
