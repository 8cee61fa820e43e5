#include <algorithm>

#include "tests/kernels/vector/ub_bench.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using enum ReduceType;

// Neighbours first, rounding at each step.
Real Tree(ReduceType type, ElementType element, std::vector<Real> values) {
  while (values.size() > 1) {
    std::vector<Real> next;
    for (size_t i = 0; i < values.size(); i += 2) {
      const Real a = values[i];
      const Real b = i + 1 < values.size() ? values[i + 1] : type == SUM ? 0 : a;
      next.push_back(type == SUM   ? RoundTo(element, a + b)
                     : type == MAX ? std::max(a, b)
                                   : std::min(a, b));
    }
    values = next;
  }
  return values[0];
}

// 19 repeats of 37 lanes, 9 blocks apart, with results two repeats' worth apart.
template <class T>
void CheckGroups(UbBench& ub) {
  const TensorAt<T> dst(0), src(1);
  constexpr size_t kLanes = 256 / sizeof(T);
  ub.Fill(src, -9, 9);
  const auto check = [&](ReduceType type, size_t group, const std::function<void()>& body) {
    for (size_t repeat = 0; repeat < 19; ++repeat) {
      for (size_t first = 0; first < 37; first += group) {
        const auto values =
            ub.Values(src, std::min(group, 37 - first), repeat * 9 * kLanes / 8 + first);
        ub.Expect(dst, (2 * repeat * kLanes + first) / group, Tree(type, src.type, values));
      }
    }
    ub.Check(dst, body);
  };
  constexpr ReduceOrder kValue = ReduceOrder::ORDER_ONLY_VALUE;
  const uint64_t bits[2] = {(uint64_t{1} << 37) - 1, 0};
  check(SUM, 2, [&] { PairReduceSum(dst, src, 19, 37, 2, 1, 9); });
  check(SUM, 2, [&] { ReducePairElem<SUM>(dst, src, bits, 19, 2, 1, 9); });
  check(SUM, kLanes / 8, [&] { BlockReduceSum(dst, src, 19, bits, 2, 1, 9); });
  check(MAX, kLanes / 8, [&] { BlockReduceMax(dst, src, 19, 37, 2, 1, 9); });
  check(MIN, kLanes / 8, [&] { BlockReduceMin(dst, src, 19, 37, 2, 1, 9); });
  check(MAX, kLanes / 8, [&] { ReduceDataBlock<MAX>(dst, src, 37, 19, 2, 1, 9); });
  check(SUM, kLanes, [&] { WholeReduceSum(dst, src, 37, 19, 2, 1, 9); });
  check(MAX, kLanes, [&] { WholeReduceMax(dst, src, 37, 19, 2, 1, 9, kValue); });
  check(SUM, kLanes, [&] { RepeatReduceSum(dst, src, 19, 37, 0, 1, 2, 9); });
  check(MIN, kLanes, [&] { WholeReduceMin(dst, src, bits, 19, 2, 1, 9, kValue); });
  check(SUM, kLanes, [&] { ReduceRepeat<SUM>(dst, src, 37, 19, 2, 1, 9); });
}

TEST(Reduce, Groups) {
  UbBench ub;
  CheckGroups<half>(ub);
  CheckGroups<float>(ub);
}

TEST(Reduce, Only3510WritesEmptyGroups) {
  UbBench ub(k3510);
  const TensorAt<float> dst(0), src(1);
  for (size_t i = 0; i < 8; ++i) ub.Expect(dst, i, i < 2 ? ub.Get(src, 0) : -INFINITY);
  ub.Check(dst, [&] { BlockReduceMax(dst, src, 1, 9, 1, 1, 8); });
}

TEST(Reduce, SaturatesAtEachStep) {
  UbBench ub;
  const TensorAt<half> dst(0), src(1);
  const Real values[] = {60000, 60000, -30000, 100};
  for (size_t i = 0; i < 4; ++i) ub.Set(src, i, values[i]);
  ub.Expect(dst, 0, 65504 + RoundTo(src.type, -29900));
  ub.Check(dst, [&] {
    SetSaturationFlag<SaturationMode::FLOAT>(true);
    BlockReduceSum(dst, src, 1, 4, 1, 1, 8);
  });
}

