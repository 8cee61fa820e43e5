#include "tools/driver/thread_instrument.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LowerMemIntrinsics.h>

#include "models/simt/instrumentation.h"
#include "tools/driver/on_chip_pointers.h"
#include "tools/driver/operation_tally.h"
#include "tools/driver/thread_bounds.h"
#include "tools/driver/thread_code.h"
#include "tools/driver/thread_positions.h"
#include "tools/driver/undefined_values.h"
#include "tools/driver/warp_code.h"

namespace aicsim::driver {
namespace {

using namespace llvm;
using Kind = isa::simt::Use;

constexpr uint64_t kWidestPiece = 16;
// A smaller frame fits what a fibre keeps for the library.
constexpr uint64_t kLeastCheckedFrame = 1024;
// A float division or a root is a few instructions around a reciprocal.
constexpr int kFloatDivisionOperations = 4;
constexpr int kWideDivisions = 3;

// A site's length is a constant.
void ExpandCopiesOfAnyLength(Function& function) {
  std::vector<MemIntrinsic*> copies;
  for (Instruction& instruction : instructions(function)) {
    auto* bulk = dyn_cast<MemIntrinsic>(&instruction);
    if (bulk && !llvm::isa<ConstantInt>(bulk->getLength())) copies.push_back(bulk);
  }
  const TargetTransformInfo any_target(function.getDataLayout());
  for (MemIntrinsic* bulk : copies) {
    if (auto* fill = dyn_cast<MemSetInst>(bulk)) {
      expandMemSetAsLoop(fill);
    } else if (auto* copy = dyn_cast<MemCpyInst>(bulk)) {
      expandMemCpyAsLoop(copy, any_target);
    } else {
      expandMemMoveAsLoop(cast<MemMoveInst>(bulk), any_target);
    }
    bulk->eraseFromParent();
  }
}

bool IsThreadsOwn(const Value* pointer) {
  const Value* object = getUnderlyingObject(pointer);
  const auto* argument = dyn_cast<Argument>(object);
  return llvm::isa<AllocaInst, GlobalVariable>(object) ||
         (argument && (argument->hasByValAttr() || PointeeBytes(*argument) != 0 ||
                       argument->getParent()->hasFnAttribute(kThreadEntryMark)));
}

// A misaligned access is a finding, and must not crash the host.
void AllowAnyAddress(Instruction& access) {
  if (access.isAtomic()) return;
  if (auto* load = dyn_cast<LoadInst>(&access)) load->setAlignment(Align(1));
  if (auto* store = dyn_cast<StoreInst>(&access)) store->setAlignment(Align(1));
  if (auto* bulk = dyn_cast<MemIntrinsic>(&access)) bulk->setDestAlignment(Align(1));
  if (auto* copy = dyn_cast<MemTransferInst>(&access)) copy->setSourceAlignment(Align(1));
}

bool IsMathsFunction(const Instruction& instruction) {
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  return instruction.getOpcode() == Instruction::FRem ||
         (call && is_contained({Intrinsic::sin, Intrinsic::cos, Intrinsic::tan, Intrinsic::pow,
                                Intrinsic::exp, Intrinsic::exp2, Intrinsic::exp10, Intrinsic::log,
                                Intrinsic::log2, Intrinsic::log10},
                               call->getIntrinsicID()));
}

// Registers have 32 bits.
int OperationsOf(const Instruction& instruction) {
  if (const auto* call = dyn_cast<IntrinsicInst>(&instruction)) {
    if (call->getIntrinsicID() == Intrinsic::sqrt) return kFloatDivisionOperations;
    return call->isAssumeLikeIntrinsic() || llvm::isa<MemIntrinsic>(call) ? 0 : 1;
  }
  if (const auto* branch = dyn_cast<BranchInst>(&instruction))
    return branch->isConditional() ? 1 : 0;
  if (const auto* address = dyn_cast<GetElementPtrInst>(&instruction))
    return address->hasAllConstantIndices() ? 0 : 2;
  if (instruction.getOpcode() == Instruction::FDiv) return kFloatDivisionOperations;
  if (llvm::isa<CastInst>(instruction)) return IsFloatOperation(instruction) ? 1 : 0;
  if (!llvm::isa<BinaryOperator, UnaryOperator, CmpInst, SelectInst, SwitchInst, CallInst>(
          instruction))
    return 0;
  const bool is_wide = instruction.getOperand(0)->getType()->isIntegerTy(64);
  return (is_wide ? 2 : 1) * (instruction.isIntDivRem() ? 2 : 1);
}

class ThreadInstrumenter {
 public:
  ThreadInstrumenter(Function& function, Part& part,
                     function_ref<Constant*(const DILocation*)> line_of,
                     function_ref<bool(const Constant*)> polls)
      : function_(function),
        part_(part),
        line_of_(line_of),
        polls_(polls),
        builder_(function.getContext()) {}

