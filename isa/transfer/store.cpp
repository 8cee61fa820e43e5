#include "isa/transfer/store.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <type_traits>

#include "isa/description.h"
#include "isa/shadow.h"
#include "isa/simd/convert.h"
#include "isa/transfer/path.h"

namespace aicsim::isa {
namespace {

// The source may lie at any address, so both sides go through aligned chunks.
constexpr size_t kChunk = 256;

template <class T>
void CombineChunk(AtomicOp op, T* held, const T* added, size_t count) {
  const auto apply = [&](auto combine) {
    for (size_t i = 0; i < count; ++i) {
      T result = combine(held[i], added[i]);
      if constexpr (std::is_floating_point_v<T>) {
        if (std::isunordered(held[i], added[i]) || std::isnan(result))
          result = std::bit_cast<float>(0x7fffffff);
      }
      held[i] = result;
    }
  };
  if (op == AtomicOp::kMax) {
    apply([](T a, T b) { return std::max(a, b); });
  } else if (op == AtomicOp::kMin) {
    apply([](T a, T b) { return std::min(a, b); });
  } else if constexpr (std::is_floating_point_v<T>) {
    apply([](T a, T b) { return a + b; });
  } else {
    apply([](T a, T b) { return static_cast<T>(int64_t{a} + b); });
  }
}

template <class T>
void CombineIntegers(AtomicOp op, std::byte* to, const std::byte* from, size_t count) {
  T held[kChunk];
  T added[kChunk];
  std::memcpy(held, to, count * sizeof(T));
  std::memcpy(added, from, count * sizeof(T));
  CombineChunk(op, held, added, count);
  std::memcpy(to, held, count * sizeof(T));
}

void CombineFloats(const StoreMode& mode, std::byte* to, const std::byte* from, size_t count) {
  float held[kChunk];
  float added[kChunk];
  simd::Widen(mode.atomic.type, to, held, count);
  simd::Widen(mode.atomic.type, from, added, count);
  CombineChunk(mode.atomic.op, held, added, count);
  simd::Narrow(mode.atomic.type, held, to, count, mode.saturate_floats);
}

}  // namespace

void StoreMode::Describe(Description& description, const Operand& dst, const Bursts& bursts) const {
  if (atomic.op == AtomicOp::kNone) {
    description.Write("dst", dst, bursts);
    return;
  }
  const auto element_bytes = static_cast<uint32_t>(Bytes(atomic.type));
  description.RequireAligned("an atomic dst", dst, element_bytes);
  RequireMultiple(description, "the length in bytes of an atomic block", bursts.length,
                  element_bytes);
  description.atomic_mode =
      static_cast<uint8_t>(Index(atomic.op) * kElementTypeCount + Index(atomic.type));
  description.Touch(AccessKind::kAtomic, "dst", dst, bursts);
}

void StoreMode::Combine(std::byte* to, const std::byte* from, size_t bytes) const {
  const size_t element_bytes = Bytes(atomic.type);
  for (size_t done = 0; done < bytes; done += kChunk * element_bytes) {
    const size_t count = std::min(kChunk, (bytes - done) / element_bytes);
    if (of_shadow) {
      uint8_t flags[kChunk] = {};
      FlagUndefined(to + done, Bits(atomic.type), count, flags);
      FlagUndefined(from + done, Bits(atomic.type), count, flags);
      SetUndefined(to + done, Bits(atomic.type), count, flags);
    } else if (IsFloat(atomic.type)) {
      CombineFloats(*this, to + done, from + done, count);
    } else if (element_bytes == 1) {
      CombineIntegers<int8_t>(atomic.op, to + done, from + done, count);
    } else if (element_bytes == 2) {
      CombineIntegers<int16_t>(atomic.op, to + done, from + done, count);
    } else {
      CombineIntegers<int32_t>(atomic.op, to + done, from + done, count);
    }
  }
}

void FillElements(std::byte* to, size_t bytes, uint64_t value, size_t element_bytes) {
  for (size_t bits = element_bytes * 8; bits < 64; bits *= 2) {
    value &= (uint64_t{1} << bits) - 1;
    value |= value << bits;
  }
  for (; bytes >= sizeof(value); bytes -= sizeof(value), to += sizeof(value))
    std::memcpy(to, &value, sizeof(value));
  std::memcpy(to, &value, bytes);
}

}  // namespace aicsim::isa
