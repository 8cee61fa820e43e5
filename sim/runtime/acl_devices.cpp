// ACL's devices and contexts.
#include <fmt/core.h>

#include "acl/acl.h"
#include "isa/flag_message.h"
#include "isa/float16.h"
#include "isa/operand.h"
#include "isa/simt/shape.h"
#include "sim/runtime/acl_errors.h"
#include "sim/runtime/launch_limits.h"
#include "sim/runtime/session.h"

namespace {

using namespace aicsim;
using host::Return;
using sim::CurrentRuntime;
using sim::Runtime;

aclError CheckDevice(const char* call, int32_t device) {
  if (device >= 0 && device < Runtime::kDeviceCount) return ACL_SUCCESS;
  return host::Decline(fmt::format("{}: there is no device {}; the simulated ones are 0 to {}",
                                   call, device, Runtime::kDeviceCount - 1),
                       ACL_ERROR_RT_INVALID_DEVICEID);
}

aclError Reset(const char* call, int32_t device, bool force) {
  if (const aclError error = CheckDevice(call, device)) return error;
  CurrentRuntime()->ResetDevice(device, force);
  return ACL_SUCCESS;
}

std::optional<int64_t> AttributeOf(const models::Platform& platform, aclrtDevAttr attribute) {
  const auto if_simt = [&](int64_t value) {
    return CapabilitiesOf(platform.arch()).vector.memory_based() ? 0 : value;
  };
  switch (attribute) {
    case ACL_DEV_ATTR_AICORE_CORE_NUM:
    case ACL_DEV_ATTR_CUBE_CORE_NUM:
      return platform.cores(isa::CoreKind::kCube);
    case ACL_DEV_ATTR_VECTOR_CORE_NUM:
      return platform.cores(isa::CoreKind::kVector);
    case ACL_DEV_ATTR_WARP_SIZE:
      return if_simt(isa::simt::kWarpSize);
    case ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE:
      return if_simt(sim::MostUbBesideThreads(platform));
    case ACL_DEV_ATTR_MAX_GRID_DIM_X:
    case ACL_DEV_ATTR_MAX_GRID_DIM_Y:
    case ACL_DEV_ATTR_MAX_GRID_DIM_Z:
    case ACL_DEV_ATTR_MAX_BLOCK_PER_GRID:
      return if_simt(sim::kMostBlocks);
    case ACL_DEV_ATTR_MAX_THREAD_PER_VECTOR_CORE:
    case ACL_DEV_ATTR_MAX_THREADS_PER_BLOCK:
    case ACL_DEV_ATTR_MAX_BLOCK_DIM_X:
    case ACL_DEV_ATTR_MAX_BLOCK_DIM_Y:
    case ACL_DEV_ATTR_MAX_BLOCK_DIM_Z:
      return if_simt(isa::simt::kMostThreads);
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE:
      return platform.memory_bytes[isa::Index(isa::Memory::kGm)];
    case ACL_DEV_ATTR_L2_CACHE_SIZE:
      return platform.l2_bytes;
    case ACL_DEV_ATTR_NPU_ARCH:
      return platform.architecture;
  }
  return std::nullopt;
}

}  // namespace

aclError aclInit(const char* /*configPath*/) {
  CurrentRuntime();
  return ACL_SUCCESS;
}

// The session outlives this call: it writes its results when the process ends.
aclError aclFinalize() {
  if (sim::Session::Current()) CurrentRuntime()->scheduler().FinishAll();
  return ACL_SUCCESS;
}

float aclFloat16ToFloat(aclFloat16 value) { return isa::F16ToFloat(value); }

aclFloat16 aclFloatToFloat16(float value) { return isa::FloatToF16(value); }

const char* aclrtGetSocName() { return sim::CurrentPlatform().name.c_str(); }

aclError aclrtSetDevice(int32_t deviceId) {
  if (const aclError error = CheckDevice(__func__, deviceId)) return error;
  CurrentRuntime()->SetDevice(deviceId);
  return ACL_SUCCESS;
}

aclError aclrtResetDevice(int32_t deviceId) { return Reset(__func__, deviceId, false); }

aclError aclrtResetDeviceForce(int32_t deviceId) { return Reset(__func__, deviceId, true); }

aclError aclrtGetDevice(int32_t* deviceId) {
  return Return(__func__, deviceId, CurrentRuntime()->current_device().id());
}

aclError aclrtGetDeviceCount(uint32_t* count) {
  return Return(__func__, count, Runtime::kDeviceCount);
}

aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t* value) {
  if (const aclError error = CheckDevice(__func__, static_cast<int32_t>(deviceId))) return error;
  if (const auto known = AttributeOf(sim::CurrentPlatform(), attr))
    return Return(__func__, value, *known);
  return host::Decline(
      fmt::format("{}: aicsim does not know attribute {}", __func__, static_cast<int>(attr)),
      ACL_ERROR_INVALID_PARAM);
}

aclError aclrtGetRunMode(aclrtRunMode* runMode) { return Return(__func__, runMode, ACL_HOST); }

aclError aclrtSynchronizeDevice() {
  const auto runtime = CurrentRuntime();
  return host::PassOn(__func__, runtime->Synchronize(runtime->current_device()));
}

aclError aclrtSynchronizeDeviceWithTimeout(int32_t /*timeout*/) { return aclrtSynchronizeDevice(); }

aclError aclrtGetHardwareSyncAddr(void** addr) {
  return Return(__func__, addr, reinterpret_cast<void*>(isa::kFlagAddress));
}

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
  if (const aclError error = CheckDevice(__func__, deviceId)) return error;
  if (context == nullptr) return host::FailNull(__func__);
  *context = CurrentRuntime()->CreateContext(deviceId);
  return ACL_SUCCESS;
}

aclError aclrtDestroyContext(aclrtContext context) {
  const auto runtime = CurrentRuntime();
  if (!runtime->FindContext(context)) return host::FailHandle(__func__, "context");
  runtime->DestroyContext(context);
  return ACL_SUCCESS;
}

aclError aclrtSetCurrentContext(aclrtContext context) {
  const auto runtime = CurrentRuntime();
  if (!runtime->FindContext(context)) return host::FailHandle(__func__, "context");
  runtime->SetCurrentContext(context);
  return ACL_SUCCESS;
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
  return Return(__func__, context, CurrentRuntime()->CurrentContextHandle());
}
