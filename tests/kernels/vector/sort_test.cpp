#include <algorithm>
#include <numeric>

#include "tests/kernels/vector/ub_bench.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

template <class T>
struct Sorting {
  explicit Sorting(UbBench& bench) : ub(bench) {
    for (size_t i = 0; i < 2048; ++i) {
      ub.Set(scores, i, (Real(i * i % 101) - 50) / 4);
      ub.Set(indices, i, i);
    }
  }

  // The entries in `area` must be these elements, in stable descending order.
  void ExpectSorted(uint32_t area, size_t first, size_t count, size_t checked = SIZE_MAX) {
    std::vector<size_t> order(count);
    std::iota(order.begin(), order.end(), first);
    std::ranges::sort(order, {}, [&](size_t i) { return std::pair(-ub.Get(scores, i), i); });
    for (size_t i = 0; i < std::min(count, checked); ++i) {
      ASSERT_EQ(ub.Get(TensorAt<uint32_t>(area), 2 * (first + i) + 1), order[i]) << i;
      ASSERT_EQ(ub.Get(TensorAt<T>(area), GetSortOffset<T>(first + i)), ub.Get(scores, order[i]));
    }
  }

  void Steps() {
    ub.Run([&] { Sort32(groups, scores, indices, 8); });
    for (size_t first = 0; first < 256; first += 32) ExpectSorted(2, first, 32);
    const uint32_t step = GetSortLen<T>(32);
    const MrgSortSrcList<T> lists(groups, groups[step], groups[2 * step], groups[3 * step]);
    const uint16_t lengths[4] = {32, 32, 32, 32};
    ub.Run([&] { MrgSort(merged, lists, {lengths, false, 7, 1}); });
    ExpectSorted(3, 0, 96);
    ub.Run([&] { MrgSort(merged, lists, {lengths, false, 15, 2}); });
    ExpectSorted(3, 0, 128);
    ExpectSorted(3, 128, 128);

    uint32_t taken[4] = {};
    uint16_t again[4] = {};
    ub.Fill(merged, 0, 0);
    ub.Run([&] {
      MrgSort<T, true>(merged, lists, lengths, taken, 3, 1);
      GetMrgSortResult(again[0], again[1], again[2], again[3]);
    });
    EXPECT_TRUE(std::ranges::equal(taken, again));
    EXPECT_EQ(std::max(taken[0], taken[1]), 32);
    EXPECT_LT(std::min(taken[0], taken[1]), 32);
    ExpectSorted(3, 0, 64, taken[0] + taken[1]);
    EXPECT_TRUE(
        Mentions(ub.Try([&] { MrgSort(merged, lists, {lengths, false, 5, 1}); }), "validBit is 5"));
  }

  void Whole() {
    const TensorAt<T> values(4);
    const TensorAt<uint32_t> places(5);
    for (const int repeats : {1, 3, 5, 17, 41}) {
      ub.Run([&] {
        LocalTensor<T> concat;
        Concat(concat, scores, groups, repeats);
        Sort<T, true>(merged, concat, indices, groups, repeats);
        core::Barrier(isa::Pipe::kVector);
        Extract(values, places, merged, repeats);
      });
      ExpectSorted(3, 0, repeats * size_t{32});
      for (size_t i = 0; i < repeats * size_t{32}; ++i) {
        ASSERT_EQ(ub.Get(values, i), ub.Get(merged, GetSortOffset<T>(i)));
        ASSERT_EQ(ub.Get(places, i), ub.Get(TensorAt<uint32_t>(3), 2 * i + 1));
      }
    }
  }

  UbBench& ub;
  const TensorAt<T> scores{0}, groups{2}, merged{3};
  const TensorAt<uint32_t> indices{1};
};

TEST(Sort, StepByStep) {
  UbBench ub;
  Sorting<half>(ub).Steps();
  Sorting<float>(ub).Steps();
}

TEST(Sort, Whole) {
  UbBench ub;
  Sorting<half>(ub).Whole();
  Sorting<float>(ub).Whole();
}

}  // namespace
}  // namespace aicsim::test
