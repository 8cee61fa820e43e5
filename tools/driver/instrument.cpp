#include "tools/driver/instrument.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "isa/operand.h"
#include "models/core/instrumentation.h"
#include "tools/driver/polls.h"
#include "tools/driver/undefined_values.h"

namespace aicsim::driver {
namespace {

using namespace llvm;

// The AicsimSourceLine constants of one module.
class SourceLines {
 public:
  explicit SourceLines(Part& part) : part_(part), builder_(*part.context) {}

  // Null if none of the chain is in the user's source.
  Constant* Of(const DILocation* at) {
    if (!at) return ConstantPointerNull::get(builder_.getPtrTy());
    if (Constant* known = lines_.lookup(at)) return known;
    Constant* line = Of(at->getInlinedAt());
    if (part_.origins.Of(*at->getFile()) == Origin::kUser) {
      const DISubprogram& function = *at->getScope()->getSubprogram();
      StringRef name = function.getName();
      if (!name.starts_with("operator")) name = name.split('<').first;
      if (name.starts_with("operator()")) name = "operator()";
      // Code that the optimiser merged from several lines has none; its function's must do.
      const unsigned number = at->getLine() != 0 ? at->getLine() : function.getLine();
      line = Shared(ConstantStruct::getAnon({Text(PathOf(*at->getFile())), Text(name),
                                             builder_.getInt32(number),
                                             builder_.getInt32(at->getColumn()), line}));
    }
    return lines_[at] = line;
  }

  // By line, as the optimiser may have copied a loop's first trip out of it.
  void Add(const Poll& poll) {
    Constant* line = Of(poll.read);
    if (!line->isNullValue()) polls_[Innermost(*line)].insert({line, poll.gives_up});
  }
  // Those that end in the same place as `line`, whatever calls lead there.
  ArrayRef<std::pair<Constant*, bool>> PollsAt(const Constant* line) const {
    if (!line || line->isNullValue()) return {};
    const auto polls = polls_.find(Innermost(*line));
    if (polls == polls_.end()) return {};
    return {&*polls->second.begin(), polls->second.size()};
  }

 private:
  using Place = std::array<const Value*, 3>;  // File, line and column.

  static Place Innermost(const Constant& line) {
    const Constant& fields = *cast<GlobalVariable>(line).getInitializer();
    return {fields.getOperand(0), fields.getOperand(2), fields.getOperand(3)};
  }

  Constant* Text(StringRef text) {
    return Shared(ConstantDataArray::getString(*part_.context, text));
  }

  Constant* Shared(Constant* value) {
    Constant*& global = globals_[value];
    if (!global) {
      global = new GlobalVariable(*part_.module, value->getType(), true,
                                  GlobalValue::PrivateLinkage, value);
    }
    return global;
  }

