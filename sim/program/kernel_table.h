// The constants that the driver emits for each kernel. Every field is 8 bytes wide.
#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {

// A constant `__gm__` array.
struct AicsimTable {
  const char* values;
  uint64_t bytes;
};

// A kernel as compiled for one kind of core of one architecture.
struct AicsimKernelCopy {
  uint64_t architecture;
  uint64_t core;  // isa::CoreKind.
  uint64_t type;  // models::KernelType.
  uint64_t auto_sync;
  uint64_t argument_bytes;
  void (*entry)(const void* arguments);
  std::byte* block_local_begin;
  std::byte* block_local_end;
  const AicsimTable* tables_begin;
  const AicsimTable* tables_end;
};

struct AicsimKernel {
  const char* name;
  uint64_t argument_bytes;
  uint64_t copy_count;
  const AicsimKernelCopy* const* copies;  // Null where the kernel has no use for a core.
};

// Each object calls this as it is loaded, with the lines of kHeaderDigests (interface.h) for the
// headers that it was compiled from. It must keep its name and parameters in every release.
void aicsim_check_interface(const char* source, const char* header_digests) noexcept;

// The body of a kernel's host stub. It copies the packed arguments for the launch being prepared.
void aicsim_stage_kernel(const AicsimKernel* kernel, const void* arguments) noexcept;

// Goes before a read that polls if it was reached through the calls of `poll`, which is an
// AicsimSourceLine. See core::DeclarePolling. A poll that gives up by itself cannot hang.
void aicsim_declare_polling(const void* poll, int gives_up);

// Gets each pointer that a kernel takes from its arguments or from GM, and returns the one to use.
uint64_t aicsim_admit_pointer(uint64_t pointer) noexcept;

// Where the running launch has one of its tables.
const void* aicsim_table_in_gm(const void* values) noexcept;

// For the driver, which loads the library only to ask this. Returns 0, having printed the cause,
// if the platform does not load.
int aicsim_platform_architecture(const char* platform) noexcept;
}
