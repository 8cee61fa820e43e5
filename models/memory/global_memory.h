// The bytes of GM: allocations at fixed addresses, with a gap after each.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "isa/footprint.h"
#include "models/memory/mapping.h"

namespace aicsim::models {

// The smallest range that holds both.
constexpr isa::ByteRange Hull(isa::ByteRange a, isa::ByteRange b) {
  if (a.empty()) return b;
  return {std::min(a.begin, b.begin), std::max(a.end, b.end)};
}

struct Allocation {
  isa::ByteRange range;
  uint32_t number = 0;        // Counts from 1, for messages.
  isa::ByteRange uncomputed;  // A hull of what timing-only launches would have written.
  std::unique_ptr<Mapping> pages;

  uint64_t bytes() const { return range.end - range.begin; }
};

class GlobalMemory {
 public:
  // Mapped after each allocation, so that a kernel can go on after a short overrun is reported.
  static constexpr uint64_t kGapBytes = uint64_t{2} << 20;

  // Devices share one span of addresses. Each starts at a place of its own, so that its addresses
  // do not depend on what the others allocate.
  explicit GlobalMemory(uint64_t capacity, int device = 0);

  Allocation& Allocate(uint64_t bytes);
  // Returns the addresses that it gave up, the gap included.
  isa::ByteRange Free(uint64_t address);

  // The live allocation that holds `address`, or whose gap does.
  Allocation* Find(uint64_t address) const;
  // A recently freed allocation that held it.
  const Allocation* FindFreed(uint64_t address) const;

  uint64_t allocated_bytes() const { return allocated_; }

 private:
  std::unique_ptr<Mapping> MapRoom(uint64_t bytes) const;

  uint64_t capacity_;
  uint64_t allocated_ = 0;
  uint64_t next_address_;
  uint32_t allocations_made_ = 0;
  std::vector<std::unique_ptr<Allocation>> live_;  // By address.
  std::deque<Allocation> freed_;
};

}  // namespace aicsim::models
