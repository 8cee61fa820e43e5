// Operations between types of different widths. They do not compact: the wider type makes the
// lanes, and the narrower one lies in slot `part` of each.
#include <bit>
#include <cmath>

#include "isa/reg/families.h"
#include "isa/reg/runs.h"
#include "isa/shadow.h"
#include "isa/vector/cast_run.h"

namespace aicsim::isa::reg {
namespace {

using vector::Arithmetic;
using vector::Product;
using vector::Rounding;
using enum ElementType;

// Two 4-bit elements share a slot, so their lanes hold two of the other type.
struct Slots {
  uint32_t bytes;
  uint32_t lane_bytes;
  uint32_t part;

  explicit Slots(const Step& step)
      : bytes(std::min(WidthOf(step.type), WidthOf(step.source_type))),
        lane_bytes(bytes * std::max(Bits(step.type), Bits(step.source_type)) /
                   std::min(Bits(step.type), Bits(step.source_type))),
        part(lane_bytes == bytes ? 0 : step.part) {}

  // Calls visit with a zero of the unsigned types of a slot and of a lane.
  template <class Visit>
  void WithTypes(Visit visit) const {
    if (bytes == 1) lane_bytes == 2 ? visit(uint8_t{}, uint16_t{}) : visit(uint8_t{}, uint32_t{});
    if (bytes == 2) visit(uint16_t{}, uint32_t{});
    if (bytes == 4) visit(uint32_t{}, uint64_t{});
  }

  void Take(const std::byte* from, std::byte* dense, size_t lanes) const {
    WithTypes([=, shift = 8 * bytes * part]<class Slot, class Lane>(Slot, Lane) {
      const Lane* __restrict in = Lanes<Lane>(from);
      Slot* __restrict out = Lanes<Slot>(dense);
      for (size_t i = 0; i < lanes; ++i) out[i] = static_cast<Slot>(in[i] >> shift);
    });
  }

