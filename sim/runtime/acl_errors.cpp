#include "sim/runtime/acl_errors.h"

#include <fmt/core.h>

#include <utility>

#include "acl/acl.h"
#include "sim/runtime/session.h"

namespace aicsim::host {
namespace {

struct LastError {
  aclError code = ACL_SUCCESS;
  std::string message;
  bool unread = false;
};

thread_local LastError last_error;

}  // namespace

aclError Fail(isa::FaultKind kind, const std::string& message, aclError code) {
  models::Findings& findings = sim::CurrentDevice().findings();
  findings.BeginKernel("");
  findings.Add({.kind = kind, .message = message, .core = "the host"});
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

}  // namespace aicsim::host

using aicsim::host::last_error;

const char* aclGetRecentErrMsg() {
  return std::exchange(last_error.unread, false) ? last_error.message.c_str() : nullptr;
}

aclError aclrtGetLastError(aclrtLastErrLevel /*level*/) {
  return std::exchange(last_error.code, ACL_SUCCESS);
}
