// Filling, gathering and transposing.
#include "tests/kernels/vector/ub_bench.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

template <class T>
struct Moves {
  static constexpr size_t kBlock = 32 / sizeof(T);
  static constexpr size_t kLanes = 8 * kBlock;

  explicit Moves(UbBench& bench) : ub(bench) { ub.Fill(src, -120, 120); }
  // Element `to` of dst must become element `from` of src.
  void Expect(size_t to, size_t from) { ub.Expect(dst, to, ub.Get(src, from)); }
  void Check(const std::function<void()>& body) { ub.Check(dst, body); }

  void Fills() {
    for (size_t i = 0; i < 1111; ++i) ub.Expect(dst, i, -3);
    Check([&] { Duplicate(dst, T(-3), 1111); });
    for (size_t i = 0; i < 1111; ++i) ub.Expect(dst, i, Real(i) - 5);
    Check([&] { CreateVecIndex(dst, T(-5), 1111); });
    for (size_t i = 0; i < 2 * kLanes; ++i)
      ub.Expect(dst, i / kBlock * 2 * kBlock + i % kBlock, i + 1);
    Check([&] { CreateVecIndex(dst, T(1), kLanes, 2, 2, 16); });
    for (size_t i = 0; i < 3 * kLanes; ++i)
      Expect(i / kLanes * kBlock + i % kLanes / kBlock * 3 * kBlock + i % kBlock, i / kBlock);
    Check([&] { Brcb(dst, src, 3, {3, 1}); });
    for (size_t i = 0; i < 4 * kLanes; ++i) Expect(i, i / kLanes * kBlock + i % kBlock);
    Check([&] { Copy(dst, src, kLanes, 4, {1, 0, 8, 1}); });
    for (size_t i = 0; i < 600; ++i)
      Expect(i / 200 * 40 * kBlock + i % 200, i / 200 * 2 * kBlock + i % 200);
    Check([&] {
      SetMaskCount();
      SetVectorMask<T, MaskMode::COUNTER>(200);
      Copy<T, false>(dst, src, MASK_PLACEHOLDER, 3, {1, 1, 40, 2});
      SetMaskNorm();
    });
  }

  void Gathers() {
    for (size_t i = 0; i < 1000; ++i) ub.Set(offsets, i, i * 41 % 999 * sizeof(T));
    for (size_t i = 0; i < 777; ++i) Expect(i, i * 41 % 999 + 3);
    Check([&] { Gather(dst, src, offsets, 3 * sizeof(T), 777); });
    for (size_t i = 0; i < 40; ++i)
      Expect(i / 20 * 9 * kBlock + i % 20, (i / 20 * kLanes + i % 20) * 41 % 999);
    Check([&] { Gather(dst, src, offsets, 0, 20, 2, 9); });
    for (size_t i = 0; i < 16; ++i) ub.Set(offsets, i, i * 5 % 16 * 32);
    for (size_t i = 0; i < 2 * kLanes; ++i)
      Expect(i / kBlock * 2 * kBlock + i % kBlock, i / kBlock * 5 % 16 * kBlock + i % kBlock);
    Check([&] { Gatherb(dst, src, offsets, 2, {2, 16}); });
  }

  void GathersByBits() {
    uint64_t kept = 0;
    const size_t steps[] = {0, 2, 2, 4, 4, 4, 4, 1};
    const size_t firsts[] = {0, 0, 1, 0, 1, 2, 3, 0};
    for (uint8_t pattern = 1; pattern <= 7; ++pattern) {
      for (size_t i = 0; i < 3 * kLanes / steps[pattern]; ++i)
        Expect(i, i * steps[pattern] + firsts[pattern]);
      Check([&] { GatherMask(dst, src, pattern, false, 0, {1, 3, 8, 0}, kept); });
      EXPECT_EQ(kept, 3 * kLanes / steps[pattern]);
    }
    ub.Fill(offsets, 0, 4294967295);
    size_t count = 0;
    for (size_t i = 0; i < 300; ++i) {
      const size_t lane = i % 150;
      const auto word = static_cast<uint32_t>(ub.Get(offsets, i / 150 * 8 + lane / 32));
      if ((word >> lane % 32 & 1) != 0)
        Expect(count++, i / 150 * 5 * kBlock + lane / kBlock * 2 * kBlock + lane % kBlock);
    }
    using Word = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
    const auto bits = offsets.template ReinterpretCast<Word>();
    Check([&] { GatherMask(dst, src, bits, true, 150, {2, 2, 5, 1}, kept); });
    EXPECT_EQ(kept, count);
  }

