// A __simd_vf__ function is a vector function however it is called.
#pragma once

#include <llvm/IR/Function.h>

namespace aicsim::driver {

inline constexpr const char* kVectorFunctionMark = "aicsim.simd_vf";

// Makes it begin a vector function on entry, and end that before it returns.
void MakeVectorScope(llvm::Function& function);

}  // namespace aicsim::driver
