// What the vendor's functions ask of a kernel, and what they leave behind.
#include "isa/registers.h"
#include "isa/workroom.h"
#include "tests/kernels/highlevel/fixture.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using Pattern::Reduce::AR;
using Pattern::Reduce::RA;
using Sizes = std::pair<uint32_t, uint32_t>;

class Rules : public HighLevel {
 protected:
  Rules() {
    for (const Area area : {Area(x), Area(y), Area(w), Area(scratch)}) ub.Fill(area, 1, 1);
  }

  void ExpectFinding(const std::string& text, const std::function<void()>& body) {
    EXPECT_TRUE(Mentions(ub.Try(body), text));
  }
  Sizes sizes() const { return {most, least}; }
  static LocalTensor<uint8_t> Ample() { return SpaceOf(kAreaBytes); }

  const TensorAt<float> y{0}, x{1}, w{2}, first{3}, second{4}, scratch{kAreas - 1};
};
INSTANTIATE_TEST_SUITE_P(, Rules,
                         testing::Combine(testing::Values(k2201, k3510), testing::Values(false)));

// The figures are worked out by hand from the vendor's rules.
TEST_P(Rules, QueriesGiveTheVendorsSizes) {
  const ge::Shape shape({24, 200});
  GetTanhMaxMinTmpSize(shape, 2, false, most, least);
  EXPECT_EQ(sizes(), Sizes(38400, 1024));
  GetSinMaxMinTmpSize(shape, 4, true, most, least);
  EXPECT_EQ(sizes(), Sizes(38400, 512));
  GetGeGLUMaxMinTmpSize(shape, 4, false, most, least);
  EXPECT_EQ(sizes(), Sizes(0, 0));
  GetReduceSumMaxMinTmpSize(shape, ge::DT_FLOAT, ReducePattern::AR, true, false, most, least);
  EXPECT_EQ(sizes(), Sizes(12288, 12288));
  GetReduceMaxMaxMinTmpSize(shape, ge::DT_FLOAT16, ReducePattern::RA, true, false, most, least);
  EXPECT_EQ(sizes(), Sizes(6656, 6656));
  GetRmsNormMaxMinTmpSize(ge::Shape({2, 12, 208}), 2, most, least);
  EXPECT_EQ(sizes(), Sizes(40064, 1696));
  EXPECT_EQ(GetSoftMaxMinTmpSize(shape, 4, false), memory_based() ? 1088 : 21088);
  GetBroadCastMaxMinTmpSize(platform, ge::Shape({24, 1}), ge::Shape({24, 20}), 4, false, most,
                            least);
  EXPECT_EQ(sizes(), memory_based() ? Sizes(3072, 1024) : Sizes(0, 0));
  GetSortMaxMinTmpSize(ge::Shape({100}), ge::DT_FLOAT16, ge::DT_UINT32, false,
                       {.hasDstIndex = true}, most, least);
  EXPECT_EQ(sizes(), Sizes(2176, 2176));
  EXPECT_FALSE(GetRmsNormMaxMinTmpSize(ge::Shape({1, 3, 64}), 4, most, least, true));
}

TEST_P(Rules, TilingsCutTheRowsToTheSpace) {
  SoftMaxTiling softmax;
  SoftMaxTilingFunc(ge::Shape({27, 200}), 4, 11 * 1088, softmax);
  EXPECT_EQ(std::tuple(softmax.splitM, softmax.rangeM, softmax.tailM, softmax.tailSplitSize),
            std::tuple(8, 3, 3, 600));
  RmsNormTiling rms;
  const ge::Shape shape({1, 10, 96});
  EXPECT_FALSE(GetRmsNormTilingInfo(shape, shape, 384, 4, rms));
  ASSERT_TRUE(GetRmsNormTilingInfo(shape, shape, 4 * 384 + 32, 4, rms));
  EXPECT_EQ(std::tuple(rms.mainBsLength, rms.loopRound, rms.inputTailPos, rms.tailBshLength),
            std::tuple(4, 2, 768, 192));
  LayerNormTiling norm;
  GetLayerNormNDTilingInfo(ge::Shape({2, 5, 96, 90}), 4096, 2, false, norm);
  EXPECT_EQ(std::tuple(norm.oneTmpSize, norm.thirdTmpStartPos, norm.loopRound, norm.meanVarTailPos),
            std::tuple(288, 608, 3, 9));
}

