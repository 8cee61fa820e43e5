// Two runs side by side, and whether the second is a regression.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/report/junit.h"
#include "tools/report/run_summary.h"

namespace aicsim::report {

struct Thresholds {
  double slower_percent = 2;              // Of the total time, and of each kernel's.
  std::optional<double> traffic_percent;  // More GM bytes.
  // A saved result's element may differ by absolute + relative * |its value in the first run|.
  double absolute = 0;
  double relative = 0;
};

struct RunDiff {
  std::string table;
  std::vector<TestCase> verdicts;  // Each failure is a regression.
};

RunDiff Compare(const RunSummary& a, const RunSummary& b, const Thresholds& thresholds);

}  // namespace aicsim::report
