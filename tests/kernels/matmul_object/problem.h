// A product with random operands in GM, its tiling from the host's class, and Eigen's answer.
#pragma once

#include <gtest/gtest.h>

#include "kernels/api/matmul_object/host_tiling.h"
#include "kernels/api/matmul_object/object.h"
#include "tests/kernels/cube/matrix.h"
#include "tests/support/test_device.h"

namespace aicsim::test {

using isa::ElementType;
using mm::Side;

struct Spec {
  int m = 0;
  int n = 0;
  int k = 0;
  mm::Traits traits = {};
  bool a_transposed = false;
  bool b_transposed = false;
  bool bias = false;
  bool mix = false;
  int cores = 1;  // In MIX mode, vector cores.
  int base_m = -1;
  int base_n = -1;
  int base_k = -1;
};

// The other constructors of the tiling classes would open a device of their own.
matmul_tiling::PlatformInfo InfoOf(const TestDevice& device);
isa::Operand At(const void* pointer, uint64_t bytes = 0);
Matrix Rounded(ElementType type, const Matrix& matrix);

inline mm::Traits Of(ElementType input, const MatmulConfig& config = CFG_NORM) {
  const ElementType sum = IsFloat(input) ? ElementType::kF32 : ElementType::kI32;
  return {{input}, {input}, {sum}, {sum}, config};
}

inline void SetL1(TCubeTiling& t, int step_mn, int step_k, int buffers) {
  t.stepM = t.stepN = step_mn;
  t.stepKa = t.stepKb = step_k;
  t.depthA1 = t.depthB1 = step_mn * step_k * buffers;
}

class Problem {
 public:
  // One core's part of C.
  struct Part {
    int row;
    int col;
    int rows;
    int cols;
    isa::Operand c;
  };
  using Body = std::function<void(mm::Object&, const Part&)>;

  Problem(TestDevice& device, const Spec& spec);

  // Each core sets its object up for its part and calls `body`, which is IterateAll by default.
  std::string Findings(const Body& body = {});
  sim::LaunchProfile Run(const Body& body = {});

  Matrix Expected() const;
  Matrix Result() const;

  Spec spec;
  TCubeTiling tiling;
  Matrix a;
  Matrix b;
  Matrix bias;
  uint8_t* a_gm;
  uint8_t* b_gm;
  uint8_t* bias_gm;
  uint8_t* c_gm;
  uint8_t* workspace = nullptr;

 private:
  void RunCore(const Body& body);

  TestDevice& device_;
};

class BothArchitectures : public testing::TestWithParam<const char*> {
 protected:
  bool is_2201() const { return device.platform().arch() == isa::Arch::k2201; }

  TestDevice device{GetParam()};
};

#define ON_BOTH_ARCHITECTURES(Suite)     \
  using Suite = test::BothArchitectures; \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(test::k2201, test::k3510))

}  // namespace aicsim::test
