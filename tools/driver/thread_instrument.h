// Adds to optimised thread code what models/simt/instrumentation.h describes.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>

#include "tools/driver/part.h"

namespace aicsim::driver {

// `line_of` gives an AicsimSourceLine, or a null pointer. `polls` tells whether one has a Poll.
void InstrumentThreadCode(llvm::Function& function, Part& part,
                          llvm::function_ref<llvm::Constant*(const llvm::DILocation*)> line_of,
                          llvm::function_ref<bool(const llvm::Constant*)> polls);

}  // namespace aicsim::driver
