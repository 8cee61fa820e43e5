// What `aicsim diff` reads of a finished run.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace aicsim::report {

inline constexpr size_t kMaxSummaryBytes = size_t{1} << 30;

using Figures = std::vector<std::pair<std::string, double>>;

// All launches of one kernel, summed.
struct KernelSummary {
  std::string name;
  int launches = 0;
  bool completed = true;
  double duration_us = 0;
  double instructions = 0;
  Figures busy_us;  // By pipe.
  Figures bytes;    // By path.
};

struct RunSummary {
  std::filesystem::path folder;
  std::string platform;
  std::string title;
  std::vector<KernelSummary> kernels;  // In order of first launch.
  std::optional<bool> check_passed;
  double max_abs_error = 0;
  std::string check_detail;
  std::vector<std::string> errors;  // The text of each finding.
  std::vector<std::string> warnings;
  std::string cut_short_by;
  std::vector<std::string> outputs;  // Each is <name>.npy in the folder.

  double duration_us() const;
};

// From a folder that --out wrote, or a summary file. Throws InputError.
RunSummary ReadRunSummary(const std::filesystem::path& path);

}  // namespace aicsim::report
