// What the two vector cores of a group have copied into L1. They often both bring the same tile.
#pragma once

#include <cstring>
#include <vector>

#include "isa/memories.h"
#include "models/observer.h"

namespace aicsim::sim {

class SharedL1 {
 public:
  // Of a vector core's write that has just been computed. True if it left those bytes as they were.
  bool Repeats(const models::Event& write, const isa::Access& target) {
    if (write.memories == nullptr ||
        target.end() > write.memories->target.memory_bytes[Index(isa::Memory::kL1)])
      return false;
    if (bytes_.size() < target.end()) bytes_.resize(target.end());
    const std::byte* l1 = write.memories->At({.memory = isa::Memory::kL1});
    bool same = true;
    isa::ForEachBurst(target.begin(), target.bursts, [&](uint64_t address, uint64_t length) {
      same = same && std::memcmp(&bytes_[address], l1 + address, length) == 0;
      if (!same) std::memcpy(&bytes_[address], l1 + address, length);
    });
    return same;
  }

 private:
  std::vector<std::byte> bytes_;
};

}  // namespace aicsim::sim
