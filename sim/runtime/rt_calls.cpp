// The runtime under ACL, here over it.
#include "acl/acl.h"
#include "isa/target.h"
#include "runtime/rt.h"
#include "sim/runtime/acl_errors.h"
#include "tiling/platform/platform_ascendc.h"

rtError_t rtGetC2cCtrlAddr(uint64_t* addr, uint32_t* len) {
  if (addr == nullptr || len == nullptr) return aicsim::host::FailNull(__func__);
  void* pointer = nullptr;
  const aclError error = aclrtGetHardwareSyncAddr(&pointer);
  *addr = reinterpret_cast<uintptr_t>(pointer);
  *len = aicsim::isa::kBlockBytes;
  return error;
}

rtError_t rtSetDevice(int32_t devId) { return aclrtSetDevice(devId); }
rtError_t rtDeviceReset(int32_t devId) { return aclrtResetDevice(devId); }

rtError_t rtGetAiCoreCount(uint32_t* aiCoreCnt) {
  return aicsim::host::Return(
      __func__, aiCoreCnt,
      platform_ascendc::PlatformAscendCManager::GetInstance()->GetCoreNumAic());
}

rtError_t rtStreamCreate(rtStream_t* stm, int32_t priority) {
  return aclrtCreateStreamWithConfig(stm, static_cast<uint32_t>(priority), 0);
}
rtError_t rtStreamDestroy(rtStream_t stm) { return aclrtDestroyStream(stm); }
rtError_t rtStreamSynchronize(rtStream_t stm) { return aclrtSynchronizeStream(stm); }
