// Launches side by side on one chip.
#include <gmock/gmock.h>

#include <random>

#include "tests/models/chip/rig.h"

namespace aicsim::test {
namespace {

using isa::Pipe;
using models::Cycles;
using models::KernelType;
using models::LaunchOutcome;

constexpr Cycles kWork = 100000;

void Work() { core::Stall(kWork); }
Cycles End(const LaunchOutcome& outcome) { return outcome.begin + outcome.duration; }

TEST(Dispatcher, LaunchesThatFitRunSideBySide) {
  ChipRig rig;
  const Cycles alone = rig.Run(Work, 24).duration;
  rig.Submit(Work, 24);
  rig.Submit(Work, 24);
  rig.Submit(Work, 24, KernelType::kCube);
  const LaunchOutcome first = rig.chip.RunUntilALaunchEnds();
  EXPECT_EQ(first.duration, alone);
  EXPECT_EQ(rig.chip.RunUntilALaunchEnds().begin, first.begin);
  EXPECT_EQ(rig.chip.RunUntilALaunchEnds().begin, first.begin);
}

TEST(Dispatcher, BlocksTakeCoresAsTheyComeFree) {
  ChipRig rig;
  rig.Submit([] { core::Stall(10 * kWork); }, 40);
  const auto second = rig.Submit(Work, 24);
  const LaunchOutcome outcome = rig.chip.RunUntilALaunchEnds();
  EXPECT_EQ(outcome.id, second);
  EXPECT_NEAR(outcome.duration, 3 * kWork, 0.1 * kWork);
}

TEST(Dispatcher, AKernelWithCrossCoreFlagsWaitsForAllItsCores) {
  ChipRig rig;
  rig.Submit(Work, 40);
  rig.Submit(
      [] {
        core::CrossCoreSetFlag(0, Pipe::kMte3, 0);
        core::CrossCoreWaitFlag(0, Pipe::kMte3, 0);
      },
      24, KernelType::kMixVector);
  rig.chip.RunUntilALaunchEnds();
  const LaunchOutcome outcome = rig.chip.RunUntilALaunchEnds();
  EXPECT_GT(outcome.begin, kWork);
  EXPECT_EQ(Summarize(rig.findings.all()), "");
}

TEST(Dispatcher, NeighbouringBlocksShareAnAiCoreBesideAnotherLaunch) {
  ChipRig rig;
  rig.Submit(Work, 1);
  rig.Submit(
      [] {
        if (core::Block().block / 2 == 1) return;
        core::CrossCoreSetFlag(1, Pipe::kMte3, 0);
        core::CrossCoreWaitFlag(1, Pipe::kMte3, 0);
      },
      6, KernelType::kMixVector);
  EXPECT_LT(End(rig.chip.RunUntilALaunchEnds()), kWork);
  rig.chip.RunUntilALaunchEnds();
  EXPECT_EQ(Summarize(rig.findings.all()), "");
}

TEST(Dispatcher, ALaunchWaitsUntilItIsDue) {
  ChipRig rig;
  rig.Submit(Work, 1, KernelType::kVector, 1000);
  rig.Submit(Work, 1, KernelType::kVector, kWork / 2);
  rig.Submit(Work, 1, KernelType::kVector, 10 * kWork);
  for (const Cycles begin : {1000.0, kWork / 2, 10 * kWork})
    EXPECT_EQ(rig.chip.RunUntilALaunchEnds().begin, begin);
}

TEST(Dispatcher, MillisecondsMayPassWithoutAnEvent) {
  constexpr Cycles kLong = 1e7;
  ChipRig rig;
  EXPECT_NEAR(rig.Run([] { core::Stall(kLong); }, 1).duration, kLong, 0.01 * kLong);
}

TEST(Dispatcher, LaunchesSideBySideShareHbm) {
  ChipRig rig;
  const Cycles alone = rig.Run(rig.Stream(24, 64), 24).duration;
  rig.Submit(rig.Stream(24, 64), 24);
  rig.Submit(rig.Stream(24, 64), 24);
  for (int launch = 0; launch < 2; ++launch)
    EXPECT_NEAR(rig.chip.RunUntilALaunchEnds().duration / alone, 1.9, 0.15);
}

TEST(Dispatcher, ALaunchTakesTheSameTimeWhateverRanBefore) {
  ChipRig rig;
  const Cycles first = rig.Run(rig.Stream(48, 4), 48).duration;
  rig.Run([] { core::Stall(12345678.9); }, 3);
  EXPECT_EQ(rig.Run(rig.Stream(48, 4), 48).duration, first);
}

TEST(Dispatcher, AFaultEndsOnlyItsOwnLaunch) {
  ChipRig rig;
  std::mt19937 random(5);
  for (int round = 0; round < 40; ++round) {
    const auto stream = rig.Stream(60, 3);
    const auto blocks = static_cast<uint32_t>(1 + random() % 60);
    const auto culprit = static_cast<uint32_t>(random() % blocks);
    const auto delay = static_cast<Cycles>(random() % 20000);
    const auto faulty = rig.Submit(
        [&] {
          stream();
          if (core::Block().block != culprit) return;
          core::Stall(delay);
          if (round % 3 == 0) core::BarrierAll();
          if (round % 2 == 0) __builtin_trap();
          core::WaitFlag(Pipe::kMte2, Pipe::kVector, 0);
        },
        blocks);
    int ended = 0;
    rig.Submit(
        [&] {
          stream();
          ++ended;
        },
        60);
    for (int launch = 0; launch < 2; ++launch) {
      const LaunchOutcome outcome = rig.chip.RunUntilALaunchEnds();
      ASSERT_EQ(outcome.fault.has_value(), outcome.id == faulty) << round;
    }
    ASSERT_EQ(ended, 60);
  }
}

TEST(Chips, EachKeepsItsOwnTime) {
  ChipRig first;
  ChipRig second;
  first.Submit(Work, 1);
  second.Submit([] { core::Stall(2 * kWork); }, 1);
  const Cycles later = End(second.chip.RunUntilALaunchEnds());
  EXPECT_NEAR(later - End(first.chip.RunUntilALaunchEnds()), kWork, 1e-6);
}

}  // namespace
}  // namespace aicsim::test
