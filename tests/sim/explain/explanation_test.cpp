// Properties that hold for any kernel, on seeded random ones.
#include "sim/explain/explanation.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "kernel_operator.h"
#include "models/timing/cost_laws.h"
#include "sim/explain/page_selection.h"
#include "sim/explain/replay.h"
#include "sim/timeline/slices.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test_device.h"

namespace aicsim::explain {
namespace {

using AscendC::GlobalTensor;
using AscendC::LocalTensor;
using AscendC::TPosition;
using isa::Pipe;

constexpr uint32_t kElements = 4096;

// Its data races do not matter here.
void RandomKernel(uint32_t seed, int steps, half* memory) {
  std::mt19937 random(seed + core::Block().block);
  GlobalTensor<half> gm;
  gm.SetGlobalBuffer(memory);
  const auto buffer = [&] {
    return LocalTensor<half>(TPosition::VECCALC, random() % 4 * kElements * 2, kElements);
  };
  constexpr Pipe kPipes[] = {Pipe::kMte2, Pipe::kVector, Pipe::kMte3, Pipe::kScalar};
  for (int step = 0; step < steps; ++step) {
    const uint32_t count = 16 * (1 + random() % (kElements / 16));
    const uint32_t choice = random() % 40;
    if (choice < 9) {
      AscendC::DataCopy(buffer(), gm[random() % 64 * 16], count);
    } else if (choice < 18) {
      AscendC::Abs(buffer(), buffer(), count);
    } else if (choice < 25) {
      AscendC::DataCopy(gm[kElements], buffer(), count);
    } else if (choice < 34) {
      const Pipe from = kPipes[random() % 4];
      const Pipe to = kPipes[random() % 4];
      if (from == to) continue;
      core::SetFlag(from, to, 0);
      core::WaitFlag(from, to, 0);
    } else if (choice < 36) {
      core::Barrier(kPipes[random() % 3]);
    } else if (choice < 37) {
      core::BarrierAll();
    } else if (choice < 38) {
      gm.GetValue(random() % kElements);
    } else {
      core::SpendOperations(random() % 500);
    }
  }
}

struct RandomRun {
  RandomRun(uint32_t seed, int steps, uint32_t blocks, const std::filesystem::path& folder = {})
      : device(test::k2201, {}, {.check_hazards = false}), recording(device.platform(), folder) {
    device.RecordInto(recording);
    half* memory = device.Upload(std::vector<half>(2 * kElements));
    device.FindingsOf(
        models::KernelType::kVector, [&] { RandomKernel(seed, steps, memory); }, blocks);
  }

  const timeline::Launch& launch() const { return recording.launches().back(); }

