#include "tools/driver/instrument.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <array>
#include <bit>

#include "isa/operand.h"
#include "models/core/instrumentation.h"
#include "sim/program/literal_stack.h"
#include "tools/driver/on_chip_pointers.h"
#include "tools/driver/operation_tally.h"
#include "tools/driver/own_memory.h"
#include "tools/driver/polls.h"
#include "tools/driver/thread_code.h"
#include "tools/driver/thread_instrument.h"
#include "tools/driver/undefined_values.h"
#include "tools/driver/unset_members.h"
#include "tools/driver/word_moves.h"

namespace aicsim::driver {
namespace {

using namespace llvm;
using models::ScalarOperations;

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
  FunctionInstrumenter(Function& function, Part& part, SourceLines& lines, const OwnMemory& memory)
      : function_(function),
        module_(*function.getParent()),
        part_(part),
        lines_(lines),
        memory_(memory),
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
    for (Instruction* access : accesses_) CountLinesAndWords(*access);
    for (const Step& step : steps) Apply(step, latches.contains(step.instruction));
    if (function_.hasFnAttribute(kKernelMark)) LoadArguments();
  }

 private:
  struct Step {
    Instruction* instruction;
    ScalarOperations operations;  // To add to the count before it.
    ScalarOperations if_own;      // To add if it reaches no device memory.
    Constant* line;               // To make current before it, if not null.
  };

  // Library code such as std::min counts as its caller's.
  bool IsUsersWork(const DILocation* at) {
    for (; at; at = at->getInlinedAt()) {
      const Origin origin = part_.origins.Of(*at->getFile());
      if (origin != Origin::kSystem) return origin == Origin::kUser;
    }
    return part_.origins.Of(*function_.getSubprogram()->getFile()) != Origin::kAicsim;
  }

  void Plan(BasicBlock& block, const SmallPtrSetImpl<const Instruction*>& latches,
            std::vector<Step>& steps) {
    OperationTally tally(part_, memory_);
    // An instruction that lost its line when it was moved takes that of the one before.
    const DISubprogram* source = function_.getSubprogram();
    const DILocation* at = DILocation::get(function_.getContext(), source->getLine(), 0,
                                           const_cast<DISubprogram*>(source));
    for (Instruction& instruction : block) {
      if (instruction.getDebugLoc()) at = instruction.getDebugLoc();
      const bool is_latch = latches.contains(&instruction);
      ScalarOperations if_own;
      // Conversions of half stand in aicsim's headers, but are the user's.
      const bool counts = IsUsersWork(at) || IsFloatOperation(instruction);
      if (counts) {
        if_own = tally.Add(instruction);
        if (!AccessedPointers(instruction).empty()) accesses_.push_back(&instruction);
      }
      const bool needs_line = is_latch || NeedsLine(instruction);
      const bool ends_run = IsCall(instruction) || instruction.isTerminator();
      if (needs_line || ends_run) {
        ScalarOperations operations = ends_run ? tally.Take() : ScalarOperations();
        // Also a loop without a condition takes time.
        if (is_latch && counts) operations.branches = 1;
        steps.push_back({&instruction, operations, if_own, needs_line ? lines_.Of(at) : nullptr});
      }
    }
  }

