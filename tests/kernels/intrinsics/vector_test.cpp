// The vector intrinsics against scalar references, where Ascend C has no twin to compare with.
#include <algorithm>
#include <map>

#include "tests/kernels/intrinsics/vector_bench.h"

namespace aicsim::test {
namespace {

using AscendC::RoundMode;
using enum ElementType;

struct Conversion {
  std::string name;
  void (*run)();
};

constexpr size_t kConverted = 250;

template <class To, class From>
void ConvertAll(void (*convert)(To*, const From*, uint8_t, uint16_t, uint16_t, uint16_t,
                                uint16_t)) {
  const auto bits = []<class T>(T*) {
    if constexpr (std::is_void_v<T>) {
      return 4;
    } else {
      return static_cast<int>(8 * sizeof(T));
    }
  };
  To* to = PointerTo<To>(0);
  From* from = PointerTo<From>(1);
  const int widest = std::max(bits(to), bits(from));
  const Count count(kConverted);
  convert(to, from, 1, 1, 1, 8 * bits(to) / widest, 8 * bits(from) / widest);
}

#define PLAIN(types)                          \
  Conversion {                                \
    #types, [] { ConvertAll(vconv_##types); } \
  }
#define ROUNDED(types) \
  PLAIN(types##r), PLAIN(types##a), PLAIN(types##f), PLAIN(types##c), PLAIN(types##z)
#define EITHER(types) PLAIN(types), ROUNDED(types)

// What each must do is read from its name alone.
TEST(VectorIntrinsics, ConvertAsTheirNamesSay) {
  const Conversion conversions[] = {
      EITHER(f322f16),  PLAIN(f322f16o),  ROUNDED(f322bf16), ROUNDED(f322f32), ROUNDED(f322s16),
      ROUNDED(f322s32), ROUNDED(f322s64), PLAIN(f162f32),    EITHER(f162s4),   EITHER(f162s8),
      EITHER(f162u8),   ROUNDED(f162s16), ROUNDED(f162s32),  PLAIN(bf162f32),  ROUNDED(bf162s32),
      PLAIN(s42f16),    PLAIN(s82f16),    PLAIN(u82f16),     EITHER(s162f16),  PLAIN(s162f32),
      EITHER(s322f32),  PLAIN(s322s16),   PLAIN(s322s64),    ROUNDED(s642f32), PLAIN(s642s32)};
  const std::map<std::string, ElementType> types = {{"f32", kF32}, {"f16", kF16}, {"bf16", kBf16},
                                                    {"s4", kI4},   {"s8", kI8},   {"u8", kU8},
                                                    {"s16", kI16}, {"s32", kI32}, {"s64", kI64}};
  const std::map<std::string, RoundMode> modes = {
      {"", RoundMode::CAST_RINT},   {"r", RoundMode::CAST_RINT}, {"a", RoundMode::CAST_ROUND},
      {"f", RoundMode::CAST_FLOOR}, {"c", RoundMode::CAST_CEIL}, {"z", RoundMode::CAST_TRUNC},
      {"o", RoundMode::CAST_ODD}};
  const auto take_type = [&](std::string& rest) {
    const auto found =
        std::ranges::find_if(types, [&](auto& type) { return rest.starts_with(type.first); });
    rest.erase(0, found->first.size());
    return found->second;
  };
  UbBench bench;
  for (const auto& [name, run] : conversions) {
    SCOPED_TRACE(name);
    std::string rest = name;
    const Area from = {kAreaBytes, take_type(rest)};
    const Area to = {0, take_type(rest.erase(0, 1))};
    const RoundMode mode = modes.at(rest);
    // Ties and near ties of each sign, where the target's steps are 1 or its significand ends.
    const int digits = to.type == kF16 ? 11 : to.type == kBf16 ? 8 : 24;
    const bool shortens = IsFloat(to.type) && from.type != to.type;
    for (size_t i = 0; i < kConverted; ++i) {
      const size_t step = i / 2;
      const Real near = shortens             ? std::ldexp(1.0L, digits + 1) + step
                        : IsFloat(from.type) ? step * 0.25L
                                             : step * std::ldexp(1.0L, Bits(to.type) - 7);
      bench.Set(from, i, RoundTo(from.type, i % 2 == 0 ? near : -near));
      if (Bits(from.type) < Bits(to.type) && shortens)
        bench.Set(from, i, static_cast<Real>(i) - 100);
    }
    for (size_t i = 0; i < kConverted; ++i)
      bench.Expect(to, i, RoundTo(from.type == to.type ? kI64 : to.type, bench.Get(from, i), mode));
    bench.Check(to, run);
  }
}

class VectorIntrinsicsOnFloats : public testing::Test {
 protected:
  VectorIntrinsicsOnFloats() {
    for (size_t i = 0; i < 1024; ++i) bench.Set(source, i, static_cast<Real>(i * 37 % 1024));
  }

  UbBench bench;
  TensorAt<float> target{0};
  TensorAt<float> source{1};
  float* dst = PointerTo<float>(0);
  float* src = PointerTo<float>(1);
};

TEST_F(VectorIntrinsicsOnFloats, FollowStridesAndIgnoreTheRepeatInCounterMode) {
  for (size_t i = 0; i < 150; ++i)
    bench.Expect(target, i / 64 * 80 + i % 64,
                 bench.Get(source, i / 64 * 128 + i % 64 / 8 * 16 + i % 8) + 1);
  bench.Check(target, [&] {
    const Count count(150);
    vadds(dst, src, 1, 0, 1, 2, 10, 16);
  });
}

TEST_F(VectorIntrinsicsOnFloats, DoNothingInNoRepeats) {
  bench.Check(target, [&] { vadds(dst, src, 1, 0, 1, 1, 8, 8); });
}

TEST_F(VectorIntrinsicsOnFloats, ShareTheMaskWithAscendCAndTakeItsPointers) {
  for (size_t i = 0; i < 5; ++i) bench.Expect(target, i, 2);
  bench.Check(target, [&] {
    AscendC::SetVectorMask<float>(5);
    vector_dup(reinterpret_cast<float*>(target.GetPhyAddr()), 2, 1, 1, 1, 8, 0);
  });
}

TEST_F(VectorIntrinsicsOnFloats, TakeRepeatStridesOfTwelveBits) {
  for (const size_t i : {0, 300 * 8}) bench.Expect(target, i, 7);
  bench.Check(target, [&] {
    set_vector_mask(0, 1);
    vector_dup(dst, 7, 0x0210'002c'0001'0001);
  });
  EXPECT_TRUE(Mentions(bench.Try([&] { vabs(dst, src, 1, 1, 1, 4096, 8); }),
                       "vabs: dstRepeatStride is 4096"));
}

TEST_F(VectorIntrinsicsOnFloats, CopyTheWholeCountInEachRepeat) {
  for (size_t i = 0; i < 210; ++i)
    bench.Expect(target, i / 70 * 72 + i % 70, bench.Get(source, i / 70 * 80 + i % 70));
  bench.Check(target, [&] {
    const Count count(70);
    vcopy(PointerTo<uint32_t>(0), PointerTo<uint32_t>(1), 3, 1, 1, 9, 10);
  });
}

TEST_F(VectorIntrinsicsOnFloats, KeepTheLastRepeatsBitsInTheCompareMask) {
  for (size_t i = 0; i < 64; ++i)
    bench.Expect(target, i, std::min(bench.Get(source, 128 + i), bench.Get(source, 640 + i)));
  bench.Check(target, [&] {
    vcmp_lt(src, src + 512, 3, 1, 1, 1, 8, 8, 8);
    pipe_barrier(PIPE_V);
    vsel(dst, src + 128, src + 640, 1, 1, 1, 1, 8, 8, 8);
  });
}

TEST_F(VectorIntrinsicsOnFloats, LeaveResultsInRegisters) {
  const auto values = bench.Values(source, 128);
  const auto largest = std::ranges::max_element(values);
  Real sum = 0;
  for (const Real value : values) sum += value;
  int64_t results[4] = {};
  bench.Run([&] {
    vcadd(dst, src, 2, 1, 1, 8, true);
    vcmax(dst, src, 2, 1, 1, 8, ONLY_VALUE);
    vreducev2(PointerTo<uint32_t>(2), PointerTo<uint32_t>(1), nullptr, 3, 1, 3, 8, 0);
    float* lists[] = {src, src + 64};
    vmrgsort4(PointerTo<float>(3), lists, 0x0002'0001, 0x301);
    pipe_barrier(PIPE_ALL);
    results[0] = get_acc_val();
    results[1] = get_max_min_cnt();
    results[2] = get_rsvd_cnt();
    results[3] = get_vms4_sr();
  });
  EXPECT_EQ(std::bit_cast<float>(static_cast<uint32_t>(results[0])), sum);
  EXPECT_EQ(std::bit_cast<float>(static_cast<uint32_t>(results[1])), *largest);
  EXPECT_EQ(results[1] >> 32, largest - values.begin());
  EXPECT_EQ(results[2], 3 * 16);
  EXPECT_EQ(results[3], 0x0002'0001);
}

TEST_F(VectorIntrinsicsOnFloats, WaitForTheKeptCountAndForNoOtherResult) {
  int64_t kept = 0;
  bench.Run([&] {
    vreducev2(PointerTo<uint32_t>(0), PointerTo<uint32_t>(1), nullptr, 2, 1, 1, 8, 0);
    kept = get_rsvd_cnt();
  });
  EXPECT_EQ(kept, 64);
  const std::string findings = bench.Try([&] {
    vcadd(dst, src, 1, 1, 1, 8, true);
    get_acc_val();
  });
  EXPECT_TRUE(Mentions(findings, "error race"));
}

TEST_F(VectorIntrinsicsOnFloats, GoOnWhenLaterRepeatsReadTheFirstOnesResult) {
  std::vector<Real> sums;
  for (size_t i = 0; i < 64; ++i)
    sums.push_back(bench.Get(source, i % 8) + bench.Get(source, 512 + i));
  EXPECT_TRUE(Mentions(bench.Try([&] { vadd(src, src, src + 512, 4, 1, 0, 1, 8, 0, 8); }),
                       "error parameter: vadd: src0 overlaps dst"));
  EXPECT_EQ(bench.Values(source, 64), sums);
}

TEST_F(VectorIntrinsicsOnFloats, TakeScopedEnumeratorsAsModes) {
  enum class Pattern : uint8_t { kOdd = 2 };
  for (size_t i = 0; i < 32; ++i) bench.Expect(target, i, bench.Get(source, 2 * i + 1));
  bench.Check(target, [&] { vreducev2(dst, src, src, 1, 1, Pattern::kOdd, 8, 0); });
}

TEST(VectorIntrinsics, ShiftIntoTheSignBit) {
  UbBench bench;
  const TensorAt<int16_t> target(0), source(1);
  bench.Fill(source, INT16_MIN, INT16_MAX);
  for (size_t i = 0; i < 128; ++i) bench.Expect(target, i, 8 * bench.Get(source, i));
  bench.Check(target, [] { vshl(PointerTo<int16_t>(0), PointerTo<int16_t>(1), 3, 1, 1, 1, 8, 8); });
}

TEST_F(VectorIntrinsicsOnFloats, EscapeAutoSync) {
  const auto findings_of = [&](const std::function<void()>& step) {
    models::Kernel kernel{.type = models::KernelType::kVector};
    kernel.auto_sync = true;
    kernel.vector.entry = [&] {
      AscendC::Duplicate<float>(target, 1.0f, 64);
      AscendC::Duplicate<float>(target[64], 1.0f, 64);
      step();
    };
    TestDevice device;
    device.Launch(kernel, 1);
    return Summarize(device.findings().all());
  };
  EXPECT_EQ(findings_of([&] { AscendC::Abs<float>(target, target, 64); }), "");
  EXPECT_TRUE(Mentions(findings_of([&] { vabs(dst, dst, 1, 1, 1, 8, 8); }), "error race"));
  const auto around_a_call = [&] {
    pipe_barrier(PIPE_V);
    vabs(dst, dst, 1, 1, 1, 8, 8);
    AscendC::Duplicate<float>(source, 1.0f, 64);
    vabs(dst, dst, 1, 1, 1, 8, 8);
  };
  EXPECT_TRUE(Mentions(findings_of(around_a_call), "error race"));
}

TEST_F(VectorIntrinsicsOnFloats, OnlyWarnOfAWriteBehindARead) {
  const std::string findings = bench.Try([&] {
    vabs(dst, src, 1, 1, 1, 8, 8);
    vector_dup(src, 1.0f, 1, 1, 1, 8, 8);
  });
  EXPECT_TRUE(Mentions(findings, "warning race"));
  EXPECT_FALSE(Mentions(findings, "error"));
}

TEST_F(VectorIntrinsicsOnFloats, AddNoBarrier) {
  const std::string findings = bench.Try([&] {
    vabs(dst, src, 1, 1, 1, 8, 8);
    vexp(dst + 64, dst, 1, 1, 1, 8, 8);
  });
  EXPECT_TRUE(Mentions(findings, "error race"));
  EXPECT_TRUE(Mentions(findings, "vexp"));
}

TEST_F(VectorIntrinsicsOnFloats, RefuseWhatIsUnsupportedByName) {
  const auto fails = [&](const std::function<void()>& body, const char* message) {
    EXPECT_TRUE(Mentions(bench.Try(body), message));
  };
  fails([&] { vand(dst, src, src, 1, 1, 1, 1, 8, 8, 8); }, "vand: f32 is not supported");
  fails([&] { vadd(dst, src, src, 1, 1, 1, 1, 8, 8, 8, true); }, "vadd: repeatStrideMode");
  fails([&] { vsel(dst, src, src, 1, 1, 1, 1, 8, 8, 8, 3); }, "vsel: mode is 3");
  fails([&] { vaddreluconv_f322f16(PointerTo<half>(0), src, src, 1, 1, 1, 1, 4, 8, 8, true); },
        "h must be false");
  fails([&] { scatter_vnchwconv_b16(VA0, VA2, 1, 0, 0); }, "has not set both");
  EXPECT_TRUE(Mentions(UbBench(k3510).Try([&] { vabs(dst, src, 1, 1, 1, 8, 8); }),
                       "vabs: architecture 3510"));
}

TEST_F(VectorIntrinsicsOnFloats, AreDroppedOnACubeCore) {
  bench.device().RunCube([&] {
    const Count count(10);
    vabs(dst, src, 1, 1, 1, 8, 8);
  });
}

TEST(VectorIntrinsics, AddScaleAndRectify) {
  UbBench bench;
  const TensorAt<half> target(0);
  const TensorAt<int32_t> a(1), b(2);
  bench.Fill(a, -500, 500);
  bench.Fill(b, -500, 500);
  for (size_t i = 0; i < 128; ++i)
    bench.Expect(target, i, std::max<Real>(0, (bench.Get(a, i) + bench.Get(b, i)) / 4));
  bench.Check(target, [] {
    set_deqscale(half{0.25});
    vadddeqrelu(PointerTo<half>(0), PointerTo<int32_t>(1), PointerTo<int32_t>(2), 2, 1, 1, 1, 4, 8,
                8);
  });
}

TEST(VectorIntrinsics, TransposeBlocksThatUbLists) {
  UbBench bench;
  const TensorAt<int16_t> target(0), source(1);
  const TensorAt<uint64_t> lists(2);
  bench.Fill(source, -1000, 1000);
  for (size_t i = 0; i < 32; ++i) {
    const size_t address = i / 16 * kAreaBytes + i % 16 * 32;
    bench.Set(lists, i, address);
  }
  for (size_t i = 0; i < 256; ++i) bench.Expect(target, i, bench.Get(source, i % 16 * 16 + i / 16));
  bench.Check(target, [] {
    for (const ub_addr8_t name : {VA0, VA1, VA2, VA3})
      vld_va_reg(name, PointerTo<uint64_t>(2) + name / 2 * 16, name % 2 == 0 ? L128 : H128);
    scatter_vnchwconv_b16(VA0, VA2, 1, 0, 0);
  });
}

}  // namespace
}  // namespace aicsim::test
