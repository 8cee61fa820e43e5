#include <algorithm>

#include "tests/kernels/vector/ub_bench.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

using Reference = std::function<Real(Real a, Real b, Real old)>;
constexpr uint64_t kBits[2] = {0x9000f0f00055ff01, 0x8000000000ffff03};
constexpr int kCount = 1500 + 13;

struct Forms {
  Area dst, src0, src1;
  std::function<void()> counted;
  std::function<void(aiv::Mask)> repeated;
};

// Three repeats. The block and repeat strides are 2 and 17 for dst, 1 and 9 for src0, and 3 and 0
// for src1.
void CheckForms(UbBench& ub, const Forms& forms, const Reference& reference, Real relative) {
  const auto expect = [&](size_t to, size_t a, size_t b) {
    const Real value =
        reference(ub.Get(forms.src0, a), ub.Get(forms.src1, b), ub.Get(forms.dst, to));
    ub.Expect(forms.dst, to, value, relative * std::abs(value));
  };
  for (size_t i = 0; i < kCount; ++i) expect(i, i, i);
  ub.Check(forms.dst, forms.counted);
  if (!forms.repeated) return;

  const auto place = [](Area area, size_t repeat, size_t lane, size_t blocks, size_t repeats) {
    const size_t per_block = 256 / Bits(area.type);
    return (repeat * repeats + lane / per_block * blocks) * per_block + lane % per_block;
  };
  const size_t lanes = 2048 / std::max(Bits(forms.dst.type), Bits(forms.src0.type));
  for (const bool by_bits : {false, true}) {
    SCOPED_TRACE(by_bits ? "bit mask" : "leading mask");
    for (size_t repeat = 0; repeat < 3; ++repeat) {
      for (size_t lane = 0; lane < lanes; ++lane) {
        if (by_bits ? (kBits[lane / 64] >> lane % 64 & 1) == 0 : lane >= 43) continue;
        expect(place(forms.dst, repeat, lane, 2, 17), place(forms.src0, repeat, lane, 1, 9),
               place(forms.src1, repeat, lane, 3, 0));
      }
    }
    ub.Check(forms.dst, [&] { forms.repeated(by_bits ? aiv::Mask(kBits) : aiv::Mask(43)); });
  }
}

template <class T, class U = T>
class Calls {
 public:
  Calls(UbBench& ub, Real least, Real most) : ub_(ub) {
    for (const Area area : {Area(dst_), Area(a_), Area(b_)}) ub.Fill(area, least, most);
  }

  // `call` takes the tensors and then either form's further arguments.
  template <class Call>
  void Binary(const char* name, Call call, const Reference& reference, Real relative = 0) {
    Check(
        name, [&] { call(dst_, a_, b_, kCount); },
        [&](aiv::Mask mask) { call(dst_, a_, b_, mask, 3, BinaryRepeatParams(2, 1, 3, 17, 9, 0)); },
        reference, relative);
  }
  template <class Call, class... Scalar>
  void Unary(const char* name, Call call, const Reference& reference, Real relative = 0,
             Scalar... scalar) {
    Check(
        name, [&] { call(dst_, a_, U(scalar)..., kCount); },
        [&](aiv::Mask mask) {
          call(dst_, a_, U(scalar)..., mask, 3, UnaryRepeatParams(2, 1, 17, 9));
        },
        reference, relative);
  }
  template <class Call>
  void Counted(const char* name, Call call, const Reference& reference, Real relative = 0) {
    Check(name, [&] { call(dst_, a_, b_, kCount); }, {}, reference, relative);
  }

 private:
  void Check(const char* name, const std::function<void()>& counted,
             const std::function<void(aiv::Mask)>& repeated, const Reference& reference,
             Real relative) {
    SCOPED_TRACE(std::string(name) + " of " + Name(a_.type));
    CheckForms(ub_, {dst_, a_, b_, counted, repeated}, reference, relative);
  }

  UbBench& ub_;
  TensorAt<T> dst_{0};
  TensorAt<U> a_{1};
  TensorAt<U> b_{2};
};

// A function template cannot be passed by name.
#define CALL(name) #name, [](const auto&... arguments) { name(arguments...); }
#define IS(value)                                                                            \
  [=]([[maybe_unused]] Real a, [[maybe_unused]] Real b, [[maybe_unused]] Real old) -> Real { \
    return value;                                                                            \
  }

Real Positive(Real x) { return std::max(x, 0.0L); }
int64_t Int(Real x) { return static_cast<int64_t>(x); }

template <class T>
void CheckNumbers(UbBench& ub, Real range) {
  Calls<T> calls(ub, -range, range);
  calls.Binary(CALL(Add), IS(a + b));
  calls.Binary(CALL(Sub), IS(a - b));
  calls.Binary(CALL(Mul), IS(a * b));
  calls.Binary(CALL(Max), IS(std::max(a, b)));
  calls.Binary(CALL(Min), IS(std::min(a, b)));
  calls.Unary(CALL(Adds), IS(a + 3), 0, 3);
  calls.Unary(CALL(Muls), IS(a * -7), 0, -7);
  calls.Unary(CALL(Maxs), IS(std::max(a, 2.0L)), 0, 2);
  calls.Unary(CALL(Mins), IS(std::min(a, 2.0L)), 0, 2);
}