  void Apply(const Step& step, bool is_latch) {
    Instruction& instruction = *step.instruction;
    builder_.SetInsertPoint(&instruction);
    Count(step.operations);
    if (is_latch) {
      Value* count =
          builder_.CreateLoad(builder_.getInt64Ty(), Counter(offsetof(ScalarOperations, branches)));
      Value* due = builder_.CreateICmpUGT(count, builder_.getInt64(kAicsimCheckpointBranches));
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
    RouteIfDeviceAccess(instruction, step.if_own);
  }

  Value* Counter(size_t offset) { return CoreField(offsetof(AicsimCore, operations) + offset); }

  void Count(size_t offset, Value* more) {
    Value* counter = Counter(offset);
    builder_.CreateStore(
        builder_.CreateAdd(builder_.CreateLoad(builder_.getInt64Ty(), counter), more), counter);
  }

  void Count(const ScalarOperations& operations) {
    using Counts = std::array<uint64_t, sizeof(ScalarOperations) / sizeof(uint64_t)>;
    for (const auto [index, count] : enumerate(std::bit_cast<Counts>(operations))) {
      if (count != 0) Count(index * sizeof(uint64_t), builder_.getInt64(count));
    }
  }

  // Counts a miss before `next`, if the block has not touched this address's line yet.
  void Touch(Value* address, Instruction& next) {
    builder_.SetInsertPoint(&next);
    Value* line = builder_.CreateUDiv(address, builder_.getInt64(kAicsimOwnLineBytes));
    Value* touched =
        builder_.CreateGEP(builder_.getInt8Ty(), CoreField(offsetof(AicsimCore, touched)),
                           builder_.CreateURem(line, builder_.getInt64(kAicsimOwnLines)));
    builder_.SetInsertPoint(SplitBlockAndInsertIfThen(
        builder_.CreateIsNull(builder_.CreateLoad(builder_.getInt8Ty(), touched)), &next, false));
    builder_.CreateStore(builder_.getInt8(1), touched);
    Count({.misses = 1});
  }

  void CountLinesAndWords(Instruction& access) {
    builder_.SetInsertPoint(&access);
    if (Value* words = WordsMoved(access)) {
      for (const Value* pointer : AccessedPointers(access)) {
        if (IsOwnMemory(pointer)) Count(offsetof(ScalarOperations, accesses), words);
      }
    }
    Value* pointer = getLoadStorePointerOperand(&access);
    if (!pointer || FillsLocal(access)) return;
    if (const auto place = memory_.PlaceOf(pointer)) {
      Value* offset = builder_.CreatePtrDiff(builder_.getInt8Ty(), pointer, place->object);
      Touch(builder_.CreateAdd(offset, builder_.getInt64(place->address)), access);
    }
  }

  // Those that the host passes in registers have no loads here to count.
  void LoadArguments() {
    if (all_of(function_.args(), [](const Argument& argument) { return argument.use_empty(); }))
      return;
    CoreField(0);
    Instruction& first = *cast<Instruction>(core_)->getNextNode();
    builder_.SetInsertPoint(&first);
    CallRuntime("aicsim_load_arguments", {});
    for (const Argument& argument : function_.args()) {
      const uint64_t address = memory_.AddressOf(argument);
      if (address >= kAicsimOwnLineBytes && !argument.use_empty() && PointeeBytes(argument) == 0)
        Touch(builder_.getInt64(address), first);
    }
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

  // Where the running core keeps this address if it lies in the stack, or else `other`.
  Value* InStackOr(Value* address, Value* other) {
    if (!stack_) {
      IRBuilder<> entry(&*function_.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      stack_ = entry.CreateCall(module_.getOrInsertFunction("aicsim_stack", entry.getPtrTy()));
    }
    Value* offset = builder_.CreateSub(address, builder_.getInt64(kAicsimStackBase));
    return builder_.CreateSelect(
        builder_.CreateICmpULT(offset, builder_.getInt64(kAicsimStackBytes)),
        builder_.CreateGEP(builder_.getInt8Ty(), stack_, offset), other);
  }

  // Besides its stack, UB is the only memory that the scalar unit reaches with a small address.
  void ResolveSmallAddresses(Instruction& access) {
    const auto pointers = AccessedPointers(access);
    for (Use& pointer : access.operands()) {
      const bool is_stored_value = llvm::isa<StoreInst>(access) && pointer.getOperandNo() == 0;
      if (is_stored_value || !is_contained(pointers, pointer) || IsOwnMemory(pointer) ||
          !MayBeOffset(part_, access, pointer))
        continue;
      Value* address = builder_.CreatePtrToInt(pointer, builder_.getInt64Ty());
      Value* in_window =
          builder_.CreateAdd(address, builder_.getInt64(isa::WindowPointer(isa::Memory::kUb, 0)));
      pointer = builder_.CreateSelect(
          builder_.CreateICmpULT(address, builder_.getInt64(isa::kOffsetLimit)),
          builder_.CreateIntToPtr(in_window, pointer->getType()), pointer);
      if (part_.has_stack_literals) pointer = InStackOr(address, pointer);
    }
  }

  void RouteIfDeviceAccess(Instruction& access, const ScalarOperations& if_own) {
    ResolveSmallAddresses(access);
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
    builder_.SetInsertPoint(host_end);
    Count(if_own);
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
  Part& part_;
  SourceLines& lines_;
  const OwnMemory& memory_;
  IRBuilder<> builder_;
  AllocaInst* frame_ = nullptr;
  Value* core_ = nullptr;
  Value* stack_ = nullptr;
  Value* caller_ = nullptr;
  DenseMap<Type*, AllocaInst*> staging_;
  std::vector<Instruction*> accesses_;  // The user's.
};

// Code that runs off the end of a function then stops there, with its line.
void TrapBefore(UnreachableInst& end) {
  const auto* call = dyn_cast_or_null<CallBase>(end.getPrevNonDebugInstruction());
  if (!call || !call->doesNotReturn()) IRBuilder<>(&end).CreateIntrinsic(Intrinsic::trap, {}, {});
}

}  // namespace

void PrepareDeviceCode(Part& part) {
  if (Function* clock = part.module->getFunction("clock"); clock && clock->isDeclaration())
    clock->setName("aicsim_clock");
  const auto is_users = [&](const Function& function) {
    const DISubprogram* source = function.getSubprogram();
    return source && part.origins.Of(*source->getFile()) == Origin::kUser;
  };
  for (Function& function : make_filter_range(*part.module, is_users)) SkipUnsetMembers(function);
  for (Function& function : *part.module) {
    if (function.isIntrinsic()) continue;
    // A core has no exceptions, and their clean-up paths would only slow the compilation.
    function.setDoesNotThrow();
    // The same operations remain, and are counted, whichever CPU the host's code is tuned for.
    for (const char* name : {"target-cpu", "target-features", "tune-cpu"})
      function.removeFnAttr(name);
    KeepCopyLoops(function);
    for (Instruction& instruction : instructions(function)) {
      if (IsCall(instruction)) {
        cast<CallBase>(instruction).setCannotMerge();
      } else if (instruction.isIntDivRem()) {
        GuardDivision(instruction);
      } else if (auto* end = dyn_cast<UnreachableInst>(&instruction)) {
        TrapBefore(*end);
      }
    }
    if (is_users(function)) {
      FillLocals(function);
      KeepArrayInitialisers(function);
    }
  }
}

void InstrumentDeviceCode(Part& part) {
  SourceLines lines(part);
  const OwnMemory memory(*part.module);
  for (const Poll& poll : FindPolls(*part.module)) lines.Add(poll);
  for (Function& function : *part.module) {
    if (function.isDeclaration() || !function.getSubprogram()) continue;
    if (IsThreadCode(function)) {
      InstrumentThreadCode(
          function, part, [&](const DILocation* at) { return lines.Of(at); },
          [&](const Constant* line) { return !lines.PollsAt(line).empty(); });
    } else {
      FunctionInstrumenter(function, part, lines, memory).Run();
    }
  }
}

}  // namespace aicsim::driver