  // The other slots become zero.
  void Put(const std::byte* dense, std::byte* to, size_t lanes) const {
    WithTypes([=, shift = 8 * bytes * part]<class Slot, class Lane>(Slot, Lane) {
      const Slot* __restrict in = Lanes<Slot>(dense);
      Lane* __restrict out = Lanes<Lane>(to);
      for (size_t i = 0; i < lanes; ++i) out[i] = static_cast<Lane>(Lane{in[i]} << shift);
    });
  }
};

bool Narrows(const Step& step) { return Bits(step.type) < Bits(step.source_type); }
bool Widens(const Step& step) { return Bits(step.type) > Bits(step.source_type); }

// A merge changes only the slots of active lanes.
void MergeSlots(const Slots& slots, const Operands& operands) {
  for (size_t i = 0; i < operands.registers; ++i) {
    MaskWords active = ActiveLanes(operands.mask, i, slots.lane_bytes);
    for (uint64_t& word : active) word <<= slots.bytes * slots.part;
    std::byte* result = operands.results[0] + i * kRegisterBytes;
    Blend(active, slots.bytes, result, operands.merged + i * kRegisterBytes, result);
  }
}

// convert(a, b, to, count) works on elements that lie side by side. Only ExpSub has a b.
template <class Convert>
void ForEachDenseRun(const Step& step, const Operands& operands, Convert convert) {
  const Slots slots(step);
  const ElementType wider = Narrows(step) ? step.source_type : step.type;
  ForEachRun(LanesIn(operands, wider), [&](size_t first, size_t count) {
    alignas(64) std::byte dense[2][kRunLanes * sizeof(uint32_t)];
    const size_t at = Bytes(wider, first);
    const size_t lanes = Bytes(wider, count) >> std::countr_zero(slots.lane_bytes);
    const std::byte* a = operands.sources[0] + at;
    const std::byte* b = operands.sources[1] + at;
    std::byte* to = operands.results[0] + at;
    if (Widens(step)) {
      slots.Take(a, dense[0], lanes);
      if (step.opcode == Opcode::kExpSub) slots.Take(b, dense[1], lanes);
      convert(dense[0], dense[1], to, count);
    } else if (Narrows(step)) {
      convert(a, b, dense[0], count);
      slots.Put(dense[0], to, lanes);
    } else {
      convert(a, b, to, count);
    }
  });
  if (Narrows(step) && operands.merged != nullptr) return MergeSlots(slots, operands);
  const MaskGrid grid = GridOfCast(step);
  ApplyMask(operands, grid.width, operands.results[0], grid.offset);
}

vector::Cast CastOf(const Step& step) {
  const bool saturate = step.Has(kSaturates);
  return {step.type,
          step.source_type,
          static_cast<Rounding>(step.mode),
          {.floats = saturate, .casts = saturate, .keep_fp8_nan = step.Has(kKeepsNan)}};
}

// Where a cast wraps, an infinity still gives the largest or the least integer.
void ClampInfinities(const Step& step, const std::byte* from, std::byte* to, size_t count) {
  alignas(64) float buffer[kRunLanes];
  const float* values = vector::Load(step.source_type, from, buffer, count);
  uint8_t infinite[kRunLanes];
  std::transform(values, values + count, infinite, [](float x) { return std::isinf(x); });
  if (std::find(infinite, infinite + count, 1) == infinite + count) return;
  alignas(64) std::byte clamped[kRunLanes * sizeof(uint64_t)];
  std::byte chosen[kRunLanes * sizeof(uint64_t)] = {};
  vector::Store(step.type, Rounding::kRint, true, values, clamped, count);
  SetUndefined(chosen, Bits(step.type), count, infinite);
  for (size_t i = 0; i < Bytes(step.type, count); ++i)
    to[i] = (clamped[i] & chosen[i]) | (to[i] & ~chosen[i]);
}

// The library moves an e8m0 into the exponent, so its least value becomes zero.
void ScalesToBf16(const std::byte* from, std::byte* to, size_t count) {
  std::transform(Lanes<uint8_t>(from), Lanes<uint8_t>(from) + count, Lanes<uint16_t>(to),
                 [](uint8_t scale) { return scale == UINT8_MAX ? 0x7fc0 : scale << 7; });
}

}  // namespace

MaskGrid GridOfCast(const Step& step) {
  const Slots slots(step);
  return {slots.lane_bytes, Widens(step) ? slots.bytes * slots.part : 0};
}

void ComputeCast(const Step& step, const Operands& operands) {
  const vector::Cast cast = CastOf(step);
  const bool wraps = IsFloat(step.source_type) && !IsFloat(step.type) && !step.Has(kSaturates);
  const auto convert = [&](const std::byte* a, const std::byte*, std::byte* to, size_t count) {
    if (step.source_type == kF8E8M0) return ScalesToBf16(a, to, count);
    vector::CastRun(cast, a, to, count);
    if (wraps) ClampInfinities(step, a, to, count);
  };
  ForEachDenseRun(step, operands, convert);
}

void ComputeMulsCast(const Step& step, const Operands& operands) {
  Source<float> factors(kF32, step, operands);
  size_t first = 0;
  const auto convert = [&](const std::byte* a, const std::byte*, std::byte* to, size_t count) {
    alignas(64) float products[kRunLanes];
    const float* b = factors.Read(first, count);
    first += count;
    vector::Compute(Arithmetic::kMul, Product::kExact, {products, Lanes<float>(a), b, b, count});
    vector::Store(kF16, Rounding::kRound, step.Has(kSaturates), products, to, count);
  };
  ForEachDenseRun(step, operands, convert);
}

void ComputeExpSub(const Step& step, const Operands& operands) {
  const auto convert = [&](const std::byte* a, const std::byte* b, std::byte* to, size_t count) {
    alignas(64) float buffers[2][kRunLanes];
    const float* x = vector::Load(step.source_type, a, buffers[0], count);
    const float* y = vector::Load(step.source_type, b, buffers[1], count);
    vector::Compute(Arithmetic::kExpSub, Product::kExact, {Lanes<float>(to), x, y, y, count});
    vector::FlushSubnormals(kF32, Lanes<float>(to), Lanes<float>(to), count);
  };
  ForEachDenseRun(step, operands, convert);
}

void FollowCast(const Step& step, const Operands& operands) {
  const bool has_b =
      step.opcode == Opcode::kExpSub || (step.opcode == Opcode::kMulsCast && !step.Has(kScalarB));
  const auto follow = [&](const std::byte* a, const std::byte* b, std::byte* to, size_t count) {
    uint8_t flags[kRunLanes] = {};
    FlagUndefined(a, Bits(step.source_type), count, flags);
    if (has_b) FlagUndefined(b, Bits(step.source_type), count, flags);
    SetUndefined(to, Bits(step.type), count, flags);
  };
  ForEachDenseRun(step, operands, follow);
}

void ComputePack(const Step& step, const Operands& operands) {
  constexpr size_t kHalf = kRegisterBytes / 2;
  Slots slots(step);
  slots.part = 0;
  for (size_t at = 0; at < operands.registers * kRegisterBytes; at += kRegisterBytes) {
    std::byte* result = operands.results[0] + at;
    slots.Take(operands.sources[0] + at, result + step.part * kHalf, kHalf / slots.bytes);
    std::memset(result + (1 - step.part) * kHalf, 0, kHalf);
  }
}

void ComputeUnPack(const Step& step, const Operands& operands) {
  constexpr size_t kHalf = kRegisterBytes / 2;
  Slots slots(step);
  slots.part = 0;
  const bool has_sign = TraitsOf(step.source_type).kind == NumberKind::kSigned;
  const vector::Cast cast = {Bits(step.type) == 16   ? kI16
                             : Bits(step.type) == 32 ? kI32
                                                     : kI64,
                             step.source_type};
  for (size_t at = 0; at < operands.registers * kRegisterBytes; at += kRegisterBytes) {
    const std::byte* half = operands.sources[0] + at + step.part * kHalf;
    has_sign ? vector::CastRun(cast, half, operands.results[0] + at, kHalf / slots.bytes)
             : slots.Put(half, operands.results[0] + at, kHalf / slots.bytes);
  }
}

}  // namespace aicsim::isa::reg
