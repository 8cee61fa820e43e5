#include "tools/driver/unrolling.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace aicsim::driver {
namespace {

using namespace llvm;

constexpr const char* kRequest = "llvm.loop.unroll.enable";

bool AsksForUnrolling(const Loop* loop) { return findOptionMDForLoop(loop, kRequest) != nullptr; }

bool HasLoopHints(const BasicBlock& block) {
  return block.getTerminator()->hasMetadata(LLVMContext::MD_loop);
}

}  // namespace

void UnrollOnlyInnermostOnRequest(Part& part) {
  for (Function& function : *part.module) {
    if (count_if(function, HasLoopHints) < 2) continue;
    const DominatorTree dominators(function);
    const LoopInfo loops(dominators);
    for (Loop* loop : loops.getLoopsInPreorder()) {
      if (!AsksForUnrolling(loop) || count_if(loop->getLoopsInPreorder(), AsksForUnrolling) < 2)
        continue;
      loop->setLoopID(
          makePostTransformationMetadata(function.getContext(), loop->getLoopID(), {kRequest}, {}));
    }
  }
}

}  // namespace aicsim::driver
