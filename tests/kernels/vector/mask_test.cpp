// The mask registers, and what the vector API reports about bad calls.
#include "tests/kernels/vector/ub_bench.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

class Masks : public testing::Test {
 protected:
  void ExpectFives(size_t first, size_t count) {
    for (size_t i = 0; i < count; ++i) ub.Expect(x, first + i, 5);
  }
  void Fives(int repeats = 1, int repeat_stride = 8) {
    Duplicate<float, false>(x, 5, MASK_PLACEHOLDER, repeats, 1, repeat_stride);
  }

  UbBench ub;
  const TensorAt<float> x{0}, y{1};
};

TEST_F(Masks, CounterModeIgnoresTheRepeats) {
  ExpectFives(0, 64);
  ExpectFives(128, 6);
  ub.Check(x, [&] {
    SetMaskCount();
    SetVectorMask<float, MaskMode::COUNTER>(70);
    Fives(9, 16);
    SetMaskNorm();
  });
}

TEST_F(Masks, AMaskOutlastsItsCall) {
  ExpectFives(0, 3);
  ub.Check(x, [&] {
    Duplicate(y, 1, 3, 1, 1, 8);
    Fives();
  });
}

TEST_F(Masks, ACountResetsTheMask) {
  ExpectFives(0, 128);
  ub.Check(x, [&] {
    SetMaskCount();
    SetVectorMask<float>(0, 0b101);
    Duplicate(y, 1, 3);
    Fives(2);
  });
}

TEST_F(Masks, ACountWithoutIsSetMaskIsIgnored) {
  ub.Fill(y, 4, 4);
  ExpectFives(1, 2);
  ub.Check(x, [&] {
    SetVectorMask<float>(0, 0b110);
    Adds<float, false>(x, y, 1, 99);
  });
}

TEST_F(Masks, ZeroDoesNothing) {
  ub.Check(x, [&] {
    Add(x, y, y, 0);
    Add(x, y, y, 0, 4, {});
    Add(x, y, y, 64, 0, {});
  });
}

TEST_F(Masks, ACubeCoreDropsVectorCalls) {
  const LocalTensor<float> unset;
  const sim::LaunchProfile profile = ub.device().RunCube([&] {
    Add(unset, unset, unset, 64);
    ReduceSum(unset, unset, unset, 64);
  });
  EXPECT_EQ(profile.instructions, ub.device().RunCube([] {}).instructions);
}

TEST_F(Masks, BadCallsAreNamed) {
  const TensorAt<bfloat16_t> b(2);
  const TensorAt<int16_t> s(2);
  const std::pair<std::function<void()>, const char*> cases[] = {
      {[&] { Add(b, b, b, 8); },
       "error unsupported: Add: bf16 is not supported on architecture 2201"},
      {[&] { Neg(x, y, 8); }, "Neg: architecture 2201 does not have it"},
      {[&] { Adds(x, 1, y, 8); }, "the scalar must be a plain value"},
      {[&] { Abs(x[1], y, 8); }, "error misaligned: Abs: dst"},
      {[&] { Abs(x, y, -8); }, "Abs: count is -8"},
      {[&] { Abs(x, y[8], 6144); }, "warning out_of_bounds: Abs: reads src"},
      {[&] { Abs(x, y, 64, 257, {}); }, "warning parameter: repeatTime is 257"},
      {[&] { Abs(x, y, 64, 1, {1, 1, 256, 8}); }, "dstRepStride is 256"},
      {[&] { Abs(x, y, 128, 1, {}); }, "warning parameter: Abs: mask is 128"},
      {[&] { Abs(x, y, 64, 1, {0, 1, 8, 8}); }, "the block stride of dst is 0"},
      {[&] { ShiftLeft<int16_t>(s, s, 17, 8); }, "scalarValue is 17"},
      {[&] { SetCtrlSpr<53, 53>(1); }, "CTRL[53:53] is not supported"},
      {[&] { SetMaskCount(), Abs(x, y, 64, 1, {}); },
       "error state: Abs: the mask is in counter mode"},
      {[&] { Abs(x[128], x, 192); }, "warning parameter: Abs: src overlaps dst, so that repeat 2"},
      {[&] { Abs(x[192], x, 256); }, "error parameter: Abs: src overlaps dst, so that repeat 3"},
      {[&] { Add(x, x, y, 64, 2, {1, 1, 1, 0, 0, 8}); }, "src0 overlaps dst"},
      {[&] { Abs(x, x[8], 64); }, "warning parameter: Abs: src and dst overlap in part"},
      {[&] { Cast(x, x.ReinterpretCast<half>(), RoundMode::CAST_NONE, 512); }, "src overlaps dst"},
  };
  for (const auto& [call, text] : cases) EXPECT_TRUE(Mentions(ub.Try(call), text)) << text;
}

TEST_F(Masks, ARepeatReadsAheadOfTheOneBefore) {
  const TensorAt<uint8_t> bytes(0);
  const TensorAt<half> halves(0);
  ub.Fill(bytes, 0, 255);
  const std::vector<Real> before = ub.Values(bytes, 256);
  EXPECT_TRUE(Mentions(ub.Try([&] { Cast(halves, bytes, RoundMode::CAST_NONE, 256); }),
                       "warning parameter: Cast: src"));
  EXPECT_EQ(ub.Values(halves, 256), before);

  ub.Fill(x, 1, 9);
  const std::vector<Real> values = ub.Values(x, 2000);
  EXPECT_TRUE(Mentions(ub.Try([&] { Abs(x[64], x, 2000); }), "warning parameter"));
  EXPECT_EQ(ub.Values(x, 2000, 64), values);
  EXPECT_FALSE(Mentions(ub.Try([&] { Abs(x[192], x[64], 2000); }), "error"));
  EXPECT_EQ(ub.Values(x, 2000, 192), values);
}

TEST_F(Masks, LegalOverlapsPass) {
  ub.Fill(x, 1, 1);
  ub.Fill(y, 2, 2);
  ub.Run([&] { Add(x, y, x, 64, 5, {1, 1, 1, 0, 8, 0}); });
  EXPECT_EQ(ub.Get(x, 63), 11);
  ub.Run([&] { Add(x, x, x[32], 32, 9, {}); });
  EXPECT_EQ(ub.Values(x, 2, 31), (std::vector<Real>{22, 11}));
  ub.Run([&] { Cast(y.ReinterpretCast<half>(), y, RoundMode::CAST_NONE, 3000); });
  EXPECT_EQ(ub.Values(TensorAt<half>(1), 3000), std::vector<Real>(3000, 2));
}

}  // namespace
}  // namespace aicsim::test
