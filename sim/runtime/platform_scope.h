// Lets host code tile for a platform that no Session has.
#pragma once

#include "models/platform/platform.h"

namespace aicsim::sim {

// While it lives, CurrentPlatform gives this thread `platform`.
class PlatformScope {
 public:
  explicit PlatformScope(const models::Platform& platform);
  ~PlatformScope();
  PlatformScope(const PlatformScope&) = delete;
  PlatformScope& operator=(const PlatformScope&) = delete;

  // Null outside every scope.
  static const models::Platform* Current();

 private:
  const models::Platform* outer_;
};

}  // namespace aicsim::sim
