// LLVM's optimiser and code generator.
#pragma once

#include "tools/driver/part.h"

namespace aicsim::driver {

// In a context of its own.
Part Clone(const Part& part);

void DropUnusedCode(Part& part);
void FoldConstants(Part& part);
// `level` is the number in -O.
void Optimise(Part& part, int level, bool vectorise);
std::string EmitObject(Part& part, int level);

}  // namespace aicsim::driver
