#include "tools/driver/on_chip_pointers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ReplaceConstant.h>

#include "models/simt/instrumentation.h"
#include "tools/driver/thread_code.h"

namespace aicsim::driver {
namespace {

using namespace llvm;

// On an access: this operand is not on chip. Where the optimiser drops it, only a finding is lost.
std::string OffChipNote(unsigned operand) { return "aicsim.off_chip." + std::to_string(operand); }

std::optional<uint32_t> MemoryOfArray(const Value* annotation) {
  StringRef text;
  uint32_t memory = 0;
  if (!getConstantStringInfo(annotation, text) || !text.consume_front(kArrayMark) ||
      text.getAsInteger(10, memory))
    return std::nullopt;
  return memory;
}

// `key` tells this array from all others.
Value* AddressOfArray(Function& user, Constant* key, uint32_t memory, uint64_t bytes,
                      Align alignment, Instruction* before) {
  Module& module = *user.getParent();
  IRBuilder<> builder(before);
  if (DISubprogram* source = user.getSubprogram(); source && !before->getDebugLoc())
    builder.SetCurrentDebugLocation(
        DILocation::get(user.getContext(), source->getLine(), 0, source));
  Type* number = builder.getInt64Ty();
  Value* offset =
      builder.CreateCall(module.getOrInsertFunction("aicsim_place_array", number, key->getType(),
                                                    number, number, number),
                         {key, builder.getInt64(memory), builder.getInt64(bytes),
                          builder.getInt64(alignment.value())});
  return builder.CreateCall(module.getOrInsertFunction(kOnChipMark, builder.getPtrTy(), number),
                            offset);
}

void PlaceLocalArray(CallInst& annotation) {
  auto* array = dyn_cast<AllocaInst>(annotation.getArgOperand(0));
  const auto memory = MemoryOfArray(annotation.getArgOperand(1));
  // A parameter that is written as an array is a pointer.
  if (!array || !memory || array->getAllocatedType()->isPointerTy()) return;
  for (User* user : make_early_inc_range(array->users())) {
    if (auto* use = cast<Instruction>(user); use->isLifetimeStartOrEnd()) use->eraseFromParent();
  }
  Type* byte = Type::getInt8Ty(array->getContext());
  auto* key = new GlobalVariable(*array->getModule(), byte, true, GlobalValue::PrivateLinkage,
                                 Constant::getNullValue(byte));
  array->replaceAllUsesWith(
      AddressOfArray(*array->getFunction(), key, *memory,
                     array->getDataLayout().getTypeAllocSize(array->getAllocatedType()),
                     array->getAlign(), &annotation));
}

void PlaceStaticArray(GlobalVariable& array, uint32_t memory) {
  // All dynamic arrays are one.
  const bool is_dynamic = array.getSection() == kDynamicUbSection;
  Constant* key = is_dynamic ? Constant::getNullValue(array.getType()) : &array;
  const uint64_t bytes = is_dynamic ? kAicsimDynamicBytes
                                    : array.getDataLayout().getTypeAllocSize(array.getValueType());
  convertUsersOfConstantsToInstructions({&array});
  for (Use* use : to_vector(make_pointer_range(array.uses()))) {
    auto* user = dyn_cast<Instruction>(use->getUser());
    if (!user) continue;
    if (auto* choice = dyn_cast<PHINode>(user))
      user = choice->getIncomingBlock(*use)->getTerminator();
    use->set(AddressOfArray(*user->getFunction(), key, memory, bytes, array.getAlign().valueOrOne(),
                            user));
  }
}

bool IsKernelArgument(const Value* value) {
  const auto* argument = dyn_cast<Argument>(value);
  return argument && argument->getParent()->hasFnAttribute(kKernelMark);
}

// Unoptimised code keeps each pointer in a variable. False if more than stores can change it.
bool AddStoredValues(const Value* place, SetVector<const Value*>& values) {
  return all_of(place->users(), [&](const User* user) {
    if (llvm::isa<GetElementPtrInst>(user)) return AddStoredValues(user, values);
    const auto* store = dyn_cast<StoreInst>(user);
    if (!store) return llvm::isa<LoadInst, MemSetInst, LifetimeIntrinsic>(user);
    values.insert(store->getValueOperand());
    return store->getPointerOperand() == place;
  });
}

// It comes only from the host, from constants such as nullptr, or from the core's own memory.
bool IsOffChip(const Value* pointer) {
  SetVector<const Value*> sources;
  sources.insert(pointer);
  for (size_t i = 0; i < sources.size(); ++i) {
    const Value* source = sources[i];
    if (llvm::isa<Constant, AllocaInst>(source) || IsKernelArgument(source)) continue;
    if (llvm::isa<GetElementPtrInst, IntToPtrInst, PtrToIntInst, FreezeInst>(source)) {
      sources.insert(cast<User>(source)->getOperand(0));
    } else if (const auto* choice = dyn_cast<SelectInst>(source)) {
      sources.insert(choice->getTrueValue());
      sources.insert(choice->getFalseValue());
    } else if (const auto* meeting = dyn_cast<PHINode>(source)) {
      sources.insert(meeting->value_op_begin(), meeting->value_op_end());
    } else if (const auto* load = dyn_cast<LoadInst>(source)) {
      const Value* object = getUnderlyingObject(load->getPointerOperand());
      const bool is_argument = IsKernelArgument(object);
      if (is_argument && PointeeBytes(*cast<Argument>(object)) == 0) continue;  // From GM.
      if ((!is_argument && !llvm::isa<AllocaInst>(object)) || !AddStoredValues(object, sources))
        return false;
    } else {
      return false;
    }
  }
  return true;
}

void NoteOffChip(Module& module, function_ref<bool(const Value*)> is_off_chip) {
  for (Function& function : module) {
    for (Instruction& access : instructions(function)) {
      if (!llvm::isa<LoadInst, StoreInst, MemIntrinsic>(access)) continue;
      for (const Use& operand : access.operands()) {
        if (operand->getType()->isPointerTy() && is_off_chip(operand))
          access.setMetadata(OffChipNote(operand.getOperandNo()),
                             MDNode::get(module.getContext(), {}));
      }
    }
  }
}

}  // namespace

void TraceGmPointers(Module& module) {
  Function* mark = module.getFunction(kGmMark);
  if (!mark) return;
  NoteOffChip(module, [&](const Value* pointer) {
    const auto* call = dyn_cast<CallInst>(getUnderlyingObject(pointer));
    return call && call->getCalledFunction() == mark;
  });
  for (User* user : make_early_inc_range(mark->users())) {
    auto* call = cast<CallInst>(user);
    call->replaceAllUsesWith(call->getArgOperand(0));
    call->eraseFromParent();
  }
}

void PlaceOnChipArrays(Module& module) {
  for (Function& function : module) {
    if (function.getIntrinsicID() != Intrinsic::var_annotation) continue;
    for (User* user : function.users()) PlaceLocalArray(*cast<CallInst>(user));
  }
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getSection() == kDynamicUbSection)
      PlaceStaticArray(variable, isa::Index(isa::Memory::kUb));
  }
  const GlobalVariable* table = module.getNamedGlobal("llvm.global.annotations");
  if (!table) return;
  for (const Value* row : table->getInitializer()->operand_values()) {
    auto* array = dyn_cast<GlobalVariable>(cast<User>(row)->getOperand(0));
    if (const auto memory = array ? MemoryOfArray(cast<User>(row)->getOperand(1)) : std::nullopt)
      PlaceStaticArray(*array, *memory);
  }
}