  void Transposes() {
    const TensorAt<uint8_t> work(3);
    for (size_t i = 0; i < 2 * 3 * 32; ++i) Expect(i / 96 * 96 + i % 32 * 3 + i / 32 % 3, i);
    Check([&] { Transpose(dst, src, work, {2, 3, 4, 8, TransposeType::TRANSPOSE_NCHW2NHWC}); });
    for (size_t i = 0; i < 2 * 3 * 32; ++i) Expect(i, i / 96 * 96 + i % 32 * 3 + i / 32 % 3);
    Check([&] { Transpose(dst, src, work, {2, 3, 4, 8, TransposeType::TRANSPOSE_NHWC2NCHW}); });

    // A matrix of 16 rows and three blocks. 8-bit types move the blocks' high halves to low halves.
    LocalTensor<T> to[16], from[16];
    const TensorAt<uint64_t> to_list(4), from_list(5);
    for (size_t i = 0; i < 16; ++i) {
      to[i] = dst[i * kBlock];
      from[i] = src[i * 3 * kBlock];
      ub.Set(to_list, i, to[i].GetPhyAddr());
      ub.Set(from_list, i, from[i].GetPhyAddr());
    }
    for (const bool listed : {false, true}) {
      ub.Fill(dst, 0, 1);
      for (size_t i = 0; i < 48 * kBlock; ++i) {
        const size_t row = i / (3 * kBlock);
        const size_t column = i % (3 * kBlock);
        if (sizeof(T) != 1) Expect(column * 16 + row, i);
        if (sizeof(T) == 1 && column % 32 >= 16)
          Expect((column / 32 * 16 + column % 16) * 32 + row, i);
      }
      const TransDataTo5HDParams params(false, true, 3, 16, 1);
      Check([&] {
        listed ? TransDataTo5HD<T>(to_list, from_list, params) : TransDataTo5HD(to, from, params);
      });
    }
  }

  UbBench& ub;
  const TensorAt<T> dst{0}, src{1};
  const TensorAt<uint32_t> offsets{2};
};

TEST(Move, Fills) {
  UbBench ub;
  Moves<half>(ub).Fills();
  Moves<int32_t>(ub).Fills();
}

TEST(Move, Gathers) {
  UbBench ub;
  Moves<half>(ub).Gathers();
  Moves<int32_t>(ub).Gathers();
  Moves<half>(ub).GathersByBits();
  Moves<int32_t>(ub).GathersByBits();
}

TEST(Move, Transposes) {
  UbBench ub;
  Moves<int8_t>(ub).Transposes();
  Moves<half>(ub).Transposes();
  Moves<int32_t>(ub).Transposes();
  const TensorAt<half> tile(1);
  for (size_t i = 0; i < 256; ++i) ub.Expect(tile, i, ub.Get(tile, i % 16 * 16 + i / 16));
  ub.Check(tile, [&] { Transpose(tile, tile); });
}

TEST(Move, CallsOf3510) {
  UbBench ub(k3510);
  Moves<int8_t> moves(ub);
  for (size_t i = 0; i < 333; ++i) ub.Set(moves.offsets, i, i * 41 % 999);
  for (size_t i = 0; i < 333; ++i) moves.Expect(i * 41 % 999 + 1, i);
  moves.Check([&] { Scatter(moves.dst, moves.src, moves.offsets, 1, 333); });
  for (size_t i = 0; i < 333; ++i) moves.Expect(i, i);
  moves.Check([&] { Copy(moves.dst, moves.src, 333); });
  for (size_t i = 0; i < 333; ++i) moves.Expect(i, 0);
  moves.Check([&] { Duplicate(moves.dst, moves.src, 333); });
}

TEST(Move, BadOffsetsAreFaults) {
  UbBench ub;
  Moves<int32_t> moves(ub);
  const auto gather = [&] { Gather(moves.dst, moves.src, moves.offsets, 0, 1); };
  ub.Set(moves.offsets, 0, 1 << 20);
  EXPECT_TRUE(Mentions(ub.Try(gather), "error out_of_bounds: Gather: offset 0 is 1048576"));
  ub.Set(moves.offsets, 0, 6);
  EXPECT_TRUE(Mentions(ub.Try(gather), "error misaligned"));
}

