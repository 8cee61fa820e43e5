// The times that a case can state, under the names that the vendor's profiler gives them.
#pragma once

#include <span>

#include "models/platform/platform.h"
#include "sim/profile/profile.h"

namespace aicsim::validate {

struct Figure {
  enum class Kind : uint8_t { kTask, kSlowestCore, kMeanCore, kPipe, kFirstLaunch };

  const char* name;
  Kind kind;
  isa::CoreKind core = isa::CoreKind::kCube;
  isa::Pipe pipe = isa::Pipe::kScalar;

  double Microseconds(const sim::LaunchProfile& launch, const models::Platform& platform) const;
};

// A case is judged by the first of these that it states.
std::span<const Figure> Figures();

}  // namespace aicsim::validate
