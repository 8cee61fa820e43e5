// Findings as SARIF 2.1.0, which code review tools show at their lines.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace aicsim::sim {

// The working folder as the process began with it. A program may leave it before it reports.
const std::filesystem::path& StartFolder();

// Each of `summaries` has the keys `findings`, `waived` and `cut_short_by` of a summary.json.
// A finding that several share is listed once. Paths under `root` are relative to it.
std::string SarifJson(const std::vector<std::string>& summaries, const std::filesystem::path& root);

}  // namespace aicsim::sim
