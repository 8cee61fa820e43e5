// Sets the code of SIMT threads apart from the scalar unit's, before either is optimised.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "tools/driver/part.h"

namespace aicsim::driver {

// Attributes of functions.
inline constexpr const char* kThreadCodeMark = "aicsim.thread_code";
inline constexpr const char* kThreadEntryMark = "aicsim.thread_entry";
// And those that the front end takes from annotations.
inline constexpr const char* kSimtMark = "aicsim_simt";
inline constexpr const char* kLaunchBoundsMark = "aicsim_launch_bounds";
// Of the call that finds an array in UB.
inline constexpr const char* kArrayBytesMark = "aicsim.array_bytes";
// The section of `extern __ubuf__ float x[]`.
inline constexpr const char* kDynamicUbSection = "aicsim_dynamic_ub";

inline bool IsThreadCode(const llvm::Function& function) {
  return function.hasFnAttribute(kThreadCodeMark);
}

// For a pure SIMT kernel: an entry for the scalar unit, which has a block of threads run `entry`.
llvm::Function* StartInThreads(llvm::Function& entry, const llvm::Function& kernel,
                               uint64_t argument_bytes);

// Completes the AicsimThreadFunction of `entry`.
void SetWarpEntries(llvm::Function& entry, llvm::Function& warp_entry, llvm::Function& rest_entry);

// Of a function in the library.
llvm::CallInst* Call(llvm::IRBuilder<>& builder, const char* name, llvm::Type* result,
                     llvm::ArrayRef<llvm::Value*> arguments);

// Gives threads their own copy of each function that they reach. With `all_helpers`, every function
// that another file may call is for threads.
void IsolateThreadCode(Part& part, bool all_helpers);

}  // namespace aicsim::driver
