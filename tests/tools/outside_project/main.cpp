// Plain C++, built by the project's own compiler.
#include <array>
#include <cstdio>
#include <numeric>

#include "acl/acl.h"
#include "scale.h"

int main() {
  std::array<float, kBlocks * kPerBlock> values;
  std::iota(values.begin(), values.end(), 0.0f);
  constexpr size_t kBytes = sizeof(values);

  void* data = nullptr;
  aclrtSetDevice(0);
  aclrtMalloc(&data, kBytes, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemcpy(data, kBytes, values.data(), kBytes, ACL_MEMCPY_HOST_TO_DEVICE);
  Scale(static_cast<uint8_t*>(data), nullptr);
  aclrtSynchronizeDevice();
  aclrtMemcpy(values.data(), kBytes, data, kBytes, ACL_MEMCPY_DEVICE_TO_HOST);
  aclrtFree(data);

  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i] != FACTOR * static_cast<float>(i)) {
      std::printf("element %zu is %g\n", i, values[i]);
      return 1;
    }
  }
  return 0;
}
