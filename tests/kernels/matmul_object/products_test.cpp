// Types, formats, templates and options, against Eigen.
#include <fmt/core.h>

#include <bit>
#include <random>

#include "tests/kernels/matmul_object/problem.h"

namespace aicsim::test {
namespace {

using enum isa::ElementType;
using enum isa::Memory;

ON_BOTH_ARCHITECTURES(Products);

void ExpectRight(Problem& problem, const Problem::Body& body = {}) {
  problem.Run(body);
  EXPECT_EQ(problem.Result(), Rounded(problem.spec.traits.c.type, problem.Expected()));
}

void ExpectRight(TestDevice& device, const Spec& spec) {
  Problem problem(device, spec);
  ExpectRight(problem);
}

void OneByOne(mm::Object& object, const Problem::Part& part) {
  while (object.Iterate(true, false, nullptr)) object.GetTensorC(true, part.c, 0, false);
}

TEST_P(Products, EveryTypeFormatAndTransposeOnARaggedShape) {
  for (const ElementType type : {kF16, kBf16, kF32, kI8}) {
    for (int variant = 0; variant < 16; ++variant) {
      SCOPED_TRACE(fmt::format("{}, variant {}", Name(type), variant));
      Spec spec{39, 51, 141, Of(type, variant % 3 == 0 ? CFG_MDL : CFG_NORM)};
      spec.a_transposed = (variant & 1) != 0;
      spec.b_transposed = (variant & 2) != 0;
      if ((variant & 4) != 0) spec.traits.a.format = CubeFormat::NZ;
      if ((variant & 8) != 0) spec.traits.b.format = CubeFormat::NZ;
      spec.bias = true;
      spec.base_m = spec.base_n = 32;
      spec.base_k = 64;
      ExpectRight(device, spec);
    }
  }
}

TEST_P(Products, RandomShapesTilingsAndModes) {
  std::mt19937 random(7);
  const auto pick = [&](int least, int most) {
    return least + static_cast<int>(random() % (most - least + 1));
  };
  const MatmulConfig configs[] = {CFG_NORM, CFG_MDL, GetSpecialMDLConfig(),
                                  GetBasicConfig(32, 32, 32)};
  for (int round = 0; round < 80; ++round) {
    SCOPED_TRACE(round);
    Spec spec{pick(1, 110), pick(1, 110), pick(1, 200),
              Of(std::array{kF16, kBf16, kF32, kI8}[pick(0, 3)], configs[pick(0, 3)])};
    MatmulConfig& config = spec.traits.config;
    config.enUnitFlag = pick(0, 1);
    if (spec.traits.is_mdl()) {
      config.doMTE2Preload = pick(0, 2);
      config.enableKdimReorderLoad = pick(0, 1);
    }
    spec.a_transposed = pick(0, 1);
    spec.b_transposed = pick(0, 1);
    spec.bias = pick(0, 1);
    spec.mix = pick(0, 1);
    spec.cores = pick(1, 4);
    spec.base_m = 32 * pick(1, 2);
    spec.base_n = 32 * pick(1, 2);
    spec.base_k = 32 * pick(1, 2);
    if (config.doBasicBlock) {
      // It has no tails along M or N.
      spec.m = RoundUp(spec.m, 32);
      spec.n = RoundUp(spec.n, 32);
      spec.cores = 1 + spec.mix;
      if (spec.mix) spec.m = spec.n = 64;
    }
    Problem problem(device, spec);
    TCubeTiling& t = problem.tiling;
    t.stepM = pick(1, 2), t.stepN = pick(1, 2), t.stepKa = pick(1, 3), t.stepKb = pick(1, 3);
    t.depthA1 = t.stepM * t.stepKa * pick(1, 2);
    t.depthB1 = t.stepN * t.stepKb * pick(1, 2);
    t.iterateOrder = pick(0, 1), t.dbL0A = pick(1, 2), t.dbL0B = pick(1, 2), t.dbL0C = pick(1, 2);
    ExpectRight(problem, pick(0, 1) != 0 ? OneByOne : Problem::Body());
  }
}

TEST_P(Products, TheHostsOwnTilingWithBlocksThatFillL0) {
  for (const bool mix : {false, true}) {
    ExpectRight(device, {.m = 290, .n = 270, .k = 70, .bias = true, .mix = mix, .cores = 2});
  }
  Spec whole{256, 128, 140, Of(kF16)};
  whole.base_m = 256, whole.base_n = 128, whole.base_k = 128;
  ExpectRight(device, whole);
}

TEST_P(Products, EveryFormatAndFloatTypeOfC) {
  using enum CubeFormat;
  for (const CubeFormat format : {ND, NZ, ND_ALIGN, COLUMN_MAJOR}) {
    for (const ElementType type : {kF32, kF16, kBf16}) {
      if (format == COLUMN_MAJOR && is_2201()) continue;
      Spec spec{.m = 50, .n = 75, .k = 40, .bias = true, .cores = 2, .base_m = 16, .base_n = 32};
      spec.traits.c = {type, format};
      spec.traits.bias.type = type == kF16 ? kF16 : kF32;
      if (format == COLUMN_MAJOR) spec.traits.a.format = spec.traits.b.format = format;
      ExpectRight(device, spec);
    }
  }
  Spec split{.m = 50, .n = 72, .k = 40, .base_m = 32, .base_n = 32};
  split.traits.c.format = NZ;
  split.traits.config.isEnableChannelSplit = true;
  ExpectRight(device, split);
}

TEST_P(Products, AVectorTimesAMatrix) {
  Spec spec{1, 70, 300};
  spec.traits.a.format = CubeFormat::VECTOR;
  ExpectRight(device, spec);
}

TEST(ProductsOn2201, Int4) {
  TestDevice device;
  for (const bool b_transposed : {false, true}) {
    ExpectRight(device, {.m = 37,
                         .n = 150,
                         .k = 202,
                         .traits = Of(kI4, CFG_MDL),
                         .b_transposed = b_transposed,
                         .bias = true,
                         .base_m = 32,
                         .base_n = 64,
                         .base_k = 128});
  }
}

TEST(ProductsOn2201, ASparseB) {
  constexpr int kN = 40;
  constexpr int kK = 192;
  TestDevice device;
  Spec spec{.m = 20,
            .n = kN,
            .k = kK,
            .traits = Of(kI8, CFG_MDL),
            .b_transposed = true,
            .bias = true,
            .base_m = 16,
            .base_n = 32,
            .base_k = 64};
  spec.traits.sparse = true;
  Problem problem(device, spec);
  SetL1(problem.tiling, 1, 2, 2);
  // Of each four terms, one of the first two and one of the last two are kept.
  const auto term = [](int col, int kept) { return kept * 2 + (col + kept / 3) % 2; };
  const Matrix kept = Matrix::Random(kN, kK / 2);
  std::vector<uint8_t> index(48 * kK / 8);
  std::ranges::fill(problem.b.values, 0);
  for (int col = 0; col < kN; ++col) {
    for (int i = 0; i < kK / 2; ++i) {
      problem.b.values[term(col, i) * kN + col] = kept(col, i);
      index[Zn(48, 8)(col, i / 4)] |= (term(col, i) % 4 - i % 2) << (i % 4 * 2);
    }
  }
  problem.b_gm = device.Upload(Encode(kI8, kept, RowMajor(kK / 2), 64 * kK));
  const uint8_t* index_gm = device.Upload(index);
  ExpectRight(problem, [&](mm::Object& object, const Problem::Part& part) {
    object.SetSparseIndex(At(index_gm));
    object.IterateAll(true, part.c, 0, false, false);
  });
}

TEST_P(Products, OneScaleAndAScalePerColumn) {
  for (const auto& [input, output] : {std::pair{kI8, kF16}, {kI8, kI8}, {kF16, kI8}}) {
    for (const bool per_column : {false, true}) {
      Spec spec{
          .m = 40, .n = 100, .k = 3, .traits = Of(input), .bias = true, .base_m = 16, .base_n = 32};
      spec.traits.c.type = output;
      const auto scale = [&](int col) { return per_column && col % 3 == 0 ? 1.0F : 2.0F; };
      constexpr uint64_t kSigned = uint64_t{1} << 46;
      std::vector<uint64_t> words(spec.n);
      for (int col = 0; col < spec.n; ++col)
        words[col] = kSigned | std::bit_cast<uint32_t>(scale(col));
      const uint64_t* words_gm = device.Upload(words);
      Problem problem(device, spec);
      problem.Run([&](mm::Object& object, const Problem::Part& part) {
        per_column ? object.SetQuantVector(At(words_gm)) : object.SetQuantScalar(words[0]);
        object.IterateAll(true, part.c, 0, false, false);
      });
      const Matrix sums = problem.Expected();
      EXPECT_EQ(problem.Result(), Matrix::Of(spec.m, spec.n, [&](int row, int col) {
                  return sums(row, col) * scale(col);
                }));
    }
  }
}

TEST_P(Products, AtomicsAddAndKeepTheGreaterOrLesser) {
  for (const uint8_t atomic : {1, 2, 3}) {
    Problem problem(device, {.m = 30, .n = 50, .k = 20, .base_m = 16, .base_n = 32});
    problem.Run([&](mm::Object& object, const Problem::Part& part) {
      object.IterateAll(true, part.c, atomic, false, false);
      object.IterateAll(true, part.c, atomic, false, false);
    });
    Matrix expected = problem.Expected();
    for (double& x : expected.values) x = atomic == 1 ? 2 * x : (x > 0) == (atomic == 2) ? x : 0;
    EXPECT_EQ(problem.Result(), expected);
  }
}

TEST_P(Products, PartialSumsStayInL0C) {
  for (const bool mix : {false, true}) {
    Problem problem(device, {.m = 30, .n = 50, .k = 100, .bias = true, .mix = mix});
    ExpectRight(problem, [&](mm::Object& object, const Problem::Part& part) {
      for (const int k : {0, 60}) {
        object.SetSingleShape("SetTail", -1, -1, k == 0 ? 60 : 40);
        object.SetInput(Side::kA, At(problem.a_gm, Bytes(kF16, k)), false);
        object.SetInput(Side::kB, At(problem.b_gm, Bytes(kF16, k * 50)), false);
        object.Iterate(true, k != 0, nullptr);
      }
      object.GetTensorC(true, part.c, 0, false);
    });
  }
}

TEST_P(Products, PartialOutputGivesEachStepOfK) {
  Spec spec{.m = 30,
            .n = 50,
            .k = 100,
            .traits = Of(kF16, CFG_MDL),
            .bias = true,
            .base_m = 16,
            .base_n = 32,
            .base_k = 32};
  spec.traits.config.isPartialOutput = true;
  Problem problem(device, spec);
  int parts = 0;
  ExpectRight(problem, [&](mm::Object& object, const Problem::Part& part) {
    for (; object.Iterate(true, false, nullptr); ++parts) object.GetTensorC(true, part.c, 1, false);
  });
  EXPECT_EQ(parts, 2 * 2 * 4);
}

TEST_P(Products, AResultThatNobodyFetchesIsDropped) {
  Problem problem(device, {.m = 40, .n = 40, .k = 40, .base_m = 32, .base_n = 32});
  ExpectRight(problem, [&](mm::Object& object, const Problem::Part& part) {
    object.Iterate(true, false, nullptr);
    object.Iterate(true, false, nullptr);
    object.IterateAll(true, part.c, 0, false, false);
  });
}

TEST_P(Products, TrianglePoliciesSkipBaseBlocks) {
  for (const mm::Policy policy : {mm::Policy::kUpperTriangle, mm::Policy::kLowerTriangle}) {
    Spec spec{.m = 70, .n = 90, .k = 20, .base_m = 16, .base_n = 32};
    spec.traits.policy = policy;
    Problem problem(device, spec);
    problem.Run();
    const Matrix full = problem.Expected();
    EXPECT_EQ(problem.Result(), Matrix::Of(70, 90, [&](int row, int col) {
                const int above = col / 32 - row / 16;
                return (policy == mm::Policy::kUpperTriangle ? above >= 0 : above <= 0)
                           ? full(row, col)
                           : 0;
              }));
  }
}

}  // namespace
}  // namespace aicsim::test
