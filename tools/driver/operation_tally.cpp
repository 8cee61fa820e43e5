#include "tools/driver/operation_tally.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include <optional>
#include <utility>

#include "tools/driver/undefined_values.h"
#include "tools/driver/word_moves.h"

namespace aicsim::driver {
namespace {

using namespace llvm;

// The API's tensors and parameters are no longer. The vendor's compiler dissolves their copies.
constexpr uint64_t kMostBytesInRegisters = 128;

bool IsMachineOperation(const Instruction& instruction) {
  if (FillsLocal(instruction) || MarkedDivisor(instruction) || llvm::isa<MemIntrinsic>(instruction))
    return false;
  if (const auto* intrinsic = dyn_cast<IntrinsicInst>(&instruction)) {
    return !intrinsic->isAssumeLikeIntrinsic();
  }
  if (const auto* cast = dyn_cast<CastInst>(&instruction)) {
    return !cast->isNoopCast(instruction.getDataLayout()) && !llvm::isa<TruncInst, ZExtInst>(cast);
  }
  if (const auto* address = dyn_cast<GetElementPtrInst>(&instruction)) {
    return !address->hasAllConstantIndices();
  }
  if (const auto* branch = dyn_cast<BranchInst>(&instruction)) return branch->isConditional();
  return !llvm::isa<PHINode, AllocaInst, FreezeInst, ExtractValueInst, InsertValueInst,
                    UnreachableInst>(instruction);
}

std::optional<uint64_t> ShortLength(const MemIntrinsic& bulk) {
  const auto* bytes = dyn_cast<ConstantInt>(bulk.getLength());
  if (!bytes || bytes->getZExtValue() > kMostBytesInRegisters) return std::nullopt;
  return bytes->getZExtValue();
}

bool IsFloatDivision(const Instruction& instruction) {
  const auto* intrinsic = dyn_cast<IntrinsicInst>(&instruction);
  return instruction.getOpcode() == Instruction::FDiv ||
         instruction.getOpcode() == Instruction::FRem ||
         (intrinsic && intrinsic->getIntrinsicID() == Intrinsic::sqrt);
}

}  // namespace

bool IsCall(const Instruction& instruction) {
  return llvm::isa<CallBase>(instruction) && !llvm::isa<IntrinsicInst>(instruction);
}

bool IsFloatOperation(const Instruction& instruction) {
  if (llvm::isa<FCmpInst, FPToSIInst, FPToUIInst>(instruction)) return true;
  return instruction.getType()->isFloatingPointTy() &&
         llvm::isa<BinaryOperator, FPExtInst, FPTruncInst, SIToFPInst, UIToFPInst, IntrinsicInst>(
             instruction);
}

models::ScalarOperations OperationTally::Add(const Instruction& instruction) {
  models::ScalarOperations if_own;
  if (!llvm::isa<LoadInst>(instruction) && NeedsLoadInFlight(instruction))
    in_flight_.insert(&instruction);
  if (const auto* copy = dyn_cast<MemTransferInst>(&instruction)) AddShortCopy(*copy, if_own);
  if (!IsMachineOperation(instruction)) return if_own;

  counts_.floats += ConversionsAround(instruction);
  if (const Value* pointer = getLoadStorePointerOperand(&instruction)) {
    AddAccess(instruction, IsOwnMemory(pointer) ? counts_ : if_own);
  } else if (instruction.isIntDivRem() && llvm::isa<Constant>(instruction.getOperand(1))) {
    // By the reciprocal, and a shift.
    ++counts_.multiplies;
    ++counts_.ordinary;
  } else if (instruction.isIntDivRem() || IsFloatDivision(instruction)) {
    ++counts_.divides;
  } else if (instruction.getOpcode() == Instruction::Mul) {
    ++counts_.multiplies;
  } else if (IsFloatOperation(instruction)) {
    ++counts_.floats;
  } else if (instruction.isTerminator() || CallsUsersCode(instruction)) {
    ++counts_.branches;
  } else {
    ++counts_.ordinary;
  }
  return if_own;
}

models::ScalarOperations OperationTally::Take() {
  in_flight_.clear();
  return std::exchange(counts_, {});
}

void OperationTally::AddAccess(const Instruction& access, models::ScalarOperations& counts) {
  if (memory_.StaysInRegisters(getLoadStorePointerOperand(&access))) {
    // Only a field that is not constant has to be packed into an instruction's parameters.
    const auto* store = dyn_cast<StoreInst>(&access);
    if (store && !llvm::isa<Constant>(store->getValueOperand())) ++counts.ordinary;
  } else if (llvm::isa<StoreInst>(access)) {
    ++counts.accesses;
    in_flight_.clear();
  } else {
    if (NeedsLoadInFlight(access)) in_flight_.clear();
    ++(in_flight_.empty() ? counts.loads : counts.accesses);
    in_flight_.insert(&access);
  }
}

// From memory to memory, all its loads travel together.
void OperationTally::AddShortCopy(const MemTransferInst& copy, models::ScalarOperations& if_own) {
  const uint64_t bytes = ShortLength(copy).value_or(0);
  if (bytes == 0 || memory_.StaysInRegisters(copy.getSource()) ||
      memory_.StaysInRegisters(copy.getDest()))
    return;
  auto& counts = IsOwnMemory(copy.getSource()) && IsOwnMemory(copy.getDest()) ? counts_ : if_own;
  ++counts.loads;
  counts.accesses += 2 * divideCeil(bytes, kWordBytes) - 1;
  in_flight_.clear();
}

// The optimiser drops them where computing in half gives the same, which not every chip can do.
uint64_t OperationTally::ConversionsAround(const Instruction& instruction) const {
  if (!llvm::isa<BinaryOperator, FCmpInst>(instruction) ||
      !instruction.getOperand(0)->getType()->isHalfTy() ||
      isa::CapabilitiesOf(part_.core.arch).scalar.half_arithmetic)
    return 0;
  return count_if(instruction.operands(),
                  [](const Value* operand) { return !llvm::isa<Constant>(operand); }) +
         (instruction.getType()->isHalfTy() ? 1 : 0);
}

// The vendor's API is inlined, so a call into it is no branch.
bool OperationTally::CallsUsersCode(const Instruction& instruction) {
  if (!IsCall(instruction)) return false;
  const Function* callee = cast<CallBase>(instruction).getCalledFunction();
  const DISubprogram* source = callee ? callee->getSubprogram() : nullptr;
  return !callee || (source && part_.origins.Of(*source->getFile()) == Origin::kUser);
}

bool OperationTally::NeedsLoadInFlight(const Instruction& instruction) const {
  return any_of(instruction.operands(),
                [&](const Value* operand) { return in_flight_.contains(operand); });
}

Value* WordsMoved(Instruction& instruction) {
  const auto* bulk = dyn_cast<MemIntrinsic>(&instruction);
  if (!bulk || FillsLocal(instruction) || ShortLength(*bulk)) return nullptr;
  IRBuilder<> builder(&instruction);
  return builder.CreateUDiv(builder.CreateZExt(bulk->getLength(), builder.getInt64Ty()),
                            builder.getInt64(kWordBytes));
}

}  // namespace aicsim::driver
