// Casts, copies and fills of narrow floats in UB.
#include "kernels/api/ascendc/dump.h"
#include "kernels/api/ascendc/scalar.h"
#include "kernels/api/ascendc/system.h"
#include "kernels/api/ascendc/vector/cast.h"
#include "kernels/api/ascendc/vector/fill.h"
#include "tests/kernels/narrow_floats/formats.h"
#include "tests/kernels/transfer/support.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using ascendc::kElementType;
using enum RoundMode;
using enum TPosition;
using Bytes = std::vector<uint8_t>;

// Every finite value goes to the wider type and comes back.
template <class Narrow, class Wide>
void ExpectRoundTrip(RoundMode mode) {
  constexpr isa::ElementType kType = kElementType<Narrow>;
  constexpr uint32_t kCount = 256;
  Bytes codes(kCount);
  for (uint32_t i = 0; i < kCount; ++i) {
    const int code = static_cast<int>(i + i / 16) % CodeCount(kType);
    codes[i] = std::isfinite(ValueOf(kType, code)) ? code : 0;
  }
  const Bytes packed = Packed(kType, codes);
  TestDevice device(k3510);
  uint8_t* in = device.Upload(packed);
  uint8_t* back = device.Upload(Bytes(packed.size()));
  Wide* wide = device.Upload(std::vector<Wide>(kCount));
  device.RunVector([&] {
    DataCopy(Local<Narrow>(VECIN), Global<Narrow>(in), kCount);
    core::BarrierAll();
    Cast(Local<Wide>(VECIN, 1024), Local<Narrow>(VECIN), CAST_NONE, kCount);
    Cast(Local<Narrow>(VECIN, 512), Local<Wide>(VECIN, 1024), mode, kCount);
    core::BarrierAll();
    DataCopy(Global<Wide>(wide), Local<Wide>(VECIN, 1024), kCount);
    DataCopy(Global<Narrow>(back), Local<Narrow>(VECIN, 512), kCount);
  });
  for (uint32_t i = 0; i < kCount; ++i)
    ASSERT_EQ(static_cast<float>(wide[i]), ValueOf(kType, codes[i])) << Name(kType) << " " << i;
  EXPECT_EQ(device.Download(back, packed.size()), packed) << Name(kType);
}

TEST(NarrowCast, EveryPairOfTheManual) {
  ExpectRoundTrip<fp8_e4m3fn_t, float>(CAST_RINT);
  ExpectRoundTrip<fp8_e5m2_t, float>(CAST_RINT);
  ExpectRoundTrip<hifloat8_t, float>(CAST_ROUND);
  ExpectRoundTrip<hifloat8_t, half>(CAST_HYBRID);
  ExpectRoundTrip<fp4x2_e2m1_t, bfloat16_t>(CAST_FLOOR);
  ExpectRoundTrip<fp4x2_e1m2_t, bfloat16_t>(CAST_CEIL);
}

TEST(NarrowCast, ControlBitsDecideOverflowAndNan) {
  TestDevice device(k3510);
  float* in = device.Upload(std::vector<float>{1e9f, NAN, 17, 19, 0, 0, 0, 0});
  const auto cast = [&](int overflows, int keeps_nan) {
    Bytes bytes = LeftIn<uint8_t>(device, VECIN, 32, [&](const LocalTensor<uint8_t>& out) {
      SetCtrlSpr<48, 48>(overflows);
      SetCtrlSpr<50, 50>(keeps_nan);
      DataCopy(Local<float>(VECIN, 256), Global<float>(in), 8);
      core::BarrierAll();
      Cast(out.ReinterpretCast<fp8_e4m3fn_t>(), Local<float>(VECIN, 256), CAST_RINT, 4);
      SetCtrlSpr<48, 48>(1);
      SetCtrlSpr<50, 50>(0);
    });
    bytes.resize(5);
    return bytes;
  };
  EXPECT_EQ(cast(1, 0), (Bytes{0x7f, 0x7f, 0x58, 0x5a, 0}));
  EXPECT_EQ(cast(0, 0), (Bytes{0x7e, 0x00, 0x58, 0x5a, 0}));
  EXPECT_EQ(cast(0, 1), (Bytes{0x7e, 0x7f, 0x58, 0x5a, 0}));
}

