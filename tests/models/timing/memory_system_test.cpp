// L2 and HBM on a bench of their own.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "models/memory/hbm.h"
#include "models/memory/l2.h"
#include "models/simulation_context.h"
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
constexpr Cycles kTick = 0.01;  // SystemC's time is in whole picoseconds.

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

class Bench {
 public:
  explicit Bench(Platform platform = RoundPlatform()) : platform_(std::move(platform)) {
    l2_.socket.bind(hbm_.socket);
    context_.EndElaboration();
  }

  L2& l2() { return l2_; }

  // The cost is there after Run. With `scalar`, the move is a line of the data cache.
  const Cost& Offer(const Move& move, Cycles start, CoreId core = 0, bool scalar = false) {
    const bool read = move.kind == AccessKind::kRead;
    Sender& sender = senders_.emplace_back();
    sender.work = {read ? Memory::kGm : Memory::kL1, read ? Memory::kL1 : Memory::kGm, move.form};
    sender.access = {.at = {.address = isa::kGmBase + move.address, .bypass_l2 = move.bypass},
                     .bursts = move.bursts,
                     .kind = move.kind};
    sender.window_free = &windows_[{core, read}];
    l2_.Submit({.core = core,
                .accesses = {&sender.access, 1},
                .work = scalar ? nullptr : &sender.work,
                .start = start,
                .window_free = *sender.window_free},
               sender);
    return sender.cost;
  }
  void Run() { sc_core::sc_start(); }

  Cost Send(const Move& move, Cycles start, CoreId core = 0, bool scalar = false) {
    const Cost& cost = Offer(move, start, core, scalar);
    Run();
    return cost;
  }

 private:
  struct Sender final : L2::Client {
    isa::TransferWork work;
    isa::Access access;
    Cycles* window_free = nullptr;
    Cost cost;

    void OnServed(const GmAnswer& answer) override {
      cost = answer.cost;
      *window_free = answer.window_free;
    }
  };

  Platform platform_;
  SimulationContext context_;
  Timebase timebase_{platform_};
  GlobalMemory gm_{kMiB};
  Translation translation_{platform_, gm_, Start::kWarm};
  L2 l2_{"l2", platform_, timebase_, translation_, true};
  Hbm hbm_{"hbm", platform_, timebase_};
  std::deque<Sender> senders_;
  std::map<std::pair<CoreId, bool>, Cycles> windows_;
};

Cycles Total(const Cost& cost) { return cost.occupancy + cost.latency; }
float Lost(const Cost& cost, Penalty penalty) { return cost.lost[isa::Index(penalty)]; }

// The cost of `move` on an idle chip whose L2 holds its lines.
Cost Warm(const Move& move) {
  Bench memory;
  memory.Send(move, 0);
  return memory.Send(move, kLater);
}

// Offers one move for each of `cores`, all at `start`, `spacing` bytes apart.
std::vector<const Cost*> Crowd(Bench& memory, Move move, int cores, uint64_t spacing,
                               Cycles start) {
  std::vector<const Cost*> costs;
  for (CoreId core = 0; core < cores; ++core, move.address += spacing)
    costs.push_back(&memory.Offer(move, start, core));
  return costs;
}

// When the last of them lands.
Cycles Together(Bench& memory, const Move& move, int cores, uint64_t spacing, Cycles start) {
  const std::vector<const Cost*> costs = Crowd(memory, move, cores, spacing, start);
  memory.Run();
  Cycles last = 0;
  for (const Cost* cost : costs) last = std::max(last, Total(*cost));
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
  Bench memory;
  const Cost cost = memory.Send({0, {kMiB}}, 0);
  EXPECT_EQ(cost.l2_misses, 2048);
  EXPECT_EQ(Total(cost), 2048 / 64 * 640 + 64 * 4);
  EXPECT_NEAR(Lost(cost, Penalty::kL2Miss), Total(cost) - Total(Warm({0, {kMiB}})), 1);
}

TEST(MemorySystem, OneMissKeepsAShortTransferWaiting) {
  Bench memory;
  memory.Send({0, {3584}}, 0);
  EXPECT_EQ(Total(memory.Send({0, {4096}}, kLater)), 4096 / 128 + 640);
}

TEST(MemorySystem, TransfersOfOnePipeOverlap) {
  Bench memory;
  const Cost first = memory.Send({0, {8192}}, 0);
  const Cost second = memory.Send({kMiB, {8192}}, first.occupancy);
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
  Bench memory(platform);
  const Move move{.bursts = {4096, 2, 8192}, .form = TransferForm::kNd2Nz};
  memory.Send(move, 0);
  const Cost cost = memory.Send(move, kLater);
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
  Bench memory;
  const Move move{0, {kMiB / 4}};
  EXPECT_NEAR(Together(memory, move, 48, kMiB / 4, 0), 12.0 * kMiB / 1024 + 640, kTick);
  EXPECT_NEAR(Together(memory, move, 48, kMiB / 4, kLater), 12.0 * kMiB / 4096 + 200, kTick);
}

