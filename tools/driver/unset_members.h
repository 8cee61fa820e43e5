// `x = T(n)`, where the constructor leaves a member unset. The vendor's optimiser drops the store
// of an undefined value, so x keeps that member, and tile libraries rely on it.
#pragma once

#include <llvm/IR/Function.h>

namespace aicsim::driver {

// Leaves such members out of the copy. It comes before FillLocals, which would give them a value.
void SkipUnsetMembers(llvm::Function& function);

}  // namespace aicsim::driver
