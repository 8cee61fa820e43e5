// Fixpipe's layouts and conversions, against Eigen's product and the manual's formulas.
#include <bit>
#include <cmath>

#include "isa/float16.h"
#include "tests/kernels/cube/cube.h"

namespace aicsim::test {
namespace {

constexpr uint16_t kM = 20;
constexpr uint16_t kHeight = 32;

// A product that waits in L0C.
template <class T>
struct Finished : Cube<T> {
  explicit Finished(const char* platform = k2201, uint16_t columns = 48)
      : Cube<T>(platform), n(columns) {
    const Matrix left = Matrix::Random(kHeight, 32);
    const Matrix right = Matrix::Random(32, n);
    product = left * right;
    this->ExpectProduct(left, right, [&] { this->PlaceA(left), this->PlaceB(right); });
  }

  // Runs `call` on zeroed GM, and expects value(product, column) at each place of `layout`.
  template <class U>
  void Expect(
      const Layout& layout, const std::function<void(GlobalTensor<U>)>& call,
      const std::function<double(double, int)>& value = [](double x, int) { return x; }) {
    U* out = this->device.Upload(std::vector<U>(kHeight * 512));
    this->device.RunCube([&] { call(Global<U>(out)); });
    EXPECT_EQ(Decode(kElementType<U>, out, kM, n, layout),
              Matrix::Of(kM, n, [&](int i, int j) { return value(product(i, j), j); }));
    EXPECT_EQ(this->device.launches().back().Bytes(isa::Memory::kL0c, isa::Memory::kGm) +
                  this->device.launches().back().Bytes(isa::Memory::kL0c, isa::Memory::kL1),
              kM * n * sizeof(U));
  }

  FixpipeParamsV220 Rows(QuantMode_t mode, uint64_t word = 0, bool relu = false) const {
    return {n, kM, kHeight, n, relu, mode, static_cast<int64_t>(word)};
  }

  // A word for each column, in L1.
  LocalTensor<uint64_t> Table(const std::function<uint64_t(int)>& word) {
    std::vector<uint64_t> words(n);
    for (int j = 0; j < n; ++j) words[j] = word(j);
    const auto* bytes = reinterpret_cast<const uint8_t*>(words.data());
    return this->template Stage<uint64_t>({bytes, bytes + n * sizeof(uint64_t)});
  }

