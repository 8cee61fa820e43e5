// The device's memory, its modes of running, and what survives a fault.
#include <gmock/gmock.h>

#include <numeric>
#include <random>
#include <set>

#include "isa/errors.h"
#include "tests/support/probe.h"
#include "tests/support/test_device.h"

namespace aicsim::test {
namespace {

using isa::Memory;
using isa::Pipe;
using models::KernelType;
using testing::HasSubstr;

isa::Operand At(const void* pointer) { return {.address = reinterpret_cast<uintptr_t>(pointer)}; }

int32_t Load(const int32_t* pointer) {
  int32_t value = 0;
  core::Load(At(pointer), &value, sizeof(value));
  return value;
}

void Store(int32_t* pointer, int32_t value) { core::Store(At(pointer), &value, sizeof(value)); }

TEST(Footprints, SharedBytesAgreesWithSetsOfBytes) {
  std::mt19937 random(1);
  const auto below = [&](uint32_t limit) { return static_cast<uint32_t>(random() % limit); };
  for (int trial = 0; trial < 4000; ++trial) {
    const uint64_t common_stride = below(24);
    const uint64_t addresses[2] = {below(60), below(60)};
    isa::Bursts shapes[2];
    std::set<uint64_t> bytes[2];
    for (int i = 0; i < 2; ++i) {
      shapes[i] = {1 + below(6), 1 + below(5), trial % 2 == 0 ? common_stride : below(24),
                   1 + below(2), below(90)};
      isa::ForEachBurst(addresses[i], shapes[i], [&](uint64_t address, uint64_t length) {
        for (uint64_t byte = address; byte < address + length; ++byte) bytes[i].insert(byte);
      });
    }
    const isa::ByteRange shared = SharedBytes(addresses[0], shapes[0], addresses[1], shapes[1]);
    ASSERT_EQ(shared.empty(), std::none_of(bytes[0].begin(), bytes[0].end(),
                                           [&](uint64_t byte) { return bytes[1].contains(byte); }))
        << trial;
    for (uint64_t byte = shared.begin; byte < shared.end; ++byte)
      ASSERT_TRUE(bytes[0].contains(byte) && bytes[1].contains(byte));
  }
}

TEST(Device, RefusesBadAllocationsAndLaunches) {
  TestDevice device(k2201, {"hbm.bytes=1073741824"});
  EXPECT_THROW(device.Allocate(0), InputError);
  void* most = device.Allocate(1000 << 20);
  EXPECT_THROW(device.Allocate(100 << 20), InputError);
  device.Free(most);
  EXPECT_THROW(device.Free(most), InputError);
  EXPECT_NE(device.Allocate(100 << 20), most);
  EXPECT_THROW(device.Launch({}, 0), InputError);
}

TEST(Device, AllocatesAroundAnotherDevicesMemory) {
  TestDevice first;
  TestDevice second;
  const auto* taken = static_cast<char*>(first.Allocate(5 << 20));
  const auto* beside = static_cast<char*>(second.Allocate(64));
  EXPECT_GE(beside, taken + (5 << 20));
  EXPECT_FALSE(first.Holds(beside, 1));
}

TEST(Device, StaysUsableAfterEachKindOfFault) {
  TestDevice device;
  int32_t* value = device.Upload<int32_t>({0});
  const std::function<void()> faults[] = {
      [] { core::WaitFlag(Pipe::kMte2, Pipe::kVector, 0); },
      [] { core::Issue(Probe{.target = OnChip(Memory::kUb, 1 << 20, {32})}); },
      [] { __builtin_trap(); },
      [] { throw std::runtime_error("from the kernel"); },
  };
  for (const auto& fault : faults) {
    EXPECT_THROW(device.Launch({.vector = {fault}}, 50), KernelFault);
    EXPECT_FALSE(device.launches().back().completed);
    device.RunVector([&] { Store(value, Load(value) + 1); });
  }
  EXPECT_EQ(*value, 4);
}

// Each cube core passes a block on to the next through GM, so batches must settle in between.
TEST(Device, HeldBackCubeWorkGivesTheSameBytesOnAnyThreadCount) {
  constexpr uint32_t kCores = 8;
  constexpr int kRounds = 3;
  for (const int threads : {1, 2}) {
    TestDevice device(k2201, {}, {.threads = threads});
    std::vector<int32_t> values(kCores * 8);
    std::iota(values.begin(), values.end(), 0);
    int32_t* ring = device.Upload(values);
    // Enough stores to fill a batch, so that the ring's are in the background when they are read.
    constexpr size_t kSpares = 80;
    int32_t* spares = device.Upload(std::vector<int32_t>(kRounds * kCores * kSpares * 8));
    device.Run(
        KernelType::kMixCube,
        [&] {
          const size_t block = core::Block().block;
          const auto barrier = [](Pipe pipe) {
            core::CrossCoreSetFlag(0, pipe, 0);
            core::CrossCoreWaitFlag(0, pipe, 0);
          };
          for (int round = 0; round < kRounds; ++round) {
            for (uint64_t slot = 0; slot < 64; ++slot) {
              core::Issue(Transfer(Pipe::kMte2, InGm(ring + block * 8, {32}),
                                   OnChip(Memory::kL1, slot * 32, {32})));
            }
            barrier(Pipe::kMte2);
            core::Issue(Transfer(Pipe::kMte3, OnChip(Memory::kL1, 63 * 32, {32}),
                                 InGm(ring + (block + 1) % kCores * 8, {32})));
            for (size_t i = 0; i < kSpares; ++i) {
              int32_t* spare = spares + ((round * kCores + block) * kSpares + i) * 8;
              core::Issue(Transfer(Pipe::kMte3, OnChip(Memory::kL1, 0, {32}), InGm(spare, {32})));
            }
            barrier(Pipe::kMte3);
          }
        },
        kCores);
    std::rotate(values.begin(), values.end() - kRounds * 8, values.end());
    EXPECT_EQ(TestDevice::Download(ring, values.size()), values);
  }
}

TEST(Device, TimingOnlyStopsAtAValueThatItSkipped) {
  TestDevice device(k2201, {}, {.timing_only = true});
  int32_t* input = device.Upload(std::vector<int32_t>(8, 42));
  auto* output = static_cast<int32_t*>(device.Allocate(32));
  device.RunVector([&] {
    EXPECT_EQ(Load(input), 42);
    core::Issue(Transfer(Pipe::kMte3, OnChip(Memory::kUb, 0, {32}), InGm(output, {32})));
  });
  EXPECT_FALSE(device.IsComputed(output, 4));
  EXPECT_THAT(
      Summarize(device.FindingsOf(KernelType::kVector, [&] { ADD_FAILURE() << Load(output); })),
      HasSubstr("timing-only"));
}

TEST(DataCache, ServesStaleBytesUntilTheLineIsDropped) {
  TestDevice device;
  int32_t* five = device.Upload(std::vector<int32_t>(8, 5));
  int32_t* word = device.Upload(std::vector<int32_t>(8, 1));
  std::vector<int32_t> seen;
  const auto findings = device.FindingsOf(KernelType::kVector, [&] {
    seen.push_back(Load(word));
    core::Issue(Transfer(Pipe::kMte2, InGm(five, {32}), OnChip(Memory::kUb, 0, {32})));
    core::BarrierAll();
    core::Issue(Transfer(Pipe::kMte3, OnChip(Memory::kUb, 0, {32}), InGm(word, {32})));
    core::BarrierAll();
    seen.push_back(Load(word));
    core::FlushCacheLine(At(word).address);
    seen.push_back(Load(word));
  });
  EXPECT_THAT(seen, testing::ElementsAre(1, 1, 5));
  EXPECT_THAT(Summarize(findings), HasSubstr("cache line that may be older"));
}

TEST(DataCache, KeepsEveryStoreAcrossEvictions) {
  TestDevice device;
  std::vector<int32_t> values(40000);
  int32_t* gm = device.Upload(values);
  device.RunVector([&] {
    for (int32_t i = 0; i < std::ssize(values); ++i) Store(gm + i, i);
  });
  std::iota(values.begin(), values.end(), 0);
  EXPECT_EQ(TestDevice::Download(gm, values.size()), values);
}

}  // namespace
}  // namespace aicsim::test
