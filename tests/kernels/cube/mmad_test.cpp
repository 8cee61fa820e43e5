// Mmad and its modes, against Eigen.
#include "tests/kernels/cube/cube.h"

namespace aicsim::test {
namespace {

template <class T>
void ExpectProducts(const char* platform) {
  Cube<T> cube(platform);
  for (const auto [m, n, k] : {std::array{30, 40, 70}, {16, 16, 16}, {2, 100, 3}, {65, 1, 33}}) {
    const Matrix a = Matrix::Random(m, k);
    const Matrix b = Matrix::Random(k, n);
    cube.ExpectProduct(a, b, [&] { cube.PlaceA(a), cube.PlaceB(b); });
  }
  const Matrix row = Matrix::Random(1, 75);
  cube.ExpectA(row, [&] {
    LoadData(cube.a, cube.Stage(Encode(kElementType<T>, row, RowMajor(0), Cube<T>::kFractal)),
             {0, 1, 1, 0, 0, false, 0});
  });
}

TEST(Mmad, EveryTypeOnRaggedShapesAndOneRow) {
  for (const char* platform : {k2201, k3510}) {
    ExpectProducts<half>(platform);
    ExpectProducts<bfloat16_t>(platform);
    ExpectProducts<float>(platform);
    ExpectProducts<int8_t>(platform);
  }
  ExpectProducts<int4b_t>(k2201);
}

TEST(Mmad, OneRowStaysInFractalsWithoutGemv) {
  Cube<half> cube(k3510);
  const Matrix row = Matrix::Random(1, 40);
  MmadParams params;
  params.disableGemv = true;
  cube.ExpectA(row, [&] { cube.PlaceA(row); }, params);
}

TEST(Mmad, StartsFromBiasOrFromC) {
  for (const char* platform : {k2201, k3510}) {
    Cube<half> cube(platform);
    const Matrix a = Matrix::Random(20, 24);
    const Matrix b = Matrix::Random(24, 32);
    const Matrix bias = Matrix::Random(1, 32);
    const Matrix product = a * b;
    const auto expected = [&](int times) {
      return Matrix::Of(20, 32, [&](int i, int j) { return times * product(i, j) + bias(0, j); });
    };
    EXPECT_EQ(cube.Result(20, 32,
                          [&] {
                            cube.PlaceA(a), cube.PlaceB(b);
                            const auto table = Local<float>(C2, 128);
                            DataCopy(table,
                                     cube.Stage(Encode(kElementType<half>, bias, RowMajor(0), 32)),
                                     {1, static_cast<uint16_t>(cube.is_3510() ? 2 : 1), 0, 0});
                            core::BarrierAll();
                            Mmad(cube.c, cube.a, cube.b, table, {20, 32, 24, 0, false, false});
                          }),
              expected(1));
    EXPECT_EQ(cube.Result(
                  20, 32,
                  [&] {
                    DataCopy(Local<float>(C2),
                             cube.Stage<float>(Encode(kElementType<float>, bias, RowMajor(0), 32)),
                             32);
                    core::BarrierAll();
                    SetMMRowMajor();
                    Mmad(cube.c, cube.a, cube.b, {20, 32, 24, 0, true, false});
                    core::BarrierAll();
                    SetMMColumnMajor();
                    Mmad(cube.c, cube.a, cube.b, {20, 32, 24, 0, false, false});
                    core::BarrierAll();
                    Mmad(cube.c, cube.a, cube.b, {20, 32, 24, true, 0, false, false, false});
                  }),
              expected(3));
  }
}

TEST(Mmad, Hf32RoundsBothInputs) {
  for (const char* platform : {k2201, k3510}) {
    Cube<float> cube(platform);
    const double step = cube.is_3510() ? 0x1p-10 : 0x1p-11;
    const Matrix a = {4, 1, {1 + step / 2, 1 + 1.5 * step, 1 + 0.75 * step, -1 - 1.5 * step}};
    const Matrix b = {1, 1, {1 + step / 4}};
    const auto product = [&](HF32TransMode mode) {
      return cube
          .Result(4, 1,
                  [&] {
                    cube.PlaceA(a), cube.PlaceB(b);
                    SetHF32Mode(HF32Mode::ENABLE);
                    SetHF32TransMode(mode);
                    Mmad(cube.c, cube.a, cube.b, {4, 1, 1, 0, false, true});
                    SetHF32Mode(HF32Mode::DISABLE);
                  })
          .values;
    };
    EXPECT_EQ(product(HF32TransMode::NEAREST_EVEN),
              (std::vector{1.0, 1 + 2 * step, 1 + step, -1 - 2 * step}));
    EXPECT_EQ(product(HF32TransMode::NEAREST_ZERO),
              (std::vector{1.0, 1 + step, 1 + step, -1 - step}));
  }
}

TEST(Mmad, SparseKeepsTwoOfFourTerms) {
  Cube<int8_t> cube;
  constexpr int kPlaces[6][2] = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};
  const auto place = [&](int column, int kept) {
    return kPlaces[(column + kept / 2 * 5) % 6][kept % 2];
  };
  const Matrix a = Matrix::Random(20, 128);
  const Matrix kept = Matrix::Random(32, 64);  // By column of B.
  const Matrix b = Matrix::Of(128, 32, [&](int k, int j) {
    for (const int i : {k / 4 * 2, k / 4 * 2 + 1})
      if (place(j, i) == k % 4) return kept(j, i);
    return 0.0;
  });
  std::vector<uint8_t> indices(32 * 64 / 4);
  for (int j = 0; j < 32; ++j) {
    for (int i = 0; i < 64; ++i)
      indices[Zn(32, 32)(j, i) / 4] |= (place(j, i) - i % 2) << i % 4 * 2;
  }
  EXPECT_EQ(cube.Result(20, 32,
                        [&] {
                          cube.PlaceA(a);
                          const auto values = cube.StageZn(kept, 32, 64);
                          const auto index = cube.Stage<uint8_t>(indices, 8192);
                          for (const uint16_t start : {0, 2})
                            LoadDataWithSparse(cube.b[1024 + start * 512], values, index,
                                               {start, 2, 0, 0, 0, false, 0});
                          core::BarrierAll();
                          MmadWithSparse(cube.c, cube.a, cube.b[1024],
                                         {20, 32, 128, 0, false, true});
                        }),
            a * b);
}

TEST(Mmad, UnitFlagsOrderARaggedResultWithoutEvents) {
  Cube<half> cube;
  const Matrix a = Matrix::Random(32, 16);
  const Matrix b = Matrix::Random(16, 32);
  float* out = cube.device.Upload(std::vector<float>(640));
  cube.device.RunCube([&] {
    cube.PlaceA(a), cube.PlaceB(b);
    for (int round = 0; round < 2; ++round) {
      Mmad(cube.c, cube.a, cube.b, {32, 32, 16, 3, false, true});
      Fixpipe(Global<float>(out), cube.c, {32, 20, 32, 32, false, NoQuant, 0, 1, 0, 0, 3});
    }
    // Flags that nothing clears would hold up the next Mmad.
    Mmad(cube.c, cube.a, cube.b, {32, 32, 16, 3, false, true});
    core::BarrierAll();
    SetFixPipeConfig(Local<uint64_t>(CO1), true);
    core::BarrierAll();
    Mmad(cube.c, cube.a, cube.b, {32, 32, 16, 2, false, true});
  });
  const Matrix product = a * b;
  EXPECT_EQ(Decode(kElementType<float>, out, 20, 32, RowMajor(32)), Matrix::Of(20, 32, product));
}

TEST(Mmad, BadCallsAreNamed) {
  const MmadParams small = {16, 16, 16, 0, false, true};
  Cube<half> cube(k3510);
  cube.ExpectFault("fm is in L0B", [&] { Mmad(cube.c, cube.b, cube.b, small); });
  cube.ExpectFault("misaligned: Mmad: dst", [&] { Mmad(cube.c[16], cube.a, cube.b, small); });
  cube.ExpectFault("k is 4096",
                   [&] { Mmad(cube.c, cube.a, cube.b, {1, 1, 4096, 0, false, true}); });
  cube.ExpectFault("unitFlag must be",
                   [&] { Mmad(cube.c, cube.a, cube.b, {1, 1, 1, 1, false, true}); });
  cube.ExpectFault("multiply f16 by f16 into f16",
                   [&] { Mmad(Local<half>(CO1), cube.a, cube.b, small); });
  cube.ExpectFault("3510 does not support 4-bit", [&] {
    Mmad(Local<int32_t>(CO1), Local<int4b_t>(A2), Local<int4b_t>(B2), small);
  });
  cube.ExpectFault("warning parameter: Mmad: bias is not added",
                   [&] { Mmad(cube.c, cube.a, cube.b, Local<float>(C2), small); });
}

}  // namespace
}  // namespace aicsim::test
