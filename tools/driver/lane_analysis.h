// Which values of a thread's function differ between the lanes of a warp that stays together, and
// which of its blocks can run for all of them at once.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Instructions.h>

#include <optional>

namespace aicsim::driver {

// For a load of `threadIdx` or of the thread's number: its row in AicsimWarp::indices.
std::optional<unsigned> ThreadIndexRow(const llvm::Instruction& instruction);
// Whether the host's vectors have no such operation, or might give another result.
bool IsDoneLaneByLane(const llvm::Instruction& instruction);
bool ComputesNothing(const llvm::Instruction& instruction);

class LaneAnalysis {
 public:
  // `is_site` tells the loads and stores that may reach GM or UB.
  void Run(llvm::Function& function, llvm::function_ref<bool(const llvm::Instruction&)> is_site);

  bool Varies(const llvm::Value* value) const { return varying_.contains(value); }
  // Each comes after those that dominate it. None if no warp could come to its end together.
  const llvm::SetVector<llvm::BasicBlock*>& blocks() const { return blocks_; }

 private:
  void FindVarying(llvm::Function& function);
  bool CanRunTogether(const llvm::Instruction& instruction, bool is_site) const;

  llvm::SmallPtrSet<const llvm::Value*, 32> varying_;
  llvm::SetVector<llvm::BasicBlock*> blocks_;
};

}  // namespace aicsim::driver
