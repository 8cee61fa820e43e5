// Drops each flag and each barrier of the built-in kernels in turn. The checker must report the
// removal, unless the naive oracle finds that everything is still ordered without it.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <tuple>

#include "kernels/builtin/builtin.h"
#include "sim/io/user_text.h"
#include "tests/sim/checker/naive_races.h"
#include "tests/support/test_device.h"

namespace aicsim::test {
namespace {

using models::EventKind;

// All sets and waits of one flag on one kind of core, or the barriers of one source line.
using Mutation = std::tuple<EventKind, isa::CoreKind, isa::Pipe, isa::Pipe, int, models::SiteId>;

std::optional<Mutation> MutationOf(const models::Event& event) {
  const isa::CoreKind core = models::KindOf(event.core);
  if (event.automatic) return std::nullopt;
  switch (event.kind) {
    case EventKind::kSetFlag:
    case EventKind::kWaitFlag:
      return Mutation{EventKind::kSetFlag, core, event.flag.from, event.flag.to, event.flag.id, 0};
    case EventKind::kCrossCoreSet:
    case EventKind::kCrossCoreWait:
      return Mutation{EventKind::kCrossCoreSet, {}, {}, {}, event.flag.id, 0};
    case EventKind::kBarrier:
    case EventKind::kBarrierAll:
      return Mutation{event.kind, core, event.pipe, event.pipe, 0, event.site};
    default:
      return std::nullopt;
  }
}

std::vector<models::Finding> RunWithout(const std::optional<Mutation>& dropped,
                                        const std::string& platform, const std::string& command,
                                        EventLog& log) {
  sim::SessionOptions options{.platform = platform, .device = {.timing_only = true}, .quiet = true};
  if (dropped)
    options.device.drops_sync = [&](const models::Event& event) {
      return MutationOf(event) == dropped;
    };
  sim::Session session(options);
  session.device().AddObserver(log);
  const std::vector<std::string> words = sim::Split(command, " ");
  RunBuiltin(builtin::FindBuiltin(words[0]), {{words.begin() + 1, words.end()}}, session);
  return session.device().findings().all();
}

void MutateEach(const std::string& platform, const std::string& command) {
  SCOPED_TRACE(command + " on " + platform);
  EventLog log;
  ASSERT_EQ(Summarize(RunWithout(std::nullopt, platform, command, log)), "");
  ASSERT_TRUE(NaiveRaces(log, true).empty());
  std::set<Mutation> mutations;
  for (const models::Event& event : log.events) {
    if (const auto mutation = MutationOf(event)) mutations.insert(*mutation);
  }
  size_t reported = 0;
  for (const Mutation& mutation : mutations) {
    const std::vector<models::Finding> findings = RunWithout(mutation, platform, command, log);
    const bool races = std::any_of(
        findings.begin(), findings.end(),
        [](const models::Finding& finding) { return finding.kind == isa::FaultKind::kRace; });
    const auto& [kind, core, from, to, id, site] = mutation;
    EXPECT_EQ(races, !NaiveRaces(log, true).empty())
        << fmt::format("without {} {}_{} {}\n", Name(models::Event{.kind = kind}), ManualName(from),
                       ManualName(to), id)
        << Summarize(findings);
    reported += static_cast<size_t>(races);
  }
  EXPECT_GT(reported, 0U);
  fmt::print("{:17} {:3} reported, {:3} redundant: {}\n", platform, reported,
             mutations.size() - reported, command);
}

TEST(Mutation, EveryRemovalIsReportedOrRedundant) {
  const std::string matmul = "matmul m=200 n=200 k=400 blocks=2 l1=64x64x128 l0=64x64x64 template=";
  std::vector<std::string> commands = {"add n=4096 blocks=2", "gelu n=40000 blocks=1",
                                       "softmax m=400 n=300 blocks=1", matmul + "basic bias=true",
                                       "matmul m=32 n=32 k=128 template=small"};
  for (const char* name : {"padding", "optimized", "splitk", "preload", "padding_splitk",
                           "full_load_a", "single_core_splitk"}) {
    commands.push_back(matmul + name);
  }
  for (const char* platform : {k2201, k3510}) {
    for (const std::string& command : commands) MutateEach(platform, command);
  }
}

}  // namespace
}  // namespace aicsim::test