  test::TestDevice device;
  timeline::Recording recording;
};

// One block, several, more blocks than cores, and more events than stay in memory.
constexpr std::pair<int, uint32_t> kSizes[] = {{300, 1}, {200, 5}, {20, 100}, {9000, 5}};

TEST(Explanation, CriticalPathAndEachPipeSumToTheLaunch) {
  uint32_t seed = 0;
  for (const auto& [steps, blocks] : kSizes) {
    const RandomRun run(++seed, steps, blocks);
    ASSERT_TRUE(run.launch().completed);
    const Explanation explanation = Explain(run.recording, run.launch());
    const Cycles cycles = run.device.launches().back().cycles;

    Cycles path = 0;
    for (const PathPart& part : explanation.critical_path) path += part.cycles;
    EXPECT_NEAR(path, cycles, 0.5);
    // The walk must reach the start by itself, not by calling what is left over launch time.
    const auto launch = std::ranges::find(explanation.critical_units, "launch", &Share::name);
    const models::Platform& platform = run.device.platform();
    EXPECT_LE(launch->cycles, 0.5 + BlockStart(platform, models::KernelType::kVector, 47) +
                                  2 * BlockTurnaround(platform) +
                                  LaunchTail(platform, models::KernelType::kVector, blocks));

    for (const PipeTime& pipe : explanation.pipes) {
      Cycles sum = pipe.busy;
      for (const Share& share : pipe.idle) sum += share.cycles;
      EXPECT_NEAR(sum, cycles, 1) << Name(pipe.pipe);
      EXPECT_NEAR(pipe.busy, run.device.launches().back().MeanBusy(pipe.pipe), 1)
          << Name(pipe.pipe);
    }
  }
}

TEST(Replay, WithoutAChangeEndsWhenTheRunDid) {
  uint32_t seed = 10;
  for (const auto& [steps, blocks] : kSizes) {
    const RandomRun run(++seed, steps, blocks);
    const Cycles tail = LaunchTail(run.device.platform(), models::KernelType::kVector, blocks);
    const Scenario unchanged(run.recording.operations().size());
    // A mark on an operation that never runs makes the replay follow the data as well.
    Scenario with_data_order = unchanged;
    with_data_order.push_back({.relaxed = true});
    for (const Cycles end : Replay(run.recording, run.launch(), {&unchanged, &with_data_order})) {
      EXPECT_NEAR(end + tail, run.launch().duration, 1e-5 * end);
    }
  }
}

TEST(Slices, NeverOverlapInALaneAndCoverEveryInstruction) {
  const RandomRun run(20, 9000, 5);
  std::map<std::pair<int, Pipe>, std::map<Cycles, Cycles>> lanes;
  uint64_t instructions = 0;
  const auto all = timeline::Selection::Parse(run.device.platform(), "", "");
  const uint64_t left_out =
      ForEachSlice(run.recording, run.launch(), all, [&](const timeline::Slice& slice) {
        lanes[{slice.record.core, slice.pipe()}][slice.begin] = slice.end;
        instructions += slice.pipe() != Pipe::kScalar;
      });
  EXPECT_EQ(left_out, 0);
  for (const auto& [lane, slices] : lanes) {
    Cycles free = 0;
    for (const auto& [begin, end] : slices) ASSERT_GE(begin + 0.01, std::exchange(free, end));
  }
  uint64_t issued = 0;
  for (const sim::CoreProfile& core : run.device.launches().back().cores) {
    for (int pipe = 1; pipe < isa::kPipeCount; ++pipe) issued += core.pipes[pipe].instructions;
  }
  EXPECT_EQ(instructions, issued);
}

TEST(Slices, EveryGapHasReasonsThatFillIt) {
  using timeline::WaitReason;
  uint32_t seed = 50;
  for (const auto& [steps, blocks] : kSizes) {
    const RandomRun run(++seed, steps, blocks);
    std::map<int, Cycles> starts;
    for (const timeline::BlockStart& block : run.launch().first_blocks)
      starts[block.core] = block.time;
    std::map<size_t, Cycles> lane_ends;
    std::set<WaitReason> reasons;
    ForEachSlice(run.recording, run.launch(), [&](const timeline::Slice& slice) {
      const bool is_first = !lane_ends.contains(slice.lane());
      Cycles explained = 0;
      for (const timeline::Wait& wait : slice.waits) {
        explained += wait.cycles;
        reasons.insert(wait.reason);
        if (wait.reason == WaitReason::kLaunch && blocks <= 5) {
          ASSERT_TRUE(is_first);
          ASSERT_NEAR(wait.cycles, starts[slice.record.core], 0.1);
        }
        if (wait.at == timeline::kNoOperation) continue;
        const timeline::Operation& call = run.recording.operations()[wait.at];
        if (wait.reason == WaitReason::kBarrier) ASSERT_TRUE(timeline::IsBarrier(call.kind));
        if (call.kind == models::EventKind::kWaitFlag && wait.reason != WaitReason::kFullQueue)
          ASSERT_EQ(wait.reason, timeline::WaitingFor(call.flag.from));
      }
      ASSERT_NEAR(explained, slice.begin - std::exchange(lane_ends[slice.lane()], slice.end), 0.1);
    });
    for (const WaitReason reason : {WaitReason::kLaunch, WaitReason::kBarrier, WaitReason::kNoWork,
                                    timeline::WaitingFor(Pipe::kMte2)}) {
      EXPECT_TRUE(reasons.contains(reason)) << Name(reason);
    }
  }
}

// A store waits while the scalar unit issues more events than program order holds back.
TEST(Slices, KeepTheirReasonsAroundAPipeThatIsHeldVeryLong) {
  constexpr Cycles kCode = 5000;
  test::TestDevice device(test::k2201, {}, {.check_hazards = false});
  timeline::Recording recording(device.platform(), {});
  device.RecordInto(recording);
  half* memory = device.Upload(std::vector<half>(kElements));
  device.FindingsOf(models::KernelType::kVector, [&] {
    GlobalTensor<half> gm;
    gm.SetGlobalBuffer(memory);
    const LocalTensor<half> tile(TPosition::VECCALC, 0, kElements);
    core::WaitFlag(Pipe::kVector, Pipe::kMte3, 0);
    core::SpendOperations(kCode);
    AscendC::DataCopy(gm, tile, 16);
    const auto fill_vector_queue = [&] {
      for (size_t i = 0; i < timeline::Recent<int>::kReach; ++i)
        AscendC::Abs(tile, tile, kElements);
    };
    fill_vector_queue();
    core::SetFlag(Pipe::kVector, Pipe::kMte3, 0);
    fill_vector_queue();
    AscendC::DataCopy(gm, tile, 16);
  });
  const timeline::Launch& launch = recording.launches().back();
  Cycles longest_code = 0;
  std::vector<std::map<std::string, Cycles>> stores;
  ForEachSlice(recording, launch, [&](const timeline::Slice& slice) {
    if (slice.kind == timeline::Slice::Kind::kScalarCode && slice.record.pipe == Pipe::kMte3)
      longest_code = std::max(longest_code, slice.end - slice.begin);
    if (slice.pipe() != Pipe::kMte3) return;
    stores.emplace_back();
    for (const timeline::Wait& wait : slice.waits) stores.back()[Name(wait.reason)] = wait.cycles;
  });
  EXPECT_GT(longest_code, kCode / 10);
  ASSERT_EQ(stores.size(), 2);
  EXPECT_GT(stores[0]["vector"], 0.45 * launch.duration);
  EXPECT_EQ(stores[0]["full queue"], 0);
  EXPECT_GT(stores[1]["full queue"], stores[1]["scalar"]);
}

TEST(FitSelection, DropsCoresAndThenTime) {
  const RandomRun run(30, 1000, 8);
  const auto all = timeline::Selection::Parse(run.device.platform(), "", "");
  const auto fit = [&](uint64_t most) {
    const timeline::Selection fitted = FitSelection(run.recording, run.launch(), all, 2, most);
    uint64_t shown = 0;
    ForEachSlice(run.recording, run.launch(), fitted, [&](const timeline::Slice&) { ++shown; });
    EXPECT_LE(shown, most);
    EXPECT_TRUE(fitted.groups[2]);
    return std::pair(fitted, shown);
  };
  const auto [whole, slices] = fit(1'000'000);
  EXPECT_TRUE(whole.is_whole_run());

  const timeline::Selection cores = fit(slices * 6 / 10).first;
  EXPECT_EQ(cores.Text(run.device.platform()), "cores 0,2");

  const auto [window, shown] = fit(slices / 10);
  EXPECT_LT(window.end, run.launch().duration);
  EXPECT_GT(shown, slices / 11);
}

TEST(Recording, AFolderThatCannotHoldTheEventsIsNamed) {
  const test::ScratchFolder scratch;
  const std::string file = scratch.Write("file", "");
  const RandomRun run(40, 9000, 5, file + "/events");
  const std::string message = test::Refusal([&] { Explain(run.recording, run.launch()); });
  EXPECT_NE(message.find("cannot keep the run's events in " + file), std::string::npos) << message;
}

}  // namespace
}  // namespace aicsim::explain
