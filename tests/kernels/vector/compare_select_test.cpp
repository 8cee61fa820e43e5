#include "tests/kernels/vector/ub_bench.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

bool Holds(CMPMODE mode, Real a, Real b) {
  const bool results[] = {a<b, a> b, a == b, a <= b, a >= b, a < b || a > b};
  return results[static_cast<int>(mode)];
}

void ExpectBits(UbBench& ub, Area bytes, size_t count, const std::function<bool(size_t)>& bit) {
  for (size_t first = 0; first < count; first += 8) {
    int byte = 0;
    for (size_t i = first; i < std::min(first + 8, count); ++i) byte |= (bit(i) ? 1 : 0) << i % 8;
    ub.Expect(bytes, first / 8, byte);
  }
}

bool BitAt(const UbBench& ub, Area bytes, size_t i) {
  return (static_cast<int>(ub.Get(bytes, i / 8)) >> i % 8 & 1) != 0;
}

template <class T>
void CheckCompare(UbBench& ub, int first_mode, int end_mode) {
  const TensorAt<uint8_t> bits(0);
  const TensorAt<T> a(1), b(2);
  constexpr size_t kLanes = 256 / sizeof(T);
  for (size_t i = 0; i < 2048; ++i) {
    ub.Set(a, i, IsFloat(a.type) && i % 37 == 0 ? NAN : i * 7 % 5);
    ub.Set(b, i, i * 3 % 4);
  }
  for (int number = first_mode; number < end_mode; ++number) {
    const auto mode = static_cast<CMPMODE>(number);
    ExpectBits(ub, bits, 1280, [&](size_t i) { return Holds(mode, ub.Get(a, i), ub.Get(b, i)); });
    ub.Check(bits, [&] { Compare(bits, a, b, mode, 1280); });
    ExpectBits(ub, bits, 256, [&](size_t i) { return Holds(mode, ub.Get(a, i), 2); });
    ub.Check(bits, [&] { CompareScalar(bits, a, T(2), mode, 256); });
    ExpectBits(ub, bits, 3 * kLanes,
               [&](size_t i) { return Holds(mode, ub.Get(a, i), ub.Get(b, i % kLanes)); });
    ub.Check(bits, [&] { Compare(bits, a, b, mode, kLanes, 3, {1, 1, 1, 8, 8, 0}); });
    ExpectBits(ub, bits, 2 * kLanes,
               [&](size_t i) { return Holds(mode, ub.Get(a, i + i / kLanes * kLanes), 1); });
    ub.Check(bits, [&] { Compares(bits, a, T(1), mode, kLanes, 2, {1, 1, 8, 16}); });
  }
}

TEST(Compare, EveryMode) {
  UbBench ub;
  CheckCompare<half>(ub, 0, 6);
  CheckCompare<float>(ub, 0, 6);
  CheckCompare<int32_t>(ub, 2, 3);
  const TensorAt<int32_t> ints(1);
  EXPECT_TRUE(Mentions(ub.Try([&] { Compare(TensorAt<uint8_t>(0), ints, ints, CMPMODE::LT, 64); }),
                       "i32 takes only CMPMODE::EQ"));
}

TEST(Compare, Only3510TakesPartOfARepeat) {
  const TensorAt<uint8_t> bits(0);
  const TensorAt<float> a(1);
  const auto compare = [&] { Compare(bits, a, a, CMPMODE::EQ, 75); };
  EXPECT_TRUE(Mentions(UbBench().Try(compare), "the last 11 elements are not"));
  UbBench ub(k3510);
  ExpectBits(ub, bits, 75, [](size_t) { return true; });
  ub.Check(bits, compare);
  CheckCompare<int16_t>(ub, 0, 6);
}

TEST(Compare, On3510NanDiffersFromItself) {
  UbBench ub(k3510);
  const TensorAt<uint8_t> bits(0);
  const TensorAt<float> a(1);
  for (size_t i = 0; i < 64; ++i) ub.Set(a, i, i % 5 == 0 ? NAN : i);
  ExpectBits(ub, bits, 64, [](size_t i) { return i % 5 == 0; });
  ub.Check(bits, [&] { Compare(bits, a, a, CMPMODE::NE, 64); });
}

