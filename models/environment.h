// What every module of a chip is built with: the platform, GM's bytes and their
// translation, the kernels' code, the clock, and the host's means of running instructions.
#pragma once

#include "isa/reg/function_cache.h"
#include "models/chip.h"
#include "models/core/executor.h"
#include "models/core/operation.h"
#include "models/memory/code_map.h"
#include "models/memory/translation.h"
#include "models/timebase.h"
#include "models/timing/vf/function_timer.h"

namespace aicsim::models {

struct Environment : ChipSurroundings {
  explicit Environment(const ChipSurroundings& surroundings)
      : ChipSurroundings(surroundings),
        timebase(platform),
        translation(platform, gm, start),
        code(platform.icache.fetch_bytes, static_cast<int>(platform.cube_cores) * kCoresPerGroup),
        executor(gm, static_cast<int>(platform.cube_cores) * kCoresPerGroup, threads, timing_only) {
  }

  Timebase timebase;
  Translation translation;
  CodeMap code;
  Executor executor;
  OperationPool operations;
  isa::reg::FunctionCache functions;
  vf::FunctionTimer function_timer{platform};
};

}  // namespace aicsim::models