TEST(MemorySystem, EqualLoadsThatStartTogetherEndTogether) {
  for (const char* name : {test::k2201, test::k3510}) {
    Bench memory(sim::LoadPlatform(name));
    for (const Cycles start : {0.0, kLater}) {
      std::vector<Cycles> ends;
      const auto costs = Crowd(memory, {0, {kMiB / 8}}, 48, kMiB / 8, start);
      memory.Run();
      for (const Cost* cost : costs) ends.push_back(Total(*cost));
      EXPECT_LE(std::ranges::max(ends), 1.15 * std::ranges::min(ends)) << name << " " << start;
    }
  }
}

TEST(MemorySystem, ALateShortTransferSlowsALongOne) {
  Bench memory;
  const auto early = Crowd(memory, {0, {kMiB / 4}}, 47, kMiB / 4, 0);
  const Cost& late = memory.Offer({64 * kMiB, {32768}}, 5000, 47);
  memory.Run();
  EXPECT_NEAR(Total(late), 48.0 * 32768 / 1024 + 640, kTick);
  EXPECT_NEAR(Total(*early[0]), (47.0 * kMiB / 4 + 32768) / 1024 + 640, kTick);
}

TEST(MemorySystem, MissesHoldUpTheHitsOfOtherCores) {
  Bench memory;
  memory.Send({64 * kMiB, {kMiB / 4}}, 0);
  Crowd(memory, {0, {kMiB / 4}}, 47, kMiB / 4, kLater);
  EXPECT_NEAR(Total(memory.Send({64 * kMiB, {kMiB / 4}}, kLater, 47)), 48.0 * kMiB / 4 / 4096 + 200,
              kTick);
}

TEST(MemorySystem, AConversionFillsTheWindowWithFewerRequests) {
  Platform platform = RoundPlatform();
  platform.gm.nd2nz.requests_in_flight = 32;
  Bench memory(platform);
  const Move move{.bursts = {512, 2048, 1024}, .form = TransferForm::kNd2Nz};
  EXPECT_EQ(Total(memory.Send(move, 0)), 2048 / 32 * 640 + 32 * 4);
  const Cost warm = memory.Send(move, kLater);
  EXPECT_NEAR(Lost(warm, Penalty::kLayoutConversion), Total(warm) - (2048 * 4 + 200), 100);
}

TEST(MemorySystem, AMisalignedStreamNeverBeatsAnAlignedOne) {
  for (const char* name : {test::k2201, test::k3510}) {
    const auto stream = [&](uint64_t address, uint64_t bytes) {
      Bench memory(sim::LoadPlatform(name));
      Cycles now = 0;
      for (uint64_t at = 0; at < kMiB; at += bytes) {
        now += Total(memory.Send({address + at, {bytes}}, now));
      }
      return now;
    };
    for (const uint64_t bytes : {1024, 4096, 65536}) {
      EXPECT_GE(stream(32, bytes), stream(0, bytes)) << name << " " << bytes;
      EXPECT_GE(stream(0, bytes - 32), stream(0, bytes)) << name << " " << bytes;
    }
  }
}

TEST(MemorySystem, WriteBacksTakeHbmTimeFromReads) {
  Bench memory;
  memory.Send({64 * kMiB, {16 * kMiB}, AccessKind::kWrite}, 0);
  EXPECT_NEAR(Together(memory, {0, {kMiB / 4}}, 48, kMiB / 4, kLater),
              12.0 * kMiB / 1024 + 12.0 * kMiB / 512 + 640, kTick);
}

TEST(MemorySystem, ABypassedReadMissesEveryTime) {
  const Move move{.bursts = {65536}, .bypass = true};
  EXPECT_EQ(Warm(move).l2_misses, 128);
  EXPECT_EQ(Total(Warm(move)), 2 * 640 + 64 * 4);
}

TEST(MemorySystem, AnAtomicWriteFetchesItsLinesAndUsesL2Twice) {
  const auto write = [](AccessKind kind, Cycles start, Bench& memory) {
    return Together(memory, {0, {kMiB / 4}, kind}, 48, kMiB / 4, start);
  };
  Bench memory;
  EXPECT_NEAR(write(AccessKind::kAtomic, 0, memory), 12.0 * kMiB / 1024 + 640, kTick);
  EXPECT_NEAR(write(AccessKind::kAtomic, kLater, memory), 2 * 12.0 * kMiB / 4096 + 200, kTick);
  EXPECT_NEAR(write(AccessKind::kWrite, 2 * kLater, memory), 12.0 * kMiB / 4096 + 200, kTick);
}

