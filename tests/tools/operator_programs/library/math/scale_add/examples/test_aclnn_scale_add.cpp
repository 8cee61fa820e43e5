// The argument names what to try.
#include <string>

#include "../../../common/inc/device_vector.h"
#include "aclnn_scale_add_v2.h"
#include "aclnnop/aclnn_scale_add.h"

namespace {

uint64_t bytes = 0;
aclOpExecutor* executor = nullptr;
aclrtStream stream = nullptr;

bool Succeeds(aclnnStatus status) {
  if (status != ACLNN_SUCCESS) std::printf("%d %s\n", status, aclGetRecentErrMsg());
  return status == ACLNN_SUCCESS;
}

void Launch(aclrtStream on = stream) {
  Succeeds(aclnnScaleAdd(Allocate(bytes), bytes, executor, on));
}

void ScaleAdd(const aclTensor* x, const aclTensor* y, aclTensor* z, aclrtStream on = stream) {
  if (Succeeds(aclnnScaleAddGetWorkspaceSize(x, y, 10, z, &bytes, &executor))) Launch(on);
}

}  // namespace

int main(int /*count*/, char** arguments) {
  aclInit(nullptr);
  aclrtCreateStream(&stream);
  const std::string what = arguments[1];
  DeviceVector in(16), out(16);
  aclTensor* x = in.View({8});
  aclTensor* z = out.View({8});
  if (what == "offset") ScaleAdd(x, in.View({8}, {1}, 8), z);
  if (what == "strides")
    ScaleAdd(in.View({4, 2}, {1, 4}), in.View({8}, {0}, 3), out.View({8}, {2}, 1));
  if (what == "chain" || what == "race") {
    ScaleAdd(x, nullptr, z);
    ScaleAdd(out.View({8}, {-1}, 7), nullptr, out.View({8}, {1}, 8),
             what == "race" ? nullptr : stream);
  }
  if (what == "version") {
    char sign[] = "abs";
    Succeeds(aclnnScaleAddV2GetWorkspaceSize(x, nullptr, -2, sign, z, &bytes, &executor));
    Succeeds(aclnnScaleAddV2(Allocate(bytes), bytes, executor, stream));
  }
  if (what == "repeat") {
    aclnnScaleAddGetWorkspaceSize(x, nullptr, 10, z, &bytes, &executor);
    aclSetAclOpExecutorRepeatable(executor);
    Launch();
    aclSetOutputTensorAddr(executor, 0, z, static_cast<float*>(out.device) + 8);
    Launch();
    Succeeds(aclDestroyAclOpExecutor(executor));
  }
  if (what == "empty") ScaleAdd(in.View({0}), nullptr, out.View({0}));
  if (what == "null") ScaleAdd(nullptr, nullptr, z);
  if (what == "type") ScaleAdd(in.View({8}, {}, 0, ACL_INT32), nullptr, z);
  if (what == "tiling") ScaleAdd(in.View({7}), nullptr, out.View({7}));
  if (what == "outside") ScaleAdd(in.View({8}, {3}), nullptr, z);
  if (what == "broadcast") ScaleAdd(x, nullptr, out.View({8}, {0}));
  if (what == "destroyed") {
    aclDestroyTensor(x);
    ScaleAdd(x, nullptr, z);
  }
  if (what == "twice") {
    ScaleAdd(x, nullptr, z);
    Launch();
  }
  if (what == "workspace") {
    aclnnScaleAddGetWorkspaceSize(in.View({8}, {2}), nullptr, 10, z, &bytes, &executor);
    bytes -= 1;
    Launch();
  }
  out.Print();
}