TEST(NarrowCast, WhatTheManualLacksIsNamed) {
  TestDevice device(k3510);
  const auto expect = [&](const char* text, auto dst, auto src, RoundMode mode, uint32_t count) {
    ExpectFinding(device, models::KernelType::kVector, text, [&] {
      Cast(Local<decltype(dst)>(VECIN), Local<decltype(src)>(VECIN, 1024), mode, count);
    });
  };
  expect("f32 to f8e5m2 does not take CAST_FLOOR; use CAST_RINT", fp8_e5m2_t{}, 0.f, CAST_FLOOR, 8);
  expect("use CAST_ROUND, CAST_HYBRID", hifloat8_t{}, 0.f, CAST_RINT, 8);
  expect("f16 to f8e4m3", fp8_e4m3fn_t{}, half{}, CAST_RINT, 8);
  expect("must not split a byte", fp4x2_e2m1_t{}, bfloat16_t{}, CAST_RINT, 7);
}

TEST(NarrowFloats, FillsAndCopiesInUbCountBytes) {
  TestDevice device(k3510);
  Bytes expected(128);
  std::fill_n(&expected[0], 33, 0x71);
  std::fill_n(&expected[64], 5, 0x71);
  std::fill_n(&expected[96], 32, 0x71);
  EXPECT_EQ(LeftIn<uint8_t>(device, VECIN, 128,
                            [](const LocalTensor<uint8_t>& bytes) {
                              const auto pairs = bytes.ReinterpretCast<fp4x2_e2m1_t>();
                              Duplicate(pairs, fp4x2_e2m1_t::FromBits(0x71), 33);
                              Copy(pairs[128], pairs, 5);
                              core::BarrierAll();
                              DataCopy(pairs[192], pairs, 32);
                              core::BarrierAll();
                              EXPECT_EQ(Cast(pairs.GetValue(0)), 0.5f);
                              EXPECT_EQ(Cast(pairs.GetValue(1)), 6.0f);
                            }),
            expected);
}

TEST(NarrowFloats, SetValueFillsUnwrittenBytesByHalves) {
  TestDevice device(k3510);
  device.RunVector([] {
    const auto pairs = Local<fp4x2_e2m1_t>(VECIN);
    pairs.SetValue(1, fp4x2_e2m1_t(6.0f));
    pairs.SetValue(0, fp4x2_e2m1_t(0.5f));
    EXPECT_EQ(pairs.ReinterpretCast<uint8_t>().GetValue(0), 0x71);
  });
  EXPECT_EQ(Summarize(device.findings().all()), "");
}

TEST(NarrowFloats, APaddedCopyPadsWithAValue) {
  TestDevice device(k3510);
  uint8_t* in = device.Upload(Bytes(32, 0x11));
  Bytes expected(32, 0x3c);
  std::fill_n(&expected[2], 3, 0x11);
  EXPECT_EQ(LeftIn<uint8_t>(device, VECIN, 32,
                            [&](const LocalTensor<uint8_t>& bytes) {
                              DataCopyPad(bytes.ReinterpretCast<fp8_e5m2_t>(),
                                          Global<fp8_e5m2_t>(in), {1, 3, 0, 0, 0},
                                          DataCopyPadExtParams<fp8_e5m2_t>{true, 2, 1, 1.0f});
                            }),
            expected);
}

TEST(NarrowFloats, ADumpShowsValues) {
  TestDevice device(k3510);
  uint8_t* in = device.Upload(Bytes{0xa7, 0x01});
  testing::internal::CaptureStdout();
  device.RunVector([&] { DumpTensor(Global<fp4x2_e2m1_t>(in), 0, 3); });
  const std::string text = testing::internal::GetCapturedStdout();
  EXPECT_NE(text.find("float4_e2m1"), std::string::npos) << text;
  EXPECT_NE(text.find("[6.000000, -1.000000, 0.500000]"), std::string::npos) << text;
}

}  // namespace
}  // namespace aicsim::test
