// Products of narrow floats, with and without scales, from GM to GM against Eigen.
#include "kernels/api/intrinsics/cube.h"

#include <random>

#include "kernels/api/intrinsics/cube_mx.h"
#include "tests/kernels/cube/cube.h"
#include "tests/kernels/narrow_floats/formats.h"

namespace aicsim::test {
namespace {

using Bytes = std::vector<uint8_t>;
using E4M3 = fp8_e4m3fn_t;
using E5M2 = fp8_e5m2_t;
using E2M1 = fp4x2_e2m1_t;
using E1M2 = fp4x2_e1m2_t;

// The rows of A or the columns of B. Values and scales are so close that every sum is exact.
template <class T>
struct Factor {
  static constexpr isa::ElementType kType = kElementType<T>;
  static constexpr int kC0 = Cube<T>::kC0;

  Factor(int line_count, int depth, int scale = 127)
      : lines(line_count), k(depth), codes(lines * k), scales(Up(lines, 16) * Up(k, 64) / 32, 127) {
    static std::mt19937 random(5);
    for (uint8_t& code : codes) {
      do {
        code = random() % CodeCount(kType);
      } while (
          !(std::abs(ValueOf(kType, code)) <= 8 && std::fmod(ValueOf(kType, code), 0.25) == 0));
    }
    for (uint8_t& code : scales) code = scale + random() % 3;
  }

  uint8_t& ScaleAt(int line, int group) {
    return scales[(line / 16 * Parts(k, 64) + group / 2) * 32 + line % 16 * 2 + group % 2];
  }

  Matrix Values(bool scaled) {
    return Matrix::Of(lines, k, [&](int line, int i) {
      const double scale = scaled ? ValueOf(isa::ElementType::kF8E8M0, ScaleAt(line, i / 32)) : 1;
      return ValueOf(kType, codes[line * k + i]) * scale;
    });
  }

  // By ND2NZ, which counts bytes, from a matrix that has k along its rows or down its columns.
  LoadData2DParamsV2 ToL1(Cube<float>& cube, bool transposed) const {
    Bytes turned(codes.size());
    for (int i = 0; i < lines * k; ++i) turned[i % k * lines + i / k] = codes[i];
    const Bytes bytes = Packed(kType, transposed ? turned : codes);
    uint8_t* in = cube.inputs + cube.used;
    std::copy(bytes.begin(), bytes.end(), in);
    cube.used += bytes.size();
    const uint16_t rows = transposed ? k : lines;
    const auto width = static_cast<uint16_t>(bytes.size() / rows);
    DataCopy(Local<T>(A1), Global<T>(in),
             Nd2NzParams(1, rows, width, 0, width, Up(rows, 16), 1, 0));
    core::BarrierAll();
    return {0,          0, Parts(rows, 16), Parts(width, 32), Parts(rows, 16), Parts(lines, 16),
            transposed, 0};
  }

  LoadData2DMxParams AllScales() const {
    return {0, 0, Parts(lines, 16), Parts(k, 64), Parts(k, 64), Parts(k, 64)};
  }

  template <class InL0 = T>
  LocalTensor<InL0> Load(Cube<float>& cube, TPosition position, bool scaled,
                         bool transposed = false, uint32_t address = 0) const {
    const auto dst = Local<InL0>(position, address);
    const LoadData2DParamsV2 params = ToL1(cube, transposed);
    if (scaled) {
      LoadData(dst, Local<T>(A1), cube.Stage<fp8_e8m0_t>(scales, 1 << 16), params, AllScales());
    } else {
      LoadData(dst.template ReinterpretCast<T>(), Local<T>(A1), params);
    }
    core::BarrierAll();
    return dst;
  }

