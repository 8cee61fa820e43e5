#include "models/memory/memory_system.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "sim/io/platform_file.h"
#include "tests/support/test_device.h"

namespace aicsim::models {
namespace {

using isa::AccessKind;
using isa::Bursts;
using isa::Memory;
using isa::TransferForm;

constexpr uint64_t kMiB = 1 << 20;
constexpr Cycles kLater = 1e7;  // Long after everything before it has landed.

// Round numbers at 1 GHz, where GB/s are bytes per cycle.
Platform RoundPlatform() {
  static const Platform shipped = sim::LoadPlatform(test::k2201);
  Platform platform = shipped;
  platform.clock_mhz = 1000;
  platform.l2_bytes = 16 * kMiB;
  platform.l2_policy = {.line_bytes = 512, .sector_bytes = 512, .atomic_factor = 2};
  platform.l2 = {4096, 4096, 128, 200};
  platform.hbm = {1024, 512, 128, 440};
  const GmPath path{128, 10, 0, 64, 1};
  platform.gm = {path, path, path, path, path, path, {256, 1}, {64, 1}, {64, 1}, 512};
  return platform;
}

struct Move {
  uint64_t address = 0;
  Bursts bursts;
  AccessKind kind = AccessKind::kRead;
  TransferForm form = TransferForm::kPlain;
  bool bypass = false;
};

Cost Send(MemorySystem& memory, const Move& move, Cycles start, CoreId core = 0) {
  const bool read = move.kind == AccessKind::kRead;
  isa::Description description;
  description.pipe = read ? isa::Pipe::kMte2 : isa::Pipe::kMte3;
  description.work = isa::TransferWork{read ? Memory::kGm : Memory::kL1,
                                       read ? Memory::kL1 : Memory::kGm, move.form};
  description.Touch(move.kind, "gm",
                    {.address = isa::kGmBase + move.address, .bypass_l2 = move.bypass},
                    move.bursts);
  return memory.Transfer(core, description, start);
}

Cycles Total(const Cost& cost) { return cost.occupancy + cost.latency; }
float Lost(const Cost& cost, Penalty penalty) { return cost.lost[isa::Index(penalty)]; }

// The cost of `move` on an idle chip whose L2 holds its lines.
Cost Warm(const Move& move) {
  MemorySystem memory(RoundPlatform());
  Send(memory, move, 0);
  return Send(memory, move, kLater);
}

// When the last of `cores` moves lands, all begun at `start`, `spacing` bytes apart.
Cycles Together(MemorySystem& memory, Move move, int cores, uint64_t spacing, Cycles start) {
  Cycles last = 0;
  for (CoreId core = 0; core < cores; ++core, move.address += spacing) {
    last = std::max(last, Total(Send(memory, move, start, core)));
  }
  return last;
}

TEST(MemorySystem, AHitTakesThePortsTimeAndTheLatencyOfL2) {
  const Cost cost = Warm({0, {65536}});
  EXPECT_EQ(cost.occupancy, 65536 / 128);
  EXPECT_EQ(cost.latency, 200);
  EXPECT_EQ(cost.l2_hits, 128);
  for (const float lost : cost.lost) EXPECT_EQ(lost, 0);
}

TEST(MemorySystem, MissesComeOneWindowPerRoundTrip) {
  MemorySystem memory(RoundPlatform());
  const Cost cost = Send(memory, {0, {kMiB}}, 0);
  EXPECT_EQ(cost.l2_misses, 2048);
  EXPECT_EQ(Total(cost), 2048 / 64 * 640 + 64 * 4);
  EXPECT_NEAR(Lost(cost, Penalty::kL2Miss), Total(cost) - Total(Warm({0, {kMiB}})), 1);
}

TEST(MemorySystem, OneMissKeepsAShortTransferWaiting) {
  MemorySystem memory(RoundPlatform());
  Send(memory, {0, {3584}}, 0);
  EXPECT_EQ(Total(Send(memory, {0, {4096}}, kLater)), 4096 / 128 + 640);
}

TEST(MemorySystem, TransfersOfOnePipeOverlap) {
  MemorySystem memory(RoundPlatform());
  const Cost first = Send(memory, {0, {8192}}, 0);
  const Cost second = Send(memory, {kMiB, {8192}}, first.occupancy);
  EXPECT_EQ(first.occupancy + Total(second), 16384 / 128 + 640);
}

TEST(MemorySystem, ShortRowsEachTakeARequest) {
  const Cost cost = Warm({0, {32, 1024, 4096}});
  EXPECT_EQ(Total(cost), 1024 / 64 * 200 + 64);
  EXPECT_NEAR(Lost(cost, Penalty::kShortBurst), Total(cost) - Total(Warm({0, {32768}})), 1);
}

TEST(MemorySystem, AbuttingRowsMergeUnlessTheyAreConverted) {
  const Bursts rows{32, 1024, 32};
  EXPECT_EQ(Total(Warm({0, rows})), Total(Warm({0, {32768}})));
  const Cost converted = Warm({.bursts = rows, .form = TransferForm::kNd2Nz});
  EXPECT_EQ(Total(converted), 1024 / 64 * 200 + 64);
}

TEST(MemorySystem, AConversionOfFewRowsLeavesThePortPartlyIdle) {
  Platform platform = RoundPlatform();
  platform.gm.nd2nz.least_rows = 8;
  MemorySystem memory(platform);
  const Move move{.bursts = {4096, 2, 8192}, .form = TransferForm::kNd2Nz};
  Send(memory, move, 0);
  const Cost cost = Send(memory, move, kLater);
  EXPECT_EQ(cost.occupancy, 8 * 4096 / 128);
  EXPECT_EQ(Lost(cost, Penalty::kLayoutConversion), 6 * 4096 / 128);
}

TEST(MemorySystem, AMisalignedPitchCutsRowsIntoSmallerRequests) {
  const auto load = [](uint64_t pitch) {
    return Warm({.bursts = {512, 256, pitch}, .form = TransferForm::kNd2Nz});
  };
  EXPECT_EQ(Total(load(8192)), 256 * 4 + 200);
  EXPECT_EQ(Total(load(8192 + 128)), 256 * 4 / 64 * 200 + 64);
  const Cost worst = load(8192 + 64);
  EXPECT_EQ(Total(worst), 256 * 8 / 64 * 200 + 64);
  EXPECT_NEAR(Lost(worst, Penalty::kMisalignment), Total(worst) - Total(load(8192)), 1);
}

TEST(MemorySystem, CoresShareHbmAndThenL2) {
  MemorySystem memory(RoundPlatform());
  const Move move{0, {kMiB / 4}};
  EXPECT_EQ(Together(memory, move, 48, kMiB / 4, 0), 12 * kMiB / 1024 + 640);
  EXPECT_EQ(Together(memory, move, 48, kMiB / 4, kLater), 12 * kMiB / 4096 + 200);
}

TEST(MemorySystem, MissesHoldUpTheHitsOfOtherCores) {
  Platform platform = RoundPlatform();
  platform.l2_policy.miss_blocking = 1;
  MemorySystem memory(platform);
  Send(memory, {64 * kMiB, {kMiB / 4}}, 0);
  Together(memory, {0, {kMiB / 4}}, 47, kMiB / 4, kLater);
  EXPECT_EQ(Total(Send(memory, {64 * kMiB, {kMiB / 4}}, kLater, 47)),
            47 * kMiB / 4 / 1024 + kMiB / 4 / 4096 + 200);
}

TEST(MemorySystem, AShortTransferWaitsForItsOwnLengthOfEachLongOne) {
  MemorySystem memory(RoundPlatform());
  Together(memory, {0, {kMiB / 4}}, 47, kMiB / 4, 0);
  EXPECT_EQ(Total(Send(memory, {64 * kMiB, {1024}}, 0, 47)), 47 + 1 + 640);
}

TEST(MemorySystem, AWriteToL2WaitsForItsShareOfTheQueueAtHbm) {
  Platform platform = RoundPlatform();
  platform.l2_policy.write_blocking = 0.5;
  MemorySystem memory(platform);
  Together(memory, {0, {kMiB / 4}}, 47, kMiB / 4, 0);
  EXPECT_EQ(Total(Send(memory, {64 * kMiB, {1024}, AccessKind::kWrite}, 0, 47)), 47 * 0.5 + 200);
}

TEST(MemorySystem, AConversionFillsTheWindowWithFewerRequests) {
  Platform platform = RoundPlatform();
  platform.gm.nd2nz.request_slots = 2;
  MemorySystem memory(platform);
  const Move move{.bursts = {512, 2048, 1024}, .form = TransferForm::kNd2Nz};
  EXPECT_EQ(Total(Send(memory, move, 0)), 2048 / 32 * 640 + 32 * 4);
  const Cost warm = Send(memory, move, kLater);
  EXPECT_NEAR(Lost(warm, Penalty::kLayoutConversion), Total(warm) - (2048 * 4 + 200), 100);
}

TEST(MemorySystem, AMisalignedStreamNeverBeatsAnAlignedOne) {
  for (const char* name : {test::k2201, test::k3510}) {
    const auto stream = [&](uint64_t address, uint64_t bytes) {
      MemorySystem memory(sim::LoadPlatform(name));
      Cycles now = 0;
      for (uint64_t at = 0; at < kMiB; at += bytes) {
        now += Total(Send(memory, {address + at, {bytes}}, now));
      }
      return now;
    };
    for (const uint64_t bytes : {1024, 4096, 65536}) {
      EXPECT_GE(stream(32, bytes), stream(0, bytes)) << name << " " << bytes;
      EXPECT_GE(stream(0, bytes - 32), stream(0, bytes)) << name << " " << bytes;
    }
  }
}

TEST(MemorySystem, TheFirstTransfersOfALaunchAreLate) {
  Platform platform = RoundPlatform();
  platform.gm.first_access_ns = 1000;
  platform.gm.first_access_core_ns = 50;
  MemorySystem memory(platform);
  EXPECT_EQ(memory.FirstAccessDelay(5, 0), 1000);
  EXPECT_EQ(memory.FirstAccessDelay(5, 400), 600);
  EXPECT_EQ(memory.FirstAccessDelay(0, 700), 350);
  EXPECT_EQ(memory.FirstAccessDelay(1, kLater), 0);
  memory.BeginLaunch();
  EXPECT_EQ(memory.FirstAccessDelay(0, 0), 1000);
}

TEST(MemorySystem, WriteBacksTakeHbmTimeFromReads) {
  MemorySystem memory(RoundPlatform());
  Send(memory, {64 * kMiB, {16 * kMiB}, AccessKind::kWrite}, 0);
  EXPECT_EQ(Together(memory, {0, {kMiB / 4}}, 48, kMiB / 4, kLater),
            12 * kMiB / 1024 + 12 * kMiB / 512 + 640);
}

TEST(MemorySystem, ABypassedReadMissesEveryTime) {
  const Move move{.bursts = {65536}, .bypass = true};
  EXPECT_EQ(Warm(move).l2_misses, 128);
  EXPECT_EQ(Total(Warm(move)), 2 * 640 + 64 * 4);
}

TEST(MemorySystem, AnAtomicWriteFetchesItsLinesAndUsesL2Twice) {
  const auto write = [](AccessKind kind, Cycles start, MemorySystem& memory) {
    return Together(memory, {0, {kMiB / 4}, kind}, 48, kMiB / 4, start);
  };
  MemorySystem plain(RoundPlatform());
  MemorySystem atomic(RoundPlatform());
  EXPECT_EQ(write(AccessKind::kWrite, 0, plain), 12 * kMiB / 4096 + 200);
  EXPECT_EQ(write(AccessKind::kAtomic, 0, atomic), 12 * kMiB / 1024 + 640);
  EXPECT_EQ(write(AccessKind::kAtomic, kLater, atomic), 2 * 12 * kMiB / 4096 + 200);
}

TEST(MemorySystem, ALineThatIsOnItsWayIsNoQuickHit) {
  MemorySystem memory(RoundPlatform());
  const Cost leader = Send(memory, {0, {kMiB}}, 0, 0);
  const Cost follower = Send(memory, {0, {kMiB}}, 10, 3);
  EXPECT_EQ(follower.l2_misses, 0);
  EXPECT_EQ(10 + Total(follower), Total(leader));
}

TEST(MemorySystem, CoresOnTheSameLinesAtOnceConflict) {
  Platform platform = RoundPlatform();
  platform.l2.same_address_cycles = 0.5;
  MemorySystem memory(platform);
  const Move move{0, {kMiB / 4}};
  Send(memory, move, 0);
  EXPECT_EQ(Together(memory, move, 48, 0, kLater), 12 * kMiB / 4096 + 47 * 512 / 2 + 200);
  EXPECT_GT(Lost(Send(memory, move, kLater, 48), Penalty::kSameAddress), 0);
  EXPECT_EQ(Lost(Send(memory, move, 2 * kLater, 49), Penalty::kSameAddress), 0);
}

TEST(MemorySystem, HostWritesStayInL2OnlyOnAWarmStart) {
  for (const bool warm : {false, true}) {
    Platform platform = RoundPlatform();
    platform.l2_policy.warm_start = warm;
    MemorySystem memory(platform);
    Send(memory, {0, {4096}}, 0);
    memory.HostWrite({isa::kGmBase, isa::kGmBase + 8192});
    memory.BeginLaunch();
    EXPECT_EQ(Send(memory, {0, {8192}}, 0).l2_hits, warm ? 16 : 0);
    memory.BeginLaunch();
    EXPECT_EQ(Send(memory, {0, {8192}}, 0).l2_hits, 16);
  }
}

TEST(MemorySystem, AScalarLinePaysTheLatencyOfWhereItLies) {
  MemorySystem memory(RoundPlatform());
  EXPECT_EQ(Total(memory.ScalarLine(0, isa::kGmBase, false, 0)), 640);
  EXPECT_EQ(Total(memory.ScalarLine(0, isa::kGmBase + 64, false, kLater)), 200);
}

TEST(MemorySystem, NoTransferBeatsItsPortOrLosesMoreThanItTook) {
  const Platform platform = sim::LoadPlatform(test::k2201);
  MemorySystem memory(platform);
  std::mt19937 random(11);
  Cycles now = 0;
  for (int step = 0; step < 3000; ++step) {
    const uint64_t length = 1 + random() % 3000;
    const Move move{random() % kMiB,
                    {length, static_cast<uint32_t>(1 + random() % 40), length + random() % 3 * 500},
                    random() % 2 == 0 ? AccessKind::kRead : AccessKind::kWrite,
                    random() % 2 == 0 ? TransferForm::kPlain : TransferForm::kNd2Nz,
                    random() % 4 == 0};
    const Cost cost = Send(memory, move, now += random() % 50, static_cast<CoreId>(random() % 72));
    const Cycles port =
        static_cast<double>(move.bursts.bytes()) / platform.gm.gm_to_l1.bytes_per_cycle;
    ASSERT_GE(cost.occupancy, port);
    ASSERT_GE(cost.latency, 0);
    ASSERT_GE(std::ranges::min(cost.lost), 0);
    ASSERT_LE(std::accumulate(cost.lost.begin(), cost.lost.end(), 0.0), Total(cost) - port);
  }
}

}  // namespace
}  // namespace aicsim::models
