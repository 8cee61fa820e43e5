#include "acl/acl.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <vector>

#include "isa/errors.h"
#include "opdev/bfloat16.h"
#include "opdev/fp16_t.h"
#include "register/tilingdata_base.h"
#include "sim/runtime/session.h"
#include "tests/support/test_device.h"
#include "tikicpulib.h"
#include "tiling/platform/platform_ascendc.h"

namespace aicsim::test {
namespace {

using testing::HasSubstr;

void* DeviceBytes(size_t bytes) {
  void* pointer = nullptr;
  EXPECT_EQ(aclrtMalloc(&pointer, bytes, ACL_MEM_MALLOC_HUGE_FIRST), ACL_SUCCESS);
  return pointer;
}

void Launch(const std::function<void()>& body) {
  sim::LaunchOnCurrentDevice({.type = models::KernelType::kVector, .vector = {body}}, 1);
}

class Acl : public testing::Test {
 protected:
  // The finding of a call that must fail.
  std::string Failure(aclError error) {
    EXPECT_NE(error, ACL_SUCCESS);
    EXPECT_EQ(session.exit_status(), sim::kExitFault);
    return Summarize(std::exchange(session.device().findings(), {}).all());
  }

  sim::Session session{{.quiet = true}};
};

TEST_F(Acl, CopiesGoThereAndBack) {
  const std::vector<char> sent = {'a', 'b', 'c', 'd', 'e', 'f'};
  void* first = DeviceBytes(6);
  void* second = DeviceBytes(6);
  void* host = nullptr;
  aclrtStream stream = nullptr;
  ASSERT_EQ(aclrtMallocHost(&host, 6), ACL_SUCCESS);
  ASSERT_EQ(aclrtCreateStream(&stream), ACL_SUCCESS);
  aclrtMemcpy(first, 6, sent.data(), 6, ACL_MEMCPY_HOST_TO_DEVICE);
  aclrtMemsetAsync(second, 6, '.', 6, stream);
  aclrtSynchronizeStream(stream);
  aclrtMemcpy2d(second, 3, first, 2, 2, 2, ACL_MEMCPY_DEVICE_TO_DEVICE);
  aclrtMemcpyAsync(host, 6, second, 6, ACL_MEMCPY_DEVICE_TO_HOST, stream);
  EXPECT_EQ(aclrtSynchronizeStream(stream), ACL_SUCCESS);
  EXPECT_EQ(std::string(static_cast<char*>(host), 6), "ab.cd.");

  size_t free = 0;
  size_t total = 0;
  aclrtGetMemInfo(ACL_HBM_MEM, &free, &total);
  EXPECT_LT(free, total);
  EXPECT_EQ(aclrtFree(first) | aclrtFree(second) | aclrtFreeHost(host), ACL_SUCCESS);
  aclrtGetMemInfo(ACL_HBM_MEM, &free, &total);
  EXPECT_EQ(free, total);
  EXPECT_EQ(session.exit_status(), sim::kExitFine);
}

TEST_F(Acl, ACopyPastAnAllocationCopiesNothing) {
  std::vector<char> host(128, 'x');
  void* device = DeviceBytes(64);
  aclrtMemset(device, 64, 0, 64);
  EXPECT_THAT(Failure(aclrtMemcpy(host.data(), 128, device, 128, ACL_MEMCPY_DEVICE_TO_HOST)),
              AllOf(HasSubstr("error out_of_bounds: aclrtMemcpy: the source, 128 B"),
                    HasSubstr("runs past the end")));
  EXPECT_EQ(host[0], 'x');
  EXPECT_THAT(aclGetRecentErrMsg(), HasSubstr("aclrtMemcpy"));
  EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), ACL_ERROR_INVALID_PARAM);
  EXPECT_THAT(Failure(aclrtMemset(device, 65, 0, 65)), HasSubstr("the destination, 65 B"));
  EXPECT_THAT(Failure(aclrtMemcpy(device, 8, host.data(), 16, ACL_MEMCPY_HOST_TO_DEVICE)),
              HasSubstr("16 B do not fit a destination of 8 B"));

  void* pinned = nullptr;
  aclrtMallocHost(&pinned, 32);
  EXPECT_THAT(Failure(aclrtMemcpy(pinned, 64, device, 64, ACL_MEMCPY_DEVICE_TO_HOST)),
              HasSubstr("runs past the end"));
  aclrtFreeHost(pinned);
}

TEST_F(Acl, FreedMemoryAndHandlesStayInvalid) {
  void* device = DeviceBytes(64);
  aclrtFree(device);
  EXPECT_THAT(Failure(aclrtMemset(device, 8, 0, 8)), HasSubstr("no live allocation"));
  EXPECT_THAT(Failure(aclrtFree(device)), HasSubstr("aclrtFree"));
  aclrtStream stream = nullptr;
  aclrtCreateStream(&stream);
  aclrtDestroyStream(stream);
  EXPECT_THAT(Failure(aclrtSynchronizeStream(stream)), HasSubstr("the stream was never created"));
  EXPECT_THAT(Failure(aclrtCreateStream(nullptr)), HasSubstr("is null"));
}

