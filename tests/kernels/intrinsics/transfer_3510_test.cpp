// The copies of 3510, as intrinsics and through the C API, against plain index arithmetic.
#include <gmock/gmock.h>

#include "sim/program/prelude.h"

// After the prelude, as in a compiled source.
#include "c_api/asc_simd.h"
#include "kernels/api/ascendc/vector/api.h"
#include "tests/kernels/intrinsics/both_ways.h"
#include "tests/kernels/transfer/support.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using enum TPosition;
using models::KernelType;
using Shorts = std::vector<int16_t>;

class Copies3510 : public testing::Test {
 protected:
  // Element i of the input is i + 1, and what no copy writes is zero.
  Shorts Left(TPosition position, size_t count, const std::function<void(int16_t*)>& copy) {
    return LeftIn<int16_t>(device, position, count,
                           [&](const auto& dst) { copy((int16_t*)dst.GetPhyAddr()); });
  }

  Shorts Stored(size_t count, const std::function<void(int16_t*, int16_t*)>& copy) {
    int16_t* out = device.Upload(Shorts(count));
    device.RunVector([&] {
      asc_copy_gm2ub_sync(At<int16_t>(0), in, 1024);
      copy(out, At<int16_t>(0));
    });
    return device.Download(out, count);
  }

  static Shorts Of(int count, const std::function<int(int)>& value) {
    Shorts values(count);
    for (int i = 0; i < count; ++i) values[i] = static_cast<int16_t>(value(i));
    return values;
  }

  TestDevice device{k3510};
  int16_t* in = device.Upload(Counting<int16_t>(2048));
};

TEST_F(Copies3510, StridesRunFromStartToStartAndPaddingFillsTheBlock) {
  // Three bursts of 5 elements, 20 apart in GM and 32 on chip, with two of padding in front.
  const Shorts expected = Of(96, [](int i) {
    const int column = i % 32 - 2;
    return column >= 14 ? 0 : column < 0 || column >= 5 ? -7 : i / 32 * 20 + column + 1;
  });
  EXPECT_EQ(Left(VECIN, 96,
                 [&](int16_t* dst) {
                   asc_set_copy_pad_val(int16_t{-7});
                   asc_copy_gm2ub_align(dst, in, 3, 10, 2, 1, true, 0, 40, 64);
                 }),
            expected);
  EXPECT_EQ(Left(A1, 96,
                 [&](int16_t* dst) {
                   asc_set_gm2l1_pad(0xfff9);
                   asc_copy_gm2l1_align(dst, in, 3, 10, 2, 1, true, 0, 40, 64);
                 }),
            expected);
  EXPECT_EQ(
      Left(VECIN, 32,
           [&](int16_t* dst) { asc_copy_gm2ub_align(dst, in, 2, 10, 0, 0, false, 0, 40, 32); }),
      Of(32, [](int i) { return i / 16 * 20 + (i % 16 < 5 ? i % 16 : 0) + 1; }));
}

TEST_F(Copies3510, BurstsThatOverlapInGmRaceButRun) {
  int16_t* out = device.Upload(Shorts(24));
  const auto findings = device.FindingsOf(KernelType::kVector, [&] {
    asc_copy_gm2ub_sync(At<int16_t>(0), in, 64);
    copy_ubuf_to_gm_align_v2(out, At<int16_t>(0), 0, 2, 32, 0, 16, 32);
  });
  EXPECT_THAT(Summarize(findings), testing::HasSubstr("race: write after write"));
  EXPECT_EQ(device.Download(out, 24), Of(24, [](int i) { return i < 8 ? i + 1 : i + 9; }));
}

