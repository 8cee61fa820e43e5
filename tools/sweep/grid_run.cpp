#include "tools/sweep/grid_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "sim/io/atomic_file.h"
#include "sim/io/progress_line.h"
#include "sim/io/user_text.h"
#include "sim/runtime/session_environment.h"
#include "sim/runtime/worker_pool.h"
#include "tools/sweep/outputs.h"
#include "tools/sweep/run_point.h"
#include "tools/sweep/table.h"

namespace aicsim::sweep {
namespace {

namespace fs = std::filesystem;

Point PointToRun(const Plan& plan, size_t index, const fs::path& out) {
  Point point = plan.PointAt(index);
  if (plan.compares()) point.code.outputs_folder = OutputsFolder(out);
  return point;
}

void RunLocally(const Plan& plan, Results& results, const fs::path& out, int jobs) {
  const std::vector<size_t> pending = results.Pending();
  if (pending.size() < plan.size()) {
    fmt::print("resuming: {} of {} points are done\n", plan.size() - pending.size(), plan.size());
  }
  sim::ProgressLine progress;
  sim::WorkerPool pool(jobs);
  size_t done = 0;
  for (const size_t index : pending) {
    const Point point = PointToRun(plan, index, out);
    pool.Submit(
        [&] { return ToJson(RunPoint(point)); },
        [&, id = point.id](const sim::TaskResult& task) {
          results.Record(task.ok ? ParseResult(task.text).value() : Result{id, "lost", task.text});
          progress.Show("sweep", ++done, pending.size());
        });
  }
  pool.WaitForAll();
}

void RecordFromInput(Results& results) {
  for (std::string line; std::getline(std::cin, line);) {
    if (sim::Trim(line).empty()) continue;
    const std::optional<Result> result = ParseResult(line);
    if (!result) throw InputError(fmt::format("not a result that --point printed: {:.200}", line));
    results.Record(*result);
  }
}

// A built-in's message about a value opens with the key, which gives its line in the sweep file.
std::string PlaceOf(const Plan& plan, const std::string& message) {
  for (const Axis& axis : plan.axes()) {
    for (const std::string& opening :
         {axis.name + " ", axis.name + "=", "unknown " + axis.name + " "}) {
      if (message.starts_with(opening)) return axis.place + ": ";
    }
  }
  return "";
}

void PrintStatuses(const Plan& plan, const Results& results) {
  constexpr size_t kMostFailuresShown = 5;
  std::map<std::string, size_t> counts;
  size_t failures = 0;
  std::fflush(stdout);
  for (size_t index = 0; index < plan.size(); ++index) {
    const Result& result = results.At(index);
    ++counts[result.status];
    if (result.status != "ok" && result.status != "pending" && ++failures <= kMostFailuresShown) {
      fmt::print(stderr, "{}{}: {} [{}]\n", PlaceOf(plan, result.message), result.status,
                 result.message, plan.Label(index));
    }
  }
  if (failures > kMostFailuresShown)
    fmt::print(stderr, "{} more failures are in the table\n", failures - kMostFailuresShown);
  Strings parts;
  for (const auto& [status, count] : counts) parts.push_back(fmt::format("{} {}", count, status));
  fmt::print("{} points of {}: {}\n", plan.size(), plan.kernel(), sim::Join(parts, ", "));
}

// Users must know how little "ok" says of code that nothing checks.
void PrintWhatWasChecked(const Plan& plan, const Results& results) {
  bool has_outputs = false, has_expectation = false, has_run = false, differs = false;
  for (size_t index = 0; index < plan.size(); ++index) {
    const Result& result = results.At(index);
    has_outputs |= !result.outputs.empty();
    has_expectation |= !result.metrics.empty() && result.metrics.back();
    has_run |= result.status == "ok";
    differs |= result.status == "disputed";
  }
  if (differs) {
    fmt::print(
        "note: to settle a dispute, name a right point, as in --reference TILE=256. If outputs may "
        "differ, {} allows for rounding, --each MACRO makes separate problems, and --no-check "
        "compares nothing\n",
        plan.target() == Target::kOperator ? "rtol=" : "--compare TYPE");
  }
  if (plan.target() == Target::kBuiltin || !has_run) return;
  const bool compared = plan.compares() && has_outputs;
  if (plan.target() == Target::kOperator) {
    if (has_expectation) return;
    fmt::print("note: outputs were {}; to check one, give its expected value, as in y=y.npy\n",
               compared ? "only compared between points" : "not checked");
    return;
  }
  fmt::print(
      "note: ok means exit status 0 and no error finding{}; only the program's own check "
      "can tell that a result is right\n",
      compared ? ", with the same output as the other ok points" : "");
}

}  // namespace

std::vector<cli::Option> GridRun::Options() {
  std::vector<cli::Option> options = grid.Options();
  options.insert(
      options.end(),
      {{"--out", &out, "Folder for the results (default: <target's name>-results)"},
       {"-j,--jobs,--threads", &jobs, "Points that run at once (default: all cores)"},
       {"--plan", &plan_only, "Print the points still to run, one line of JSON each"},
       {"--record", &record, "Take lines of sweep --point from standard input; run nothing"}});
  return options;
}

int GridRun::Run(Purpose purpose, const Strings& arguments,
                 const std::function<int(const Plan&, const Results&)>& conclude) const {
  const int workers = sim::ParseThreads("--jobs", jobs);
  const Plan plan(grid.Describe(arguments), /*checks_builtins=*/purpose == Purpose::kTune);
  if (purpose == Purpose::kTune && !plan.has_choice()) {
    throw InputError(
        "there is nothing to choose: give a macro several values, as in -DTILE=256,512, or name "
        "an argument or key with several in --choose");
  }
  const std::string name =
      grid.SweepFile().empty() ? plan.kernel() : fs::path(grid.SweepFile()).stem().string();
  const fs::path folder = out.empty() ? name + "-results" : out;
  Results results(plan, folder);
  if (plan_only) {
    for (const size_t index : results.Pending())
      fmt::print("{}\n", ToJson(PointToRun(plan, index, folder)));
    return sim::kExitFine;
  }
  results.Lock();
  if (record) {
    RecordFromInput(results);
  } else {
    RunLocally(plan, results, folder, workers);
  }
  results.OverruleOutdated();
  CompareOutputs(plan, results, OutputsFolder(folder));
  sim::WriteFileAtomically(folder / "results.csv", Csv(plan, results));
  sim::WriteFileAtomically(folder / "plot.svg", Svg(plan, results));
  PrintStatuses(plan, results);
  const int status = conclude(plan, results);
  PrintWhatWasChecked(plan, results);
  fmt::print("wrote {} and plot.svg\n", (folder / "results.csv").string());
  return status;
}

}  // namespace aicsim::sweep
