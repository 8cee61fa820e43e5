// The four batch layouts, against Eigen.
#include <fmt/core.h>

#include "kernel_operator.h"
#include "kernels/api/matmul_object/tensors.h"
#include "tests/kernels/matmul_object/problem.h"

namespace aicsim::test {
namespace {

using enum isa::ElementType;
using enum LayoutMode;

ON_BOTH_ARCHITECTURES(Batches);

constexpr int kB = 2;
constexpr int kHeads = 2;
constexpr int kG = 3;
constexpr int kM = 21;
constexpr int kN = 40;
constexpr int kK = 35;

// kB x kHeads x g matrices of s by d.
struct Stack {
  Stack(LayoutMode layout, int groups, int rows, int cols)
      : mode(layout), g(groups), s(rows), d(cols) {
    for (int i = 0; i < count(); ++i) matrices.push_back(Matrix::Random(s, d));
  }

  int count() const { return kB * kHeads * g; }
  int Offset(int index, int row, int col) const {
    const int heads = kHeads * g;
    if (mode == BSNGD) return ((index / heads * s + row) * heads + index % heads) * d + col;
    return (mode == SBNGD ? row * count() + index : index * s + row) * d + col;
  }
  Layout Together() const {
    return [this](int row, int col) { return Offset(row / s, row % s, col); };
  }
  Matrix Joined() const {
    return Matrix::Of(count() * s, d,
                      [&](int row, int col) { return matrices[row / s](row % s, col); });
  }
  uint8_t* Upload(TestDevice& device, ElementType type) const {
    return device.Upload(Encode(type, Joined(), Together(), count() * s * d));
  }

