#include "tools/driver/thread_positions.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

#include "models/simt/instrumentation.h"
#include "tools/driver/own_memory.h"
#include "tools/driver/part.h"

namespace aicsim::driver {
namespace {

using namespace llvm;

constexpr const char* kLockstep = "aicsim_thread_lockstep";

bool RefreshesCache(const Instruction& instruction) {
  const auto* call = dyn_cast<CallBase>(&instruction);
  return call && call->getCalledOperand()->getName().starts_with("asc_dcci_");
}

// A loop that refreshes the data cache reads its condition as if that were volatile.
void MarkRefreshedReads(const LoopInfo& loops) {
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    if (none_of(loop->blocks(), [&](const BasicBlock* block) {
          return loops.getLoopFor(block) == loop && any_of(*block, RefreshesCache);
        }))
      continue;
    for (BasicBlock* block : loop->blocks()) {
      if (!loop->isLoopExiting(block)) continue;
      for (Instruction& instruction : *block) {
        auto* load = dyn_cast<LoadInst>(&instruction);
        if (load && !IsOwnMemory(load->getPointerOperand())) load->setVolatile(true);
      }
    }
  }
}

void AddLocksteps(Function& function) {
  MarkRefreshedReads(LoopInfo(DominatorTree(function)));
  for (Instruction& access : instructions(function)) {
    const Value* pointer = getLoadStorePointerOperand(&access);
    if (!pointer || !access.isVolatile() || llvm::isa<AllocaInst>(pointer->stripInBoundsOffsets()))
      continue;
    IRBuilder<> builder(&access);
    builder.CreateCall(function.getParent()->getOrInsertFunction(kLockstep, builder.getVoidTy()));
  }
}

class Tracker {
 public:
  explicit Tracker(ArrayRef<Function*> functions) {
    for (size_t before = SIZE_MAX; std::exchange(before, meeting_.size()) != meeting_.size();) {
      for (Function* function : functions) {
        if (any_of(instructions(function), [&](const Instruction& at) { return MayMeet(at); }))
          meeting_.insert(function);
      }
    }
  }

  void Track(Function& function) {
    if (!meeting_.contains(&function)) return;
    const DominatorTree dominators(function);
    const LoopInfo loops(dominators);
    DenseMap<const Loop*, std::pair<uint32_t, Value*>> trips;  // With the loop's place.
    std::vector<std::pair<Instruction*, uint32_t>> calls;
    uint32_t place = 0;
    unsigned depth = 0;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
      if (loops.isLoopHeader(block)) trips[loops.getLoopFor(block)] = {place++, nullptr};
      depth = std::max(depth, loops.getLoopDepth(block));
      for (Instruction& instruction : *block) {
        if (MayMeet(instruction)) calls.emplace_back(&instruction, place++);
      }
    }

    IRBuilder<> builder(&function.getEntryBlock().front());
    auto* type = StructType::get(builder.getPtrTy(), builder.getInt64Ty(),
                                 ArrayType::get(builder.getInt32Ty(), 2 * depth + 1));
    Value* position = builder.CreateAlloca(type);
    builder.SetInsertPoint(function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Value* current = ThreadField(builder, offsetof(AicsimThread, position));
    builder.CreateStore(builder.CreateLoad(builder.getPtrTy(), current), position);
    for (const auto& [call, call_place] : calls) {
      std::vector<Value*> path = {builder.getInt32(call_place)};
      for (Loop* loop = loops.getLoopFor(call->getParent()); loop; loop = loop->getParentLoop()) {
        auto& [loop_place, trip] = trips[loop];
        if (trip == nullptr) trip = CountTrips(*loop);
        path.insert(path.begin(), {builder.getInt32(loop_place), trip});
      }
      builder.SetInsertPoint(call);
      builder.CreateStore(builder.getInt64(path.size()),
                          builder.CreateStructGEP(type, position, 1));
      Value* numbers = builder.CreateStructGEP(type, position, 2);
      for (const auto [i, number] : enumerate(path))
        builder.CreateStore(number,
                            builder.CreateConstInBoundsGEP1_64(number->getType(), numbers, i));
      builder.CreateStore(position, current);
    }
  }

 private:
  bool MayMeet(const Instruction& instruction) const {
    const auto* call = dyn_cast<CallBase>(&instruction);
    if (call == nullptr) return false;
    const Function* callee = call->getCalledFunction();
    // What a pointer or another file leads to is not known.
    return callee == nullptr || callee->hasLinkOnceAnyLinkage() || meeting_.contains(callee) ||
           callee->getName() == kLockstep ||
           callee->hasFnAttribute(std::string(kUsesMark) + "warp");
  }

  static Value* CountTrips(const Loop& loop) {
    BasicBlock* header = loop.getHeader();
    IRBuilder<> builder(header, header->begin());
    PHINode* trip = builder.CreatePHI(builder.getInt32Ty(), 2);
    builder.SetInsertPoint(header, header->getFirstInsertionPt());
    Value* next = builder.CreateAdd(trip, builder.getInt32(1));
    for (BasicBlock* from : predecessors(header))
      trip->addIncoming(loop.contains(from) ? next : builder.getInt32(0), from);
    return trip;
  }

  SmallPtrSet<const Function*, 16> meeting_;
};

}  // namespace

Value* ThreadField(IRBuilder<>& builder, size_t offset) {
  Constant* thread = builder.GetInsertBlock()->getModule()->getOrInsertGlobal(
      "aicsim_thread",
      ArrayType::get(builder.getInt64Ty(), sizeof(AicsimThread) / sizeof(uint64_t)));
  return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), thread, offset);
}

void TrackPositions(ArrayRef<Function*> functions) {
  for (Function* function : functions) AddLocksteps(*function);
  Tracker tracker(functions);
  for (Function* function : functions) tracker.Track(*function);
}

}  // namespace aicsim::driver
