#include "kernels/ascendc/vector/reduce.h"

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/vector/modes.h"
#include "isa/vector/reduce.h"
#include "kernels/ascendc/pipe.h"
#include "kernels/ascendc/vector/issue.h"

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

// Both return how many values they leave in `work`.
uint64_t ReduceRepeats(Reduce op, const isa::Operand& work) {
  op.dst = work;
  if (op.repeats.counter_mode) {
    core::Issue(op);
    return CeilDiv(op.repeats.mask[0], isa::vector::LanesOf(op.type));
  }
  const int64_t total = op.repeats.times;
  for (int64_t left = total; left > 0; left -= op.repeats.times) {
    op.repeats.times = std::min<int64_t>(left, isa::vector::kMaxRepeats);
    core::Issue(op);
    op.dst = op.dst + Bytes(op.type, op.repeats.times);
    op.src.at = op.src.at + op.repeats.times * op.src.repeat_stride;
  }
  return total;
}

uint64_t ReduceValues(Reduce op, const isa::Operand& work, uint64_t count) {
  core::Barrier(isa::Pipe::kVector);
  op.src = isa::vector::Stream::Packed(work, Bits(op.type), isa::vector::LanesOf(op.type));
  op.repeats = Repeats::Counted(count);
  return ReduceRepeats(op, work);
}

// The extreme register numbers every lane of the last instruction, as if its repeats adjoined.
uint32_t LoadExtremeIndex() {
  OrderPipes(HardEvent::V_S);
  uint32_t index = 0;
  core::Load(kExtreme + sizeof(uint32_t), &index, sizeof(index));
  return index;
}

// Folds the repeats' results in `work`, and leaves the last in work[0]. Returns the element's
// index.
uint32_t ReduceThroughWork(const Reduce& op, const isa::Operand& work, bool with_index) {
  const uint32_t lanes = isa::vector::LanesOf(op.type);
  uint64_t count = ReduceRepeats(op, work);
  uint32_t lane_index = 0;
  if (with_index && op.repeats.times > isa::vector::kMaxRepeats) {
    // No one instruction saw every repeat: find the best repeat, then reduce it again.
    count = ReduceValues(op, work, count);
    const uint32_t repeat = LoadExtremeIndex();
    Reduce again = op;
    again.src.at = op.src.at + uint64_t{repeat} * op.src.repeat_stride;
    again.repeats.times = 1;
    count = ReduceRepeats(again, work);
    lane_index = repeat * lanes;
  }
  if (with_index) lane_index += LoadExtremeIndex();
  while (count > 1) count = ReduceValues(op, work, count);
  return lane_index / lanes * (op.src.repeat_stride / Bytes(op.type)) + lane_index % lanes;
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

  // 3510 needs no buffer from the caller.
  const isa::Operand partial = Is2201() ? At(work) : ApiScratch();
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
  core::Load(accumulates ? op.dst : partial, &value, Bytes(op.type));
  StoreElement(At(dst), 0, Bits(op.type), &value);
  if (with_index) StoreElement(At(dst), 1, Bits(op.type), &index);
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
