#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "isa/float16.h"
#include "isa/reg/families.h"
#include "isa/reg/runs.h"
#include "isa/simd/convert.h"

namespace aicsim::isa::reg {
namespace {

using vector::Reduction;

// Registers are folded together, since the last levels of one tree would not fill a host vector.
constexpr size_t kBatch = 8;
constexpr size_t kMostFloats = kRegisterBytes / 2;

Reduction ReductionOf(const Step& step) {
  return step.opcode == Opcode::kReducePairs ? Reduction::kSum : static_cast<Reduction>(step.mode);
}

// The 64-bit extremes are sequences of 32-bit ones, which leave no index.
bool GivesIndex(const Step& step) {
  return step.opcode == Opcode::kReduce && ReductionOf(step) != Reduction::kSum &&
         Bits(step.source_type) < 64;
}

// A register whose inactive lanes hold `identity`.
template <class T>
const std::byte* WithIdentity(const Operands& operands, size_t index, T identity,
                              std::byte* buffer) {
  const std::byte* source = operands.sources[0] + index * kRegisterBytes;
  const MaskWords active = ActiveLanes(operands.mask, index, sizeof(T));
  if (AreAll(active, sizeof(T))) return source;
  std::fill_n(Lanes<T>(buffer), kRegisterBytes / sizeof(T), identity);
  Blend(active, sizeof(T), source, buffer, buffer);
  return buffer;
}

// Puts the first active lane that holds the winner after it. find(lane) looks from there on.
template <class Find>
void PutIndex(const Operands& operands, size_t index, uint32_t width, Find find) {
  const MaskWords active = MaskAt(operands.mask, index);
  const size_t lanes = kRegisterBytes / width;
  size_t lane = find(0);
  while (lane < lanes && !HasByte(active, lane * width)) lane = find(lane + 1);
  if (lane < lanes) std::memcpy(operands.results[0] + index * kRegisterBytes + width, &lane, width);
}

void ReduceFloats(const Step& step, const Operands& operands) {
  const ElementType type = step.source_type;
  const Reduction reduction = ReductionOf(step);
  const size_t lanes = kRegisterBytes / WidthOf(type);
  const uint32_t group = GroupingOf(step).lanes;
  const bool saturate = step.Has(kSaturates);
  const auto load = [&](size_t index, float* to) {
    alignas(64) std::byte buffer[kRegisterBytes];
    const float identity = IdentityOf(reduction);
    const std::byte* elements = type == ElementType::kF32
                                    ? WithIdentity(operands, index, identity, buffer)
                                    : WithIdentity(operands, index, FloatToF16(identity), buffer);
    simd::Widen(type, elements, to, lanes);
  };
  for (size_t first = 0; first < operands.registers; first += kBatch) {
    const size_t count = std::min(kBatch, operands.registers - first);
    alignas(64) float values[kBatch * kMostFloats + vector::kFoldSlack];
    for (size_t i = 0; i < count; ++i) load(first + i, values + i * lanes);
    std::fill_n(values + count * lanes, vector::kFoldSlack, 0.0f);
    vector::FoldPairs(ArithmeticOf(reduction), type, saturate && reduction == Reduction::kSum,
                      std::countr_zero(group), values, count * lanes);
    for (size_t i = 0; i < count; ++i) {
      simd::Narrow(type, values + i * (lanes / group),
                   operands.results[0] + (first + i) * kRegisterBytes, lanes / group, saturate);
      if (!GivesIndex(step)) continue;
      alignas(64) float elements[kMostFloats + vector::kFoldSlack];
      load(first + i, elements);
      std::fill_n(elements + lanes, vector::kFoldSlack, 0.0f);
      PutIndex(operands, first + i, WidthOf(type), [&](size_t from) {
        return from + vector::FindFloat(elements + from, lanes - from, values[i]);
      });
    }
  }
}

// Integer sums wrap, so their order does not matter.
template <class T>
void ReduceIntegers(const Step& step, const Operands& operands) {
  using Sum = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;
  constexpr size_t kLanes = kRegisterBytes / sizeof(T);
  const Reduction reduction = ReductionOf(step);
  const uint32_t group = GroupingOf(step).lanes;
  const T identity = reduction == Reduction::kSum   ? 0
                     : reduction == Reduction::kMax ? std::numeric_limits<T>::min()
                                                    : std::numeric_limits<T>::max();
  for (size_t i = 0; i < operands.registers; ++i) {
    alignas(64) std::byte buffer[kRegisterBytes];
    const T* values = Lanes<T>(WithIdentity(operands, i, identity, buffer));
    T* extremes = Lanes<T>(operands.results[0], i);
    for (size_t n = 0; n < kLanes / group; ++n) {
      const auto fold = [&](auto start, auto combine) {
        return std::accumulate(values + n * group, values + (n + 1) * group, start, combine);
      };
      if (reduction == Reduction::kSum) {
        Lanes<Sum>(operands.results[0], i)[n] = fold(Sum{}, std::plus<Sum>());
      } else {
        extremes[n] = reduction == Reduction::kMax ? fold(identity, std::ranges::max)
                                                   : fold(identity, std::ranges::min);
      }
    }
    if (!GivesIndex(step)) continue;
    PutIndex(operands, i, sizeof(T), [&](size_t from) {
      return static_cast<size_t>(std::find(values + from, values + kLanes, *extremes) - values);
    });
  }
}

}  // namespace

Grouping GroupingOf(const Step& step) {
  const uint32_t width = WidthOf(step.source_type);
  const uint32_t lanes = step.opcode == Opcode::kReducePairs    ? 2
                         : step.opcode == Opcode::kReduceBlocks ? kBlockBytes / width
                                                                : kRegisterBytes / width;
  const bool widens =
      ReductionOf(step) == Reduction::kSum && !IsFloat(step.source_type) && width == 2;
  return {lanes, widens || GivesIndex(step) ? 2 * width : width};
}

void ComputeReduction(const Step& step, const Operands& operands) {
  std::memset(operands.results[0], 0, operands.registers * kRegisterBytes);
  if (IsFloat(step.source_type)) return ReduceFloats(step, operands);
  WithInteger(step.source_type, [&]<class T>(T) {
    if constexpr (sizeof(T) > 1) ReduceIntegers<T>(step, operands);
  });
}

void ComputeHistogram(const Step& step, const Operands& operands) {
  constexpr size_t kBins = kRegisterBytes / sizeof(uint16_t);
  for (size_t i = 0; i < operands.registers; ++i) {
    const MaskWords active = MaskAt(operands.mask, i);
    const auto* values = Lanes<uint8_t>(operands.sources[0], i);
    uint16_t counts[2 * kBins] = {};
    for (size_t lane = 0; lane < kRegisterBytes; ++lane)
      counts[values[lane]] += HasByte(active, lane) ? 1 : 0;
    if (step.mode == 1) std::partial_sum(counts, std::end(counts), counts);
    std::transform(counts + step.part * kBins, counts + (step.part + 1) * kBins,
                   Lanes<uint16_t>(operands.sources[1], i), Lanes<uint16_t>(operands.results[0], i),
                   std::plus());
  }
}

}  // namespace aicsim::isa::reg