  Part& part_;
  IRBuilder<> builder_;
  DenseMap<const DILocation*, Constant*> lines_;
  DenseMap<Constant*, Constant*> globals_;
  std::map<Place, MapVector<Constant*, bool>> polls_;
};

bool IsCall(const Instruction& instruction) {
  return llvm::isa<CallBase>(instruction) && !llvm::isa<IntrinsicInst>(instruction);
}

bool IsMachineOperation(const Instruction& instruction, const DataLayout& layout) {
  if (FillsLocal(instruction) || MarkedDivisor(instruction)) return false;
  if (const auto* intrinsic = dyn_cast<IntrinsicInst>(&instruction)) {
    return !intrinsic->isAssumeLikeIntrinsic();
  }
  if (const auto* cast = dyn_cast<CastInst>(&instruction)) {
    return !cast->isNoopCast(layout) && !llvm::isa<TruncInst, ZExtInst>(cast);
  }
  if (const auto* address = dyn_cast<GetElementPtrInst>(&instruction)) {
    return !address->hasAllConstantIndices();
  }
  if (const auto* branch = dyn_cast<BranchInst>(&instruction)) return branch->isConditional();
  return !llvm::isa<PHINode, AllocaInst, FreezeInst, ExtractValueInst, InsertValueInst,
                    UnreachableInst>(instruction);
}

// Whether a pointer provably lies in the stack or in a global, so not in device memory.
bool IsOwnMemory(const Value* pointer) {
  pointer = pointer->stripInBoundsOffsets();
  const auto* argument = dyn_cast<Argument>(pointer);
  return llvm::isa<AllocaInst, GlobalVariable>(pointer) || (argument && argument->hasByValAttr());
}

SmallVector<Value*, 2> AccessedPointers(Instruction& instruction) {
  if (Value* pointer = getLoadStorePointerOperand(&instruction)) return {pointer};
  if (auto* copy = dyn_cast<MemTransferInst>(&instruction)) {
    return {copy->getRawDest(), copy->getRawSource()};
  }
  if (auto* fill = dyn_cast<MemSetInst>(&instruction)) return {fill->getRawDest()};
  return {};
}

bool NeedsLine(Instruction& instruction) {
  if (llvm::isa<LoadInst, StoreInst>(instruction)) {
    const Value* pointer = getLoadStorePointerOperand(&instruction);
    return !IsOwnMemory(pointer) ||
           pointer->stripInBoundsConstantOffsets() != pointer->stripInBoundsOffsets();
  }
  const auto* intrinsic = dyn_cast<IntrinsicInst>(&instruction);
  if (intrinsic && intrinsic->isAssumeLikeIntrinsic()) return false;
  return IsCall(instruction) || instruction.mayHaveSideEffects();
}

class FunctionInstrumenter {
 public:
  FunctionInstrumenter(Function& function, Origins& origins, SourceLines& lines)
      : function_(function),
        module_(*function.getParent()),
        origins_(origins),
        lines_(lines),
        builder_(function.getContext()) {}

  void Run() {
    SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> back_edges;
    FindFunctionBackedges(function_, back_edges);
    SmallPtrSet<const Instruction*, 8> latches;
    for (const auto& [from, to] : back_edges) latches.insert(from->getTerminator());

    // Everything is measured before anything is added.
    std::vector<Step> steps;
    for (BasicBlock& block : function_) Plan(block, latches, steps);
    if (any_of(steps, [](const Step& step) { return step.line && !step.line->isNullValue(); })) {
      AddFrame();
    }
    for (const Step& step : steps) Apply(step, latches.contains(step.instruction));
  }

 private:
  struct Step {
    Instruction* instruction;
    uint64_t operations;  // To add to the count before it.
    Constant* line;       // To make current before it, if not null.
  };

  // Library code such as std::min counts as its caller's.
  bool IsUsersWork(const DILocation* at) {
    for (; at; at = at->getInlinedAt()) {
      const Origin origin = origins_.Of(*at->getFile());
      if (origin != Origin::kSystem) return origin == Origin::kUser;
    }
    return origins_.Of(*function_.getSubprogram()->getFile()) != Origin::kAicsim;
  }

  void Plan(BasicBlock& block, const SmallPtrSetImpl<const Instruction*>& latches,
            std::vector<Step>& steps) {
    uint64_t operations = 0;
    // An instruction that lost its line when it was moved takes that of the one before.
    const DISubprogram* source = function_.getSubprogram();
    const DILocation* at = DILocation::get(function_.getContext(), source->getLine(), 0,
                                           const_cast<DISubprogram*>(source));
    for (Instruction& instruction : block) {
      if (instruction.getDebugLoc()) at = instruction.getDebugLoc();
      const bool is_latch = latches.contains(&instruction);
      if ((is_latch || IsMachineOperation(instruction, module_.getDataLayout())) &&
          IsUsersWork(at)) {
        ++operations;
      }
      const bool needs_line = is_latch || NeedsLine(instruction);
      const bool ends_run = IsCall(instruction) || instruction.isTerminator();
      if (needs_line || ends_run) {
        steps.push_back({&instruction, ends_run ? std::exchange(operations, 0) : 0,
                         needs_line ? lines_.Of(at) : nullptr});
      }
    }
  }

