#include "sim/runtime/acl_errors.h"

#include <fmt/core.h>

#include <utility>

#include "acl/acl.h"

namespace aicsim::host {
namespace {

struct LastError {
  aclError code = ACL_SUCCESS;
  std::string message;
  bool unread = false;
};

thread_local LastError last_error;

// A kernel that hangs on a board is ended by a timeout.
aclError CodeOf(const sim::StreamFault& fault) {
  const bool hangs = fault.kind == isa::FaultKind::kDeadlock;
  if (fault.kernel_type == models::KernelType::kVector)
    return hangs ? ACL_ERROR_RT_VECTOR_CORE_TIMEOUT : ACL_ERROR_RT_VECTOR_CORE_EXCEPTION;
  return hangs ? ACL_ERROR_RT_AICORE_TIMEOUT : ACL_ERROR_RT_AICORE_EXCEPTION;
}

}  // namespace

aclError Fail(isa::FaultKind kind, const std::string& message, aclError code) {
  sim::CurrentRuntime()->device(0).findings().Add({.kind = kind,
                                                   .message = message,
                                                   .locations = {{sim::CurrentHostSite()}},
                                                   .core = "the host"});
  last_error = {code, message, true};
  return code;
}

aclError Decline(const std::string& message, aclError code) {
  fmt::print(stderr, "aicsim: {}\n", message);
  last_error = {code, message, true};
  return code;
}

aclError FailNull(const char* call) {
  return Fail(isa::FaultKind::kParameter, fmt::format("{}: a pointer argument is null", call));
}

aclError FailHandle(const char* call, const char* kind) {
  return Fail(isa::FaultKind::kParameter,
              fmt::format("{}: the {} was never created, or is destroyed", call, kind));
}

aclError PassOn(const char* call, const std::optional<sim::StreamFault>& fault) {
  if (!fault) return ACL_SUCCESS;
  last_error = {CodeOf(*fault), fmt::format("{}: {}", call, fault->message), true};
  return last_error.code;
}

aclError ResultOf(void (*call)()) {
  LastError earlier = std::exchange(last_error, {});
  call();
  const aclError code = last_error.code;
  if (code == ACL_SUCCESS) last_error = std::move(earlier);
  return code;
}

aclError Enqueue(const char* call, const void* stream, sim::Work work) {
  return OnStream(call, stream, [&](sim::Runtime& runtime, sim::Stream& found) {
    if (found.context.stopped_by) return PassOn(call, found.context.stopped_by);
    runtime.Enqueue(found, std::move(work));
    return ACL_SUCCESS;
  });
}

}  // namespace aicsim::host

using aicsim::host::last_error;

const char* aclGetRecentErrMsg() {
  return std::exchange(last_error.unread, false) ? last_error.message.c_str() : nullptr;
}

aclError aclrtPeekAtLastError(aclrtLastErrLevel /*level*/) { return last_error.code; }

aclError aclrtGetLastError(aclrtLastErrLevel /*level*/) {
  return std::exchange(last_error.code, ACL_SUCCESS);
}
