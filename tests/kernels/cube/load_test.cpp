// Each form of LoadData, judged by the product that the cube then computes.
#include "tests/kernels/cube/cube.h"

namespace aicsim::test {
namespace {

TEST(LoadData, RearrangesAndTransposesLinesOfFractals) {
  Cube<half> cube;
  const Matrix x = Matrix::Random(30, 45);
  cube.ExpectA(x, [&] {
    const auto src = cube.StageZn(x, 32, 48);
    for (uint16_t i = 0; i < 2; ++i) LoadData(cube.a[i * 3 * 256], src, {i, 3, 2, 0, 0, false, 0});
  });
  cube.ExpectB(x, [&] {
    const auto src = cube.StageZn(x, 32, 48);
    for (int j = 0; j < 3; ++j) LoadData(cube.b[j * 256], src[j * 512], {0, 2, 1, 0, 2, true, 0});
  });
}

TEST(LoadData, FromGm) {
  Cube<half> cube;
  const Matrix x = Matrix::Random(16, 48);
  const auto in = Global<half>(cube.device.Upload(Encode(kElementType<half>, x, Zn(16, 16), 768)));
  cube.ExpectA(x, [&] { LoadData(cube.a, in, {0, 3, 1, 0, 0, false, 0}); });
  cube.ExpectB(Transposed(x), [&] { LoadData(cube.b, in, {0, 3, 1, 0, 0, false, 0}); });
  const Matrix backwards =
      Matrix::Of(16, 48, [&](int i, int j) { return x(i, (2 - j / 16) * 16 + j % 16); });
  cube.ExpectA(backwards, [&] {
    LoadData(Local<half>(A1), in, {2, 3, 1, 0, 0, false, 1});
    core::BarrierAll();
    LoadData(cube.a, Local<half>(A1), {0, 3, 1, 0, 0, false, 0});
  });
}

// Loads row-major B, two squares by three, into L0B.
template <class T>
void ExpectSquaresTransposed(const char* platform) {
  Cube<T> cube(platform);
  constexpr int kSide = std::max(Cube<T>::kC0, 16);
  constexpr uint16_t kFractals = kSide * kSide / Cube<T>::kFractal;
  constexpr bool kWide = sizeof(T) == 4;
  const Matrix x = Matrix::Random(2 * kSide, 3 * kSide);
  const auto bytes =
      Encode(kElementType<T>, x, kWide ? Zz(x.columns, 8) : Zn(x.rows, kSide), x.rows * x.columns);
  cube.ExpectB(x, [&] {
    const auto src = cube.Stage(bytes);
    for (uint16_t i = 0; i < 2; ++i) {
      const auto dst = cube.b[i * kSide * x.columns];
      if (kWide) LoadDataWithTranspose(dst, src, {static_cast<uint16_t>(3 * i), 3, 1, 0, 2});
      if (!kWide) LoadDataWithTranspose(dst, src, {i, 3, 2, kFractals - 1, 0});
    }
  });
}

TEST(LoadDataWithTranspose, EveryWidth) {
  ExpectSquaresTransposed<int4b_t>(k2201);
  for (const char* platform : {k2201, k3510}) {
    ExpectSquaresTransposed<int8_t>(platform);
    ExpectSquaresTransposed<half>(platform);
    ExpectSquaresTransposed<float>(platform);
  }
}

TEST(LoadDataWithTranspose, V2JoinsFractalsThatLieApart) {
  Cube<float> cube(k3510);
  const Matrix x = Matrix::Random(32, 16);
  cube.ExpectB(x, [&] {
    LoadDataWithTranspose(cube.b, cube.StageZn(x, 32, 16),
                          LoadData2dTransposeParamsV2(0, 2, 1, 1, 0, 1));
  });
}

template <class T>
void ExpectRectangles() {
  Cube<T> cube(k3510);
  constexpr int kC0 = Cube<T>::kC0;
  const Matrix x = Matrix::Random(112, 128);
  const Matrix part = Matrix::Of(64, 96, [&](int i, int j) { return x(i + 16, j + 32); });
  const auto load = [&](const LocalTensor<T>& dst, uint16_t dst_stride, bool transpose) {
    return [&, dst_stride, transpose] {
      LoadData(dst, cube.StageZn(x, 112, 128),
               LoadData2DParamsV2(1, 32 / kC0, 4, 96 / kC0, 7, dst_stride, transpose, 0));
    };
  };
  cube.ExpectA(part, load(cube.a, 4, false));
  cube.ExpectA(Transposed(part), load(cube.a, 6, true));
  cube.ExpectB(part, load(cube.b, 6, true));
}

TEST(LoadData, V2TakesARectangle) {
  ExpectRectangles<int8_t>();
  ExpectRectangles<half>();
  ExpectRectangles<float>();
}

template <class T>
void ExpectPlainMatrixLoads(const char* platform) {
  Cube<T> cube(platform);
  const Matrix x = Matrix::Random(64, 96);
  const Matrix part = Matrix::Of(37, 64, [&](int i, int j) { return x(i + 3, j + 32); });
  const auto load = [&](const LocalTensor<T>& dst, bool transpose) {
    return [&, transpose] {
      const uint8_t pads[4] = {};
      LoadData(dst, cube.StageZn(x, 64, 96),
               LoadData3DParamsV2<T>(pads, 1, 64, 96, 64, 37, 32, 3, 1, 1, 1, 1, 1, 1, transpose,
                                     false, T()));
    };
  };
  cube.ExpectA(part, load(cube.a, false));
  if (sizeof(T) == 1 && !cube.is_3510()) return;
  MmadParams params;
  params.kDirectionAlign = true;
  cube.ExpectA(Transposed(part), load(cube.a, true), params);
  cube.ExpectB(part, load(cube.b, false));
}

TEST(LoadData3d, MovesPlainMatrices) {
  for (const char* platform : {k2201, k3510}) {
    ExpectPlainMatrixLoads<int8_t>(platform);
    ExpectPlainMatrixLoads<half>(platform);
    ExpectPlainMatrixLoads<float>(platform);
  }
}

TEST(LoadData3d, UnrollsAPaddedStridedDilatedFilter) {
  // 7 x 6 pixels of 20 channels, under a filter 2 high and 3 wide: 4 x 5 positions.
  const Matrix image = Matrix::Random(42, 20);
  const auto bytes = Encode(
      kElementType<half>, image,
      [](int pixel, int channel) {
        return channel < 16 ? pixel * 16 + channel : 42 * 16 + pixel * 4 + channel - 16;
      },
      42 * 20);
  const Matrix unrolled = Matrix::Of(20, 120, [&](int row, int k) {
    const int tap = k < 96 ? k / 16 : (k - 96) / 4;
    const int y = row / 5 * 2 + tap / 3 - 1;
    const int x = row % 5 + tap % 3 * 2 - 2;
    return y < 0 || y >= 7 || x < 0 || x >= 6 ? 3 : image(y * 6 + x, k < 96 ? k % 16 : 16 + k % 4);
  });
  const uint8_t pads[4] = {2, 1, 1, 0};
  for (const char* platform : {k2201, k3510}) {
    Cube<half> cube(platform);
    LoadData3DParamsV2<half> params(pads, 7, 6, 20, 120, 20, 0, 0, 1, 2, 3, 2, 2, 1, false, false,
                                    half(3));
    cube.ExpectA(unrolled, [&] { LoadData(cube.a, cube.Stage(bytes), params); });
    cube.ExpectA(unrolled, [&] {
      SetFmatrix(7, 6, pads, FmatrixMode::FMATRIX_RIGHT);
      SetFmatrix(1, 1, pads, FmatrixMode::FMATRIX_LEFT);
      LoadData(cube.a, cube.Stage(bytes),
               LoadData3DParamsV2Pro(20, false, false, false, false, true, 20 << 16 | 120,
                                     0x010202030201));
    });
    cube.ExpectA(unrolled, [&] {
      static constexpr IsResetLoad3dConfig kKeep = {false, false};
      Load3DSetFMatrixCal(7, 6, pads);
      SetLoadDataPaddingValue(half(3));
      params.l1H = 1;
      params.padValue = half(0);
      LoadData<half, kKeep>(cube.a, cube.Stage(bytes), params);
    });
  }
}

LoadData3DParamsV2<half> OneFractalOf(uint16_t rows, uint16_t columns) {
  const uint8_t pads[4] = {};
  return {pads, 1, rows, columns, 16, 16, 0, 0, 1, 1, 1, 1, 1, 1, false, false, half()};
}

// The call must not depend on the template's argument.
template <class>
void LoadWithLocalConfig(const LocalTensor<half>& dst, const LocalTensor<half>& src) {
  static constexpr IsResetLoad3dConfig kSetBoth = {true, true};
  LoadData<half, kSetBoth>(dst, src, OneFractalOf(16, 16));
}

TEST(LoadData3d, TakesAConfigThatIsStaticInATemplate) {
  Cube<half> cube;
  const Matrix x = Matrix::Random(16, 16);
  cube.ExpectA(x, [&] { LoadWithLocalConfig<int>(cube.a, cube.StageZn(x, 16, 16)); });
}

TEST(LoadData3d, Repeats) {
  Cube<half> cube;
  const Matrix x = Matrix::Random(48, 48);
  const auto skip = [](int i) { return i + i / 16 * 16; };
  const auto load = [&](uint8_t mode) {
    return [&, mode] {
      SetLoadDataRepeat({2, 2, mode});
      LoadData(cube.a, cube.StageZn(x, 48, 48), OneFractalOf(48, 48));
    };
  };
  cube.ExpectA(Matrix::Of(32, 16, [&](int i, int j) { return x(skip(i), j); }), load(0));
  cube.ExpectA(Matrix::Of(16, 32, [&](int i, int j) { return x(i, skip(j)); }), load(1));
}

TEST(LoadData3d, WithStrideFillsPartOfAMatrix) {
  Cube<half> cube(k3510);
  const Matrix x = Matrix::Random(32, 32);
  cube.ExpectA(x, [&] {
    const auto src = cube.StageZn(x, 32, 32);
    SetLoadDataRepeatWithStride({1, 2, 1, 2});
    for (int i = 0; i < 2; ++i)
      LoadDataWithStride(cube.a[i * 256], src[i * 256], OneFractalOf(32, 32));
  });
}

TEST(LoadData3d, WrapsAtTheBoundary) {
  Cube<half> cube;
  const Matrix x = Matrix::Random(32, 16);
  cube.ExpectA(Matrix::Of(16, 16, [&](int i, int j) { return x((i + 24) % 32, j); }), [&] {
    SetLoadDataBoundary(1024);
    LoadData(cube.a, cube.StageZn(x, 32, 16)[24 * 16], OneFractalOf(16, 16));
  });
}

TEST(Fill, SetsBlocksOfL1AndFractalsOfL0) {
  Cube<half> cube;
  std::vector<int32_t> expected(48);
  std::fill_n(&expected[0], 16, -7);
  std::fill_n(&expected[24], 16, -7);
  EXPECT_EQ(LeftIn<int32_t>(cube.device, A1, 48, [](auto& dst) { Fill(dst, {2, 2, 1, -7}); }),
            expected);
  const Matrix x = Matrix::Random(16, 48);
  cube.ExpectA(Matrix::Of(16, 48, [&](int i, int j) { return j / 16 == 1 ? x(i, j) : 2; }), [&] {
    cube.PlaceA(x);
    InitConstValue(cube.a, {2, 1, 1, half(2)});
  });
}

TEST(LoadData, BadCallsAreNamed) {
  const auto l1 = Local<int8_t>(A1);
  const LoadData2DParams one = {0, 1, 1, 0, 0, false, 0};
  {
    Cube<int8_t> cube;
    cube.ExpectFault("misaligned: LoadData: dst", [&] { LoadData(cube.a[32], l1, one); });
    cube.ExpectFault("ifTranspose needs a 16-bit",
                     [&] { LoadData(cube.a, l1, {0, 1, 1, 0, 0, true, 0}); });
    cube.ExpectFault("no path from L0A to L0B", [&] { LoadData(cube.b, cube.a, one); });
    cube.ExpectFault("2201 does not support LoadData2DParamsV2",
                     [&] { LoadData(cube.a, l1, LoadData2DParamsV2()); });
    cube.ExpectFault("out_of_bounds", [&] { LoadData(cube.a, l1, {0, 129, 1, 0, 0, false, 0}); });
  }
  Cube<int8_t> cube(k3510);
  cube.ExpectFault("3510 has no path from GM to L0A",
                   [&] { LoadData(cube.a, Global<int8_t>(cube.inputs), one); });
  cube.ExpectFault("3510 does not support this load into L0A",
                   [&] { LoadDataWithTranspose(cube.a, l1, {0, 1, 1, 0, 0}); });
  cube.ExpectFault("mStep is 3",
                   [&] { LoadData(cube.a, l1, LoadData2DParamsV2(0, 0, 3, 1, 3, 2, true, 0)); });
  cube.ExpectFault("3510 does not support filling",
                   [] { Fill(Local<half>(A2), {1, 1, 0, half()}); });
}

}  // namespace
}  // namespace aicsim::test