  void Run() {
    ExpandCopiesOfAnyLength(function_);
    SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> back_edges;
    FindFunctionBackedges(function_, back_edges);
    SmallPtrSet<const BasicBlock*, 8> latches;
    for (const auto& [from, to] : back_edges) latches.insert(from);
    const bool checks_entry = MayDeepen();
    std::vector<std::pair<Instruction*, Constant*>> checks;
    for (BasicBlock& block : function_) {
      Plan(block, latches.contains(&block));
      if (latches.contains(&block)) checks.emplace_back(block.getTerminator(), line_of_(at_));
    }
    CheckArrayBounds(function_, line_of_);
    ThreadPlan plan;
    const BasicBlock* previous = nullptr;
    for (Site& site : sites_) {
      // Lanes may go on alone from any branch, also one that a check of bounds has added.
      const BasicBlock* block = site.instruction->getParent();
      site.starts_run |= std::exchange(previous, block) != block;
      site.emitted = Emit(site);
      plan.sites[site.instruction].push_back({site.emitted, site.pointer != nullptr});
    }
    plan.lines.insert(divisions_.begin(), divisions_.end());
    plan.lines.insert(checks.begin(), checks.end());
    WarpCode warp_code(function_, plan);
    for (const Site& site : sites_) Apply(site);
    for (const auto& [mark, line] : divisions_) {
      builder_.SetInsertPoint(mark);
      EnterRarely(builder_.CreateIsNull(MarkedDivisor(*mark)), *mark);
      SetLine(line);
      Call(builder_, "aicsim_zero_divisor", builder_.getVoidTy(), {});
    }
    for (const auto& [latch, line] : checks) YieldIfDue(*latch, line, false);
    if (checks_entry)
      YieldIfDue(*function_.getEntryBlock().getFirstNonPHIOrDbgOrAlloca(), line_of_(Start()), true);
    warp_code.Finish();
  }

 private:
  struct Site {
    Instruction* instruction = nullptr;
    Use* pointer = nullptr;
    Constant* line = nullptr;
    Constant* emitted = nullptr;
    AicsimThreadSite facts = {};
    bool starts_run = false;  // A call may have moved the log since the site before.
  };

  const DILocation* Start() const {
    DISubprogram* source = function_.getSubprogram();
    return DILocation::get(function_.getContext(), source->getLine(), 0, source);
  }

  bool MayDeepen() const {
    uint64_t frame = 0;
    for (const Instruction& instruction : instructions(function_)) {
      if (IsCall(instruction) && !CallsLibrary(instruction)) return true;
      if (const auto* local = dyn_cast<AllocaInst>(&instruction))
        frame += local->getAllocationSize(function_.getDataLayout()).value_or(TypeSize::getZero());
    }
    return frame >= kLeastCheckedFrame;
  }

  static bool CallsLibrary(const Instruction& instruction) {
    const Function* callee = cast<CallBase>(instruction).getCalledFunction();
    return callee != nullptr && callee->isDeclaration();
  }

  // What aicsim's headers compute in integers, such as a half's bits, the chip does not.
  bool Counts(const Instruction& instruction) {
    if (IsFloatOperation(instruction)) return true;
    for (const DILocation* at = at_; at; at = at->getInlinedAt()) {
      const Origin origin = part_.origins.Of(*at->getFile());
      if (origin != Origin::kSystem) return origin == Origin::kUser;
    }
    return true;
  }

