#include "models/timing/cost_laws.h"

#include <gtest/gtest.h>

#include "isa/cube/load_3d.h"
#include "isa/description.h"
#include "sim/io/platform_file.h"
#include "tests/support/test_device.h"

namespace aicsim::models {
namespace {

using isa::ElementType;
using isa::Memory;
using isa::VectorOp;
using isa::VectorStream;

const Platform& A2() {
  static const Platform platform = sim::LoadPlatform(test::k2201);
  return platform;
}

const Platform& A5() {
  static const Platform platform = sim::LoadPlatform(test::k3510);
  return platform;
}

Cost CostOf(const Platform& platform, const isa::Work& work, Cycles idle = 0) {
  if (const auto* cube = std::get_if<isa::CubeWork>(&work))
    return CubeCost(platform.cube, *cube, idle);
  if (const auto* vector = std::get_if<isa::VectorWork>(&work))
    return VectorCost(platform, *vector, RepeatBankTime(platform.ub_banks, *vector));
  return TransferCost(platform, std::get<isa::TransferWork>(work));
}

Cost Vector(const Platform& platform, VectorOp op, VectorStream dst, VectorStream src0,
            VectorStream src1 = {}, uint32_t repeats = 64) {
  return CostOf(platform,
                isa::VectorWork{op, ElementType::kF32, repeats, 0, dst, src0, src1, 0, true});
}

VectorStream At(uint32_t address, uint16_t block_stride = 1, uint16_t repeat_stride = 8) {
  return {address, block_stride, repeat_stride, 8};
}

float Conflict(const Cost& cost) { return cost.lost[isa::Index(Penalty::kBankConflict)]; }

TEST(CubeCost, FollowsTheDocumentedRateOfEachType) {
  struct Row {
    const Platform& platform;
    ElementType type;
    bool hf32;
    double depth;
  };
  for (const Row& row : {Row{A2(), ElementType::kF16, false, 16},
                         {A2(), ElementType::kI8, false, 32},
                         {A2(), ElementType::kF32, false, 4},
                         {A2(), ElementType::kF32, true, 8},
                         {A5(), ElementType::kF32, false, 1}}) {
    EXPECT_EQ(CostOf(row.platform, isa::CubeWork{row.type, 128, 256, 64, row.hf32}).occupancy,
              8 * 16 * 64 / row.depth + row.platform.cube.instruction_cycles);
    EXPECT_EQ(PeakCubeRate(row.platform, row.type, row.hf32), 256 * row.depth);
  }
  EXPECT_EQ(PeakCubeRate(A5(), ElementType::kI4), 0);
}

TEST(CubeCost, RaggedShapesPayForWholeFractals) {
  EXPECT_EQ(CostOf(A2(), isa::CubeWork{ElementType::kF16, 17, 1, 33}).occupancy,
            2 * 1 * 3 + A2().cube.instruction_cycles);
}

TEST(CubeCost, AStarvedCubeTakesTimeToWake) {
  const isa::CubeWork work{ElementType::kF16, 128, 256, 64};
  const Cycles streamed = CostOf(A2(), work).occupancy;
  const CubeTiming& cube = A2().cube;
  EXPECT_DOUBLE_EQ(CostOf(A2(), work, 1e6).occupancy, streamed + cube.wake_cycles);
  EXPECT_DOUBLE_EQ(CostOf(A2(), work, cube.sleep_after_cycles / 2).occupancy,
                   streamed + cube.wake_cycles / 2);
}

TEST(OnChipTransfer, L0bFillsAtHalfTheRateOfL0aOn2201) {
  const auto load = [](const Platform& platform, Memory to) {
    return CostOf(platform, isa::TransferWork{Memory::kL1, to, {}, 32768, 32768}).occupancy;
  };
  EXPECT_EQ(load(A2(), Memory::kL0a), 128 + A2().on_chip.l1_to_l0a.instruction_cycles);
  EXPECT_EQ(load(A2(), Memory::kL0b), 256 + A2().on_chip.l1_to_l0b.instruction_cycles);
  EXPECT_EQ(load(A5(), Memory::kL0a), load(A5(), Memory::kL0b));
}

// The expected cycles are those of the vendor's table of peak rates.
TEST(OnChipTransfer, A3dLoadSlowsWithItsStrideAndTheLinesInAFractal) {
  const auto per_fractal = [](Memory to, uint8_t stride, int per_line) {
    const isa::Load3d load{.dst = {.memory = to},
                           .src = {.memory = Memory::kL1},
                           .channels = 32,
                           .m_extension = 64,
                           .k_extension = 32,
                           .along_width = {.stride = stride},
                           .image = {64, static_cast<uint16_t>(per_line * stride)}};
    isa::Description description;
    description.Reset({isa::Arch::k2201, isa::CoreKind::kCube});
    load.Describe(description);
    return (CostOf(A2(), description.work).occupancy - A2().on_chip.l1_to_l0a.instruction_cycles) /
           8;
  };
  EXPECT_EQ(per_fractal(Memory::kL0a, 1, 16), 2);
  EXPECT_EQ(per_fractal(Memory::kL0a, 1, 4), 6);
  EXPECT_EQ(per_fractal(Memory::kL0a, 1, 1), 16);
  EXPECT_EQ(per_fractal(Memory::kL0a, 2, 16), 4);
  EXPECT_EQ(per_fractal(Memory::kL0a, 4, 8), 10);
  EXPECT_EQ(per_fractal(Memory::kL0a, 3, 16), 16);
  EXPECT_EQ(per_fractal(Memory::kL0b, 1, 16), 4);
  EXPECT_EQ(per_fractal(Memory::kL0b, 2, 8), 8);
  EXPECT_EQ(per_fractal(Memory::kL0b, 3, 16), 18);
}

TEST(VectorCost, SourcesInTheSameGroupsHalveTheRate) {
  const Cost apart = Vector(A2(), VectorOp::kAdd, At(131072), At(0), At(65792));
  EXPECT_EQ(apart.occupancy, 64);
  EXPECT_EQ(Conflict(apart), 0);
  const Cost together = Vector(A2(), VectorOp::kAdd, At(131072), At(0), At(16384));
  EXPECT_EQ(together.occupancy, 128);
  EXPECT_EQ(Conflict(together), 64);
}

TEST(VectorCost, ReadingOneOperandTwiceOrWorkingInPlaceIsFree) {
  EXPECT_EQ(Vector(A2(), VectorOp::kMul, At(0), At(0), At(0)).occupancy, 64);
}

TEST(VectorCost, AWriteConflictsOnlyWithAReadOfItsOwnBank) {
  EXPECT_DOUBLE_EQ(Vector(A2(), VectorOp::kAbs, At(16384 + 256), At(0)).occupancy,
                   64 * (1 + A2().ub_banks.read_write_cycles));
  EXPECT_EQ(Vector(A2(), VectorOp::kAbs, At(65536 + 256), At(0)).occupancy, 64);
}

TEST(VectorCost, BlockStridesThatRevisitAGroupAreSerialised) {
  const auto scatter = [](const Platform& platform, uint16_t stride) {
    return Vector(platform, VectorOp::kCopy, At(65536, stride, 1), At(0)).occupancy / 64;
  };
  EXPECT_EQ(scatter(A2(), 16), 8);
  EXPECT_EQ(scatter(A2(), 8), 4);
  EXPECT_EQ(scatter(A2(), 17), 1);
  EXPECT_EQ(scatter(A5(), 8), 8);
  EXPECT_EQ(scatter(A5(), 9), 2);
}

TEST(VectorCost, SlowArithmeticHidesAConflict) {
  const Cost cost = Vector(A2(), VectorOp::kDiv, At(131072), At(0), At(16384));
  EXPECT_EQ(cost.occupancy, 4 * 64);
  EXPECT_EQ(Conflict(cost), 0);
}

TEST(VectorCost, AShortInstructionHasALeastTime) {
  EXPECT_EQ(Vector(A2(), VectorOp::kAbs, At(0), At(0), {}, 1).occupancy, A2().vector.least_cycles);
}

TEST(VectorCost, ACastToHalfDoesTwoRepeatsInACycleEvenInPlaceOn2201) {
  const VectorStream halves = {0, 1, 4, 4};
  EXPECT_EQ(Vector(A2(), VectorOp::kCastToHalf, halves, At(0)).occupancy, 32);
  EXPECT_EQ(Vector(A2(), VectorOp::kCastToHalf, halves, At(0, 16)).occupancy, 8 * 32);
  EXPECT_EQ(Vector(A2(), VectorOp::kCast, halves, At(0)).occupancy, 64);
  EXPECT_EQ(Vector(A5(), VectorOp::kCastToHalf, halves, At(0)).occupancy, 64);
}

TEST(VectorCost, APartialWriteTakesThePlaceOfItsRepeat) {
  const auto cycles = [](uint32_t partial_writes) {
    return CostOf(A2(), isa::VectorWork{.repeats = 10, .partial_writes = partial_writes}).occupancy;
  };
  const Cycles merge = A2().ub_banks.partial_write_cycles;
  EXPECT_EQ(cycles(1), 9 + merge);
  EXPECT_EQ(cycles(10), 10 * merge);
  EXPECT_EQ(cycles(20), 20 * merge);
}

TEST(VectorCost, AFunctionOnRegistersHoldsThePipeUntilItHasDrained) {
  const isa::VectorWork work{.repeats = 10};
  const Cycles drain = A5().vector.ops[isa::Index(work.op)].latency_cycles;
  EXPECT_EQ(CostOf(A5(), work).occupancy, 10 + drain);
  EXPECT_EQ(CostOf(A5(), work).latency, 0);
  EXPECT_EQ(CostOf(A2(), work).occupancy, 10);
}

TEST(VectorCost, RegistersLoadOneOperandTwice) {
  EXPECT_EQ(Vector(A5(), VectorOp::kMul, At(0), At(0), At(0)).occupancy, 128);
}

TEST(Launch, CoresStartOneAfterAnother) {
  Platform platform = A2();
  platform.clock_mhz = 2000;
  platform.launch = {.start_ns = 100, .core_ns = 10};
  EXPECT_EQ(BlockStart(platform, KernelType::kVector, 5), 2 * (100 + 50));
  EXPECT_EQ(BlockStart(platform, KernelType::kCube, 5), 2 * (100 + 50));
  EXPECT_EQ(BlockStart(platform, KernelType::kMix1To2, 5), 2 * (100 + 150));
}

}  // namespace
}  // namespace aicsim::models
