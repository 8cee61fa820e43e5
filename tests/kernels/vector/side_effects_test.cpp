// What the vendor's calls do besides their result: scratch space, work tensors, the mask that they
// leave, and operands that overlap.
#include <gmock/gmock.h>

#include "isa/registers.h"
#include "kernels/api/ascendc/pipe.h"
#include "tests/kernels/vector/ub_bench.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using enum SELMODE;
using Values = std::vector<Real>;

template <class T>
LocalTensor<T> Sized(uint32_t address, uint32_t bytes) {
  return {TPosition::VECCALC, address, static_cast<uint32_t>(bytes / sizeof(T))};
}

class SideEffects : public testing::Test {
 protected:
  // How many of the 64 floats at `address` change.
  static size_t Overwritten(UbBench& bench, uint32_t address, const std::function<void()>& call) {
    const TensorAt<float> seen(6);
    bench.Try([&] {
      Duplicate(Sized<float>(address, 256), 5, 64);
      core::BarrierAll();
      call();
      core::BarrierAll();
      Adds(seen, Sized<float>(address, 256), 0, 64);
    });
    return std::ranges::count_if(bench.Values(seen, 64), [](Real value) { return value != 5; });
  }

  uint64_t MaskAfter(const std::function<void()>& call) {
    uint64_t mask = 0;
    ub.Run([&] {
      SetVectorMask<float>(0, kEarlierMask);
      call();
      EXPECT_FALSE(core::Registers().vector.counter_mode);
      mask = core::Registers().vector.mask[0];
    });
    return mask;
  }

  void SetOffsets(UbBench& bench, size_t count, size_t (*element)(size_t)) {
    for (size_t i = 0; i < count; ++i) bench.Set(offsets, i, 4 * element(i));
  }

  static constexpr uint64_t kEarlierMask = 0xabc;
  static constexpr uint32_t kWork = 3 * kAreaBytes;

  UbBench ub;
  const TensorAt<float> x{0}, y{1}, work{3};
  const TensorAt<uint32_t> offsets{2};
};

TEST_F(SideEffects, SomeCallsOverwriteTheScratchSpace) {
  const auto overwritten = [&](auto call) { return Overwritten(ub, TMP_UB_OFFSET, call); };
  EXPECT_EQ(overwritten([&] { Select(x, offsets, y, 1, VSEL_TENSOR_SCALAR_MODE, 64); }), 32);
  EXPECT_EQ(overwritten([&] { Select(x, offsets, y, y, VSEL_TENSOR_TENSOR_MODE, 64, 1, {}); }), 32);
  EXPECT_EQ(overwritten([&] { Select(x, offsets, y, y, VSEL_CMPMASK_SPR, 64); }), 0);
  const TensorAt<int32_t> whole(1);
  EXPECT_EQ(overwritten([&] {
              SetDeqScale(half(1));
              AddDeqRelu(TensorAt<half>(0), whole, whole, 40);
            }),
            40);

  UbBench later(k3510);
  const uint64_t bits[] = {5, 0};
  EXPECT_EQ(Overwritten(later, 248 * 1024, [&] { Abs(x, y, bits, 1, {}); }), 8);
  EXPECT_EQ(Overwritten(later, 248 * 1024, [&] { Abs(x, y, 64); }), 0);
}

TEST_F(SideEffects, AFullSortLeavesNothingOfUseInItsWorkTensor) {
  LocalTensor<float> space = work;
  ub.Run([&] { Sort<float, true>(x, y, offsets, space, 2); });
  EXPECT_THAT(ub.Values(work, 128), testing::Each(testing::Gt(1e36)));
}

TEST_F(SideEffects, SelectLoadsTheCompareMask) {
  ub.Set(offsets, 0, 0x1234);
  ub.Run([&] {
    Select(x, offsets, y, y, VSEL_CMPMASK_SPR, 64);
    GetCmpMask(work);
  });
  EXPECT_EQ(ub.Get(TensorAt<uint32_t>(3), 0), 0x1234);
}

