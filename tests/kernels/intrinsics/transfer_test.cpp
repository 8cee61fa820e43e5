// The intrinsics that copy, and the registers that they share with Ascend C.
#include <Eigen/Core>

#include "kernels/api/ascendc/vector/api.h"
#include "tests/kernels/intrinsics/both_ways.h"
#include "tests/kernels/transfer/support.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using enum TPosition;
using Words = std::vector<int32_t>;
using Shorts = std::vector<int16_t>;

TEST(CopyIntrinsics, GiveTheBytesAndPipeTimesOfAscendC) {
  constexpr uint16_t kRows = 40;
  constexpr uint32_t kColumns = 61;
  constexpr uint32_t kRowBytes = kColumns * sizeof(float);
  constexpr uint32_t kSecond = kRows * 256;
  using Rows = Eigen::Array<float, kRows, Eigen::Dynamic, Eigen::RowMajor>;
  const Rows x = Rows::Random(kRows, 64);
  const Rows y = Rows::Random(kRows, kColumns);
  const auto run = [&](const std::function<void(float*, float*)>& kernel) {
    TestDevice device;
    float* in = device.Upload(std::vector<float>(x.data(), x.data() + x.size()));
    float* sum = device.Upload(std::vector<float>(y.data(), y.data() + y.size()));
    const sim::LaunchProfile profile = device.RunVector([&] { kernel(in, sum); });
    EXPECT_TRUE((Rows::Map(sum, kRows, kColumns) == x.leftCols(kColumns) + y).all());
    return profile;
  };
  const auto with_intrinsics = run([](float* in, float* sum) {
    copy_gm_to_ubuf(At<float>(0), in, 0, kRows, 8, 0, 0);
    copy_gm_to_ubuf_align_b32(At<float>(kSecond), sum, 0, kRows, kRowBytes, 0, 0, 0, 0);
    Order(PIPE_MTE2, PIPE_V);
    set_vector_mask(0, UINT64_MAX);
    vadd(At<float>(0), At<float>(0), At<float>(kSecond), kRows, 1, 1, 1, 8, 8, 8);
    Order(PIPE_V, PIPE_MTE3);
    copy_ubuf_to_gm_align_b32(sum, At<float>(0), 0, kRows, kRowBytes, 0, 0, 0, 0);
  });
  const auto with_ascend_c = run([](float* in, float* sum) {
    const auto first = Local<float>(VECIN);
    const auto second = Local<float>(VECIN, kSecond);
    const DataCopyExtParams rows = {kRows, kRowBytes, 0, 0, 0};
    DataCopy(first, Global<float>(in), {kRows, 8, 0, 0});
    DataCopyPad(second, Global<float>(sum), rows, {});
    Order(PIPE_MTE2, PIPE_V);
    Add(first, first, second, 64, kRows, {});
    Order(PIPE_V, PIPE_MTE3);
    DataCopyPad(Global<float>(sum), first, rows);
  });
  using enum isa::Pipe;
  ExpectSameTimes(with_intrinsics, with_ascend_c, {kMte2, kVector, kMte3});
}