TEST(Elementwise, NumbersRoundOrWrap) {
  UbBench ub;
  CheckNumbers<half>(ub, 400);
  CheckNumbers<float>(ub, 1e20);
  CheckNumbers<int16_t>(ub, 32767);
  CheckNumbers<int32_t>(ub, 2147483647);
}

template <class T>
void CheckFloats(UbBench& ub, Real ulp) {
  const auto rounded = [](Real x) { return RoundTo(ascendc::kElementType<T>, x); };
  Calls<T> calls(ub, -9, 9);
  calls.Binary(CALL(Div), IS(a / b));
  calls.Binary(CALL(AddRelu), IS(Positive(a + b)));
  calls.Binary(CALL(SubRelu), IS(Positive(a - b)));
  calls.Binary(CALL(MulAddDst), IS(rounded(a * b) + old));
  calls.Binary(CALL(FusedMulAdd), IS(rounded(a * old) + b));
  calls.Binary(CALL(MulAddRelu), IS(Positive(rounded(a * old) + b)));
  calls.Binary(CALL(FusedMulAddRelu), IS(Positive(rounded(a * old) + b)));
  calls.Unary(CALL(Axpy), IS(rounded(a * 3) + old), 0, 3);
  calls.Unary(CALL(LeakyRelu), IS(a < 0 ? a / 4 : a), 0, 0.25f);
  calls.Unary(CALL(Abs), IS(std::abs(a)));
  calls.Unary(CALL(Relu), IS(Positive(a)));
  calls.Unary(CALL(Reciprocal), IS(1 / a));
  calls.Unary(CALL(Sqrt), IS(std::sqrt(a)));
  calls.Unary(CALL(Rsqrt), IS(1 / std::sqrt(a)), ulp);
  calls.Unary(CALL(Exp), IS(std::exp(a)), ulp);
  calls.Unary(CALL(Ln), IS(std::log(a)), ulp);
}

TEST(Elementwise, Floats) {
  UbBench ub;
  CheckFloats<half>(ub, 0x1p-10);
  CheckFloats<float>(ub, 0x1p-23);
}

TEST(Elementwise, MixedTypes) {
  UbBench ub;
  const auto as_half = [](Real x) { return RoundTo(ElementType::kF16, x); };
  const auto as_byte = [](Real x) { return RoundTo(ElementType::kI8, x); };
  Calls<float, half> widening(ub, -9, 9);
  widening.Binary(CALL(MulAddDst), IS(a * b + old));
  widening.Unary(CALL(Axpy), IS(a * 3 + old), 0, 3);
  Calls<half, float>(ub, -9, 9).Binary(CALL(AddReluCast),
                                       IS(Positive(RoundTo(ElementType::kF32, a + b))));
  Calls<int8_t, int16_t>(ub, -200, 200).Binary(CALL(SubReluCast), IS(as_byte(Positive(a - b))));
  Calls<int8_t, half> narrowing(ub, -14, 14);
  narrowing.Binary(CALL(AddReluCast), IS(as_byte(Positive(as_half(a + b)))));
  narrowing.Binary(CALL(MulCast), IS(as_byte(as_half(a * b))));
  Calls<half, int32_t>(ub, -90000, 90000)
      .Binary(
          "AddDeqRelu",
          [](const auto&... arguments) {
            SetDeqScale(half(0.375f));
            AddDeqRelu(arguments...);
          },
          IS(Positive((a + b) * 0.375L)));
}

TEST(Elementwise, Bits) {
  UbBench ub;
  Calls<uint16_t> words(ub, 0, 65535);
  words.Binary(CALL(And), IS(Int(a) & Int(b)));
  words.Binary(CALL(Or), IS(Int(a) | Int(b)));
  words.Unary(CALL(Not), IS(65535 - a));
  words.Unary(CALL(ShiftLeft), IS(a * 8), 0, 3);
  words.Unary(CALL(ShiftRight), IS(0), 0, 16);
  Calls<uint32_t>(ub, 0, 4294967295).Unary(CALL(ShiftRight), IS(std::floor(a / 32)), 0, 5);
  Calls<int32_t> ints(ub, -2147483648.0L, 2147483647);
  ints.Unary(CALL(Relu), IS(Positive(a)));
  ints.Unary(CALL(ShiftRight), IS(std::floor(a / 32)), 0, 5);
  ints.Unary(CALL(ShiftLeft), IS(a * 8), 0, 3);

  const TensorAt<int16_t> x(0);
  for (const int value : {17, 15, -17}) {
    ub.Set(x, 0, value);
    ub.Expect(x, 0, std::floor(value / 32.0 + 0.5));
    ub.Check(x, [&] { ShiftRight<int16_t>(x, x, 5, 1, 1, {}, true); });
  }
}