TEST(MemorySystem, ALineThatIsOnItsWayIsNoQuickHit) {
  Bench memory;
  const Cost& leader = memory.Offer({0, {kMiB}}, 0, 0);
  const Cost follower = memory.Send({0, {kMiB}}, 10, 3);
  EXPECT_EQ(follower.l2_misses, 0);
  EXPECT_NEAR(10 + Total(follower), Total(leader), kTick);
}

TEST(MemorySystem, CoresOnTheSameLinesAtOnceConflict) {
  Platform platform = RoundPlatform();
  platform.l2.same_address_cycles = 0.5;
  Bench memory(platform);
  const Move move{0, {kMiB / 4}};
  memory.Send(move, 0);
  const auto costs = Crowd(memory, move, 48, 0, kLater);
  memory.Run();
  EXPECT_NEAR(Total(*costs.back()), 12.0 * kMiB / 4096 + 47.0 * 512 / 2 + 200, kTick);
  EXPECT_GT(Lost(*costs.back(), Penalty::kSameAddress), 0);
  EXPECT_EQ(Lost(memory.Send(move, 2 * kLater, 49), Penalty::kSameAddress), 0);
}

Platform WithTurns() {
  Platform platform = RoundPlatform();
  platform.l2_policy.read_turn_ns = 30;
  platform.l2_policy.write_turn_ns = 50;
  return platform;
}

TEST(MemorySystem, SmallAccessesToOneLineTakeTurns) {
  Bench memory(WithTurns());
  memory.Send({0, {16384}}, 0);
  const Move store{0, {2}, AccessKind::kWrite};
  const Cycles alone = Together(memory, {0, {2}}, 20, 512, kLater);
  EXPECT_NEAR(alone, 201, kTick);
  EXPECT_NEAR(Together(memory, {0, {2}}, 20, 2, 2 * kLater), alone + 19 * 30, kTick);
  EXPECT_NEAR(Together(memory, store, 20, 2, 3 * kLater), alone + 19 * 50, kTick);
}

TEST(MemorySystem, TheWaitForATurnIsASameAddressLoss) {
  Bench memory(WithTurns());
  memory.Send({0, {512}}, 0);
  memory.Offer({0, {2}, AccessKind::kWrite}, kLater, 0);
  const Cost& line = memory.Offer({64, {64}}, kLater + 10, 1, true);
  const Cost load = memory.Send({128, {2}}, kLater + 20, 2);
  EXPECT_EQ(Total(line), 40 + 200);
  EXPECT_EQ(Lost(line, Penalty::kSameAddress), 40);
  EXPECT_NEAR(Lost(load, Penalty::kSameAddress), 60, kTick);
}

TEST(MemorySystem, TheLinesOfATileTakeTheirTurnsSideBySide) {
  Bench memory(WithTurns());
  const Move tile{0, {16384}};
  memory.Send(tile, 0);
  EXPECT_NEAR(Together(memory, tile, 4, 0, kLater), 128 + 200 + 3 * 30, kTick);
}

TEST(MemorySystem, StoresLeaveOneBufferPerRoundTrip) {
  Platform platform = RoundPlatform();
  platform.gm.l1_to_gm.bytes_in_flight = 8192;
  platform.l2_policy.allocate_cycles = 50;
  Bench memory(platform);
  const Move store{0, {65536}, AccessKind::kWrite};
  EXPECT_EQ(Total(memory.Send(store, 0)), 8 * 250);
  EXPECT_EQ(Total(memory.Send(store, kLater)), 8 * 200);
  EXPECT_EQ(Total(memory.Send({0, {4096}, AccessKind::kWrite}, 2 * kLater)), 32 + 200);
}