void DescribeOnChipMark(Module& module) {
  Function* mark = module.getFunction(kOnChipMark);
  if (!mark) return;
  mark->setDoesNotAccessMemory();
  mark->setDoesNotThrow();
  mark->setWillReturn();
  mark->setSpeculatable();
  mark->addFnAttr("call-inline-cost", "0");
}

void DropOnChipMarks(Module& module) {
  Function* mark = module.getFunction(kOnChipMark);
  if (!mark) return;
  for (User* user : make_early_inc_range(mark->users())) {
    auto* call = cast<CallInst>(user);
    call->replaceAllUsesWith(
        IRBuilder<>(call).CreateIntToPtr(call->getArgOperand(0), call->getType()));
    call->eraseFromParent();
  }
}

bool TraceOnChipPointers(Part& part) {
  Module& module = *part.module;
  const Function* mark = module.getFunction(kOnChipMark);
  const bool has_marks = mark && !mark->use_empty();
  part.has_on_chip_pointers |= has_marks;
  if (!part.has_on_chip_pointers) return false;
  NoteOffChip(module, IsOffChip);
  DropOnChipMarks(module);
  return has_marks;
}

bool MayBeOffset(const Part& part, const Instruction& access, const Use& pointer) {
  return part.has_on_chip_pointers && !access.getMetadata(OffChipNote(pointer.getOperandNo()));
}

}  // namespace aicsim::driver
