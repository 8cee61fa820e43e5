// aicsim tune: the built-in matmul by its own search, and anything else over a grid.
#include <fmt/core.h>

#include <cstdio>

#include "isa/errors.h"
#include "sim/io/summary.h"
#include "sim/io/user_text.h"
#include "sim/runtime/session_environment.h"
#include "tools/sweep/grid_run.h"
#include "tools/tune/report.h"
#include "tools/tune/search.h"
#include "tools/tune/space.h"
#include "tools/tune/winners.h"

namespace aicsim::tune {
namespace {

// The bounds read from the platform what a warm start spares a launch.
models::Platform ForBounds(models::Platform platform, models::Start start) {
  if (start == models::Start::kWarm) {
    platform.l2_policy.warm_start = true;
    platform.tlb.walk_ns = 0;
  }
  return platform;
}

class TuneCommand : public cli::Command {
 public:
  std::vector<cli::Option> Options() override {
    std::vector<cli::Option> options = run_.Options();
    options.insert(
        options.end(),
        {{"--top", &top_, "How many of the best to find and show"},
         {"--budget", &budget_, "For matmul: the most candidates to simulate"},
         {"--exhaustive", &exhaustive_, "Simulate every candidate of matmul, as of any grid"}});
    return options;
  }

  int Run() override {
    if (top_ < 1) throw InputError("--top must be at least 1");
    const sweep::GridOptions& grid = run_.grid;
    if (!grid.targets.empty() && sim::Lower(grid.targets.front()) == "matmul" &&
        grid.choose.empty())
      return SearchMatmul();
    if (!budget_.empty()) throw InputError("--budget is for matmul; every point of a grid is run");
    return run_.Run(sweep::Purpose::kTune, trailing, [&](const auto& plan, const auto& results) {
      return PrintWinners(plan, results, top_) ? sim::kExitFine : sim::kExitWrong;
    });
  }

 private:
  int SearchMatmul() const {
    const sweep::GridOptions& grid = run_.grid;
    if (grid.HasGridOptions() || !trailing.empty() || !run_.out.empty() || run_.plan_only ||
        run_.record) {
      throw InputError(
          "the search of matmul takes only keys, --top, --budget, --exhaustive, --threads, "
          "--no-check, --platform, --set and --start");
    }
    sim::SessionOptions session = grid.session;
    if (session.platform.empty()) session.platform = sim::kDefaultPlatform;
    if (!grid.start.empty()) session.device.start = sim::ParseStart("--start", grid.start);
    session.device.threads = sim::ParseThreads("--threads", run_.jobs);
    SearchOptions options{.keep = static_cast<size_t>(top_),
                          .exhaustive = exhaustive_,
                          .workers = session.device.threads,
                          .start = session.device.start};
    if (!budget_.empty()) options.budget = sim::ParseInteger("--budget", budget_, 1, INT32_MAX);

    const models::Platform platform = sim::LoadPlatform(session.platform, session.overrides);
    const models::Platform for_bounds = ForBounds(platform, options.start);
    const Space space = MakeSpace({grid.targets.begin() + 1, grid.targets.end()}, for_bounds);
    const SearchResult result = Search(space, platform, options);
    const Candidate& winner = space.candidates[result.measured.front().candidate];
    fmt::print("{}\nRun the winner:\n{}\n\nIts tiles in CATLASS:\n{}",
               Ranking(space, result, top_, for_bounds), RunCommand(winner, session),
               CatlassDeclarations(winner));
    std::fflush(stdout);
    return grid.no_check ? sim::kExitFine : Verify(winner, platform, session.device);
  }

  // The search ran without arithmetic and without the hazard checker.
  static int Verify(const Candidate& winner, const models::Platform& platform,
                    const sim::DeviceOptions& device) {
    sim::Session session(platform, {.device = device});
    RunBuiltin(builtin::FindBuiltin("matmul"), {winner.keys}, session);
    fmt::print(stderr, "{}", sim::FindingsText(session.device().findings().all()));
    if (const std::optional<sim::Check>& check = session.record().check) {
      fmt::print("\nThe winner {} the check against Eigen: {}\n",
                 check->passed ? "passes" : "FAILS",
                 check->passed ? fmt::format("max abs error {:.3g}", check->max_abs_error)
                               : check->detail);
    }
    return session.exit_status();
  }

  sweep::GridRun run_;
  int top_ = static_cast<int>(SearchOptions().keep);
  std::string budget_;
  bool exhaustive_ = false;
};

const bool kRegistered = cli::Register<TuneCommand>(
    "tune", "Find the fastest macros or arguments of a kernel, or the tiling of a matmul");

}  // namespace
}  // namespace aicsim::tune
