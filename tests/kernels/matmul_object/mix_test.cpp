// What only MIX mode has: results and operands in UB, TSCM, the asynchronous calls and IBShare.
#include <gmock/gmock.h>

#include "kernel_operator.h"
#include "kernels/api/matmul_object/tensors.h"
#include "models/core/instrumentation.h"
#include "models/diagnosis/source_sites.h"
#include "tests/kernels/matmul_object/problem.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using enum isa::ElementType;
using enum isa::Memory;
using ascendc::OperandOf;
using mm::GlobalOf;
using testing::HasSubstr;
using Part = Problem::Part;

ON_BOTH_ARCHITECTURES(Mix);

Spec ToUb(int cores, CubeFormat format = CubeFormat::ND_ALIGN) {
  Spec spec{.m = 70,
            .n = 100,
            .k = 90,
            .bias = true,
            .mix = true,
            .cores = cores,
            .base_m = 32,
            .base_n = 32};
  spec.traits.c = {kF32, format, kUb};
  return spec;
}

// Sends rows that are `pitch` apart in UB to their place in a C with rows of 104.
void Store(const isa::Operand& c, const LocalTensor<float>& from, int rows, int cols, int pitch) {
  DataCopyPad(GlobalOf<float>(c), from,
              DataCopyExtParams(rows, cols * 4, (pitch - cols) / 8, (104 - cols) * 4, 0));
}

// Takes each tile through a queue, as a fused kernel does.
void TakeTiles(mm::Object& object, const Part& part, bool sync) {
  TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
  GetTPipePtr()->InitBuffer(queue, 2, 32 * 32 * 4);
  const int down = CeilDiv(part.rows, 32);
  for (int i = 0; object.Iterate(sync, false, nullptr); ++i) {
    auto tile = queue.AllocTensor<float>();
    object.GetTensorC(sync, OperandOf(tile), 0, true);
    queue.EnQue(tile);
    tile = queue.DeQue<float>();
    const int row = i % down * 32;
    const int col = i / down * 32;
    const int cols = std::min(32, part.cols - col);
    Store(part.c + Bytes(kF32, row * 104 + col), tile, std::min(32, part.rows - row), cols,
          RoundUp(cols, 8));
    queue.FreeTensor(tile);
  }
}

TEST_P(Mix, TilesReachUbOneByOne) {
  for (const int cores : {1, 2, 6}) {
    Problem problem(device, ToUb(cores));
    problem.Run([](mm::Object& object, const Part& part) { TakeTiles(object, part, true); });
    EXPECT_EQ(problem.Result(), problem.Expected());
  }
}

TEST_P(Mix, TheCubeCoreAloneMayHaveTheTiling) {
  Problem problem(device, {.m = 70, .n = 100, .k = 90, .bias = true, .mix = true});
  problem.Run([](mm::Object& object, const Part& part) {
    object.Init(nullptr);
    object.IterateAll(true, part.c, 0, false, false);
  });
  EXPECT_EQ(problem.Result(), problem.Expected());
}

TEST_P(Mix, AnAsynchronousIterateRunsAheadThroughTheWorkspace) {
  constexpr int kEach = 4 * 96 * 128;
  Problem problem(device, ToUb(2));
  const void* workspace = device.Allocate(2 * kEach);
  const auto cycles = [&](bool sync) {
    return problem
        .Run([&](mm::Object& object, const Part& part) {
          object.SetWorkspace(At(workspace, GetBlockIdx() * kEach));
          TakeTiles(object, part, sync);
        })
        .cycles;
  };
  const double ahead = cycles(false);
  EXPECT_EQ(problem.Result(), problem.Expected());
  EXPECT_LT(ahead, cycles(true));
}

TEST_P(Mix, TheKernelMayReadTilesFromTheWorkspaceItself) {
  Problem problem(device, ToUb(1, CubeFormat::ND));
  const void* workspace = device.Allocate(4 * 70 * 100);
  std::vector<const void*> tiles;
  problem.Run([&](mm::Object& object, const Part&) {
    object.SetWorkspace(At(workspace));
    object.Iterate(false, false, nullptr);
    while (tiles.size() < 3 * 4)
      tiles.push_back(reinterpret_cast<void*>(object.NextTile().address));
  });
  const Matrix c = problem.Expected();
  EXPECT_EQ(Decode(kF32, tiles.back(), 6, 4, RowMajor(4)),
            Matrix::Of(6, 4, [&](int row, int col) { return c(64 + row, 96 + col); }));
}

TEST_P(Mix, ATileGoesToGmAndUbAtOnce) {
  Problem problem(device, {.m = 20, .n = 24, .k = 30, .mix = true});
  const void* copy = device.Allocate(4 * 20 * 24);
  problem.Run([&](mm::Object& object, const Part& part) {
    const LocalTensor<float> c(TPosition::VECIN, 0, 20 * 24);
    object.Iterate(true, false, nullptr);
    object.GetTensorC(part.c, OperandOf(c), 0, true);
    ascendc::OrderPipes(HardEvent::MTE2_MTE3);
    DataCopy(GlobalOf<float>(At(copy)), c, 20 * 24);
  });
  EXPECT_EQ(problem.Result(), problem.Expected());
  EXPECT_EQ(Decode(kF32, copy, 20, 24, RowMajor(24)), problem.Expected());
}