  void Plan(BasicBlock& block, bool is_latch) {
    at_ = Start();
    pending_ = {.starts_run = true};
    in_flight_.clear();
    const size_t first_site = sites_.size();
    for (Instruction& instruction : block) {
      if (instruction.getDebugLoc()) at_ = instruction.getDebugLoc();
      if (MarkedDivisor(instruction)) divisions_.emplace_back(&instruction, line_of_(at_));
      if (IsCall(instruction)) {
        PlanCall(cast<CallBase>(instruction));
        continue;
      }
      const bool needs_load = any_of(instruction.operands(),
                                     [&](const Value* from) { return in_flight_.contains(from); });
      if (needs_load)
        llvm::isa<LoadInst>(instruction) ? in_flight_.clear()
                                         : (void)in_flight_.insert(&instruction);
      Tally(instruction);
      PlanAccesses(instruction);
    }
    AicsimThreadSite& rest = pending_.facts;
    if (is_latch && rest.operations == 0) rest.operations = 1;
    if (sites_.size() > first_site) {
      sites_.back().facts.operations += rest.operations;
      sites_.back().facts.divisions += rest.divisions;
      // A call of the library may turn its own into an operation.
      if (rest.functions == 0 || sites_.back().pointer != nullptr) {
        sites_.back().facts.functions += rest.functions;
        return;
      }
      rest.operations = rest.divisions = 0;
    }
    if (rest.operations + rest.divisions + rest.functions != 0) AddSite(*block.getTerminator());
  }

  void Tally(const Instruction& instruction) {
    if (!Counts(instruction)) return;
    AicsimThreadSite& facts = pending_.facts;
    if (IsMathsFunction(instruction)) {
      ++facts.functions;
    } else if (instruction.isIntDivRem() && !llvm::isa<Constant>(instruction.getOperand(1))) {
      facts.divisions += instruction.getType()->isIntegerTy(64) ? kWideDivisions : 1;
    } else {
      facts.operations += OperationsOf(instruction);
    }
  }

  void PlanCall(CallBase& call) {
    if (call.getCalledOperand()->getName() == "aicsim_thread_array") return;
    if (pending_.facts.functions != 0) AddSite(call);
    ++(CallsLibrary(call) ? pending_.facts.functions : pending_.facts.operations);
    AddSite(call);
    pending_.starts_run = true;
    in_flight_.clear();
  }

  void PlanAccesses(Instruction& access) {
    const DataLayout& layout = function_.getDataLayout();
    if (auto* load = dyn_cast<LoadInst>(&access)) {
      PlanAccess(access.getOperandUse(0), load->isVolatile() ? Kind::kPoll : Kind::kRead,
                 layout.getTypeStoreSize(load->getType()), load->getAlign());
    } else if (auto* store = dyn_cast<StoreInst>(&access)) {
      PlanAccess(access.getOperandUse(1), store->isVolatile() ? Kind::kVolatileWrite : Kind::kWrite,
                 layout.getTypeStoreSize(getLoadStoreType(store)), store->getAlign());
    } else if (auto* bulk = dyn_cast<MemIntrinsic>(&access)) {
      const uint64_t bytes = cast<ConstantInt>(bulk->getLength())->getZExtValue();
      if (auto* copy = dyn_cast<MemTransferInst>(bulk))
        PlanAccess(copy->getRawSourceUse(), Kind::kRead, bytes,
                   copy->getSourceAlign().valueOrOne());
      PlanAccess(bulk->getRawDestUse(), Kind::kWrite, bytes, bulk->getDestAlign().valueOrOne());
    } else if (llvm::isa<AtomicRMWInst, AtomicCmpXchgInst>(access)) {
      const uint64_t bytes = layout.getTypeStoreSize(access.getOperand(1)->getType());
      PlanAccess(access.getOperandUse(0), Kind::kAtomic, bytes, Align(bytes));
    }
  }

