// What the tuner prints.
#pragma once

#include <string>

#include "sim/runtime/session.h"
#include "tools/tune/search.h"
#include "tools/tune/space.h"

namespace aicsim::tune {

// The best `keep`, beside the baseline and the roofline.
std::string Ranking(const Space& space, const SearchResult& result, size_t keep,
                    const models::Platform& platform);

// For a shell.
std::string RunCommand(const Candidate& candidate, const sim::SessionOptions& options);

// The declarations to paste into the CATLASS example of the same template.
std::string CatlassDeclarations(const Candidate& candidate);

}  // namespace aicsim::tune
