// What the instruction caches and the TLBs hold, and what it costs when they do not.
#include <gtest/gtest.h>

#include <array>

#include "tests/support/probe.h"
#include "tests/support/test_device.h"

namespace aicsim::test {
namespace {

using models::Cycles;
using models::Start;

constexpr Cycles kWalk = 2000;
constexpr Cycles kWalker = 100;
constexpr Cycles kUnitCycles = 512;  // Of scalar work that fills one fetched unit.
constexpr Cycles kFromL2 = 200 + 128;
constexpr Cycles kFromHbm = kFromL2 + 300;
constexpr Cycles kTick = 0.1;

TestDevice RoundDevice(Start start, const std::string& more = "tlb.entries=64") {
  return TestDevice(k2201,
                    {"clock_mhz=1000", "tlb.walk_ns=2000", "tlb.walker_ns=100", "launch.core_ns=0",
                     "l2.latency_cycles=200", "hbm.latency_cycles=300", "l2.fill_cycles=0",
                     "icache.bytes_per_cycle=16", more},
                    {.start = start});
}

// Each block loads a line of its own from each buffer in turn.
std::function<void()> Touching(TestDevice& device, int buffers) {
  std::vector<uint64_t> addresses(buffers);
  for (uint64_t& address : addresses) address = reinterpret_cast<uint64_t>(device.Allocate(65536));
  return [=] {
    for (const uint64_t address : addresses) {
      const uint64_t own = address + uint64_t{512} * core::Block().block;
      core::Issue(Transfer(isa::Pipe::kMte2, OnChip(isa::Memory::kGm, own, {512}),
                           OnChip(isa::Memory::kUb, 0, {512})));
      core::BarrierAll();
    }
  };
}

// What the walks add to the first and to the second launch.
std::array<Cycles, 2> WalkTime(Start start, int buffers, uint32_t blocks,
                               const std::string& more = "tlb.entries=64") {
  std::array<Cycles, 2> added{};
  TestDevice device = RoundDevice(start, more);
  TestDevice no_walks = RoundDevice(Start::kWarm);
  const auto kernel = Touching(device, buffers);
  const auto twin = Touching(no_walks, buffers);
  for (Cycles& cycles : added)
    cycles = device.RunVector(kernel, blocks).cycles - no_walks.RunVector(twin, blocks).cycles;
  return added;
}

TEST(Translation, ACoreWalksOnceForEachBuffer) {
  const auto [first, second] = WalkTime(Start::kProfiled, 3, 1);
  EXPECT_NEAR(first, 3 * kWalk, 20);
  EXPECT_NEAR(second, 0, kTick);
}

TEST(Translation, CoresTakeTurnsAtTheWalker) {
  EXPECT_NEAR(WalkTime(Start::kProfiled, 1, 11)[0], kWalk + 10 * kWalker, 20);
}

TEST(Translation, MoreBuffersThanEntriesMissEveryTime) {
  EXPECT_NEAR(WalkTime(Start::kProfiled, 3, 1, "tlb.entries=2")[1], 3 * kWalk, 20);
}

// Straight code of this many fetched units, each at a line of its own, run `turns` times.
std::function<void()> Code(uint32_t units, int turns = 1, int64_t preload_units = 0) {
  static const auto kLines = [] {
    std::array<AicsimSourceLine, 16> lines{};
    for (uint32_t i = 0; i < lines.size(); ++i) lines[i] = {"code.asc", "f", i + 1, 1, nullptr};
    return lines;
  }();
  return [=] {
    core::PreloadCode(preload_units * 2048);
    for (int turn = 0; turn < turns; ++turn) {
      for (uint32_t unit = 0; unit < units; ++unit) {
        const AicsimFrame frame{&kLines.at(unit), nullptr};
        aicsim_core->frame = &frame;
        // The last unit leaves room for the block's end.
        core::SpendCycles(kUnitCycles - core::Platform().scalar.sync_cycles - 4);
        core::BarrierAll();
        aicsim_core->frame = nullptr;
      }
    }
  };
}

Cycles CyclesOf(Start start, const std::function<void()>& kernel,
                const std::string& more = "tlb.entries=64") {
  return RoundDevice(start, more).RunVector(kernel).cycles;
}

TEST(InstructionCache, ColdCodeIsFetchedOnce) {
  const Cycles warm = CyclesOf(Start::kProfiled, Code(4, 3));
  TestDevice device = RoundDevice(Start::kCold);
  EXPECT_NEAR(device.RunVector(Code(4, 3)).cycles - warm, kWalk + 4 * kFromHbm, kTick);
  EXPECT_NEAR(device.RunVector(Code(4, 3)).cycles, warm, kTick);
}

TEST(InstructionCache, KernelsOfOneNameHaveTheirOwnCode) {
  TestDevice device = RoundDevice(Start::kCold);
  const std::array<char, 2> codes{};
  const auto launch = [&](const char& code) {
    device.Launch({.vector = {Code(4)}, .code = &code}, 1);
    return device.launches().back().cycles;
  };
  const Cycles first = launch(codes[0]);
  EXPECT_NEAR(launch(codes[1]), first - kWalk, kTick);
}

TEST(DataCache, BuffersReadAtEqualOffsetsDoNotEvictEachOther) {
  TestDevice device = RoundDevice(Start::kWarm);
  std::vector<uint64_t> buffers(8);
  for (uint64_t& buffer : buffers)
    buffer = reinterpret_cast<uint64_t>(device.Upload(std::vector<int>(16)));
  device.RunVector([&] {
    Cycles turn = 0;
    for (int i = 0; i < 2; ++i) {
      const Cycles begun = core::Now();
      int value = 0;
      for (const uint64_t buffer : buffers) core::Load({.address = buffer}, &value, sizeof value);
      turn = core::Now() - begun;
    }
    EXPECT_LT(turn, kFromL2);
  });
}

TEST(InstructionCache, AnotherCoreFindsTheCodeInL2) {
  TestDevice device = RoundDevice(Start::kCold);
  const Cycles first = device.RunVector(Code(4)).cycles;
  EXPECT_NEAR(device.RunVector(Code(4), 2).cycles, first - 4 * (kFromHbm - kFromL2), kTick);
}

TEST(InstructionCache, ALoopOverMoreThanTheCacheKeepsMissing) {
  const auto per_turn = [](const std::string& bytes) {
    return CyclesOf(Start::kWarm, Code(10, 3), bytes) - CyclesOf(Start::kWarm, Code(10, 2), bytes);
  };
  EXPECT_NEAR(per_turn("icache.vector_bytes=16384") - per_turn("icache.vector_bytes=32768"),
              10 * kFromL2, kTick);
}

TEST(InstructionCache, ALoopOfCallsThatIssueNothingFitsTheCache) {
  const auto masks = [] {
    for (int turn = 0; turn < 20000; ++turn) core::WriteMask(UINT64_MAX, UINT64_MAX);
  };
  EXPECT_EQ(CyclesOf(Start::kWarm, masks),
            CyclesOf(Start::kWarm, masks, "icache.vector_bytes=1048576"));
}

TEST(InstructionCache, APreloadHidesAllFetchesButTheFirst) {
  const Cycles stall = CyclesOf(Start::kCold, Code(4, 1, 4)) - CyclesOf(Start::kProfiled, Code(4));
  EXPECT_LE(stall, kWalk + kFromHbm);
  EXPECT_GT(stall, kWalk);
}

TEST(InstructionCache, APreloadEndsInItsOwnTime) {
  RoundDevice(Start::kCold).RunVector([] {
    core::PreloadCode(4096);
    EXPECT_TRUE(core::IsPreloadingCode());
    core::SpendCycles(kWalk + 2 * kFromHbm);
    EXPECT_FALSE(core::IsPreloadingCode());
  });
}

TEST(DataCache, APreloadedLineArrivesDuringOtherWork) {
  const auto time = [](bool preload) {
    TestDevice device = RoundDevice(Start::kWarm);
    const auto address = reinterpret_cast<uint64_t>(device.Upload(std::vector<int>(16)));
    return device
        .RunVector([&] {
          if (preload) core::PreloadCacheLine(address + 4);
          core::SpendCycles(150);
          int value = 0;
          core::Load({.address = address}, &value, sizeof value);
        })
        .cycles;
  };
  EXPECT_NEAR(time(false) - time(true), 150, 2);
}

}  // namespace
}  // namespace aicsim::test
