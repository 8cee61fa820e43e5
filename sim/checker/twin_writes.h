// Unordered writes of equal bytes. A block that reads back its own gets the same from the other.
#pragma once

#include <map>
#include <tuple>

#include "sim/checker/visit.h"

namespace aicsim::sim {

// One access to GM, with all its bytes.
struct GmAccess {
  Visitor visitor;
  uint64_t address;
  isa::Bursts bursts;
};

class TwinWrites {
 public:
  void Add(const GmAccess& a, const GmAccess& b) {
    twins_[{a.visitor.actor, a.address, b.visitor.actor}] = {a.visitor.stamp, b};
    twins_[{b.visitor.actor, b.address, a.visitor.actor}] = {b.visitor.stamp, a};
  }

  // Whether the reader has itself put there all that it may get from `write`.
  bool Agree(const GmAccess& write, const GmAccess& read) const {
    const auto found = twins_.find({write.visitor.actor, write.address, read.visitor.actor});
    if (found == twins_.end()) return false;
    const auto& [stamp, own] = found->second;
    if (stamp != write.visitor.stamp || own.visitor.stamp > read.visitor.stamp) return false;
    const auto is_same = [&](const GmAccess& other) {
      return own.address == other.address && SameBursts(own.bursts, other.bursts);
    };
    const isa::ByteRange both = Intersect(HullOf(write), HullOf(read));
    return is_same(write) || is_same(read) ||
           (own.bursts.bytes() == own.bursts.span() && own.address <= both.begin &&
            both.end <= HullOf(own).end);
  }

 private:
  struct Twin {
    Stamp stamp;
    GmAccess other;
  };

  static isa::ByteRange HullOf(const GmAccess& access) {
    return {access.address, access.address + access.bursts.span()};
  }

  // By a write's actor and address, and the other's actor.
  std::map<std::tuple<Actor, uint64_t, Actor>, Twin> twins_;
};

}  // namespace aicsim::sim
