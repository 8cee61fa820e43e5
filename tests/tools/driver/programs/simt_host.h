// Host plumbing for the SIMT test programs: arrays in GM, and cases that are run by name.
#pragma once

#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <vector>

#include "acl/acl.h"

template <class T>
struct Array {
  // Its elements stay unwritten.
  explicit Array(size_t count) : count(count) {
    aclrtMalloc(reinterpret_cast<void**>(&data), count * sizeof(T), ACL_MEM_MALLOC_HUGE_FIRST);
  }
  template <class Fill>
  Array(size_t count, Fill fill) : Array(count) {
    std::vector<T> values(count);
    for (size_t i = 0; i < count; ++i) values[i] = fill(static_cast<int>(i));
    aclrtMemcpy(data, count * sizeof(T), values.data(), count * sizeof(T),
                ACL_MEMCPY_HOST_TO_DEVICE);
  }

  // Prints the first element that differs.
  template <class Expected>
  void Expect(Expected expected) const {
    std::vector<T> values(count);
    aclrtSynchronizeDevice();
    aclrtMemcpy(values.data(), count * sizeof(T), data, count * sizeof(T),
                ACL_MEMCPY_DEVICE_TO_HOST);
    for (size_t i = 0; i < count; ++i) {
      const T wanted = expected(static_cast<int>(i));
      if (values[i] == wanted) continue;
      std::printf("wrong: element %zu is %f, not %f\n", i, double(values[i]), double(wanted));
      return;
    }
    std::puts("right");
  }

  T* data = nullptr;
  size_t count;
};

inline int Zero(int) { return 0; }
inline int Count(int i) { return i; }

struct Case {
  const char* name;
  void (*run)();
};
#define CASE(name) \
  Case { #name, name }

inline int RunCase(const char* name, std::initializer_list<Case> cases) {
  for (const Case& each : cases) {
    if (std::strcmp(each.name, name) != 0) continue;
    each.run();
    aclrtSynchronizeDevice();
    return 0;
  }
  return 1;
}
