// The start of the chip's stack space, for kernels that reach it through literal addresses.
#pragma once

#include <cstddef>
#include <cstdint>

// As in the vendor's sanitizer, for 2201 and 3510. The size is its compiler's default.
inline constexpr uint64_t kAicsimStackBase = 0x100000;
inline constexpr uint64_t kAicsimStackBytes = 0x8000;

// The running block's bytes. The compile driver adds this call. Locals lie on the host's stack.
extern "C" std::byte* aicsim_stack();
