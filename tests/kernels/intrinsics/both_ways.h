// What the tests of the copy and cube intrinsics share.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>

#include "kernels/api/ascendc/built_ins.h"
#include "tests/support/test_device.h"

namespace aicsim::test {

// An on-chip pointer from a literal offset.
template <class T>
T* At(uint64_t offset) {
  return reinterpret_cast<T*>(offset);
}

inline void Order(pipe_t first, pipe_t then) {
  set_flag(first, then, EVENT_ID0);
  wait_flag(first, then, EVENT_ID0);
}

inline void ExpectSameTimes(const sim::LaunchProfile& one, const sim::LaunchProfile& other,
                            std::initializer_list<isa::Pipe> pipes) {
  for (const isa::Pipe pipe : pipes) {
    EXPECT_GT(one.MeanBusy(pipe), 0) << Name(pipe);
    EXPECT_NEAR(one.MeanBusy(pipe), other.MeanBusy(pipe), 1e-6) << Name(pipe);
  }
}

}  // namespace aicsim::test
