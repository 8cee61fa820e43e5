// Which memory a pure SIMT kernel's pointer leads to, and its address there.
#pragma once

#include "isa/operand.h"
#include "kernels/api/simt/keywords.h"

namespace aicsim::simt {

inline constexpr uint64_t kUbWindow = isa::WindowPointer(isa::Memory::kUb, 0);

bool IsLocal(const void* pointer);
// Where the running thread's stack begins.
uintptr_t LocalWindow();

}  // namespace aicsim::simt

AICSIM_THREAD_FUNCTION size_t __cvta_generic_to_global(const void* pointer) {
  return reinterpret_cast<size_t>(pointer);
}
AICSIM_THREAD_FUNCTION size_t __cvta_generic_to_ubuf(const void* pointer) {
  return reinterpret_cast<size_t>(pointer) - aicsim::simt::kUbWindow;
}
AICSIM_THREAD_FUNCTION size_t __cvta_generic_to_local(const void* pointer) {
  return reinterpret_cast<size_t>(pointer) - aicsim::simt::LocalWindow();
}

AICSIM_THREAD_FUNCTION void* __cvta_global_to_generic(size_t address) {
  return reinterpret_cast<void*>(address);
}
AICSIM_THREAD_FUNCTION void* __cvta_ubuf_to_generic(size_t address) {
  return reinterpret_cast<void*>(address + aicsim::simt::kUbWindow);
}
AICSIM_THREAD_FUNCTION void* __cvta_local_to_generic(size_t address) {
  return reinterpret_cast<void*>(address + aicsim::simt::LocalWindow());
}

AICSIM_THREAD_FUNCTION unsigned int __isUbuf(const void* pointer) {
  return __cvta_generic_to_ubuf(pointer) < aicsim::isa::kOffsetLimit ? 1 : 0;
}
AICSIM_THREAD_FUNCTION unsigned int __isLocal(const void* pointer) {
  return aicsim::simt::IsLocal(pointer) ? 1 : 0;
}
AICSIM_THREAD_FUNCTION unsigned int __isGlobal(const void* pointer) {
  const bool is_low = __cvta_generic_to_global(pointer) < aicsim::isa::kOffsetLimit;
  return is_low || __isUbuf(pointer) != 0 || __isLocal(pointer) != 0 ? 0 : 1;
}
