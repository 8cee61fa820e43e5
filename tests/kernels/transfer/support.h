// Tensors at fixed addresses, and a way to see which bytes a call leaves in an on-chip memory.
#pragma once

#include <gtest/gtest.h>

#include <numeric>

#include "kernels/api/ascendc/transfer/api.h"
#include "tests/support/test_device.h"

namespace aicsim::test {

template <class T>
AscendC::GlobalTensor<T> Global(void* pointer) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(static_cast<T*>(pointer));
  return tensor;
}

template <class T>
AscendC::LocalTensor<T> Local(AscendC::TPosition position, uint32_t address = 0) {
  return AscendC::LocalTensor<T>(
      {.bufferAddr = address, .logicPos = static_cast<uint8_t>(position)});
}

// first, first + 1, ...
template <class T>
std::vector<T> Counting(size_t count, T first = 1) {
  std::vector<T> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

// The first `count` elements at `position` after `call` has run on zeros.
template <class T>
std::vector<T> LeftIn(TestDevice& device, AscendC::TPosition position, uint32_t count,
                      const std::function<void(const AscendC::LocalTensor<T>&)>& call) {
  T* out = device.Upload(std::vector<T>(count));
  const auto local = Local<T>(position);
  const bool in_ub = position == AscendC::TPosition::VECIN;
  // 3510 has no path from L1 to GM.
  const bool through_ub = !in_ub && device.platform().architecture == 3510;
  const auto ub = Local<T>(AscendC::TPosition::VECIN);
  device.Run(through_ub ? models::KernelType::kMix1To1
             : in_ub    ? models::KernelType::kVector
                        : models::KernelType::kCube,
             [&] {
               DataCopy(local, Global<T>(out), count);
               core::BarrierAll();
               call(local);
               core::BarrierAll();
               if (through_ub) {
                 DataCopy(ub, local, count);
                 ascendc::OnCubeCore() ? core::CrossCoreSetFlag(2, isa::Pipe::kMte1, 0)
                                       : core::CrossCoreWaitFlag(2, isa::Pipe::kMte3, 0);
               }
               DataCopy(Global<T>(out), through_ub ? ub : local, count);
             });
  return device.Download(out, count);
}

inline void ExpectFinding(TestDevice& device, models::KernelType type, const std::string& text,
                          const std::function<void()>& body) {
  const std::string findings = Summarize(device.FindingsOf(type, body));
  EXPECT_NE(findings.find(text), std::string::npos) << "no \"" << text << "\" in: " << findings;
}

}  // namespace aicsim::test
