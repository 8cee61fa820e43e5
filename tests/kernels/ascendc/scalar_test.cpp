// Scalar utilities, limits, and what a kernel prints.
#include <cmath>
#include <random>

#include "tests/kernels/ascendc/fixture.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

TEST(Scalar, BitCountsAgreeWithALoop) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const uint64_t value = (random() | 1) << (trial % 60) >> (trial % 7);
    const auto bit = [&](int at) { return (value >> at & 1) != 0; };
    int ones = 0;
    int lowest = -1;
    int highest = -1;
    for (int at = 0; at < 64; ++at) {
      if (!bit(at)) continue;
      ++ones;
      highest = at;
      if (lowest < 0) lowest = at;
    }
    int same = 0;
    while (same < 63 && bit(62 - same) == bit(63)) ++same;
    EXPECT_EQ(GetBitCount<1>(value), ones);
    EXPECT_EQ(GetBitCount<0>(value), 64 - ones);
    EXPECT_EQ(GetSFFValue<1>(value), lowest);
    EXPECT_EQ(GetSFFValue<0>(~value), lowest);
    EXPECT_EQ(CountLeadingZero(value), 63 - highest);
    EXPECT_EQ(CountBitsCntSameAsSignBit(static_cast<int64_t>(value)), same == 63 ? -1 : same);
  }
  static_assert(GetSFFValue<1>(0) == -1 && CountLeadingZero(0) == 64);
  static_assert(DivCeil(7, 2) == 4 && AlignUp(33, 32) == 64 && CeilDivision(1, 0) == 0);
}

TEST(Scalar, CastRoundsByItsMode) {
  EXPECT_EQ((Cast<float, int32_t, RoundMode::CAST_RINT>(2.5F)), 2);
  EXPECT_EQ((Cast<float, int32_t, RoundMode::CAST_ROUND>(-2.5F)), -3);
  EXPECT_EQ((Cast<float, int32_t, RoundMode::CAST_FLOOR>(-2.1F)), -3);
  EXPECT_EQ((Cast<float, int32_t, RoundMode::CAST_CEIL>(2.1F)), 3);
  EXPECT_EQ((Cast<float, int32_t, RoundMode::CAST_CEIL>(1e20F)), INT32_MAX);
  EXPECT_EQ(float{(Cast<float, half, RoundMode::CAST_ODD>(2048.5F))}, 2050);
  EXPECT_EQ(float{(Cast<float, half, RoundMode::CAST_ODD>(2052.0F))}, 2052);
  EXPECT_EQ(ToFloat(ToBfloat16(259.0F)), 260);
}

TEST(Scalar, LimitsMatchTheFormats) {
  EXPECT_EQ(float{NumericLimits<half>::Max()}, 65504);
  EXPECT_EQ(float{NumericLimits<half>::Min()}, std::ldexp(1.0F, -14));
  EXPECT_EQ(float{NumericLimits<half>::DeNormMin()}, std::ldexp(1.0F, -24));
  EXPECT_EQ(float{NumericLimits<bfloat16_t>::Lowest()}, -std::ldexp(255.0F, 120));
  EXPECT_EQ(float{NumericLimits<bfloat16_t>::DeNormMin()}, std::ldexp(1.0F, -133));
  EXPECT_EQ(NumericLimits<float>::NegativeInfinity(), -INFINITY);
  EXPECT_TRUE(std::isnan(float{NumericLimits<half>::SignalingNaN()}));
  EXPECT_EQ(NumericLimits<int8_t>::Lowest(), -128);
}

using Fills = Kernel;

TEST_F(Fills, ReachEveryElementAndNoMore) {
  constexpr uint32_t kCount = 5003;
  float* data = device.Upload(std::vector<float>(kCount + 1, -1));
  device.RunVector([&] {
    TPipe pipe;
    InitOutput(Global(data), kCount, 2.0F);
    const LocalTensor<int16_t> ub(TPosition::VECCALC, 0, 32);
    NumericLimits<int16_t>::Max(ub, 32);
    EXPECT_EQ(ub.GetValue(31), 32767);
  });
  EXPECT_EQ(device.Download(data, kCount), std::vector<float>(kCount, 2));
  EXPECT_EQ(data[kCount], -1);
}

class Printing : public Kernel {
 protected:
  std::string Output(const std::function<void()>& body, KernelType type = KernelType::kVector) {
    testing::internal::CaptureStdout();
    device.Run(type, body);
    return testing::internal::GetCapturedStdout();
  }
};

TEST_F(Printing, PrintfNamesTheBlockAndKeepsEachValue) {
  EXPECT_EQ(Output([] {
              PRINTF("%d %u %x %5.2f %f %s %c %% %*d", int64_t{-5000000000}, 7U, -1, 1.5,
                     half(0.25), "text", 'z', 3, 4);
            }),
            "[AIV Block 0/1] -5000000000 7 ffffffff  1.50 0.250000 text z %   4");
  EXPECT_EQ(Output([] { ::printf("%f|%d|%q|%d %", bfloat16_t(2), 0.5F, 1); }, KernelType::kCube),
            "[AIC Block 0/1] 2.000000|0.500000|%q|%d %");
}

TEST_F(Printing, PrintfOnTheHostHasNoLabel) {
  testing::internal::CaptureStdout();
  AscendC::printf("%zu %-3s|", size_t{3}, "a");
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "3 a  |");
}

TEST_F(Printing, DumpTensorShowsAnyMemory) {
  half* data = device.Upload(std::vector<half>(16, half(1.5)));
  int32_t* numbers = device.Upload<int32_t>({-1, 2, 3, 4, 5, 6});
  const uint32_t dims[] = {2, 3};
  EXPECT_THAT(Output([&] { DumpTensor(Global(numbers), 7, 6, ShapeInfo(2, dims)); }),
              AllOf(HasSubstr("desc=7"), HasSubstr("data_type=int32, position=GM, dump_size=6\n"
                                                   "[[-1, 2, 3],\n[4, 5, 6]]\n")));
  EXPECT_THAT(Output([&] { DumpAccChkPoint(Global(numbers), 0, 4, 2); }), HasSubstr("[5, 6]"));
  EXPECT_THAT(
      Output(
          [&] {
            const LocalTensor<half> l1(TPosition::A1, 64, 16);
            DataCopy(l1, Global(data), 16);
            asc_dump_l1buf(reinterpret_cast<half*>(l1.GetPhyAddr()), 1, 2);
          },
          KernelType::kCube),
      HasSubstr("addr=0x40, data_type=float16, position=L1, dump_size=2\n[1.500000, 1.500000]"));
  EXPECT_THAT(Output([] { PrintTimeStamp(65577); }), HasSubstr("descId is 65577"));
}

TEST_F(Printing, AFailedAssertionStopsTheKernel) {
  const auto check = [](int rows) { ascendc_assert(rows % 16 == 0, "rows is %d\n", rows); };
  EXPECT_EQ(Findings([&] { check(32); }), "");
  EXPECT_EQ(Findings([&] { check(5); }),
            "error crash: assertion `rows % 16 == 0` failed: rows is 5\n");
  EXPECT_THAT(Findings([] { Trap(); }), HasSubstr("error crash"));
}

}  // namespace
}  // namespace aicsim::test
