// The scalar unit moves at most a word at a time, and has no C library to do it for a loop.
#pragma once

#include <llvm/IR/Function.h>

namespace aicsim::driver {

inline constexpr uint64_t kWordBytes = 8;

// Both come before the optimiser, which would count on the host's wide moves.

// No loop becomes a memcpy or a memset. Only a function that has had this inlines one that has.
void KeepCopyLoops(llvm::Function& function);
// A local array is filled on the stack, instead of being read from among the constants.
void KeepArrayInitialisers(llvm::Function& function);

}  // namespace aicsim::driver
