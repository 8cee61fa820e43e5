// A host program of a few scripts on two streams. It is fully synchronised but for a few random
// omissions, of which some matter.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/sim/schedules/script.h"

namespace aicsim::test {

struct Job {
  struct Launch {
    Script script;
    int stream = 0;
    bool follows_event = false;  // It waits for all earlier launches of the other stream.
  };

  std::array<std::optional<uint32_t>, kGmSlots> inputs;  // The host leaves the others as they come.
  std::vector<Launch> launches;
};

Job RandomJob(uint32_t seed);
std::string Listing(const Job& job);

}  // namespace aicsim::test
