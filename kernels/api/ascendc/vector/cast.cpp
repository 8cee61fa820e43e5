#include "kernels/api/ascendc/vector/cast.h"

#include <algorithm>

#include "isa/registers.h"
#include "isa/vector/cast.h"
#include "kernels/api/ascendc/vector/issue.h"
#include "kernels/api/ascendc/vector/scratch.h"

namespace aicsim::ascendc::vector {

using isa::ElementType;
using isa::vector::Stream;

namespace {

uint64_t CheckedQuantWord(float scale, int16_t offset, bool is_signed) {
  constexpr int kOffsetBits = 9;
  aicsim_check_narrowing(offset, kOffsetBits, offset < 0, "SetDeqScale's offset");
  return isa::vector::QuantWord(scale, offset, is_signed);
}

}  // namespace

void Convert(Tensor dst, Tensor src, AscendC::RoundMode mode, const Walk& walk, bool is_truncate) {
  if (OnCubeCore()) return;
  if (src.type == ElementType::kI32 && dst.type == ElementType::kF16)
    return Dequantize("Cast", dst, src, {}, walk);
  const ElementType widest = isa::vector::Wider(src.type, dst.type);
  const uint32_t lanes = isa::vector::LanesOf(widest);
  const MaskScope mask(is_truncate ? "Truncate" : "Cast", walk, widest);
  isa::vector::Saturation saturation = SampleSaturation();
  saturation.floats |= core::Registers().vector.own_saturation && !is_truncate;
  core::Issue(isa::vector::Cast{dst.type, src.type, static_cast<isa::vector::Rounding>(mode),
                                saturation, mask.repeats(), StreamOf(dst, walk, walk.dst, lanes),
                                StreamOf(src, walk, walk.src0, lanes), is_truncate});
}

void Dequantize(const char* name, Tensor dst, Tensor src0, Tensor src1, const Walk& walk,
                bool per_lane, bool high_half) {
  if (OnCubeCore()) return;
  const uint32_t lanes = isa::vector::LanesOf(src0.type);
  // A register-based unit has no such register, and its library starts the scale at one.
  const bool is_set = core::Registers().is_set.deq_scale;
  const bool is_one = !is_set && !Unit().memory_based() && src0.type == ElementType::kI32;
  const Stream target =
      Bits(dst.type) == 8
          ? HalfBlocks(Stream::Strided(At(dst), 8, walk.dst.block, walk.dst.repeat), high_half)
          : StreamOf(dst, walk, walk.dst, lanes);
  MaskScope mask(name, walk, src0.type);
  if (src1.address != nullptr && Unit().memory_based()) {
    // AddDeqRelu keeps its sums in UB, and resets a mask that it has not set itself.
    const uint64_t sums = walk.counted ? walk.mask.leading : int64_t{walk.repeats} * lanes;
    if (sums != 0) {
      UseApiScratch(std::min<uint64_t>(Bytes(src0.type, sums), AscendC::TMP_UB_SIZE),
                    "the scratch space of AddDeqRelu");
      core::Barrier(isa::Pipe::kVector);
      if (!walk.set_mask) mask.Leave(isa::vector::Repeats::Whole(1));
    }
  }
  core::Issue(isa::vector::Dequantize{
      name, dst.type, src0.type, SampleSaturation().floats, per_lane,
      is_one ? half(1.0f).bits : core::Registers().vector.deq_scale, mask.repeats(), target,
      StreamOf(src0, walk, walk.src0, lanes),
      src1.address != nullptr ? StreamOf(src1, walk, walk.src1, lanes) : Stream{},
      is_set || is_one});
}

void SetQuantWords(Tensor words, const AscendC::VdeqInfo& info) {
  if (OnCubeCore()) return;
  const isa::Operand at = At(words);
  if (at.address % isa::kBlockBytes != 0)
    Stop(isa::FaultKind::kMisaligned, "", "SetDeqScale: vdeq must start at a multiple of 32 bytes");
  for (uint32_t lane = 0; lane < isa::vector::kQuantWordsPerBlock; ++lane) {
    const uint64_t word =
        CheckedQuantWord(info.vdeqScale[lane], info.vdeqOffset[lane], info.vdeqSignMode[lane]);
    StoreElement(at, lane, 64, &word);
  }
  WriteDeqScale(at.address / isa::kBlockBytes);
}

}  // namespace aicsim::ascendc::vector

namespace AscendC {

void SetDeqScale(half scale) { aicsim::ascendc::vector::WriteDeqScale(scale.bits); }

void SetDeqScale(float scale, int16_t offset, bool signMode) {
  using namespace aicsim::ascendc::vector;
  WriteDeqScale(CheckedQuantWord(scale, offset, signMode));
}

}  // namespace AscendC
