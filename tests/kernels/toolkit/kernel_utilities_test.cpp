#include <gtest/gtest.h>

#include "op_kernel/math_util.h"
#include "op_kernel/platform_util.h"

namespace {

TEST(KernelMathUtil, DoesNotOverflowANarrowType) {
  EXPECT_EQ(Ops::Base::CeilDiv<uint16_t>(65535, 2), 32768);
  EXPECT_EQ(Ops::Base::CeilAlign<uint16_t>(33, Ops::Base::GetUbBlockSize()), 64);
  EXPECT_EQ(Ops::Base::FloorAlign<uint16_t>(511, Ops::Base::GetVRegSize()), 256);
}

}  // namespace
