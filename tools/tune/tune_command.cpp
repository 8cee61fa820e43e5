// aicsim tune matmul m= n= k= ...
#include <fmt/core.h>

#include <cstdio>

#include "isa/errors.h"
#include "sim/io/summary.h"
#include "sim/io/user_text.h"
#include "tools/cli/command.h"
#include "tools/tune/report.h"
#include "tools/tune/search.h"
#include "tools/tune/space.h"

namespace aicsim::tune {
namespace {

class TuneCommand : public cli::Command {
 public:
  std::vector<cli::Option> Options() override {
    std::vector<cli::Option> options = {
        {"kernel", &kernel_, "The kernel to tune: matmul", true},
        {"keys", &keys_,
         "The problem, as for run; a template, tile or swizzle given here is fixed"},
        {"--top", &top_, "How many of the best to find and show"},
        {"--budget", &budget_, "The most candidates to simulate"},
        {"--exhaustive", &exhaustive_, "Simulate every candidate, without pruning"},
        {"--threads", &threads_, "Simulations at a time (default: every host core)"},
        {"--no-check", &no_check_, "Do not run the winner with numerics"}};
    for (cli::Option& option : cli::PlatformOptions(session_)) options.push_back(std::move(option));
    return options;
  }

  int Run() override {
    sim::FindName("kernel to tune", kernel_, {"matmul"});
    if (top_ < 1 || budget_ < 1) throw InputError("--top and --budget must be at least 1");
    if (threads_ < 0) throw InputError("--threads must not be negative");
    const models::Platform platform = sim::LoadPlatform(session_.platform, session_.overrides);
    const Space space = MakeSpace(keys_, platform);
    const SearchResult result =
        Search(space, platform,
               {static_cast<size_t>(top_), static_cast<size_t>(budget_), exhaustive_, threads_});
    const Candidate& winner = space.candidates[result.measured.front().candidate];
    fmt::print("{}\nRun the winner:\n{}\n\nIts tiles in CATLASS:\n{}",
               Ranking(space, result, top_, platform), RunCommand(winner, session_),
               CatlassDeclarations(winner));
    std::fflush(stdout);
    return no_check_ ? sim::kExitFine : Verify(winner, platform);
  }

 private:
  // The search ran without arithmetic and without the hazard checker.
  int Verify(const Candidate& winner, const models::Platform& platform) const {
    sim::Session session(platform, {.device = {.threads = threads_}});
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

  std::string kernel_;
  Keys keys_;
  sim::SessionOptions session_;
  int top_ = static_cast<int>(SearchOptions().keep);
  int budget_ = static_cast<int>(SearchOptions().budget);
  int threads_ = 0;
  bool exhaustive_ = false;
  bool no_check_ = false;
};

const bool kRegistered = cli::Register<TuneCommand>("tune", "Search templates, tiles and swizzles");

}  // namespace
}  // namespace aicsim::tune
