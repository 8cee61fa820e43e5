#include "tools/driver/warp_code.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "models/simt/instrumentation.h"
#include "tools/driver/thread_code.h"
#include "tools/driver/undefined_values.h"

namespace aicsim::driver {
namespace {

using namespace llvm;
using isa::simt::kWarpSize;
using Exit = WarpCode::Exit;

constexpr Align kRowAlignment = Align::Of<AicsimWarp>();

Value* FieldOf(IRBuilder<>& builder, const char* variable, size_t offset) {
  Module& module = *builder.GetInsertBlock()->getModule();
  return builder.CreateConstGEP1_64(
      builder.getInt8Ty(), module.getOrInsertGlobal(variable, builder.getInt8Ty()), offset);
}

Value* WarpField(IRBuilder<>& builder, size_t offset) {
  return FieldOf(builder, "aicsim_warp", offset);
}

Value* SavedRow(IRBuilder<>& builder, size_t row) {
  return WarpField(builder, offsetof(AicsimWarp, saved) + row * sizeof(AicsimWarp::Row));
}

// A vector of bits would be packed.
Type* SavedType(Type* type) {
  return type->isIntOrIntVectorTy(1) ? type->getWithNewBitWidth(8) : type;
}

// The entries that do nothing but run `function`, with the same arguments in each thread.
std::vector<Function*> EntriesOf(Function& function) {
  if (function.hasFnAttribute(kThreadEntryMark)) return {&function};
  std::vector<Function*> entries;
  for (User* user : function.users()) {
    auto* call = dyn_cast<CallInst>(user);
    if (call && call->getFunction()->hasFnAttribute(kThreadEntryMark) &&
        call->getFunction()->getSubprogram() == nullptr)
      entries.push_back(call->getFunction());
  }
  return entries;
}

// The blocks at whose branch `value` is still needed.
SmallPtrSet<const BasicBlock*, 8> LiveAtEnds(const Instruction& value) {
  std::vector<const BasicBlock*> found;
  for (const Use& use : value.uses()) {
    const auto* user = cast<Instruction>(use.getUser());
    if (const auto* phi = dyn_cast<PHINode>(user)) {
      found.push_back(phi->getIncomingBlock(use));
    } else if (user->isTerminator()) {
      found.push_back(user->getParent());
    } else if (user->getParent() != value.getParent()) {
      append_range(found, predecessors(user->getParent()));
    }
  }
  SmallPtrSet<const BasicBlock*, 8> live;
  while (!found.empty()) {
    const BasicBlock* block = found.back();
    found.pop_back();
    if (live.insert(block).second && block != value.getParent())
      append_range(found, predecessors(block));
  }
  return live;
}

// Each lane that goes on alone gets a new copy of a structure that is passed by value.
bool PointsIntoCopy(const Instruction& value) {
  if (!value.getType()->isPointerTy()) return false;
  SmallVector<const Value*> objects;
  getUnderlyingObjects(&value, objects, nullptr, /*MaxLookup=*/0);
  return any_of(objects, [](const Value* object) {
    const auto* argument = dyn_cast<Argument>(object);
    return argument && (argument->hasByValAttr() || PointeeBytes(*argument) != 0);
  });
}

std::optional<std::vector<Exit>> FindExits(const LaneAnalysis& lanes) {
  std::vector<Exit> exits;
  for (BasicBlock* block : lanes.blocks()) {
    if (!succ_empty(block) &&
        (lanes.Varies(block->getTerminator()) ||
         !all_of(successors(block), [&](BasicBlock* to) { return lanes.blocks().contains(to); })))
      exits.push_back({block->getTerminator(), {}});
  }
  for (BasicBlock* block : lanes.blocks()) {
    for (Instruction& value : *block) {
      const auto live = LiveAtEnds(value);
      for (Exit& exit : exits) {
        if (!live.contains(exit.branch->getParent())) continue;
        if (exit.live.size() == AicsimWarp::kSavedRows || PointsIntoCopy(value))
          return std::nullopt;
        exit.live.push_back(&value);
      }
    }
  }
  return exits;
}

// Writes the form in which the lanes run together.
class Widener {
 public:
  Widener(Function& function, const ThreadPlan& plan, const LaneAnalysis& lanes,
          ArrayRef<Exit> exits)
      : function_(function),
        plan_(plan),
        lanes_(lanes),
        exits_(exits),
        builder_(function.getContext()) {}

