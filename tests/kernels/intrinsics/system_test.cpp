#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "acl/acl.h"
#include "isa/registers.h"
#include "kernel_operator.h"
#include "models/platform/platform.h"
#include "runtime/rt.h"
#include "tests/support/test_device.h"

namespace aicsim::test {
namespace {

using models::KernelType;
using testing::ElementsAre;
using testing::HasSubstr;

class System : public testing::Test {
 protected:
  std::string Findings(const std::function<void()>& body) {
    return Summarize(device.FindingsOf(KernelType::kVector, body));
  }

  TestDevice device;
};

static_assert(sbitset1(0x10, 63) == 0x8000000000000010 && sbitset0(0xff, 3) == 0xf7);
static_assert(bcnt1(0x1070) == 4 && bcnt0(0x1070) == 60 && clz(0x1070) == 51);
static_assert(sff1(0x1070) == 4 && sff0(0x107) == 3 && sff1(0) == -1 && sflbits(-0x1070) == 50);

TEST(Scalar, RoundsInEachMode) {
  const auto all = [](float x) {
    return std::vector{conv_f322s32r(x), conv_f322s32a(x), conv_f322s32f(x), conv_f322s32c(x)};
  };
  EXPECT_THAT(all(2.5f), ElementsAre(2, 3, 2, 3));
  EXPECT_THAT(all(-2.5f), ElementsAre(-2, -3, -3, -2));
  EXPECT_THAT(all(3.5f), ElementsAre(4, 4, 3, 4));
  EXPECT_EQ(conv_f322f16o(1.0001f).bits, 0x3c01);
}

TEST_F(System, ControlBitsAreTheModesOfAscendC) {
  device.RunVector([] {
    const int64_t saved = get_ctrl();
    AscendC::SetMaskCount();
    EXPECT_EQ(get_ctrl() ^ saved, int64_t{1} << 56);
    set_ctrl(sbitset0(saved, 48));
    EXPECT_FALSE(core::Registers().vector.counter_mode);
    EXPECT_TRUE(AscendC::GetSaturationFlag<AscendC::SaturationMode::FLOAT>());
  });
  device.RunCube([] {
    const int64_t saved = get_ctrl();
    AscendC::SetHF32Mode(true);
    AscendC::SetMMRowMajor();
    EXPECT_EQ(get_ctrl() ^ saved, int64_t{0b100001} << 46);
    set_ctrl(saved);
  });
}

TEST_F(System, ControlBit59MakesConversionsWrap) {
  for (const bool wraps : {false, true}) {
    device.RunVector([&] {
      using AscendC::TPosition;
      const AscendC::LocalTensor<int32_t> wide(TPosition::VECCALC, 0, 64);
      const AscendC::LocalTensor<int16_t> narrow(TPosition::VECCALC, 256, 64);
      AscendC::Duplicate(wide, 0x12345, 64);
      pipe_barrier(PIPE_ALL);
      set_ctrl(wraps ? sbitset1(get_ctrl(), 59) : sbitset0(get_ctrl(), 59));
      AscendC::Cast(narrow, wide, AscendC::RoundMode::CAST_NONE, 64);
      pipe_barrier(PIPE_ALL);
      EXPECT_EQ(narrow.GetValue(5), wraps ? 0x2345 : INT16_MAX);
    });
  }
}

TEST_F(System, UnknownControlBitsAndTrapStopTheKernel) {
  EXPECT_THAT(Findings([] { set_ctrl(sbitset1(get_ctrl(), 49)); }), HasSubstr("CTRL[49] = 1"));
  EXPECT_THAT(Findings([] { trap(); }), HasSubstr("called trap"));
}

TEST_F(System, EachCoreHasItsOwnNumber) {
  const int64_t cubes = device.platform().cube_cores;
  std::set<int64_t> seen;
  device.Run(
      KernelType::kMix1To2,
      [&] {
        EXPECT_EQ(get_coreid() < cubes, core::Target().core == isa::CoreKind::kCube);
        seen.insert(get_coreid());
      },
      cubes);
  EXPECT_EQ(seen.size(), 3 * cubes);
  EXPECT_EQ(*seen.rbegin(), 3 * cubes - 1);
}

TEST_F(System, NeighboursInOneLineSurviveUncachedStores) {
  int32_t* words = device.Upload(std::vector<int32_t>{0, 0, 0, 40});
  device.RunVector(
      [&] {
        const auto block = static_cast<int16_t>(get_block_idx());
        st_dev(ld_dev(words, 12) + block, words, static_cast<int16_t>(4 * block));
      },
      3);
  EXPECT_THAT(TestDevice::Download(words, 4), ElementsAre(40, 41, 42, 40));
}

TEST_F(System, AtomicStoresOfAllCoresAddUp) {
  int32_t* count = device.Upload(std::vector<int32_t>(16, 100));
  float* sum = device.Upload(std::vector<float>(16, 1));
  device.RunVector(
      [&] {
        set_st_atomic_cfg(ATOMIC_S32, ATOMIC_SUM);
        st_atomic<int32_t>(-3, count);
        set_st_atomic_cfg(ATOMIC_F32, ATOMIC_SUM);
        st_atomic(0.5f, sum);
      },
      8);
  EXPECT_EQ(*count, 76);
  EXPECT_EQ(*sum, 5);
  EXPECT_THAT(Findings([&] {
                set_st_atomic_cfg(ATOMIC_S16, ATOMIC_SUM);
                st_atomic(1, count);
              }),
              HasSubstr("a type of 2 B"));
}

TEST_F(System, ADataBarrierOrdersTheScalarStoresBeforeIt) {
  int32_t* out = device.Upload(std::vector<int32_t>(8));
  const auto findings = [&](const std::function<void()>& between) {
    return Findings([&] {
      const int32_t value = 7;
      core::Store({.memory = isa::Memory::kUb}, &value, sizeof(value), core::Route::kPointer);
      between();
      copy_ubuf_to_gm_align_b32(out, nullptr, 0, 1, sizeof(value), 0, 0, 0, 0);
    });
  };
  EXPECT_EQ(findings([] { dsb(DSB_UB); }), "");
  EXPECT_EQ(*out, 7);
  EXPECT_EQ(findings([] { AscendC::DataSyncBarrier<AscendC::MemDsbT::ALL>(); }), "");
  EXPECT_THAT(findings([] { dsb(DSB_DDR); }), HasSubstr("error race"));
  EXPECT_THAT(Findings([&] {
                copy_gm_to_ubuf(nullptr, out, 0, 1, 1, 0, 0);
                dsb(DSB_ALL);
                copy_ubuf_to_gm(out, nullptr, 0, 1, 1, 0, 0);
              }),
              HasSubstr("error race"));
}

TEST_F(System, AStoreToTheFlagAddressSetsAFlagAndWaitsForNoPipe) {
  void* address = nullptr;
  aclrtGetHardwareSyncAddr(&address);
  int32_t* data = device.Upload(std::vector<int32_t>(16));
  const auto findings = [&](uint64_t message, bool drains) {
    return Summarize(device.FindingsOf(KernelType::kMix1To1, [&] {
      if (core::Target().core == isa::CoreKind::kCube) {
        copy_gm_to_cbuf(nullptr, data, 0, 1, 1, 0, 0, PAD_NONE);
        pipe_barrier(PIPE_ALL);
        copy_cbuf_to_gm(data + 8, nullptr, 0, 1, 1, 0, 0);
        if (drains) pipe_barrier(PIPE_ALL);
        st_dev(message, static_cast<uint64_t*>(address), 0);
      } else {
        wait_flag_dev(5);
        copy_gm_to_ubuf(nullptr, data + 8, 0, 1, 1, 0, 0);
      }
    }));
  };
  EXPECT_EQ(findings(0x521, true), "");
  EXPECT_THAT(findings(0x521, false), HasSubstr("race"));
  EXPECT_THAT(findings(0x421, true), HasSubstr("deadlock"));
}

TEST(Runtime, SharesItsStateWithAcl) {
  ASSERT_EQ(rtSetDevice(1), RT_ERROR_NONE);
  int32_t device = 0;
  aclrtGetDevice(&device);
  EXPECT_EQ(device, 1);
  uint64_t address = 0;
  uint32_t bytes = 0;
  void* of_acl = nullptr;
  EXPECT_EQ(rtGetC2cCtrlAddr(&address, &bytes), RT_ERROR_NONE);
  aclrtGetHardwareSyncAddr(&of_acl);
  EXPECT_EQ(address, reinterpret_cast<uintptr_t>(of_acl));
  rtStream_t stream = nullptr;
  EXPECT_EQ(rtStreamCreate(&stream, 0), RT_ERROR_NONE);
  EXPECT_EQ(aclrtSynchronizeStream(stream), ACL_SUCCESS);
  EXPECT_EQ(rtStreamDestroy(stream), RT_ERROR_NONE);
}

}  // namespace
}  // namespace aicsim::test
