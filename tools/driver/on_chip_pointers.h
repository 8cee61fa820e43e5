// A pointer into an on-chip memory is a plain offset, as on the chip, so all arithmetic on it is
// right. But the start of UB then looks like a null pointer, and only its origin tells them apart:
// the front end marks each pointer that is made from a number, and the marks outlast the optimiser.
#pragma once

#include <llvm/IR/Instruction.h>

#include "tools/driver/part.h"

namespace aicsim::driver {

// The function of sim/program/prelude.h that stands for such a cast.
inline constexpr const char* kOnChipMark = "aicsim_on_chip";
// And the one that stands for a read of a pointer whose declaration names GM.
inline constexpr const char* kGmMark = "aicsim_in_gm";

// Drops those before the optimiser sees them, having noted the accesses that they lead to.
void TraceGmPointers(llvm::Module& module);

// Moves the arrays with a kArrayMark to their memories. It needs the front end's annotations.
void PlaceOnChipArrays(llvm::Module& module);

// Lets the optimiser treat a mark as the cast that it is.
void DescribeOnChipMark(llvm::Module& module);

// Turns the marks back into casts.
void DropOnChipMarks(llvm::Module& module);

// Drops the marks of optimised device code, having noted what they say of each access. Returns
// whether there were any.
bool TraceOnChipPointers(Part& part);

// After that: whether a small address in this pointer of an access is an offset into UB.
bool MayBeOffset(const Part& part, const llvm::Instruction& access, const llvm::Use& pointer);

}  // namespace aicsim::driver