  void Apply(const Step& step, bool is_latch) {
    Instruction& instruction = *step.instruction;
    builder_.SetInsertPoint(&instruction);
    Value* count = step.operations != 0 || is_latch ? Count(step.operations) : nullptr;
    if (is_latch) {
      Value* due = builder_.CreateICmpUGT(count, builder_.getInt64(kAicsimCheckpointOperations));
      builder_.SetInsertPoint(SplitBlockAndInsertIfThen(due, &instruction, false));
      SetLine(step.line);
      CallRuntime("aicsim_scalar_checkpoint", {});
      return;
    }
    if (Value* divisor = MarkedDivisor(instruction)) {
      builder_.SetInsertPoint(
          SplitBlockAndInsertIfThen(builder_.CreateIsNull(divisor), &instruction, false));
      SetLine(step.line);
      CallRuntime("aicsim_zero_divisor", {});
      return;
    }
    if (step.line) SetLine(step.line);
    for (const auto& [poll, gives_up] : lines_.PollsAt(step.line))
      CallRuntime("aicsim_declare_polling", {poll, builder_.getInt32(gives_up)});
    if (frame_ && llvm::isa<ReturnInst>(instruction)) builder_.CreateStore(caller_, CurrentFrame());
    // The callee reads this function's frame.
    if (auto* call = dyn_cast<CallInst>(&instruction)) call->setTailCall(false);
    RouteIfDeviceAccess(instruction);
  }

  Value* Count(uint64_t operations) {
    Value* counter = CoreField(offsetof(AicsimCore, operations));
    Value* count = builder_.CreateAdd(builder_.CreateLoad(builder_.getInt64Ty(), counter),
                                      builder_.getInt64(operations));
    builder_.CreateStore(count, counter);
    return count;
  }

  Value* CurrentFrame() { return CoreField(offsetof(AicsimCore, frame)); }

  // A function never changes cores, so it looks its own up once.
  Value* CoreField(size_t offset) {
    if (!core_) {
      IRBuilder<> entry(&*function_.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      core_ = entry.CreateLoad(entry.getPtrTy(),
                               module_.getOrInsertGlobal("aicsim_core", entry.getPtrTy()));
    }
    return builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), core_, offset);
  }

  AllocaInst* AddLocal(Type* type) {
    return IRBuilder<>(&function_.getEntryBlock().front()).CreateAlloca(type);
  }