TEST_F(SideEffects, AWorkTensorMustBeAsLargeAsTheVendors) {
  const auto needs = [&](uint32_t bytes, auto call) {
    EXPECT_EQ(ub.Try([&] { call(Sized<float>(kWork, bytes)); }), "");
    EXPECT_TRUE(Mentions(ub.Try([&] { call(Sized<float>(kWork, bytes - 32)); }),
                         "but the call needs " + std::to_string(bytes)));
  };
  needs(128, [&](auto tmp) { ReduceMax(x, y, tmp, 16 * 64); });
  needs(160, [&](auto tmp) { ReduceMin(x, y, tmp, 16 * 64, true); });
  needs(576, [&](auto tmp) { ReduceMax(x, y, tmp, 64, 64, 8, true); });
  needs(64, [&](auto tmp) { ReduceSum(x, y, tmp, 64, 16, 8); });
  const auto transpose = [&](TransposeType type) {
    return [&, type](LocalTensor<float> tmp) {
      Transpose(x, y, tmp.ReinterpretCast<uint8_t>(), {1, 3, 4, 8, type});
    };
  };
  needs(5 * 512, transpose(TransposeType::TRANSPOSE_NCHW2NHWC));
  needs(7 * 512, transpose(TransposeType::TRANSPOSE_NHWC2NCHW));
  ub.Fill(offsets, 0, 0);
  needs(6 * 256, [&](LocalTensor<float> tmp) {
    BilinearInterpolation<half>(TensorAt<half>(0), TensorAt<half>(1), offsets,
                                Sized<half>(4 * kAreaBytes, 32), 128, 2, false, 1, 128, 2,
                                tmp.ReinterpretCast<uint8_t>());
  });
}

TEST_F(SideEffects, AReductionOverwritesOnlyTheWorkThatItNeeds) {
  ub.Fill(y, 1, 2);
  EXPECT_EQ(Overwritten(ub, kWork, [&] { ReduceMax(x, y, work, 10 * 64); }), 20);
  EXPECT_EQ(Overwritten(ub, kWork, [&] { ReduceMax(x, y, work, 64, true); }), 0);
  EXPECT_EQ(Overwritten(ub, kWork, [&] { ReduceSum(x, y, work, 10 * 64); }), 0);
}

TEST_F(SideEffects, CallsLeaveTheMaskOfTheirLastStep) {
  ub.Fill(offsets, 0, 0);
  EXPECT_EQ(MaskAfter([&] { Gather(x, y, offsets, 0, 67); }), 0b111);
  EXPECT_EQ(MaskAfter([&] { CreateVecIndex(x, 0, 8); }), kEarlierMask);
  EXPECT_EQ(MaskAfter([&] { CreateVecIndex(x, 0, 64); }), 0xff);
  EXPECT_EQ(MaskAfter([&] { CreateVecIndex(x, 0, 133); }), 0b11111);
  EXPECT_EQ(MaskAfter([&] { ReduceMax(x, y, work, 12); }), 0xfff);
  EXPECT_EQ(MaskAfter([&] { ReduceMax(x, y, work, 70); }), 0b11);
  EXPECT_EQ(MaskAfter([&] { ReduceMax(x, y, work, 3 * 64); }), 0b1);
  EXPECT_EQ(MaskAfter([&] { ReduceMax(x, y, work, 3 * 64, true); }), 0b10101);
  EXPECT_EQ(MaskAfter([&] { ReduceSum(x, y, work, 64, 9, 8); }), 9);
  EXPECT_EQ(MaskAfter([&] { ReduceSum(x, y, work, 70); }), UINT64_MAX);
  EXPECT_EQ(MaskAfter([&] { Extract(x, offsets, y, 1); }), 0);
}

TEST_F(SideEffects, BadCallsAreNamed) {
  const auto past_ub = Sized<float>(192 * 1024, 0);
  const TensorAt<half> halves(0);
  uint64_t kept = 0;
  const std::pair<std::function<void()>, const char*> cases[] = {
      {[&] { SetMaskCount(), Gather(x, y, offsets, 0, 64); }, "error state: Gather"},
      {[&] { SetMaskCount(), ReduceMin(x, y, work, 64); }, "error state: ReduceMin"},
      {[&] { SetMaskCount(), CreateVecIndex(x, 0, 64); }, "error state: CreateVecIndex"},
      {[&] { Add(x, y, past_ub, 0, 1, {}); }, "error out_of_bounds: Add: an operand starts at"},
      {[&] { WholeReduceSum(past_ub, y, 0, 1, 1, 1, 8); }, "even under an empty mask"},
      {[&] { CreateVecIndex(past_ub, 0, 0, 1, 1, 8); }, "even under an empty mask"},
      {[&] { ReduceMax(x, y, work[1], 128); }, "error misaligned: ReduceMax: sharedTmpBuffer"},
      {[&] { GatherMask(halves, TensorAt<half>(1), offsets, false, 0, {1, 1, 8, 0}, kept); },
       "as wide as those of src1Pattern"},
      {[&] { GatherMask(x[8], x, 7, false, 0, {1, 2, 8, 0}, kept); },
       "error parameter: GatherMask: dst overlaps src"},
      {[&] { Transpose(halves, halves, TensorAt<uint8_t>(3), {}); }, "does nothing unless"},
      {[&] { SetDeqScale(1, 600, true); }, "offset is 600"},
  };
  for (const auto& [call, text] : cases) EXPECT_TRUE(Mentions(ub.Try(call), text)) << text;
  ub.Run([&] { Add(x, y, past_ub, 64, 0, {}); });
}

