// Branch and bound over a space of matmuls, with timing-only simulations on every host core.
#pragma once

#include <cstddef>
#include <vector>

#include "models/platform/platform.h"
#include "models/start.h"
#include "tools/tune/space.h"

namespace aicsim::tune {

struct SearchOptions {
  size_t keep = 5;          // How many of the best to find.
  size_t budget = 300;      // The most simulations.
  bool exhaustive = false;  // Simulate everything, whatever its bound and the budget.
  int workers = 0;          // 0 takes every host core.
  models::Start start = models::Start::kProfiled;
};

struct Measurement {
  size_t candidate = 0;  // Its place in the space.
  models::Cycles cycles = 0;
};

struct SearchResult {
  models::Cycles baseline = 0;
  std::vector<Measurement> measured;  // Fastest first.
  size_t pruned = 0;                  // Their bound rules out a place among the best.
  size_t untried = 0;  // Left when the budget ran out. With none, the best are exact.
};

// The result does not depend on the number of workers. The caller must hold no Device.
SearchResult Search(const Space& space, const models::Platform& platform,
                    const SearchOptions& options);

}  // namespace aicsim::tune