TEST(MemorySystem, OnlyStoresThatWaitForALineQueueWithTheMisses) {
  for (const Cycles allocating : {0, 50}) {
    Platform platform = RoundPlatform();
    platform.hbm.loaded_latency_cycles = 300;
    platform.l2_policy.allocate_cycles = allocating;
    Bench memory(platform);
    const auto store = [](uint64_t address) { return Move{address, {512}, AccessKind::kWrite}; };
    memory.Send(store(64 * kMiB), 0);
    // Each core's load comes while the one before keeps HBM full.
    for (CoreId core = 0; core < 48; ++core)
      memory.Offer({core * kMiB / 4, {kMiB / 4}}, kLater + 200 * core, core);
    const Cost& held = memory.Offer(store(64 * kMiB), kLater + 12000, 50);
    const Cost& fresh = memory.Offer(store(65 * kMiB), kLater + 12000, 51);
    const Cost later = memory.Send(store(66 * kMiB), 2 * kLater, 52);
    EXPECT_NEAR(Total(held), 204, kTick);
    EXPECT_NEAR(Total(later), 204 + allocating, kTick);
    const Cycles queued = Total(fresh) - Total(later);
    EXPECT_EQ(queued > 10, allocating > 0) << queued;
    EXPECT_LE(queued, 300);
  }
}

TEST(MemorySystem, ReadsQueueBehindWritesAsFarAsTheseBlockThem) {
  const auto read_after_writes = [](double blocking) {
    Platform platform = RoundPlatform();
    platform.l2.loaded_latency_cycles = 800;
    platform.l2_policy.write_blocking = blocking;
    Bench memory(platform);
    memory.l2().Prefetch({isa::kGmBase, isa::kGmBase + 16 * kMiB});
    // Half of what L2 can write in the time over which it feels a load.
    memory.Offer({0, {8 * kMiB}, AccessKind::kWrite}, 0);
    return Total(memory.Send({8 * kMiB, {512}}, 1, 1));
  };
  EXPECT_NEAR(read_after_writes(1) - read_after_writes(0), 800.0 / 8, 1);
}

TEST(MemorySystem, TheSlowestOfManyRequestsQueuesLongest) {
  EXPECT_EQ(BeyondMeanDelay(120, 0), 0);
  EXPECT_EQ(BeyondMeanDelay(120, 1), 0);
  EXPECT_NEAR(BeyondMeanDelay(120, 4), 60 + 40 + 30, kTick);

  const Platform platform = RoundPlatform();
  const isa::TransferWork work{Memory::kGm, Memory::kL1};
  const Demand demand{.requests = {4, 4, 4, 2048, 2048}, .hits = 4, .l2_service = 1};
  EXPECT_NEAR(Total(TimeTransfer(platform, work, demand, {.l2_latency = 120}).cost),
              16 + 200 + 120 + 130, kTick);
}

TEST(MemorySystem, HostWritesStayInL2OnlyOnAWarmStart) {
  for (const bool warm : {false, true}) {
    Bench memory;
    memory.Send({0, {4096}}, 0);
    memory.l2().HostWrite({isa::kGmBase, isa::kGmBase + 8192}, warm);
    EXPECT_EQ(memory.Send({0, {8192}}, kLater).l2_hits, warm ? 16 : 0);
    EXPECT_EQ(memory.Send({0, {8192}}, 2 * kLater).l2_hits, 16);
  }
}

TEST(MemorySystem, AScalarLinePaysTheLatencyOfWhereItLies) {
  Bench memory;
  EXPECT_EQ(Total(memory.Send({0, {64}}, 0, 0, true)), 640);
  EXPECT_EQ(Total(memory.Send({64, {64}}, kLater, 0, true)), 200);
}

TEST(MemorySystem, NoTransferBeatsItsPortOrLosesMoreThanItTook) {
  const Platform platform = sim::LoadPlatform(test::k2201);
  Bench memory(platform);
  std::mt19937 random(11);
  Cycles now = 0;
  std::vector<std::pair<Move, const Cost*>> sent;
  for (int step = 0; step < 3000; ++step) {
    const uint64_t length = 1 + random() % 3000;
    const Move move{random() % kMiB,
                    {length, static_cast<uint32_t>(1 + random() % 40), length + random() % 3 * 500},
                    random() % 2 == 0 ? AccessKind::kRead : AccessKind::kWrite,
                    random() % 2 == 0 ? TransferForm::kPlain : TransferForm::kNd2Nz,
                    random() % 4 == 0};
    now += static_cast<Cycles>(random() % 50);
    sent.emplace_back(move, &memory.Offer(move, now, static_cast<CoreId>(random() % 72)));
  }
  memory.Run();
  for (const auto& [move, served] : sent) {
    const Cost& cost = *served;
    const Cycles port =
        static_cast<double>(move.bursts.bytes()) / platform.gm.gm_to_l1.bytes_per_cycle;
    ASSERT_GE(cost.occupancy, port);
    ASSERT_GE(cost.latency, 0);
    ASSERT_GE(std::ranges::min(cost.lost), 0);
    ASSERT_LE(std::accumulate(cost.lost.begin(), cost.lost.end(), 0.0), Total(cost) - port + 1);
  }
}

}  // namespace
}  // namespace aicsim::models