  void PlanAccess(Use& pointer, Kind use, uint64_t bytes, Align alignment) {
    auto& access = *cast<Instruction>(pointer.getUser());
    if (bytes == 0 || (IsThreadsOwn(pointer) && use != Kind::kPoll)) return;
    if (llvm::isa<AllocaInst>(getUnderlyingObject(pointer))) return;
    pending_.pointer = &pointer;
    AicsimThreadSite& facts = pending_.facts;
    ++facts.operations;
    facts.use = use;
    facts.bytes = static_cast<uint32_t>(bytes);
    facts.piece_bytes = std::min(alignment.value(), kWidestPiece);
    facts.follows_load = Reads(use) && !in_flight_.empty();
    facts.is_copy = all_of(access.users(), IsaPred<StoreInst>);
    AddSite(access);
    Writes(use) ? in_flight_.clear() : (void)in_flight_.insert(&access);
    pending_.starts_run = use == Kind::kPoll;
  }

  void AddSite(Instruction& instruction) {
    pending_.instruction = &instruction;
    pending_.line = line_of_(at_);
    pending_.facts.may_be_offset = pending_.pointer != nullptr
                                       ? MayBeOffset(part_, instruction, *pending_.pointer)
                                       : part_.has_on_chip_pointers;
    sites_.push_back(std::exchange(pending_, {}));
  }

  Constant* Emit(const Site& site) {
    const AicsimThreadSite& facts = site.facts;
    Constant* zero = builder_.getInt64(0);
    Constant* fields = ConstantStruct::getAnon(
        {zero, zero, zero, site.line, builder_.getInt32(0), builder_.getInt32(facts.bytes),
         builder_.getInt16(facts.operations), builder_.getInt16(facts.divisions),
         builder_.getInt16(facts.functions), builder_.getInt8(isa::Index(facts.use)),
         builder_.getInt8(facts.piece_bytes), builder_.getInt8(facts.may_be_offset ? 1 : 0),
         builder_.getInt8(facts.follows_load ? 1 : 0), builder_.getInt8(facts.is_copy ? 1 : 0),
         builder_.getInt8(polls_(site.line) ? 1 : 0)});
    return new GlobalVariable(*function_.getParent(), fields->getType(), false,
                              GlobalValue::PrivateLinkage, fields);
  }

  void Apply(const Site& site) {
    Constant* emitted = site.emitted;
    builder_.SetInsertPoint(site.instruction);
    Value* next_step = ThreadField(builder_, offsetof(AicsimThread, next_step));
    if (site.starts_run) step_ = builder_.CreateLoad(builder_.getPtrTy(), next_step);
    Value* logged = site.pointer != nullptr ? Route(site, emitted) : builder_.getInt64(0);
    builder_.CreateStore(emitted, step_);
    builder_.CreateStore(logged, At(step_, offsetof(AicsimThreadStep, address)));
    step_ = At(step_, sizeof(AicsimThreadStep));
    builder_.CreateStore(step_, next_step);
    const bool polls = site.facts.use == Kind::kPoll;
    if (!polls && !IsCall(*site.instruction)) return;
    builder_.CreateStore(emitted, ThreadField(builder_, offsetof(AicsimThread, site)));
    SetLine(site.line);
    if (!polls) return;
    builder_.SetInsertPoint(site.instruction->getNextNode());
    Value* bits = BitsOf(site.instruction);
    Call(builder_, "aicsim_thread_polled", builder_.getVoidTy(),
         {bits ? builder_.CreateZExtOrTrunc(bits, builder_.getInt64Ty()) : builder_.getInt64(0)});
  }

