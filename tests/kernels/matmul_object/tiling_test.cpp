// The host's tiling classes, against the manual's conditions on a TCubeTiling.
#include <gmock/gmock.h>

#include <random>

#include "sim/io/platform_file.h"
#include "tests/kernels/matmul_object/problem.h"

namespace aicsim::test {
namespace {

using matmul_tiling::DataType;
using matmul_tiling::MultiCoreMatmulTiling;
constexpr auto kGm = matmul_tiling::TPosition::GM;
constexpr auto kNd = matmul_tiling::CubeFormat::ND;

ON_BOTH_ARCHITECTURES(Tiling);

MultiCoreMatmulTiling Search(const TestDevice& device, int m, int n, int k, int cores) {
  MultiCoreMatmulTiling search(InfoOf(device));
  search.SetDim(cores);
  search.SetOrgShape(m, n, k);
  return search;
}

TCubeTiling Solved(MultiCoreMatmulTiling& search) {
  TCubeTiling tiling;
  EXPECT_EQ(search.GetTiling(tiling), 0);
  return tiling;
}

TEST_P(Tiling, RandomProblemsMeetEveryCondition) {
  std::mt19937 random(1);
  const auto side = [&] { return 1 + static_cast<int>(random() % (2U << random() % 15)); };
  const auto size = [&](isa::Memory memory) {
    return device.platform().memory_bytes[Index(memory)];
  };
  for (int round = 0; round < 500; ++round) {
    const int m = side(), n = side(), k = side(), cores = 1 + round % 48;
    const int64_t bytes = 1 << round % 3;
    const DataType type =
        std::array{DataType::DT_INT8, DataType::DT_FLOAT16, DataType::DT_FLOAT}[round % 3];
    MultiCoreMatmulTiling search = Search(device, m, n, k, cores);
    search.SetAType(kGm, kNd, type, round % 2 == 0);
    search.SetBType(kGm, kNd, type, round % 5 == 0);
    search.EnableBias(round % 7 == 0);
    const TCubeTiling t = Solved(search);
    SCOPED_TRACE(testing::Message() << m << " x " << n << " x " << k << ", round " << round);
    ASSERT_EQ(t.usedCoreNum, CeilDiv(m, t.singleCoreM) * CeilDiv(n, t.singleCoreN));
    ASSERT_LE(t.usedCoreNum, cores);
    ASSERT_EQ(t.singleCoreK, k);
    ASSERT_EQ((t.baseM | t.baseN | t.baseK) % 16, 0);
    const int64_t a = bytes * t.baseM * t.baseK;
    const int64_t b = bytes * t.baseN * t.baseK;
    ASSERT_LE(a * t.dbL0A, size(isa::Memory::kL0a));
    ASSERT_LE(b * t.dbL0B, size(isa::Memory::kL0b));
    ASSERT_LE(4 * t.baseM * t.baseN * t.dbL0C, size(isa::Memory::kL0c));
    ASSERT_LE(a * t.depthA1 + b * t.depthB1 + 8 * t.isBias * t.baseN, size(isa::Memory::kL1));
    ASSERT_THAT(t.depthA1, testing::AnyOf(t.stepM * t.stepKa, 2 * t.stepM * t.stepKa));
    ASSERT_THAT(t.depthB1, testing::AnyOf(t.stepN * t.stepKb, 2 * t.stepN * t.stepKb));
    const int a_loads = CeilDiv(k, t.baseK * t.stepKa);
    const int b_loads = CeilDiv(k, t.baseK * t.stepKb);
    ASSERT_TRUE((a_loads == 1 || t.stepM == 1) && (b_loads == 1 || t.stepN == 1));
    ASSERT_EQ(std::max(a_loads, b_loads) % std::min(a_loads, b_loads), 0);
  }
}

TEST_P(Tiling, ATinyProductStaysOnOneCoreAfterSetShape) {
  const auto cores_for = [&](int k, int cores, int most_single = -1) {
    MultiCoreMatmulTiling search = Search(device, 32, 128, k, cores);
    search.SetShape(32, 128, k);
    search.SetSingleRange(-1, most_single);
    return Solved(search).usedCoreNum;
  };
  EXPECT_EQ(cores_for(128, 16), 1);
  EXPECT_GT(cores_for(128, 15), 1);
  EXPECT_GT(cores_for(1024, 16), 1);
  EXPECT_GT(cores_for(128, 16, 64), 1);
}

TEST_P(Tiling, ALargeProductGetsTheRecommendedBlocks) {
  MultiCoreMatmulTiling search = Search(device, 8192, 8192, 8192, 16);
  const TCubeTiling t = Solved(search);
  EXPECT_EQ(t.usedCoreNum, 16);
  EXPECT_THAT((std::array{t.baseM, t.baseN, t.baseK}),
              testing::ElementsAre(is_2201() ? 128 : 256, 256, 64));
  EXPECT_EQ(t.depthA1, 2 * t.stepKa);
  EXPECT_EQ(t.dbL0A + t.dbL0B, 4);
}

TEST_P(Tiling, L1GoesToTheOperandThatGainsMost) {
  const auto plan = [&](int m, int n, int k, bool b_transposed) {
    MultiCoreMatmulTiling search = Search(device, m, n, k, 1);
    search.SetBType(kGm, kNd, DataType::DT_FLOAT16, b_transposed);
    search.SetFixSplit(128, 256, 64);
    search.SetBufferSpace(511 << 10);
    const TCubeTiling t = Solved(search);
    EXPECT_EQ(t.dbL0C, 1);
    return std::array{t.stepKa, t.depthA1, t.stepKb, t.depthB1, t.iterateOrder};
  };
  using testing::ElementsAre;
  EXPECT_THAT(plan(256, 256, 256, false), ElementsAre(4, 8, 4, 4, 0));      // Both whole.
  EXPECT_THAT(plan(128, 1280, 1024, false), ElementsAre(16, 16, 2, 4, 1));  // A whole.
  EXPECT_THAT(plan(2048, 2048, 2048, false), ElementsAre(8, 16, 2, 4, 0));
  EXPECT_THAT(plan(2048, 2048, 2048, true), ElementsAre(2, 4, 4, 8, 0));
}

TEST_P(Tiling, AnUnevenCutMustBeWorthIt) {
  MultiCoreMatmulTiling small = Search(device, 512, 512, 128, 24);
  const TCubeTiling t = Solved(small);
  EXPECT_EQ(512 % t.singleCoreM + 512 % t.singleCoreN, 0);
  MultiCoreMatmulTiling large = Search(device, 4096, 4096, 4096, 24);
  EXPECT_GE(Solved(large).usedCoreNum, 22);
}

TEST_P(Tiling, ATieGoesAlongMUnlessTheBaseIsFixed) {
  MultiCoreMatmulTiling search = Search(device, 1024, 1024, 512, 2);
  EXPECT_EQ(Solved(search).singleCoreM, 512);
  search.SetFixSplit(128, 128);
  EXPECT_EQ(Solved(search).singleCoreN, 512);
}

TEST(TilingRates, TheSlowerPortCarriesLess) {
  const auto base_with = [](const char* slow_port) {
    mm::TilingRequest request{.m = {1024}, .n = {1024}, .k = {1024}};
    request.a.k_major = true;
    request.l0a = request.l0b = 64 << 10;
    request.l0c = 128 << 10;
    request.l1 = 512 << 10;
    TCubeTiling t;
    EXPECT_EQ(SearchTiling(request, sim::LoadPlatform(k2201, {slow_port}), t), nullptr);
    return std::pair(t.baseM, t.baseN);
  };
  EXPECT_EQ(base_with("l1_to_l0a.bytes_per_cycle=16"), std::pair(128, 256));
  EXPECT_EQ(base_with("l1_to_l0b.bytes_per_cycle=16"), std::pair(256, 128));
}

TEST_P(Tiling, WhatTheCallerFixesIsKept) {
  MultiCoreMatmulTiling search = Search(device, 1000, 2000, 4096, 24);
  search.SetShape(-1, 1920, -1);
  search.SetAlignSplit(-1, 384, -1);
  search.SetSingleRange(400);
  search.SetFixSplit(48);
  search.SetSplitRange(-1, 64, 32);
  search.SetBufferSpace(40000);
  search.SetTraverse(matmul_tiling::MatrixTraverse::FIRSTN);
  const TCubeTiling t = Solved(search);
  EXPECT_EQ(t.N, 2000);
  EXPECT_EQ(t.singleCoreN % 384, 0);
  EXPECT_LE(t.singleCoreM, 400);
  EXPECT_THAT((std::array{t.baseM, t.baseN, t.baseK, t.iterateOrder}),
              testing::ElementsAre(48, 64, 32, 1));
  matmul_tiling::SysTilingTempBufSize used;
  MatmulGetTmpBufSizeV2(t, used);
  EXPECT_EQ(used.l1Size, 2 * 32 * (48 * t.depthA1 + 64 * t.depthB1));
  EXPECT_LE(used.l1Size, 40000);
  int32_t cores = 0, down = 0, across = 0;
  EXPECT_EQ(search.GetCoreNum(cores, down, across), 0);
  EXPECT_EQ(cores, down * across);
}

TEST_P(Tiling, KIsCutOnlyOnRequest) {
  MultiCoreMatmulTiling search = Search(device, 16, 16, 8192, 8);
  EXPECT_EQ(Solved(search).usedCoreNum, 1);
  search.EnableMultiCoreSplitK(true);
  EXPECT_EQ(Solved(search).singleCoreK, 1024);
}

TEST_P(Tiling, TheHostsStructureHasTheKernelsBytes) {
  MultiCoreMatmulTiling search = Search(device, 300, 400, 500, 4);
  optiling::TCubeTiling on_host;
  ASSERT_EQ(search.GetTiling(on_host), 0);
  TCubeTiling saved;
  ASSERT_EQ(on_host.GetDataSize(), sizeof(saved));
  on_host.SaveToBuffer(&saved, sizeof(saved));
  const TCubeTiling expected = Solved(search);
  EXPECT_EQ(std::memcmp(&saved, &expected, sizeof(saved)), 0);
}

TEST_P(Tiling, ARaggedFixedSideIsLeftToTheSearch) {
  MultiCoreMatmulTiling search = Search(device, 1024, 1024, 512, 2);
  EXPECT_EQ(search.SetFixSplit(48, 20), -1);
  const TCubeTiling t = Solved(search);
  EXPECT_EQ(t.baseM, 48);
  EXPECT_EQ(t.baseN % 16, 0);
}

TEST_P(Tiling, AFailureSaysWhy) {
  const std::pair<const char*, void (*)(MultiCoreMatmulTiling&)> cases[] = {
      {"positive M, N and K",
       [](MultiCoreMatmulTiling& s) { s = MultiCoreMatmulTiling(matmul_tiling::PlatformInfo{}); }},
      {"multiples of 16", [](MultiCoreMatmulTiling& s) { s.SetFixSplit(-1, -1, 20); }},
      {"no allowed base block", [](MultiCoreMatmulTiling& s) { s.SetFixSplit(512, 512); }},
      {"SetDim", [](MultiCoreMatmulTiling& s) { s.SetSingleRange(16, 16); }},
      {"same type", [](MultiCoreMatmulTiling& s) { s.SetAType(kGm, kNd, DataType::DT_INT8); }},
      {"MxMatmul",
       [](MultiCoreMatmulTiling& s) { s.SetMadType(matmul_tiling::MatrixMadType::MXMODE); }},
  };
  for (const auto& [cause, change] : cases) {
    MultiCoreMatmulTiling search = Search(device, 1024, 1024, 1024, 2);
    change(search);
    TCubeTiling tiling;
    testing::internal::CaptureStderr();
    EXPECT_EQ(search.GetTiling(tiling), -1);
    EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace aicsim::test