TEST_F(SideEffects, GatherCountsItsRepeatsInEightBits) {
  const auto many = Sized<uint32_t>(0, 66 * 1024);
  ub.Fill(work, 3, 3);
  const TensorAt<float> target(4);
  ub.Fill(target, 1, 1);
  EXPECT_TRUE(Mentions(ub.Try([&] {
    Duplicate(many, 0, 257 * 64);
    core::BarrierAll();
    Gather(Sized<float>(4 * kAreaBytes, 66 * 1024), work, many, 0, 257 * 64);
  }),
                       "repeats is 257"));
  EXPECT_EQ(ub.Values(target, 2, 63), (Values{3, 1}));
}

TEST_F(SideEffects, InPlaceARepeatReadsBeforeItWrites) {
  ub.Fill(x, 1, 9);
  Values values = ub.Values(x, 64);
  SetOffsets(ub, 64, [](size_t i) { return 63 - i; });
  EXPECT_TRUE(Mentions(ub.Try([&] { Gather(x, x, offsets, 0, 64); }), "warning parameter: Gather"));
  std::ranges::reverse(values);
  EXPECT_EQ(ub.Values(x, 64), values);

  EXPECT_TRUE(Mentions(ub.Try([&] { Brcb(x, x, 1, {}); }), "warning parameter: Brcb"));
  for (size_t i = 0; i < 8; ++i) EXPECT_EQ(ub.Values(x, 8, 8 * i), Values(8, values[i]));
}

TEST_F(SideEffects, InPlaceALaterRepeatMayReadOnlyWhatIsUnchanged) {
  ub.Fill(x, 1, 9);
  const Real last = ub.Get(x, 2 * 199);
  SetOffsets(ub, 200, [](size_t i) { return 2 * i; });
  EXPECT_FALSE(Mentions(ub.Try([&] { Gather(x, x, offsets, 0, 200); }), "error"));
  EXPECT_EQ(ub.Get(x, 199), last);

  SetOffsets(ub, 128, [](size_t i) { return 127 - i; });
  EXPECT_TRUE(Mentions(ub.Try([&] { Gather(x, x, offsets, 0, 128); }), "repeat 1 reads what"));
  EXPECT_TRUE(Mentions(ub.Try([&] { Brcb(x, x, 4, {}); }), "error parameter: Brcb"));

  const auto transpose = [&](uint32_t shift) {
    LocalTensor<half> to[16], from[16];
    for (uint32_t i = 0; i < 16; ++i) {
      from[i] = TensorAt<half>(0)[16 * i];
      to[i] = from[i][shift];
    }
    return ub.Try([&] { TransDataTo5HD(to, from, {false, false, 3, 16, 16}); });
  };
  EXPECT_EQ(transpose(0), "");
  EXPECT_TRUE(Mentions(transpose(512), "repeat 2 reads what"));
}

TEST_F(SideEffects, On3510InitSocStateSetsAScaleOfOne) {
  UbBench later(k3510);
  const TensorAt<int32_t> whole(1);
  const TensorAt<half> halves(0);
  later.Fill(whole, 7, 7);
  later.Run([&] {
    InitSocState();
    Cast(halves, whole, RoundMode::CAST_NONE, 64);
  });
  EXPECT_EQ(later.Values(halves, 64), Values(64, 7));
}

TEST_F(SideEffects, OffsetsOf3510HaveLimits) {
  UbBench later(k3510);
  later.Fill(y, 1, 9);
  SetOffsets(later, 8, [](size_t i) { return i / 2; });
  EXPECT_TRUE(Mentions(later.Try([&] { Scatter(x, y, offsets, 0, 8); }), "two different elements"));
  later.Fill(y, 4, 4);
  later.Run([&] { Scatter(x, y, offsets, 0, 8); });

  later.Set(offsets, 0, 1 << 16);
  const auto bytes = Sized<uint8_t>(0, 128 * 1024);
  EXPECT_TRUE(
      Mentions(later.Try([&] { Gather<uint8_t>(TensorAt<uint8_t>(6), bytes, offsets, 0, 1); }),
               "error out_of_bounds"));
}

}  // namespace
}  // namespace aicsim::test