TEST_P(Rules, TooLittleSpaceIsReported) {
  const uint32_t shape[] = {12, 136};
  ExpectFinding("error capacity: ReduceMin: needs 4352 bytes",
                [&] { ReduceMin<float, RA>(y, x, SpaceOf(4320), shape, true); });
  ub.Run([&] { ReduceMin<float, RA, true>(y, x, SpaceOf(0), shape, true); });
  ExpectFinding(memory_based() ? "error capacity: Erf: needs 768" : "warning capacity: Erf",
                [&] { Erf(y, w, SpaceOf(512), 64); });
  if (!memory_based()) return;
  SoftMaxTiling tiling;
  SoftMaxTilingFunc(ge::Shape({16, 32}), 4, kAreaBytes, tiling);
  ExpectFinding("error capacity: SoftMax",
                [&] { SoftMax(y, w, SpaceOf(1024), tiling, {16, 32, 16, 32}); });
}

TEST_P(Rules, SpaceIsOverwrittenAsFarAsTheVendorUsesIt) {
  ub.Run([&] { Tanh(y, x, Ample(), 128); });
  EXPECT_EQ(ub.Get(scratch, 127) != 1, memory_based());
  EXPECT_EQ(ub.Get(scratch, 128), 1);
  const uint32_t shape[] = {4, 128};
  ExpectFinding("error parameter: ReduceSum: the temporary space overlaps",
                [&] { ReduceSum<float, AR>(y, x, x[64].ReinterpretCast<uint8_t>(), shape, true); });
}

TEST_P(Rules, AReusedSourceIsOverwritten) {
  const uint32_t shape[] = {4, 128};
  ub.Run([&] { ReduceSum<float, AR>(y, x, Ample(), shape, true); });
  EXPECT_EQ(ub.Get(x, 511), 1);
  ub.Run([&] { ReduceSum<float, AR, true>(y, x, Ample(), shape, true); });
  EXPECT_EQ(ub.Get(y, 3), 128);
  EXPECT_NE(ub.Get(x, 511), 1);
  EXPECT_EQ(ub.Get(x, 512), 1);
  ub.Run([&] { Cos<float, true>(y, w, Ample(), 64); });
  EXPECT_EQ(ub.Get(w, 0) != 1, memory_based());
}

TEST_P(Rules, MasksAreLeftAsTheVendorLeavesThem) {
  const auto mask_after = [&](const std::function<void()>& body) {
    uint64_t mask = 0;
    ub.Run([&] {
      SetVectorMask<float>(0, 0x15);
      body();
      mask = core::Registers().vector.mask[0];
    });
    return mask;
  };
  const auto on_2201 = [&](uint64_t mask) { return memory_based() ? mask : 0x15; };
  EXPECT_EQ(mask_after([&] { Tanh(y, x, Ample(), 64); }), on_2201(UINT64_MAX));
  EXPECT_EQ(mask_after([&] { Sum(y, x, Ample(), {2, 192, 190}); }), on_2201(3));
  EXPECT_EQ(mask_after([&] { Arange(y, 0.0f, 1.0f, 75); }), on_2201(0xffff));
  EXPECT_EQ(mask_after([&] { Arange(y, 0.0f, 1.0f, 5); }), 0x15);
}

TEST_P(Rules, InPlaceWarnsWhereItWorks) {
  for (size_t i = 0; i < 24; ++i) ub.Set(x, i, i);
  const uint32_t shape[] = {5, 24}, row[] = {1, 24}, column[] = {5, 1};
  const std::string findings = ub.Try([&] { Broadcast<float, 2, 0>(x, x, shape, row, Ample()); });
  EXPECT_TRUE(Mentions(findings, "warning parameter: Broadcast"));
  EXPECT_FALSE(Mentions(findings, "error"));
  EXPECT_EQ(ub.Values(x, 24, 96), ub.Values(x, 24));
  EXPECT_EQ(ub.Get(x, 119), 23);
  const std::string where_2201_breaks = memory_based() ? "error" : "warning";
  ExpectFinding(where_2201_breaks + " parameter: Silu", [&] { Silu(w, w, 64); });
  ExpectFinding(where_2201_breaks + " parameter: Sign", [&] { Sign(w, w, Ample(), 64); });
  ExpectFinding(where_2201_breaks + " parameter: Frac", [&] { Frac(w, w, Ample(), 64); });
  ExpectFinding(memory_based() ? "warning" : "error",
                [&] { Broadcast<float, 2, 1>(x, x, shape, column, Ample()); });
  EXPECT_EQ(ub.Get(x, 119), 4);
  ExpectFinding("warning parameter: Sigmoid", [&] { Sigmoid(w, w, Ample(), 64); });
  ExpectFinding("error parameter: Gelu", [&] { Gelu(w[8], w, Ample(), 64); });
  ub.Run([&] { Gelu(w, w, Ample(), 64); });
}

