// Finds the loops that only wait for another core. The checker cannot tell from a run alone: a poll
// that succeeds at once looks like any unordered read.
#pragma once

#include <llvm/IR/Function.h>

#include <vector>

namespace aicsim::driver {

// The blocks of each optimised loop that can come round with nothing changed, so that only a write
// from outside can end it.
std::vector<llvm::BasicBlock*> SpinningBlocks(llvm::Function& function);

}  // namespace aicsim::driver
