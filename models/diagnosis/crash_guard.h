// Turns a trap in a kernel's own code into a return, so that it can be reported.
#pragma once

#include <csetjmp>
#include <csignal>
#include <cstdint>
#include <string>
#include <vector>

#include "models/diagnosis/source_sites.h"

namespace aicsim::models {

struct CrashLanding {
  sigjmp_buf jump;
  int signal = 0;
  uint64_t address = 0;
  SiteId site = kUnknownSite;

  std::string Describe() const;
};

// Catches traps while it lives, and gives the host's handlers back afterwards.
class CrashGuard {
 public:
  CrashGuard();
  ~CrashGuard();
  CrashGuard(const CrashGuard&) = delete;
  CrashGuard& operator=(const CrashGuard&) = delete;

  // Where this thread's next trap lands. With null it ends the process, as usual. Returns
  // where it would have landed.
  static CrashLanding* LandAt(CrashLanding* landing);

 private:
  stack_t host_stack_{};
};

}  // namespace aicsim::models
