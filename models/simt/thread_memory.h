// Which memory a thread may reach. A site asks once, and then checks its addresses itself.
#pragma once

#include "models/environment.h"
#include "models/simt/stretch.h"
#include "models/simt/thread_call.h"

namespace aicsim::models {

struct ThreadMemory {
  const ThreadCall& call;
  const isa::Memories& memories;
  Environment& environment;
  const Event& event;
  Findings& findings;

  // Opens the site to all that is like `address`, and returns that address on the host. Adds a
  // finding for an overrun that the run can go on from; throws KernelFault for any other.
  uint64_t Reach(AicsimThreadSite& site, uint64_t address) const;
  void CheckAlignment(const Stretch& stretch) const;
};

}  // namespace aicsim::models