TEST_F(Copies3510, AStrideOfOneBurstPacksThem) {
  EXPECT_EQ(Left(VECIN, 48,
                 [&](int16_t* dst) {
                   set_pad_val_outtoub(9);
                   copy_gm_to_ubuf_align_v2(dst, in, 0, 4, 10, 0, 0, true, 0, 14, 10);
                 }),
            Of(48, [](int i) { return i < 20   ? i / 5 * 7 + i % 5 + 1
                                      : i < 32 ? 9
                                               : 0; }));
  EXPECT_EQ(Stored(28, [](int16_t* out, int16_t* ub) { asc_copy_ub2gm(out, ub, 4, 10, 14, 10); }),
            Of(28, [](int i) { return i % 7 < 5 ? i / 7 * 5 + i % 7 + 1 : 0; }));
}

TEST_F(Copies3510, BurstsMayBeMoreThan4095) {
  constexpr int kBursts = 5000;
  const int16_t* many = device.Upload(Counting<int16_t>(size_t{2} * kBursts));
  EXPECT_EQ(Left(VECIN, 5008,
                 [&](int16_t* dst) {
                   set_pad_val_outtoub(0);
                   copy_gm_to_ubuf_align_v2(dst, many, 0, kBursts, 2, 0, 0, true, 0, 4, 2);
                 }),
            Of(5008, [](int i) { return i < kBursts ? 2 * i + 1 : 0; }));
}

TEST_F(Copies3510, PaddingInL1ThatNothingSetIsZero) {
  int16_t* out = device.Upload(Shorts(16, 1));
  device.Run(KernelType::kMix1To1, [&] {
    if (ascendc::OnCubeCore()) {
      asc_copy_gm2l1_align_sync(At<int16_t>(0), in, 1, 6, 0, 1, true, 0, 0, 0);
      asc_copy_l12ub(At<void>(0), At<void>(0), false, 1, 1, 0, 0);
      return asc_sync_intra_arrive(PIPE_MTE1, 0);
    }
    asc_sync_intra_wait(PIPE_MTE3, 0);
    asc_copy_ub2gm(out, At<void>(0), 32);
  });
  EXPECT_EQ(device.Download(out, 16), Of(16, [](int i) { return i < 3 ? i + 1 : 0; }));
}

TEST_F(Copies3510, SourcesMayOverlap) {
  EXPECT_EQ(Left(VECIN, 48, [&](int16_t* dst) { asc_copy_gm2ub(dst, in, 3, 32, 0, 32); }),
            Of(48, [](int i) { return i % 16 + 1; }));
  EXPECT_EQ(Stored(96, [](int16_t* out, int16_t* ub) { asc_copy_ub2gm(out, ub, 3, 64, 64, 32); }),
            Of(96, [](int i) { return i / 32 * 16 + i % 32 + 1; }));
}

TEST_F(Copies3510, LoopsRepeatIntrinsicsAndAscendCAlike) {
  const Shorts expected = Of(96, [](int i) { return i / 48 * 500 + i / 16 % 3 * 50 + i % 16 + 1; });
  EXPECT_EQ(Left(VECIN, 96,
                 [&](int16_t* dst) {
                   SetLoopModePara({3, 2, 100, 32, 1000, 96}, DataCopyMVType::OUT_TO_UB);
                   asc_copy_gm2ub(dst, in, 32);
                   asc_set_gm2ub_loop_size(1, 1);
                 }),
            expected);
  EXPECT_EQ(Left(A1, 96,
                 [&](int16_t*) {
                   asc_set_gm2l1_loop_size(3, 2);
                   asc_set_gm2l1_loop1_stride(100, 32);
                   asc_set_gm2l1_loop2_stride(1000, 96);
                   DataCopy(Local<int16_t>(A1), Global<int16_t>(in), 16);
                   asc_set_gm2l1_loop_size(1, 1);
                 }),
            expected);
  EXPECT_EQ(Stored(18,
                   [](int16_t* out, int16_t* ub) {
                     asc_set_ub2gm_loop_size(3, 2);
                     asc_set_ub2gm_loop1_stride(32, 6);
                     asc_set_ub2gm_loop2_stride(256, 18);
                     asc_copy_ub2gm(out, ub, 6);
                     ResetLoopModePara(DataCopyMVType::UB_TO_OUT);
                   }),
            Of(18, [](int i) { return i / 9 * 128 + i / 3 % 3 * 16 + i % 3 + 1; }));
}

