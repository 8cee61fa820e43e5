// What the tests of the framework calls share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>
#include <string>
#include <vector>

#include "kernel_operator.h"
#include "tests/support/test_device.h"

namespace aicsim::test {

using models::KernelType;
using testing::HasSubstr;

template <class T>
AscendC::GlobalTensor<T> Global(T* pointer, uint64_t count = 0) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(pointer, count);
  return tensor;
}

template <class T>
std::vector<T> Ascending(size_t count) {
  std::vector<T> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

class Kernel : public testing::Test {
 protected:
  std::string Findings(const std::function<void()>& body, KernelType type = KernelType::kVector,
                       uint32_t blocks = 1) {
    return Summarize(device.FindingsOf(type, body, blocks));
  }

  TestDevice device;
};

}  // namespace aicsim::test
