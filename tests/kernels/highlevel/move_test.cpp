// Reshaping, filtering, quantising and TopK.
#include <algorithm>
#include <numeric>

#include "tests/kernels/highlevel/fixture.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

TEST_P(HighLevel, Broadcast) {
  const auto check = [&]<class T>(T) {
    const TensorAt<T> dst(0), src(1);
    ub.Fill(src, -100, 100);
    for (const uint32_t columns : {96, 37}) {
      const uint32_t shape[] = {43, columns}, column[] = {43, 1}, row[] = {1, columns};
      GetBroadCastMaxMinTmpSize(platform, ge::Shape({43, 1}), ge::Shape({43, columns}), sizeof(T),
                                false, most, least);
      for (size_t i = 0; i < 43 * columns; ++i) ub.Expect(dst, i, ub.Get(src, i / columns));
      ub.Check(dst, [&] { Broadcast<T, 2, 1>(dst, src, shape, column, Space()); });
      const auto repeat_row = [&] {
        BroadCast<T, 2, 0>(dst, src, shape, row, SpaceOf(kAreaBytes));
      };
      if (columns == 37 && memory_based()) {
        EXPECT_TRUE(Mentions(ub.Try(repeat_row), "error misaligned: Broadcast: a row takes"));
      } else {
        for (size_t i = 0; i < 43 * columns; ++i) ub.Expect(dst, i, ub.Get(src, i % columns));
        ub.Check(dst, repeat_row);
      }
      for (size_t i = 0; i < columns; ++i) ub.Expect(dst, i, ub.Get(src, 0));
      ub.Check(dst, [&] { Broadcast<T, 1, 0>(dst, src, &columns, row, SpaceOf(kAreaBytes)); });
    }
  };
  check(int8_t{});
  check(half{});
  check(float{});
}

TEST_P(HighLevel, PadAndArange) {
  const auto check = [&]<class T>(T) {
    const TensorAt<T> dst(0), src(1);
    ub.Fill(src, -100, 100);
    GetPadMaxMinTmpSize(ge::Shape({16, 32}), sizeof(T), most, least);
    PadTiling pad;
    PadTilingFunc(ge::Shape({16, 29}), ge::Shape({16, 29}), least, sizeof(T), pad);
    for (size_t i = 0; i < 512; ++i)
      ub.Expect(dst, i, i % 32 >= 1 && i % 32 < 30 ? ub.Get(src, i / 32 * 29 + i % 32 - 1) : 321);
    ub.Check(dst, [&] { Pad(dst, src, {1, 2, 321}, Space(), pad); });
    PadTilingFunc(ge::Shape({16, 32}), ge::Shape({16, 30}), least, sizeof(T), pad);
    for (size_t i = 0; i < 512; ++i) ub.Expect(dst, i, i % 32 < 30 ? ub.Get(src, i) : -1);
    ub.Check(dst, [&] { Pad(dst, src, {0, 2, -1}, Space(), pad); });
    UnPadTiling unpad;
    UnPadTilingFunc(ge::Shape({16, 32}), least, sizeof(T), unpad);
    for (size_t i = 0; i < 16 * 29; ++i) ub.Expect(dst, i, ub.Get(src, i / 29 * 32 + i % 29));
    ub.Check(dst, [&] { UnPad(dst, src, {0, 3}, Space(), unpad); });
    // A memory-based unit fills the last block.
    for (size_t i = 0; i < (memory_based() ? 336 : 333); ++i) ub.Expect(dst, i, 3.0L * i - 7);
    ub.Check(dst, [&] { Arange(dst, T(-7), T(3), 333); });
    if (!memory_based()) return;
    for (int i = 0; i < 5; ++i) ub.Expect(dst, 3 + i, 4 - 3 * i);
    ub.Check(dst, [&] { Arange<T>(dst[3], T(4), T(-3), 5); });
  };
  check(half{});
  check(int32_t{});
}