TEST_F(Copies3510, BlocksGoToL1WithGaps) {
  EXPECT_EQ(Left(A1, 96, [&](int16_t* dst) { asc_copy_gm2l1(dst, in, 2, 2, 0, 3, 1); }),
            Of(96, [](int i) { return i % 48 < 32 ? i / 48 * 80 + i % 48 + 1 : 0; }));
}

TEST_F(Copies3510, MatricesBecomeFractalsFromRowsOrColumns) {
  // Two matrices of 3 x 20, 100 elements apart. Their pieces lie 3 blocks apart, and they 6.
  const auto expected = [](int row_step, int column_step) {
    return Of(192, [=](int i) {
      const int column = i / 48 % 2 * 16 + i % 16;
      return column < 20 ? i / 96 * 100 + i / 16 % 3 * row_step + column * column_step + 1 : 0;
    });
  };
  constexpr uint64_t kLayout = 0x0006'0003'0001'0002;
  EXPECT_EQ(Left(A1, 192,
                 [&](int16_t* dst) {
                   asc_set_gm2l1_nz_para(kLayout);
                   asc_copy_gm2l1_nd2nz(dst, in, 50, 0, 3, 20, 200, false);
                 }),
            expected(25, 1));
  EXPECT_EQ(Left(A1, 192,
                 [&](int16_t* dst) {
                   asc_set_gm2l1_nz_para(kLayout);
                   asc_copy_gm2l1_dn2nz(dst, in, 8, 0, 3, 20, 200, false);
                 }),
            expected(1, 4));
}

TEST_F(Copies3510, NdDmaTransposesAndPads) {
  for (const bool constant : {false, true}) {
    // 3 x 6 of the transposed input, with two columns behind and one row in front.
    const Shorts expected = Of(32, [=](int i) {
      const int row = i / 8 - 1;
      const int column = i % 8;
      if (constant && (row < 0 || column > 5)) return -3;
      return std::min(column, 5) * 10 + std::max(row, 0) + 1;
    });
    EXPECT_EQ(Left(VECIN, 32,
                   [&](int16_t* dst) {
                     asc_ndim_pad_count_config paddings;
                     paddings.loop1_lp_count = 1;
                     asc_set_ndim_pad_count(paddings);
                     asc_set_ndim_pad_value(int16_t{-3});
                     asc_set_ndim_loop0_stride(1, 10);
                     asc_set_ndim_loop1_stride(8, 1);
                     asc_ndim_copy_gm2ub(dst, in, 6, 3, 1, 1, 1, 0, 2, constant,
                                         asc_load_l2_cache_mode::NORMAL_FIRST_VICTIM);
                   }),
              expected);
  }
}

TEST_F(Copies3510, VectorCoresSwapDataThroughL1) {
  int16_t* out = device.Upload(Shorts(64));
  const auto swap = [&](bool ordered) {
    if (ascendc::OnCubeCore()) {
      for (const int first_id : {0, 16}) {
        if (ordered) asc_sync_intra_wait(PIPE_MTE1, first_id);
      }
      for (const int to : {0, 1}) {
        asc_copy_l12ub(At<void>(256), At<void>(to == 0 ? 64 : 0), to == 1, 1, 2, 0, 0);
        asc_sync_intra_arrive(PIPE_MTE1, 16 * to + 1);
      }
      return;
    }
    const int64_t own = get_subblockid();
    asc_lock(PIPE_MTE2, 3);
    asc_copy_gm2ub(At<void>(0), in + 32 * own, 64);
    asc_unlock(PIPE_MTE2, 3);
    asc_lock(PIPE_MTE3, 3);
    asc_copy_ub2l1(At<void>(64 * own), At<void>(0), 64);
    asc_unlock(PIPE_MTE3, 3);
    if (ordered) asc_sync_intra_arrive(PIPE_MTE3, 0);
    asc_sync_intra_wait(PIPE_MTE3, 1);
    asc_copy_ub2gm(out + 32 * own, At<void>(256), 64);
  };
  device.Run(KernelType::kMix1To2, [&] { swap(true); });
  EXPECT_EQ(device.Download(out, 64), Of(64, [](int i) { return (i + 32) % 64 + 1; }));
  ExpectFinding(device, KernelType::kMix1To2, "error race", [&] { swap(false); });
}

