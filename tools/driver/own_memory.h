// Where a core's kernel arguments, statics and stack would lie on the chip.
// The host's addresses would make times differ from host to host, so these are made up in order.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Module.h>

#include <optional>

namespace aicsim::driver {

// Whether a pointer provably lies in the stack or in a global, so not in device memory.
bool IsOwnMemory(const llvm::Value* pointer);

class OwnMemory {
 public:
  struct Place {
    llvm::Value* object;
    uint64_t address;  // Of the object.
  };

  explicit OwnMemory(llvm::Module& module);

  // Of a kernel's argument, or of what the pointer leads into, if that is known and has a place.
  std::optional<Place> PlaceOf(llvm::Value* pointer) const;
  // A local that is never indexed by a variable. Here it may be in memory only because aicsim's API
  // takes its address, where the vendor's is inlined.
  bool StaysInRegisters(const llvm::Value* pointer) const;
  uint64_t AddressOf(const llvm::Argument& argument) const { return arguments_.lookup(&argument); }

 private:
  void PlaceArguments(llvm::Function& kernel);
  void PlaceTarget(const llvm::Value* pointer, const llvm::DataLayout& layout);

  llvm::DenseMap<const llvm::Value*, uint64_t> arguments_;
  llvm::DenseMap<const llvm::Value*, uint64_t> objects_;
  uint64_t end_ = 0;
};

}  // namespace aicsim::driver
