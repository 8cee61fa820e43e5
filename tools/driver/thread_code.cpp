#include "tools/driver/thread_code.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include "isa/simt/shape.h"
#include "tools/driver/thread_positions.h"

namespace aicsim::driver {
namespace {

using namespace llvm;

constexpr const char* kFunctionQuery = "aicsim_thread_function";

Constant* AddConstant(Module& module, Constant* value) {
  return new GlobalVariable(module, value->getType(), true, GlobalValue::PrivateLinkage, value);
}

// Not the weak definition that leads to another file's helper.
bool HasOwnBody(const Function& function) {
  return !function.isDeclaration() && !function.hasLinkOnceAnyLinkage();
}

class Isolator {
 public:
  explicit Isolator(Module& module) : module_(module) {}

  void TakeWhole(Function& function) {
    function.addFnAttr(kThreadCodeMark);
    copies_[&function] = &function;
  }

  Function* CopyOf(Function& function) {
    if (!HasOwnBody(function) || IsThreadCode(function)) return &function;
    if (Function* known = copies_.lookup(&function)) return known;
    ValueToValueMapTy values;
    Function* copy = CloneFunction(&function, values);
    copy->setComdat(nullptr);
    copy->setLinkage(GlobalValue::InternalLinkage);
    copy->addFnAttr(kThreadCodeMark);
    return copies_[&function] = copy;
  }

  std::vector<Function*> CopyAllThatIsReached() {
    std::vector<Function*> all;
    while (all.size() < copies_.size()) {
      all.push_back((copies_.begin() + static_cast<ptrdiff_t>(all.size()))->second);
      for (Instruction& instruction : instructions(all.back())) {
        for (Use& operand : instruction.operands()) {
          if (auto* callee = dyn_cast<Function>(operand->stripPointerCastsAndAliases()))
            operand = CopyOf(*callee);
        }
      }
    }
    return all;
  }

  // Its AicsimThreadFunction.
  Constant* Describe(Function& entry) {
    IRBuilder<> builder(module_.getContext());
    std::optional<uint64_t> bounds;
    SetVector<Constant*> arrays;
    SetVector<Function*> reached;
    reached.insert(&entry);
    for (size_t i = 0; i < reached.size(); ++i) {
      if (!bounds && reached[i]->hasFnAttribute(kLaunchBoundsMark))
        bounds = reached[i]->getFnAttributeAsParsedInteger(kLaunchBoundsMark);
      for (Instruction& instruction : instructions(reached[i])) {
        for (Value* operand : instruction.operand_values()) {
          if (auto* callee = dyn_cast<Function>(operand)) reached.insert(callee);
        }
        if (const CallInst* call = AsPlacing(instruction)) {
          const auto argument = [&](unsigned n) { return cast<Constant>(call->getArgOperand(n)); };
          arrays.insert(ConstantStruct::getAnon({argument(0), argument(2), argument(3)}));
        }
      }
    }
    Constant* none = ConstantPointerNull::get(builder.getPtrTy());
    Constant* list = none;
    if (!arrays.empty()) list = AddConstant(module_, ConstantStruct::getAnon(arrays.getArrayRef()));
    return AddConstant(
        module_, ConstantStruct::getAnon(
                     {&entry, builder.getInt64(bounds.value_or(isa::simt::kDefaultLaunchBounds)),
                      builder.getInt64(arrays.size()), list, none, none}));
  }

  // The scalar unit has placed them, before it started the threads.
  void LookArraysUp(Function& function) {
    for (Instruction& instruction : make_early_inc_range(instructions(function))) {
      CallInst* placing = AsPlacing(instruction);
      if (placing == nullptr) continue;
      IRBuilder<> builder(placing);
      CallInst* address =
          builder.CreateCall(module_.getOrInsertFunction("aicsim_thread_array", placing->getType(),
                                                         builder.getPtrTy()),
                             placing->getArgOperand(0));
      address->getCalledFunction()->setDoesNotAccessMemory();
      address->getCalledFunction()->setWillReturn();
      address->getCalledFunction()->setSpeculatable();
      const uint64_t bytes = cast<ConstantInt>(placing->getArgOperand(2))->getZExtValue();
      address->addFnAttr(
          Attribute::get(module_.getContext(), kArrayBytesMark, std::to_string(bytes)));
      placing->replaceAllUsesWith(address);
      placing->eraseFromParent();
    }
  }

 private:
  static CallInst* AsPlacing(Instruction& instruction) {
    auto* call = dyn_cast<CallInst>(&instruction);
    return call && call->getCalledOperand()->getName() == "aicsim_place_array" ? call : nullptr;
  }

