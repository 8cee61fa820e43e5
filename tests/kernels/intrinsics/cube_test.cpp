// The intrinsics that load, multiply and store matrices, judged by Eigen's products.
#include "tests/kernels/cube/cube.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "tests/kernels/intrinsics/both_ways.h"

namespace aicsim::test {
namespace {

constexpr uint64_t kOneMatrix = 1;  // For set_nd_para.

template <class T>
T* Pointer(const LocalTensor<T>& tensor) {
  return (T*)tensor.GetPhyAddr();
}

template <class T>
T* Upload(TestDevice& device, const Matrix& matrix) {
  return reinterpret_cast<T*>(device.Upload(
      Encode(kElementType<T>, matrix, RowMajor(matrix.columns), matrix.rows * matrix.columns)));
}

TEST(CubeIntrinsics, GiveTheBytesAndPipeTimesOfAscendC) {
  // Two by three fractals, times three by four.
  constexpr uint16_t kM = 30;
  constexpr uint16_t kK = 48;
  constexpr uint16_t kN = 60;
  constexpr uint32_t kRight = 4096;
  const Matrix left = Matrix::Random(kM, kK);
  const Matrix right = Matrix::Random(kK, kN);
  const auto run = [&](const std::function<void(half*, half*, half*)>& kernel) {
    TestDevice device;
    half* a = Upload<half>(device, left);
    half* b = Upload<half>(device, right);
    half* c = device.Upload(std::vector<half>(size_t{kM} * kN));
    const sim::LaunchProfile profile = device.RunCube([&] { kernel(c, a, b); });
    EXPECT_EQ(Decode(kElementType<half>, c, kM, kN, RowMajor(kN)), left * right);
    return profile;
  };
  const auto with_intrinsics = run([](half* c, half* a, half* b) {
    copy_gm_to_cbuf_multi_nd2nz_b16(At<half>(0), a, 0, 1, kM, kK, 0, kK, 32, 1, 0);
    copy_gm_to_cbuf_multi_nd2nz_b16(At<half>(kRight), b, 0, 1, kK, kN, 0, kN, kK, 1, 0);
    Order(PIPE_MTE2, PIPE_MTE1);
    for (uint16_t i = 0; i < 2; ++i)
      load_cbuf_to_ca(At<half>(uint64_t{i} * 1536), At<half>(0), i, 3, 2, 0, 0, false, inc);
    for (uint16_t i = 0; i < 3; ++i)
      load_cbuf_to_cb(At<half>(uint64_t{i} * 2048), At<half>(kRight), i, 4, 3, 0, 0, true, inc);
    Order(PIPE_MTE1, PIPE_M);
    mad(At<float>(0), At<half>(0), At<half>(0), kM, kK, kN, 0, false, false, true);
    Order(PIPE_M, PIPE_FIX);
    set_nd_para(kOneMatrix);
    copy_matrix_cc_to_gm(c, At<float>(0), 0, kN, kM, kN, 32, 0, F322F16, 0, false, true);
  });
  const auto with_ascend_c = run([](half* c, half* a, half* b) {
    DataCopy(Local<half>(A1), Global<half>(a), Nd2NzParams{1, kM, kK, 0, kK, 32, 1, 0});
    DataCopy(Local<half>(B1, kRight), Global<half>(b), Nd2NzParams{1, kK, kN, 0, kN, kK, 1, 0});
    Order(PIPE_MTE2, PIPE_MTE1);
    for (uint16_t i = 0; i < 2; ++i)
      LoadData(Local<half>(A2, i * 1536), Local<half>(A1), {i, 3, 2, 0, 0, false, 0});
    for (uint16_t i = 0; i < 3; ++i)
      LoadData(Local<half>(B2, i * 2048), Local<half>(B1, kRight), {i, 4, 3, 0, 0, true, 0});
    Order(PIPE_MTE1, PIPE_M);
    Mmad(Local<float>(CO1), Local<half>(A2), Local<half>(B2), {kM, kN, kK, 0, false, true});
    Order(PIPE_M, PIPE_FIX);
    Fixpipe(Global<half>(c), Local<float>(CO1), {kN, kM, 32, kN, false, F322F16});
  });
  using enum isa::Pipe;
  ExpectSameTimes(with_intrinsics, with_ascend_c, {kMte2, kMte1, kCube, kFixpipe});
}

TEST(LoadIntrinsics, TakeEachFormAndCountDown) {
  Cube<half> cube;
  const Matrix x = Matrix::Random(16, 48);
  const Matrix reversed =
      Matrix::Of(16, 48, [&](int i, int j) { return x(i, (2 - j / 16) * 16 + j % 16); });
  const auto expect = [&](const Matrix& expected, auto... arguments) {
    cube.ExpectA(expected, [&] {
      load_cbuf_to_ca(At<half>(0), Pointer(cube.StageZn(x, 16, 48)), arguments...);
    });
  };
  expect(x, 0, 3, 1, 0, false);
  expect(x, 0, 3, 1, 0, 0, false, false, inc);
  expect(reversed, 2, 3, 1, 0, 0, false, addr_cal_mode_t::dec);
  expect(reversed, 0x01'03'0002, false, addr_cal_mode_t::dec);
  const auto* in =
      reinterpret_cast<half*>(cube.device.Upload(Encode(kElementType<half>, x, Zn(16, 16), 768)));
  cube.ExpectA(x, [&] { load_gm_to_ca(At<half>(0), in, 0, 3, 1, 0, 0, inc); });
  cube.ExpectB(Transposed(x), [&] { load_gm_to_cb(At<half>(0), in, 0x01'03'0000); });
  cube.ExpectA(reversed, [&] {
    load_gm_to_cbuf(At<half>(0), in, 2, 3, 1, 0, 0, addr_cal_mode_t::dec);
    Order(PIPE_MTE2, PIPE_MTE1);
    load_cbuf_to_ca(At<half>(0), At<half>(0), 0, 3, 1, 0, false);
  });
}

TEST(LoadIntrinsics, TransposeSquaresInEitherOrder) {
  Cube<int8_t> cube;
  const Matrix x = Matrix::Random(32, 96);
  const Matrix reversed =
      Matrix::Of(32, 96, [&](int i, int j) { return x(i, (2 - j / 32) * 32 + j % 32); });
  for (const bool down : {false, true}) {
    cube.ExpectB(down ? reversed : x, [&] {
      load_cbuf_to_cb_transpose(At<int8_t>(0), Pointer(cube.StageZn(x, 32, 96)), down ? 2 : 0, 3, 1,
                                1, down, 0);
    });
  }
  cube.ExpectFault("load_cbuf_to_cb_transpose: the source index falls below", [] {
    load_cbuf_to_cb_transpose(At<int8_t>(0), At<int8_t>(0), 1, 3, 1, 1, true, 0);
  });
}

TEST(LoadIntrinsics, TurnAnImageIntoColumns) {
  // An image 5 high and 6 wide, padded by one on the left and two on top. The filter is 2 high and
  // 3 wide, and steps by two across: 6 x 3 positions.
  Cube<half> cube;
  const Matrix image = Matrix::Random(30, 16);
  const Matrix columns = Matrix::Of(18, 96, [&](int position, int k) {
    const int y = position / 3 + k / 48 - 2;
    const int x = position % 3 * 2 + k / 16 % 3 - 1;
    return y < 0 || x < 0 ? 2 : image(y * 6 + x, k % 16);
  });
  constexpr uint64_t kImage = 0x00'02'00'01'0005'0006;
  cube.ExpectA(columns, [&] {
    set_fmatrix(kImage);
    set_padding(0x4000);
    img2colv2_cbuf_to_ca(At<half>(0), Pointer(cube.StageZn(image, 30, 16)), 96, 18, 0, 0, 2, 1, 3,
                         2, 1, 1, false, false, false, false, 16);
  });
  cube.ExpectA(columns, [&] {
    set_fmatrix(0);
    set_fmatrix_b(kImage);
    SetLoadDataPaddingValue(half(2));
    set_l3d_rpt(0x01'02'0003);  // Twice along k, three fractals apart.
    img2colv2_cbuf_to_ca(At<half>(0), Pointer(cube.StageZn(image, 30, 16)), 48 | 18 << 16,
                         0x0010'8'01'01'02'03'042);
  });
}

TEST(MadIntrinsics, StartFromZeroFromCOrFromABias) {
  Cube<half> cube;
  const Matrix left = Matrix::Random(16, 48);
  const Matrix right = Matrix::Random(48, 32);
  const Matrix bias = Matrix::Random(1, 32);
  const Matrix product = left * right;
  const Matrix biased =
      Matrix::Of(16, 32, [&](int i, int j) { return product(i, j) + bias(0, j); });
  const half* in_l0 = At<half>(0);
  const auto result = [&](const std::function<void()>& multiply) {
    return cube.Result(16, 32, [&] {
      const auto row = cube.Stage(Encode(kElementType<half>, bias, RowMajor(32), 32));
      copy_cbuf_to_bt(256, Pointer(row), 1, 1, 1, 0, 0);
      cube.PlaceA(left);
      cube.PlaceB(right);
      multiply();
    });
  };
  EXPECT_EQ(result([&] { mad(Pointer(cube.c), in_l0, in_l0, 256, 16, 48, 32, 0, 0, true, false); }),
            biased);
  EXPECT_EQ(result([&] { mad(At<float>(256ULL << 32), in_l0, in_l0, 0x4000'0000'2003'0010); }),
            biased);
  EXPECT_EQ(result([&] {
              mad(Pointer(cube.c), in_l0, in_l0, 0x8000'0000'2003'0010);
              pipe_barrier(PIPE_M);
              mad(At<float>(0), in_l0, in_l0, 16, 48, 32, 0, 0, 0, false, false, false, false);
            }),
            Matrix::Of(16, 32, [&](int i, int j) { return 2 * product(i, j); }));
  cube.ExpectFault("mad: aicsim has no featOffset", [&] {
    mad(At<float>(0), in_l0, in_l0, 16, 48, 32, 1, 0, 0, false, false, false, true);
  });
}

TEST(MadIntrinsics, Bit58OfThePackedWordAlignsK) {
  Cube<float> cube;
  const Matrix left = Matrix::Random(32, 16);
  const Matrix right = Matrix::Random(8, 16);
  const float* in_l0 = At<float>(0);
  constexpr uint64_t kFromZero = 0x8000'0000'1000'8020;  // m is 32, k 8 and n 16.
  EXPECT_EQ(cube.Result(32, 16,
                        [&] {
                          cube.PlaceA(left);
                          cube.PlaceB(right);
                          mad(At<float>(0), in_l0, in_l0, kFromZero | uint64_t{1} << 58);
                        }),
            Matrix::Of(32, 8, [&](int i, int j) { return left(i, j); }) * right);
  cube.ExpectFault("mad: aicsim has no featOffset",
                   [&] { mad(At<float>(0), in_l0, in_l0, kFromZero | uint64_t{1} << 57); });
}

TEST(MadIntrinsics, MultiplyFourBitValues) {
  Cube<int4b_t> cube;
  const Matrix left = Matrix::Random(16, 128);
  const Matrix right = Matrix::Random(128, 16);
  EXPECT_EQ(cube.Result(16, 16,
                        [&] {
                          cube.StageZn(left, 16, 128);
                          load_cbuf_to_ca_s4(At<void>(0), At<void>(0), 0, 2, 1, 0, 0, false, inc);
                          cube.StageZn(Transposed(right), 16, 128);
                          load_cbuf_to_cb_s4(At<void>(0), At<void>(0), 0, 2, 1, 0, 0, false, inc);
                          Order(PIPE_MTE1, PIPE_M);
                          mad_s4(At<int32_t>(0), At<void>(0), At<void>(0), 16, 128, 16, 0, false,
                                 false, true);
                        }),
            left * right);
}

TEST(MadIntrinsics, MultiplyASparseMatrix) {
  Cube<int8_t> cube;
  const Matrix left = Matrix::Random(16, 64);
  const Matrix kept = Matrix::Random(16, 32);
  // The indices 1 and 2 keep the second and the fourth of every four terms.
  const std::vector<uint8_t> indices(128, 0b10'01'10'01);
  const Matrix right = Matrix::Of(64, 16, [&](int k, int j) { return k % 2 * kept(j, k / 2); });
  EXPECT_EQ(cube.Result(16, 16,
                        [&] {
                          cube.PlaceA(left);
                          cube.StageZn(kept, 16, 32);
                          cube.Stage(indices, 2048);
                          load_cbuf_to_cb_sp(At<int8_t>(0), At<int8_t>(2048ULL << 32), 0, 1);
                          Order(PIPE_MTE1, PIPE_M);
                          mad_sp(At<int32_t>(0), At<int8_t>(0), At<int8_t>(0), 16, 64, 16, 0, false,
                                 true);
                        }),
            left * right);
}

// Sums of up to a million in L0C, which `store` takes out as a T of 16 x 32.
class FixpipeIntrinsics : public testing::Test {
 protected:
  template <class T>
  void Expect(const std::function<double(double sum, int column)>& expected,
              const std::function<void(T*)>& store) {
    T* out = cube_.device.Upload(std::vector<T>(512));
    cube_.device.RunCube([&] {
      cube_.PlaceA(left_);
      cube_.PlaceB(right_);
      Mmad(cube_.c, cube_.a, cube_.b, {16, 32, 64, 0, false, true});
      Order(PIPE_M, PIPE_FIX);
      set_nd_para(kOneMatrix);
      store(out);
    });
    const Matrix sums = left_ * right_;
    EXPECT_EQ(Matrix::Of(16, 32, [&](int i, int j) { return out[i * 32 + j]; }),
              Matrix::Of(16, 32, [&](int i, int j) { return expected(sums(i, j), j); }));
  }

  static Matrix Wide(const Matrix& small) {
    return Matrix::Of(small.rows, small.columns, [&](int i, int j) { return 31 * small(i, j); });
  }

  Cube<int8_t> cube_;
  const Matrix left_ = Wide(Matrix::Random(16, 64));
  const Matrix right_ = Wide(Matrix::Random(64, 32));
  const int32_t* sums_ = At<int32_t>(0);
};

TEST_F(FixpipeIntrinsics, TakePackedWordsWithTheHardwaresModes) {
  constexpr uint64_t kShape = 0x00000020'0010'0200;
  constexpr uint64_t kRows = uint64_t{1} << 43;
  constexpr uint64_t kRelu = uint64_t{1} << 39;
  constexpr uint64_t kReq8 = uint64_t{9} << 34;
  constexpr uint64_t kSigned = uint64_t{1} << 46;
  Expect<int32_t>(
      [](double sum, int) { return std::max(sum, 0.0); },
      [&](int32_t* out) { copy_matrix_cc_to_gm(out, sums_, kShape, kRows | kRelu | 16); });
  Expect<int8_t>([](double sum, int) { return std::clamp(std::rint(sum / 1024), -128.0, 127.0); },
                 [&](int8_t* out) {
                   set_quant_pre(kSigned | std::bit_cast<uint32_t>(0x1p-10f));
                   copy_matrix_cc_to_gm(out, sums_, kShape, kRows | kReq8 | 16);
                 });
}

TEST_F(FixpipeIntrinsics, ShiftSumsIntoInt16) {
  const auto shifted = [](double sum, int bits) {
    return std::clamp(std::floor(std::ldexp(sum, -bits)), -32768.0, 32767.0);
  };
  Expect<int16_t>([&](double sum, int) { return shifted(sum, 3); },
                  [&](int16_t* out) {
                    SetFixpipePreQuantFlag(uint64_t{2} << 32);
                    copy_matrix_cc_to_gm(out, sums_, 0, 32, 16, 32, 16, 0, SHIFTS322S16, 0, 0,
                                         true);
                  });
  std::vector<uint8_t> words(256);
  for (size_t column = 0; column < 32; ++column) words[column * 8 + 4] = column % 3;
  Expect<int16_t>([&](double sum, int column) { return shifted(sum, column % 3 + 1); },
                  [&](int16_t* out) {
                    copy_cbuf_to_fbuf(At<void>(384), Pointer(cube_.Stage(words)), 1, 2, 0, 0);
                    pipe_barrier(PIPE_FIX);
                    set_fpc(0x0305);
                    EXPECT_EQ(get_fpc(), 0x0305);
                    copy_matrix_cc_to_gm(out, sums_, 0, 32, 16, 32, 16, 0, VSHIFTS322S16, 0, 0,
                                         true);
                  });
}

TEST_F(FixpipeIntrinsics, StoreFractalsInL1) {
  Expect<int16_t>([](double sum, int) { return std::floor(sum / 64); },
                  [&](int16_t* out) {
                    set_quant_pre(uint64_t{5} << 32);
                    copy_matrix_cc_to_cbuf(At<int16_t>(8192), sums_, 0, 32, 16, 16, 16, 0,
                                           SHIFTS322S16, 0, false, false);
                    Order(PIPE_FIX, PIPE_MTE3);
                    copy_cbuf_to_gm(out, At<void>(8192), 0, 16, 1, 0, 1);
                    copy_cbuf_to_gm(out + 16, At<void>(8192 + 512), 0, 16, 1, 0, 1);
                  });
}

TEST_F(FixpipeIntrinsics, RefuseWhatIsNotSimulated) {
  int32_t* out = cube_.device.Upload(std::vector<int32_t>(256));
  const auto expect = [&](const char* text, uint64_t mode, uint8_t relu) {
    cube_.ExpectFault(std::string("copy_matrix_cc_to_gm: ") + text, [&] {
      copy_matrix_cc_to_gm(out, sums_, 0, 16, 16, 32, 16, 0, mode, relu, false, false);
    });
  };
  expect("aicsim has no quantPre 22", 22, 0);
  expect("quantPre is 256", 256, 0);
  expect("quantPre is F322F16, which does not turn i32 into i32", F322F16, 0);
  expect("aicsim has plain ReLU only", NoQuant, 2);
}

}  // namespace
}  // namespace aicsim::test