TEST_P(HighLevel, Filters) {
  const TensorAt<float> dst(0), src(1);
  const TensorAt<uint8_t> mask(2);
  ub.Fill(src, 1, 9);

  for (const uint32_t width : {96, 80}) {
    const auto expect = [&](const std::function<Real(Real value, bool set)>& result) {
      ub.Fill(mask, 0, 3);
      for (size_t i = 0; i < 5 * width; ++i)
        ub.Expect(dst, i, result(ub.Get(src, i), ub.Get(mask, i / width * 96 + i % width) != 0));
    };
    GetSelectMaxMinTmpSize(ge::Shape({5, width}), ge::Shape({1}), 4, ge::Shape({5, 96}), 1, true,
                           most, least);
    expect([](Real value, bool set) { return set ? -1 : value; });
    ub.Check(dst, [&] { Select(dst, src, -1.0f, mask, Space(), {5, width, 96}); });
    expect([](Real value, bool set) { return set ? value : -1; });
    ub.Check(dst, [&] { SelectWithBytesMask(dst, -1.0f, src, mask, Space(), {5, width, 96}); });
    GetDropOutMaxMinTmpSize(ge::Shape({5, width}), 4, false, most, least);
    expect([](Real value, bool set) { return set ? 4 * value : 0; });
    ub.Check(dst, [&] { DropOut(dst, src, mask, Space(), 0.25f, {5, width, 96}); });
  }
  for (size_t i = 0; i < 480; ++i)
    ub.Expect(dst, i, (static_cast<int>(ub.Get(mask, i / 8)) >> i % 8 & 1) * 2 * ub.Get(src, i));
  ub.Check(dst, [&] { DropOut(dst, src, mask, Space(), 0.5f, {5, 96, 12}); });
}

TEST_P(HighLevel, Quantizes) {
  const TensorAt<int8_t> dst(0);
  const TensorAt<float> src(1), scale(2), offset(3);
  ub.Fill(src, -90, 90);
  ub.Fill(scale, 0, 2);
  ub.Fill(offset, -9, 9);
  GetAscendQuantMaxMinTmpSize(ge::Shape({480}), 4, most, least);
  const auto quantized = [](Real x, Real times, Real plus) {
    const auto h = [](Real value) { return RoundTo(ElementType::kF16, value); };
    return RoundTo(ElementType::kI8, h(h(h(x) * h(times)) + h(plus)));
  };
  for (size_t i = 0; i < 480; ++i) ub.Expect(dst, i, quantized(ub.Get(src, i), 1.7f, 0.9f));
  ub.Check(dst, [&] { AscendQuant(dst, src, Space(), 1.7f, 0.9f, 480); });
  for (size_t i = 0; i < 480; ++i)
    ub.Expect(dst, i, quantized(ub.Get(src, i), ub.Get(scale, i % 96), ub.Get(offset, i % 96)));
  ub.Check(dst, [&] { AscendQuant(dst, src, Space(), scale, offset, 96, 96, 480); });
}

TEST_P(HighLevel, Dequantizes) {
  const TensorAt<bfloat16_t> dst(0);
  const TensorAt<half> halves(0);
  const TensorAt<int32_t> src(1);
  const TensorAt<float> scale(2);
  ub.Fill(src, -900, 900);
  for (size_t i = 0; i < 200; ++i) ub.Set(scale, i, i / 8.0L);
  GetAscendDequantMaxMinTmpSize(ge::Shape({3, 88}), 4, most, least);
  for (size_t i = 0; i < 3 * 85; ++i)
    ub.Expect(dst, i / 85 * 96 + i % 85, ub.Get(src, i / 85 * 88 + i % 85) * (i % 85) / 8);
  ub.Check(dst, [&] { AscendDequant(dst, src, scale, Space(), {3, 88, 85}); });
  const TensorAt<float> floats(0);
  for (size_t i = 0; i < 3 * 85; ++i) {
    const size_t at = i / 85 * 88 + i % 85;
    ub.Expect(floats, at, ub.Get(src, at) * (i % 85) / 8);
  }
  ub.Check(floats, [&] { AscendDequant(floats, src, scale, Space(), {3, 88, 85}); });
  for (size_t i = 0; i < 64; ++i) ub.Expect(dst, i, ub.Get(src, i) / 2);
  ub.Check(dst, [&] { AscendDequant(dst, src, 0.5f, Space(), {2, 32, 32}); });
  for (size_t i = 0; i < 64; ++i) ub.Expect(halves, i, ub.Get(src, i) * (i % 16) / 4);
  ub.Check(halves,
           [&] { AscendDequant(halves, src, TensorAt<uint64_t>(2), Space(), {1, 64, 16}); });
}

