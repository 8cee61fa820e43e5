// aicsim sweep: a grid of runs, or one point of it for another scheduler.
#include <fmt/core.h>

#include <algorithm>

#include "tools/sweep/grid_run.h"
#include "tools/sweep/ranking.h"
#include "tools/sweep/run_point.h"

namespace aicsim::sweep {
namespace {

// Of each problem where axes compete, and else of all points of a built-in.
int PrintFastest(const Plan& plan, const Results& results) {
  std::vector<size_t> fastest;
  for (const Ranking& ranking : Rank(plan, results)) {
    if (!ranking.points.empty()) fastest.push_back(ranking.points.front());
  }
  if (fastest.empty()) return sim::kExitWrong;
  if (!plan.has_choice() && plan.target() != Target::kBuiltin) return sim::kExitFine;
  const auto time = [&](size_t index) { return Microseconds(results.At(index)); };
  if (!plan.has_choice()) fastest = {std::ranges::min(fastest, {}, time)};
  for (const size_t index : fastest)
    fmt::print("fastest: {:.2f} us, {}\n", time(index), plan.Label(index));
  return sim::kExitFine;
}

class SweepCommand : public cli::Command {
 public:
  std::vector<cli::Option> Options() override {
    std::vector<cli::Option> options = run_.Options();
    options.push_back(
        {"--point", &point_, "Run one line of --plan, and print its result as one line"});
    return options;
  }

  int Run() override {
    if (point_.empty()) return run_.Run(Purpose::kSweep, trailing, PrintFastest);
    fmt::print("{}\n", ToJson(RunPoint(ParsePoint(point_))));
    return sim::kExitFine;
  }

 private:
  GridRun run_;
  std::string point_;
};

const bool kRegistered =
    cli::Register<SweepCommand>("sweep", "Run a grid of macros, arguments, keys and platforms");

}  // namespace
}  // namespace aicsim::sweep