TEST(CopyIntrinsics, TakeBurstsAsArgumentsOrPacked) {
  TestDevice device;
  const int32_t* in = device.Upload(Counting<int32_t>(128));
  // Three bursts of two blocks, with gaps of three blocks in the source and one in the target.
  constexpr uint64_t kPacked = 0x0001'0003'0002'0030;
  Words expected(72);
  for (int i = 0; i < 48; ++i) expected[i / 16 * 24 + i % 16] = i / 16 * 40 + i % 16 + 1;
  const auto expect = [&](TPosition position, const std::function<void(int32_t*)>& copy) {
    EXPECT_EQ(
        LeftIn<int32_t>(device, position, 72, [&](auto dst) { copy((int32_t*)dst.GetPhyAddr()); }),
        expected);
  };
  expect(VECIN, [&](int32_t* dst) { copy_gm_to_ubuf(dst, in, 0, 3, 2, 3, 1); });
  expect(VECIN, [&](int32_t* dst) { copy_gm_to_ubuf(dst, in, kPacked); });
  expect(A1, [&](int32_t* dst) { copy_gm_to_cbuf(dst, in, 0, 3, 2, 3, 1, PAD_NONE); });
  expect(A1, [&](int32_t* dst) { copy_gm_to_cbuf(dst, in, kPacked, PAD_NONE); });
  expect(VECIN, [&](int32_t* dst) {
    copy_gm_to_ubuf(At<void>(1024), in, 0, 1, 16, 0, 0);
    Order(PIPE_MTE2, PIPE_V);
    copy_ubuf_to_ubuf(dst, At<void>(1024), 0, 3, 2, 3, 1);
  });
  int32_t* out = device.Upload(Words(72));
  device.RunCube([&] {
    copy_gm_to_cbuf(At<void>(64), in, 0, 1, 16, 0, 0, PAD_NONE);
    Order(PIPE_MTE2, PIPE_MTE3);
    copy_cbuf_to_gm(out, At<void>(64), 0, 3, 2, 3, 1);
  });
  EXPECT_EQ(device.Download(out, 72), expected);
}

TEST(CopyIntrinsics, PadWithTheRegisterThatAscendCHas) {
  TestDevice device;
  int16_t* in = device.Upload(Counting<int16_t>(16));
  const Shorts expected = {-7, -7, 1, 2, 3, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7};
  EXPECT_EQ(LeftIn<int16_t>(device, VECIN, 16,
                            [&](auto) {
                              SetPadValue<int16_t>(-7);
                              copy_gm_to_ubuf_align_b16(At<void>(0), in, 0, 1, 6, 2, 1, 0, 0);
                            }),
            expected);
  EXPECT_EQ(LeftIn<int16_t>(device, VECIN, 16,
                            [&](auto dst) {
                              set_mov_pad_val(0xfff9);
                              DataCopyPad(dst, Global<int16_t>(in), DataCopyParams{1, 6, 0, 0},
                                          {false, 2, 1, 0});
                            }),
            expected);
}

TEST(CopyIntrinsics, CutMatricesIntoFractals) {
  TestDevice device;
  const int16_t* in = device.Upload(Counting<int16_t>(256));
  // Two matrices of 3 x 20, with rows 24 elements apart and matrices 100.
  Shorts expected(256);
  for (int matrix = 0; matrix < 2; ++matrix) {
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 20; ++j) {
        expected[matrix * 128 + j / 16 * 64 + i * 16 + j % 16] =
            static_cast<int16_t>(matrix * 100 + i * 24 + j + 1);
      }
    }
  }
  const auto expect = [&](auto... arguments) {
    EXPECT_EQ(LeftIn<int16_t>(
                  device, A1, 256,
                  [&](auto) { copy_gm_to_cbuf_multi_nd2nz_b16(At<void>(0), in, arguments...); }),
              expected);
  };
  expect(0, 2, 3, 20, 100, 24, 4, 1, 128);
  expect(0x0064'0014'0003'0020, 0x0080'0001'0004'0018);
}

TEST(CopyIntrinsics, FillWithTheBitsOfTheValue) {
  TestDevice device;
  constexpr int64_t kTwoBlocksWithAGap = 0x0001'0001'0002;
  const auto expect = [&](int32_t word, const std::function<void()>& fill) {
    Words expected(24, word);
    std::fill_n(expected.begin() + 8, 8, 0);
    EXPECT_EQ(LeftIn<int32_t>(device, A1, 24, [&](auto) { fill(); }), expected);
  };
  expect(0x3c003c00, [] { create_cbuf_matrix(At<half>(0), kTwoBlocksWithAGap, half(1)); });
  expect(0x00050005, [] { create_cbuf_matrix(At<int16_t>(0), kTwoBlocksWithAGap, int16_t{5}); });
  expect(0x3f800000, [] { create_cbuf_matrix_ui(At<float>(0), kTwoBlocksWithAGap, 0x3f800000); });
  expect(0x3f803f80,
         [] { create_cbuf_matrix_bf16(At<bfloat16_t>(0), kTwoBlocksWithAGap, bfloat16_t(1)); });
}

