// How a host call fails. Programs seldom look at ACL's codes, so each failure is also a finding.
#pragma once

#include <string>

#include "acl/acl_base.h"
#include "isa/fault_kind.h"
#include "sim/runtime/session.h"

namespace aicsim::host {

// Records the failure and returns `code`.
aclError Fail(isa::FaultKind kind, const std::string& message,
              aclError code = ACL_ERROR_INVALID_PARAM);

// For a failure that a correct program may probe for: printed, but no finding.
aclError Decline(const std::string& message, aclError code);

aclError FailNull(const char* call);
aclError FailHandle(const char* call, const char* kind);

// Gives the host the code of a kernel's fault, which is a finding already.
aclError PassOn(const char* call, const std::optional<sim::StreamFault>& fault);

// The code of the last failure during `call`, or success.
aclError ResultOf(void (*call)());

// Returns use(runtime, stream), during the calling thread's turn.
template <class Use>
aclError OnStream(const char* call, const void* handle, Use&& use) {
  const auto runtime = sim::CurrentRuntime();
  sim::Stream* stream = runtime->FindStream(handle);
  return stream ? use(*runtime, *stream) : FailHandle(call, "stream");
}

// Queues a launch or a copy, unless a fault has stopped the stream.
aclError Enqueue(const char* call, const void* stream, sim::Work work);

template <class T, class Value>
aclError Return(const char* call, T* result, Value value) {
  if (result == nullptr) return FailNull(call);
  *result = value;
  return ACL_SUCCESS;
}

}  // namespace aicsim::host
