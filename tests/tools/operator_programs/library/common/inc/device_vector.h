// Floats on the device, and views of them.
#pragma once

#include <cstdio>
#include <vector>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"

inline void* Allocate(size_t bytes) {
  void* device = nullptr;
  if (bytes != 0) aclrtMalloc(&device, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
  return device;
}

// Starts as 0, 1, 2 and so on.
struct DeviceVector {
  explicit DeviceVector(size_t count) : values(count), device(Allocate(bytes())) {
    for (size_t i = 0; i < count; ++i) values[i] = static_cast<float>(i);
    aclrtMemcpy(device, bytes(), values.data(), bytes(), ACL_MEMCPY_HOST_TO_DEVICE);
  }

  size_t bytes() const { return values.size() * sizeof(float); }

  aclTensor* View(const std::vector<int64_t>& shape, const std::vector<int64_t>& strides = {},
                  int64_t offset = 0, aclDataType type = ACL_FLOAT) const {
    return aclCreateTensor(shape.data(), shape.size(), type,
                           strides.empty() ? nullptr : strides.data(), offset, ACL_FORMAT_ND,
                           shape.data(), shape.size(), device);
  }

  void Print() {
    aclrtSynchronizeDevice();
    aclrtMemcpy(values.data(), bytes(), device, bytes(), ACL_MEMCPY_DEVICE_TO_HOST);
    for (const float value : values) std::printf("%g ", value);
    std::puts("");
  }

  std::vector<float> values;
  void* device;
};
