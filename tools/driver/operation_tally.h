// Sorts a kernel's LLVM instructions into the scalar unit's classes of operation.
#pragma once

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/IntrinsicInst.h>

#include "models/timing/scalar_operations.h"
#include "tools/driver/own_memory.h"
#include "tools/driver/part.h"

namespace aicsim::driver {

bool IsCall(const llvm::Instruction& instruction);
bool IsFloatOperation(const llvm::Instruction& instruction);

// Follows one basic block, in order.
class OperationTally {
 public:
  OperationTally(Part& part, const OwnMemory& memory) : part_(part), memory_(memory) {}

  // Returns what the instruction adds only if its pointer turns out not to be a device's.
  models::ScalarOperations Add(const llvm::Instruction& instruction);
  // All since the last call. No load travels with one from before it.
  models::ScalarOperations Take();

 private:
  void AddAccess(const llvm::Instruction& access, models::ScalarOperations& counts);
  void AddShortCopy(const llvm::MemTransferInst& copy, models::ScalarOperations& if_own);
  uint64_t ConversionsAround(const llvm::Instruction& instruction) const;
  bool CallsUsersCode(const llvm::Instruction& instruction);
  bool NeedsLoadInFlight(const llvm::Instruction& instruction) const;

  Part& part_;
  const OwnMemory& memory_;
  models::ScalarOperations counts_;
  // The latest loads that travel together, and what is computed from them.
  llvm::SmallPtrSet<const llvm::Value*, 16> in_flight_;
};

// The words that a memset or memcpy moves, or null if it is short enough to stay in registers.
llvm::Value* WordsMoved(llvm::Instruction& instruction);

}  // namespace aicsim::driver
