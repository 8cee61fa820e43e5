// How a host call fails. Programs seldom look at ACL's codes, so each failure is also a finding.
#pragma once

#include <string>

#include "acl/acl_base.h"
#include "isa/fault_kind.h"

namespace aicsim::host {

// Records the failure and returns `code`.
aclError Fail(isa::FaultKind kind, const std::string& message,
              aclError code = ACL_ERROR_INVALID_PARAM);

// For a failure that a correct program may probe for: printed, but no finding.
aclError Decline(const std::string& message, aclError code);

aclError FailNull(const char* call);

template <class T, class Value>
aclError Return(const char* call, T* result, Value value) {
  if (result == nullptr) return FailNull(call);
  *result = value;
  return ACL_SUCCESS;
}

}  // namespace aicsim::host
