// Each core's first transfer of a launch is late, and so are its others until that one is through.
#pragma once

#include <vector>

#include "models/observer.h"
#include "models/platform/platform.h"

namespace aicsim::models {

class FirstAccess {
 public:
  explicit FirstAccess(const Platform& platform)
      : platform_(platform), answers_(platform.cube_cores * kCoresPerGroup, -1) {}

  // When a transfer that the core offers at `start` may be sent. Calls come in order of time.
  Cycles Earliest(CoreId core, Cycles start) {
    Cycles& answer = answers_[core];
    if (answer < 0) {
      if (cores_begun_ == 0) first_transfer_ = start;
      answer = first_transfer_ +
               platform_.FromNanoseconds(platform_.gm.first_access_ns +
                                         platform_.gm.first_access_core_ns * cores_begun_++);
    }
    return std::max(answer, start);
  }

 private:
  const Platform& platform_;
  std::vector<Cycles> answers_;  // By core; negative until its first transfer.
  Cycles first_transfer_ = 0;    // Of any core.
  int cores_begun_ = 0;
};

}  // namespace aicsim::models