TEST_F(Copies3510, BothVectorCoresMayBringL1TheSameBytes) {
  // The second burst of the second core starts `shift` elements later.
  const auto findings = [&](int shift) {
    return Summarize(device.FindingsOf(KernelType::kMix1To2, [&] {
      if (ascendc::OnCubeCore()) return;
      asc_copy_gm2ub(At<void>(0), in, 2, 32, 32 + 2 * shift * get_subblockid(), 32);
      asc_sync();
      asc_copy_ub2l1(At<void>(64), At<void>(0), 2, 1, 0, 3);
    }));
  };
  EXPECT_TRUE(findings(0).starts_with("warning race")) << findings(0);
  EXPECT_TRUE(findings(1).starts_with("error race")) << findings(1);
}

TEST_F(Copies3510, APolicyThatAllocatesNothingLeavesL2Cold) {
  const auto second_load = [](uint8_t policy) {
    TestDevice fresh(k3510);
    constexpr uint32_t kBytes = 128 << 10;
    void* source = fresh.Allocate(kBytes);
    const auto load = [&] {
      copy_gm_to_ubuf_align_v2(At<void>(0), source, 0, 1, kBytes, 0, 0, false, policy, 0, 0);
    };
    fresh.RunVector(load);
    return fresh.RunVector(load).MeanBusy(isa::Pipe::kMte2);
  };
  EXPECT_LT(second_load(0), second_load(4));
}

TEST(Atomics3510, EveryBlockCountsOnce) {
  TestDevice device(k3510);
  int32_t* cells = device.Upload(std::vector<int32_t>{0, 0, 99, 7});
  device.RunVector(
      [&] {
        const int32_t ticket = atomicAdd(cells, 2);
        atomicMax(cells + 1, ticket);
        atomicMin(cells + 2, ticket + 5);
        atomicCAS(cells + 3, 7, -1);
      },
      6);
  EXPECT_EQ(device.Download(cells, 4), (std::vector<int32_t>{12, 10, 5, -1}));
}

TEST_F(Copies3510, FaultsNameTheIntrinsic) {
  const auto expect = [&](KernelType type, const char* text, const std::function<void()>& body) {
    ExpectFinding(device, type, text, body);
  };
  auto* const tile = At<int16_t>(0);
  using enum KernelType;
  expect(kVector, "copy_gm_to_ubuf_align_v2: the stride in UB is 40 B",
         [&] { asc_copy_gm2ub(tile, in, 2, 10, 10, 40); });
  expect(kVector, "bursts of 64 B overlap", [&] { asc_copy_gm2ub(tile, in, 2, 64, 64, 32); });
  expect(kVector, "has not called set_loop0_stride_nddma",
         [&] { nddma_out_to_ub_b16(tile, in, 0, 4, 1, 1, 1, 1, 0, 0, true, 0); });
  expect(kVector, "no mode but 0", [] { asc_lock(PIPE_V, 0, ASC_LOCK_NON_BLOCK); });
  expect(kCube, "has not called set_mte2_nz_para",
         [&] { asc_copy_gm2l1_nd2nz(tile, in, 32, 0, 1, 16, 0, false); });
  expect(kCube, "no padFuncMode but 0", [&] { asc_copy_gm2l1(tile, in, 1, 1, 1, 0, 0); });
}

}  // namespace
}  // namespace aicsim::test
