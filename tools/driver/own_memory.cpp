#include "tools/driver/own_memory.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include "models/core/instrumentation.h"
#include "tools/driver/part.h"

namespace aicsim::driver {

using namespace llvm;

bool IsOwnMemory(const Value* pointer) {
  pointer = pointer->stripInBoundsOffsets();
  const auto* argument = dyn_cast<Argument>(pointer);
  return llvm::isa<AllocaInst, GlobalVariable>(pointer) || (argument && argument->hasByValAttr());
}

OwnMemory::OwnMemory(Module& module) {
  for (Function* kernel : DefinedKernels(module)) PlaceArguments(*kernel);
  end_ = alignTo(std::max<uint64_t>(end_, 1), kAicsimOwnLineBytes);
  for (Function& function : module) {
    for (const Instruction& instruction : instructions(function)) {
      if (const Value* pointer = getLoadStorePointerOperand(&instruction))
        PlaceTarget(pointer, module.getDataLayout());
    }
  }
}

void OwnMemory::PlaceArguments(Function& kernel) {
  uint64_t address = 0;
  for (const Argument& argument : kernel.args()) {
    arguments_[&argument] = address;
    const uint64_t pointee_bytes = PointeeBytes(argument);
    if (pointee_bytes != 0) objects_[&argument] = address;
    address += pointee_bytes != 0 ? pointee_bytes
                                  : kernel.getDataLayout().getTypeAllocSize(argument.getType());
  }
  end_ = std::max(end_, address);
}

void OwnMemory::PlaceTarget(const Value* pointer, const DataLayout& layout) {
  const Value* object = getUnderlyingObject(pointer);
  uint64_t bytes = 0;
  if (const auto* global = dyn_cast<GlobalVariable>(object)) {
    bytes = layout.getTypeAllocSize(global->getValueType());
  } else if (const auto* local = dyn_cast<AllocaInst>(object);
             local && pointer->stripInBoundsConstantOffsets() != local) {
    bytes = local->getAllocationSize(layout).value_or(TypeSize::getZero());
  }
  if (bytes != 0 && objects_.try_emplace(object, end_).second) end_ += bytes;
}

std::optional<OwnMemory::Place> OwnMemory::PlaceOf(Value* pointer) const {
  Value* object = getUnderlyingObject(pointer);
  const auto found = objects_.find(object);
  if (found == objects_.end()) return std::nullopt;
  return Place{object, found->second};
}

bool OwnMemory::StaysInRegisters(const Value* pointer) const {
  const Value* object = getUnderlyingObject(pointer);
  return llvm::isa<AllocaInst>(object) && !objects_.contains(object);
}

}  // namespace aicsim::driver
