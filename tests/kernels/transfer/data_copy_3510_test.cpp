// The forms and paths that only architecture 3510 has.
#include "kernels/api/ascendc/cube/fixpipe.h"
#include "kernels/api/ascendc/pipe.h"
#include "tests/kernels/transfer/support.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using enum TPosition;
using Shorts = std::vector<int16_t>;

class Transfer3510 : public testing::Test {
 protected:
  Shorts Left(TPosition position, uint32_t count,
              const std::function<void(const LocalTensor<int16_t>&)>& call) {
    return LeftIn<int16_t>(device, position, count, call);
  }

  TestDevice device{k3510};
  const GlobalTensor<int16_t> in = Global<int16_t>(device.Upload(Counting<int16_t>(4096)));
};

TEST_F(Transfer3510, ThePartsOfATargetMayInterleaveButNotOverlap) {
  using enum models::KernelType;
  const auto fractals = [&](uint16_t c0_stride, uint16_t row_stride) {
    DataCopy(Local<int16_t>(A1), in, Nd2NzParams(1, 4, 32, 0, 32, c0_stride, row_stride, 0));
  };
  device.RunCube([&] { fractals(3, 2); });
  ExpectFinding(device, kCube, "parts overlap", [&] { fractals(4, 2); });
  ExpectFinding(device, kCube, "parts overlap", [&] { fractals(3, 1); });
  ExpectFinding(device, kVector, "parts overlap", [&] {
    SetLoopModePara({2, 1, 64, 32, 0, 0}, DataCopyMVType::OUT_TO_UB);
    DataCopy(Local<int16_t>(VECIN), in, 32);
  });
  // InitSocState ends the loop mode that the last launch left on.
  device.RunVector([&] {
    InitSocState();
    DataCopy(Local<int16_t>(VECIN), in, 32);
  });
}

TEST_F(Transfer3510, Nd2NzFromUbNeedsTheStackBuffer) {
  ExpectFinding(device, models::KernelType::kMix1To2, "needs 2048 B of stack buffer", [] {
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 247 * 1024);
    DataCopy(Local<int16_t>(A1), buffer.Get<int16_t>(), Nd2NzParams(1, 32, 32, 0, 32, 32, 1, 0));
  });
}

TEST_F(Transfer3510, ASliceThatEndsInsideABurstWarns) {
  const SliceInfo line[] = {{0, 23, 0, 1, 64}};
  ExpectFinding(device, models::KernelType::kVector, "ends inside a burst",
                [&] { DataCopy(Local<int16_t>(VECIN), in, line, line, 1); });
}

TEST_F(Transfer3510, FixpipeGoesWhereItsConfigSays) {
  ExpectFinding(device, models::KernelType::kMix1To2, "isToUB must be true", [] {
    Fixpipe(Local<float>(VECIN), Local<float>(CO1), FixpipeParamsArch3510<>(16, 16, 16, 16));
  });
}

TEST_F(Transfer3510, Dn2NzTakesColumns) {
  Shorts expected(256);
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 19; ++column)
      expected[(column / 16 * 8 + row) * 16 + column % 16] =
          static_cast<int16_t>(column * 7 + row + 1);
  }
  EXPECT_EQ(
      Left(A1, 256, [&](auto& dst) { DataCopy(dst, in, Dn2NzParams(1, 5, 19, 0, 7, 8, 1, 0)); }),
      expected);
}

TEST_F(Transfer3510, SmallC0PacksRowsOfFour) {
  for (const bool by_column : {false, true}) {
    // Two matrices of 5 x 3. Each fills two blocks, and the block after it keeps its old bytes.
    Shorts expected = Counting<int16_t>(96);
    for (int matrix = 0; matrix < 2; ++matrix) {
      std::fill_n(&expected[matrix * 48], 32, 0);
      for (int i = 0; i < 15; ++i) {
        const int row = i / 3;
        const int column = i % 3;
        expected[matrix * 48 + row * 4 + column] = static_cast<int16_t>(
            1 + matrix * 100 + (by_column ? column * 7 + row : row * 7 + column));
      }
    }
    const auto copy = [&](auto& dst) {
      DataCopy(dst, in, 96);
      core::BarrierAll();
      by_column ? DataCopy<int16_t, true>(dst, in, Dn2NzParams(2, 5, 3, 100, 7, 0, 0, 48))
                : DataCopy<int16_t, true>(dst, in, Nd2NzParams(2, 5, 3, 100, 7, 0, 0, 48));
    };
    EXPECT_EQ(Left(A1, 96, copy), expected);
  }
  ExpectFinding(device, models::KernelType::kCube, "dValue with enableSmallC0 is 5", [&] {
    DataCopy<int16_t, true>(Local<int16_t>(A1), in, Nd2NzParams(1, 5, 5, 0, 7, 1, 1, 0));
  });
}

