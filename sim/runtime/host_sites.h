// Lines of the host's code. They come from its debug information, and only once a finding needs
// one.
#pragma once

#include "models/diagnosis/source_sites.h"

namespace aicsim::sim {

// Where a call into the runtime returns to. Null where that is not known.
using HostCaller = const void*;

// Both give kUnknownSite for code without line tables.
models::SiteId SiteOf(HostCaller caller);
// The calling thread's whole stack, also from a signal handler.
models::SiteId CurrentHostSite();

}  // namespace aicsim::sim
