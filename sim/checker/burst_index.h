// Finds the patterns of bytes that lie near another, without looking at the rest.
//
// Tiles of one matrix interleave, so addresses alone do not tell them apart. Each pattern is filed
// as a rectangle in its own pitch, in a grid whose cells are about its size.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "isa/footprint.h"

namespace aicsim::sim {

// Evenly spaced bursts, with gaps between them or else only one, that hold all of `bursts`.
isa::Bursts Flatten(const isa::Bursts& bursts);

class BurstIndex {
 public:
  using Test = std::function<bool(uint32_t id)>;

  // False, and nothing is added, if a pattern nearby `absorbs` this one.
  bool Add(uint32_t id, uint64_t address, const isa::Bursts& bursts, const Test& absorbs);
  // Offers each pattern that may share a byte, perhaps twice, until `is_enough`.
  void Search(uint64_t address, const isa::Bursts& bursts, const Test& is_enough) const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Node {
    uint32_t id;
    uint32_t next;
  };
  struct Grid {
    uint64_t pitch;  // 0 for single bursts.
    int width_shift;
    int height_shift;
    isa::ByteRange hull = {};
    std::vector<uint32_t> members = {};
    std::unordered_map<uint64_t, uint32_t> newest_by_cell = {};

    // Stops, and returns false, when `visit` does.
    template <class Visit>
    bool ForEachCell(uint64_t address, const isa::Bursts& flat, Visit&& visit) const;
  };

  Grid* GridFor(const isa::Bursts& flat);

  std::vector<Grid> grids_;
  std::vector<Node> nodes_;
};

}  // namespace aicsim::sim
