#include "tests/kernels/highlevel/fixture.h"

namespace aicsim::test {

INSTANTIATE_TEST_SUITE_P(, HighLevel,
                         testing::Combine(testing::Values(k2201, k3510), testing::Bool()));

namespace {

using namespace AscendC;

constexpr uint32_t kCount = 333;

Real Logistic(Real x) { return 1 / (1 + std::exp(-x)); }
Real GeluOf(Real x) {
  return x / 2 * (1 + std::tanh(std::sqrt(2 / M_PIl) * (x + 0.044715L * x * x * x)));
}
Real FasterGeluV2Of(Real x) {
  const Real clipped = std::min(std::abs(0.7071L * x), 1.769L) - 1.769L;
  return x * (std::copysign(0.5L - 0.1444L * clipped * clipped, x) + 0.5L);
}

template <class T>
struct Case {
  using Tensor = const LocalTensor<T>&;

  const char* name;
  void (*call)(Tensor dst, Tensor a, Tensor b, const LocalTensor<uint8_t>& space);
  void (*query)(const ge::Shape&, uint32_t type_bytes, bool reuses, uint32_t& most,
                uint32_t& least);
  Real (*reference)(Real a, Real b);
  Real least;
  Real most;
  Real scale = 0;  // Below this, errors are judged as absolute.
};

// Function templates cannot be passed by name.
#define CALL(name, ...)                                                                   \
  #name, [](auto& dst, auto& a, [[maybe_unused]] auto& b, [[maybe_unused]] auto& space) { \
    name(dst, a, __VA_ARGS__);                                                            \
  }
#define UNARY(name) CALL(name, space, kCount), Get##name##MaxMinTmpSize
#define BINARY(name) CALL(name, b, space, kCount), Get##name##MaxMinTmpSize
#define IS(value) [](Real a, [[maybe_unused]] Real b) -> Real { return value; }

template <class T>
std::vector<Case<T>> Cases() {
  const auto gelu = [](const ge::Shape& shape, uint32_t bytes, bool, uint32_t& most,
                       uint32_t& least) { GetGeluMaxMinTmpSize(shape, bytes, most, least); };
  const auto swiglu = [](const ge::Shape& shape, uint32_t bytes, bool, uint32_t& most,
                         uint32_t& least) {
    GetSwiGLUMaxMinTmpSize(shape, bytes, most, least, false);
  };
  const auto power = [](const ge::Shape& shape, uint32_t bytes, bool, uint32_t& most,
                        uint32_t& least) {
    GetPowerMaxMinTmpSize(shape, ge::Shape({1}), false, bytes, false, most, least);
  };
  const auto round = [](const ge::Shape& shape, uint32_t bytes, bool, uint32_t& most,
                        uint32_t& least) {
    GetRoundMaxMinTmpSize(platform_ascendc::PlatformAscendC(nullptr), shape, bytes, false, most,
                          least);
  };
  const auto exp = [](const ge::Shape& shape, uint32_t bytes, bool, uint32_t& most,
                      uint32_t& least) { GetExpMaxMinTmpSize(shape, bytes, false, most, least); };
  return {
      {UNARY(Acos), IS(std::acos(a)), -1, 1},
      {UNARY(Acosh), IS(std::acosh(a)), 1, 50},
      {UNARY(Asin), IS(std::asin(a)), -1, 1},
      {UNARY(Asinh), IS(std::asinh(a)), -50, 50},
      {UNARY(Atan), IS(std::atan(a)), -20, 20},
      {UNARY(Atanh), IS(std::atanh(a)), -0.99, 0.99},
      {UNARY(Ceil), IS(std::ceil(a)), -9, 9},
      {UNARY(Cos), IS(std::cos(a)), -900, 900, 1},
      {UNARY(Cosh), IS(std::cosh(a)), -9, 9},
      {UNARY(Erf), IS(std::erf(a)), -4, 4},
      {UNARY(Erfc), IS(std::erfc(a)), -3, 3},
      {UNARY(Floor), IS(std::floor(a)), -9, 9},
      {UNARY(Frac), IS(a - std::trunc(a)), -9, 9},
      {UNARY(Log2), IS(std::log2(a)), 0, 99},
      {CALL(Round, space, kCount), round, IS(std::nearbyint(a)), -9, 9},
      {UNARY(Sigmoid), IS(Logistic(a)), -9, 30},
      {UNARY(Sign), IS((a > 0) - (a < 0)), -9, 9},
      {UNARY(Sin), IS(std::sin(a)), -900, 900, 1},
      {UNARY(Sinh), IS(std::sinh(a)), -9, 9},
      {UNARY(Tan), IS(std::tan(a)), -1.5, 1.5},
      {UNARY(Tanh), IS(std::tanh(a)), -60, 60, 0.1},
      {UNARY(Trunc), IS(std::trunc(a)), -9, 9},
      {BINARY(Fmod), IS(std::fmod(a, b)), 1, 9, 1},
      {BINARY(GeGLU), IS(a * GeluOf(b)), -5, 5, 0.1},
      {BINARY(ReGlu), IS(a * std::max(b, 0.0L)), -5, 5},
      {CALL(SwiGLU, b, 1.5f, space, kCount), swiglu, IS(a * b * Logistic(1.5L * b)), -5, 5},
      {CALL(Power, b, space, kCount), power, IS(std::pow(a, b)), 0, 5},
      {CALL(Power, T(3), space, kCount), power, IS(a * a * a), -5, 5},
      {CALL(Power, T(0.5f), space, kCount), power, IS(std::sqrt(a)), -5, 5},
      {CALL(Gelu, space, kCount), gelu, IS(GeluOf(a)), -12, 12, 0.1},
      {CALL(FasterGelu, space, kCount), gelu, IS(a * Logistic(1.702L * a)), -9, 9, 0.1},
      {CALL((FasterGeluV2<T, true>), space, kCount), gelu, IS(FasterGeluV2Of(a)), -9, 9, 0.1},
      {CALL(FasterGeluV2, space, kCount), gelu, IS(FasterGeluV2Of(a)), -9, 9, 1},
      {CALL((Exp<T, 10>), space, kCount), exp, IS(std::exp(a)), -9, 9},
      {CALL(Silu, kCount), GetSiluTmpSize, IS(a * Logistic(a)), -9, 9},
      {CALL(Swish, kCount, T(2)), GetSwishTmpSize, IS(a * Logistic(2 * a)), -4, 4},
      {CALL(Log, kCount), GetLogMaxMinTmpSize, IS(std::log(a)), 0, 99},
      {CALL(Log10, kCount), GetLog10MaxMinTmpSize, IS(std::log10(a)), 0, 99},
      {CALL(ClampMin, T(2), kCount), GetClampMaxMinTmpSize, IS(std::max(a, 2.0L)), -9, 9},
      {CALL(ClampMax, space, T(2), kCount), GetClampMaxMinTmpSize, IS(std::min(a, 2.0L)), -9, 9},
      {"Tanh in the free UB", [](auto& dst, auto& a, auto&, auto&) { Tanh(dst, a, kCount); },
       GetTanhMaxMinTmpSize, IS(std::tanh(a)), -3, 3, 0.1},
  };
}

TEST_P(HighLevel, Mathematics) {
  const auto check = [&]<class T>(T) {
    // Area 0 is where the free UB starts.
    const TensorAt<T> dst(3), a(1), b(2);
    for (const Case<T>& test : Cases<T>()) {
      SCOPED_TRACE(std::string(test.name) + " of " + Name(a.type));
      // Values crowd towards zero, where formulas cancel.
      for (size_t i = 0; i < kCount; ++i) {
        const auto pair = i / 2 + 1;
        const Real share = std::pow(pair / 167.0L, 3);
        const Real start = std::max(test.least, 0.0L);
        ub.Set(a, i, start + ((i % 2 == 0 ? test.most : test.least) - start) * share);
        ub.Set(b, i, test.least + (test.most - test.least) * (i * 37 % 101 + 0.3L) / 101);
      }
      for (size_t i = 0; i < kCount; ++i) {
        const Real value = test.reference(ub.Get(a, i), ub.Get(b, i));
        const Real tiniest = sizeof(T) == 2 ? 0x1p-24 : 0x1p-149;
        ub.Expect(dst, i, value,
                  Tolerance(a.type) * std::max(test.scale, std::abs(value)) + tiniest);
      }
      test.query(ge::Shape({kCount}), sizeof(T), false, most, least);
      ub.Check(dst, [&] { test.call(dst, a, b, Space()); });
    }
  };
  check(half{});
  check(float{});
}

TEST_P(HighLevel, PowerHasTheSpecialCasesOfTheStandard) {
  const TensorAt<float> dst(0), base(1), exponent(2);
  const Real values[] = {0, -0.0L, 1, -1, 0.5, -0.5, 2, -3, INFINITY, -INFINITY, NAN};
  constexpr size_t kPairs = std::size(values) * std::size(values);
  for (size_t i = 0; i < kPairs; ++i) {
    ub.Set(base, i, values[i / std::size(values)]);
    ub.Set(exponent, i, values[i % std::size(values)]);
  }
  ub.Run([&] { Power(dst, base, exponent, SpaceOf(kAreaBytes), kPairs); });
  for (size_t i = 0; i < kPairs; ++i) {
    const Real expected = std::pow(ub.Get(base, i), ub.Get(exponent, i));
    SCOPED_TRACE(testing::Message() << ub.Get(base, i) << " ^ " << ub.Get(exponent, i));
    if (std::isfinite(expected)) {
      ExpectNear(dst, i, expected);
    } else {
      EXPECT_TRUE(std::isnan(expected) ? std::isnan(ub.Get(dst, i)) : ub.Get(dst, i) == expected);
    }
  }
}

TEST_P(HighLevel, XorAndAxpy) {
  const TensorAt<uint16_t> bits(0), a(1), b(2);
  ub.Fill(a, 0, 65535);
  ub.Fill(b, 0, 65535);
  for (size_t i = 0; i < a.GetSize(); ++i)
    ub.Expect(bits, i, static_cast<int>(ub.Get(a, i)) ^ static_cast<int>(ub.Get(b, i)));
  GetXorMaxMinTmpSize(ge::Shape({a.GetSize()}), 2, false, most, least);
  ub.Check(bits, [&] { Xor(bits, a, b, Space()); });

  const TensorAt<float> y(0);
  const TensorAt<half> x(1);
  ub.Fill(x, -9, 9);
  ub.Fill(y, -9, 9);
  for (size_t i = 0; i < kCount; ++i) ub.Expect(y, i, ub.Get(y, i) + 2 * ub.Get(x, i));
  GetAxpyMaxMinTmpSize(ge::Shape({kCount}), 2, false, most, least);
  ub.Check(y, [&] { Axpy(y, x, half(2), Space(), kCount); });
}

TEST_P(HighLevel, BadCallsAreNamed) {
  const TensorAt<float> x(0);
  const TensorAt<int32_t> ints(0);

  EXPECT_TRUE(Mentions(ub.Try([&] { Tanh(ints, ints, 64); }), "Tanh: i32 is not supported"));
  EXPECT_TRUE(Mentions(ub.Try([&] { SoftMax(x, x, SoftMaxTiling()); }), "gives a shape"));
  EXPECT_TRUE(Mentions(ub.Try([&] { SoftMax(x, x, SoftMaxTiling(), {2, 9, 2, 9}); }),
                       "a row takes 36 bytes"));
  EXPECT_ANY_THROW(GetSoftMaxMinTmpSize(ge::Shape({-1, 8}), 4, false));
}

}  // namespace
}  // namespace aicsim::test