TEST_P(Mix, TheCubeCoresFaultPointsAtTheVectorCoresCall) {
  static constexpr AicsimSourceLine kCall{"fused.asc", "Process", 42, 1, nullptr};
  Problem problem(device, {.m = 16, .n = 16, .k = 16, .mix = true});
  problem.Findings([](mm::Object& object, const Part&) {
    const AicsimFrame frame{&kCall, nullptr};
    aicsim_core->frame = &frame;
    object.IterateAll(true, At(nullptr), 0, false, false);
  });
  const models::Finding fault = device.findings().all().at(0);
  EXPECT_THAT(fault.core, HasSubstr("cube"));
  EXPECT_EQ(models::CallStack(fault.locations.at(0).site).at(0).line, 42);
}

TEST_P(Mix, AllOfCReachesUb) {
  for (const bool by_tiles : {false, true}) {
    Problem problem(device, ToUb(2));
    problem.Run([&](mm::Object& object, const Part& part) {
      const LocalTensor<float> c(TPosition::VECIN, 512, 96 * 104);
      while (by_tiles && object.Iterate(true, false, nullptr)) {
        object.GetTensorC(true, OperandOf(c), 0, false);
      }
      if (!by_tiles) object.IterateAll(true, OperandOf(c), 0, false, false);
      Store(part.c, c, part.rows, part.cols, RoundUp(part.cols, 8));
    });
    EXPECT_EQ(problem.Result(), problem.Expected());
  }
}

TEST_P(Mix, AnNzResultReachesUb) {
  Spec spec = ToUb(1, CubeFormat::NZ);
  spec.m = 48, spec.n = 80;
  Problem problem(device, spec);
  problem.Run([&](mm::Object& object, const Part& part) {
    const LocalTensor<float> c(TPosition::VECIN, 0, 48 * 80);
    object.IterateAll(true, OperandOf(c), 0, false, false);
    DataCopy(GlobalOf<float>(part.c), c, 48 * 80);
  });
  EXPECT_EQ(problem.Result(), problem.Expected());
}

TEST_P(Mix, ResultsThatFillL0CTakeTurns) {
  const int side = is_2201() ? 128 : 256;
  Problem problem(
      device,
      {.m = 2 * side, .n = 512, .k = 16, .mix = true, .cores = 2, .base_m = side, .base_n = 256});
  problem.Run([](mm::Object& object, const Part& part) {
    while (object.Iterate(true, false, nullptr)) object.GetTensorC(true, part.c, 0, false);
  });
  EXPECT_EQ(problem.Result(), problem.Expected());
}

TEST_P(Mix, AnAsynchronousIterateAllMustBeAwaited) {
  const auto findings = [&](bool waits) {
    Problem problem(device, {.m = 16, .n = 16, .k = 16, .mix = true});
    return problem.Findings([&](mm::Object& object, const Part& part) {
      object.IterateAll(false, part.c, 0, false, false);
      if (waits) object.Wait();
      DataCopy(LocalTensor<float>(TPosition::VECIN, 0, 256), GlobalOf<float>(part.c), 256);
    });
  };
  EXPECT_EQ(findings(true), "");
  EXPECT_THAT(findings(false), HasSubstr("race"));
}

TEST_P(Mix, OperandsAndBiasFromUb) {
  Spec spec{.m = 21, .n = 48, .k = 80, .mix = true, .base_m = 16, .base_n = 32, .base_k = 32};
  spec.traits.a.memory = spec.traits.b.memory = spec.traits.bias.memory = kUb;
  Problem problem(device, spec);
  problem.tiling.isBias = 1;
  problem.Run([&](mm::Object& object, const Part& part) {
    LocalMemAllocator ub;
    const auto load = [&](const uint8_t* gm, uint32_t bytes) {
      const auto local = ub.Alloc<uint8_t>(bytes + 64);  // More than is filled.
      DataCopy(local, GlobalOf<uint8_t>(At(gm)), bytes);
      ascendc::OrderPipes(HardEvent::MTE2_MTE3);
      return OperandOf(local);
    };
    object.SetInput(Side::kA, load(problem.a_gm, 21 * 80 * 2), false);
    object.SetInput(Side::kB, load(problem.b_gm, 80 * 48 * 2), false);
    object.SetBias(load(problem.bias_gm, 48 * 4));
    object.IterateAll(true, part.c, 0, false, false);
  });
  problem.spec.bias = true;
  EXPECT_EQ(problem.Result(), problem.Expected());
}