  Function* Run() {
    Function* together = Function::Create(function_.getFunctionType(), GlobalValue::InternalLinkage,
                                          function_.getName() + ".warp", function_.getParent());
    together->setAttributes(function_.getAttributes());
    together->setCallingConv(function_.getCallingConv());
    for (auto [own, copy] : zip(function_.args(), together->args())) copies_[&own] = &copy;
    for (BasicBlock* block : lanes_.blocks())
      copies_[block] = BasicBlock::Create(function_.getContext(), "", together);
    for (BasicBlock* block : lanes_.blocks()) {
      builder_.SetInsertPoint(cast<BasicBlock>(Copy(block)));
      for (Instruction& instruction : *block) Add(instruction);
    }
    for (BasicBlock* block : lanes_.blocks()) {
      for (PHINode& phi : block->phis()) Complete(phi);
    }
    return together;
  }

 private:
  static Type* WideType(Type* type) { return FixedVectorType::get(type, kWarpSize); }
  Type* TypeOf(const Value& value) const {
    return lanes_.Varies(&value) ? WideType(value.getType()) : value.getType();
  }
  Value* Copy(Value* value) const {
    Value* copy = copies_.lookup(value);
    return copy != nullptr ? copy : value;
  }
  Value* Wide(Value* value) {
    return lanes_.Varies(value) ? Copy(value) : builder_.CreateVectorSplat(kWarpSize, Copy(value));
  }
  Value* Mask(Value* bits) { return builder_.CreateBitCast(bits, builder_.getInt32Ty()); }

  void Add(Instruction& instruction) {
    Constant* access = nullptr;
    for (const ThreadPlan::Site& site : plan_.sites.lookup(&instruction)) {
      if (site.is_access) {
        access = site.emitted;
      } else {
        Call(builder_, "aicsim_warp_pass", builder_.getVoidTy(), {site.emitted});
      }
    }
    if (ComputesNothing(instruction)) return;
    if (instruction.isTerminator()) return AddBranch(instruction);
    Value* copy = nullptr;
    if (access != nullptr) {
      copy = AddAccess(instruction, access);
    } else if (Value* divisor = MarkedDivisor(instruction)) {
      Call(builder_, "aicsim_warp_divide", builder_.getVoidTy(),
           {Mask(builder_.CreateIsNull(Wide(divisor))), plan_.lines.lookup(&instruction)});
      copy = Copy(divisor);
    } else if (llvm::isa<PHINode>(instruction)) {
      copy = builder_.CreatePHI(TypeOf(instruction), 2);
    } else if (const std::optional<unsigned> row = ThreadIndexRow(instruction)) {
      const size_t offset = offsetof(AicsimWarp, indices) + *row * sizeof(AicsimWarp::indices[0]);
      copy = builder_.CreateAlignedLoad(TypeOf(instruction), WarpField(builder_, offset),
                                        kRowAlignment);
    } else if (!lanes_.Varies(&instruction)) {
      copy = Clone(instruction, [&](Value* from) { return Copy(from); });
    } else {
      copy = IsDoneLaneByLane(instruction) ? AddLaneByLane(instruction) : AddWide(instruction);
    }
    copies_[&instruction] = copy;
  }

  Instruction* Clone(const Instruction& instruction, function_ref<Value*(Value*)> operand_for) {
    Instruction* copy = instruction.clone();
    copy->dropUnknownNonDebugMetadata();
    copy->setDebugLoc({});
    for (Use& operand : copy->operands()) operand = operand_for(operand);
    return builder_.Insert(copy);
  }