TEST(AtomicIntrinsics, ATypeTurnsThemOnAndTheOperationStays) {
  // Stores 3 over 5.
  const auto result = [](const std::function<void()>& choose) {
    TestDevice device;
    const int32_t* in = device.Upload(Words(8, 3));
    int32_t* out = device.Upload(Words(8, 5));
    device.RunVector([&] {
      copy_gm_to_ubuf(At<void>(0), in, 0, 1, 1, 0, 0);
      Order(PIPE_MTE2, PIPE_MTE3);
      choose();
      copy_ubuf_to_gm(out, At<void>(0), 0, 1, 1, 0, 0);
      set_atomic_none();
    });
    return out[7];
  };
  EXPECT_EQ(result([] { set_atomic_add(); }), 3);
  EXPECT_EQ(result([] { set_atomic_s32(); }), 8);
  EXPECT_EQ(result([] { SetAtomicType<int32_t>(); }), 8);
  EXPECT_EQ(result([] { set_atomic_max(), set_atomic_s32(); }), 5);
  EXPECT_EQ(result([] { set_atomic_s32(), set_atomic_max(); }), 5);
  EXPECT_EQ(result([] { SetAtomicAdd<int32_t>(), set_atomic_none(); }), 3);
  EXPECT_EQ(result([] { SetAtomicMax<float>(), SetAtomicNone(), set_atomic_s32(); }), 5);
}

TEST(CopyIntrinsics, AreDroppedOnTheOtherKindOfCore) {
  TestDevice device;
  int32_t* data = device.Upload(Words(8, 5));
  device.RunCube([&] { copy_ubuf_to_gm(data, At<void>(0), 0, 1, 1, 0, 0); });
  device.RunVector([&] { copy_cbuf_to_gm(data, At<void>(0), 0, 1, 1, 0, 0); });
  EXPECT_EQ(device.Download(data, 8), Words(8, 5));
}

TEST(CopyIntrinsics, AreNamedInFindings) {
  using enum models::KernelType;
  TestDevice device;
  int32_t* data = device.Upload(Words(8));
  ExpectFinding(device, kVector, "copy_gm_to_ubuf on MTE2 reads, copy_ubuf_to_gm on MTE3", [&] {
    copy_gm_to_ubuf(At<void>(0), data, 0, 1, 1, 0, 0);
    copy_ubuf_to_gm(data, At<void>(0), 0, 1, 1, 0, 0);
  });
  ExpectFinding(device, kVector, "misaligned: copy_gm_to_ubuf_align_b8",
                [&] { copy_gm_to_ubuf_align_b8(At<void>(16), data, 0, 1, 5, 0, 0, 0, 0); });
  ExpectFinding(device, kVector, "copy_ubuf_to_gm_align_b8: aicsim supports no leftPaddingNum",
                [&] { copy_ubuf_to_gm_align_b8(data, At<void>(0), 0, 1, 5, 1, 0, 0, 0); });
  ExpectFinding(device, kCube, "copy_gm_to_cbuf: aicsim supports no padMode",
                [&] { copy_gm_to_cbuf(At<void>(0), data, 0, 1, 1, 0, 0, PAD_MODE1); });
  ExpectFinding(device, kCube, "create_ca_matrix_h: aicsim does not fill 32-bit",
                [&] { create_ca_matrix_h(At<float>(0), 0x10001, half(1)); });
}

}  // namespace
}  // namespace aicsim::test
