// aicsim sweep: a grid of runs on the local cores, or its steps for another scheduler.
#include <fmt/core.h>

#include <iostream>
#include <map>

#include "isa/errors.h"
#include "sim/io/atomic_file.h"
#include "sim/io/progress_line.h"
#include "sim/io/user_text.h"
#include "sim/runtime/session_environment.h"
#include "sim/runtime/worker_pool.h"
#include "tools/cli/command.h"
#include "tools/sweep/table.h"

namespace aicsim::sweep {
namespace {

namespace fs = std::filesystem;

void RunLocally(const Plan& plan, Results& results, int jobs) {
  const std::vector<size_t> pending = results.Pending();
  if (pending.size() < plan.size()) {
    fmt::print("resuming: {} of {} points are done\n", plan.size() - pending.size(), plan.size());
  }
  sim::ProgressLine progress;
  sim::WorkerPool pool(jobs);
  size_t done = 0;
  for (const size_t index : pending) {
    const Point point = plan.PointAt(index);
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

// Returns the number of points that are fine.
size_t PrintOutcome(const Plan& plan, const Results& results) {
  constexpr size_t kMostFailuresShown = 5;
  std::map<std::string, size_t> counts;
  std::optional<size_t> fastest;
  size_t failures = 0;
  for (size_t index = 0; index < plan.size(); ++index) {
    const Result& result = results.At(index);
    ++counts[result.status];
    if (result.status == "ok" && !result.metrics.empty()) {
      if (!fastest || result.metrics.front() < results.At(*fastest).metrics.front())
        fastest = index;
    } else if (result.status != "pending" && ++failures <= kMostFailuresShown) {
      fmt::print(stderr, "{}{}: {} [{}]\n", PlaceOf(plan, result.message), result.status,
                 result.message, Label(plan, index));
    }
  }
  std::vector<std::string> parts;
  for (const auto& [status, count] : counts) parts.push_back(fmt::format("{} {}", count, status));
  fmt::print("{} points of {}: {}\n", plan.size(), plan.kernel(), sim::Join(parts, ", "));
  if (fastest) {
    fmt::print("fastest: {:.2f} us, {}\n", results.At(*fastest).metrics.front().value_or(0),
               Label(plan, *fastest));
  }
  return counts["ok"];
}

class SweepCommand : public cli::Command {
 public:
  std::vector<cli::Option> Options() override {
    return {{"file", &file_, "The sweep, in YAML"},
            {"--out", &out_, "Folder for the results (default: <file's name>-results)"},
            {"-j,--jobs,--threads", &jobs_, "Points that run at once (default: all cores)"},
            {"--plan", &plan_only_, "Print the points still to run, one line of JSON each"},
            {"--point", &point_, "Run one line of --plan, and print its result as one line"},
            {"--record", &record_, "Take lines of --point from standard input; run nothing"}};
  }

  int Run() override {
    if (!point_.empty()) {
      fmt::print("{}\n", ToJson(RunPoint(ParsePoint(point_))));
      return sim::kExitFine;
    }
    if (file_.empty()) throw InputError("name a sweep file (see --help)");
    const int jobs = sim::ParseThreads("--jobs", jobs_);
    const Plan plan(file_);
    const fs::path out = out_.empty() ? fs::path(file_).stem().string() + "-results" : out_;
    Results results(plan, out);
    if (plan_only_) {
      for (const size_t index : results.Pending()) fmt::print("{}\n", ToJson(plan.PointAt(index)));
      return sim::kExitFine;
    }
    results.Lock();
    if (record_) {
      RecordFromInput(results);
    } else {
      RunLocally(plan, results, jobs);
    }
    sim::WriteFileAtomically(out / "results.csv", Csv(plan, results));
    sim::WriteFileAtomically(out / "plot.svg", Svg(plan, results));
    const size_t fine = PrintOutcome(plan, results);
    fmt::print("wrote {} and plot.svg\n", (out / "results.csv").string());
    return fine > 0 ? sim::kExitFine : sim::kExitWrong;
  }

 private:
  std::string file_;
  std::string out_;
  std::string jobs_ = "0";
  bool plan_only_ = false;
  std::string point_;
  bool record_ = false;
};

const bool kRegistered =
    cli::Register<SweepCommand>("sweep", "Run a grid of kernel keys and platform keys");

}  // namespace
}  // namespace aicsim::sweep
