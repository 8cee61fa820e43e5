// Loads, stores and conversions of 64-bit integers and complex numbers.
#include <algorithm>
#include <array>

#include "kernels/api/registers/halves.h"

namespace aicsim::registers::wide {
namespace {

using enum Arithmetic;
using isa::reg::kRegisterBytes;

// A cast has room for 32 wide elements, so a pair takes two.
Halves CastBoth(const Steps& words, Operation cast, Halves sources, Halves replaced = {}) {
  const Halves masks = words.InterleavedMask();
  cast.part = 0;
  cast.sources[0] = sources.low;
  const Value first = words.Under(masks.low).Record(cast).low;
  cast.sources[0] = sources.high;
  return words.DeInterleave({first, words.Under(masks.high).Record(cast).low}, replaced);
}

// Where the low and the high word of each indexed element are, counted in words.
Halves WordIndices(const Steps& words, Source indices) {
  const Value index = indices.form.wide() ? words.Split(indices).low : indices.values[0];
  const Value low = words(kAdd, index, index);
  return {low, words(kAdd, low, 1)};
}

// The two accesses that an unaligned pair takes.
std::array<Operation, 2> SplitCount(Operation first, ElementType half) {
  first.type = first.source_type = half;
  Operation second = first;
  first.count = std::min<int32_t>(first.count, kRegisterBytes);
  second.count -= first.count;
  second.scalar += first.count;
  return {first, second};
}

}  // namespace

void Convert(const char* call, const Operation& operation, Target target, Source source) {
  const Form form = source.form.wide() ? source.form : target.form;
  const Steps halves = Steps::For(call, operation, form);
  const Value narrow = source.values[0];
  const Value old = target.values[0];
  if (form.complex) {
    const Steps parts = halves.As(form.type);
    const auto [real, imaginary] = halves.Split(source);
    target.values[0] =
        parts(kSqrt, parts(kAdd, parts(kMul, real, real), parts(kMul, imaginary, imaginary)));
  } else if (operation.opcode == Opcode::kCast) {
    if (target.form.pair) {
      halves.Join(target, CastBoth(halves, operation, halves.Interleave({narrow, narrow})));
    } else {
      target.values[0] =
          CastBoth(halves, operation, halves.Interleave(halves.Split(source)), {old, {}}).low;
    }
  } else if (operation.opcode == Opcode::kPack) {
    if (form.pair) {
      target.values[0] = narrow;
    } else {
      const Value zero = halves.Constant(0);
      target.values[0] =
          halves
              .DeInterleave(operation.part == 0 ? Halves{narrow, zero} : Halves{zero, narrow},
                            {old, {}})
              .low;
    }
  } else {
    constexpr uint64_t kSignBit = 31;
    const Halves widened = {narrow,
                            form.type == ElementType::kI64
                                ? halves.As(ElementType::kI32)(kShiftRight, narrow, kSignBit)
                                : halves.Constant(0)};
    if (form.pair || operation.part == 0) {
      halves.Join(target, widened);
    } else {
      target.values[0] = halves.Interleave(widened, {{}, old}).high;
    }
  }
}

void Load(const char* call, const Operation& operation, Target target, Value* carry,
          Source indices) {
  const ElementType half = HalfOf(target.form);
  const Steps halves = Steps::For(call, operation, target.form);
  Operation each = {.opcode = operation.opcode, .type = half, .scalar = operation.scalar};
  Halves result;
  if (operation.opcode == Opcode::kGather) {
    const Halves where = WordIndices(halves, indices);
    each.mode = isa::Bytes(half);
    each.sources[0] = where.low;
    result.low = halves.Record(each).low;
    each.sources[0] = where.high;
    result.high = halves.Record(each).low;
  } else if (operation.opcode == Opcode::kLoad) {
    each.mode = Code(isa::reg::LoadForm::kDeInterleave);
    result = halves.Record(each);
  } else {
    auto parts = SplitCount(operation, half);
    parts[0].sources[0] = *carry;
    core::Record(call, parts[0], &result.low, &parts[1].sources[0]);
    core::Record(call, parts[1], &result.high, carry);
    result = halves.DeInterleave(result);
  }
  halves.Join(target, result);
}

void Store(const char* call, const Operation& operation, Source source, Value* carry,
           Source indices) {
  const ElementType half = HalfOf(source.form);
  const Steps halves = Steps::For(call, operation, source.form);
  if (operation.opcode == Opcode::kScatter) {
    const Halves where = WordIndices(halves, indices);
    const Halves words = halves.Split(source);
    Operation each = {.opcode = Opcode::kScatter, .type = half, .scalar = operation.scalar};
    for (const auto word : {&Halves::low, &Halves::high}) {
      each.sources[0] = words.*word;
      each.sources[1] = where.*word;
      halves.Record(each);
    }
    return;
  }
  const Halves in_order =
      source.form.pair ? halves.Interleave(halves.Split(source)) : Halves{source.values[0], {}};
  if (operation.opcode == Opcode::kStore) {
    const Halves masks = halves.InterleavedMask();
    Operation each = operation;
    each.sources[0] = in_order.low;
    // One register is stored as it is, and so counts as a move of the kernel's variable.
    if (!source.form.pair) return core::Record(call, Masked(each, {masks.low}));
    halves.Under(masks.low).Record(each);
    each.scalar += kRegisterBytes;
    each.sources[0] = in_order.high;
    halves.Under(masks.high).Record(each);
  } else {
    auto parts = SplitCount(operation, half);
    parts[0].sources[0] = in_order.low;
    parts[0].sources[1] = *carry;
    parts[1].sources[0] = in_order.high;
    core::Record(call, parts[0], &parts[1].sources[1]);
    core::Record(call, parts[1], carry);
  }
}

}  // namespace aicsim::registers::wide
