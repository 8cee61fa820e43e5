#include <gtest/gtest.h>

#include "kernels/operator/template_kernel.h"

namespace {

void Kernel(int* result, int value) { *result = value; }

TEST(TemplateKey, CallsAKernelThatDeclaresNoneAsItIs) {
  int result = 0;
  AICSIM_TPL_CALL(Kernel, 1000, &result, 3);
  EXPECT_EQ(result, 3);
}

}  // namespace
