#include "models/timing/l1_banks.h"

#include <gtest/gtest.h>

namespace aicsim::models {
namespace {

constexpr uint64_t kUpperHalf = 256 << 10;

// Two halves of 256 KiB, which each move 256 bytes a cycle.
L1Banks Banks() {
  Platform platform;
  platform.memory_bytes[Index(isa::Memory::kL1)] = 2 * kUpperHalf;
  platform.on_chip.l1_bank_groups = 8;
  platform.on_chip.l1_banks_per_group = 2;
  return L1Banks(platform);
}

// Writing it holds a bank for 256 cycles.
isa::Access Tile(uint64_t address) {
  return {.at = {.memory = isa::Memory::kL1, .address = address}, .bursts = {65536}};
}

TEST(L1Banks, AReadLosesTheCyclesThatAWriteTakesFromItsBank) {
  L1Banks banks = Banks();
  banks.Write(Tile(0), 0, 1024);
  EXPECT_EQ(banks.Read(Tile(65536), 0, 400), 100);
  EXPECT_EQ(banks.Read(Tile(65536), 824, 400), 50);
  EXPECT_EQ(banks.Read(Tile(65536), 2000, 400), 0);
}

TEST(L1Banks, TheOtherBankIsFree) {
  L1Banks banks = Banks();
  banks.Write(Tile(0), 0, 1024);
  EXPECT_EQ(banks.Read(Tile(kUpperHalf), 0, 400), 0);
}

TEST(L1Banks, ReadsAndWritesThatAlternateLoseNothing) {
  L1Banks banks = Banks();
  for (int step = 0; step < 5; ++step) {
    const Cycles start = 1000 * step;
    banks.Write(Tile(0), start, start + 512);
    EXPECT_EQ(banks.Read(Tile(0), start + 512, 400), 0);
  }
}

TEST(L1Banks, LaterReadsPayForOneThatWasTimedFirst) {
  L1Banks banks = Banks();
  EXPECT_EQ(banks.Read(Tile(65536), 0, 600), 0);
  banks.Write(Tile(0), 0, 1024);
  EXPECT_EQ(banks.Read(Tile(0), 2000, 400), 100);
  EXPECT_EQ(banks.Read(Tile(0), 3000, 400), 50);
  EXPECT_EQ(banks.Read(Tile(0), 4000, 400), 0);
}

TEST(L1Banks, ANewBlockOwesNothing) {
  L1Banks banks = Banks();
  banks.Read(Tile(65536), 0, 600);
  banks.Write(Tile(0), 0, 1024);
  banks.Restart();
  EXPECT_EQ(banks.Read(Tile(0), 0, 400), 0);
}

}  // namespace
}  // namespace aicsim::models
