// Runs the matmul built-in as the command line does.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "isa/errors.h"
#include "kernels/builtin/builtin.h"
#include "sim/io/summary.h"
#include "sim/io/user_text.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test_device.h"

namespace aicsim::test {

struct MatmulRun {
  sim::LaunchProfile launch;
  std::string notes;

  uint64_t read() const { return launch.Bytes(isa::Memory::kGm, isa::Memory::kL1); }
  uint64_t written() const { return launch.Bytes(isa::Memory::kL0c, isa::Memory::kGm); }
};

// Fails the test on any finding and, unless the run is timing-only, on a result that is not
// Eigen's.
inline MatmulRun RunMatmul(const std::string& keys, const std::string& platform = k2201,
                           const std::vector<std::string>& overrides = {},
                           bool timing_only = false) {
  SCOPED_TRACE("aicsim run matmul " + keys + " --platform " + platform);
  sim::Session session({.platform = platform,
                        .overrides = overrides,
                        .device = {.timing_only = timing_only, .threads = 1},
                        .quiet = true});
  builtin::RunBuiltin(builtin::FindBuiltin("matmul"), {sim::Split(keys, " ")}, session);
  EXPECT_EQ(sim::FindingsText(session.device().findings().all()), "");
  if (!timing_only) {
    const sim::Check check = session.record().check.value_or(sim::Check{false, 0, "no check"});
    EXPECT_TRUE(check.passed) << check.detail;
  }
  return {session.device().launches().at(0), sim::Join(session.record().notes, "\n")};
}

inline MatmulRun TimeMatmul(const std::string& keys, const std::string& platform = k2201,
                            const std::vector<std::string>& overrides = {}) {
  return RunMatmul(keys, platform, overrides, true);
}

inline std::string RefusalOf(const std::string& keys, const std::string& platform = k2201) {
  return Refusal([&] { TimeMatmul(keys, platform); });
}

}  // namespace aicsim::test
