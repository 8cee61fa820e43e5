#include "sim/checker/burst_index.h"

#include <algorithm>
#include <bit>

#include "models/memory/global_memory.h"

namespace aicsim::sim {
namespace {

// Every search asks every grid, so patterns of further pitches are filed by their hulls.
constexpr size_t kMostStridedGrids = 48;
constexpr int kMostTriesToAbsorb = 512;
constexpr uint64_t kLeastCellBytes = 16;

// Of the least power of four that holds `size`.
int ShiftFor(uint64_t size) { return (static_cast<int>(std::bit_width(size - 1)) + 1) / 2 * 2; }

isa::Bursts Spaced(uint64_t length, uint32_t count, uint64_t stride) {
  if (count > 1 && stride > length) return {length, count, stride};
  return {(count - 1) * stride + length};
}

}  // namespace

isa::Bursts Flatten(const isa::Bursts& bursts) {
  const isa::Bursts group = Spaced(bursts.length, bursts.count, bursts.stride);
  if (bursts.outer_count == 1) return group;
  const uint64_t travel = (bursts.outer_count - 1) * bursts.outer_stride;
  if (group.count > 1) {
    if (travel + group.length < group.stride)
      return {travel + group.length, group.count, group.stride};
    if (bursts.outer_stride % group.stride == 0 && travel / group.stride < INT32_MAX) {
      return {group.length, static_cast<uint32_t>(group.count + travel / group.stride),
              group.stride};
    }
  }
  return Spaced(group.span(), bursts.outer_count, bursts.outer_stride);
}

template <class Visit>
bool BurstIndex::Grid::ForEachCell(uint64_t address, const isa::Bursts& flat, Visit&& visit) const {
  const auto rectangle = [&](uint64_t row, uint64_t rows, uint64_t column, uint64_t end) {
    const uint64_t cells_per_row = (pitch >> width_shift) + 1;
    for (uint64_t y = row >> height_shift; y <= (row + rows - 1) >> height_shift; ++y) {
      for (uint64_t x = column >> width_shift; x <= (end - 1) >> width_shift; ++x) {
        if (!visit(y * cells_per_row + x)) return false;
      }
    }
    return true;
  };
  const auto strip = [&](uint64_t at, uint64_t length, uint64_t rows) {
    if (pitch == 0) return rectangle(0, 1, at, at + length);
    const uint64_t row = at / pitch;
    const uint64_t column = at % pitch;
    if (length >= pitch) return rectangle(row, (column + length - 1) / pitch + rows, 0, pitch);
    return rectangle(row, rows, column, std::min(column + length, pitch)) &&
           (column + length <= pitch || rectangle(row + 1, rows, 0, column + length - pitch));
  };
  if (flat.stride == pitch) return strip(address, flat.length, flat.count);
  if (flat.stride >> width_shift == 0) return strip(address, flat.span(), 1);
  for (uint64_t i = 0; i < flat.count; ++i) {
    if (!strip(address + i * flat.stride, flat.length, 1)) return false;
  }
  return true;
}

BurstIndex::Grid* BurstIndex::GridFor(const isa::Bursts& flat) {
  const int width_shift = ShiftFor(std::max(flat.length, kLeastCellBytes));
  const int height_shift = ShiftFor(flat.count);
  for (Grid& grid : grids_) {
    if (grid.pitch == flat.stride && grid.width_shift == width_shift &&
        grid.height_shift == height_shift)
      return &grid;
  }
  if (flat.stride != 0 && grids_.size() >= kMostStridedGrids) return nullptr;
  return &grids_.emplace_back(Grid{flat.stride, width_shift, height_shift});
}

bool BurstIndex::Add(uint32_t id, uint64_t address, const isa::Bursts& bursts,
                     const Test& absorbs) {
  const isa::Bursts flat = Flatten(bursts);
  Grid* grid = GridFor(flat);
  if (grid == nullptr) return Add(id, address, {flat.span()}, absorbs);
  int tries = kMostTriesToAbsorb;
  const bool added = grid->ForEachCell(address, flat, [&](uint64_t cell) {
    uint32_t& newest = grid->newest_by_cell.try_emplace(cell, kNone).first->second;
    for (uint32_t node = newest; node != kNone && tries-- > 0; node = nodes_[node].next) {
      if (absorbs(nodes_[node].id)) return false;
    }
    tries = 0;  // An equal pattern would be in the first cell.
    nodes_.push_back({id, newest});
    newest = static_cast<uint32_t>(nodes_.size() - 1);
    return true;
  });
  if (!added) return false;
  grid->members.push_back(id);
  grid->hull = models::Hull(grid->hull, {address, address + flat.span()});
  return true;
}

void BurstIndex::Search(uint64_t address, const isa::Bursts& bursts, const Test& is_enough) const {
  const isa::Bursts flat = Flatten(bursts);
  for (const Grid& grid : grids_) {
    if (Intersect(grid.hull, {address, address + flat.span()}).empty()) continue;
    bool enough = false;
    // Past as many cells as the grid has members, it is quicker to offer them all.
    size_t cells_left = grid.members.size();
    const bool done = grid.ForEachCell(address, flat, [&](uint64_t cell) {
      if (cells_left-- == 0) return false;
      const auto newest = grid.newest_by_cell.find(cell);
      if (newest == grid.newest_by_cell.end()) return true;
      for (uint32_t node = newest->second; node != kNone && !enough; node = nodes_[node].next)
        enough = is_enough(nodes_[node].id);
      return !enough;
    });
    if (enough || (!done && std::ranges::any_of(grid.members, std::cref(is_enough)))) return;
  }
}

}  // namespace aicsim::sim