TEST_P(Mix, AInTscmFromGmOrUb) {
  for (const bool through_ub : {false, true}) {
    Spec spec{.m = 48,
              .n = 100,
              .k = 80,
              .mix = true,
              .cores = 2,
              .base_m = 32,
              .base_n = 32,
              .base_k = 32};
    spec.traits.a = {kF16, CubeFormat::NZ, kL1};
    Problem problem(device, spec);
    problem.Run([&](mm::Object& object, const Part& part) {
      constexpr int kCount = 48 * 80;
      TSCM<TPosition::GM> queue;
      GetTPipePtr()->InitBuffer(queue, 1, kCount * 2);
      auto a = queue.AllocTensor<half>();
      const auto gm = GlobalOf<half>(At(problem.a_gm));
      if (through_ub) {
        const LocalTensor<half> ub(TPosition::VECOUT, 0, kCount);
        DataCopy(ub, gm, kCount);
        ascendc::OrderPipes(HardEvent::MTE2_MTE3);
        DataCopy(a, ub, kCount);
      } else {
        DataCopy(a, gm, kCount);
      }
      object.SetInput(Side::kA, OperandOf(a), false);
      object.IterateAll(true, part.c, 0, false, false);
      queue.FreeTensor(a);
    });
    EXPECT_EQ(problem.Result(), problem.Expected());
  }
}

Spec Sharing(bool a, bool b) {
  Spec spec{.m = 90,
            .n = 60,
            .k = 112,
            .mix = true,
            .cores = 2,
            .base_m = 16,
            .base_n = 32,
            .base_k = 64};
  spec.traits.a.shared = a;
  spec.traits.b.shared = b;
  spec.traits.config = a != b ? CFG_IBSHARE_NORM : CFG_NORM;
  return spec;
}

TEST_P(Mix, IBShareLoadsTheSharedMatrixOnce) {
  for (const bool shares_a : {false, true}) {
    const auto loaded = [&](bool shares) {
      Problem problem(device, Sharing(shares && shares_a, shares && !shares_a));
      TCubeTiling& t = problem.tiling;
      t.singleCoreM = shares_a ? 90 : 48;
      t.singleCoreN = shares_a ? 32 : 60;
      t.depthA1 = t.depthB1 = 12;
      const uint64_t bytes = problem.Run().Bytes(kGm, kL1);
      EXPECT_EQ(problem.Result(), problem.Expected());
      return bytes;
    };
    EXPECT_EQ(loaded(false) - loaded(true), (shares_a ? 90 : 60) * 112 * 2);
  }
}

TEST_P(Mix, IBShareCallsComeInPairs) {
  const auto findings = [&](bool fakes) {
    Problem problem(device, Sharing(false, true));
    return problem.Findings([&](mm::Object& object, const Part& part) {
      const bool idle = GetSubBlockIdx() == 1;
      if (!idle || fakes) object.IterateAll(true, part.c, 0, false, idle);
    });
  };
  EXPECT_EQ(findings(true), "");
  EXPECT_THAT(findings(false), HasSubstr("called IterateAll 1 times, and the other 0"));
}

TEST_P(Mix, SharingBothRunsOneProductForTwoVectorCores) {
  for (const bool dual_master : {false, true}) {
    Spec spec = Sharing(true, true);
    spec.traits.config.enableMixDualMaster = dual_master;
    Problem problem(device, spec);
    problem.Run([](mm::Object& object, const Part& part) {
      object.IterateAll(true, part.c, 1, false, false);
      // Each vector core may read the result now.
      DataCopy(LocalTensor<float>(TPosition::VECIN, 0, 8), GlobalOf<float>(part.c), 8);
    });
    EXPECT_EQ(problem.Result(), problem.Expected());
  }
}

TEST_P(Mix, ASplitPolicyGivesEachVectorCoreHalfOfATile) {
  if (is_2201()) GTEST_SKIP() << "its cube core does not reach UB";
  for (const bool by_rows : {true, false}) {
    Spec spec = {.m = 31, .n = 64, .k = 48, .mix = true, .base_m = 32, .base_n = 64};
    spec.traits.a.shared = spec.traits.b.shared = true;
    spec.traits.c.memory = kUb;
    spec.traits.policy = by_rows ? mm::Policy::kSplitM : mm::Policy::kSplitN;
    Problem problem(device, spec);
    problem.Run([&](mm::Object& object, const Part& part) {
      const LocalTensor<float> half_tile(TPosition::VECIN, 0, 16 * 64);
      ASSERT_TRUE(object.Iterate(true, false, nullptr));
      object.GetTensorC(true, OperandOf(half_tile), 0, true);
      const int second = GetSubBlockIdx();
      const int cols = by_rows ? 64 : 32;
      DataCopyPad(GlobalOf<float>(part.c)[second * (by_rows ? 16 * 64 : 32)], half_tile,
                  DataCopyExtParams(by_rows ? 16 - second : 31, cols * 4, 0, (64 - cols) * 4, 0));
    });
    EXPECT_EQ(problem.Result(), problem.Expected());
  }
}

}  // namespace
}  // namespace aicsim::test
