// The files of the vendor's profiler, under its names and columns, for scripts that read them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/profile/profile.h"
#include "sim/timeline/recording.h"
#include "sim/timeline/selection.h"

namespace aicsim::msprof {

// Makes a new OPPROF_<time>_<id> folder in `out` and returns it. With several launches, each has
// <kernel>/<launch number>/ in it. The selection limits only the traces.
std::filesystem::path Write(const timeline::Recording& recording,
                            const std::vector<sim::LaunchProfile>& profiles,
                            const timeline::Selection& selection, const std::filesystem::path& out);

// One launch, and where its files go.
struct Job {
  const timeline::Recording& recording;
  const timeline::Launch& launch;
  const sim::LaunchProfile& profile;
  std::filesystem::path folder;
};

// The eight tables of `msprof op`. `suffix` comes before each ".csv".
void WriteMetricTables(const Job& job, const std::string& suffix);
// Under simulator/: each core's *_instr_exe.csv and *_code_exe.csv.
void WriteExecutionTables(const Job& job);
// Under simulator/: trace.json, and one for each core.
void WriteTraces(const Job& job, const timeline::Selection& selection);

}  // namespace aicsim::msprof
