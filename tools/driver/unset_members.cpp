#include "tools/driver/unset_members.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace aicsim::driver {
namespace {

using namespace llvm;

// Which bytes of a local anything may write, judged from unoptimised code.
class WrittenBytes {
 public:
  WrittenBytes(const AllocaInst& local, uint64_t bytes)
      : layout_(local.getDataLayout()), written_(bytes) {
    if (!Follow(local, 0)) written_.set();
  }

  bool Any(uint64_t begin, uint64_t end) const { return written_.find_first_in(begin, end) >= 0; }

 private:
  // These return false where they lose track of the pointer.
  bool Follow(const Value& pointer, uint64_t offset) {
    if (offset > written_.size()) return false;
    if (!seen_.insert({&pointer, offset}).second) return true;
    return all_of(pointer.uses(), [&](const Use& use) { return FollowUse(use, offset); });
  }

  bool FollowUse(const Use& use, uint64_t offset) {
    const User* user = use.getUser();
    if (llvm::isa<LoadInst, LifetimeIntrinsic>(user)) return true;
    if (const auto* member = dyn_cast<GetElementPtrInst>(user)) {
      APInt step(64, 0);
      return member->accumulateConstantOffset(layout_, step) &&
             Follow(*member, offset + step.getZExtValue());
    }
    if (const auto* store = dyn_cast<StoreInst>(user)) {
      if (use.getOperandNo() == 0) return FollowVariable(*store->getPointerOperand(), offset);
      return Write(offset, layout_.getTypeStoreSize(store->getValueOperand()->getType()));
    }
    if (const auto* bulk = dyn_cast<MemIntrinsic>(user)) {
      const auto* bytes = dyn_cast<ConstantInt>(bulk->getLength());
      return use.getOperandNo() != 0 || (bytes && Write(offset, bytes->getZExtValue()));
    }
    const auto* call = dyn_cast<CallBase>(user);
    const Function* callee = call ? call->getCalledFunction() : nullptr;
    return callee && !callee->isDeclaration() && !callee->isInterposable() &&
           use.getOperandNo() < callee->arg_size() &&
           Follow(*callee->getArg(use.getOperandNo()), offset);
  }

  // Such as the one in which a function keeps `this`.
  bool FollowVariable(const Value& variable, uint64_t offset) {
    return llvm::isa<AllocaInst>(variable) && all_of(variable.users(), [&](const User* user) {
             if (llvm::isa<LoadInst>(user)) return Follow(*user, offset);
             const auto* store = dyn_cast<StoreInst>(user);
             return store && store->getValueOperand() != &variable;
           });
  }

  bool Write(uint64_t offset, uint64_t bytes) {
    if (bytes > written_.size() - offset) return false;
    written_.set(offset, offset + bytes);
    return true;
  }

  const DataLayout& layout_;
  BitVector written_;
  DenseSet<std::pair<const Value*, uint64_t>> seen_;
};

using Range = std::pair<uint64_t, uint64_t>;

// In ascending order. Arrays are left alone, as padding looks like one.
void FindUnset(Type* type, uint64_t offset, const DataLayout& layout, const WrittenBytes& written,
               std::vector<Range>& unset) {
  if (auto* record = dyn_cast<StructType>(type)) {
    const StructLayout& members = *layout.getStructLayout(record);
    for (const auto [index, member] : enumerate(record->elements()))
      FindUnset(member, offset + members.getElementOffset(index), layout, written, unset);
  } else if (!type->isArrayTy()) {
    const uint64_t end = offset + layout.getTypeStoreSize(type);
    if (!written.Any(offset, end)) unset.emplace_back(offset, end);
  }
}

void Narrow(MemCpyInst& copy) {
  const auto* source = dyn_cast<AllocaInst>(copy.getRawSource());
  const auto* length = dyn_cast<ConstantInt>(copy.getLength());
  if (!source || !length || copy.isVolatile() || !source->getAllocatedType()->isStructTy()) return;
  const DataLayout& layout = copy.getDataLayout();
  Type* type = source->getAllocatedType();
  std::vector<Range> unset;
  FindUnset(type, 0, layout, WrittenBytes(*source, layout.getTypeAllocSize(type)), unset);
  const uint64_t bytes = length->getZExtValue();
  erase_if(unset, [&](const Range& member) { return member.second > bytes; });
  if (unset.empty()) return;

  unset.emplace_back(bytes, bytes);
  IRBuilder<> builder(&copy);
  uint64_t begin = 0;
  for (const auto& [end, next] : unset) {
    const auto at = [&](Value* base) {
      return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), base, begin);
    };
    if (begin < end) {
      builder.CreateMemCpy(
          at(copy.getRawDest()), commonAlignment(copy.getDestAlign().valueOrOne(), begin),
          at(copy.getRawSource()), commonAlignment(source->getAlign(), begin), end - begin);
    }
    begin = next;
  }
  copy.eraseFromParent();
}

}  // namespace

void SkipUnsetMembers(Function& function) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    if (auto* copy = dyn_cast<MemCpyInst>(&instruction)) Narrow(*copy);
  }
}

}  // namespace aicsim::driver
