#include <numbers>

#include "isa/reg/families.h"
#include "isa/reg/runs.h"
#include "isa/vector/element_size.h"

namespace aicsim::isa::reg {
namespace {

using vector::Arithmetic;
using vector::Product;
using vector::Rounding;
using enum ElementType;

// finish(lanes, to) computes a run into lanes.out, and stores it at `to` if that is elsewhere.
template <class Lane, class Finish>
void ForEachLanes(ElementType type, Arithmetic arithmetic, const Step& step,
                  const Operands& operands, Finish finish) {
  Source<Lane> a(type, operands.sources[0]);
  Source<Lane> b(type, step, operands);
  Source<Lane> c(type, operands.sources[2]);
  alignas(64) Lane results[kRunLanes];
  ForEachRun(LanesIn(operands, type), [&](size_t first, size_t count) {
    std::byte* to = operands.results[0] + Bytes(type, first);
    const Lane* x = a.Read(first, count);
    finish(vector::Lanes<Lane>{Bits(type) == 8 * sizeof(Lane) ? Lanes<Lane>(to) : results, x,
                               IsUnary(arithmetic) ? x : b.Read(first, count),
                               ReadsTarget(arithmetic) ? c.Read(first, count) : x, count},
           to);
  });
}

// A `scale` multiplies each result before it is rounded to the type.
void ComputeFloats(Arithmetic arithmetic, const Step& step, const Operands& operands,
                   const float* scale = nullptr) {
  const bool flush = FlushesSubnormals(arithmetic) && !step.Has(kKeepsSubnormals);
  const auto finish = [&](vector::Lanes<float> lanes, std::byte* to) {
    alignas(64) float scratch[2][kRunLanes];
    // The exponential of a subnormal is 1 either way.
    if (flush && arithmetic != Arithmetic::kExp) {
      vector::FlushSubnormals(step.type, lanes.a, scratch[0], lanes.count);
      lanes.a = scratch[0];
    }
    if (flush && !IsUnary(arithmetic)) {
      vector::FlushSubnormals(step.type, lanes.b, scratch[1], lanes.count);
      lanes.b = scratch[1];
    }
    vector::Compute(arithmetic, Product::kExact, lanes);
    if (scale != nullptr) {
      std::fill_n(scratch[0], lanes.count, *scale);
      vector::Compute(Arithmetic::kMul, Product::kExact,
                      {lanes.out, lanes.out, scratch[0], scratch[0], lanes.count});
    }
    if (flush) vector::FlushSubnormals(step.type, lanes.out, lanes.out, lanes.count);
    if (step.type != kF32)
      vector::Store(step.type, Rounding::kRint, step.Has(kSaturates), lanes.out, to, lanes.count);
  };
  ForEachLanes<float>(step.type, arithmetic, step, operands, finish);
}

template <class Lane>
void ComputeIntegers(ElementType type, const Step& step, const Operands& operands) {
  const auto arithmetic = static_cast<Arithmetic>(step.mode);
  const auto finish = [&](const vector::Lanes<Lane>& lanes, std::byte* to) {
    vector::Compute(arithmetic, type, lanes);
    if constexpr (requires { vector::Store(type, true, lanes.out, to, 0); })
      vector::Store(type, step.Has(kSaturates), lanes.out, to, lanes.count);
  };
  ForEachLanes<Lane>(type, arithmetic, step, operands, finish);
}

// Calls visit with a zero of the cheapest lane that holds every value of an integer type.
template <class Visit>
void WithIntegerLane(ElementType type, Visit visit) {
  if (vector::FitsInt32(type)) return visit(int32_t{});
  if (type == kU32) return visit(uint32_t{});
  type == kI64 ? visit(int64_t{}) : visit(uint64_t{});
}

template <class Lane>
void CompareAs(const Step& step, const Operands& operands) {
  const uint32_t width = WidthOf(step.type);
  Source<Lane> a(step.type, operands.sources[0]);
  Source<Lane> b(step.type, step, operands);
  size_t index = 0;
  ForEachRun(LanesIn(operands, step.type), [&](size_t first, size_t count) {
    std::byte bits[kRunLanes / 8];
    const auto comparison = static_cast<vector::Comparison>(step.mode);
    if constexpr (std::is_same_v<Lane, float>) {
      vector::CompareFloats(comparison, true, a.Read(first, count), b.Read(first, count), bits,
                            count);
    } else {
      vector::CompareIntegers(comparison, a.Read(first, count), b.Read(first, count), bits, count);
    }
    for (size_t done = 0; done < count / 8; done += kMaskBytes / width)
      PutMask(operands.results[0], index++, FromDenseBits(bits + done, width));
  });
}

}  // namespace

void ComputeArithmetic(const Step& step, const Operands& operands) {
  const auto arithmetic = static_cast<Arithmetic>(step.mode);
  const ElementType type = step.type;
  if (IsLogical(arithmetic)) {
    const ElementType unsigned_twin = Bits(type) == 64   ? kU64
                                      : Bits(type) == 32 ? kU32
                                      : Bits(type) == 16 ? kU16
                                                         : kU8;
    const ElementType as = step.Has(kScalarB) ? unsigned_twin : kU32;
    WithIntegerLane(as, [&]<class Lane>(Lane) { ComputeIntegers<Lane>(as, step, operands); });
  } else if (IsFloat(type)) {
    ComputeFloats(arithmetic, step, operands);
  } else if (step.Has(kSaturates) && !IsAnyOf(type, kI8, kU8, kI16)) {
    ComputeIntegers<vector::WideInt>(type, step, operands);
  } else {
    WithIntegerLane(type, [&]<class Lane>(Lane) { ComputeIntegers<Lane>(type, step, operands); });
  }
  ApplyMask(operands, WidthOf(type), operands.results[0]);
}

void ComputeXor(const Step& step, const Operands& operands) {
  std::transform(operands.sources[0], operands.sources[0] + operands.registers * kRegisterBytes,
                 operands.sources[1], operands.results[0], std::bit_xor());
  ApplyMask(operands, WidthOf(step.type), operands.results[0]);
}

// As the vendor's library has them: Ln, times a constant.
void ComputeLogarithm(const Step& step, const Operands& operands) {
  const float scale =
      step.opcode == Opcode::kLog2 ? std::numbers::log2e_v<float> : std::numbers::log10e_v<float>;
  ComputeFloats(Arithmetic::kLn, step, operands, &scale);
  ApplyMask(operands, WidthOf(step.type), operands.results[0]);
}

// A difference is a + ~b + carry, so a set carry means that nothing is borrowed.
void ComputeCarry(const Step& step, const Operands& operands) {
  constexpr uint32_t kWidth = sizeof(uint32_t);
  const bool subtracts = step.opcode == Opcode::kSubCarry;
  const bool has_carry = step.sources[2] != kNoResult;
  for (size_t i = 0; i < operands.registers; ++i) {
    const auto* a = Lanes<uint32_t>(operands.sources[0], i);
    const auto* b = Lanes<uint32_t>(operands.sources[1], i);
    auto* sums = Lanes<uint32_t>(operands.results[0], i);
    const MaskWords in = has_carry   ? MaskAt(operands.sources[2], i)
                         : subtracts ? MaskAt(nullptr, 0)
                                     : MaskWords{};
    MaskWords out = {};
    for (uint32_t lane = 0, byte = 0; byte < kRegisterBytes; ++lane, byte += kWidth) {
      const uint64_t sum =
          uint64_t{a[lane]} + (subtracts ? ~b[lane] : b[lane]) + (HasByte(in, byte) ? 1 : 0);
      sums[lane] = static_cast<uint32_t>(sum);
      out[byte / 64] |= sum >> 32 << byte % 64;
    }
    PutMask(operands.results[1], i, out);
  }
  ApplyMask(operands, kWidth, operands.results[0]);
  ApplyMaskToMasks(operands, kWidth, operands.results[1]);
}

void ComputeCompare(const Step& step, const Operands& operands) {
  if (IsFloat(step.type)) {
    CompareAs<float>(step, operands);
  } else {
    WithIntegerLane(step.type, [&]<class Lane>(Lane) { CompareAs<Lane>(step, operands); });
  }
  if (operands.mask != nullptr) ApplyMaskToMasks(operands, WidthOf(step.type), operands.results[0]);
}

// Counting down, the scalar is the last element.
void ComputeArange(const Step& step, const Operands& operands) {
  const auto lanes = static_cast<int32_t>(kRegisterBytes / WidthOf(step.type));
  const auto number = [&](int32_t lane) { return step.part == 0 ? lane : lanes - 1 - lane; };
  std::byte* first = operands.results[0];
  if (IsFloat(step.type)) {
    const uint64_t padded[vector::kRunStep] = {step.scalar};
    alignas(64) float starts[kRunLanes];
    alignas(64) float values[kRunLanes];
    std::fill_n(starts, lanes, float{*vector::Load(step.type, padded, values, vector::kRunStep)});
    for (int32_t lane = 0; lane < lanes; ++lane) values[lane] = static_cast<float>(number(lane));
    vector::Compute(Arithmetic::kAdd, Product::kExact,
                    {values, starts, values, values, static_cast<size_t>(lanes)});
    vector::Store(step.type, Rounding::kRint, step.Has(kSaturates), values, first, lanes);
  } else {
    vector::WithElementSize(step.type, [&]<class T>(T) {
      const auto start = static_cast<T>(step.scalar);
      for (int32_t lane = 0; lane < lanes; ++lane) Lanes<T>(first)[lane] = start + number(lane);
    });
  }
  for (size_t i = 1; i < operands.registers; ++i)
    std::memcpy(first + i * kRegisterBytes, first, kRegisterBytes);
  ApplyMask(operands, WidthOf(step.type), first);
}

}  // namespace aicsim::isa::reg
