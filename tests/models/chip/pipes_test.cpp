// When things happen inside a core and between cores, against closed forms.
#include <gmock/gmock.h>

#include "models/timing/cost_laws.h"
#include "tests/support/probe.h"
#include "tests/support/test_device.h"

namespace aicsim::test {
namespace {

using isa::Memory;
using isa::Pipe;
using models::EventKind;
using models::KernelType;
using testing::HasSubstr;

constexpr double kTolerance = 1e-6;

Probe VectorOp(uint32_t repeats, uint64_t address = 0) {
  return {.pipe = Pipe::kVector,
          .target = OnChip(Memory::kUb, address, {32}),
          .work = isa::VectorWork{.repeats = repeats}};
}

Probe Mmad(isa::UnitFlag flag) {
  return {.pipe = Pipe::kCube,
          .target = OnChip(Memory::kL0c, 0, {65536}),
          .work = isa::CubeWork{isa::ElementType::kF16, 128, 128, 256},
          .unit_flag = flag};
}

Probe Fixpipe(void* gm, isa::UnitFlag flag) {
  Probe probe = Transfer(Pipe::kFixpipe, OnChip(Memory::kL0c, 0, {65536}), InGm(gm, {65536}));
  probe.unit_flag = flag;
  return probe;
}

struct Bench : TestDevice {
  explicit Bench(const std::string& platform = k2201,
                 const std::vector<std::string>& overrides = {})
      : TestDevice(platform, overrides) {
    AddObserver(log);
  }
  std::vector<EventLog::Entry> Instructions() const { return log.Of(EventKind::kInstruction); }

