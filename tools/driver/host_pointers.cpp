#include "tools/driver/host_pointers.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include "tools/driver/thread_code.h"

namespace aicsim::driver {
namespace {

using namespace llvm;

// A pointer, or a number that becomes one within a few steps.
bool IsAddress(const Value& value, int steps = 4) {
  if (value.getType()->isPointerTy()) return true;
  if (!value.getType()->isIntegerTy(64) || steps == 0) return false;
  return any_of(value.users(), [&](const User* user) {
    if (llvm::isa<IntToPtrInst>(user)) return true;
    const bool passes_on = llvm::isa<PHINode, SelectInst, FreezeInst>(user) ||
                           Operator::getOpcode(user) == Instruction::Add;
    return passes_on && IsAddress(*user, steps - 1);
  });
}

// An address and a 64-bit number are passed alike.
CallInst* Admit(IRBuilder<>& builder, Value* value) {
  Module& module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(
      module.getOrInsertFunction("aicsim_admit_pointer", value->getType(), value->getType()),
      value);
}

void AdmitForAllUses(IRBuilder<>& builder, Value& value) {
  CallInst* admitted = Admit(builder, &value);
  value.replaceUsesWithIf(admitted, [&](const Use& use) { return use.getUser() != admitted; });
}

bool HoldsPointer(const Type* type) {
  return type->isPointerTy() || any_of(type->subtypes(), HoldsPointer);
}

void AdmitFields(IRBuilder<>& builder, Type* type, Value* address) {
  if (!HoldsPointer(type)) return;
  if (type->isPointerTy()) {
    builder.CreateAlignedStore(Admit(builder, builder.CreateAlignedLoad(type, address, Align(1))),
                               address, Align(1));
    return;
  }
  const uint64_t count =
      type->isArrayTy() ? type->getArrayNumElements() : type->getNumContainedTypes();
  for (unsigned i = 0; i < count; ++i) {
    AdmitFields(builder, GetElementPtrInst::getTypeAtIndex(type, i),
                builder.CreateConstInBoundsGEP2_32(type, address, 0, i));
  }
}

bool IsPassedInMemory(const Value* value) {
  const auto* argument = dyn_cast<Argument>(value);
  return argument &&
         argument->getParent()->getAttributes().hasParamAttr(argument->getArgNo(), kBytesMark);
}

// From an argument, or from the staging place of a device access.
bool IsIncoming(const LoadInst& load) {
  const Value* object = getUnderlyingObject(load.getPointerOperand());
  // The pointers of a plain structure are admitted on entry, and the kernel may store its own
  // there.
  if (IsPassedInMemory(object))
    return !load.getType()->isPointerTy() || !cast<Argument>(object)->hasByValAttr();
  const auto* call = dyn_cast_or_null<CallInst>(load.getPrevNode());
  return call && call->getCalledOperand()->getName() == "aicsim_scalar_copy" &&
         call->getArgOperand(0) == load.getPointerOperand();
}

void AdmitArguments(Function& kernel) {
  IRBuilder<> builder(&*kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  for (Argument& argument : kernel.args()) {
    if (argument.use_empty()) continue;
    if (argument.hasByValAttr()) {
      AdmitFields(builder, argument.getParamByValType(), &argument);
    } else if (!IsPassedInMemory(&argument) && IsAddress(argument)) {
      AdmitForAllUses(builder, argument);
    }
  }
}

}  // namespace

void AdmitIncomingPointers(Part& part) {
  std::vector<LoadInst*> incoming;
  for (Function& function : *part.module) {
    if (IsThreadCode(function)) continue;  // Its sites check each pointer.
    for (Instruction& instruction : instructions(function)) {
      auto* load = dyn_cast<LoadInst>(&instruction);
      if (load && IsIncoming(*load) && IsAddress(*load)) incoming.push_back(load);
    }
  }
  for (LoadInst* load : incoming) {
    IRBuilder<> builder(load->getNextNode());
    AdmitForAllUses(builder, *load);
  }
  for (Function* kernel : DefinedKernels(*part.module)) {
    if (!IsThreadCode(*kernel)) AdmitArguments(*kernel);
  }
}

}  // namespace aicsim::driver
