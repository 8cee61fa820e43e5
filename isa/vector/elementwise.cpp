#include "isa/vector/elementwise.h"

#include <cstring>

#include "isa/vector/function_table.h"
#include "isa/vector/lane_reader.h"
#include "isa/vector/undefined_lanes.h"

namespace aicsim::isa::vector {
namespace {

using enum ElementType;

// The manual lets these accumulate through src1, if one of the two repeat strides is 0.
bool MayAccumulate(const Elementwise& op) {
  using enum Function;
  const bool listed = IsAnyOf(op.function, kAdd, kSub, kMul, kMax, kMin, kAddRelu, kSubRelu);
  return listed && op.src_type != kI16 &&
         (op.dst.repeat_stride == 0 || op.src1.stream.repeat_stride == 0);
}

Product ProductOf(const Elementwise& op, Arch arch) {
  if (CapabilitiesOf(arch).vector.fused_products) return Product::kExact;
  if (op.dst_type != kF16) return Product::kF32;
  return op.saturation.floats ? Product::kSaturatedF16 : Product::kF16;
}

// Loads each run into lanes. finish(lanes, dst) then computes and stores it.
template <class Lane, class Finish>
void ForEachLanes(const Elementwise& op, const Memories& memories, const Schedule& schedule,
                  Finish finish) {
  LaneReader<Lane> src0(op.src0, op.src_type, memories, schedule);
  LaneReader<Lane> src1(op.src1, op.src_type, memories, schedule);
  const bool reads_target = ReadsTarget(InfoOf(op.function).arithmetic);
  const bool stored_as_lanes = Bits(op.dst_type) == 8 * sizeof(Lane);
  alignas(64) Lane results[kMaxRun];
  ForEachRun(memories, schedule, op.dst, {op.src0.stream, op.src1.stream}, [&](const Run& run) {
    const Lane* a = src0.Read(run.src[0], run.count);
    const Lane* b = src1.Read(run.src[1], run.count);
    const Lane* c = reads_target ? Load(op.dst_type, run.dst, results, run.count) : a;
    Lane* out = stored_as_lanes ? reinterpret_cast<Lane*>(run.dst) : results;
    finish(Lanes<Lane>{out, a, b != nullptr ? b : a, c, run.count}, run.dst);
  });
}

void ExecuteFloats(const Elementwise& op, const Memories& memories, const Schedule& schedule) {
  const Arithmetic arithmetic = InfoOf(op.function).arithmetic;
  const Rounding rounding = InfoOf(op.function).rounding;
  const Product product = ProductOf(op, memories.target.arch);
  const bool flush = memories.target.has().vector.flushes_subnormals && !op.keep_subnormals &&
                     FlushesSubnormals(arithmetic);
  ForEachLanes<float>(op, memories, schedule, [&](Lanes<float> lanes, std::byte* dst) {
    alignas(64) float scratch[2][kMaxRun];
    if (flush) {
      FlushSubnormals(op.src_type, lanes.a, scratch[0], lanes.count);
      FlushSubnormals(op.src_type, lanes.b, scratch[1], lanes.count);
      lanes = {lanes.out, scratch[0], scratch[1], lanes.c, lanes.count};
    }
    Compute(arithmetic, product, lanes);
    if (flush) FlushSubnormals(op.dst_type, lanes.out, lanes.out, lanes.count);
    if (!IsFloat(op.dst_type)) {
      // The result is a value of the sources' type before it is cast.
      Store(op.src_type, Rounding::kRint, false, lanes.out, scratch, lanes.count);
      Load(op.src_type, scratch, lanes.out, lanes.count);
    }
    Store(op.dst_type, rounding, op.saturation.OfCastTo(op.dst_type), lanes.out, dst, lanes.count);
  });
}

template <class Lane>
void ExecuteIntegers(const Elementwise& op, const Memories& memories, const Schedule& schedule,
                     bool saturate) {
  ForEachLanes<Lane>(op, memories, schedule, [&](const Lanes<Lane>& lanes, std::byte* dst) {
    Compute(InfoOf(op.function).arithmetic, op.src_type, lanes);
    Store(op.dst_type, saturate, lanes.out, dst, lanes.count);
  });
}

// One defined operand can settle the result, whatever the other holds.
bool CanBeSettled(const Elementwise& op) {
  using enum Arithmetic;
  const Arithmetic arithmetic = InfoOf(op.function).arithmetic;
  return IsAnyOf(arithmetic, kAnd, kOr) ||
         (!IsFloat(op.src_type) && IsAnyOf(arithmetic, kMul, kMulAddDst));
}

bool SubtractsItself(const Elementwise& op) {
  const Stream& a = op.src0.stream;
  const Stream& b = op.src1.stream;
  return InfoOf(op.function).arithmetic == Arithmetic::kSub && !IsFloat(op.src_type) && a && b &&
         a.at.address == b.at.address && a.block_stride == b.block_stride &&
         a.repeat_stride == b.repeat_stride;
}

}  // namespace

const char* Name(Function function) { return InfoOf(function).name; }

void Elementwise::Describe(Description& description) const {
  const FunctionInfo& info = InfoOf(function);
  Begin(description, name != nullptr ? name : info.name);
  RequireType(description, src_type, info.source_types);
  if (!Produces(function, src_type, dst_type)) FailTypes(description, src_type, dst_type);
  const bool shifts = info.cost == VectorOp::kShiftLeft || info.cost == VectorOp::kShiftRight;
  if (shifts && description.has().vector.memory_based()) {
    const auto distance = static_cast<int64_t>(src1.scalar);
    description.RequireRange("scalarValue", distance, 0, Bits(src_type));
  }
  const ElementType widest = Wider(src_type, dst_type);
  const Schedule schedule = CheckedSchedule(description, repeats, widest);
  if (schedule.repeats() == 0)
    return RequireInUb(description, repeats, {dst.at, src0.stream.at, src1.stream.at});

  description.steered = CanBeSettled(*this);
  const bool narrows = Bits(dst_type) < Bits(src_type);
  const char* first = src1.kind == Input::Kind::kStream ? "src0" : "src";
  const AccessKind kind = ReadsTarget(info.arithmetic) ? AccessKind::kUpdate : AccessKind::kWrite;
  description.work = VectorWork{
      info.cost,
      widest,
      schedule.repeats(),
      schedule.elements(),
      WriteTarget(description, dst, schedule, kind),
      src0.Describe(description, first, src_type, dst, schedule, {narrows}),
      src1.Describe(description, "src1", src_type, dst, schedule, {narrows, MayAccumulate(*this)})};
}

void Elementwise::Execute(const Memories& memories) const {
  const Schedule schedule(repeats, LanesOf(Wider(src_type, dst_type)));
  const Arithmetic arithmetic = InfoOf(function).arithmetic;
  if (arithmetic == Arithmetic::kCopy) {
    const InputReader source(src0, src_type, memories, schedule);
    ForEachRun(memories, schedule, dst, {src0.stream}, [&](const Run& run) {
      std::memmove(run.dst, source.Elements(run.src[0]), dst.Bytes(run.count));
    });
    return;
  }
  const bool bitwise = IsBitwise(arithmetic);
  if (IsFloat(src_type) && !bitwise) return ExecuteFloats(*this, memories, schedule);

  Elementwise op = *this;
  if (IsLogical(arithmetic) && Bits(src_type) <= 32) {
    // Only the width matters to these.
    op.src_type = op.dst_type = Bits(src_type) == 32 ? kI32 : Bits(src_type) == 16 ? kI16 : kI8;
  }
  // A sum that passes through Relu is never negative, so it cannot have wrapped.
  const bool clamps = arithmetic == Arithmetic::kAddRelu || arithmetic == Arithmetic::kSubRelu;
  const bool saturate =
      src_type != dst_type ? saturation.casts : clamps || (saturation.integers && !bitwise);
  if (FitsInt32(op.src_type) && (!saturate || src_type == kI16 || Bits(src_type) == 8)) {
    ExecuteIntegers<int32_t>(op, memories, schedule, saturate);
  } else {
    ExecuteIntegers<WideInt>(op, memories, schedule, saturate);
  }
}

void Elementwise::Follow(const Shadow& shadow) const {
  using enum Arithmetic;
  const Arithmetic arithmetic = InfoOf(function).arithmetic;
  const bool shifts =
      IsAnyOf(arithmetic, kShiftLeft, kShiftRight) && src1.kind == Input::Kind::kScalar;
  if (shifts || IsAnyOf(arithmetic, kCopy, kNot)) {
    Elementwise move = *this;
    move.src0 = ShadowOf(src0);
    if (!shifts) move.function = Function::kCopy;
    return move.Execute(shadow.bits);
  }
  if (SubtractsItself(*this)) return shadow.SetResults(false);

  const Schedule schedule(repeats, LanesOf(Wider(src_type, dst_type)));
  ShadowReader a(shadow, src0, src_type, schedule);
  ShadowReader b(shadow, src1, src_type, schedule);
  ForEachRun(shadow.bits, schedule, dst, {src0.stream, src1.stream}, [&](const Run& run) {
    uint8_t flags[kMaxRun] = {};
    if (CanBeSettled(*this)) {
      const Factor left = {a.Bits(run.src[0]), a.Values(run)};
      const Factor right = {b.Bits(run.src[1]), b.Values(run)};
      if (IsLogical(arithmetic))
        return FollowLogic(arithmetic == kOr, left, right, dst.Bytes(run.count), run.dst);
      FlagProducts(left, right, Bits(src_type), run.count, flags);
    } else {
      a.Flag(run.src[0], run.count, flags);
      b.Flag(run.src[1], run.count, flags);
    }
    if (ReadsTarget(arithmetic)) FlagUndefined(run.dst, dst.bits, run.count, flags);
    SetUndefined(run.dst, dst.bits, run.count, flags);
  });
}

void CreateIndex::Describe(Description& description) const {
  Begin(description, "CreateVecIndex");
  RequireType(description, type, {{kI16, kI32, kF16, kF32}, {kI8, kI16, kI32, kI64, kF16, kF32}});
  const Schedule schedule = CheckedSchedule(description, repeats, type);
  if (schedule.repeats() == 0) return RequireInUb(description, repeats, {dst.at});
  description.work = VectorWork{VectorOp::kAdds, type, schedule.repeats(), schedule.elements(),
                                WriteTarget(description, dst, schedule)};
}

void CreateIndex::Execute(const Memories& memories) const {
  const Schedule schedule(repeats, LanesOf(type));
  const auto fill = [&]<class Lane>(Lane, auto store) {
    const uint64_t padded[kRunStep] = {first};
    alignas(64) Lane values[kMaxRun];
    const Lane start = *Load(type, padded, values, kRunStep);
    ForEachRun(memories, schedule, dst, {}, [&](const Run& run) {
      const auto base = static_cast<int32_t>(run.first);
      for (int32_t i = 0; i < static_cast<int32_t>(run.count); ++i)
        values[i] = start + Lane(base + i);
      store(values, run);
    });
  };
  if (IsFloat(type)) {
    fill(float{}, [&](const float* values, const Run& run) {
      Store(type, Rounding::kRint, saturation.floats, values, run.dst, run.count);
    });
  } else {
    fill(WideInt{}, [&](const WideInt* values, const Run& run) {
      Store(type, saturation.integers, values, run.dst, run.count);
    });
  }
}

void CreateIndex::Follow(const Shadow& shadow) const { shadow.SetResults(false); }

}  // namespace aicsim::isa::vector
