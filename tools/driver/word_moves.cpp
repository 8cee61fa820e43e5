#include "tools/driver/word_moves.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <bit>

namespace aicsim::driver {
namespace {

using namespace llvm;

// The optimiser folds no loop over a longer one, and its stores would only slow the compilation.
constexpr uint64_t kLongestArrayBytes = 1024;

// Stores of constants still dissolve where no variable indexes the array.
void StoreWordByWord(MemCpyInst& copy) {
  const auto* local = dyn_cast<AllocaInst>(copy.getDest());
  auto* source = dyn_cast<GlobalVariable>(copy.getSource());
  const auto* length = dyn_cast<ConstantInt>(copy.getLength());
  if (!local || !local->getAllocatedType()->isArrayTy() || !source || !length ||
      length->getZExtValue() > kLongestArrayBytes || copy.isVolatile())
    return;
  IRBuilder<> builder(&copy);
  SmallVector<std::pair<uint64_t, Constant*>> words;
  for (uint64_t at = 0, bytes = 0; at < length->getZExtValue(); at += bytes) {
    bytes = std::bit_floor(std::min(kWordBytes, length->getZExtValue() - at));
    Constant* word = ConstantFoldLoadFromConstPtr(source, builder.getIntNTy(8 * bytes),
                                                  APInt(64, at), copy.getDataLayout());
    if (!isa_and_nonnull<ConstantInt>(word)) return;
    words.emplace_back(at, word);
  }
  for (const auto& [at, word] : words) {
    builder.CreateAlignedStore(
        word, builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), copy.getDest(), at),
        commonAlignment(local->getAlign(), at));
  }
  copy.eraseFromParent();
}

}  // namespace

void KeepCopyLoops(Function& function) {
  for (const char* name : {"no-builtin-memcpy", "no-builtin-memmove", "no-builtin-memset"})
    function.addFnAttr(name);
}

void KeepArrayInitialisers(Function& function) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    if (auto* copy = dyn_cast<MemCpyInst>(&instruction)) StoreWordByWord(*copy);
  }
}

}  // namespace aicsim::driver