TEST(Reduce, IndicesAreTheFirstInTheMask) {
  UbBench ub;
  const TensorAt<half> dst(0), src(1);
  const TensorAt<uint16_t> words(0);
  ub.Fill(src, -1, 1);
  for (const size_t i : {4, 71, 99, 128 + 9}) ub.Set(src, i, i < 128 ? 2 : 3);
  const uint64_t odd[2] = {0xaaaaaaaaaaaaaaaa, 0xaaaaaaaaaaaaaaaa};
  const std::vector<Real> expected[] = {
      {0x4000, 71, 0x4200, 9}, {71, 0x4000, 9, 0x4200}, {0x4000, 0x4200}, {71, 0, 9, 0}};
  for (int order = 0; order < 4; ++order) {
    half value;
    half index;
    ub.Run([&] {
      ReduceRepeat<MAX>(dst, src, odd, 2, 1, 1, 8, static_cast<ReduceOrder>(order));
      core::BarrierAll();
      GetReduceMaxMinCount(value, index);
    });
    EXPECT_EQ(ub.Values(words, expected[order].size()), expected[order]);
    EXPECT_EQ(value.bits, 0x4200);
    EXPECT_EQ(index.bits, 128 + 9);
  }
}

template <class T, class Index>
void CheckWholeTensors(UbBench& ub) {
  const TensorAt<T> dst(0), src(1), work(2);
  constexpr size_t kLanes = 256 / sizeof(T);
  ub.Fill(src, -2, 2);
  for (const size_t count : {1, 70, 5003}) {
    const std::vector<Real> values = ub.Values(src, count);
    Real sum = 0;
    for (size_t first = 0; first < count; first += kLanes)
      sum = RoundTo(src.type, sum + Tree(SUM, src.type,
                                         ub.Values(src, std::min(kLanes, count - first), first)));
    ub.Expect(dst, 0, sum);
    ub.Check(dst, [&] {
      ReduceSum(dst, src, work, count);
      EXPECT_EQ(static_cast<float>(GetAccVal<T>()), sum);
    });
    ub.Expect(dst, 0, *std::ranges::min_element(values));
    ub.Check(dst, [&] { ReduceMin(dst, src, work, count); });
    ub.Run([&] { ReduceMax(dst, src, work, count, true); });
    EXPECT_EQ(ub.Get(dst, 0), *std::ranges::max_element(values));
    EXPECT_EQ(ub.Get(TensorAt<Index>(0), 1), std::ranges::max_element(values) - values.begin());
  }

  // More repeats than one instruction takes, each the start of one block.
  std::vector<Real> sums;
  for (size_t repeat = 0; repeat < 700; ++repeat)
    sums.push_back(Tree(SUM, src.type, ub.Values(src, 5, repeat * kLanes / 8)));
  ub.Expect(dst, 0, Tree(SUM, src.type, sums));
  ub.Check(dst, [&] { ReduceSum(dst, src, work, 5, 700, 1); });
  ub.Set(src, 300 * kLanes / 8 + 3, -5);
  ub.Run([&] { ReduceMin(dst, src, work, 5, 700, 1, true); });
  EXPECT_EQ(ub.Get(dst, 0), -5);
  EXPECT_EQ(ub.Get(TensorAt<Index>(0), 1), 300 * kLanes / 8 + 3);
  ub.Run([&] { ReduceMin(dst, src, src, 5, 700, 1, true); });
  EXPECT_EQ(ub.Get(TensorAt<Index>(0), 1), 300 * kLanes / 8 + 3) << "with src as the buffer";
}

TEST(Reduce, WholeTensors) {
  for (const char* platform : {k2201, k3510}) {
    UbBench ub(platform);
    CheckWholeTensors<half, uint16_t>(ub);
    CheckWholeTensors<float, uint32_t>(ub);
  }
}

TEST(Reduce, ChecksItsLimits) {
  UbBench ub;
  const TensorAt<float> dst(0), src(1);
  EXPECT_TRUE(
      Mentions(ub.Try([&] { WholeReduceSum(dst, src, 64, 256, 1, 1, 0); }), "repeatTime is 256"));
  EXPECT_TRUE(Mentions(ub.Try([&] { BlockReduceSum(dst[4], src, 1, 64, 1, 1, 8); }), "misaligned"));
}

}  // namespace
}  // namespace aicsim::test