  Value* AddWide(Instruction& instruction) {
    if (auto* call = dyn_cast<CallInst>(&instruction)) {
      SmallVector<Value*> arguments;
      for (Value* argument : call->args()) arguments.push_back(Wide(argument));
      return builder_.CreateIntrinsic(TypeOf(*call), call->getIntrinsicID(), arguments, call);
    }
    if (instruction.isShift()) {
      // The host's scalar shifts take their count modulo the width, and lanes must agree with them.
      Type* type = TypeOf(instruction);
      const unsigned width = std::max(type->getScalarSizeInBits(), 32U);
      Value* count = builder_.CreateAnd(Wide(instruction.getOperand(1)), width - 1);
      return builder_.CreateBinOp(cast<BinaryOperator>(instruction).getOpcode(),
                                  Wide(instruction.getOperand(0)), count);
    }
    const bool takes_scalars = llvm::isa<GetElementPtrInst>(instruction);
    Instruction* copy =
        Clone(instruction, [&](Value* from) { return takes_scalars ? Copy(from) : Wide(from); });
    copy->mutateType(TypeOf(instruction));
    return copy;
  }

  Value* AddLaneByLane(Instruction& instruction) {
    Value* all = PoisonValue::get(TypeOf(instruction));
    for (uint64_t lane = 0; lane < kWarpSize; ++lane) {
      Value* one = Clone(instruction, [&](Value* from) {
        return lanes_.Varies(from) ? builder_.CreateExtractElement(Copy(from), lane) : Copy(from);
      });
      all = builder_.CreateInsertElement(all, one, lane);
    }
    return all;
  }

  Value* AddAccess(Instruction& access, Constant* site) {
    builder_.CreateAlignedStore(Wide(getLoadStorePointerOperand(&access)),
                                WarpField(builder_, offsetof(AicsimWarp, addresses)),
                                kRowAlignment);
    if (auto* store = dyn_cast<StoreInst>(&access)) {
      builder_.CreateAlignedStore(Wide(store->getValueOperand()),
                                  WarpField(builder_, offsetof(AicsimWarp, values)), kRowAlignment);
      return Call(builder_, "aicsim_warp_store", builder_.getVoidTy(), {site});
    }
    Value* values = Call(builder_, "aicsim_warp_load", builder_.getPtrTy(), {site});
    return builder_.CreateAlignedLoad(TypeOf(access), values, Align(1));
  }

  void AddBranch(Instruction& branch) {
    if (Constant* line = plan_.lines.lookup(&branch))
      Call(builder_, "aicsim_warp_end_trip", builder_.getVoidTy(), {line});
    const auto* exit = find_if(exits_, [&](const Exit& each) { return each.branch == &branch; });
    BasicBlock* parting = exit != exits_.end() ? AddExit(*exit) : nullptr;
    const auto operand_for = [&](Value* from) {
      return llvm::isa<BasicBlock>(from) && !copies_.contains(from) ? parting : Copy(from);
    };
    if (!lanes_.Varies(&branch)) return (void)Clone(branch, operand_for);
    SwitchInst* choice = builder_.CreateSwitch(Mask(Copy(branch.getOperand(0))), parting);
    choice->addCase(builder_.getInt32(UINT32_MAX),
                    cast<BasicBlock>(operand_for(branch.getSuccessor(0))));
    choice->addCase(builder_.getInt32(0), cast<BasicBlock>(operand_for(branch.getSuccessor(1))));
  }

  BasicBlock* AddExit(const Exit& exit) {
    IRBuilder<> builder(
        BasicBlock::Create(function_.getContext(), "", builder_.GetInsertBlock()->getParent()));
    for (const auto [row, value] : enumerate(exit.live)) {
      builder.CreateAlignedStore(
          builder.CreateZExtOrBitCast(Copy(value), SavedType(TypeOf(*value))),
          SavedRow(builder, row), kRowAlignment);
    }
    builder.CreateStore(builder.getInt32(&exit - exits_.data() + 1),
                        WarpField(builder, offsetof(AicsimWarp, exit)));
    builder.CreateRetVoid();
    return builder.GetInsertBlock();
  }

  void Complete(PHINode& phi) {
    auto* copy = cast<PHINode>(Copy(&phi));
    for (const auto [from, value] : zip(phi.blocks(), phi.incoming_values())) {
      auto* block = cast_or_null<BasicBlock>(copies_.lookup(from));
      if (block == nullptr) continue;
      builder_.SetInsertPoint(block->getTerminator());
      // Two edges from one block must bring the same value.
      if (copy->getBasicBlockIndex(block) >= 0) {
        copy->addIncoming(copy->getIncomingValueForBlock(block), block);
      } else {
        copy->addIncoming(lanes_.Varies(&phi) ? Wide(value) : Copy(value), block);
      }
    }
  }

