#include "tools/driver/undefined_values.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include "models/core/instrumentation.h"

namespace aicsim::driver {
namespace {

using namespace llvm;

// Parameters and most scalars are stored to before anything else happens to them.
bool IsSetAtOnce(const AllocaInst& local, const Instruction& start) {
  for (const Instruction* next = start.getNextNode(); next; next = next->getNextNode()) {
    if (!is_contained(next->operands(), &local)) continue;
    const auto* store = dyn_cast<StoreInst>(next);
    return store && store->getValueOperand()->getType() == local.getAllocatedType() &&
           store->getValueOperand() != &local && !local.isArrayAllocation();
  }
  return false;
}

void Fill(AllocaInst& local, Instruction& start) {
  if (IsSetAtOnce(local, start)) return;
  Instruction* before = start.getNextNode();
  while (llvm::isa<AllocaInst>(before)) before = before->getNextNode();
  IRBuilder<> builder(before);
  const uint64_t element_bytes = local.getDataLayout().getTypeAllocSize(local.getAllocatedType());
  Value* count = builder.CreateZExt(local.getArraySize(), builder.getInt64Ty());
  builder.CreateMemSet(&local, builder.getInt8(kAicsimUnsetByte),
                       builder.CreateMul(count, builder.getInt64(element_bytes)), local.getAlign());
}

}  // namespace

void FillLocals(Function& function) {
  std::vector<std::pair<AllocaInst*, Instruction*>> starts;
  for (Instruction& instruction : instructions(function)) {
    auto* local = dyn_cast<AllocaInst>(&instruction);
    if (!local) continue;
    const size_t others = starts.size();
    for (User* user : local->users()) {
      auto* marker = dyn_cast<IntrinsicInst>(user);
      if (marker && marker->getIntrinsicID() == Intrinsic::lifetime_start)
        starts.emplace_back(local, marker);
    }
    if (starts.size() == others) starts.emplace_back(local, local);
  }
  for (const auto& [local, start] : starts) Fill(*local, *start);
}

void GuardDivision(Instruction& division) {
  Value* divisor = division.getOperand(1);
  const auto* constant = dyn_cast<ConstantInt>(divisor);
  if (constant && !constant->isZero()) return;
  IRBuilder<> builder(&division);
  if (divisor->getType()->isIntegerTy()) {
    // The optimiser keeps an annotation where it stands, and takes it to cost nothing.
    Value* no_text = ConstantPointerNull::get(builder.getPtrTy());
    builder
        .CreateIntrinsic(Intrinsic::annotation, {divisor->getType(), no_text->getType()},
                         {divisor, no_text, no_text, builder.getInt32(0)})
        ->setCannotMerge();
  }
  division.setOperand(1, builder.CreateBinaryIntrinsic(Intrinsic::umax, divisor,
                                                       ConstantInt::get(divisor->getType(), 1)));
}

bool FillsLocal(const Instruction& instruction) {
  Value* byte = nullptr;
  if (const auto* fill = dyn_cast<MemSetInst>(&instruction)) {
    byte = fill->getValue();
  } else if (llvm::isa<StoreInst>(instruction)) {
    byte = isBytewiseValue(instruction.getOperand(0), instruction.getDataLayout());
  }
  const auto* constant = dyn_cast_or_null<ConstantInt>(byte);
  return constant && constant->equalsInt(kAicsimUnsetByte);
}

Value* MarkedDivisor(const Instruction& instruction) {
  const auto* mark = dyn_cast<IntrinsicInst>(&instruction);
  const bool is_mark = mark && mark->getIntrinsicID() == Intrinsic::annotation &&
                       llvm::isa<ConstantPointerNull>(mark->getArgOperand(1));
  return is_mark ? mark->getArgOperand(0) : nullptr;
}

}  // namespace aicsim::driver
