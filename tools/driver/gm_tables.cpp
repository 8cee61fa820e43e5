#include "tools/driver/gm_tables.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "tools/driver/thread_code.h"

namespace aicsim::driver {
namespace {

using namespace llvm;

void List(GlobalVariable& table, Core core) {
  Module& module = *table.getParent();
  const uint64_t bytes = module.getDataLayout().getTypeAllocSize(table.getValueType());
  Constant* fields = ConstantStruct::getAnon(
      {&table, ConstantInt::get(Type::getInt64Ty(module.getContext()), bytes)});
  auto* entry = new GlobalVariable(module, fields->getType(), /*isConstant=*/false,
                                   GlobalValue::PrivateLinkage, fields);
  entry->setSection(TableListSection(core));
  appendToUsed(module, {entry});
}

}  // namespace

void MoveTablesToGm(Part& part) {
  Module& module = *part.module;
  std::vector<GlobalVariable*> tables;
  for (GlobalVariable& variable : module.globals()) {
    // The rewriter has put them there.
    if (variable.getSection() == "aicsim_gm_table" && variable.isConstant())
      tables.push_back(&variable);
  }
  for (GlobalVariable& table : make_pointee_range(tables)) {
    convertUsersOfConstantsToInstructions({&table});
    DenseMap<Function*, Value*> copies;
    for (Use* use : to_vector(make_pointer_range(table.uses()))) {
      auto* user = dyn_cast<Instruction>(use->getUser());
      if (user == nullptr || IsThreadCode(*user->getFunction())) continue;
      Value*& copy = copies[user->getFunction()];
      if (copy == nullptr) {
        IRBuilder<> builder(&*user->getFunction()->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
        copy = builder.CreateCall(module.getOrInsertFunction(
                                      "aicsim_table_in_gm", builder.getPtrTy(), builder.getPtrTy()),
                                  {&table});
      }
      use->set(copy);
    }
    List(table, part.core);
  }
}

}  // namespace aicsim::driver
