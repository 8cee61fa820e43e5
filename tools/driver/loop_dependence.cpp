#include "tools/driver/loop_dependence.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace aicsim::driver {
namespace {

using namespace llvm;

// A library call takes values and small structs through pointers that state no size.
constexpr uint64_t kUnsizedArgumentBytes = 16;
constexpr int kMostStepsOfAnUpdate = 8;
// A wider mask rounds or narrows.
constexpr unsigned kMostBitsOfAWrap = 6;

struct Cell {
  const Value* pointer;
  uint64_t bytes;
};

SmallVector<Cell, 2> CellsOf(const Instruction& instruction, bool written) {
  const DataLayout& layout = instruction.getModule()->getDataLayout();
  if (const auto* store = dyn_cast<StoreInst>(&instruction); store && written)
    return {
        {store->getPointerOperand(), layout.getTypeStoreSize(store->getValueOperand()->getType())}};
  if (const auto* load = dyn_cast<LoadInst>(&instruction); load && !written)
    return {{load->getPointerOperand(), layout.getTypeStoreSize(load->getType())}};
  if (const auto* copy = dyn_cast<MemTransferInst>(&instruction)) {
    const auto* length = dyn_cast<ConstantInt>(copy->getLength());
    return {{written ? copy->getRawDest() : copy->getRawSource(),
             length ? length->getZExtValue() : UINT32_MAX}};
  }
  SmallVector<Cell, 2> cells;
  const auto* call = dyn_cast<CallBase>(&instruction);
  if (!call || isa<IntrinsicInst>(call)) return cells;
  for (const Use& argument : call->args()) {
    if (!argument->getType()->isPointerTy() || !isa<AllocaInst>(getUnderlyingObject(argument)))
      continue;
    const uint64_t bytes = call->getParamDereferenceableBytes(argument.getOperandNo());
    cells.push_back({argument, bytes != 0 ? bytes : kUnsizedArgumentBytes});
  }
  return cells;
}

bool Overlap(const Cell& a, const Cell& b, const DataLayout& layout) {
  int64_t a_offset = 0;
  int64_t b_offset = 0;
  const Value* a_base = GetPointerBaseWithConstantOffset(a.pointer, a_offset, layout);
  const Value* b_base = GetPointerBaseWithConstantOffset(b.pointer, b_offset, layout);
  if (a_base == b_base) {
    return a_offset < b_offset + static_cast<int64_t>(b.bytes) &&
           b_offset < a_offset + static_cast<int64_t>(a.bytes);
  }
  const Value* object = getUnderlyingObject(a_base);
  return isa<AllocaInst>(object) && object == getUnderlyingObject(b_base);
}

bool Wraps(const Instruction& instruction) {
  if (instruction.getOpcode() != Instruction::And)
    return is_contained({Instruction::URem, Instruction::SRem}, instruction.getOpcode());
  const auto* mask = dyn_cast<ConstantInt>(instruction.getOperand(1));
  return mask && mask->getValue().popcount() <= kMostBitsOfAWrap;
}

// Whether `next + added` may leave the variable as it was, or bring it back to an earlier value.
bool MayRepeat(const Value* next, function_ref<bool(const Value*)> is_old, int steps_left,
               uint64_t added = 0) {
  if (is_old(next)) return added == 0;
  if (isa<Constant>(next)) return true;
  const auto* update = dyn_cast<Instruction>(next);
  if (!update || steps_left == 0) return false;
  if (update->getOpcode() == Instruction::Add) {
    const auto* step = dyn_cast<ConstantInt>(update->getOperand(1));
    if (step && step->getBitWidth() <= 64)
      return MayRepeat(update->getOperand(0), is_old, steps_left - 1, added + step->getSExtValue());
  }
  if (added != 0 && !isa<PHINode, SelectInst>(update)) return false;
  const auto repeats = [&](const Value* value) {
    return MayRepeat(value, is_old, steps_left - 1, added);
  };
  const auto may_be_zero = [](const Value* step) {
    const auto* cast = dyn_cast<CastInst>(step);
    return cast && cast->getSrcTy()->isIntegerTy(1);
  };
  switch (update->getOpcode()) {
    case Instruction::PHI:
      return any_of(update->operand_values(), repeats);
    case Instruction::Select:
      return repeats(update->getOperand(1)) || repeats(update->getOperand(2));
    case Instruction::Add:
    case Instruction::Sub:
      return any_of(update->operand_values(), may_be_zero);
    case Instruction::And:
    case Instruction::Or:
    case Instruction::Xor:
    case Instruction::URem:
    case Instruction::SRem:
    case Instruction::ICmp:
      return true;
    default:
      return isa<MinMaxIntrinsic>(update) || (update->isCast() && repeats(update->getOperand(0)));
  }
}

}  // namespace

bool MayFeed(const Instruction& writer, const Instruction& reader) {
  // What one call of the library leaves for another is its own business.
  const auto is_call = [](const Instruction& at) {
    return isa<CallBase>(at) && !isa<IntrinsicInst>(at);
  };
  if (is_call(writer) && is_call(reader)) return false;
  const DataLayout& layout = reader.getModule()->getDataLayout();
  return any_of(CellsOf(reader, false), [&](const Cell& read) {
    return any_of(CellsOf(writer, true),
                  [&](const Cell& written) { return Overlap(read, written, layout); });
  });
}