  uint16_t n;
  Matrix product;
};

uint64_t Word(float scale, int offset = 0, bool is_signed = false) {
  return std::bit_cast<uint32_t>(scale) | (static_cast<uint64_t>(offset) & 511) << 37 |
         uint64_t{is_signed} << 46;
}

double AsF16(double x) { return isa::F16ToFloat(isa::FloatToF16(static_cast<float>(x))); }
double AsBf16(double x) { return isa::Bf16ToFloat(isa::FloatToBf16(static_cast<float>(x))); }
double AsByte(double x, int offset, int lowest) {
  return std::clamp<double>(std::nearbyint(std::clamp(x, -256.0, 255.0)) + offset, lowest,
                            lowest + 255);
}
float ScaleOf(int column) { return static_cast<float>(column % 13 + 1) * 0.75f; }

TEST(Fixpipe, RowsOfARaggedResult) {
  Finished<half> cube(k2201, 41);
  cube.Expect<float>(RowMajor(50),
                     [&](auto dst) { Fixpipe(dst, cube.c, {41, kM, kHeight, 50, false}); });
  cube.Expect<half>(
      RowMajor(41), [&](auto dst) { Fixpipe(dst, cube.c, cube.Rows(F322F16, 0, true)); },
      [](double x, int) { return std::max(x, 0.0); });
  cube.Expect<bfloat16_t>(
      RowMajor(41), [&](auto dst) { Fixpipe(dst, cube.c, cube.Rows(F322BF16)); },
      [](double x, int) { return AsBf16(x); });
}

TEST(Fixpipe, FractalsSplitAndMerge) {
  Finished<half> cube;
  cube.Expect<float>(Zn(24, 16), [&](auto dst) {
    Fixpipe<float, float, CFG_NZ>(dst, cube.c, {48, kM, kHeight, 48, false});
  });
  cube.Expect<float>(Zn(24, 8), [&](auto dst) {
    Fixpipe<float, float, CFG_NZ>(dst, cube.c,
                                  {48, kM, kHeight, 24, false, NoQuant, 0, 1, 0, 0, 0, true});
  });
  const Layout merged = [](int i, int j) {
    return j < 32 ? i * 32 + j : 24 * 32 + i * 16 + j - 32;
  };
  cube.Expect<int8_t>(
      merged,
      [&](auto dst) {
        Fixpipe<int8_t, float, CFG_NZ>(
            dst, cube.c,
            {48, kM, kHeight, 24, false, QF322B8_PRE, static_cast<int64_t>(Word(1, 0, true))});
      },
      [](double x, int) { return AsByte(x, 0, -128); });
}

TEST(Fixpipe, IntoL1) {
  Finished<half> cube;
  cube.Expect<half>(Zn(kM, 16), [&](auto dst) {
    Fixpipe(Local<half>(C1), cube.c, {48, kM, kHeight, kM, false, F322F16});
    core::BarrierAll();
    DataCopy(dst, Local<half>(C1), kM * 48);
  });
}

TEST(Fixpipe, SeveralMatrices) {
  for (const char* platform : {k2201, k3510}) {
    Finished<half> cube(platform);
    // Each column of fractals is a matrix of its own.
    const Layout layout = [](int i, int j) { return j / 16 * 500 + i * 17 + j % 16; };
    cube.Expect<float>(layout, [&](auto dst) {
      const uint16_t apart = cube.is_3510() ? 32 : 2;
      Fixpipe(dst, cube.c, {16, kM, kHeight, 17, false, NoQuant, 0, 3, apart, 500, 0});
    });
    cube.Expect<float>(layout, [&](auto dst) {
      SetFixpipeNz2ndFlag(3, cube.is_3510() ? 32 : 2, 500);
      DataCopy(dst, cube.c, DataCopyCO12DstParams(16, kM, 17, kHeight, NoQuant, 0, false, true));
    });
  }
}

TEST(Fixpipe, AddsAtomically) {
  Finished<half> cube;
  float* out = cube.device.Upload(std::vector<float>(kM * 48, 1));
  cube.device.RunCube([&] {
    SetAtomicAdd<float>();
    for (int i = 0; i < 2; ++i) Fixpipe(Global<float>(out), cube.c, cube.Rows(NoQuant));
    SetAtomicNone();
  });
  EXPECT_EQ(Decode(kElementType<float>, out, kM, 48, RowMajor(48)),
            Matrix::Of(kM, 48, [&](int i, int j) { return 2 * cube.product(i, j) + 1; }));
}

TEST(Fixpipe, QuantisesIntegers) {
  // Wider than FB's 256 words.
  Finished<int8_t> cube(k2201, 300);
  const Layout rows = RowMajor(300);
  // The low 13 bits of a scale are dropped.
  cube.Expect<half>(
      rows, [&](auto dst) { Fixpipe(dst, cube.c, cube.Rows(DEQF16, Word(0.375f) | 0x1fff)); },
      [](double x, int) { return AsF16(x * 0.375); });
  cube.Expect<half>(
      rows,
      [&](auto dst) { Fixpipe(dst, cube.c, cube.Rows(DEQF16, Word(1) | uint64_t{0x11} << 32)); },
      [](double x, int) { return std::floor(x / 4); });
  cube.Expect<uint8_t>(
      rows, [&](auto dst) { Fixpipe(dst, cube.c, cube.Rows(REQ8, Word(2.5f, 100))); },
      [](double x, int) { return AsByte(x * 2.5, 100, 0); });
  cube.Expect<half>(
      rows,
      [&](auto dst) {
        Fixpipe(dst, cube.c, cube.Table([](int j) { return Word(ScaleOf(j)); }),
                cube.Rows(VDEQF16));
      },
      [](double x, int j) { return AsF16(x * ScaleOf(j)); });
  cube.Expect<int8_t>(
      rows,
      [&](auto dst) {
        Fixpipe(dst, cube.c, cube.Table([](int j) { return Word(ScaleOf(j), j - 200, true); }),
                cube.Rows(VREQ8, 0, true));
      },
      [](double x, int j) { return AsByte(std::max(x, 0.0) * ScaleOf(j), j - 200, -128); });
}

TEST(Fixpipe, DataCopyReadsTheQuantisationRegisters) {
  Finished<half> cube;
  cube.Expect<int8_t>(
      RowMajor(48),
      [&](auto dst) {
        SetFixpipeNz2ndFlag(1, 0, 0);
        SetFixpipePreQuantFlag(Word(0.5f, -3, true));
        DataCopy(dst, cube.c,
                 DataCopyCO12DstParams(48, kM, 48, kHeight, QF322B8_PRE, 1, false, true));
      },
      [](double x, int) { return AsByte(std::max(x, 0.0) / 2, -3, -128); });
  cube.Expect<uint8_t>(
      RowMajor(48),
      [&](auto dst) {
        const auto table = Local<uint64_t>(C2PIPE2GM, 256);
        DataCopy(table, cube.Table([](int j) { return Word(ScaleOf(j), 128); }), 48);
        core::BarrierAll();
        SetFixPipeConfig(LocalTensor<uint64_t>(), table);
        DataCopy(dst, cube.c,
                 DataCopyCO12DstParams(48, kM, 48, kHeight, VQF322B8_PRE, 0, false, true));
      },
      [](double x, int j) { return AsByte(x * ScaleOf(j), 128, 0); });
}

template <class U, class T>
void ExpectScaled(Finished<T>& cube, QuantMode_t mode, double (*round)(double)) {
  FixpipeParamsC310<> params(48, kM, kHeight, 48);
  params.quantPre = mode;
  params.deqScalar = Word(0x1.554p0f);
  cube.template Expect<U>(
      RowMajor(48), [&](auto dst) { Fixpipe(dst, cube.c, params); },
      [&](double x, int) { return round(x * 0x1.554p0); });
  params.quantPre = QuantMode_t(mode - 1);
  cube.template Expect<U>(
      RowMajor(48),
      [&](auto dst) {
        Fixpipe(dst, cube.c, cube.Table([](int j) { return Word(ScaleOf(j)); }), params);
      },
      [&](double x, int j) { return round(x * ScaleOf(j)); });
}

TEST(Fixpipe3510, ScalesIntoEveryFloat) {
  {
    Finished<int8_t> cube(k3510);
    ExpectScaled<bfloat16_t>(cube, QS322BF16_PRE, AsBf16);
  }
  Finished<half> cube(k3510);
  ExpectScaled<half>(cube, QF322F16_PRE, AsF16);
  ExpectScaled<bfloat16_t>(cube, QF322BF16_PRE, AsBf16);
  ExpectScaled<float>(cube, QF322F32_PRE, [](double x) { return x; });
}

TEST(Fixpipe3510, ColumnsAndFractals) {
  Finished<half> cube(k3510);
  cube.Expect<float>([](int i, int j) { return j * 23 + i; },
                     [&](auto dst) {
                       FixpipeParamsArch3510<CO2Layout::COLUMN_MAJOR> params(48, kM, kHeight, 23);
                       params.params = {1, 0, 0, 1};
                       Fixpipe<float, float, CFG_COLUMN_MAJOR>(dst, cube.c, params);
                     });
  cube.Expect<float>(Zn(24, 16), [&](auto dst) {
    Fixpipe<float, float, CFG_NZ>(dst, cube.c,
                                  FixpipeParamsArch3510<CO2Layout::NZ>(48, kM, kHeight, 24 * 16));
  });
}

TEST(Fixpipe3510, AnUnsetTargetWarnsAndStartsAtZero) {
  Finished<half> cube(k3510, 64);
  float* out = cube.device.Upload(std::vector<float>(size_t{kM} * 64));
  const auto findings = cube.device.FindingsOf(models::KernelType::kMix1To2, [&] {
    static constexpr FixpipeConfig kToUb = {CO2Layout::ROW_MAJOR, true};
    Fixpipe<float, float, kToUb>(LocalTensor<float>(), cube.c,
                                 FixpipeParamsArch3510<>(64, kM, kHeight, 64));
    if (ascendc::OnCubeCore()) return core::CrossCoreSetFlag(2, isa::Pipe::kFixpipe, 0);
    core::CrossCoreWaitFlag(2, isa::Pipe::kMte3, 0);
    if (core::Block().sub_block == 0) DataCopy(Global<float>(out), Local<float>(VECIN), kM * 64);
  });
  EXPECT_EQ(Summarize(findings),
            "warning uninitialized: Fixpipe: dst was never given memory, so it is taken to start "
            "at address 0\n");
  EXPECT_EQ(Decode(kElementType<float>, out, kM, 64, RowMajor(64)),
            Matrix::Of(kM, 64, [&](int i, int j) { return cube.product(i, j); }));
}

TEST(Fixpipe3510, IntoTheVectorCores) {
  Finished<half> cube(k3510, 64);
  for (const uint8_t split : {0, 1, 2}) {
    const uint16_t rows = split == 1 ? kM / 2 : kM;
    const uint16_t columns = split == 2 ? 32 : 64;
    float* out[] = {cube.device.Upload(std::vector<float>(2048)),
                    cube.device.Upload(std::vector<float>(2048))};
    cube.device.Run(models::KernelType::kMix1To2, [&] {
      FixpipeParamsArch3510<> params(64, kM, kHeight, columns);
      params.dualDstCtl = split;
      params.subBlockId = true;
      static constexpr FixpipeConfig kToUb = {CO2Layout::ROW_MAJOR, true};
      Fixpipe<float, float, kToUb>(Local<float>(VECIN), cube.c, params);
      if (ascendc::OnCubeCore()) return core::CrossCoreSetFlag(2, isa::Pipe::kFixpipe, 0);
      core::CrossCoreWaitFlag(2, isa::Pipe::kMte3, 0);
      const auto sub_block = core::Block().sub_block;
      if (split != 0 || sub_block == 1)
        DataCopy(Global<float>(out[sub_block]), Local<float>(VECIN), rows * columns);
    });
    for (int half = split == 0; half < 2; ++half) {
      EXPECT_EQ(Decode(kElementType<float>, out[half], rows, columns, RowMajor(columns)),
                Matrix::Of(rows, columns, [&](int i, int j) {
                  return cube.product(i + half * (kM - rows), j + half * (64 - columns));
                }));
    }
  }
}

TEST(Fixpipe, BadCallsAreNamed) {
  Finished<half> cube;
  const auto halves = Global<half>(cube.inputs);
  cube.ExpectFault("quantPre is NoQuant, which does not turn f32 into f16",
                   [&] { Fixpipe(halves, cube.c, cube.Rows(NoQuant)); });
  cube.ExpectFault("2201 does not quantise f32 to f16",
                   [&] { Fixpipe(halves, cube.c, cube.Rows(QF322F16_PRE)); });
  cube.ExpectFault("QF322FP8_PRE, which does not turn f32 into f16",
                   [&] { Fixpipe(halves, cube.c, cube.Rows(QF322FP8_PRE)); });
  cube.ExpectFault("2201 has no path from L0C to UB",
                   [&] { Fixpipe(Local<float>(VECIN), cube.c, cube.Rows(NoQuant)); });
  cube.ExpectFault("an unconverted or ND result in L1",
                   [&] { Fixpipe(Local<float>(C1), cube.c, cube.Rows(NoQuant)); });
  cube.ExpectFault("dstStride must not be 0",
                   [&] { Fixpipe(halves, cube.c, {16, 16, 16, 0, false, F322F16}); });
  cube.ExpectFault("misaligned",
                   [&] { Fixpipe<half, float, CFG_NZ>(halves[1], cube.c, cube.Rows(F322F16)); });
}

}  // namespace
}  // namespace aicsim::test
