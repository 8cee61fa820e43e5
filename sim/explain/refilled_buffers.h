// Names the buffers that advice on buffering is about, at the lines that declare them.
#pragma once

#include <set>
#include <string>

#include "sim/timeline/recording.h"

namespace aicsim::explain {

using Fillers = std::set<std::pair<isa::CoreKind, isa::Pipe>>;

// A sentence on the buffers that one of these pipes fills again and again for another pipe. Empty
// if there are none, as in a kernel that places its tensors by address.
std::string RefilledBuffers(const timeline::Launch& launch, const Fillers& fillers);

}  // namespace aicsim::explain
