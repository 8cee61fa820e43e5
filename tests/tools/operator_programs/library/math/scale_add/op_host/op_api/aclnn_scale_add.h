// A hand-written layer: one function has the generated signature, and one has not.
#pragma once

#include "aclnn/aclnn_base.h"

extern "C" {

aclnnStatus aclnnScaleAddGetWorkspaceSize(const aclTensor* self,
                                          /* Or null (as in x * scale). */ const aclTensor* other,
                                          double scale, aclTensor* out, uint64_t* workspaceSize,
                                          aclOpExecutor** executor);
aclnnStatus aclnnScaleAdd(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                          aclrtStream stream);

aclnnStatus aclnnScaleAsHalfGetWorkspaceSize(const aclTensor* self, aclTensor* out,
                                             uint64_t* workspaceSize, aclOpExecutor** executor);
aclnnStatus aclnnScaleAsHalf(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                             aclrtStream stream);
}