  void AddFrame() {
    auto* type = StructType::get(builder_.getPtrTy(), builder_.getPtrTy(), builder_.getInt32Ty());
    frame_ = AddLocal(type);
    builder_.SetInsertPoint(function_.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    caller_ = builder_.CreateLoad(builder_.getPtrTy(), CurrentFrame());
    builder_.CreateStore(caller_, builder_.CreateStructGEP(type, frame_, 1));
    builder_.CreateStore(builder_.getInt32(0), builder_.CreateStructGEP(type, frame_, 2));
  }

  // Volatile, because a signal handler reads these.
  void SetLine(Constant* line) {
    if (!frame_) return;
    builder_.CreateStore(line, frame_, /*isVolatile=*/true);
    builder_.CreateStore(frame_, CurrentFrame(), /*isVolatile=*/true);
  }

  void CallRuntime(const char* name, ArrayRef<Value*> arguments) {
    std::vector<Type*> types;
    for (const Value* argument : arguments) types.push_back(argument->getType());
    builder_.CreateCall(
        module_.getOrInsertFunction(name, FunctionType::get(builder_.getVoidTy(), types, false)),
        arguments);
  }

  Value* IsDevicePointer(Value* pointer) {
    Value* span = builder_.CreateLShr(builder_.CreatePtrToInt(pointer, builder_.getInt64Ty()),
                                      isa::kDeviceSpanBits);
    return builder_.CreateICmpEQ(span,
                                 builder_.getInt64(isa::kDeviceSpanBase >> isa::kDeviceSpanBits));
  }

  void RouteIfDeviceAccess(Instruction& access) {
    Value* on_device = nullptr;
    for (Value* pointer : AccessedPointers(access)) {
      if (IsOwnMemory(pointer)) continue;
      Value* test = IsDevicePointer(pointer);
      on_device = on_device ? builder_.CreateOr(on_device, test) : test;
    }
    if (!on_device) return;

    Instruction* device_end = nullptr;
    Instruction* host_end = nullptr;
    SplitBlockAndInsertIfThenElse(on_device, &access, &device_end, &host_end);
    BasicBlock* join = access.getParent();
    access.moveBefore(host_end);
    builder_.SetInsertPoint(device_end);
    if (auto* bulk = dyn_cast<MemIntrinsic>(&access)) {
      Value* bytes = builder_.CreateZExt(bulk->getLength(), builder_.getInt64Ty());
      if (auto* fill = dyn_cast<MemSetInst>(bulk)) {
        Value* value = builder_.CreateZExt(fill->getValue(), builder_.getInt32Ty());
        CallRuntime("aicsim_scalar_fill", {fill->getRawDest(), value, bytes});
      } else {
        CallRuntime("aicsim_scalar_copy",
                    {bulk->getRawDest(), cast<MemTransferInst>(bulk)->getRawSource(), bytes});
      }
      return;
    }

    Type* type = getLoadStoreType(&access);
    Value* pointer = getLoadStorePointerOperand(&access);
    Value* bytes = builder_.getInt64(module_.getDataLayout().getTypeStoreSize(type));
    AllocaInst*& value = staging_[type];
    if (!value) value = AddLocal(type);
    if (auto* store = dyn_cast<StoreInst>(&access)) {
      builder_.CreateStore(store->getValueOperand(), value);
      CallRuntime("aicsim_scalar_copy", {pointer, value, bytes});
      return;
    }
    CallRuntime("aicsim_scalar_copy", {value, pointer, bytes});
    Value* loaded = builder_.CreateLoad(type, value);
    PHINode* either = PHINode::Create(type, 2, "", join->begin());
    access.replaceAllUsesWith(either);
    either->addIncoming(loaded, device_end->getParent());
    either->addIncoming(&access, host_end->getParent());
  }

  Function& function_;
  Module& module_;
  Origins& origins_;
  SourceLines& lines_;
  IRBuilder<> builder_;
  AllocaInst* frame_ = nullptr;
  Value* core_ = nullptr;
  Value* caller_ = nullptr;
  DenseMap<Type*, AllocaInst*> staging_;
};

// Code that runs off the end of a function then stops there, with its line.
void TrapBefore(UnreachableInst& end) {
  const auto* call = dyn_cast_or_null<CallBase>(end.getPrevNonDebugInstruction());
  if (!call || !call->doesNotReturn()) IRBuilder<>(&end).CreateIntrinsic(Intrinsic::trap, {}, {});
}

}  // namespace

void PrepareDeviceCode(Part& part) {
  for (Function& function : *part.module) {
    if (function.isIntrinsic()) continue;
    // A core has no exceptions, and their clean-up paths would only slow the compilation.
    function.setDoesNotThrow();
    // The same operations remain, and are counted, whichever CPU the host's code is tuned for.
    for (const char* name : {"target-cpu", "target-features", "tune-cpu"})
      function.removeFnAttr(name);
    for (Instruction& instruction : instructions(function)) {
      if (IsCall(instruction)) {
        cast<CallBase>(instruction).setCannotMerge();
      } else if (instruction.isIntDivRem()) {
        GuardDivision(instruction);
      } else if (auto* end = dyn_cast<UnreachableInst>(&instruction)) {
        TrapBefore(*end);
      }
    }
    const DISubprogram* source = function.getSubprogram();
    if (source && part.origins.Of(*source->getFile()) == Origin::kUser) FillLocals(function);
  }
}

void InstrumentDeviceCode(Part& part) {
  SourceLines lines(part);
  for (const Poll& poll : FindPolls(*part.module)) lines.Add(poll);
  for (Function& function : *part.module) {
    if (function.isDeclaration() || !function.getSubprogram()) continue;
    FunctionInstrumenter(function, part.origins, lines).Run();
  }
}

}  // namespace aicsim::driver
