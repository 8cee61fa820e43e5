// ACL's device, contexts, streams and events.
#include <fmt/core.h>

#include <map>
#include <optional>

#include "acl/acl.h"
#include "isa/float16.h"
#include "isa/operand.h"
#include "sim/runtime/acl_errors.h"
#include "sim/runtime/session.h"

namespace {

using namespace aicsim;
using host::Return;
using isa::FaultKind;

enum class HandleKind : uint8_t { kContext, kStream, kEvent };

struct Handle {
  HandleKind kind;
  std::optional<double> recorded_us;
};

// Handles are numbers that are never used again, so that a destroyed one stays invalid.
std::map<void*, Handle> handles;
uintptr_t last_handle = 0;
aclrtContext current_context = nullptr;

aclError Create(const char* call, void** handle, HandleKind kind) {
  if (handle == nullptr) return host::FailNull(call);
  *handle = reinterpret_cast<void*>(++last_handle);
  handles[*handle] = {kind};
  return ACL_SUCCESS;
}

aclError Check(const char* call, void* handle, HandleKind kind) {
  const auto found = handles.find(handle);
  if (found != handles.end() && found->second.kind == kind) return ACL_SUCCESS;
  constexpr const char* kNames[] = {"context", "stream", "event"};
  return host::Fail(
      FaultKind::kParameter,
      fmt::format("{}: the {} was never created, or is destroyed", call, kNames[isa::Index(kind)]));
}

// Null is the default stream.
aclError CheckStream(const char* call, aclrtStream stream) {
  return stream == nullptr ? ACL_SUCCESS : Check(call, stream, HandleKind::kStream);
}

aclError CheckEventOnStream(const char* call, aclrtEvent event, aclrtStream stream) {
  const aclError error = CheckStream(call, stream);
  return error != ACL_SUCCESS ? error : Check(call, event, HandleKind::kEvent);
}

aclError Destroy(const char* call, void* handle, HandleKind kind) {
  const aclError error = Check(call, handle, kind);
  if (error == ACL_SUCCESS) handles.erase(handle);
  return error;
}

aclError CheckDevice(const char* call, int32_t device) {
  if (device == 0) return ACL_SUCCESS;
  return host::Decline(
      fmt::format("{}: there is no device {}; the simulated one is device 0", call, device),
      ACL_ERROR_RT_INVALID_DEVICEID);
}

}  // namespace

aclError aclInit(const char* /*configPath*/) {
  sim::CurrentDevice();
  return ACL_SUCCESS;
}

// The session outlives this call: it writes its results when the process ends.
aclError aclFinalize() { return ACL_SUCCESS; }

float aclFloat16ToFloat(aclFloat16 value) { return isa::F16ToFloat(value); }

aclFloat16 aclFloatToFloat16(float value) { return isa::FloatToF16(value); }

const char* aclrtGetSocName() { return sim::CurrentDevice().platform().name.c_str(); }

aclError aclrtSetDevice(int32_t deviceId) {
  sim::CurrentDevice();
  return CheckDevice(__func__, deviceId);
}

aclError aclrtResetDevice(int32_t deviceId) { return CheckDevice(__func__, deviceId); }

aclError aclrtGetDevice(int32_t* deviceId) { return Return(__func__, deviceId, 0); }

aclError aclrtGetDeviceCount(uint32_t* count) { return Return(__func__, count, 1); }

aclError aclrtGetRunMode(aclrtRunMode* runMode) { return Return(__func__, runMode, ACL_HOST); }

aclError aclrtSynchronizeDevice() { return ACL_SUCCESS; }

// Kernels only hand this to SetSyncBaseAddr. It lies in no allocation, so that a read of it faults.
aclError aclrtGetHardwareSyncAddr(void** addr) {
  return Return(__func__, addr, reinterpret_cast<void*>(isa::kGmBase - isa::kFractalBytes));
}

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
  if (const aclError error = CheckDevice(__func__, deviceId)) return error;
  if (const aclError error = Create(__func__, context, HandleKind::kContext)) return error;
  current_context = *context;
  return ACL_SUCCESS;
}

aclError aclrtDestroyContext(aclrtContext context) {
  if (context == current_context) current_context = nullptr;
  return Destroy(__func__, context, HandleKind::kContext);
}

aclError aclrtSetCurrentContext(aclrtContext context) {
  if (const aclError error = Check(__func__, context, HandleKind::kContext)) return error;
  current_context = context;
  return ACL_SUCCESS;
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
  if (current_context == nullptr) Create(__func__, &current_context, HandleKind::kContext);
  return Return(__func__, context, current_context);
}

aclError aclrtCreateStream(aclrtStream* stream) {
  return Create(__func__, stream, HandleKind::kStream);
}

aclError aclrtDestroyStream(aclrtStream stream) {
  return Destroy(__func__, stream, HandleKind::kStream);
}

aclError aclrtSynchronizeStream(aclrtStream stream) { return CheckStream(__func__, stream); }

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t /*timeout*/) {
  return CheckStream(__func__, stream);
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count,
                          aclrtMemcpyKind kind, aclrtStream stream) {
  if (const aclError error = CheckStream(__func__, stream)) return error;
  return aclrtMemcpy(dst, destMax, src, count, kind);
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count,
                          aclrtStream stream) {
  if (const aclError error = CheckStream(__func__, stream)) return error;
  return aclrtMemset(devPtr, maxCount, value, count);
}

aclError aclrtCreateEvent(aclrtEvent* event) { return Create(__func__, event, HandleKind::kEvent); }

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t /*flag*/) {
  return aclrtCreateEvent(event);
}

aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t /*flag*/) {
  return aclrtCreateEvent(event);
}

aclError aclrtDestroyEvent(aclrtEvent event) {
  return Destroy(__func__, event, HandleKind::kEvent);
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  if (const aclError error = CheckEventOnStream(__func__, event, stream)) return error;
  const sim::Device& device = sim::CurrentDevice();
  handles[event].recorded_us = device.platform().Microseconds(device.elapsed());
  return ACL_SUCCESS;
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  if (const aclError error = CheckEventOnStream(__func__, event, stream)) return error;
  handles[event].recorded_us.reset();
  return ACL_SUCCESS;
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  if (const aclError error = Check(__func__, event, HandleKind::kEvent)) return error;
  return Return(__func__, status,
                handles[event].recorded_us ? ACL_EVENT_RECORDED_STATUS_COMPLETE
                                           : ACL_EVENT_RECORDED_STATUS_NOT_READY);
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
  return Check(__func__, event, HandleKind::kEvent);
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  if (const aclError error = CheckEventOnStream(__func__, event, stream)) return error;
  if (handles[event].recorded_us) return ACL_SUCCESS;
  return host::Fail(FaultKind::kUnsupported,
                    "aclrtStreamWaitEvent: the event is not recorded yet, and streams run in the "
                    "order of the program");
}

aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
  for (aclrtEvent event : {startEvent, endEvent}) {
    if (const aclError error = Check(__func__, event, HandleKind::kEvent)) return error;
    if (!handles[event].recorded_us) {
      return host::Fail(FaultKind::kState, "aclrtEventElapsedTime: an event is not recorded");
    }
  }
  const double us = *handles[endEvent].recorded_us - *handles[startEvent].recorded_us;
  return Return(__func__, ms, static_cast<float>(us / 1000));
}
