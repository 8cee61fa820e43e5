#include "tools/driver/loop_iterations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace aicsim::driver {
namespace {

using namespace llvm;

// Ends the inlining of a wrapper that calls itself.
constexpr int kMostWrappers = 16;

bool BeginsVectorFunction(const Instruction& instruction) {
  const auto* call = dyn_cast<CallBase>(&instruction);
  const Function* callee = call ? call->getCalledFunction() : nullptr;
  return callee && (callee->getName() == "aicsim_begin_vector_function" ||
                    callee->getName().starts_with("_ZN6aicsim9registers11VectorScopeC"));
}

bool IsOutsideVectorFunction(const Loop& loop) {
  return any_of(loop.blocks(),
                [](const BasicBlock* block) { return any_of(*block, BeginsVectorFunction); });
}

SmallVector<CallBase*> CallsOf(Function& function) {
  SmallVector<CallBase*> calls;
  for (User* user : function.users()) {
    auto* call = dyn_cast<CallBase>(user);
    if (call && call->getCalledFunction() == &function) calls.push_back(call);
  }
  return calls;
}

SetVector<Function*> CallersOf(Function& function) {
  SetVector<Function*> callers;
  for (CallBase* call : CallsOf(function)) callers.insert(call->getFunction());
  return callers;
}

// Brings every call one level closer to the body of its vector function. False if none moved.
bool InlineWrappers(Function& marker) {
  bool moved = false;
  for (Function* wrapper : CallersOf(marker)) {
    if (any_of(instructions(*wrapper), BeginsVectorFunction)) continue;
    for (CallBase* call : CallsOf(*wrapper)) {
      InlineFunctionInfo info;
      moved |= InlineFunction(*call, info).isSuccess();
    }
  }
  return moved;
}

Value* AddCounter(const Loop& loop, Type* type) {
  BasicBlock* header = loop.getHeader();
  PHINode* done = PHINode::Create(type, 2, "iterations", header->begin());
  IRBuilder<> builder(header, header->getFirstInsertionPt());
  Value* next = builder.CreateAdd(done, ConstantInt::get(type, 1));
  for (BasicBlock* from : predecessors(header)) {
    done->addIncoming(loop.contains(from) ? next : ConstantInt::get(type, 0), from);
  }
  return done;
}

}  // namespace

void CountLoopIterations(Part& part) {
  Function* marker = part.module->getFunction("aicsim_loop_iteration");
  if (!marker) return;
  for (int depth = 0; depth < kMostWrappers && InlineWrappers(*marker);) ++depth;
  for (Function* function : CallersOf(*marker)) {
    const DominatorTree dominators(*function);
    const LoopInfo loops(dominators);
    for (CallBase* call : CallsOf(*marker)) {
      if (call->getFunction() != function) continue;
      const Loop* loop = loops.getLoopFor(call->getParent());
      uint64_t level = cast<ConstantInt>(call->getArgOperand(0))->getZExtValue();
      for (; loop && level != 0; --level) loop = loop->getParentLoop();
      const bool counts = loop && !IsOutsideVectorFunction(*loop);
      call->replaceAllUsesWith(counts ? AddCounter(*loop, call->getType())
                                      : ConstantInt::get(call->getType(), 0));
      call->eraseFromParent();
    }
  }
}

}  // namespace aicsim::driver