TEST_P(Rules, IncompleteTilingsAreNotCompleted) {
  ExpectFinding("error parameter: RmsNorm: the tiling's loopRound",
                [&] { RmsNorm(y, x, w, Ample(), 0.0f, {1, 2, 32, 32, 1.0f / 32}); });
  ub.Run([&] { RmsNorm(y, x, w, Ample(), 0.0f, {1, 2, 32, 32, 1.0f / 8, 64, 2, 8, 1}); });
  EXPECT_EQ(ub.Get(y, 63), 0.5);
  ExpectFinding("LayerNorm: the tiling is not for this rLength",
                [&] { LayerNorm(y, first, second, x, w, w, 1.0f, Ample(), {2, 32, 32}, {}); });
  ExpectFinding("TopK: the tiling is not",
                [&] { TopK(y, TensorAt<int32_t>(3), x, {}, {}, Ample(), 4, {}, {1, 64, 64}); });
  ub.Run(
      [&] { LayerNorm(y, first, second, x, w, w, Ample(), 1.0f, LayerNormTiling{1, 2, 32, 32}); });
  EXPECT_EQ(ub.Get(y, 0) != 1, memory_based());
  if (!memory_based()) return;
  ExpectFinding("SoftMax: the tiling's splitM",
                [&] { SoftMax(y, x, Ample(), {2, 32}, {2, 32, 2, 32}); });
}

TEST_P(Rules, QuantConfigGivesTheCounts) {
  static constexpr AscendQuantConfig kTensor = {96, 0, 0, 512};
  static constexpr AscendQuantConfig kChannels = {128, 32, 32, 512};
  const TensorAt<int8_t> dst(3);
  for (size_t i = 0; i < 96; ++i) ub.Expect(dst, i, 5);
  ub.Check(dst, [&] { AscendQuant<float, false, kTensor>(dst, x, Ample(), 3.0f, 2.0f, 320); });
  for (size_t i = 0; i < 64; ++i) ub.Set(w, i, i);
  for (size_t i = 0; i < 128; ++i) ub.Expect(dst, i, i % 32 + 1);
  ub.Check(dst, [&] { AscendQuant<float, false, kChannels>(dst, x, Ample(), w, y, 64, 64, 320); });
  ExpectFinding("offsetCount must equal", [&] { AscendQuant(dst, x, Ample(), w, y, 64, 32, 128); });
  static constexpr AscendQuantConfig kLarge = {96, 0, 0, 1024};
  ExpectFinding("workLocalSize",
                [&] { AscendQuant<float, false, kLarge>(dst, x, SpaceOf(512), 3.0f, 2.0f); });
}

TEST_P(Rules, SoftmaxConfigGivesTheRowLength) {
  static constexpr SoftmaxConfig kConstant = {true, 2, 10};
  static constexpr SoftmaxConfig kUnchecked = {false};
  const SoftMaxShapeInfo shape = {2, 16, 2, 16};
  ub.Run([&] { SoftMax<float, false, false, kConstant>(y, x, Ample(), {}, shape); });
  ExpectNear(y, 16, memory_based() ? 0.1 : 0.0625);
  ExpectFinding("without isCheckTiling", [&] {
    SoftmaxFlashV2<float, false, false, false, false, kUnchecked>(y, first, second, x, w, first,
                                                                  second, Ample(), {}, shape);
  });
  ExpectFinding("needs SOFTMAX_OUTPUT_WITHOUT_BRC", [&] {
    SoftmaxFlashV2(y, w, first, second, x, w, first, second, Ample(), {}, shape);
  });
  const std::string findings =
      ub.Try([&] { SoftMax<float, false, true>(y, first, second, x, Ample(), {}, shape); });
  EXPECT_EQ(findings.find("isBasicBlock") != std::string::npos, memory_based());
}

TEST_P(Rules, OtherOptionsAndTypesAreRefusedByName) {
  static constexpr NormalizeConfig kColumns = {.reducePattern = ReducePattern::RA};
  static constexpr NormalizeConfig kThreeRows = {.aLength = 3};
  static constexpr NormalizeConfig kOnlyOutput = {.isOnlyOutput = true};
  const auto normalize = [&]<const NormalizeConfig & config>() {
    Normalize<float, float, false, config>(y, first, second, second, x, w, w, Ample(), 1.0f,
                                           {2, 32, 32});
  };
  ExpectFinding("reducePattern", [&] { normalize.template operator()<kColumns>(); });
  ExpectFinding("aLength", [&] { normalize.template operator()<kThreeRows>(); });
  ExpectFinding("isOnlyOutput", [&] { normalize.template operator()<kOnlyOutput>(); });
  const TensorAt<half> halves(2);
  ExpectFinding("gamma and beta must be float", [&] {
    Normalize(y, first, second, second, x, halves, halves, Ample(), 1.0f, {2, 32, 32});
  });
  ExpectFinding("overlaps gamma",
                [&] { RmsNorm(w, x, w, Ample(), 0.0f, {1, 1, 32, 32, 1, 32, 1, 8, 1}); });
  ExpectFinding("dataFormat", [&] {
    LayerNormGrad(y, first, x, x, w, w, w, Ample(), 1.0f, {0, 1, 1, 32, 32}, {DataFormat::NZ});
  });
  const uint32_t shape[] = {2, 32};
  ExpectFinding("ReduceSum: f16 is not supported",
                [&] { ReduceSum<half, AR>(TensorAt<half>(0), halves, Ample(), shape, true); });
  ExpectFinding("accType", [&] { Mean<float, half>(y, x, Ample(), {2, 32, 32}); });
  ExpectFinding("less than 32 bytes", [&] { Pad(y, x, {0, 8, 0}, Ample(), {2, 32, 24}); });
  ExpectFinding("UnPad: a row takes", [&] { UnPad(y, x, {0, 1}, Ample(), {2, 30}); });
}

