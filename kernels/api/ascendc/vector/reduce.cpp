#include "kernels/api/ascendc/vector/reduce.h"

#include <algorithm>

#include "isa/float16.h"
#include "isa/vector/modes.h"
#include "isa/vector/reduce.h"
#include "kernels/api/ascendc/pipe.h"
#include "kernels/api/ascendc/vector/issue.h"

namespace aicsim::ascendc::vector {
namespace {

using AscendC::HardEvent;
using AscendC::ReduceType;
using isa::vector::kExtreme;
using isa::vector::Reduce;
using isa::vector::Reduction;
using isa::vector::Repeats;

// All but the repeats and the target.
Reduce Prepared(const char* name, ReduceType type, Tensor dst, Tensor src, const Walk& walk) {
  if (dst.type != src.type)
    Stop(isa::FaultKind::kUnsupported, "", "{}: dst and src must have one type", name);
  RequireRange(name, "reduceType", isa::Index(type), 0, isa::Index(ReduceType::MIN));
  RequireRange(name, "dstRepStride", walk.dst.repeat, 0, UINT16_MAX);
  RequireRange(name, "srcBlkStride", walk.src0.block, 0, UINT16_MAX);
  RequireRange(name, "srcRepStride", walk.src0.repeat, 0, UINT16_MAX);
  return {.name = name,
          .type = src.type,
          .reduction = static_cast<Reduction>(type),
          .saturate = SampleSaturation().floats,
          .src = StreamOf(src, walk, walk.src0, isa::vector::LanesOf(src.type))};
}

// The best element so far, from the extreme register after each instruction.
struct Best {
  float value = 0;
  uint32_t index = 0;

  void Consider(const Reduce& op, uint32_t first_repeat) {
    OrderPipes(HardEvent::V_S);
    uint32_t words[2] = {};
    core::Load(kExtreme, words, sizeof(words), core::Route::kCarried);
    const float found =
        Bits(op.type) == 16 ? isa::F16ToFloat(words[0]) : std::bit_cast<float>(words[0]);
    if (first_repeat != 0 && !Beats(op.reduction, found, value)) return;
    // The register numbers the lanes as if the repeats adjoined.
    const uint32_t lanes = isa::vector::LanesOf(op.type);
    value = found;
    index = (first_repeat + words[1] / lanes) * (op.src.repeat_stride / Bytes(op.type)) +
            words[1] % lanes;
  }
};

// Leaves one value for each repeat in `work`, and returns how many.
uint32_t ReduceRepeats(Reduce op, const isa::Operand& work, Best* best = nullptr) {
  const uint32_t total = isa::vector::Schedule(op.repeats, isa::vector::LanesOf(op.type)).repeats();
  const uint32_t batch = op.repeats.counter_mode ? total : isa::vector::kMaxRepeats;
  for (uint32_t first = 0; first < total; first += batch) {
    op.repeats.times = std::min(batch, total - first);
    op.dst = work + Bytes(op.type, first);
    core::Issue(op);
    core::Barrier(isa::Pipe::kVector);
    if (best != nullptr) best->Consider(op, first);
    op.src.at = op.src.at + uint64_t{batch} * op.src.repeat_stride;
  }
  return total;
}

// Leaves the result in work[0]. Returns the element's index, if asked for.
uint32_t ReduceThroughWork(Reduce op, const isa::Operand& work, bool with_index) {
  Best best;
  uint32_t count = ReduceRepeats(op, work, with_index ? &best : nullptr);
  op.src = isa::vector::Stream::Packed(work, Bits(op.type), isa::vector::LanesOf(op.type));
  while (count > 1) {
    op.repeats = Repeats::Counted(count);
    count = ReduceRepeats(op, work);
  }
  return best.index;
}

}  // namespace

void ReduceGroups(const char* name, ReduceType type, Group group, Tensor dst, Tensor src,
                  const Walk& walk, AscendC::ReduceOrder order) {
  if (OnCubeCore()) return;
  Reduce op = Prepared(name, type, dst, src, walk);
  op.group = group;
  op.order = static_cast<isa::vector::ExtremeOrder>(order);
  op.repeats = MaskScope(name, walk, src.type).repeats();
  op.dst = At(dst);
  op.dst_repeat_stride = walk.dst.repeat;
  core::Issue(op);
}

void ReduceAll(ReduceType type, Tensor dst, Tensor src, Tensor work, const Walk& walk,
               bool with_index) {
  if (OnCubeCore()) return;
  constexpr const char* kNames[] = {"ReduceSum", "ReduceMax", "ReduceMin"};
  Reduce op = Prepared(kNames[isa::Index(type)], type, dst, src, walk);
  RequireRange(op.name, "repeatTime", walk.repeats, 0, INT32_MAX);
  const MaskScope mask(op.name, walk, src.type);
  op.repeats = mask.repeats();
  if (isa::vector::Schedule(op.repeats, isa::vector::LanesOf(op.type)).repeats() == 0) return;

  const isa::Operand partial = HasApiScratch() ? ApiScratch() : At(work);
  const bool accumulates = type == ReduceType::SUM && walk.counted;
  uint32_t index = 0;
  if (accumulates) {
    op.dst = isa::vector::kAccumulator;
    core::Issue(op);
  } else {
    index = ReduceThroughWork(op, partial, with_index);
  }
  OrderPipes(HardEvent::V_S);
  uint32_t value = 0;
  core::Load(accumulates ? op.dst : partial, &value, Bytes(op.type), core::Route::kCarried);
  core::Store(At(dst), &value, Bytes(op.type), core::Route::kCarried);
  if (with_index)
    core::Store(At(dst) + Bytes(op.type), &index, Bytes(op.type), core::Route::kCarried);
  OrderPipes(HardEvent::S_V);
  OrderPipes(HardEvent::S_MTE3);
}

void ReadAccumulator(void* sum, size_t bytes) {
  if (!OnCubeCore()) core::Load(isa::vector::kAccumulator, sum, bytes);
}

void ReadExtreme(void* value, void* index, size_t bytes) {
  if (OnCubeCore()) return;
  RequireRange("GetReduceRepeatMaxMinSpr", "sizeof(T)", static_cast<int64_t>(bytes), 2, 4);
  core::Load(kExtreme, value, bytes);
  core::Load(kExtreme + sizeof(uint32_t), index, bytes);
}

}  // namespace aicsim::ascendc::vector