TEST(Elementwise, Architecture3510) {
  UbBench ub(k3510);
  CheckNumbers<bfloat16_t>(ub, 1e10);
  Calls<float> floats(ub, -9, 9);
  floats.Binary(CALL(MulAddDst), IS(std::fmaf(a, b, old)));
  floats.Counted(CALL(Prelu), IS(a < 0 ? a * b : a));
  floats.Counted(CALL(AbsSub), IS(std::abs(a - b)));
  floats.Counted(CALL(ExpSub), IS(std::exp(RoundTo(ElementType::kF32, a - b))), 0x1p-23);
  floats.Unary(CALL(Subs), IS(a - 3), 0, 3);
  floats.Counted(
      "Divs", [](auto& dst, auto& a, auto&, int count) { Divs(dst, 3, a, count); }, IS(3 / a));
  floats.Counted("Neg", [](auto& dst, auto& a, auto&, int count) { Neg(dst, a, count); }, IS(-a));
  const Real first = ub.Get(TensorAt<float>(2), 0);
  floats.Counted(CALL(Adds), IS(a + first));
  Calls<int64_t> longs(ub, -4e18L, 4e18L);
  longs.Counted(CALL(Add), IS(a + b));
  longs.Counted(CALL(Div), IS(std::lldiv(Int(a), Int(b)).quot));
  Calls<uint8_t>(ub, 0, 255).Counted(CALL(Max), IS(std::max(a, b)));
  Calls<uint16_t> words(ub, 0, 20);
  words.Counted(CALL(ShiftLeft), IS(std::ldexp(a, static_cast<int>(b))));
  words.Unary(CALL(Ands), IS(Int(a) & 6), 0, 6);
  words.Unary(CALL(Ors), IS(Int(a) | 6), 0, 6);
}

TEST(Elementwise, Only3510FlushesSubnormals) {
  static constexpr ExpConfig kKeep = {ExpAlgo::PRECISION_1ULP_FTZ_FALSE};
  const TensorAt<float> x(0), y(1);
  for (const char* platform : {k2201, k3510}) {
    UbBench ub(platform);
    ub.Set(x, 0, -95);
    ub.Expect(y, 0, platform == k2201 ? std::exp(-95.0L) : 0);
    ub.Expect(y, 8, std::exp(-95.0L));
    ub.Check(y, [&] {
      Exp(y, x, 1);
      Exp<float, kKeep>(y[8], x, 1);
    });
  }
}

TEST(Elementwise, NanSpreadsUnlessSaturated) {
  UbBench ub;
  const TensorAt<half> dst(0), a(1), b(2);
  const Real values[][2] = {{NAN, 1}, {1, NAN}, {INFINITY, 1}, {-60000, -60000}};
  for (size_t i = 0; i < 4; ++i) {
    ub.Set(a, i, values[i][0]);
    ub.Set(b, i, values[i][1]);
    ub.Expect(dst, i, i < 2 ? NAN : values[i][0]);
  }
  ub.Check(dst, [&] { Max(dst, a, b, 4); });
  ub.Run([&] {
    EXPECT_FALSE(GetSaturationFlag<SaturationMode::FLOAT>());
    SetSaturationFlag<SaturationMode::FLOAT>(true);
    EXPECT_EQ((GetCtrlSpr<48, 48>()), 0);
    Add(dst, a, b, 4);
    SetCtrlSpr<48, 48>(1);
    Add(dst[16], a, b, 4);
  });
  EXPECT_EQ(ub.Values(dst, 4), (std::vector<Real>{0, 0, 65504, -65504}));
  EXPECT_EQ(ub.Values(dst, 2, 18), (std::vector<Real>{INFINITY, -INFINITY}));
}

TEST(Elementwise, IntegersSaturateOnRequest) {
  UbBench ub;
  ub.Run([] { SetSaturationFlag<SaturationMode::INT>(true); });
  Calls<int16_t>(ub, -32768, 32767).Binary(CALL(Add), IS(RoundTo(ElementType::kI16, a + b)));
  Calls<int32_t>(ub, -9e4, 9e4).Binary(CALL(Mul), IS(RoundTo(ElementType::kI32, a * b)));
}

TEST(Elementwise, Operators) {
  UbBench ub;
  TensorAt<float> dst(0);
  const TensorAt<float> a(1), b(2);
  ub.Fill(a, 1, 9);
  ub.Fill(b, 1, 9);
  for (size_t i = 0; i < dst.GetSize(); ++i) ub.Expect(dst, i, ub.Get(a, i) / ub.Get(b, i));
  ub.Check(dst, [&] { dst = a / b; });
  TensorAt<uint32_t> words(3);
  const TensorAt<uint32_t> x(1), y(2);
  for (size_t i = 0; i < words.GetSize(); ++i)
    ub.Expect(words, i, Int(ub.Get(x, i)) & Int(ub.Get(y, i)));
  ub.Check(words, [&] { words = x & y; });
  ub.Run([&] { words = a < b; });
  for (size_t i = 0; i < a.GetSize(); ++i)
    ASSERT_EQ((Int(ub.Get(words, i / 32)) >> i % 32 & 1) != 0, ub.Get(a, i) < ub.Get(b, i));
}

}  // namespace
}  // namespace aicsim::test
