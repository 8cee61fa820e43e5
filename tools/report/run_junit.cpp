#include "tools/report/run_junit.h"

#include <fmt/core.h>

#include <utility>

#include "sim/io/atomic_file.h"
#include "sim/io/scratch_file.h"
#include "sim/io/user_text.h"
#include "tools/report/junit.h"
#include "tools/report/run_summary.h"

namespace aicsim::report {
namespace {

namespace fs = std::filesystem;

std::vector<TestCase> CasesOf(const RunSummary& run) {
  std::vector<TestCase> cases;
  if (run.check_passed) {
    const std::string text =
        fmt::format("{}, max abs error {:.3g}", run.check_detail, run.max_abs_error);
    cases.push_back(*run.check_passed ? TestCase{"numerics", "", text}
                                      : TestCase{"numerics", text});
  }
  TestCase findings{"findings", sim::Join(run.errors, "\n"), sim::Join(run.warnings, "\n")};
  if (findings.failure.empty() && !run.cut_short_by.empty())
    findings.failure = "not all are known: the run was cut short by " + run.cut_short_by;
  cases.push_back(findings);
  for (const KernelSummary& kernel : run.kernels) {
    cases.push_back({"time of " + kernel.name, kernel.completed ? "" : "a launch did not end",
                     fmt::format("{:.3f} us on {}", kernel.duration_us, run.platform),
                     kernel.duration_us});
  }
  return cases;
}

std::string StatusText(int status) {
  if (status == sim::kExitFine) return "";
  return fmt::format("status {}: {}", status,
                     status == sim::kExitFault   ? "a fault, or a finding of severity error"
                     : status == sim::kExitWrong ? "wrong numerics, or the program's own failure"
                                                 : "bad input, or a compile error");
}

}  // namespace

int RunWithJunit(const std::string& file, const std::string& title, sim::SessionOptions& options,
                 const std::function<int()>& run) {
  sim::RequireWritable(file);
  const std::string suite = "aicsim run " + title;
  sim::ReplaceEarlierFile(file, JunitXml(suite, {{"exit status", "the run was stopped"}}));
  std::vector<TestCase> cases;
  const auto write = [&](const std::string& failure) {
    cases.push_back({"exit status", failure});
    sim::WriteFileAtomically(file, JunitXml(suite, cases));
  };
  int status = sim::kExitFine;
  try {
    // The user's summary may be a pipe, or an earlier run's, so it cannot be read back.
    const sim::ScratchFile scratch;
    const std::string wanted = std::exchange(options.summary, scratch.path().string());
    if (!wanted.empty()) sim::RequireWritable(wanted);
    status = run();
    if (fs::exists(scratch.path())) {
      if (!wanted.empty())
        sim::WriteFileAtomically(wanted, sim::ReadFile(scratch.path(), kMaxSummaryBytes));
      cases = CasesOf(ReadRunSummary(scratch.path()));
    }
  } catch (const std::exception& error) {
    write(error.what());
    throw;
  }
  write(StatusText(status));
  return status;
}

}  // namespace aicsim::report