  Function& function_;
  const ThreadPlan& plan_;
  const LaneAnalysis& lanes_;
  ArrayRef<Exit> exits_;
  IRBuilder<> builder_;
  DenseMap<const Value*, Value*> copies_;
};

Function* CloneForThreads(Function& function, ValueToValueMapTy& copies) {
  Function* copy = CloneFunction(&function, copies);
  copy->setComdat(nullptr);
  copy->setLinkage(GlobalValue::InternalLinkage);
  copy->removeFnAttr(kThreadEntryMark);
  return copy;
}

// What `entry` would be with `form` in the place of `function`.
Function* EntryTo(Function& form, Function& entry, Function& function) {
  if (&entry == &function) return &form;
  ValueToValueMapTy copies;
  copies[&function] = &form;
  return CloneForThreads(entry, copies);
}

}  // namespace

WarpCode::WarpCode(Function& function, const ThreadPlan& plan) : function_(function) {
  if (EntriesOf(function).empty()) return;
  lanes_.Run(function, [&](const Instruction& instruction) {
    return any_of(plan.sites.lookup(&instruction), std::mem_fn(&ThreadPlan::Site::is_access));
  });
  std::optional<std::vector<Exit>> exits = FindExits(lanes_);
  if (lanes_.blocks().empty() || !exits) return;
  exits_ = std::move(*exits);
  together_ = Widener(function, plan, lanes_, exits_).Run();
}

// The lanes' own code, entered at the branch where they have parted.
Function* WarpCode::AddRest() {
  ValueToValueMapTy copies;
  Function* rest = CloneForThreads(function_, copies);
  stripDebugInfo(*rest);
  LLVMContext& context = rest->getContext();
  BasicBlock* start = &rest->getEntryBlock();
  IRBuilder<> builder(BasicBlock::Create(context, "", rest, start));
  Value* thread = builder.CreateLoad(
      builder.getInt32Ty(),
      FieldOf(builder, "aicsim_thread_place", offsetof(isa::simt::Place, thread)));
  Value* lane = builder.CreateAnd(thread, kWarpSize - 1);
  Value* number =
      builder.CreateLoad(builder.getInt32Ty(), WarpField(builder, offsetof(AicsimWarp, exit)));
  SwitchInst* choice = builder.CreateSwitch(number, BasicBlock::Create(context, "", rest));
  IRBuilder<>(choice->getDefaultDest()).CreateUnreachable();

  std::vector<BasicBlock*> branches;
  for (const Exit& exit : exits_) {
    auto* branch = cast<Instruction>(copies[exit.branch]);
    branches.push_back(branch->getParent()->splitBasicBlock(branch));
  }
  DenseMap<const Instruction*, AllocaInst*> homes;
  std::vector<AllocaInst*> all_homes;
  for (const auto [index, exit] : enumerate(exits_)) {
    builder.SetInsertPoint(BasicBlock::Create(context, "", rest));
    choice->addCase(builder.getInt32(index + 1), builder.GetInsertBlock());
    for (const auto [row, value] : enumerate(exit.live)) {
      AllocaInst*& home = homes[value];
      if (home == nullptr)
        all_homes.push_back(home = DemoteRegToStack(*cast<Instruction>(copies[value])));
      Type* type = SavedType(value->getType());
      Value* saved = SavedRow(builder, row);
      if (lanes_.Varies(value)) saved = builder.CreateGEP(type, saved, lane);
      builder.CreateStore(
          builder.CreateTruncOrBitCast(builder.CreateLoad(type, saved), value->getType()), home);
    }
    builder.CreateBr(branches[index]);
  }
  removeUnreachableBlocks(*rest);
  DominatorTree dominators(*rest);
  PromoteMemToReg(all_homes, dominators);
  return rest;
}

void WarpCode::Finish() {
  if (together_ == nullptr) return;
  Function* rest = AddRest();
  for (Function* entry : EntriesOf(function_)) {
    SetWarpEntries(*entry, *EntryTo(*together_, *entry, function_),
                   *EntryTo(*rest, *entry, function_));
  }
}

}  // namespace aicsim::driver
