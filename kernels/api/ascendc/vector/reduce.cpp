#include "kernels/api/ascendc/vector/reduce.h"

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/float16.h"
#include "isa/vector/modes.h"
#include "isa/vector/reduce.h"
#include "kernels/api/ascendc/pipe.h"
#include "kernels/api/ascendc/vector/issue.h"
#include "kernels/api/ascendc/vector/scratch.h"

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
  op.is_running = op.reduction != Reduction::kSum && !core::Target().has().vector.memory_based();
  uint32_t count = ReduceRepeats(op, work, with_index ? &best : nullptr);
  op.is_running = false;
  op.src = isa::vector::Stream::Packed(work, Bits(op.type), isa::vector::LanesOf(op.type));
  while (count > 1) {
    op.repeats = Repeats::Counted(count);
    count = ReduceRepeats(op, work);
  }
  return best.index;
}

// What the vendor's version does besides its result, where it reduces through the work tensor.
struct Trace {
  uint64_t work_elements;
  Repeats last_mask;
};

Trace SumTrace(const Repeats& first, uint32_t lanes) {
  if (first.times == 1) return {1, first};
  const auto repeats = static_cast<uint64_t>(first.times);
  // Its second step takes a count, which then stays in the register as a mask.
  return {repeats, repeats <= lanes ? Repeats{{repeats, 0}}
                                    : Repeats::Leading(CeilDiv(first.times, lanes), 1)};
}

// Each step leaves a value and an index for each repeat, and the next one takes the even lanes.
Trace ExtremeTrace(const Repeats& first, uint32_t lanes, bool with_index) {
  if (first.times == 1) return {with_index ? 0U : 2U, first};
  const auto values_of = [](int64_t elements) {
    Repeats mask = Repeats::Leading(elements, 1);
    for (uint64_t& word : mask.mask) word &= 0x5555'5555'5555'5555;
    return mask;
  };
  const auto next = [&](int64_t elements) { return 2 * CeilDiv(elements, lanes); };
  int64_t elements = 2 * first.times;
  if (!with_index) {
    const auto work = static_cast<uint64_t>(elements);
    do {
      elements = next(elements);
    } while (elements > lanes);
    return {work, values_of(elements)};
  }
  // The indices are traced back in the end, so no step may overwrite another's results.
  const uint32_t per_block = lanes / isa::vector::kRepeatBlocks;
  uint64_t work = RoundUp(elements, per_block);
  for (; elements > lanes; elements = next(elements)) work += RoundUp(next(elements), per_block);
  return {work + 2, values_of(elements)};
}

Trace TraceOf(const Reduce& op, bool counted, bool with_index) {
  const uint32_t lanes = isa::vector::LanesOf(op.type);
  if (op.reduction == Reduction::kSum) return SumTrace(op.repeats, lanes);
  if (!counted) return ExtremeTrace(op.repeats, lanes, with_index);
  const auto count = static_cast<int64_t>(op.repeats.mask[0]);
  const Trace body = ExtremeTrace(
      Repeats::Leading(std::min<int64_t>(count, lanes), std::max<int64_t>(count / lanes, 1)), lanes,
      with_index);
  if (count <= lanes || count % lanes == 0) return body;
  // A last step compares the results of the whole repeats and of the rest.
  return {std::max<uint64_t>(body.work_elements, 2), Repeats::Leading(2, 1)};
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
  const bool accumulates = type == ReduceType::SUM && walk.counted;
  if (walk.counted && !accumulates && walk.mask.leading > 1) RequireNormalMask(op.name);
  MaskScope mask(op.name, walk, src.type);
  op.repeats = mask.repeats();
  if (isa::vector::Schedule(op.repeats, isa::vector::LanesOf(op.type)).repeats() == 0) return;

  isa::Operand partial = HasApiScratch() ? ApiScratch() : At(dst);
  uint64_t work_bytes = 0;
  if (!HasApiScratch() && !accumulates) {
    const Trace trace = TraceOf(op, walk.counted, with_index);
    mask.Leave(trace.last_mask);
    work_bytes = Bytes(op.type, trace.work_elements);
    if (work_bytes != 0) partial = RequireWork(op.name, work, work_bytes);
  }
  uint32_t index = 0;
  if (accumulates) {
    op.dst = isa::vector::kAccumulator;
    core::Issue(op);
  } else {
    index = ReduceThroughWork(op, partial, with_index);
  }
  if (work_bytes != 0) {
    core::Clobber(partial + Bytes(op.type), work_bytes - Bytes(op.type),
                  "the sharedTmpBuffer of a reduction");
  }
  aicsim_check_narrowing(index, Bits(op.type), false, "the index of the extreme");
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
