#include "isa/vector/two_results.h"

#include <algorithm>
#include <array>

#include "isa/arithmetic.h"
#include "isa/transfer/path.h"
#include "isa/vector/element_size.h"
#include "isa/vector/undefined_lanes.h"

namespace aicsim::isa::vector {
namespace {

using enum TwoResultForm;

template <class T>
void Zip(T* __restrict to, const T* __restrict evens, const T* __restrict odds, size_t pairs) {
  for (size_t i = 0; i < pairs; ++i) {
    to[2 * i] = evens[i];
    to[2 * i + 1] = odds[i];
  }
}

template <class T>
void Unzip(T* __restrict evens, T* __restrict odds, const T* __restrict from, size_t pairs) {
  for (size_t i = 0; i < pairs; ++i) {
    evens[i] = from[2 * i];
    odds[i] = from[2 * i + 1];
  }
}

template <class Narrow, class Wide>
void MultiplyLong(const TwoResults& op, const Memories& memories) {
  auto* low = memories.At<uint32_t>(op.dst0);
  auto* high = memories.At<uint32_t>(op.dst1);
  const auto* a = memories.At<Narrow>(op.src0);
  const auto* b = memories.At<Narrow>(op.src1);
  for (int64_t i = 0; i < op.count; ++i) {
    const auto product = static_cast<uint64_t>(Wide{a[i]} * b[i]);
    low[i] = static_cast<uint32_t>(product);
    high[i] = static_cast<uint32_t>(product >> 32);
  }
}

// Shipped operators shuffle a register's worth in place.
bool ReadsFirst(const TwoResults& op) {
  return op.has_src1 && Bytes(op.type, op.count) <= kRepeatBytes;
}

}  // namespace

void TwoResults::Describe(Description& description) const {
  Begin(description, form == kMull ? "Mull" : form == kInterleave ? "Interleave" : "DeInterleave");
  RequireType(description, type, {{}, form == kMull ? types::kInts32 : types::kAll});
  description.RequireRange("count", count, 0, INT32_MAX);
  if (form != kMull && has_src1) RequireMultiple(description, "count", count, 2);
  if (count == 0) return;
  description.steered = form == kMull;
  const uint64_t bytes = Bytes(type, count);
  const auto touch = [&](AccessKind kind, const char* name, const Operand& at, uint64_t length) {
    RequireOperand(description, name, at);
    description.Touch(kind, name, at, {length});
  };
  touch(AccessKind::kWrite, "dst0", dst0, bytes);
  touch(AccessKind::kWrite, "dst1", dst1, bytes);
  touch(AccessKind::kRead, has_src1 ? "src0" : "src", src0, has_src1 ? bytes : 2 * bytes);
  if (has_src1) touch(AccessKind::kRead, "src1", src1, bytes);

  const std::vector<Access>& accesses = description.accesses;
  bool shuffles_in_place = false;
  for (size_t target = 0; target < 2; ++target) {
    for (size_t other = target + 1; other < accesses.size(); ++other) {
      const bool in_place = other >= 2 && accesses[other].at.address == accesses[target].at.address;
      if (in_place && form == kMull) continue;
      if (in_place && ReadsFirst(*this)) {
        shuffles_in_place = true;
      } else {
        RequireApart(description, accesses[target], accesses[other]);
      }
    }
  }
  if (shuffles_in_place) {
    description.Warn(FaultKind::kParameter,
                     "a target is also a source, which the manual forbids; it works only since "
                     "each source fits a register, and reads run ahead of writes");
  }
  // No time is published for these. Each target is charged as a copy, or a product, of its own.
  const auto repeats = static_cast<uint32_t>(2 * CeilDiv(bytes, kRepeatBytes));
  description.work = VectorWork{form == kMull ? VectorOp::kMul : VectorOp::kCopy, type, repeats,
                                2 * static_cast<uint64_t>(count)};
}

void TwoResults::Execute(const Memories& memories) const {
  if (count == 0) return;
  if (form == kMull) {
    return type == ElementType::kI32 ? MultiplyLong<int32_t, int64_t>(*this, memories)
                                     : MultiplyLong<uint32_t, uint64_t>(*this, memories);
  }
  WithElementSize(type, [&]<class T>(T) {
    T* first = memories.At<T>(dst0);
    T* second = memories.At<T>(dst1);
    const T* a = memories.At<T>(src0);
    if (!has_src1) return Unzip(first, second, a, count);
    const T* b = memories.At<T>(src1);
    std::array<T, kRepeatBytes / sizeof(T)> held_a, held_b;
    if (ReadsFirst(*this)) {
      std::copy_n(a, count, held_a.begin());
      std::copy_n(b, count, held_b.begin());
      a = held_a.data();
      b = held_b.data();
    }
    const size_t half = count / 2;
    if (form == kInterleave) {
      Zip(first, a, b, half);
      Zip(second, a + half, b + half, half);
    } else {
      Unzip(first, second, a, half);
      Unzip(first + half, second + half, b, half);
    }
  });
}

void TwoResults::Follow(const Shadow& shadow) const {
  if (form != kMull) return Execute(shadow.bits);
  const auto factor = [&](const Operand& at) {
    return Factor{shadow.bits.At(at), shadow.values != nullptr ? shadow.values->At(at) : nullptr};
  };
  std::vector<uint8_t> flags(count);
  FlagProducts(factor(src0), factor(src1), Bits(type), count, flags.data());
  for (const Operand& at : {dst0, dst1})
    SetUndefined(shadow.bits.At(at), Bits(type), count, flags.data());
}

}  // namespace aicsim::isa::vector
