// A source as LLVM IR, and the marks that the front end leaves on it.
#pragma once

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

#include <memory>
#include <string>

#include "isa/target.h"
#include "tools/driver/origins.h"

namespace aicsim::driver {

// Attributes of functions.
inline constexpr const char* kKernelMark = "aicsim.kernel";  // Its name, for people.
inline constexpr const char* kDeviceMark = "aicsim.device";  // It is __aicore__.
inline constexpr const char* kTypeMark = "aicsim.type";      // The declared models::KernelType.
inline constexpr const char* kUsesMark = "aicsim.uses.";     // Followed by a unit of sim/uses.h.
// Of a kernel's parameter that is passed in memory, through a pointer: its size.
inline constexpr const char* kBytesMark = "aicsim.bytes";
// Of a kernel's parameter that is __kfc_workspace__.
inline constexpr const char* kWorkspaceMark = "aicsim.workspace";
// Annotates an array such as `__ubuf__ float x[64]`, followed by the number of its isa::Memory.
inline constexpr const char* kArrayMark = "aicsim.array.";

// What a source is parsed for.
struct Core {
  isa::Arch arch;
  isa::CoreKind kind;

  std::string Name() const { return isa::Name(kind) + std::to_string(isa::Index(arch)); }
};

// Each part has a context of its own, so that threads can work on parts side by side.
struct Part {
  Core core;
  Origins origins;
  std::unique_ptr<llvm::LLVMContext> context = std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<llvm::Module> module = {};
  bool asks_for_its_side = false;     // The source names a macro that differs on the host.
  bool has_on_chip_pointers = false;  // Or another file may pass it some.
  bool has_stack_literals = false;    // It casts a constant address in the stack to a pointer.
};

// The size of an argument that is passed as a pointer to its bytes, or zero.
inline uint64_t PointeeBytes(const llvm::Argument& argument) {
  const llvm::Function& kernel = *argument.getParent();
  uint64_t bytes = 0;
  const llvm::Attribute mark = kernel.getAttributes().getParamAttr(argument.getArgNo(), kBytesMark);
  if (mark.isValid()) mark.getValueAsString().getAsInteger(10, bytes);
  return bytes;
}

inline std::vector<llvm::Function*> DefinedKernels(llvm::Module& module) {
  std::vector<llvm::Function*> kernels;
  for (llvm::Function& function : module) {
    if (function.hasFnAttribute(kKernelMark) && !function.isDeclaration()) {
      kernels.push_back(&function);
    }
  }
  return kernels;
}

// An __aicore__ function that kernels in other files may call.
inline bool IsExportedHelper(const llvm::Function& function) {
  return function.hasFnAttribute(kDeviceMark) && !function.hasFnAttribute(kKernelMark) &&
         !function.isDeclarationForLinker() && !function.isDiscardableIfUnused();
}

// An __aicore__ function that this file calls but does not define.
inline bool IsImportedHelper(const llvm::Function& function) {
  return function.hasFnAttribute(kDeviceMark) && !function.hasFnAttribute(kKernelMark) &&
         function.isDeclaration() && !function.isVarArg();
}

}  // namespace aicsim::driver