  int lines;
  int k;
  Bytes codes;
  Bytes scales;
};

MmadParams Shape(uint16_t m, uint16_t n, uint16_t k) { return {m, n, k, 0, false, true}; }

template <class A, class B>
void ExpectProduct(Factor<A> a, Factor<B> b, bool scaled, bool transposed = false) {
  Cube<float> cube(k3510);
  const Matrix result = cube.Result(a.lines, b.lines, [&] {
    const auto left = a.Load(cube, A2, scaled, transposed, 2048);
    const auto right = b.Load(cube, B2, scaled, transposed, 5120);
    const MmadParams params = Shape(a.lines, b.lines, a.k);
    scaled ? MmadMx(cube.c, left, right, params) : Mmad(cube.c, left, right, params);
  });
  EXPECT_EQ(result, a.Values(scaled) * Transposed(b.Values(scaled)))
      << Name(a.kType) << " by " << Name(b.kType);
}

TEST(NarrowMmad, EightBitFloats) {
  ExpectProduct<E4M3, E4M3>({21, 70}, {100, 70}, false);
  ExpectProduct<E4M3, E5M2>({16, 32}, {16, 32}, false);
  ExpectProduct<E5M2, E4M3>({32, 96}, {64, 96}, false, true);
  ExpectProduct<hifloat8_t, hifloat8_t>({40, 33}, {17, 33}, false);
}

TEST(NarrowMmad, ScaledProducts) {
  ExpectProduct<E4M3, E5M2>({21, 192}, {100, 192}, true);
  ExpectProduct<E5M2, E4M3>({32, 128}, {64, 128}, true, true);
  ExpectProduct<E2M1, E1M2>({37, 192}, {120, 192}, true);
  ExpectProduct<E1M2, E2M1>({64, 128}, {128, 128}, true, true);
}

TEST(NarrowMmad, ScalesBeyondAFloatMayCancel) {
  ExpectProduct<E4M3, E4M3>({18, 64, 252}, {20, 64, 0}, true);
  ExpectProduct<E2M1, E2M1>({18, 128, 0}, {20, 128, 252}, true);
}

TEST(NarrowMmad, ANanScaleSpoilsItsLine) {
  Cube<float> cube(k3510);
  Factor<E2M1> a(16, 64);
  const Factor<E2M1> b(16, 64);
  a.ScaleAt(3, 1) = 0xff;
  const Matrix result = cube.Result(16, 16, [&] {
    Mmad(cube.c, a.Load(cube, A2, true), b.Load(cube, B2, true), Shape(16, 16, 64));
  });
  for (int i = 0; i < 256; ++i) EXPECT_EQ(std::isnan(result.values[i]), i / 16 == 3);
}

TEST(NarrowMmad, MmadScalesTheMxTypesAndAccumulates) {
  Cube<float> cube(k3510);
  Factor<E4M3> a(16, 64);
  Factor<E5M2> b(32, 64);
  const Matrix once = a.Values(true) * Transposed(b.Values(true));
  EXPECT_EQ(cube.Result(16, 32,
                        [&] {
                          const auto left = a.Load<mx_fp8_e4m3_t>(cube, A2, true);
                          const auto right = b.Load<mx_fp8_e5m2_t>(cube, B2, true);
                          Mmad(cube.c, left, right, Shape(16, 32, 64));
                          core::BarrierAll();
                          Mmad(cube.c, left, right, {16, 32, 64, 0, false, false});
                        }),
            Matrix::Of(16, 32, [&](int i, int j) { return 2 * once(i, j); }));
}

TEST(NarrowMmad, ASingleRowHasFlatScales) {
  Cube<float> cube(k3510);
  Factor<E4M3> a(1, 256);
  Factor<E4M3> b(16, 256);
  Bytes flat(8);
  for (int group = 0; group < 8; ++group) flat[group] = a.ScaleAt(0, group) = 125 + group % 5;
  a.codes.resize(512);
  EXPECT_EQ(cube.Result(1, 16,
                        [&] {
                          const auto right = b.Load(cube, B2, true);
                          LoadData(Local<E4M3>(A2), cube.Stage<E4M3>(a.codes),
                                   cube.Stage<fp8_e8m0_t>(flat, 512), {0, 0, 1, 1, 1, 1, false, 0},
                                   {0, 0, 1, 1, 1, 1});
                          core::BarrierAll();
                          MmadMx(cube.c, Local<E4M3>(A2), right, Shape(1, 16, 256));
                        }),
            a.Values(true) * Transposed(b.Values(true)));
}

TEST(NarrowMmad, IntrinsicsLoadAWindowOfScales) {
  Cube<float> cube(k3510);
  Factor<E2M1> a(32, 128);
  Factor<E2M1> b(16, 128);
  // A's two by two fractals begin at (1, 2) of a matrix that is five wide.
  Bytes around(3 * 5 * 32, 0xff);
  for (int x = 0; x < 2; ++x) std::copy_n(&a.scales[x * 64], 64, &around[((1 + x) * 5 + 2) * 32]);
  EXPECT_EQ(cube.Result(32, 16,
                        [&] {
                          a.Load(cube, A2, false, false, 1024);
                          b.Load(cube, B2, false);
                          cube.Stage(around);
                          cube.Stage(b.scales, 1024);
                          load_cbuf_to_ca_mx(1024 / 16, nullptr, 1, 2, 2, 2, 5, 2);
                          load_cbuf_to_cb_mx(0, reinterpret_cast<void*>(1024), 0, 0, 1, 2, 2, 2);
                          core::BarrierAll();
                          mad_mx(static_cast<float*>(nullptr), reinterpret_cast<E2M1*>(1024),
                                 static_cast<E2M1*>(nullptr), 32, 128, 16, 0, true, false, true);
                        }),
            a.Values(true) * Transposed(b.Values(true)));
}

TEST(NarrowMmad, TheCheckerSeesTheScales) {
  Cube<float> cube(k3510);
  const Factor<E2M1> factor(16, 64);
  const auto a = Local<E2M1>(A2);
  const auto b = Local<E2M1>(B2);
  const auto multiply = [&] {
    factor.Load(cube, A2, true);
    factor.Load(cube, B2, true);
    MmadMx(cube.c, a, b, Shape(16, 16, 64));
  };
  const auto reload = [&] {
    multiply();
    load_cbuf_to_ca_mx(0, reinterpret_cast<void*>(1 << 16), 0, 0, 1, 1, 1, 1);
    core::BarrierAll();
    Fixpipe(Global<float>(cube.inputs), cube.c, {16, 16, 16, 16, false});
  };
  cube.ExpectFault("race", reload);
  cube.ExpectFault("L0A_MX", reload);
  cube.ExpectFault("L0A_MX", [] { load_cbuf_to_ca_mx(4096 - 32, nullptr, 0, 0, 1, 2, 2, 2); });
}

// What the host is told when it reads the product, if A has `a_terms` and B zeros after 64.
template <class T>
std::string FindingsOfPadded(int a_terms, bool scales_b) {
  Cube<float> cube(k3510);
  Factor<T> a(16, a_terms);
  const Factor<T> whole_a(16, 128);
  Factor<T> b(16, 128);
  for (int i = 0; i < 16 * 128; ++i) b.codes[i] *= i % 128 < 64 ? 1 : 0;
  float* out = cube.device.Upload(std::vector<float>(256));
  cube.device.RunCube([&] {
    cube.Stage(whole_a.scales);
    load_cbuf_to_ca_mx(0, nullptr, 0, 0, 1, 2, 2, 2);
    core::BarrierAll();
    MmadMx(cube.c, a.Load(cube, A2, false), b.Load(cube, B2, scales_b), Shape(16, 16, 128));
    core::BarrierAll();
    Fixpipe(Global<float>(out), cube.c, {16, 16, 16, 16, false});
  });
  cube.device.NoteHostRead(out, 256 * sizeof(float));
  return Summarize(cube.device.findings().all());
}

TEST(NarrowMmad, UndefinedScalesAndTermsAreFollowed) {
  EXPECT_EQ(FindingsOfPadded<E4M3>(128, true), "");
  EXPECT_NE(FindingsOfPadded<E2M1>(128, false).find("L0B_MX"), std::string::npos);
  // Garbage times zero is zero only in a type without NaN.
  EXPECT_NE(FindingsOfPadded<E4M3>(64, true).find("L0A"), std::string::npos);
  EXPECT_EQ(FindingsOfPadded<E2M1>(64, true), "");
}

TEST(NarrowMmad, BadCallsAreNamed) {
  Cube<float> cube(k3510);
  const auto a = Local<E4M3>(A2);
  const auto b = Local<E4M3>(B2);
  const MmadParams shape = Shape(16, 16, 64);
  cube.ExpectFault("multiple of 64", [&] { MmadMx(cube.c, a, b, Shape(16, 16, 96)); });
  cube.ExpectFault("1024", [&] { MmadMx(cube.c, a[512], b, shape); });
  cube.ExpectFault("f8e4m3 by f4e2m1", [&] { MmadMx(cube.c, a, Local<E2M1>(B2), shape); });
  cube.ExpectFault("f8e4m3 by hif8", [&] { Mmad(cube.c, a, Local<hifloat8_t>(B2), shape); });
  cube.ExpectFault("f16 by f16 into f32 with scales",
                   [&] { MmadMx(cube.c, Local<half>(A2), Local<half>(B2), shape); });
}

TEST(NarrowMmad, ScalesOn2201NameTheArchitecture) {
  Cube<float> cube(k2201);
  const auto a = Local<uint8_t>(A2);
  cube.ExpectFault("architecture 2201",
                   [&] { MmadMx(cube.c, a, Local<uint8_t>(B2), Shape(16, 16, 64)); });
  cube.ExpectFault("architecture 3510",
                   [&] { LoadData(a, Local<uint8_t>(A1), Local<fp8_e8m0_t>(A1), {}, {}); });
}

TEST(NarrowMmad, RatesAreTheManuals) {
  const auto busy = [](auto element, isa::Pipe pipe, int k) {
    Cube<float> cube(k3510);
    const Factor<decltype(element)> factor(64, k);
    const sim::LaunchProfile profile = cube.device.RunCube([&] {
      MmadMx(cube.c, factor.Load(cube, A2, true), factor.Load(cube, B2, true), Shape(64, 64, k));
    });
    return profile.MeanBusy(pipe, isa::CoreKind::kCube);
  };
  const auto added = [&](auto element, isa::Pipe pipe) {
    return busy(element, pipe, 256) - busy(element, pipe, 128);
  };
  EXPECT_NEAR(added(E4M3{}, isa::Pipe::kCube), 16 * 128 / 32.0, 0.01);
  EXPECT_NEAR(added(E2M1{}, isa::Pipe::kCube), 16 * 128 / 64.0, 0.01);
  EXPECT_NEAR(added(E4M3{}, isa::Pipe::kMte1), 2 * (64 * 128 / 256.0 + 64 * 4 / 32.0), 0.01);
}

// C is 70 everywhere, and 17.5 once it is scaled.
template <class T>
double Quantised(QuantMode_t mode) {
  Cube<half> cube(k3510);
  uint8_t* out = cube.device.Upload(Bytes(16 * 32));
  cube.device.RunCube([&] {
    cube.PlaceA(Matrix::Of(16, 35, [](int, int) { return 1; }));
    cube.PlaceB(Matrix::Of(35, 32, [](int, int) { return 2; }));
    Mmad(cube.c, cube.a, cube.b, Shape(16, 32, 35));
    core::BarrierAll();
    FixpipeParamsArch3510<CO2Layout::ROW_MAJOR> params(32, 16, 16, 32);
    params.quantPre = mode;
    params.deqScalar = std::bit_cast<uint32_t>(0.25f);
    Fixpipe(Global<T>(out), cube.c, params);
  });
  EXPECT_EQ(cube.device.Download(out, 16 * 32), Bytes(16 * 32, out[0]));
  return ValueOf(kElementType<T>, out[0]);
}

TEST(NarrowFixpipe, ScalesAndRounds) {
  EXPECT_EQ(Quantised<E4M3>(QF322FP8_PRE), 18);
  EXPECT_EQ(Quantised<hifloat8_t>(QF322HIF8_PRE), 16);
  EXPECT_EQ(Quantised<hifloat8_t>(QF322HIF8_PRE_HYBRID), 20);
}

}  // namespace
}  // namespace aicsim::test
