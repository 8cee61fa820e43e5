#include "../../../common/inc/device_vector.h"
#include "aclnnop/aclnn_shift_all.h"

int main() {
  DeviceVector first(4), second(6);
  const aclTensor* tensors[] = {first.View({4}), second.View({3}, {2})};
  aclTensorList* x = aclCreateTensorList(tensors, 2);
  double half = 0.5;
  aclScalar* amount = aclCreateScalar(&half, ACL_DOUBLE);
  const int64_t numbers[] = {3, 2};
  aclIntArray* counts = aclCreateIntArray(numbers, 2);

  uint64_t bytes = 0;
  aclOpExecutor* executor = nullptr;
  aclnnStatus status = aclnnShiftAllGetWorkspaceSize(x, amount, counts, &bytes, &executor);
  status |= aclDestroyTensorList(x) | aclDestroyScalar(amount) | aclDestroyIntArray(counts);
  status |= aclnnShiftAll(Allocate(bytes), bytes, executor, nullptr);
  first.Print();
  second.Print();
  return status != ACLNN_SUCCESS;
}
