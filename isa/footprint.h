// The exact bytes that an instruction touches.
#pragma once

#include <algorithm>
#include <cstdint>

#include "isa/operand.h"

namespace aicsim::isa {

// `outer_count` groups of `count` bursts of `length` bytes. Strides are bytes, start to start.
struct Bursts {
  uint64_t length = 0;
  uint32_t count = 1;
  uint64_t stride = 0;
  uint32_t outer_count = 1;
  uint64_t outer_stride = 0;

  constexpr uint64_t bytes() const { return length * count * outer_count; }
  // From the first byte to just past the last.
  constexpr uint64_t span() const {
    return (outer_count - 1) * outer_stride + (count - 1) * stride + length;
  }
};

enum class AccessKind : uint8_t {
  kRead,
  kWrite,
  kUpdate,  // Reads, then writes: an accumulator.
  kAtomic,  // An update that other atomic updates may overlap.
};

struct Access {
  Operand at;
  Bursts bursts;  // Never empty.
  AccessKind kind = AccessKind::kRead;
  bool exact = true;      // False for an upper bound on addresses that depend on data.
  bool carried = false;   // Of the scalar unit, by Route::kCarried.
  const char* name = "";  // The parameter's name in the manual, such as "src0".

  constexpr bool writes() const { return kind != AccessKind::kRead; }
  constexpr bool reads() const { return kind != AccessKind::kWrite; }
  constexpr uint64_t begin() const { return at.address; }
  constexpr uint64_t end() const { return at.address + bursts.span(); }
};

// Calls visit(address, length) for each burst.
template <class Visit>
constexpr void ForEachBurst(uint64_t address, const Bursts& bursts, Visit&& visit) {
  for (uint32_t outer = 0; outer < bursts.outer_count; ++outer) {
    const uint64_t group = address + outer * bursts.outer_stride;
    for (uint32_t i = 0; i < bursts.count; ++i) visit(group + i * bursts.stride, bursts.length);
  }
}

struct ByteRange {
  uint64_t begin = 0;
  uint64_t end = 0;

  constexpr bool empty() const { return begin >= end; }
};

constexpr ByteRange Intersect(ByteRange a, ByteRange b) {
  return {std::max(a.begin, b.begin), std::min(a.end, b.end)};
}

// Some run of bytes that both patterns touch, or an empty range if they share none.
ByteRange SharedBytes(uint64_t a_address, const Bursts& a, uint64_t b_address, const Bursts& b);

inline ByteRange SharedBytes(const Access& a, const Access& b) {
  return SharedBytes(a.at.address, a.bursts, b.at.address, b.bursts);
}

}  // namespace aicsim::isa
