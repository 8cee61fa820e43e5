#include "tools/driver/lane_analysis.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "isa/simt/shape.h"
#include "tools/driver/undefined_values.h"

namespace aicsim::driver {
namespace {

using namespace llvm;
using isa::simt::Place;

// The further forms of a larger function would take longer to compile than most runs gain.
constexpr unsigned kMostInstructions = 400;
constexpr unsigned kLaneByLaneWeight = 12;

bool IsInPlace(const Value* pointer) {
  return pointer->getType()->isPointerTy() &&
         getUnderlyingObject(pointer)->getName() == "aicsim_thread_place";
}

// Only for a load of one word at a known place.
std::optional<uint64_t> OffsetInPlace(const Instruction& instruction) {
  const auto* load = dyn_cast<LoadInst>(&instruction);
  if (!load || !load->getType()->isIntegerTy(32) || !IsInPlace(load->getPointerOperand()))
    return std::nullopt;
  APInt offset(64, 0);
  const Value* base = load->getPointerOperand()->stripAndAccumulateConstantOffsets(
      load->getDataLayout(), offset, /*AllowNonInbounds=*/true);
  if (!llvm::isa<GlobalVariable>(base) || offset.urem(sizeof(uint32_t)) != 0) return std::nullopt;
  return offset.getZExtValue();
}

bool FitsLane(const Type* type) {
  return type->isFloatTy() || type->isDoubleTy() || type->isPointerTy() ||
         (type->isIntegerTy() && is_contained({1U, 8U, 16U, 32U, 64U}, type->getIntegerBitWidth()));
}

// The maths library may write errno, which no thread reads.
bool IsPure(const CallInst& call) {
  const Function* callee = call.getCalledFunction();
  if (callee == nullptr || !callee->isDeclaration() || !call.willReturn()) return false;
  const auto is_pointer = [](const Value* value) { return value->getType()->isPointerTy(); };
  return !call.getType()->isVoidTy() &&
         (call.doesNotAccessMemory() ||
          (call.onlyWritesMemory() && none_of(call.args(), is_pointer)));
}

}  // namespace

std::optional<unsigned> ThreadIndexRow(const Instruction& instruction) {
  const std::optional<uint64_t> offset = OffsetInPlace(instruction);
  if (!offset) return std::nullopt;
  if (*offset < sizeof(Place::thread_index)) return *offset / sizeof(uint32_t);
  if (*offset == offsetof(Place, thread)) return 3;
  return std::nullopt;
}

bool IsDoneLaneByLane(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call &&
         !is_contained({Intrinsic::fabs, Intrinsic::fmuladd, Intrinsic::sqrt, Intrinsic::copysign,
                        Intrinsic::smin, Intrinsic::smax, Intrinsic::umin, Intrinsic::umax},
                       call->getIntrinsicID());
}

bool ComputesNothing(const Instruction& instruction) {
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  return call && call->isAssumeLikeIntrinsic() && call->getType()->isVoidTy();
}

void LaneAnalysis::FindVarying(Function& function) {
  std::vector<const Value*> found;
  for (const Instruction& instruction : instructions(function)) {
    if (ThreadIndexRow(instruction)) found.push_back(&instruction);
  }
  while (!found.empty()) {
    const Value* value = found.back();
    found.pop_back();
    if (varying_.insert(value).second) append_range(found, value->users());
  }
}

bool LaneAnalysis::CanRunTogether(const Instruction& instruction, bool is_site) const {
  if (ComputesNothing(instruction) || MarkedDivisor(instruction)) return true;
  if (any_of(instruction.operand_values(), IsInPlace))
    return OffsetInPlace(instruction).has_value();
  if (llvm::isa<BranchInst, ReturnInst>(instruction)) return true;
  if (llvm::isa<SwitchInst>(instruction)) return !Varies(&instruction);
  if (!all_of(instruction.operand_values(),
              [](const Value* from) { return FitsLane(from->getType()); }))
    return false;
  if (const auto* store = dyn_cast<StoreInst>(&instruction))
    return is_site && store->isSimple() && !store->getValueOperand()->getType()->isIntegerTy(1);
  if (!FitsLane(instruction.getType())) return false;
  if (const auto* load = dyn_cast<LoadInst>(&instruction))
    return load->isSimple() && !load->getType()->isIntegerTy(1) && (is_site || !Varies(load));
  if (const auto* call = dyn_cast<CallInst>(&instruction)) return IsPure(*call);
  return llvm::isa<BinaryOperator, UnaryOperator, CmpInst, SelectInst, CastInst, GetElementPtrInst,
                   FreezeInst, PHINode>(instruction);
}

void LaneAnalysis::Run(Function& function, function_ref<bool(const Instruction&)> is_site) {
  unsigned weight = function.getInstructionCount();
  if (weight > kMostInstructions) return;
  FindVarying(function);
  bool ends = false;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    const bool is_reached =
        block->isEntryBlock() ||
        any_of(predecessors(block), [&](BasicBlock* from) { return blocks_.contains(from); });
    if (!is_reached || !all_of(*block, [&](const Instruction& each) {
          return CanRunTogether(each, is_site(each));
        }))
      continue;
    blocks_.insert(block);
    ends |= llvm::isa<ReturnInst>(block->getTerminator());
    weight += kLaneByLaneWeight * count_if(*block, [&](const Instruction& each) {
                return Varies(&each) && (IsDoneLaneByLane(each) || each.isIntDivRem());
              });
  }
  if (!ends || weight > kMostInstructions) blocks_.clear();
}

}  // namespace aicsim::driver
