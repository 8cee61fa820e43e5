#include "gtest/gtest.h"
#include "read_numbers.h"
#include "tikicpulib.h"

extern "C" __global__ __aicore__ void scale_add(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR workspace,
                                                GM_ADDR tiling);

float LastResult(uint32_t count) {
  EXPECT_EQ(
      system("cp -r ../../../../math/scale_add/tests/ut/op_kernel/data . && cd data && sh make.sh"),
      0);
  auto* x = static_cast<uint8_t*>(AscendC::GmAlloc(8 * sizeof(float)));
  auto* tiling = static_cast<uint8_t*>(AscendC::GmAlloc(sizeof(HandWrittenTiling)));
  ReadNumbers("data/x.txt", reinterpret_cast<float*>(x));
  *reinterpret_cast<HandWrittenTiling*>(tiling) = {count, 3, 0};
  ICPU_SET_TILING_KEY(1);
  ICPU_RUN_KF(scale_add, 1, x, nullptr, x, nullptr, tiling);
  return reinterpret_cast<float*>(x)[7];
}

TEST(ScaleAdd, OverfillsUb) { EXPECT_EQ(LastResult(1 << 20), 24); }

TEST(ScaleAdd, Scales) { EXPECT_EQ(LastResult(8), 24); }

TEST(ScaleAdd, WritesBesideItsSource) {
  EXPECT_EQ(system("cd ../../../../math/scale_add/tests/ut/op_kernel/data && sh make.sh"), 0);
}