  EventLog log;
};

TEST(Pipes, InstructionsOverlapUntilABarrier) {
  Bench bench;
  bench.RunVector([] {
    core::Issue(VectorOp(200, 0));
    core::Issue(VectorOp(200, 32));
    core::Barrier(Pipe::kVector);
    core::Issue(VectorOp(200, 64));
  });
  const auto ops = bench.Instructions();
  ASSERT_GT(ops[0].cost.latency, 0);
  EXPECT_NEAR(ops[1].start, ops[0].released(), kTolerance);
  EXPECT_NEAR(ops[2].start, ops[1].end() + bench.platform().sync.barrier_cycles, kTolerance);
}

constexpr isa::Operand kWord{.address = 4096, .memory = Memory::kUb};

TEST(Ub, AScalarLoadWaitsForTheVectorUnitToPause) {
  Bench bench;
  bench.RunVector([] {
    uint32_t value = 0;
    core::Store(kWord, &value, sizeof(value));
    core::Issue(VectorOp(200, 0));
    core::Issue(VectorOp(200, 32));
    core::Load(kWord, &value, sizeof(value));
    core::Load(kWord, &value, sizeof(value));
  });
  const auto accesses = bench.log.Of(EventKind::kScalarAccess);
  const models::ScalarTiming& scalar = bench.platform().scalar;
  EXPECT_NEAR(accesses[1].end(), bench.Instructions()[1].end() + scalar.ub_load_cycles, kTolerance);
  EXPECT_NEAR(accesses[2].cost.occupancy, scalar.ub_access_cycles, kTolerance);
}

TEST(Ub, AScalarLoadPassesAVectorUnitThatOnlyWaits) {
  Bench bench;
  bench.RunVector([] {
    uint32_t value = 0;
    core::Store(kWord, &value, sizeof(value));
    core::WaitFlag(Pipe::kScalar, Pipe::kVector, 0);
    core::Issue(VectorOp(200));
    core::SpendCycles(100);
    core::Load(kWord, &value, sizeof(value));
    core::SetFlag(Pipe::kScalar, Pipe::kVector, 0);
  });
  EXPECT_NEAR(bench.log.Of(EventKind::kScalarAccess)[1].cost.occupancy,
              bench.platform().scalar.ub_load_cycles, kTolerance);
}

TEST(Ub, ALoadAndTheVectorUnitShareIt) {
  constexpr uint64_t kBytes = 16384;
  struct Times {
    double load = 0;
    double vector = 0;
  };
  // The second run of vector work pays what the first one lost.
  const auto time = [](const char* platform, bool together) {
    TestDevice device(platform, {}, {.start = models::Start::kWarm});
    EventLog log;
    device.AddObserver(log);
    const uint8_t* gm = device.Upload(std::vector<uint8_t>(kBytes));
    device.RunVector([&] {
      for (uint64_t i = 0; i < 8; ++i) core::Issue(VectorOp(250, 32 * i));
      if (!together) core::BarrierAll();
      core::Issue(Transfer(Pipe::kMte2, InGm(gm, {kBytes}), OnChip(Memory::kUb, 4096, {kBytes})));
      core::BarrierAll();
      core::Issue(VectorOp(250));
    });
    Times times;
    for (const auto& op : log.Of(EventKind::kInstruction))
      (op.pipe == Pipe::kMte2 ? times.load : times.vector) += op.cost.occupancy;
    return times;
  };
  const double meeting = TestDevice().platform().ub_banks.read_write_cycles;
  EXPECT_NEAR(time(k2201, true).load, (1 + meeting) * time(k2201, false).load, kTolerance);
  EXPECT_NEAR(time(k2201, true).vector, time(k2201, false).vector, kTolerance);
  EXPECT_NEAR(time(k3510, true).load, time(k3510, false).load, kTolerance);
  EXPECT_NEAR(time(k3510, true).vector, time(k3510, false).vector + kBytes / 256.0, kTolerance);
}

TEST(Pipes, AFlagHoldsItsTargetButNotItsSource) {
  Bench bench;
  void* gm = bench.Allocate(32);
  bench.RunVector([&] {
    core::Issue(VectorOp(200, 0));
    core::SetFlag(Pipe::kVector, Pipe::kMte3, 0);
    core::Issue(VectorOp(200, 32));
    core::WaitFlag(Pipe::kVector, Pipe::kMte3, 0);
    core::Issue(Transfer(Pipe::kMte3, OnChip(Memory::kUb, 0, {32}), InGm(gm, {32})));
  });
  const auto ops = bench.Instructions();
  EXPECT_NEAR(ops[1].start, ops[0].released(), kTolerance);
  EXPECT_NEAR(ops[2].start, ops[0].end() + bench.platform().sync.flag_cycles, kTolerance);
}

TEST(Pipes, AWaitMayBeIssuedBeforeItsSet) {
  Bench bench;
  bench.RunVector([] {
    core::WaitFlag(Pipe::kVector, Pipe::kMte3, 2);
    core::Issue(VectorOp(200));
    core::SetFlag(Pipe::kVector, Pipe::kMte3, 2);
  });
  EXPECT_NEAR(bench.log.Of(EventKind::kWaitFlag)[0].start,
              bench.log.Of(EventKind::kSetFlag)[0].end(), kTolerance);
}

TEST(Pipes, AFullQueueStallsIssueUntilItsOldestEntryStarts) {
  constexpr size_t kDepth = 4;
  Bench bench(k2201, {"vector.queue_depth=4"});
  bench.RunVector([] {
    for (uint64_t i = 0; i < 12; ++i) core::Issue(VectorOp(250, 64 * i));
  });
  const auto ops = bench.Instructions();
  EXPECT_LT(ops[kDepth].issued, ops[0].released());
  for (size_t i = kDepth + 1; i < ops.size(); ++i)
    EXPECT_NEAR(ops[i].issued, ops[i - kDepth].start, kTolerance);
}

TEST(Pipes, TheLaunchLastsUntilTheLastWriteHasLanded) {
  Bench bench;
  const sim::LaunchProfile launch = bench.RunVector([] { core::Issue(VectorOp(100)); });
  const models::Platform& platform = bench.platform();
  const auto op = bench.Instructions()[0];
  EXPECT_NEAR(op.start, BlockStart(platform, KernelType::kVector, 0) + platform.scalar.issue_cycles,
              kTolerance);
  EXPECT_NEAR(launch.cycles, op.end() + LaunchTail(platform, KernelType::kVector, 1), kTolerance);
  EXPECT_NEAR(launch.MeanBusy(Pipe::kVector), op.end() - op.start, kTolerance);
}

TEST(Pipes, TheUnitFlagLetsFixpipeTrailTheMmad) {
  Bench bench;
  auto* gm = static_cast<std::byte*>(bench.Allocate(131072));
  bench.RunCube([&] {
    for (std::byte* tile : {gm, gm + 65536}) {
      core::Issue(Mmad(isa::UnitFlag::kFlip));
      core::Issue(Fixpipe(tile, isa::UnitFlag::kFlip));
    }
  });
  const auto ops = bench.Instructions();
  const double lag = bench.platform().sync.unit_flag_cycles;
  EXPECT_NEAR(ops[1].start, ops[0].start + lag, kTolerance);
  EXPECT_GE(ops[1].released() + kTolerance, ops[0].released() + lag);
  EXPECT_LT(ops[2].start, ops[1].released());
  EXPECT_GE(ops[2].released() + kTolerance, ops[1].released() + lag);
}

TEST(Pipes, AutoSyncSeparatesOnlyDependentVectorInstructions) {
  for (const bool auto_sync : {true, false}) {
    Bench bench;
    const auto body = [] {
      for (const uint64_t address : {0, 64, 0}) core::Issue(VectorOp(100, address));
    };
    bench.Launch({.vector = {body}, .auto_sync = auto_sync}, 1);
    const auto ops = bench.Instructions();
    EXPECT_LT(ops[1].start, ops[0].end());
    EXPECT_EQ(ops[2].start >= ops[1].end(), auto_sync);
    EXPECT_EQ(bench.findings().has_error(), !auto_sync);
  }
}

TEST(Pipes, AMutexIsGrantedInProgramOrder) {
  Bench bench(k3510);
  void* gm = bench.Allocate(32);
  bench.RunVector([&] {
    core::Lock(Pipe::kVector, 3);
    core::Issue(VectorOp(200));
    core::Unlock(Pipe::kVector, 3);
    core::Lock(Pipe::kMte3, 3);
    core::Issue(Transfer(Pipe::kMte3, OnChip(Memory::kUb, 0, {32}), InGm(gm, {32})));
    core::Unlock(Pipe::kMte3, 3);
  });
  const auto ops = bench.Instructions();
  EXPECT_NEAR(ops[1].start, ops[0].end() + bench.platform().sync.flag_cycles, kTolerance);
}

TEST(Pipes, AFlagLeftSetServesTheNextLaunch) {
  Bench bench;
  EXPECT_THAT(Summarize(bench.FindingsOf(KernelType::kVector,
                                         [] { core::SetFlag(Pipe::kVector, Pipe::kMte2, 1); })),
              HasSubstr("warning flag"));
  bench.RunVector([] { core::WaitFlag(Pipe::kVector, Pipe::kMte2, 1); });
}

TEST(Cores, BlocksBeyondTheCoreCountWaitForAFreeCore) {
  Bench bench;
  const auto cores = static_cast<uint32_t>(bench.platform().cores(isa::CoreKind::kVector));
  std::vector<int> runs(cores + 1);
  const auto launch = bench.RunVector(
      [&] {
        ++runs.at(core::Block().block);
        core::Issue(VectorOp(250));
      },
      cores + 1);
  EXPECT_THAT(runs, testing::Each(1));
  EXPECT_EQ(launch.cores.size(), cores);
  const auto ops = bench.Instructions();
  ASSERT_EQ(ops[1].core, ops[0].core);
  EXPECT_NEAR(
      ops[1].start,
      ops[0].end() + BlockTurnaround(bench.platform()) + bench.platform().scalar.issue_cycles,
      kTolerance);
}

TEST(Cores, ABarrierOverAllCoresReleasesWithItsLastSet) {
  Bench bench;
  bench.Run(
      KernelType::kMixVector,
      [] {
        core::Issue(VectorOp(core::Block().block == 2 ? 255 : 1));
        core::CrossCoreSetFlag(0, Pipe::kVector, 5);
        core::CrossCoreWaitFlag(0, Pipe::kScalar, 5);
      },
      4);
  double last = 0;
  for (const auto& set : bench.log.Of(EventKind::kCrossCoreSet)) last = std::max(last, set.end());
  const auto waits = bench.log.Of(EventKind::kCrossCoreWait);
  ASSERT_EQ(waits.size(), 4U);
  for (const auto& wait : waits) EXPECT_NEAR(wait.start, last, kTolerance);
}

TEST(Cores, ACrossCoreWaitStopsAllIssueOnlyOn2201) {
  for (const char* platform : {k2201, k3510}) {
    Bench bench(platform);
    bench.Run(KernelType::kMix1To2, [] {
      if (core::Target().core == isa::CoreKind::kCube) {
        core::Issue(Mmad(isa::UnitFlag::kOff));
        return core::CrossCoreSetFlag(2, Pipe::kCube, 0);
      }
      core::CrossCoreWaitFlag(2, Pipe::kMte2, 0);
      core::Issue(VectorOp(1));
    });
    const auto ops = bench.Instructions();
    ASSERT_EQ(ops.size(), 3U);
    EXPECT_EQ(ops[1].start > ops[0].end(), platform == k2201);
  }
}

TEST(Cores, Mode4PairsTheCubeWithOneVectorCore) {
  Bench bench(k3510);
  const auto findings = bench.FindingsOf(KernelType::kMix1To2, [] {
    if (core::Target().core == isa::CoreKind::kCube)
      return core::CrossCoreSetFlag(4, Pipe::kFixpipe, 16 + 3);
    core::CrossCoreWaitFlag(4, Pipe::kVector, 3);
  });
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].kind, isa::FaultKind::kDeadlock);
  EXPECT_EQ(findings[0].core, "core0.veccore0");
}

TEST(Cores, EachBlockHasItsOwnBlockLocalVariables) {
  TestDevice device;
  uint32_t variable = 7;
  std::vector<uint32_t> seen(60);
  const auto body = [&] {
    variable += core::Block().block;
    core::Issue(Transfer(Pipe::kMte2, InGm(reinterpret_cast<void*>(isa::kGmBase), {32}),
                         OnChip(Memory::kUb, 0, {32})));
    core::BarrierAll();
    seen[core::Block().block] = variable;
  };
  device.Allocate(32);
  device.Launch({.vector = {body, std::as_writable_bytes(std::span(&variable, 1))}}, 60);
  for (uint32_t block = 0; block < 60; ++block) EXPECT_EQ(seen[block], 7 + block);
  EXPECT_EQ(variable, 7U);
}

}  // namespace
}  // namespace aicsim::test