  LayoutMode mode;
  int g;
  int s;
  int d;
  std::vector<Matrix> matrices;
};

enum class Call : uint8_t { kCubeOnly, kMix, kToUb, kOneBias, kNBatch, kNBatchAsync, kNBatchToUb };

// C = A x transposed B + bias, where each of the three has axis G or lacks it.
void ExpectRight(TestDevice& device, LayoutMode in, LayoutMode out, int ga, int gb, int gc,
                 Call call) {
  SCOPED_TRACE(fmt::format("layouts {} {}, G {} {} {}, call {}", isa::Index(in), isa::Index(out),
                           ga, gb, gc, isa::Index(call)));
  const Stack a(in, ga, kM, kK);
  const Stack b(in, gb, kN, kK);
  const Stack bias(NORMAL, gc, 1, kN);
  Stack c(out, gc, kM, kN);
  const uint8_t* a_gm = a.Upload(device, kF16);
  const uint8_t* b_gm = b.Upload(device, kF16);
  const uint8_t* bias_gm = bias.Upload(device, kF32);
  uint8_t* c_gm = c.Upload(device, kF32);
  auto* workspace = static_cast<uint8_t*>(device.Allocate(AscendC::RESERVED_WORKSPACE));

  mm::Traits traits;
  traits.a.layout = traits.b.layout = in;
  traits.c.layout = out;
  traits.config.isNBatch = true;
  traits.config.isBiasBatch = call != Call::kOneBias;
  if (call == Call::kToUb) traits.c.memory = isa::Memory::kUb;
  matmul_tiling::BatchMatmulTiling search(InfoOf(device));
  search.SetShape(kM, kN, kK);
  search.SetFixSplit(16, 32, 32);
  search.EnableBias(true);
  if (in == NORMAL) {
    search.SetBatchInfoForNormal(kHeads * ga, kHeads * gb, kM, kN, kK);
  } else {
    search.SetALayout(kB, kM, kHeads, ga, kK);
    search.SetBLayout(kB, kN, kHeads, gb, kK);
    search.SetCLayout(kB, kM, kHeads, gc, kN);
  }
  TCubeTiling tiling;
  ASSERT_EQ(search.GetTiling(tiling), 0);

  const bool mix = call != Call::kCubeOnly;
  device.Run(mix ? models::KernelType::kMix1To1 : models::KernelType::kCube, [&] {
    AscendC::TPipe pipe;
    mm::Object object(traits, mix);
    const mm::CrossCoreRegistration::Entry entry{&object, &tiling};
    std::optional<mm::CrossCoreRegistration> registration;
    if (mix && registration.emplace(workspace, &entry, 1).has_served()) return;
    object.Init(&tiling);
    const mm::Batch batch{static_cast<uint32_t>(kHeads * ga), static_cast<uint32_t>(kHeads * gb)};
    const AscendC::LocalTensor<float> ub(AscendC::TPosition::VECIN, 0, kHeads * gc * kM * kN);
    for (int i = 0; i < kB; ++i) {
      object.SetInput(Side::kA, At(a_gm, Bytes(kF16, a.Offset(i * kHeads * ga, 0, 0))), false);
      object.SetInput(Side::kB, At(b_gm, Bytes(kF16, b.Offset(i * kHeads * gb, 0, 0))), true);
      object.SetBias(
          At(bias_gm, traits.config.isBiasBatch ? Bytes(kF32, i * kHeads * gc * kN) : 0));
      const isa::Operand to = At(c_gm, Bytes(kF32, c.Offset(i * kHeads * gc, 0, 0)));
      if (call >= Call::kNBatch) {
        object.SetWorkspace(call == Call::kNBatchToUb ? At(workspace) : to);
        object.IterateNBatch(call == Call::kNBatch, kB, batch);
        for (int round = 0; call == Call::kNBatchAsync && round < kB; ++round) {
          EXPECT_EQ(object.NextBatch(nullptr).address,
                    (to + Bytes(kF32, c.Offset(round * kHeads * gc, 0, 0))).address);
        }
        for (int round = 0; call == Call::kNBatchToUb && round < kB; ++round) {
          const isa::Operand local = ascendc::OperandOf(ub);
          object.NextBatch(&local);
          AscendC::PipeBarrier<PIPE_ALL>();
          DataCopy(mm::GlobalOf<float>(to)[round * ub.GetSize()], ub, ub.GetSize());
          AscendC::PipeBarrier<PIPE_ALL>();
        }
        return;
      }
      if (call == Call::kToUb) {
        object.IterateBatch(true, ascendc::OperandOf(ub), batch, false, 0);
        DataCopy(mm::GlobalOf<float>(to), ub, ub.GetSize());
      } else {
        object.IterateBatch(true, to, batch, false, 0);
      }
    }
  });

  const int products = kB * kHeads * std::max(ga, gb);
  for (int i = 0; i < c.count(); ++i) {
    c.matrices[i] = Matrix::Of(kM, kN, [&](int, int col) {
      return bias.matrices[traits.config.isBiasBatch ? i : 0](0, col);
    });
  }
  for (int i = 0; i < products; ++i) {
    const auto of = [&](const Stack& stack) { return i / (products / stack.count()); };
    const Matrix product = a.matrices[of(a)] * Transposed(b.matrices[of(b)]);
    for (int j = 0; j < kM * kN; ++j) c.matrices[of(c)].values[j] += product.values[j];
  }
  EXPECT_EQ(Decode(kF32, c_gm, c.count() * kM, kN, c.Together()), c.Joined());
}

TEST_P(Batches, EveryPairOfLayoutsInBothModes) {
  for (const Call call : {Call::kCubeOnly, Call::kMix}) {
    ExpectRight(device, NORMAL, NORMAL, kG, kG, kG, call);
    for (const LayoutMode in : {BSNGD, SBNGD, BNGS1S2}) {
      for (const LayoutMode out : {BSNGD, SBNGD, BNGS1S2})
        ExpectRight(device, in, out, kG, kG, kG, call);
    }
  }
}

TEST_P(Batches, TheOperandWithoutAxisGIsRepeated) {
  for (const LayoutMode mode : {NORMAL, BSNGD, SBNGD, BNGS1S2}) {
    ExpectRight(device, mode, mode, 1, kG, kG, Call::kMix);
    ExpectRight(device, mode, mode, kG, 1, kG, Call::kCubeOnly);
  }
}

TEST_P(Batches, ACWithoutAxisGIsItsSum) {
  ExpectRight(device, BNGS1S2, BSNGD, kG, kG, 1, Call::kMix);
}

TEST_P(Batches, OneBiasCanServeAll) {
  ExpectRight(device, NORMAL, NORMAL, kG, kG, kG, Call::kOneBias);
}

TEST_P(Batches, ResultsReachUb) {
  ExpectRight(device, BSNGD, BSNGD, kG, kG, kG, Call::kNBatchToUb);
  for (const LayoutMode mode : {NORMAL, BSNGD})
    ExpectRight(device, mode, mode, kG, kG, kG, Call::kToUb);
}

TEST_P(Batches, SeveralRoundsGoToTheWorkspace) {
  for (const LayoutMode mode : {NORMAL, BSNGD, SBNGD, BNGS1S2}) {
    ExpectRight(device, mode, mode, kG, 1, kG, Call::kNBatch);
    ExpectRight(device, mode, mode, kG, kG, kG, Call::kNBatchAsync);
  }
}

}  // namespace
}  // namespace aicsim::test
