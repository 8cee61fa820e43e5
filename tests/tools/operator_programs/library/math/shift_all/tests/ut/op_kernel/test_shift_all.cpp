// It has no tiling header of its own, and runs the operator's tiling.
#include "gtest/gtest.h"
#include "tikicpulib.h"
#include "tiling_case_executor.h"

extern "C" __global__ __aicore__ void shift_all(GM_ADDR x, GM_ADDR amount, GM_ADDR counts,
                                                GM_ADDR x_out, GM_ADDR workspace, GM_ADDR tiling);

template <class T>
uint8_t* Shared(const std::vector<T>& values) {
  const size_t bytes = values.size() * sizeof(T);
  return static_cast<uint8_t*>(memcpy(AscendC::GmAlloc(bytes), values.data(), bytes));
}

bool Tile(int64_t count, TilingInfo& info) {
  const gert::TilingContextPara::TensorDescription x = {{{2}, {2}}, ge::DT_FLOAT, ge::FORMAT_ND};
  return ExecuteTiling(
      gert::TilingContextPara("ShiftAll",
                              {x,
                               {{{1}, {1}}, ge::DT_FLOAT, ge::FORMAT_ND},
                               {{{1}, {1}}, ge::DT_INT64, ge::FORMAT_ND, true, &count}},
                              {x}),
      info);
}

TEST(ShiftAll, Shifts) {
  TilingInfo info;
  EXPECT_FALSE(Tile(0, info));
  ASSERT_TRUE(Tile(2, info));
  ASSERT_EQ(info.tilingDataSize, sizeof(ShiftAllTiling));
  uint8_t* x = Shared<float>({1, 2});
  // The place of the addresses, then the tensor's rank and size, then its address.
  uint8_t* list = Shared<uint64_t>({24, (uint64_t{1} << 32) + 1, 2, reinterpret_cast<uint64_t>(x)});
  uint8_t* tiling =
      Shared<uint8_t>({info.tilingData.get(), info.tilingData.get() + info.tilingDataSize});
  ICPU_RUN_KF(shift_all, info.blockNum, list, Shared<float>({5}), Shared<int64_t>({2}), list,
              nullptr, tiling);
  EXPECT_EQ(reinterpret_cast<float*>(x)[1], 7);
}
