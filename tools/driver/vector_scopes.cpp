#include "tools/driver/vector_scopes.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>

#include "tools/driver/part.h"

namespace aicsim::driver {

void MakeVectorScope(llvm::Function& function) {
  if (function.isDeclaration()) return;
  const auto call_before = [&](const char* name, llvm::Instruction& next) {
    llvm::IRBuilder<> builder(&next);
    if (llvm::DISubprogram* source = function.getSubprogram()) {
      builder.SetCurrentDebugLocation(
          llvm::DILocation::get(function.getContext(), source->getLine(), 1, source));
    }
    auto callee = function.getParent()->getOrInsertFunction(name, builder.getVoidTy());
    llvm::cast<llvm::Function>(callee.getCallee())->addFnAttr(std::string(kUsesMark) + "vector");
    builder.CreateCall(callee);
  };
  call_before("aicsim_begin_vector_function",
              *function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  for (llvm::BasicBlock& block : function) {
    if (llvm::isa<llvm::ReturnInst>(block.getTerminator()))
      call_before("aicsim_end_vector_function", *block.getTerminator());
  }
}

}  // namespace aicsim::driver
