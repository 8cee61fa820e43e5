// Keeps the accesses of SIMT threads inside the arrays that they name.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>

namespace aicsim::driver {

// For each access that provably starts from one local, static or shared array.
void CheckArrayBounds(llvm::Function& function,
                      llvm::function_ref<llvm::Constant*(const llvm::DILocation*)> line_of);

}  // namespace aicsim::driver
