// Finds the reads that only wait for another core. The checker cannot tell from a run alone: a poll
// that succeeds at once looks like any unordered read.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace aicsim::driver {

struct Poll {
  const llvm::DILocation* read;  // With the calls that lead to it from its loop.
  bool gives_up;                 // The loop also ends after some number of trips.
};

// A read polls if a loop's exit depends on its value, and the loop may come back to the same word
// with the same question.
std::vector<Poll> FindPolls(llvm::Module& module);

}  // namespace aicsim::driver
