// Operations that choose and rearrange the lanes of data registers.
#include <bit>

#include "isa/memories.h"
#include "isa/reg/families.h"
#include "isa/reg/runs.h"
#include "isa/vector/element_size.h"
#include "isa/vector/two_results.h"

namespace aicsim::isa::reg {
namespace {

ElementType LaneTypeOf(const Step& step) {
  return Bits(step.type) < 8 ? ElementType::kU8 : step.type;
}

// Calls visit(index, zero) for each register, with a zero of an unsigned type as wide as a lane.
template <class Visit>
void ForEachRegister(const Step& step, const Operands& operands, Visit visit) {
  vector::WithElementSize(LaneTypeOf(step), [&](auto zero) {
    for (size_t i = 0; i < operands.registers; ++i) visit(i, zero);
  });
}

}  // namespace

void ComputeMove(const Step& step, const Operands& operands) {
  std::memcpy(operands.results[0], operands.sources[0], operands.registers * kRegisterBytes);
  ApplyMask(operands, WidthOf(step.type), operands.results[0]);
}

void ComputeSelect(const Step& step, const Operands& operands) {
  const uint32_t width = WidthOf(step.type);
  for (size_t i = 0, at = 0; i < operands.registers; ++i, at += kRegisterBytes) {
    Blend(ActiveLanes(operands.mask, i, width), width, operands.sources[0] + at,
          operands.sources[1] + at, operands.results[0] + at);
  }
}

void ComputeDuplicate(const Step& step, const Operands& operands) {
  ForEachRegister(step, operands, [&]<class T>(size_t i, T) {
    constexpr size_t kLanes = kRegisterBytes / sizeof(T);
    const T value = step.Has(kScalarB)
                        ? static_cast<T>(step.scalar)
                        : Lanes<T>(operands.sources[1], i)[step.part == 0 ? 0 : kLanes - 1];
    std::fill_n(Lanes<T>(operands.results[0], i), kLanes, value);
  });
  ApplyMask(operands, WidthOf(step.type), operands.results[0]);
}

void ComputeTwoResults(const Step& step, const Operands& operands) {
  using enum vector::TwoResultForm;
  // GM's addresses are host pointers.
  static constexpr Memories kHost;
  const auto form = step.opcode == Opcode::kMull         ? kMull
                    : step.opcode == Opcode::kInterleave ? kInterleave
                                                         : kDeInterleave;
  for (size_t at = 0; at < operands.registers * kRegisterBytes; at += kRegisterBytes) {
    const auto place = [at](const std::byte* registers) {
      return Operand{.address = reinterpret_cast<uintptr_t>(registers + at)};
    };
    vector::TwoResults{form,
                       LaneTypeOf(step),
                       kRegisterBytes / WidthOf(step.type),
                       true,
                       place(operands.results[0]),
                       place(operands.results[1]),
                       place(operands.sources[0]),
                       place(operands.sources[1])}
        .Execute(kHost);
  }
  if (form != kMull) return;
  for (std::byte* results : operands.results) ApplyMask(operands, WidthOf(step.type), results);
}

void ComputeSqueeze(const Step& step, const Operands& operands) {
  std::memset(operands.results[0], 0, operands.registers * kRegisterBytes);
  ForEachRegister(step, operands, [&]<class T>(size_t i, T) {
    const T* from = Lanes<T>(operands.sources[0], i);
    T* to = Lanes<T>(operands.results[0], i);
    for (uint64_t word : ActiveLanes(operands.mask, i, sizeof(T))) {
      for (; word != 0; word &= word - 1) *to++ = from[std::countr_zero(word) / sizeof(T)];
      from += 64 / sizeof(T);
    }
  });
}

void ComputeUnsqueeze(const Step& step, const Operands& operands) {
  ForEachRegister(step, operands, [&]<class T>(size_t i, T count) {
    const MaskWords active = MaskAt(operands.mask, i);
    T* to = Lanes<T>(operands.results[0], i);
    for (size_t byte = 0; byte < kRegisterBytes; byte += sizeof(T)) {
      *to++ = count;
      count += HasByte(active, byte) ? 1 : 0;
    }
  });
}

// Indices wrap around the register.
void ComputePermute(const Step& step, const Operands& operands) {
  ForEachRegister(step, operands, [&]<class T>(size_t i, T) {
    constexpr size_t kLanes = kRegisterBytes / sizeof(T);
    const T* from = Lanes<T>(operands.sources[0], i);
    const T* indices = Lanes<T>(operands.sources[1], i);
    T* to = Lanes<T>(operands.results[0], i);
    for (size_t lane = 0; lane < kLanes; ++lane) to[lane] = from[indices[lane] % kLanes];
  });
  ApplyMask(operands, WidthOf(step.type), operands.results[0]);
}

}  // namespace aicsim::isa::reg
