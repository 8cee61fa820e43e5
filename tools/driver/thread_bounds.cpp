#include "tools/driver/thread_bounds.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "tools/driver/thread_code.h"

namespace aicsim::driver {
namespace {

using namespace llvm;

struct Access {
  Instruction* instruction;
  Value* pointer;
  uint64_t bytes;
  bool writes;
};

struct Array {
  Value* begin;
  uint64_t bytes;
  bool in_ub = false;
};

std::vector<Access> AccessesOf(Function& function) {
  std::vector<Access> accesses;
  for (Instruction& at : instructions(function)) {
    if (Value* pointer = getLoadStorePointerOperand(&at)) {
      accesses.push_back({&at, pointer,
                          function.getDataLayout().getTypeStoreSize(getLoadStoreType(&at)),
                          llvm::isa<StoreInst>(at)});
    } else if (auto* bulk = dyn_cast<MemIntrinsic>(&at)) {
      const uint64_t bytes = cast<ConstantInt>(bulk->getLength())->getZExtValue();
      accesses.push_back({&at, bulk->getRawDest(), bytes, true});
      if (auto* copy = dyn_cast<MemTransferInst>(bulk))
        accesses.push_back({&at, copy->getRawSource(), bytes, false});
    } else if (auto* call = dyn_cast<CallInst>(&at);
               call && call->getCalledOperand()->getName().contains("BeginAtomic")) {
      if (const auto* bytes = dyn_cast<ConstantInt>(call->getArgOperand(1)))
        accesses.push_back({&at, call->getArgOperand(0), bytes->getZExtValue(), true});
    }
  }
  return accesses;
}

std::optional<Array> ArrayOf(const Value* pointer, const DataLayout& layout) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(pointer, objects);
  if (objects.size() != 1) return std::nullopt;
  auto* object = const_cast<Value*>(objects.front());
  if (const auto* local = dyn_cast<AllocaInst>(object)) {
    if (const auto bytes = local->getAllocationSize(layout)) return Array{object, *bytes};
  } else if (const auto* global = dyn_cast<GlobalVariable>(object)) {
    if (!global->isDeclaration())
      return Array{object, layout.getTypeAllocSize(global->getValueType())};
  } else if (const auto* shared = dyn_cast<IntToPtrInst>(object)) {
    const auto* call = dyn_cast<CallInst>(shared->getOperand(0));
    uint64_t bytes = 0;
    // Only the launch knows where the dynamic array ends.
    if (call && !call->getFnAttr(kArrayBytesMark).getValueAsString().getAsInteger(10, bytes))
      return Array{object, std::min<uint64_t>(bytes, INT64_MAX), true};
  }
  return std::nullopt;
}

bool AlwaysFits(const Access& access, const Array& array, const DataLayout& layout) {
  int64_t offset = 0;
  return GetPointerBaseWithConstantOffset(access.pointer, offset, layout) == array.begin &&
         offset >= 0 && offset + access.bytes <= array.bytes;
}

void Check(const Access& access, const Array& array, Constant* line) {
  IRBuilder<> builder(access.instruction);
  Type* number = builder.getInt64Ty();
  Value* offset = builder.CreateSub(builder.CreatePtrToInt(access.pointer, number),
                                    builder.CreatePtrToInt(array.begin, number));
  const uint64_t starts = array.bytes >= access.bytes ? array.bytes - access.bytes + 1 : 0;
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(
      builder.CreateICmpUGE(offset, builder.getInt64(starts)), access.instruction, false,
      MDBuilder(builder.getContext()).createUnlikelyBranchWeights()));
  builder.CreateCall(
      access.instruction->getModule()->getOrInsertFunction("aicsim_thread_overrun",
                                                           builder.getVoidTy(), builder.getPtrTy(),
                                                           number, number, number, number, number),
      {line, offset, builder.getInt64(access.bytes), builder.getInt64(array.bytes),
       builder.getInt64(access.writes ? 1 : 0), builder.getInt64(array.in_ub ? 1 : 0)});
}

}  // namespace

void CheckArrayBounds(Function& function, function_ref<Constant*(const DILocation*)> line_of) {
  const DataLayout& layout = function.getDataLayout();
  const DominatorTree dominators(function);
  std::vector<std::pair<Access, Array>> checks;
  for (const Access& access : AccessesOf(function)) {
    const std::optional<Array> array = ArrayOf(access.pointer, layout);
    if (array && access.bytes != 0 && !AlwaysFits(access, *array, layout) &&
        dominators.dominates(array->begin, access.instruction))
      checks.emplace_back(access, *array);
  }
  for (const auto& [access, array] : checks) {
    const DILocation* at = access.instruction->getDebugLoc();
    Check(access, array, at ? line_of(at) : Constant::getNullValue(access.pointer->getType()));
  }
}

}  // namespace aicsim::driver
