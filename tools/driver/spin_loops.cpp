#include "tools/driver/spin_loops.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

namespace aicsim::driver {
namespace {

using namespace llvm;

// Whether `value` is `wanted`, or a choice that has it.
bool MayBe(const Value* value, const Value* wanted) {
  const auto* choice = dyn_cast<SelectInst>(value);
  return value == wanted ||
         (choice && (choice->getTrueValue() == wanted || choice->getFalseValue() == wanted));
}

// Whether some way back to the top gives every variable the value that it had on entry.
bool StartsAfresh(const Loop& loop) {
  const BasicBlock* header = loop.getHeader();
  const auto same_as_entry = [&](const BasicBlock* latch) {
    return all_of(header->phis(), [&](const PHINode& variable) {
      return all_of(predecessors(header), [&](const BasicBlock* entry) {
        return loop.contains(entry) || MayBe(variable.getIncomingValueForBlock(latch),
                                             variable.getIncomingValueForBlock(entry));
      });
    });
  };
  return any_of(predecessors(header),
                [&](const BasicBlock* from) { return loop.contains(from) && same_as_entry(from); });
}

bool IsTemporary(const Value* pointer, const Loop& loop) {
  return any_of(pointer->stripInBoundsOffsets()->users(), [&](const User* user) {
    const auto* marker = dyn_cast<IntrinsicInst>(user);
    return marker && marker->getIntrinsicID() == Intrinsic::lifetime_start && loop.contains(marker);
  });
}

bool MayCarryState(const Instruction& instruction, const Loop& loop) {
  if (const auto* store = dyn_cast<StoreInst>(&instruction))
    return !IsTemporary(store->getPointerOperand(), loop);
  if (const auto* bulk = dyn_cast<MemIntrinsic>(&instruction))
    return !IsTemporary(bulk->getRawDest(), loop);
  const auto* call = dyn_cast<CallBase>(&instruction);
  if (!call || llvm::isa<IntrinsicInst>(call)) return false;
  // A queue or an iterator of the library keeps state of its own, and answers questions about it.
  const Function* callee = call->getCalledFunction();
  return !callee || !callee->isDeclaration() ||
         (!call->getType()->isVoidTy() && !call->arg_empty());
}

}  // namespace

std::vector<BasicBlock*> SpinningBlocks(Function& function) {
  const LoopInfo loops{DominatorTree(function)};
  std::vector<BasicBlock*> blocks;
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    const auto changes_state = [&](const BasicBlock* block) {
      return any_of(*block, [&](const Instruction& at) { return MayCarryState(at, *loop); });
    };
    if (StartsAfresh(*loop) && none_of(loop->blocks(), changes_state))
      append_range(blocks, loop->blocks());
  }
  return blocks;
}

}  // namespace aicsim::driver