template <class T>
void CheckInterleaving(UbBench& ub) {
  constexpr size_t kCount = 150;
  const TensorAt<T> first(0), second(1), a(2), b(3);
  ub.Fill(a, -100, 100);
  ub.Fill(b, -100, 100);
  for (size_t target = 0; target < 2; ++target) {
    const Area dst = target == 0 ? first : second;
    for (size_t i = 0; i < kCount; ++i)
      ub.Expect(dst, i, ub.Get(i % 2 == 0 ? a : b, (target * kCount + i) / 2));
    ub.Check(dst, [&] { Interleave(first, second, a, b, kCount); });
    for (size_t i = 0; i < kCount; ++i)
      ub.Expect(dst, i, ub.Get(2 * i < kCount ? a : b, (2 * i + target) % kCount));
    ub.Check(dst, [&] { DeInterleave(first, second, a, b, kCount); });
    for (size_t i = 0; i < kCount / 2; ++i) ub.Expect(dst, i, ub.Get(b, 2 * i + target));
    ub.Check(dst, [&] { DeInterleave(first, second, b, kCount); });
  }
}

TEST(Move, InterleaveAndItsInverse) {
  UbBench ub(k3510);
  CheckInterleaving<int8_t>(ub);
  CheckInterleaving<half>(ub);
  CheckInterleaving<int64_t>(ub);
  const TensorAt<float> a(0), b(1), c(2);
  EXPECT_TRUE(Mentions(ub.Try([&] { Interleave(a, b, c, a, 66); }), "may not overlap"));
  EXPECT_TRUE(Mentions(ub.Try([&] { Interleave(a, b, c, a[8], 16); }), "may not overlap"));
  EXPECT_TRUE(Mentions(ub.Try([&] { Interleave(a, b, c, c, 7); }), "not a multiple of 2"));
  EXPECT_TRUE(Mentions(ub.Try([&] { DeInterleave(a, b, c, 7); }), "must be even"));
}

TEST(Move, OneRegisterIsInterleavedInPlaceWithAWarning) {
  UbBench ub(k3510);
  const TensorAt<float> a(0), b(1);
  for (size_t i = 0; i < 64; ++i) {
    ub.Set(a, i, 2 * i);
    ub.Set(b, i, 2 * i + 1);
  }
  EXPECT_TRUE(Mentions(ub.Try([&] { Interleave(a, b, a, b, 64); }), "warning parameter"));
  for (size_t i = 0; i < 128; ++i) EXPECT_EQ(ub.Get(i < 64 ? a : b, i % 64), i);
}

TEST(Move, CallsOf3510StopA2201) {
  UbBench ub;
  const TensorAt<float> a(0), b(1), c(2);
  EXPECT_TRUE(Mentions(ub.Try([&] { DeInterleave(a, b, c, 8); }), "2201 does not have it"));
  EXPECT_TRUE(Mentions(ub.Try([&] { Truncate<float, RoundMode::CAST_RINT>(a, b, 8); }),
                       "2201 does not have it"));
}

template <class T>
void CheckLongProducts(UbBench& ub) {
  const TensorAt<T> low(0), high(1), a(2), b(3);
  ub.Fill(a, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
  ub.Fill(b, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
  ub.Run([&] { Mull(low, high, a, b, 100); });
  for (size_t i = 0; i < 100; ++i) {
    const Real low_bits = ub.Get({low.address, ElementType::kU32}, i);
    EXPECT_EQ(ub.Get(high, i) * 0x1p32L + low_bits, ub.Get(a, i) * ub.Get(b, i));
  }
}

TEST(Move, MullSplitsEachProduct) {
  UbBench ub(k3510);
  CheckLongProducts<int32_t>(ub);
  CheckLongProducts<uint32_t>(ub);
}

TEST(Move, BilinearInterpolation) {
  UbBench ub;
  const TensorAt<half> dst(0), values(1), weights(2);
  const TensorAt<uint32_t> offsets(3);
  for (size_t i = 0; i < 1024; ++i) ub.Set(values, i, i % 23);
  for (size_t i = 0; i < 48; ++i) ub.Set(weights, i, i % 7);
  for (size_t i = 0; i < 48; ++i) ub.Set(offsets, i, i * 11 % 48 * 32);
  for (const bool per_block : {false, true}) {
    for (size_t i = 0; i < 256; ++i) {
      Real sum = 0;
      for (size_t step = i / 128 * 3; step < i / 128 * 3 + 3; ++step) {
        const size_t block = step * 8 + i % 128 / 16;
        sum += ub.Get(values, block * 11 % 48 * 16 + i % 16) *
               ub.Get(weights, per_block ? block : step);
      }
      ub.Expect(dst, i / 128 * 160 + i % 128, sum);
    }
    ub.Check(dst, [&] {
      BilinearInterpolation(dst, values, offsets, weights, 128, 3, per_block, 1, 160, 2,
                            TensorAt<uint8_t>(4));
    });
  }
}

}  // namespace
}  // namespace aicsim::test
