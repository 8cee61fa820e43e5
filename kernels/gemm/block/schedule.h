// Which tiles of C, and which slices of K, each core takes, and in what order.
// The host uses it too, to bound the time of the busiest core.
#pragma once

#include <cstdint>

#include "kernels/gemm/plan.h"

namespace aicsim::gemm {

// One L1 tile of C, summed over a range of K.
struct Task {
  Shape origin;
  Shape size;
  uint32_t part = 0;        // The slice of multi-core split-K.
  bool first_slice = true;  // It takes the bias; in single-core split-K the others add to it.
};

// Where the `index`th of `parts` near-equal shares of `total` begins. Larger shares come first.
constexpr uint32_t ShareBegin(uint32_t total, uint32_t parts, uint32_t index) {
  return index * (total / parts) + Least(index, total % parts);
}

// The tile in row `row` and column `col` of C, over all of K.
constexpr Task TileAt(const Plan& plan, uint32_t row, uint32_t col) {
  const Shape& shape = plan.problem.shape;
  const Shape& l1 = plan.options.l1;
  const Shape origin{row * l1.m, col * l1.n, 0};
  return {origin, {Least(l1.m, shape.m - origin.m), Least(l1.n, shape.n - origin.n), shape.k}};
}

// Neighbours in this order share rows of A or columns of B, and so find them in L2. Odd bands
// run backwards, to start where the band before ended.
constexpr Task SwizzledTile(const Plan& plan, uint32_t index) {
  const bool by_rows = plan.options.swizzle.direction == 0;
  const uint32_t across = by_rows ? plan.tiles.m : plan.tiles.n;
  const uint32_t along = by_rows ? plan.tiles.n : plan.tiles.m;
  const uint32_t offset = Least(plan.options.swizzle.offset, across);
  const uint32_t band = index / (offset * along);
  const uint32_t in_band = index - band * offset * along;
  const uint32_t width = Least(offset, across - band * offset);
  const uint32_t line = band * offset + in_band % width;
  const uint32_t step = band % 2 == 0 ? in_band / width : along - 1 - in_band / width;
  return by_rows ? TileAt(plan, line, step) : TileAt(plan, step, line);
}

// Narrows a task to the L1 tiles from `begin` to `end` along K.
constexpr Task Sliced(const Plan& plan, Task task, uint32_t begin, uint32_t end) {
  task.origin.k = begin * plan.options.l1.k;
  task.size.k = Least(end * plan.options.l1.k, plan.problem.shape.k) - task.origin.k;
  return task;
}

// Tasks are dealt to the cores in turn, unless an operand is resident: then each core takes a
// stretch of neighbours, which can share it.
template <class Visit>
constexpr void ForEachTask(const Plan& plan, uint32_t core, const Visit& visit) {
  const Options& options = plan.options;
  const uint32_t tiles = plan.tiles.m * plan.tiles.n;
  const uint32_t tasks = tiles * options.splitk;
  const bool single_core = options.tiling == Tiling::kSingleCoreSplitK;
  const bool stretch = single_core || options.resident != Resident::kNone;
  const uint32_t begin = stretch ? ShareBegin(tasks, options.blocks, core) : core;
  const uint32_t end = stretch ? ShareBegin(tasks, options.blocks, core + 1) : tasks;
  if (single_core) {
    // K is outermost, so that all cores are at the same slice and find it in L2.
    for (uint32_t i = 0; begin < end && i < plan.tiles.k; ++i) {
      const uint32_t slice = options.shuffle_k ? (core + i) % plan.tiles.k : i;
      for (uint32_t index = begin; index < end; ++index) {
        Task task = Sliced(plan, SwizzledTile(plan, index), slice, slice + 1);
        task.first_slice = i == 0;
        visit(task);
      }
    }
    return;
  }
  for (uint32_t index = begin; index < end; index += stretch ? 1 : options.blocks) {
    Task task = SwizzledTile(plan, index % tiles);
    if (options.splitk > 1) {
      const uint32_t part = index / tiles;
      task = Sliced(plan, task, ShareBegin(plan.tiles.k, options.splitk, part),
                    ShareBegin(plan.tiles.k, options.splitk, part + 1));
      task.part = part;
      task.first_slice = part == 0;
    }
    visit(task);
  }
}

// The task of a core that has at most one. It needs no swizzle: all tiles run at once.
constexpr bool HasOnlyTask(const Plan& plan, uint32_t core) {
  return core < plan.tiles.m * plan.tiles.n;
}
constexpr Task OnlyTask(const Plan& plan, uint32_t core) {
  return TileAt(plan, core / plan.tiles.n, core % plan.tiles.n);
}

}  // namespace aicsim::gemm
