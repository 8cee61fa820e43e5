// The comparison with Eigen must be able to fail, and inputs from files must arrive as they are.
#include "kernels/builtin/matmul/check.h"

#include <gtest/gtest.h>

#include <cmath>

#include "kernels/builtin/array_file.h"
#include "tests/kernels/gemm/run_matmul.h"

namespace aicsim::test {
namespace {

using builtin::Array;
using isa::ElementType;

template <class T>
Array View(std::vector<T>& values, ElementType type, builtin::Shape shape,
           builtin::Order order = builtin::Order::kRowMajor) {
  return {type, std::move(shape), order, reinterpret_cast<uint8_t*>(values.data())};
}

TEST(ReadElements, StartsInTheMiddleOfAByteOfFp4) {
  std::vector<uint8_t> codes = {0x21, 0xf3};
  std::vector<float> values(3);
  ReadElements(View(codes, ElementType::kF4E2M1, {4}), 1, values);
  EXPECT_EQ(values, (std::vector<float>{1, 1.5, -6}));
}

class SmallProduct : public testing::Test {
 protected:
  std::vector<float> a_ = {1, 2, 3, 4, 5, 6};
  std::vector<float> b_ = {7, 8, 9, 10, 11, 12};
  std::vector<float> c_ = {58, 64, 139, 154};

  bool Passes() {
    return builtin::matmul::CheckProduct({{2, 2, 3}, ElementType::kF32, ElementType::kF32},
                                         {View(a_, ElementType::kF32, {2, 3}),
                                          View(b_, ElementType::kF32, {3, 2}),
                                          {},
                                          View(c_, ElementType::kF32, {2, 2})})
        .passed;
  }

  std::string Npy(const std::string& name, const Array& array) const {
    const std::string path = folder_.path() / (name + ".npy");
    builtin::WriteNpy(path, array);
    return path;
  }

  std::string Raw(const std::string& name, const std::vector<float>& values) const {
    return folder_.Write(name + ".bin", {reinterpret_cast<const char*>(values.data()),
                                         values.size() * sizeof(float)});
  }

  static std::vector<float> Result(const std::vector<std::string>& keys) {
    sim::Session session({.quiet = true});
    const Array c = RunBuiltin(builtin::FindBuiltin("matmul"), {keys}, session).at("c");
    EXPECT_EQ(session.exit_status(), sim::kExitFine);
    std::vector<float> values(c.count());
    ReadElements(c, 0, values);
    return values;
  }

 private:
  ScratchFolder folder_;
};

TEST_F(SmallProduct, CheckFailsOnASmallErrorAndOnNan) {
  EXPECT_TRUE(Passes());
  c_[3] = 154.001F;
  EXPECT_FALSE(Passes());
  c_[3] = NAN;
  EXPECT_FALSE(Passes());
}

TEST_F(SmallProduct, NpyFilesBringShapeAndTypeForEveryLayout) {
  const std::string a = "a=" + Npy("a", View(a_, ElementType::kF32, {2, 3}));
  const std::string b = "b=" + Npy("b", View(b_, ElementType::kF32, {3, 2}));
  for (const char* layout : {"a_layout=row", "a_layout=col", "b_layout=col", "b_layout=zN"}) {
    EXPECT_EQ(Result({a, b, layout}), c_) << layout;
  }
  std::vector<float> bias = {100, -200};
  EXPECT_EQ(Result({a, b, "bias_values=" + Npy("bias", View(bias, ElementType::kF32, {2})),
                    "epilogue=relu"}),
            (std::vector<float>{158, 0, 239, 0}));
}

TEST_F(SmallProduct, RawFilesLieInTheGivenLayout) {
  std::vector<float> fractal(16 * 8);
  for (size_t i = 0; i < b_.size(); ++i) fractal[i / 2 * 8 + i % 2] = b_[i];
  EXPECT_EQ(Result({"m=2", "n=2", "k=3", "dtype=f32", "a_layout=col", "b_layout=zN",
                    "a=" + Raw("a", {1, 4, 2, 5, 3, 6}), "b=" + Raw("b", fractal)}),
            c_);
}

TEST(MatmulCheck, AllowsForRoundingsThatAllGoOneWay) {
  constexpr int64_t kDepth = 60000;
  std::vector<float> tenths(kDepth, 0.1F);
  sim::Session session({.quiet = true});
  RunBuiltin(builtin::FindBuiltin("matmul"),
             {.arrays = {{"a", View(tenths, ElementType::kF32, {1, kDepth})},
                         {"b", View(tenths, ElementType::kF32, {kDepth, 1})}}},
             session);
  EXPECT_TRUE(session.record().check.value().passed);
  EXPECT_GT(session.record().check.value().max_abs_error, 0.01);
}

}  // namespace
}  // namespace aicsim::test
