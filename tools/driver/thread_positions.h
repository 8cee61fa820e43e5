// Makes threads say where they stand, so that the lanes of a warp meet as they would on the chip.
//
// This is done on the source's own branches and loops. The positions are then ordinary data, which
// the optimiser keeps right however it copies the code.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace aicsim::driver {

// The address of a field of aicsim_thread.
llvm::Value* ThreadField(llvm::IRBuilder<>& builder, size_t offset);

// See AicsimThreadPosition. The functions are all of a module's thread code.
void TrackPositions(llvm::ArrayRef<llvm::Function*> functions);

}  // namespace aicsim::driver
