// A device with the conveniences that tests share. Kernels are lambdas, so no driver is needed.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/runtime/device.h"

namespace aicsim::test {

inline constexpr const char* k2201 = "Ascend910B1";
inline constexpr const char* k3510 = "Ascend950PR_9589";

class TestDevice : public sim::Device {
 public:
  explicit TestDevice(const std::string& platform = k2201,
                      const std::vector<std::string>& overrides = {},
                      sim::DeviceOptions options = {});

  template <class T>
  T* Upload(const std::vector<T>& values) {
    auto* pointer = static_cast<T*>(Allocate(values.size() * sizeof(T)));
    CopyToDevice(pointer, values.data(), values.size() * sizeof(T));
    return pointer;
  }

  template <class T>
  static std::vector<T> Download(const T* pointer, size_t count) {
    return {pointer, pointer + count};
  }

  // Both run `body` on every core of the launch. Run fails the test on any finding.
  sim::LaunchProfile Run(models::KernelType type, const std::function<void()>& body,
                         uint32_t blocks = 1);
  std::vector<models::Finding> FindingsOf(models::KernelType type,
                                          const std::function<void()>& body, uint32_t blocks = 1);

  sim::LaunchProfile RunVector(const std::function<void()>& body, uint32_t blocks = 1) {
    return Run(models::KernelType::kVector, body, blocks);
  }
  sim::LaunchProfile RunCube(const std::function<void()>& body, uint32_t blocks = 1) {
    return Run(models::KernelType::kCube, body, blocks);
  }
};

// One line per finding: "error race: message".
std::string Summarize(const std::vector<models::Finding>& findings);

}  // namespace aicsim::test
