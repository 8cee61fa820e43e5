// Products of narrow floats, with and without scales, against Eigen.
#include <cmath>

#include "kernel_operator.h"
#include "kernels/api/matmul_object/tensors.h"
#include "tests/kernels/matmul_object/problem.h"

namespace aicsim::test {
namespace {

using enum ElementType;

Spec Narrow(ElementType a, ElementType b, const MatmulConfig& config, int transposes) {
  Spec spec{.m = 70,
            .n = 150,
            .k = 410,
            .traits = Of(a, config),
            .a_transposed = (transposes & 1) != 0,
            .b_transposed = (transposes & 2) != 0,
            .bias = true,
            .base_m = 64,
            .base_n = 64,
            .base_k = 128};
  spec.traits.b.type = b;
  return spec;
}

Spec Scaled(Spec spec, CubeFormat format = CubeFormat::ND) {
  spec.traits.policy = mm::Policy::kWithScale;
  spec.traits.a.scales = spec.traits.b.scales = {true, format, isa::Memory::kGm, true};
  return spec;
}

// Random scales in GM for the lines of one operand.
class Scales {
 public:
  Scales(TestDevice& device, int lines, int k, const mm::ScaleKind& kind, bool by_lines)
      : exponents_(Matrix::Random(lines, 2 * CeilDiv(k, 64))) {
    const int width = exponents_.columns;
    const int unit = kind.memory == isa::Memory::kUb ? 32 : 1;
    layout_ = kind.format == CubeFormat::NZ ? Zz(width, 2)
              : by_lines                    ? RowMajor(RoundUp(width, unit))
                                            : Zn(RoundUp(lines, unit), 2);
    std::vector<uint8_t> codes(RoundUp(lines, 32) * RoundUp(width, 32));
    if (unit != 1) ub_bytes_ = codes.size();
    for (int line = 0; line < lines; ++line) {
      for (int i = 0; i < width; ++i) codes[layout_(line, i)] = 127 + Exponent(line, 32 * i);
    }
    gm_ = device.Upload(codes);
  }

  int Exponent(int line, int term) const {
    return static_cast<int>(exponents_(line, term / 32)) / 2;
  }
  // In UB, all lines are one core's.
  isa::Operand From(int line, uint32_t ub_address) const {
    if (ub_bytes_ == 0) return At(gm_, layout_(line, 0));
    const AscendC::LocalTensor<uint8_t> ub(AscendC::TPosition::VECOUT, ub_address, ub_bytes_);
    AscendC::DataCopy(ub, mm::GlobalOf<uint8_t>(At(gm_)), ub_bytes_);
    AscendC::PipeBarrier<PIPE_ALL>();
    return ascendc::OperandOf(ub);
  }