TEST_F(Acl, AProgramMayProbeForDevicesAndMemory) {
  void* pointer = &session;
  EXPECT_EQ(aclrtSetDevice(0), ACL_SUCCESS);
  EXPECT_EQ(aclrtSetDevice(8), ACL_ERROR_RT_INVALID_DEVICEID);
  EXPECT_EQ(aclrtMalloc(&pointer, size_t{1} << 50, ACL_MEM_MALLOC_HUGE_FIRST),
            ACL_ERROR_RT_MEMORY_ALLOCATION);
  EXPECT_EQ(pointer, nullptr);
  aclrtGetHardwareSyncAddr(&pointer);
  EXPECT_NE(pointer, nullptr);
  aclrtContext made = nullptr;
  aclrtContext current = nullptr;
  aclrtCreateContext(&made, 0);
  aclrtGetCurrentContext(&current);
  EXPECT_EQ(current, made);
  EXPECT_EQ(aclrtDestroyContext(made), ACL_SUCCESS);
  EXPECT_EQ(session.exit_status(), sim::kExitFine);
}

TEST_F(Acl, EventsMeasureSimulatedTime) {
  aclrtEvent start = nullptr;
  aclrtEvent end = nullptr;
  aclrtCreateEvent(&start);
  aclrtCreateEventWithFlag(&end, ACL_EVENT_TIME_LINE);
  Launch([] {});
  aclrtRecordEvent(start, nullptr);
  Launch([] { core::SpendOperations(100000); });
  float ms = 0;
  EXPECT_THAT(Failure(aclrtEventElapsedTime(&ms, start, end)), HasSubstr("not recorded"));
  EXPECT_THAT(Failure(aclrtStreamWaitEvent(nullptr, end)), HasSubstr("not recorded"));
  aclrtRecordEvent(end, nullptr);
  ASSERT_EQ(aclrtEventElapsedTime(&ms, start, end), ACL_SUCCESS);
  const sim::Device& device = session.device();
  EXPECT_FLOAT_EQ(ms * 1000, device.platform().Microseconds(device.launches()[1].cycles));
}

TEST_F(Acl, APrefetchBringsItsBytesIntoL2) {
  const auto time_of_load = [&](size_t prefetched) {
    auto* words = static_cast<int32_t*>(DeviceBytes(1024));
    aclrtMemset(words, 1024, 0, 1024);
    EXPECT_EQ(aclrtCmoAsync(words, prefetched, ACL_RT_CMO_TYPE_PREFETCH, nullptr), ACL_SUCCESS);
    Launch([=] {
      AscendC::GlobalTensor<int32_t> tensor;
      tensor.SetGlobalBuffer(words);
      tensor.GetValue(128);
    });
    aclrtSynchronizeDevice();
    return session.device().launches().back().cycles;
  };
  const models::Cycles hit = time_of_load(1024);
  EXPECT_GT(time_of_load(512), hit + session.device().platform().hbm.latency_cycles);
  EXPECT_THAT(Failure(aclrtCmoAsync(DeviceBytes(64), 4096, ACL_RT_CMO_TYPE_PREFETCH, nullptr)),
              HasSubstr("past the end"));
}

TEST_F(Acl, GmAllocSharesMemoryWithKernels) {
  auto* words = static_cast<int32_t*>(AscendC::GmAlloc(64));
  words[1] = 21;
  Launch([&] { AscendC::WriteGmByPassDCache(words, 2 * AscendC::ReadGmByPassDCache(words + 1)); });
  EXPECT_EQ(words[0], 42);
  EXPECT_EQ(words[2], 0);
  AscendC::GmFree(words);
  EXPECT_EQ(session.device().allocated_bytes(), 0);
  EXPECT_EQ(session.exit_status(), sim::kExitFine);
}

TEST(AclTimingOnly, ReadingUncomputedResultsStopsTheProgram) {
  sim::Session session({.device = {.timing_only = true}, .quiet = true});
  float host[8] = {};
  void* input = DeviceBytes(32);
  void* output = DeviceBytes(32);
  aclrtMemset(input, 32, 0, 32);
  Launch([&] {
    AscendC::GlobalTensor<float> tensor;
    tensor.SetGlobalBuffer(static_cast<float*>(output));
    AscendC::InitOutput(tensor, 8, 1.0F);
  });
  EXPECT_EQ(aclrtMemcpy(host, 32, input, 32, ACL_MEMCPY_DEVICE_TO_HOST), ACL_SUCCESS);
  EXPECT_THROW(aclrtMemcpy(host, 32, output, 32, ACL_MEMCPY_DEVICE_TO_HOST), InputError);
  EXPECT_THROW(AscendC::GmAlloc(32), InputError);
}