  Module& module_;
  MapVector<Function*, Function*> copies_;
};

// A thread's conversion to an integer saturates, where the host's result would depend on its CPU.
void SaturateConversions(Function& function) {
  for (Instruction& cast : make_early_inc_range(instructions(function))) {
    if (!llvm::isa<FPToSIInst, FPToUIInst>(cast) || cast.getType()->isVectorTy()) continue;
    IRBuilder<> builder(&cast);
    Type* word = builder.getIntNTy(std::max(32U, cast.getType()->getIntegerBitWidth()));
    const bool is_signed = llvm::isa<FPToSIInst>(cast) || word != cast.getType();
    Value* whole = builder.CreateIntrinsic(
        word, is_signed ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, cast.getOperand(0));
    cast.replaceAllUsesWith(builder.CreateTrunc(whole, cast.getType()));
    cast.eraseFromParent();
  }
}

// Outside a thread, threadIdx and its kin have no value.
void GuardPlace(GlobalVariable& place) {
  Module& module = *place.getParent();
  const auto is_place = [&](const Value* operand) {
    return operand->getType()->isPointerTy() && operand->stripInBoundsConstantOffsets() == &place;
  };
  for (Function& function : module) {
    if (IsThreadCode(function)) continue;
    for (Instruction& user : instructions(function)) {
      if (llvm::isa<PHINode>(user) || none_of(user.operand_values(), is_place)) continue;
      IRBuilder<> builder(&user);
      builder.CreateCall(module.getOrInsertFunction("aicsim_needs_thread", builder.getVoidTy()));
    }
  }
}

}  // namespace

Function* StartInThreads(Function& entry, const Function& kernel, uint64_t argument_bytes) {
  Module& module = *entry.getParent();
  Function* start = Function::Create(entry.getFunctionType(), GlobalValue::InternalLinkage,
                                     "aicsim.start", module);
  IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", start));
  Type* pointer = builder.getPtrTy();
  Constant* line = ConstantPointerNull::get(builder.getPtrTy());
  if (const DISubprogram* source = kernel.getSubprogram()) {
    line = AddConstant(
        module,
        ConstantStruct::getAnon(
            {builder.CreateGlobalString(PathOf(*source->getFile())),
             builder.CreateGlobalString(kernel.getFnAttribute(kKernelMark).getValueAsString()),
             builder.getInt32(source->getLine()), builder.getInt32(0), line}));
  }
  Value* function =
      builder.CreateCall(module.getOrInsertFunction(kFunctionQuery, pointer, pointer), &entry);
  builder.CreateCall(module.getOrInsertFunction("aicsim_start_thread_kernel", builder.getVoidTy(),
                                                pointer, pointer, builder.getInt64Ty(), pointer),
                     {function, start->getArg(0), builder.getInt64(argument_bytes), line});
  builder.CreateRetVoid();
  return start;
}

void SetWarpEntries(Function& entry, Function& warp_entry, Function& rest_entry) {
  for (GlobalVariable& variable : entry.getParent()->globals()) {
    auto* known =
        variable.hasInitializer() ? dyn_cast<ConstantStruct>(variable.getInitializer()) : nullptr;
    if (known == nullptr || known->getOperand(0) != &entry) continue;
    std::vector<Constant*> fields;
    for (Value* field : drop_end(known->operand_values(), 2))
      fields.push_back(cast<Constant>(field));
    fields.insert(fields.end(), {&warp_entry, &rest_entry});
    variable.setInitializer(ConstantStruct::get(known->getType(), fields));
  }
}

CallInst* Call(IRBuilder<>& builder, const char* name, Type* result, ArrayRef<Value*> arguments) {
  std::vector<Type*> types;
  for (const Value* argument : arguments) types.push_back(argument->getType());
  Module& module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(
      module.getOrInsertFunction(name, FunctionType::get(result, types, false)), arguments);
}

void IsolateThreadCode(Part& part, bool all_helpers) {
  Module& module = *part.module;
  Isolator isolator(module);
  for (Function& function : module) {
    if (IsExportedHelper(function) && (all_helpers || function.hasFnAttribute(kSimtMark)))
      isolator.TakeWhole(function);
  }
  std::vector<std::pair<CallBase*, Function*>> queries;
  if (Function* query = module.getFunction(kFunctionQuery)) {
    for (User* user : to_vector(query->users())) {
      auto* call = cast<CallBase>(user);
      queries.emplace_back(call, isolator.CopyOf(*cast<Function>(call->getArgOperand(0))));
    }
  }
  const std::vector<Function*> functions = isolator.CopyAllThatIsReached();
  for (const auto& [query, entry] : queries) {
    entry->addFnAttr(kThreadEntryMark);
    query->replaceAllUsesWith(isolator.Describe(*entry));
    auto* guarded = dyn_cast<InvokeInst>(query);
    (guarded != nullptr ? changeToCall(guarded) : query)->eraseFromParent();
  }
  for (Function* function : functions) {
    isolator.LookArraysUp(*function);
    SaturateConversions(*function);
  }
  if (GlobalVariable* place = module.getNamedGlobal("aicsim_thread_place")) {
    place->setConstant(true);
    GuardPlace(*place);
  }
  TrackPositions(functions);
}

}  // namespace aicsim::driver