 private:
  Matrix exponents_;
  Layout layout_;
  uint8_t* gm_;
  uint32_t ub_bytes_ = 0;
};

sim::LaunchProfile CheckScaled(TestDevice& device, Problem& problem, bool transposed) {
  const Spec& s = problem.spec;
  const Scales of_a(device, s.m, s.k, s.traits.a.scales, !transposed);
  const Scales of_b(device, s.n, s.k, s.traits.b.scales, transposed);
  problem.a = Matrix::Of(
      s.m, s.k, [&](int i, int k) { return std::ldexp(problem.a(i, k), of_a.Exponent(i, k)); });
  problem.b = Matrix::Of(
      s.k, s.n, [&](int k, int j) { return std::ldexp(problem.b(k, j), of_b.Exponent(j, k)); });
  sim::LaunchProfile profile = problem.Run([&](mm::Object& object, const Problem::Part& part) {
    object.SetScales(Side::kA, of_a.From(part.row, 0), transposed);
    object.SetScales(Side::kB, of_b.From(part.col, 1 << 14), transposed);
    object.IterateAll(true, part.c, 0, false, false);
  });
  EXPECT_EQ(problem.Result(), problem.Expected());
  return profile;
}

class NarrowProducts : public testing::Test {
 protected:
  TestDevice device{k3510};
};

TEST_F(NarrowProducts, EightBitFloats) {
  int transposes = 0;
  for (const auto& [a, b] :
       {std::pair(kF8E4M3, kF8E5M2), {kF8E5M2, kF8E4M3}, {kF8E5M2, kF8E5M2}, {kHiF8, kHiF8}}) {
    Problem problem(device, Narrow(a, b, CFG_MDL, transposes++));
    problem.Run();
    EXPECT_EQ(problem.Result(), problem.Expected()) << Name(a) << ' ' << Name(b);
  }
}

TEST_F(NarrowProducts, AnEightBitFloatC) {
  for (const ElementType type : {kF8E4M3, kHiF8}) {
    Spec spec{.m = 20, .n = 40, .k = 16, .traits = Of(type)};
    spec.traits.c.type = type;
    Problem problem(device, spec);
    problem.Run([](mm::Object& object, const Problem::Part& part) {
      object.SetQuantScalar(std::bit_cast<uint32_t>(1.0F));
      object.IterateAll(true, part.c, 0, false, false);
    });
    EXPECT_EQ(problem.Result(), Rounded(type, problem.Expected())) << Name(type);
  }
}

TEST_F(NarrowProducts, ScalesWithEveryTransposeAndARaggedK) {
  for (const auto& [a, b] : {std::pair(kF8E4M3, kF8E5M2), {kF4E1M2, kF4E2M1}}) {
    for (const MatmulConfig& config : {CFG_NORM, CFG_MDL}) {
      for (int transposes = 0; transposes < 8; ++transposes) {
        SCOPED_TRACE(testing::Message() << Name(a) << ' ' << config.doNorm << ' ' << transposes);
        Problem problem(device, Scaled(Narrow(a, b, config, transposes)));
        if (transposes % 3 != 0) SetL1(problem.tiling, 1, transposes % 3, 2);
        CheckScaled(device, problem, (transposes & 4) != 0);
      }
    }
  }
}

TEST_F(NarrowProducts, NzScalesOnSeveralCoresByMessage) {
  Spec spec = Scaled(Narrow(kF4E2M1, kF4E2M1, CFG_MDL, 0), CubeFormat::NZ);
  spec.mix = true;
  spec.cores = 4;
  Problem problem(device, spec);
  CheckScaled(device, problem, false);
}

TEST_F(NarrowProducts, NdScalesInUbHavePaddedRows) {
  for (const bool transposed : {false, true}) {
    Spec spec = Scaled(Narrow(kF8E4M3, kF8E4M3, CFG_MDL, 0));
    spec.mix = true;
    spec.traits.a.scales.memory = spec.traits.b.scales.memory = isa::Memory::kUb;
    Problem problem(device, spec);
    CheckScaled(device, problem, transposed);
  }
}

TEST_F(NarrowProducts, MxTypeParaSavesCopiesOfScales) {
  const auto cycles = [&](int32_t factors) {
    Problem problem(device, Scaled(Narrow(kF8E4M3, kF8E4M3, CFG_MDL, 0)));
    SetL1(problem.tiling, 1, 1, 2);
    problem.tiling.mxTypePara = factors;
    return CheckScaled(device, problem, false).cycles;
  };
  const auto plain = cycles(mm::kScalesForOneChunk);
  EXPECT_LT(cycles(0x01010302), plain);
  EXPECT_LT(cycles(0x03020404), plain);
}

TEST_F(NarrowProducts, WhatCannotRunIsNamed) {
  const auto objects = [](const Spec& spec, isa::Arch arch, std::string_view words) {
    const char* objection = Objection(spec.traits, arch, false);
    return objection != nullptr &&
           std::string_view(objection).find(words) != std::string_view::npos;
  };
  using enum isa::Arch;
  EXPECT_TRUE(objects(Narrow(kHiF8, kHiF8, CFG_NORM, 0), k2201, "architecture 3510"));
  EXPECT_TRUE(objects(Narrow(kHiF8, kF8E4M3, CFG_NORM, 0), k3510, "same type"));
  EXPECT_TRUE(objects(Narrow(kF4E2M1, kF4E2M1, CFG_NORM, 0), k3510, "MatmulTypeWithScale"));
  EXPECT_TRUE(objects(Scaled(Narrow(kHiF8, kHiF8, CFG_NORM, 0)), k3510, "fp8 or fp4"));
  Problem unscaled(device, Scaled(Narrow(kF8E4M3, kF8E4M3, CFG_NORM, 0)));
  EXPECT_NE(unscaled.Findings(), "");
}

}  // namespace
}  // namespace aicsim::test