template <class T>
void CheckSelect(UbBench& ub) {
  const TensorAt<T> dst(0), a(1), b(2);
  const TensorAt<uint8_t> bits(3);
  constexpr size_t kLanes = 256 / sizeof(T);
  ub.Fill(a, 1, 9);
  ub.Fill(b, -9, -1);
  ub.Fill(bits, 0, 256);
  const auto check = [&](size_t count, size_t period, bool scalar,
                         const std::function<void()>& body) {
    for (size_t i = 0; i < count; ++i)
      ub.Expect(dst, i, BitAt(ub, bits, i % period) ? ub.Get(a, i) : ub.Get(b, scalar ? 0 : i));
    ub.Check(dst, body);
  };
  const T first = T(static_cast<float>(ub.Get(b, 0)));
  using enum SELMODE;
  check(1333, kLanes, false, [&] { Select(dst, bits, a, b, VSEL_CMPMASK_SPR, 1333); });
  check(1333, 1333, true, [&] { Select(dst, bits, a, first, VSEL_TENSOR_SCALAR_MODE, 1333); });
  check(1333, 1333, false, [&] { Select(dst, bits, a, b, VSEL_TENSOR_TENSOR_MODE, 1333); });
  check(21, 21, true, [&] { Select(dst, bits, a, first, VSEL_TENSOR_SCALAR_MODE, 21, 1, {}); });

  check(2 * kLanes, kLanes, false, [&] {
    SetCmpMask(bits);
    Select<T, VSEL_CMPMASK_SPR>(dst, a, b, 2, {});
  });
  check(2 * kLanes, 999, true, [&] {
    SetCmpMask(b);
    Select(dst, bits, a, 2, {});
  });
  const TensorAt<uint32_t> address(4);
  ub.Set(address, 0, bits.address);
  check(2 * kLanes, 999, false, [&] {
    SetCmpMask(address);
    Select<T, VSEL_TENSOR_TENSOR_MODE>(dst, a, b, 2, {});
  });
}

TEST(Select, EveryMode) {
  UbBench ub;
  CheckSelect<half>(ub);
  CheckSelect<float>(ub);
}

TEST(Compare, TheScalarOf3510StandsAnywhere) {
  static constexpr BinaryConfig kFirst = {0};
  UbBench ub(k3510);
  const TensorAt<uint8_t> bits(0);
  const TensorAt<float> a(1), b(2), dst(3);
  ub.Fill(a, 0, 1);
  ub.Fill(b, 0, 1);
  ExpectBits(ub, bits, 128, [&](size_t i) { return 0.25 > ub.Get(b, i); });
  ub.Check(bits, [&] { Compares(bits, 0.25f, b, CMPMODE::GT, 128); });
  ExpectBits(ub, bits, 128, [&](size_t i) { return ub.Get(a, 0) > ub.Get(b, i); });
  ub.Check(bits, [&] {
    Compares<BinaryDefaultType, BinaryDefaultType, true, kFirst>(bits, a, b, CMPMODE::GT, 64, 2,
                                                                 {});
  });
  ExpectBits(ub, bits, 128, [&](size_t i) { return ub.Get(a, i) > ub.Get(b, 0); });
  ub.Check(bits, [&] { Compares(bits, a, b, CMPMODE::GT, 128); });

  constexpr SELMODE kMode = SELMODE::VSEL_TENSOR_SCALAR_MODE;
  for (size_t i = 0; i < 128; ++i) ub.Expect(dst, i, std::max(ub.Get(a, i), ub.Get(b, 0)));
  ub.Check(dst, [&] { Select(dst, bits, a, b, kMode, 128); });
  for (size_t i = 0; i < 128; ++i)
    ub.Expect(dst, i, ub.Get(a, i) > ub.Get(b, 0) ? 7 : ub.Get(b, i));
  ub.Check(dst, [&] { Select(dst, bits, 7.0f, b, kMode, 64, 2, {}); });
}

TEST(Compare, TheScalarOf2201ComesLast) {
  UbBench ub;
  const TensorAt<uint8_t> bits(0);
  const TensorAt<float> a(1);
  EXPECT_TRUE(Mentions(ub.Try([&] { Compares(bits, 1.0f, a, CMPMODE::GT, 64); }), "come last"));
  EXPECT_TRUE(Mentions(ub.Try([&] { Select(a, bits, a, a, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64); }),
                       "plain value"));
}

TEST(Compare, IntoTheRegister) {
  UbBench ub;
  const TensorAt<uint8_t> bits(0);
  const TensorAt<half> a(1), b(2);
  ub.Fill(a, 0, 1);
  ub.Fill(b, 0, 1);
  ExpectBits(ub, bits, 128, [&](size_t i) { return ub.Get(a, i) > ub.Get(b, i); });
  ub.Check(bits, [&] {
    Compare(a, b, CMPMODE::GT, 128, {});
    GetCmpMask(bits);
  });
}

}  // namespace
}  // namespace aicsim::test
