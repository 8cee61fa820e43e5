// aicsim diff A B
#include <fmt/core.h>

#include "sim/io/atomic_file.h"
#include "sim/io/user_text.h"
#include "tools/cli/command.h"
#include "tools/report/run_diff.h"

namespace aicsim::cli {
namespace {

// "5" or "5%".
double ParsePercent(const char* option, std::string_view text) {
  if (text.ends_with('%')) text.remove_suffix(1);
  return sim::ParseNumber(option, text, -100, 1e9);
}

class DiffCommand : public Command {
 public:
  std::vector<Option> Options() override {
    return {
        {"a", &a_, "The baseline: a folder from --out, or a summary file", true},
        {"b", &b_, "The run to judge", true},
        {"--max-slowdown", &slowdown_, "Percent by which B may be slower (default 2)"},
        {"--max-traffic", &traffic_, "Percent by which B's GM traffic may grow (default any)"},
        {"--atol", &absolute_, "Absolute difference allowed in saved results (default 0)"},
        {"--rtol", &relative_, "Relative difference allowed on top of that (default 0)"},
        {"--junit", &junit_, "File for the verdicts as JUnit XML"},
    };
  }

  int Run() override {
    const std::string suite = fmt::format("aicsim diff {} {}", a_, b_);
    sim::ReplaceEarlierFile(junit_, report::JunitXml(suite, {{"input", "nothing was compared"}}));
    report::Thresholds thresholds{.absolute = sim::ParseNumber("--atol", absolute_, 0, 1e300),
                                  .relative = sim::ParseNumber("--rtol", relative_, 0, 1e300)};
    if (!slowdown_.empty()) thresholds.slower_percent = ParsePercent("--max-slowdown", slowdown_);
    if (!traffic_.empty()) thresholds.traffic_percent = ParsePercent("--max-traffic", traffic_);

    const report::RunSummary a = report::ReadRunSummary(a_);
    const report::RunDiff diff = Compare(a, report::ReadRunSummary(b_), thresholds);
    fmt::print("{}", diff.table);
    bool regressed = false;
    for (const report::TestCase& verdict : diff.verdicts) {
      if (verdict.failure.empty()) continue;
      fmt::print("REGRESSION {}\n", verdict.failure);
      regressed = true;
    }
    if (!junit_.empty()) sim::WriteFileAtomically(junit_, JunitXml(suite, diff.verdicts));
    if (regressed) return sim::kExitWrong;
    fmt::print("no regression\n");
    return sim::kExitFine;
  }

 private:
  std::string a_;
  std::string b_;
  std::string junit_;
  std::string slowdown_;
  std::string traffic_;
  std::string absolute_ = "0";
  std::string relative_ = "0";
};

const bool kRegistered =
    Register<DiffCommand>("diff", "Compare two runs, and fail on a regression");

}  // namespace
}  // namespace aicsim::cli