TEST(HostFloats, RoundToNearestEven) {
  EXPECT_EQ(aclFloatToFloat16(-2.0F), 0xc000);
  EXPECT_EQ(aclFloat16ToFloat(0x3555), 0.333251953125F);
  EXPECT_EQ(float{::op::fp16_t(2049)}, 2048);
  EXPECT_EQ(float{::op::fp16_t(INT32_MAX)}, 65504);
  EXPECT_EQ(float{::op::fp16_t(-70000)}, -65504);
  EXPECT_EQ(float{::op::bfloat16(259.0)}, 260);
  EXPECT_EQ(float{::op::bfloat16(0x4040, ::op::bfloat16::from_bits())}, 3);
}

TEST(DeviceInfo, FollowsThePlatformOfTheRun) {
  int64_t value = 0;
  const auto info = [&](int attribute) {
    return aclrtGetDeviceInfo(0, static_cast<aclrtDevAttr>(attribute), &value) == ACL_SUCCESS
               ? value
               : -1;
  };
  {
    const sim::Session session({.platform = "Ascend910B3"});
    EXPECT_EQ(info(101), 20);
    EXPECT_EQ(info(201), 40);
    EXPECT_EQ(info(202), 0);
    EXPECT_EQ(info(302), 192 << 20);
    EXPECT_EQ(info(402), -1);
    EXPECT_EQ(aclrtGetDeviceInfo(99, ACL_DEV_ATTR_NPU_ARCH, &value), ACL_ERROR_RT_INVALID_DEVICEID);
  }
  const sim::Session session({.platform = k3510});
  EXPECT_EQ(info(202), 32);
  EXPECT_EQ(info(204), 216 << 10);
  EXPECT_EQ(info(208), 65535);
  EXPECT_EQ(info(209), 2048);
  EXPECT_EQ(info(601), 3510);
}

TEST(PlatformQuery, FollowsThePlatformOfTheRun) {
  using namespace platform_ascendc;
  PlatformAscendC platform = *PlatformAscendCManager::GetInstance();
  const auto bytes = [&](CoreMemType memory) {
    uint64_t size = 0;
    platform.GetCoreMemSize(memory, size);
    return size;
  };
  {
    const sim::Session session({.platform = "Ascend910B3"});
    EXPECT_STREQ(aclrtGetSocName(), "Ascend910B3");
    EXPECT_EQ(platform.GetCoreNumAic(), 20);
    EXPECT_EQ(platform.GetCoreNumAiv(), 40);
    EXPECT_EQ(platform.GetSocVersion(), SocVersion::ASCEND910B);
    EXPECT_EQ(bytes(CoreMemType::UB), 192 * 1024 - 256);
    EXPECT_EQ(bytes(CoreMemType::L2), 192 << 20);
    EXPECT_EQ(platform.CalcTschNumBlocks(39, 20, 40), 20);
    EXPECT_EQ(platform.CalcTschNumBlocks(41, 20, 40), 0);
  }
  const sim::Session session({.platform = k3510});
  EXPECT_EQ(platform.GetCurNpuArch(), NpuArch::DAV_3510);
  EXPECT_EQ(bytes(CoreMemType::L0_C), 256 * 1024);
  platform.ReserveLocalMemory(ReservedSize::RESERVED_SIZE_16K);
  EXPECT_EQ(bytes(CoreMemType::UB), (248 - 16) * 1024);
}

BEGIN_TILING_DATA_DEF(InnerTiling)
TILING_DATA_FIELD_DEF(uint32_t, depth);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(OuterTiling)
TILING_DATA_FIELD_DEF(uint8_t, mode);
TILING_DATA_FIELD_DEF_ARR(uint32_t, 2, sizes);
TILING_DATA_FIELD_DEF_STRUCT(InnerTiling, inner);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(Outer, OuterTiling)

TEST_F(Acl, TilingDataHasTheBytesOfAPlainStruct) {
  const uint32_t sizes[] = {10, 20};
  OuterTiling tiling;
  tiling.set_mode(3);
  tiling.set_sizes(sizes);
  tiling.inner.set_depth(30);
  uint32_t words[6] = {};
  ASSERT_EQ(tiling.GetDataSize(), sizeof(words));
  tiling.SaveToBuffer(words, sizeof(words));
  EXPECT_EQ(words[0] & 0xff, tiling.get_mode());
  EXPECT_EQ(words[2], 20);
  EXPECT_EQ(words[4], 30);
  tiling.SaveToBuffer(words, 8);
  EXPECT_THAT(Summarize(session.device().findings().all()), HasSubstr("SaveToBuffer: 24 B"));
}

}  // namespace
}  // namespace aicsim::test
