// What sweep and tune share: a grid run on the local cores, or in steps for another scheduler.
#pragma once

#include <functional>

#include "tools/sweep/grid_options.h"
#include "tools/sweep/results.h"

namespace aicsim::sweep {

enum class Purpose : uint8_t { kSweep, kTune };

struct GridRun {
  std::vector<cli::Option> Options();
  // `conclude` prints what the results come to, and returns the exit status.
  int Run(Purpose purpose, const Strings& arguments,
          const std::function<int(const Plan&, const Results&)>& conclude) const;

  GridOptions grid;
  std::string out;
  std::string jobs = "0";
  bool plan_only = false;
  bool record = false;
};

}  // namespace aicsim::sweep
