// What the values and the blocks of one loop depend on, within that loop.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace aicsim::driver {

// Whether `writer` may put there what the load or call `reader` gets from memory.
bool MayFeed(const llvm::Instruction& writer, const llvm::Instruction& reader);

class LoopDependence {
 public:
  using Values = llvm::SmallSetVector<const llvm::Value*, 16>;

  LoopDependence(const llvm::Loop& loop, const llvm::DominatorTree& dominators);

  // `value` and all that it is computed from, also through memory and from earlier trips. It stops
  // at values from outside the loop, and if so told at those that wrap around, such as `i % 2`.
  Values Slice(const llvm::Value& value, bool stop_at_wraps = false);
  // Whether it is a variable that differs on every trip.
  bool IsCounter(const llvm::Value& value);
  // Whether any of them is one.
  bool MovesOn(const Values& slice);
  // The branches that decide whether a trip gets to `block`.
  llvm::SmallVector<const llvm::Instruction*> Controllers(const llvm::BasicBlock& block) const;
  // A way out that is no trap.
  bool Exits(const llvm::BasicBlock& block) const;

 private:
  bool AlwaysChanges(const llvm::Instruction& variable);

  const llvm::Loop& loop_;
  const llvm::DominatorTree& dominators_;
  std::vector<const llvm::Instruction*> writers_;
  llvm::DenseMap<const llvm::Instruction*, bool> counters_;
};

}  // namespace aicsim::driver
