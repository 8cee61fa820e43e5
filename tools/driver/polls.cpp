#include "tools/driver/polls.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "sim/core_api.h"
#include "tools/driver/loop_dependence.h"

namespace aicsim::driver {
namespace {

using namespace llvm;
using llvm::isa;  // Not the namespace.

// In instructions, callees included. A larger function does more than poll.
constexpr size_t kLargestInlined = 4000;
// How far before a loop the optimiser leaves the test of its first trip.
constexpr int kMostBlocksToTheGuard = 3;
constexpr StringRef kVectorCall = "ascendc6vector";

Function* CalleeOf(const Instruction& instruction) {
  const auto* call = dyn_cast<CallBase>(&instruction);
  return call ? call->getCalledFunction() : nullptr;
}

size_t InlinedSize(const Function& function, DenseMap<const Function*, size_t>& sizes) {
  // Recursion meets this first value.
  if (const auto [known, added] = sizes.try_emplace(&function, SIZE_MAX); !added)
    return known->second;
  size_t size = 0;
  for (const Instruction& instruction : instructions(function)) {
    const Function* callee = CalleeOf(instruction);
    const size_t callee_size = callee ? InlinedSize(*callee, sizes) : 0;
    size += 1 + (callee_size <= kLargestInlined ? callee_size : 0);
  }
  return sizes[&function] = size;
}

// A copy in which calls and local variables hide nothing, or null if the module has no such calls.
std::unique_ptr<Module> Flattened(const Module& module) {
  DenseMap<const Function*, size_t> sizes;
  std::vector<StringRef> inlined;
  for (const Function& function : module) {
    const auto calls_it = [](const User* user) { return isa<CallBase>(user); };
    if (!function.isDeclaration() && any_of(function.users(), calls_it) &&
        InlinedSize(function, sizes) <= kLargestInlined)
      inlined.push_back(function.getName());
  }
  if (inlined.empty()) return nullptr;
  std::unique_ptr<Module> copy = CloneModule(module);
  for (Function& function : *copy) function.removeFnAttr(Attribute::OptimizeNone);
  for (const StringRef name : inlined) {
    Function& function = *copy->getFunction(name);
    function.removeFnAttr(Attribute::NoInline);
    function.addFnAttr(Attribute::AlwaysInline);
    // Other files may call it too, but its reads then poll where they do here.
    function.setLinkage(GlobalValue::InternalLinkage);
    function.setComdat(nullptr);
  }
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  cantFail(unwrap(LLVMRunPasses(
      wrap(copy.get()), "always-inline,function(sroa,early-cse,sroa,instsimplify,simplifycfg)",
      nullptr, options)));
  LLVMDisposePassBuilderOptions(options);
  return copy;
}

bool IsRead(const Instruction& instruction) {
  if (const auto* load = dyn_cast<LoadInst>(&instruction))
    return !isa<AllocaInst, GlobalVariable>(getUnderlyingObject(load->getPointerOperand()));
  const Function* callee = CalleeOf(instruction);
  return isa<CallBase>(instruction) &&
         (!callee || (callee->isDeclaration() && !callee->isIntrinsic()));
}

// Whether it calls a function of the library with one of these in its symbol.
bool Calls(const Instruction& instruction, std::initializer_list<StringRef> names) {
  const Function* callee = CalleeOf(instruction);
  return callee && callee->isDeclaration() && callee->getName().contains("aicsim") &&
         any_of(names, [&](StringRef name) { return callee->getName().contains(name); });
}

// A plain load may just fetch a member of an object.
bool SurelyLoadsData(const Instruction& instruction) {
  return instruction.isVolatile() || Calls(instruction, {"core4Load", "LoadElement"});
}

// Without one of these, the scalar cache gives the same answers for ever.
bool MayBringNews(const Instruction& instruction) {
  const auto* call = dyn_cast<CallBase>(&instruction);
  if (!call || isa<IntrinsicInst>(call)) return false;
  if (!Calls(instruction, {"core4Load"}))
    return !Calls(instruction,
                  {"LoadElement", "ReferToElement", "StoreElement", "core5Store",
                   "ReportUnusableTensor", kVectorCall, "SetFlag", "WaitFlag", "Barrier"});
  const auto* route = dyn_cast<ConstantInt>(call->getArgOperand(call->arg_size() - 1));
  return !route || route->equalsInt(static_cast<uint64_t>(core::Route::kUncached));
}

// Without optimisation, the padding of a temporary is carried from trip to trip like a variable.
bool StartsUnset(const PHINode& variable) {
  SmallSetVector<const Value*, 8> values;
  values.insert(&variable);
  for (size_t i = 0; i < values.size(); ++i) {
    if (const auto* choice = dyn_cast<PHINode>(values[i]))
      values.insert(choice->value_op_begin(), choice->value_op_end());
  }
  return any_of(values, IsaPred<UndefValue>);
}

class LoopSearch {
 public:
  // With `in_turns`, a counter that is only used as in `i % 2` does not move the loop on.
  LoopSearch(const Loop& loop, const DominatorTree& dominators, bool in_turns)
      : loop_(loop), dominators_(dominators), dependence_(loop, dominators), in_turns_(in_turns) {}

