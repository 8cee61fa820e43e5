#include "tools/driver/polls.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "tools/driver/loop_dependence.h"

namespace aicsim::driver {
namespace {

using namespace llvm;

// In instructions, callees included. A larger function does more than poll.
constexpr size_t kLargestInlined = 4000;
// How far before a loop the optimiser leaves the test of its first trip.
constexpr int kMostBlocksToTheGuard = 3;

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

class LoopSearch {
 public:
  LoopSearch(const Loop& loop, const DominatorTree& dominators)
      : loop_(loop), dominators_(dominators), dependence_(loop, dominators) {}

  void AddPolls(std::vector<Poll>& polls) {
    for (const BasicBlock* block : loop_.blocks()) {
      if (dependence_.Exits(*block)) AskBranch(*block->getTerminator());
    }
    for (size_t i = 0; i < questions_.size(); ++i) Examine(*questions_[i]);
    if (reads_.empty() || GetsWorkDone()) return;
    AddFirstReads();
    for (const Instruction* read : reads_) {
      if (read->getDebugLoc()) polls.push_back({read->getDebugLoc(), gives_up_});
    }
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
    const LoopDependence::Values slice = dependence_.Slice(question);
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

  // A loop that meets other cores at a barrier, or copies on through memory, is not just waiting.
  bool GetsWorkDone() {
    return any_of(loop_.blocks(), [&](const BasicBlock* block) {
      return any_of(*block, [&](const Instruction& instruction) {
        const Function* callee = CalleeOf(instruction);
        if (!callee || !callee->isDeclaration()) return false;
        const StringRef symbol = callee->getName();
        return symbol.contains("aicsim") &&
               (symbol.contains("SyncAll") || symbol.contains("CrossCoreWaitFlag") ||
                (symbol.contains("transfer") &&
                 dependence_.MovesOn(dependence_.Slice(instruction))));
      });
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
    for (const Loop* loop : loops.getLoopsInPreorder())
      LoopSearch(*loop, dominators).AddPolls(polls);
  }
  return polls;
}

}  // namespace aicsim::driver