TEST_P(Rules, ASecondFillMustWaitForTheFirst) {
  float* data = ub.device().Upload(std::vector<float>(128));
  const auto fill_halves = [&](bool waits) {
    GlobalTensor<float> gm;
    gm.SetGlobalBuffer(data);
    Fill(gm, 64, 1.0f);
    if (waits) ascendc::OrderPipes(HardEvent::MTE3_V);
    Fill(gm[64], 64, 2.0f);
  };
  ExpectFinding("error race", [&] { fill_halves(false); });
  ub.Run([&] { fill_halves(true); });
  EXPECT_EQ(TestDevice::Download(data + 63, 2), (std::vector{1.0f, 2.0f}));
}

// Three rows of 70 floats, whose padding to 72 is undefined, as is all that follows them.
TEST_P(Rules, UndefinedPaddingStaysOutOfTheResults) {
  const auto findings = [&](uint32_t rows, uint32_t columns, const std::function<void()>& call) {
    return ub.Try([&] {
      core::Clobber(ascendc::OperandOf(x), kAreaBytes, "the padding");
      core::BarrierAll();
      for (uint32_t row = 0; row < 3; ++row) Duplicate(x[row * 72], 0.5f, 70);
      core::BarrierAll();
      call();
      core::BarrierAll();
      for (uint32_t i = 0; i < rows * columns; ++i)
        (void)y.GetValue(i / columns * 72 + i % columns);
    });
  };
  const SoftMaxShapeInfo padded = {3, 72, 3, 70};
  // With registers, a pattern has no padding between its rows.
  const uint32_t shape[] = {memory_based() ? 3U : 1U, 70}, column[] = {70, 1}, wide[] = {70, 5};
  LayerNormTiling norm;
  GetLayerNormNDTilingInfo(ge::Shape({1, 3, 72, 70}), kAreaBytes, 4, false, norm);
  TopkTiling top;
  TopKTilingFunc(platform, 96, 1, 9, 4, false, TopKMode::TOPK_NORMAL, true, top);
  EXPECT_EQ(findings(3, 70, [&] { SoftMax(y, first, second, x, Ample(), {}, padded); }), "");
  EXPECT_EQ(findings(3, 70, [&] { SoftmaxGrad(y, x, x, Ample(), {}, false, padded); }), "");
  EXPECT_EQ(findings(3, 70, [&] { LayerNorm(y, first, second, x, w, w, Ample(), 1.0f, norm); }),
            "");
  EXPECT_EQ(findings(3, 70, [&] { Erf(y, x, Ample(), 216); }), "");
  EXPECT_EQ(findings(3, 70, [&] { CumSum(y, first, x, Ample(), {3, 72}); }), "");
  EXPECT_EQ(findings(3, 72, [&] { Pad(y, x, {0, 2, 0}, Ample(), {3, 72, 70}); }), "");
  EXPECT_EQ(findings(2, 72, [&] { UnPad(y, x, {0, 2}, Ample(), {3, 72}); }), "");
  EXPECT_EQ(findings(4, 72, [&] { Broadcast<float, 2, 1>(y, x, wide, column, Ample()); }), "");
  EXPECT_EQ(findings(1, shape[0], [&] { ReduceSum<float, AR>(y, x, Ample(), shape, true); }), "");
  EXPECT_EQ(findings(1, 70, [&] { ReduceMax<float, RA>(y, x, Ample(), shape, true); }), "");
  EXPECT_EQ(
      findings(1, 9,
               [&] { TopK(y, TensorAt<int32_t>(3), x, {}, {}, Ample(), 9, top, {1, 96, 70}); }),
      "");
  EXPECT_TRUE(Mentions(findings(1, 71, [&] { Erf(y, x, Ample(), 216); }), "uninitialized"));
}

TEST_P(Rules, AStrayAddressDoesNotReachTheWorkroom) {
  ExpectFinding("past the end of UB", [&] {
    const auto address = static_cast<uint32_t>(Workroom(core::Target()).address);
    Duplicate(y[address / sizeof(float)], 0.0f, 8);
  });
}

}  // namespace
}  // namespace aicsim::test