  bool AddPolls(std::vector<Poll>& polls) {
    for (const BasicBlock* block : loop_.blocks()) {
      if (dependence_.Exits(*block)) AskBranch(*block->getTerminator());
    }
    for (size_t i = 0; i < questions_.size(); ++i) Examine(*questions_[i]);
    if (reads_.empty() || (in_turns_ && gives_up_) || GetsWorkDone() || WorksOnOldData())
      return false;
    AddFirstReads();
    for (const Instruction* read : reads_) {
      if (read->getDebugLoc()) polls.push_back({read->getDebugLoc(), gives_up_});
    }
    return true;
  }

 private:
  void Ask(const Value* condition, const Instruction& branch) {
    const auto* question = dyn_cast<Instruction>(condition);
    if (question && loop_.contains(question) && questions_.insert(question))
      branch_of_[question] = &branch;
  }
  void AskBranch(const Instruction& branch) {
    if (branch.getNumSuccessors() > 1) Ask(branch.getOperand(0), branch);
  }
  void AskControllers(const BasicBlock& block) {
    if (!controlled_.insert(&block).second) return;
    for (const Instruction* branch : dependence_.Controllers(block)) AskBranch(*branch);
  }
  void AskWhichWay(const PHINode& choice) {
    if (choice.getParent() == loop_.getHeader() && loop_.getLoopLatch()) return;
    for (const BasicBlock* from : choice.blocks()) {
      if (!loop_.contains(from)) continue;
      AskBranch(*from->getTerminator());
      AskControllers(*from);
    }
  }

  // The parts of `flag == 0 && tries < limit` are judged one by one.
  void Examine(const Instruction& question) {
    const Instruction& branch = *branch_of_.lookup(&question);
    if (question.getType()->isIntegerTy(1) &&
        isa<BinaryOperator, SelectInst, FreezeInst, PHINode>(question)) {
      for (const Value* part : question.operand_values()) Ask(part, branch);
      if (const auto* choice = dyn_cast<PHINode>(&question)) AskWhichWay(*choice);
      return;
    }
    const LoopDependence::Values slice = dependence_.Slice(question, in_turns_);
    if (dependence_.MovesOn(slice)) {
      gives_up_ = true;
      return;
    }
    AskControllers(*branch.getParent());
    for (const Value* value : slice) {
      const auto* source = dyn_cast<Instruction>(value);
      if (!source) continue;
      inputs_.insert(source);
      if (!loop_.contains(source)) continue;
      if (IsRead(*source)) reads_.insert(source);
      if (const auto* choice = dyn_cast<PHINode>(source)) AskWhichWay(*choice);
      if (isa<StoreInst>(source)) AskControllers(*source->getParent());
    }
  }

  bool AnyInstruction(function_ref<bool(const Instruction&)> matches) const {
    return any_of(loop_.blocks(), [&](const BasicBlock* block) { return any_of(*block, matches); });
  }

