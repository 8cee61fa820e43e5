// What C++ leaves undefined in a kernel's scalar code, made the same in every run: locals that
// nothing has set, and division by zero. None of it counts as the kernel's work.
#pragma once

#include <llvm/IR/Instructions.h>

namespace aicsim::driver {

// These two come before optimisation, which removes the pattern from a local that is set anyway.
void FillLocals(llvm::Function& function);
// The chip does not trap on a zero divisor, so the code divides by one. A mark keeps the divisor.
void GuardDivision(llvm::Instruction& division);

// These two recognise what is left of them afterwards.
bool FillsLocal(const llvm::Instruction& instruction);
// Null for any instruction but the mark of a division.
llvm::Value* MarkedDivisor(const llvm::Instruction& instruction);

}  // namespace aicsim::driver