  // Leads the access to the host's bytes, and returns what to log.
  Value* Route(const Site& site, Constant* emitted) {
    Type* word = builder_.getInt64Ty();
    const auto field = [&](size_t offset) {
      return builder_.CreateLoad(word, At(emitted, offset));
    };
    Value* address = builder_.CreatePtrToInt(*site.pointer, word);
    Value* inside = builder_.CreateAdd(address, field(offsetof(AicsimThreadSite, shift)));
    Value* offset = builder_.CreateSub(address, field(offsetof(AicsimThreadSite, begin)));
    BasicBlock* usual = builder_.GetInsertBlock();
    EnterRarely(builder_.CreateICmpUGE(offset, field(offsetof(AicsimThreadSite, span))),
                *site.instruction);
    CallInst* outside = Call(builder_, "aicsim_thread_reach", word, {emitted, address});
    builder_.SetInsertPoint(site.instruction);
    PHINode* host = builder_.CreatePHI(word, 2);
    host->addIncoming(inside, usual);
    host->addIncoming(outside, outside->getParent());
    *site.pointer = builder_.CreateIntToPtr(host, builder_.getPtrTy());
    AllowAnyAddress(*site.instruction);
    if (!Writes(site.facts.use)) return host;
    auto* store = dyn_cast<StoreInst>(site.instruction);
    Value* bits = store ? BitsOf(store->getValueOperand()) : nullptr;
    if (bits == nullptr) return builder_.CreateOr(host, kAicsimThreadChanged);
    Value* old = builder_.CreateAlignedLoad(bits->getType(), *site.pointer, Align(1));
    Value* changed = builder_.CreateZExt(builder_.CreateICmpNE(old, bits), word);
    return builder_.CreateOr(host, builder_.CreateShl(changed, countr_zero(kAicsimThreadChanged)));
  }

  // Null for an aggregate.
  Value* BitsOf(Value* value) {
    Type* type = value->getType();
    if (type->isPointerTy()) return builder_.CreatePtrToInt(value, builder_.getInt64Ty());
    const uint64_t bits = type->getPrimitiveSizeInBits();
    return bits == 0 ? nullptr : builder_.CreateBitCast(value, builder_.getIntNTy(bits));
  }

  void YieldIfDue(Instruction& before, Constant* line, bool for_stack_too) {
    builder_.SetInsertPoint(&before);
    const auto field = [&](size_t offset) {
      return builder_.CreateLoad(builder_.getPtrTy(), ThreadField(builder_, offset));
    };
    Value* next = field(offsetof(AicsimThread, next_step));
    Value* due = builder_.CreateICmpUGE(next, field(offsetof(AicsimThread, last_step)));
    if (for_stack_too) {
      Value* stack = builder_.CreateStackSave();
      due = builder_.CreateOr(
          due, builder_.CreateICmpULT(stack, field(offsetof(AicsimThread, stack_end))));
    }
    EnterRarely(due, before);
    SetLine(line);
    Call(builder_, "aicsim_thread_yield", builder_.getVoidTy(), {});
  }

  void EnterRarely(Value* condition, Instruction& before) {
    MDNode* weights = MDBuilder(function_.getContext()).createUnlikelyBranchWeights();
    builder_.SetInsertPoint(SplitBlockAndInsertIfThen(condition, &before, false, weights));
  }

  // Inside aicsim's own functions, their caller's line stays.
  void SetLine(Constant* line) {
    if (!line->isNullValue())
      builder_.CreateStore(line, ThreadField(builder_, offsetof(AicsimThread, frame)));
  }

  Value* At(Value* pointer, size_t offset) {
    return builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), pointer, offset);
  }

  Function& function_;
  Part& part_;
  function_ref<Constant*(const DILocation*)> line_of_;
  function_ref<bool(const Constant*)> polls_;
  IRBuilder<> builder_;
  const DILocation* at_ = nullptr;
  Site pending_;
  SmallPtrSet<const Value*, 16> in_flight_;  // Loads that travel together, and what needs them.
  std::vector<Site> sites_;
  std::vector<std::pair<Instruction*, Constant*>> divisions_;
  Value* step_ = nullptr;  // The log's next place.
};

}  // namespace

void InstrumentThreadCode(Function& function, Part& part,
                          function_ref<Constant*(const DILocation*)> line_of,
                          function_ref<bool(const Constant*)> polls) {
  ThreadInstrumenter(function, part, line_of, polls).Run();
}

}  // namespace aicsim::driver