TEST_P(HighLevel, AntiQuantizes) {
  const auto check = [&]<class From, class To>(From, To) {
    const TensorAt<To> dst(0), offset(2), scale(3);
    TensorAt<From> src(1);
    src.SetSize(8 * 128);
    ub.Fill(src, -8, 8);
    for (size_t i = 0; i < 256; ++i) {
      ub.Set(offset, i, i % 7);
      ub.Set(scale, i, i % 13 / 4.0L);
    }
    const auto expect = [&](const std::function<size_t(size_t)>& place) {
      for (size_t i = 0; i < 1024; ++i)
        ub.Expect(dst, i, (ub.Get(src, i) + ub.Get(offset, place(i))) * ub.Get(scale, place(i)));
    };
    GetAscendAntiQuantMaxMinTmpSize(ge::Shape({8, 128}), ge::Shape({2, 128}), false, ge::DT_INT8,
                                    ge::DT_BF16, most, least);
    expect([](size_t i) { return i / 512 * 128 + i % 128; });
    ub.Check(dst, [&] {
      AscendAntiQuant<From, To, false>(dst, src, offset, scale, Space(), 8, {2, 128, 2, 128});
    });
    expect([](size_t i) { return i / 64; });
    ub.Check(dst, [&] {
      AscendAntiQuant<From, To, true>(dst, src, offset, scale, Space(), 128, {8, 2, 8, 2});
    });
    expect([](size_t) { return 3; });
    ub.Check(dst,
             [&] { AscendAntiQuant<From, To, false>(dst, src, To(3), To(0.75f), Space(), 8); });
  };
  check(int8_t{}, bfloat16_t{});
  check(int4b_t{}, half{});
}

TEST(HostTiling, ACheckedCopyNeedsRoom) {
  char text[] = "abc";
  EXPECT_NE(memcpy_s(text, 2, "xyz", 3), EOK);
  EXPECT_EQ(memcpy_s(text, 2, "uv", 2), EOK);
  EXPECT_STREQ(text, "uvc");
}

TEST_P(HighLevel, TopK) {
  const auto check = [&]<class T>(T, TopKInfo info, bool largest) {
    const TensorAt<T> values(0), src(1);
    const TensorAt<int32_t> indices(2);
    const TensorAt<bool> finished(3);
    constexpr size_t kTop = 11;
    ub.Fill(src, -9, 9);
    for (size_t row = 0; row < 3; ++row) ub.Set(finished, row, row == 1);
    const bool small = info.inner == 32;
    const TopKMode mode = small ? TopKMode::TOPK_NSMALL : TopKMode::TOPK_NORMAL;
    TopkTiling tiling;
    TopKTilingFunc(platform, info.inner, info.outter, kTop, sizeof(T), false, mode, largest,
                   tiling);
    GetTopKMaxMinTmpSize(platform, info.inner, info.outter, false, false, mode, largest, sizeof(T),
                         most, least);
    ub.Run([&] {
      small ? TopK<T, false, false, false, TopKMode::TOPK_NSMALL>(
                  values, indices, src, {}, {}, Space(), kTop, tiling, info, largest)
            : TopK<T, false, true>(values, indices, src, {}, finished, Space(), kTop, tiling, info,
                                   largest);
    });
    for (size_t row = 0; row < 3; ++row) {
      const std::vector<Real> x = ub.Values(src, info.n, row * info.inner);
      std::vector<size_t> order(x.size());
      std::iota(order.begin(), order.end(), 0);
      std::ranges::sort(order, {}, [&](size_t i) { return std::pair(largest ? -x[i] : x[i], i); });
      for (size_t i = 0; i < kTop; ++i) {
        ASSERT_EQ(ub.Get(values, row * (small ? kTop : 16) + i), x[order[i]]);
        ASSERT_EQ(ub.Get(indices, row * (small ? kTop : 16) + i),
                  !small && row == 1 ? info.n : order[i]);
      }
    }
  };
  check(half{}, {3, 224, 201}, true);
  check(float{}, {3, 224, 201}, false);
  check(float{}, {3, 1184, 1184}, true);
  check(half{}, {3, 32, 30}, false);
  check(float{}, {3, 32, 30}, true);
}

}  // namespace
}  // namespace aicsim::test
