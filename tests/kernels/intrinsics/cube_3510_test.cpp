// The loads, products and results of 3510 as intrinsics, through the C API and with bit-mode
// parameters, judged by Eigen's products.
#include <bit>
#include <cstring>

#include "sim/program/prelude.h"

// After the prelude, as in a compiled source.
#include "c_api/asc_simd.h"
#include "tests/kernels/cube/cube.h"
#include "tests/kernels/intrinsics/both_ways.h"

namespace aicsim::test {
namespace {

template <class T>
T* Pointer(const LocalTensor<T>& tensor) {
  return (T*)tensor.GetPhyAddr();
}

Matrix Part(const Matrix& whole, int top, int left, int rows, int columns) {
  return Matrix::Of(rows, columns, [&](int i, int j) { return whole(top + i, left + j); });
}

TEST(Loads3510, MoveARectangleOfFractalsInEachForm) {
  Cube<half> cube(k3510);
  const Matrix x = Matrix::Random(48, 64);
  const Matrix part = Part(x, 16, 16, 32, 48);
  const auto staged = [&] { return cube.StageZn(x, 48, 64); };
  auto* const l0 = At<half>(0);
  cube.ExpectA(part, [&] { asc_copy_l12l0a(l0, Pointer(staged()), 1, 1, 2, 3, 3, 2); });
  cube.ExpectA(Transposed(part),
               [&] { asc_copy_l12l0a_transpose(l0, Pointer(staged()), 1, 1, 2, 3, 3, 3); });
  cube.ExpectB(part, [&] { asc_copy_l12l0b_transpose(l0, Pointer(staged()), 1, 1, 2, 3, 3, 3); });
  cube.ExpectA(
      part, [&] { load_cbuf_to_ca(l0, Pointer(staged()), 0x03'02'0001'0001, 0x0002'0003, false); });
  const Load2DBitModeParam packed = LoadData2DParamsV2(1, 1, 2, 3, 3, 2, false, 0);
  EXPECT_EQ(packed.GetConfig0(), 0x03'02'0001'0001);
  EXPECT_EQ(packed.GetConfig1(), 0x0002'0003);
  cube.ExpectA(part, [&] { LoadData<A2, A1>(cube.a, staged(), packed); });
  auto* in = reinterpret_cast<half*>(
      cube.device.Upload(Encode(kElementType<half>, x, Zn(48, 16), 48 * 64)));
  cube.ExpectA(part, [&] {
    set_mte2_src_para(3);
    asc_copy_gm2l1_sync(At<half>(0), in, 1, 1, 2, 2, 3, 0, 0);
    asc_copy_l12l0a(l0, At<half>(0), 0, 0, 2, 3, 2, 2);
  });
  cube.ExpectB(Part(x, 16, 0, 16, 64),
               [&] { asc_copy_l12l0b_trans(l0, Pointer(staged()), 1, 4, 3, 0, 0, 0); });
  cube.ExpectFault("load_gm_to_cbuf_2dv2: this block has not called set_mte2_src_para",
                   [&] { asc_copy_gm2l1(At<half>(0), in, 1, 1, 2, 2, 3, 0, 0); });
}

TEST(Loads3510, AnImageTakesTheRegistersOfItsSide) {
  Cube<half> cube(k3510);
  // A row of 14 pixels with one of padding at each end, under a filter of 1 x 1.
  const Matrix image = Matrix::Random(14, 16);
  const auto padded = [&](double padding) {
    return Matrix::Of(16, 16,
                      [&](int i, int j) { return i % 15 == 0 ? padding : image(i - 1, j); });
  };
  constexpr uint64_t kMap = 0x00'00'01'01'0001'000e;
  constexpr uint64_t kOnce = 0x0001'0001'0000;
  constexpr uint64_t kSecondRow = uint64_t{1} << 48;
  const auto load = [&](bool right) {
    asc_copy_l12l0a(At<half>(0), Pointer(cube.StageZn(image, 14, 16)), 16, 16, 0, 0, 1, 1, 1, 1, 1,
                    1, false, false, false, right, 16);
  };
  const auto set = [&] {
    set_fmatrix(kMap);
    set_fmatrix_b(kMap);
    set_padding(std::bit_cast<uint16_t>(half(2)));
    set_padding_b(std::bit_cast<uint16_t>(half(3)));
    set_l3d_rpt(kOnce);
    set_l3d_rpt_b(kOnce | kSecondRow);
  };
  cube.ExpectA(Matrix::Of(32, 16, [&](int i, int j) { return padded(i < 16 ? 2 : 3)(i % 16, j); }),
               [&] {
                 set();
                 load(false);
                 load(true);
               });
  cube.ExpectA(padded(2), [&] {
    set();
    SetFMatrixBitModeParams map;
    map.SetConfig0(kMap);
    SetFmatrix(map, FmatrixMode::FMATRIX_LEFT);
    LoadData3DParamsV2<half> params;
    params.kExtension = params.mExtension = params.channelSize = 16;
    LoadData<A2, A1>(cube.a, cube.StageZn(image, 14, 16), Load3DBitModeParam(params));
  });
}

TEST(Products3510, TheFlagOfMadTurnsGemvOff) {
  Cube<half> cube(k3510);
  const Matrix left = Matrix::Random(16, 48);
  const Matrix right = Matrix::Random(48, 16);
  MmadParams params(1, 16, 48, 0, false, true);
  params.disableGemv = true;
  const MmadBitModeParams packed = params;
  const auto expect = [&](const std::function<void()>& multiply) {
    EXPECT_EQ(cube.Result(1, 16,
                          [&] {
                            cube.PlaceA(left);
                            cube.PlaceB(right);
                            multiply();
                          }),
              Part(left, 0, 0, 1, 48) * right);
  };
  expect([] { asc_mmad(At<float>(0), At<half>(0), At<half>(0), 1, 48, 16, 0, true, false, true); });
  expect([] { mad(At<float>(0), At<half>(0), At<half>(0), 0xa000'0000'10'030'001); });
  expect([&] { Mmad(cube.c, cube.a, cube.b, packed); });
}

TEST(Products3510, ABf16BiasIsWidenedUnasked) {
  Cube<half> cube(k3510);
  const Matrix left = Matrix::Random(16, 16);
  const Matrix right = Matrix::Random(16, 32);
  const Matrix bias = Matrix::Random(1, 32);
  const Matrix product = left * right;
  const Matrix result = cube.Result(16, 32, [&] {
    cube.PlaceA(left);
    cube.PlaceB(right);
    const auto staged =
        cube.Stage<bfloat16_t>(Encode(kElementType<bfloat16_t>, bias, RowMajor(32), 32));
    asc_copy_l12bt(0, Pointer(staged), 0, 1, 2, 0, 0);
    asc_sync();
    asc_mmad(At<float>(0), At<half>(0), At<half>(0), 16, 16, 32, 0, false, true, false);
  });
  EXPECT_EQ(result, Matrix::Of(16, 32, [&](int i, int j) { return product(i, j) + bias(0, j); }));
}

class Results3510 : public testing::Test {
 protected:
  static constexpr int kM = 32;
  static constexpr int kN = 48;

  void Multiply() {
    cube.PlaceA(left);
    cube.PlaceB(right);
    asc_mmad_sync(At<float>(0), At<half>(0), At<half>(0), kM, 16, kN, 0, false, false, true);
    asc_set_l0c2gm_nz2nd(1, 0, 0);
  }

  template <class T>
  Matrix Stored(const Layout& layout, const std::function<void(T*)>& store) {
    T* out = cube.device.Upload(std::vector<T>(size_t{2} * kM * kN));
    cube.device.RunCube([&] { Multiply(), store(out); });
    return Decode(kElementType<T>, out, kM, kN, layout);
  }

  template <class T>
  static void Store(T* out, uint32_t stride, QuantMode_t mode, bool rows, bool columns,
                    uint8_t eltwise = 0) {
    asc_copy_l0c2gm(out, At<float>(0), kN, kM, stride, kM, 0, 0, 0, mode, 0, false, rows, 0, 0,
                    false, eltwise, false, false, false, columns);
  }

  Cube<half> cube{k3510};
  const Matrix left = Matrix::Random(kM, 16);
  const Matrix right = Matrix::Random(16, kN);
  const Matrix product = left * right;
};

TEST_F(Results3510, StridesCountElementsInEveryLayout) {
  const Layout by_columns = [](int i, int j) { return j * 40 + i; };
  EXPECT_EQ(Stored<float>(RowMajor(50), [](float* out) { Store(out, 50, NoQuant, true, false); }),
            product);
  EXPECT_EQ(Stored<half>(Zn(40, 16), [](half* out) { Store(out, 40 * 16, F322F16, false, false); }),
            product);
  EXPECT_EQ(Stored<float>(by_columns,
                          [](float* out) {
                            asc_set_l0c2gm_channel_para(uint64_t{1} << 48);
                            Store(out, 40, NoQuant, false, true);
                          }),
            product);
  // Mode 32, whose sixth bit lies apart from the others, by columns.
  EXPECT_EQ(Stored<half>(by_columns,
                         [](half* out) {
                           set_channel_para(uint64_t{1} << 48);
                           set_quant_pre(std::bit_cast<uint32_t>(0.5f));
                           copy_matrix_cc_to_gm(out, At<float>(0), 0x28'0020'0300,
                                                0x4000'0000'2000'0020);
                         }),
            Matrix::Of(kM, kN, [&](int i, int j) { return product(i, j) / 2; }));
}

TEST_F(Results3510, ATableIsCopiedInUnitsOf64Bytes) {
  std::vector<uint8_t> table(kN * sizeof(uint64_t));
  const auto scale = [](int column) { return static_cast<float>(column % 5 + 1); };
  for (int j = 0; j < kN; ++j) {
    const float value = scale(j);
    std::memcpy(&table[j * sizeof(uint64_t)], &value, sizeof(value));
  }
  EXPECT_EQ(Stored<float>(RowMajor(kN),
                          [&](float* out) {
                            // Twice as much would reach past the end of L1.
                            const auto words =
                                cube.Stage<uint64_t>(table, (512 << 10) - table.size());
                            asc_copy_l12fb(At<void>(128), Pointer(words), 2, 3, 0, 0);
                            asc_sync();
                            asc_set_l0c2gm_config(0, 1, false);
                            Store(out, kN, VQF322F32_PRE, true, false);
                          }),
            Matrix::Of(kM, kN, [&](int i, int j) { return product(i, j) * scale(j); }));
}

TEST_F(Results3510, GoToEitherUbOrHalfToEach) {
  constexpr uint32_t kHalf = kM / 2 * kN;
  for (const bool halves : {false, true}) {
    float* out = cube.device.Upload(std::vector<float>(size_t{kM} * kN));
    cube.device.Run(models::KernelType::kMix1To2, [&] {
      if (ascendc::OnCubeCore()) {
        Multiply();
        asc_copy_l0c2ub(At<float>(0), At<float>(0), kN, kM, kN, kM, halves ? 1 : 0, !halves, 0, 0,
                        NoQuant, 0, false, true, 0, 0, false, 0, false, false, false, false);
        return asc_sync_block_arrive(PIPE_FIX, 2);
      }
      asc_sync_block_wait(PIPE_MTE3, 2);
      if (halves) return asc_copy_ub2gm(out + kHalf * get_subblockid(), At<void>(0), kHalf * 4);
      if (get_subblockid() == 1) asc_copy_ub2gm(out, At<void>(0), kHalf * 8);
    });
    EXPECT_EQ(Decode(kElementType<float>, out, kM, kN, RowMajor(kN)), product);
  }
}

TEST_F(Results3510, OtherStagesAreRefusedByName) {
  float* out = cube.device.Upload(std::vector<float>(size_t{kM} * kN));
  cube.ExpectFault("copy_matrix_cc_to_gm: aicsim has no eltwiseOp",
                   [&] { Store(out, kN, NoQuant, true, false, 1); });
  cube.ExpectFault("has not called set_channel_para",
                   [&] { Store(out, kM, NoQuant, false, true); });
  cube.ExpectFault("bit 30 of xt",
                   [&] { copy_matrix_cc_to_gm(out, At<float>(0), 0, uint64_t{1} << 30); });
}

}  // namespace
}  // namespace aicsim::test