TEST_F(Transfer3510, CompactPaddingAndRepeatedBlocks) {
  const Shorts expected = {1, 2, 3, 1, 2, 3, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9};
  for (const TPosition position : {VECIN, A1}) {
    EXPECT_EQ(Left(position, 16,
                   [&](auto& dst) {
                     DataCopyPad<int16_t, PaddingMode::Compact>(dst, in, {2, 6, -6, 0, 0},
                                                                {true, 0, 0, 9});
                   }),
              expected);
  }
}

TEST_F(Transfer3510, IsPadAloneFillsWithTheValue) {
  for (const bool is_pad : {false, true}) {
    Shorts expected(16, is_pad ? 9 : 1);
    std::iota(&expected[0], &expected[3], 1);
    EXPECT_EQ(Left(VECIN, 16,
                   [&](auto& dst) { DataCopyPad(dst, in, {1, 6, 0, 0, 0}, {is_pad, 0, 0, 9}); }),
              expected);
  }
}

TEST_F(Transfer3510, LoopModeRepeatsACopy) {
  Shorts expected(128);
  for (int outer = 0; outer < 2; ++outer) {
    for (int inner = 0; inner < 3; ++inner) {
      int16_t* block = &expected[outer * 64 + inner * 16];
      std::iota(block, block + 16, outer * 500 + inner * 21 + 1);
    }
  }
  EXPECT_EQ(Left(VECIN, 128,
                 [&](auto& dst) {
                   SetLoopModePara({3, 2, 42, 32, 1000, 128}, DataCopyMVType::OUT_TO_UB);
                   DataCopy(dst, in, 16);
                   ResetLoopModePara(DataCopyMVType::OUT_TO_UB);
                 }),
            expected);
}

TEST_F(Transfer3510, NdDmaTransposesAndPads) {
  // The 2 x 3 matrix {1 2 3; 4 5 6}, transposed, with a column on its left and a row below.
  const NdDmaParams<int16_t, 2> params = {{{3, 1}, {1, 4}, {2, 3}, {1, 0}, {0, 1}}, 9};
  NdDmaDci();
  EXPECT_EQ(Left(VECIN, 16, [&](auto& dst) { DataCopy(dst, in, params); }),
            (Shorts{9, 1, 4, 0, 9, 2, 5, 0, 9, 3, 6, 0, 9, 9, 9, 0}));
  static constexpr NdDmaConfig kNearest = {.isNearestValueMode = true};
  EXPECT_EQ(Left(VECIN, 16, [&](auto& dst) { DataCopy<int16_t, 2, kNearest>(dst, in, params); }),
            (Shorts{1, 1, 4, 0, 2, 2, 5, 0, 3, 3, 6, 0, 3, 3, 6, 0}));
}

TEST_F(Transfer3510, OneVectorCoreReachesTheOtherThroughL1) {
  int16_t* out = device.Upload(Shorts(128));
  device.Run(models::KernelType::kMix1To2, [&] {
    using isa::Pipe;
    const auto ub = Local<int16_t>(VECIN);
    const auto l1 = Local<int16_t>(A1);
    if (ascendc::OnCubeCore()) {
      core::CrossCoreWaitFlag(2, Pipe::kMte1, 0);
      DataCopyL1ToUB<int16_t, 1>(ub, l1, 64);
      DataCopyL1ToUB<int16_t, 1>(ub[64], l1[64], {1, 4, 0, 0});
      core::CrossCoreSetFlag(2, Pipe::kMte1, 1);
      return;
    }
    const bool sends = core::Block().sub_block == 0;
    if (sends) {
      DataCopy(ub, in, 64);
      core::BarrierAll();
      DataCopy(l1, ub, 64);
      DataCopy(l1[64], ub, {1, 2, 32, 0, 32, 2, 1, 0});
    }
    core::CrossCoreSetFlag(2, Pipe::kMte3, 0);
    core::CrossCoreWaitFlag(2, Pipe::kMte3, 1);
    if (!sends) DataCopy(Global<int16_t>(out), ub, 128);
  });
  Shorts expected = Counting<int16_t>(64);
  for (const int first : {1, 33, 17, 49})
    for (int i = 0; i < 16; ++i) expected.push_back(static_cast<int16_t>(first + i));
  EXPECT_EQ(device.Download(out, 128), expected);
}

TEST_F(Transfer3510, L1HasNoPathToGm) {
  ExpectFinding(device, models::KernelType::kCube, "3510 has no path from L1 to GM",
                [&] { DataCopy(in, Local<int16_t>(A1), 16); });
}

}  // namespace
}  // namespace aicsim::test
