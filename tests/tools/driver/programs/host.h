// Host plumbing for the driver's test programs.
#pragma once

#include <cstdint>
#include <cstdio>

#include "acl/acl.h"

constexpr size_t kBytes = 4096;

inline int64_t* Zeros() {
  void* memory = nullptr;
  aclrtMalloc(&memory, kBytes, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemset(memory, kBytes, 0, kBytes);
  return static_cast<int64_t*>(memory);
}

// Cores write a cache line each, so that none overwrites another's result.
constexpr int kLine = 16;

inline void Print(const int64_t* device, int lines = 1) {
  aclrtSynchronizeDevice();
  for (int i = 0; i < lines; ++i) {
    long long value = 0;
    aclrtMemcpy(&value, 8, device + i * kLine, 8, ACL_MEMCPY_DEVICE_TO_HOST);
    std::printf("%lld%c", value, i + 1 < lines ? ' ' : '\n');
  }
}
