// The work that high-level functions do on a memory-based unit, in closed form.
#include "tests/kernels/highlevel/fixture.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

class HighLevelCost : public testing::Test {
 protected:
  struct Work {
    uint64_t instructions;
    uint64_t elements;
    double cycles;
  };

  Work WorkOf(const std::function<void()>& body) {
    const sim::CoreProfile core = ub.device().RunVector(body).cores.front();
    const sim::PipeProfile& vector = core.pipes[isa::Index(isa::Pipe::kVector)];
    return {vector.instructions, core.vector_elements, vector.busy};
  }
  static LocalTensor<uint8_t> Space(uint32_t bytes = 3 * kAreaBytes) {
    return {TPosition::VECCALC, 4 * kAreaBytes, bytes};
  }

  sim::Session session{sim::SessionOptions{.platform = k2201, .quiet = true}};
  UbBench ub;
  const TensorAt<float> y{0}, x{1}, a{2}, b{3};
  const TensorAt<half> y16{0}, x16{1};
};

constexpr uint32_t kCount = 2048;

TEST_F(HighLevelCost, FormulasMakeOnePassForEachOperationAndNoCopy) {
  const auto passes = [&](const std::function<void()>& body) {
    return static_cast<double>(WorkOf(body).elements) / kCount;
  };
  EXPECT_EQ(passes([&] { Floor(y, x, Space(), kCount); }), 1);
  EXPECT_EQ(passes([&] { FasterGelu(y, x, Space(), kCount); }), 4);
  EXPECT_EQ(passes([&] { Sigmoid(y, x, Space(), kCount); }), 5);
  EXPECT_EQ(passes([&] { Tanh(y, x, Space(), kCount); }), 7);
  EXPECT_EQ(passes([&] { Gelu(y, x, Space(), kCount); }), 13);
  EXPECT_EQ(passes([&] { Erf(y, x, Space(), kCount); }), 24);
  EXPECT_EQ(passes([&] { Sin(y, x, Space(), kCount); }), 27);

  // Halves are widened and narrowed only where the vendor's are.
  EXPECT_EQ(passes([&] { Sigmoid(y16, x16, Space(), kCount); }), 5);
  EXPECT_EQ(passes([&] { Gelu(y16, x16, Space(), kCount); }), 13);
  EXPECT_EQ(passes([&] { Gelu<half, true>(y16, x16, Space(), kCount); }), 13 + 2);
  EXPECT_EQ(passes([&] { Tanh(y16, x16, Space(), kCount); }), 7 + 2);
}

TEST_F(HighLevelCost, TheTemporarySpaceSetsTheNumberOfRounds) {
  // Erf keeps three floats for each element.
  const auto instructions = [&](uint32_t at_once) {
    return WorkOf([&] { Erf(y, x, Space(3 * sizeof(float) * at_once), kCount); }).instructions;
  };
  EXPECT_EQ(instructions(kCount / 2), 2 * instructions(kCount));
  EXPECT_EQ(instructions(64), kCount / 64 * instructions(kCount));
}

TEST_F(HighLevelCost, SoftMaxTakesTheRoundsOfItsTiling) {
  const auto instructions = [&](uint32_t rows) {
    const SoftMaxTiling tiling = aiv::CutSoftmax(rows, 128, 8, sizeof(float));
    return WorkOf([&] { SoftMax(y, a, b, x, Space(), tiling); }).instructions;
  };
  EXPECT_EQ(instructions(32), 4 * instructions(8));
}

TEST_F(HighLevelCost, BasicBlocksAvoidTheBankConflictsOfShortRowsAndGiveTheSameResults) {
  const SoftMaxTiling tiling = aiv::CutSoftmax(32, 128, 16, sizeof(float));
  const auto plain = [&] { SoftMax(y, a, b, x, Space(), tiling); };
  const auto basic = [&] { SoftMax<float, false, true>(y, a, b, x, Space(), tiling); };
  ub.Fill(x, -4, 4);
  ub.Run(plain);
  const std::vector<Real> expected = ub.Values(y, 32 * 128);
  ub.Fill(y, 0, 0);
  ub.Run(basic);
  EXPECT_EQ(ub.Values(y, expected.size()), expected);
  EXPECT_GT(WorkOf(plain).cycles, 1.5 * WorkOf(basic).cycles);
}

TEST_F(HighLevelCost, ColumnsAreSummedByHalves) {
  const uint32_t shape[] = {32, 64};
  const Work work =
      WorkOf([&] { ReduceSum<float, Pattern::Reduce::RA>(y, x, Space(), shape, true); });
  // The last pass copies the result.
  EXPECT_EQ(work.elements, (16 + 8 + 4 + 2 + 1 + 1) * 64);
}

TEST_F(HighLevelCost, EachRepeatOfASumWritesPartOfABlock) {
  const auto cycles = [&](uint32_t rows) {
    return WorkOf([&] { Sum(y, x, Space(), {rows, 64, 64}); }).cycles;
  };
  EXPECT_NEAR(cycles(48) - cycles(16), 32 * ub.device().platform().ub_banks.partial_write_cycles,
              1e-6);
}

}  // namespace
}  // namespace aicsim::test
