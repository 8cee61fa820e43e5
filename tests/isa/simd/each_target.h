// Runs a test body once for each SIMD target that this host has.
#pragma once

#include "isa/simd/targets.h"
// The targets must be chosen first.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <functional>

namespace aicsim::test {

inline void ForEachSimdTarget(const std::function<void()>& body) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    body();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace aicsim::test
