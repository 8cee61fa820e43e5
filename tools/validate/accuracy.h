// Simulated times beside measured ones, and the errors summed up.
#pragma once

#include <string>
#include <vector>

#include "tools/validate/measurement_file.h"

namespace aicsim::validate {

// A pipe that is busy for less than this share of its case is not scored: a few cycles of
// difference would count as a large error.
inline constexpr double kLeastPipeShare = 0.01;
// Two cases are ranked where their measured times differ by more than this.
inline constexpr double kRankedDifference = 0.10;

struct Comparison {
  const Figure* figure = nullptr;
  double measured = 0;
  double simulated = 0;

  double error() const { return simulated / measured - 1; }
};

struct Result {
  Case entry;
  int64_t architecture = 0;
  std::vector<Comparison> figures;

  const Comparison& headline() const { return figures.front(); }
  bool IsScoredPipe(const Comparison& pipe) const;
  // The time of a launch on a device that has run nothing, or null.
  const Comparison* first_launch() const;
};

// Errors are absolute, as ratios.
struct Errors {
  std::string name;
  int64_t architecture = 0;  // 0 where it spans them all.
  int cases = 0;
  double mean = 0;
  double worst = 0;
  std::string worst_case;
  int pipes = 0;
  double pipe_mean = 0;
};

struct Pair {
  std::string faster;  // As measured.
  std::string slower;
  bool right = false;
};

struct Accuracy {
  std::vector<Result> results;
  std::vector<Case> left_out;
  // What the model is judged by: first all that is set aside, then each architecture's groups.
  std::vector<Errors> groups;
  std::vector<Errors> by_pipe;          // Of scored cases. Each time counts as a case.
  std::vector<Errors> by_architecture;  // Scored cases, empty kernels included.
  std::vector<Errors> by_family;
  std::vector<Pair> pairs;
};

// `platform`, unless empty, replaces the case's own. Errors name the case.
Result Simulate(const Case& entry, const std::string& platform = {},
                const std::vector<std::string>& overrides = {});

Accuracy Summarize(std::vector<Result> results, std::vector<Case> left_out = {});

}  // namespace aicsim::validate