  // A loop that meets other cores at a barrier, copies on through memory, or computes with every
  // answer is not just waiting.
  bool GetsWorkDone() {
    return AnyInstruction([&](const Instruction& instruction) {
      return Calls(instruction, {"SyncAll", "CrossCoreWaitFlag"}) ||
             (Calls(instruction, {"transfer"}) &&
              dependence_.MovesOn(dependence_.Slice(instruction, in_turns_))) ||
             ComputesWithEveryAnswer(instruction);
    });
  }

  bool ComputesWithEveryAnswer(const Instruction& instruction) {
    const bool computes = Calls(instruction, {kVectorCall}) && loop_.getLoopLatch() &&
                          dominators_.dominates(instruction.getParent(), loop_.getLoopLatch());
    if (!computes && !dependence_.IsCounter(instruction)) return false;
    return any_of(dependence_.Slice(instruction), [&](const Value* value) {
      const auto* read = dyn_cast<Instruction>(value);
      return read && reads_.contains(read) && SurelyLoadsData(*read);
    });
  }

  // It computes, or goes from word to word, and could never see one change.
  bool WorksOnOldData() {
    const auto varies = [&](const Value* value) {
      const auto* variable = dyn_cast<PHINode>(value);
      return variable && variable->getParent() == loop_.getHeader() && !StartsUnset(*variable);
    };
    return !AnyInstruction(MayBringNews) && AnyInstruction([&](const Instruction& instruction) {
      return Calls(instruction, {kVectorCall}) ||
             (reads_.contains(&instruction) && any_of(dependence_.Slice(instruction), varies));
    });
  }

  // `value = Read(); while (value == 0) value = Read();` polls on both lines.
  void AddFirstReads() {
    LoopDependence::Values before;
    for (const PHINode& variable : loop_.getHeader()->phis()) {
      if (!inputs_.contains(&variable) && !questions_.contains(&variable)) continue;
      for (const Use& entry : variable.incoming_values()) {
        if (!loop_.contains(variable.getIncomingBlock(entry))) before.insert(entry);
      }
    }
    const DomTreeNode* node = dominators_.getNode(loop_.getHeader())->getIDom();
    for (int i = 0; i < kMostBlocksToTheGuard && node; ++i, node = node->getIDom()) {
      const Instruction& guard = *node->getBlock()->getTerminator();
      const auto is_its_copy = [&](const auto& asked) {
        return guard.getDebugLoc() && asked.second->getDebugLoc() == guard.getDebugLoc();
      };
      if (guard.getNumSuccessors() > 1 && any_of(branch_of_, is_its_copy))
        before.insert(guard.getOperand(0));
    }
    for (size_t i = 0; i < before.size(); ++i) {
      const auto* source = dyn_cast<Instruction>(before[i]);
      if (!source || isa<PHINode>(source) || inputs_.contains(source)) continue;
      if (IsRead(*source)) {
        reads_.insert(source);
      } else if (!isa<LoadInst>(source)) {
        before.insert(source->value_op_begin(), source->value_op_end());
      } else {
        const Instruction* writer = source->getPrevNode();
        while (writer && !MayFeed(*writer, *source)) writer = writer->getPrevNode();
        if (writer) before.insert(writer);
      }
    }
  }

  const Loop& loop_;
  const DominatorTree& dominators_;
  LoopDependence dependence_;
  bool in_turns_;
  SetVector<const Instruction*> questions_;  // The conditions that the loop's end depends on.
  DenseMap<const Instruction*, const Instruction*> branch_of_;
  SmallPtrSet<const BasicBlock*, 8> controlled_;
  SmallPtrSet<const Instruction*, 32> inputs_;
  SetVector<const Instruction*> reads_;
  bool gives_up_ = false;
};

}  // namespace

std::vector<Poll> FindPolls(Module& module) {
  const std::unique_ptr<Module> flattened = Flattened(module);
  std::vector<Poll> polls;
  for (Function& function : flattened ? *flattened : module) {
    if (function.isDeclaration()) continue;
    const DominatorTree dominators(function);
    const LoopInfo loops(dominators);
    for (const Loop* loop : loops.getLoopsInPreorder()) {
      for (const bool in_turns : {false, true}) {
        if (LoopSearch(*loop, dominators, in_turns).AddPolls(polls)) break;
      }
    }
  }
  return polls;
}

}  // namespace aicsim::driver