LoopDependence::LoopDependence(const Loop& loop, const DominatorTree& dominators)
    : loop_(loop), dominators_(dominators) {
  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& instruction : *block) {
      if (!CellsOf(instruction, true).empty()) writers_.push_back(&instruction);
    }
  }
}

LoopDependence::Values LoopDependence::Slice(const Value& value, bool stop_at_wraps) {
  Values slice;
  slice.insert(&value);
  for (size_t i = 0; i < slice.size(); ++i) {
    const auto* instruction = dyn_cast<Instruction>(slice[i]);
    if (!instruction || !loop_.contains(instruction) || (stop_at_wraps && Wraps(*instruction)))
      continue;
    const auto* phi = dyn_cast<PHINode>(instruction);
    for (const Use& operand : instruction->operands()) {
      if (isa<Instruction>(operand) && (!phi || loop_.contains(phi->getIncomingBlock(operand))))
        slice.insert(operand);
    }
    if (CellsOf(*instruction, false).empty()) continue;
    for (const Instruction* writer : writers_) {
      if (MayFeed(*writer, *instruction)) slice.insert(writer);
    }
  }
  return slice;
}

bool LoopDependence::AlwaysChanges(const Instruction& variable) {
  if (const auto* store = dyn_cast<StoreInst>(&variable)) {
    const auto is_old = [&](const Value* value) {
      const auto* load = dyn_cast<LoadInst>(value);
      return load && loop_.contains(load) && MayFeed(*store, *load) &&
             none_of(writers_, [&](const Instruction* reset) {
               return MayFeed(*reset, *load) && dominators_.dominates(reset, load);
             });
    };
    return loop_.getLoopLatch() &&
           dominators_.dominates(store->getParent(), loop_.getLoopLatch()) &&
           !MayRepeat(store->getValueOperand(), is_old, kMostStepsOfAnUpdate) &&
           any_of(Slice(*store->getValueOperand()), is_old);
  }
  const auto* phi = dyn_cast<PHINode>(&variable);
  if (!phi || phi->getParent() != loop_.getHeader()) return false;
  const auto is_old = [&](const Value* value) {
    return value == phi || any_of(phi->incoming_values(), [&](const Use& entry) {
             return entry == value && !loop_.contains(phi->getIncomingBlock(entry));
           });
  };
  return all_of(phi->incoming_values(), [&](const Use& next) {
    return !loop_.contains(phi->getIncomingBlock(next)) ||
           (!MayRepeat(next, is_old, kMostStepsOfAnUpdate) && Slice(*next).contains(phi));
  });
}

bool LoopDependence::IsCounter(const Value& value) {
  const auto* variable = dyn_cast<Instruction>(&value);
  if (!variable || !isa<PHINode, StoreInst>(variable) || !loop_.contains(variable)) return false;
  const auto [known, added] = counters_.try_emplace(variable);
  if (added) known->second = AlwaysChanges(*variable);
  return known->second;
}

bool LoopDependence::MovesOn(const Values& slice) {
  return any_of(slice, [&](const Value* value) { return IsCounter(*value); });
}

bool LoopDependence::Exits(const BasicBlock& block) const {
  return any_of(successors(&block), [&](const BasicBlock* next) {
    return !loop_.contains(next) && !isa<UnreachableInst>(next->getTerminator());
  });
}

SmallVector<const Instruction*> LoopDependence::Controllers(const BasicBlock& block) const {
  using Blocks = SmallSetVector<const BasicBlock*, 16>;
  const BasicBlock* header = loop_.getHeader();
  const auto flood_back = [&](Blocks& blocks) {
    for (size_t i = 0; i < blocks.size(); ++i) {
      if (blocks[i] == header) continue;
      for (const BasicBlock* before : predecessors(blocks[i])) {
        if (before != &block && loop_.contains(before)) blocks.insert(before);
      }
    }
  };
  Blocks may_reach;
  may_reach.insert(&block);
  flood_back(may_reach);
  Blocks may_avoid;
  for (const BasicBlock* end : loop_.blocks()) {
    if (end != &block && (loop_.isLoopLatch(end) || Exits(*end))) may_avoid.insert(end);
  }
  flood_back(may_avoid);

  SmallVector<const Instruction*> controllers;
  for (const BasicBlock* before : drop_begin(may_reach)) {
    const auto must_reach = [&](const BasicBlock* next) {
      return next != header && may_reach.contains(next) && !may_avoid.contains(next);
    };
    const auto cannot_reach = [&](const BasicBlock* next) {
      return next == header || (loop_.contains(next) && !may_reach.contains(next));
    };
    if (before->getTerminator()->getNumSuccessors() > 1 && may_avoid.contains(before) &&
        (any_of(successors(before), must_reach) || any_of(successors(before), cannot_reach)))
      controllers.push_back(before->getTerminator());
  }
  return controllers;
}

}  // namespace aicsim::driver
