#include "kernels/operator/aclnn/handles.h"

#include "aclnn/aclnn_base.h"
#include "sim/runtime/acl_errors.h"

namespace aicsim::aclnn {

aclnnStatus Report(const char* call, const InputError& error) {
  const auto* failure = dynamic_cast<const Failure*>(&error);
  return host::Fail(isa::FaultKind::kParameter, fmt::format("{}: {}", call, error.what()),
                    failure ? failure->status : ACLNN_ERR_PARAM_INVALID);
}

std::recursive_mutex& Lock() {
  static auto* lock = new std::recursive_mutex;
  return *lock;
}

}  // namespace aicsim::aclnn

// An operator is loaded by its first call, and stays for the life of the process.
aclnnStatus aclnnInit(const char* /*configPath*/) { return ACLNN_SUCCESS; }
aclnnStatus aclnnFinalize() { return ACLNN_SUCCESS; }
