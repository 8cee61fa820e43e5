// The intrinsics of the core's state, of the scalar unit's way to GM, and of ordering.
#pragma once

#include <cstdint>
#include <type_traits>

#include "isa/flag_message.h"
#include "kernels/api/ascendc/language.h"
#include "kernels/api/ascendc/print_arguments.h"
#include "sim/core_api.h"
#include "sim/uses.h"

namespace aicsim::intrinsics {

int64_t ReadControl();
void WriteControl(uint64_t word);
int64_t CoreNumber();
int64_t SystemCounter();
void AwaitScalarStores();
void SetFlagAddress(uint64_t address);
int64_t FlagAddress();
void SetStoreAtomic(uint64_t config);
int64_t StoreAtomic();
AICSIM_USES(move) void StoreAtomically(uint64_t address, const void* value, size_t bytes);

inline uint64_t GmAddress(const volatile void* pointer, int64_t offset = 0) {
  return reinterpret_cast<uintptr_t>(pointer) + offset;
}

}  // namespace aicsim::intrinsics

AICSIM_PREFERRED inline int64_t get_ctrl() { return aicsim::intrinsics::ReadControl(); }
inline void set_ctrl(uint64_t config) { aicsim::intrinsics::WriteControl(config); }
AICSIM_PREFERRED inline int64_t get_coreid() { return aicsim::intrinsics::CoreNumber(); }
AICSIM_PREFERRED inline int64_t get_sys_cnt() { return aicsim::intrinsics::SystemCounter(); }
// Hides a constant from the vendor's optimiser, so that it can be cast to an on-chip pointer.
constexpr uint64_t get_imm(uint64_t value) { return value; }

[[noreturn]] inline void trap() {
  aicsim::core::Fail({aicsim::isa::FaultKind::kCrash, "the kernel called trap"});
}

namespace cce {

template <class... Args>
int printf(const char* format, const Args&... args) {
  return aicsim::ascendc::Print(format, {args...});
}

}  // namespace cce

inline void set_ffts_base_addr(uint64_t address) { aicsim::intrinsics::SetFlagAddress(address); }
inline int64_t get_ffts_base_addr() { return aicsim::intrinsics::FlagAddress(); }
inline void wait_flag_dev(int64_t id) {
  aicsim::core::CrossCoreWaitFlag(0, aicsim::isa::Pipe::kScalar, static_cast<uint16_t>(id));
}
#ifndef AICSIM_HAS_REGISTERS
// These are 3510's. Sources for both chips name them in templates that 2201 never instantiates.
template <class Id>
void set_intra_block(pipe_t, Id) {
  static_assert(sizeof(Id) == 0, "aicsim does not support set_intra_block");
}
template <class Id>
void wait_intra_block(pipe_t, Id) {
  static_assert(sizeof(Id) == 0, "aicsim does not support wait_intra_block");
}
#endif
// Bits 4 and 5 are the mode, and bits 8 to 11 the flag.
inline void ffts_cross_core_sync(pipe_t pipe, uint64_t config) {
  const aicsim::isa::FlagMessage message(config);
  aicsim::core::CrossCoreSetFlag(message.mode, aicsim::ascendc::PipeOf(pipe), message.id);
}

enum cache_line_t : uint8_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t : uint8_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

inline void dcci(const volatile void* address, uint64_t entire, uint64_t target = CACHELINE_OUT) {
  // Lines of UB are never cached.
  if (target == CACHELINE_UB) return aicsim::core::SpendOperations(1);
  if (entire == ENTIRE_DATA_CACHE) return aicsim::core::FlushCache();
  aicsim::core::FlushCacheLine(aicsim::intrinsics::GmAddress(address));
}

enum mem_dsb_t : uint8_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };

// Only its stores to UB can be under way when the simulated scalar unit goes on.
inline void dsb(mem_dsb_t scope) {
  if (scope == DSB_ALL || scope == DSB_UB) return aicsim::intrinsics::AwaitScalarStores();
  aicsim::core::SpendOperations(1);
}

inline void dc_preload(const volatile void* address, int64_t offset) {
  aicsim::core::PreloadCacheLine(aicsim::intrinsics::GmAddress(address, offset));
}
// The length is in units of 2 KiB. With no device binary, it is always the code that follows.
inline void icache_preload(int64_t length) {
  aicsim::core::PreloadCode(int64_t{2048} * static_cast<int32_t>(length));
}
inline void preload(const void* /*code*/, int64_t length) { icache_preload(length); }
inline int64_t get_icache_prl_st() { return aicsim::core::IsPreloadingCode() ? 1 : 0; }

// These two pass the data cache. Offsets are in bytes.
template <class T>
std::remove_cv_t<T> ld_dev(T* address, int16_t offset) {
  static_assert(std::is_integral_v<T>, "only integers can be read past the data cache");
  std::remove_cv_t<T> value = 0;
  aicsim::core::Load({.address = aicsim::intrinsics::GmAddress(address, offset)}, &value, sizeof(T),
                     aicsim::core::Route::kUncached);
  return value;
}

template <class T>
void st_dev(std::remove_cv_t<T> value, T* address, int16_t offset) {
  static_assert(std::is_integral_v<T>, "only integers can be written past the data cache");
  aicsim::core::Store({.address = aicsim::intrinsics::GmAddress(address, offset)}, &value,
                      sizeof(T), aicsim::core::Route::kUncached);
}

enum atomic_type_t : uint8_t {
  ATOMIC_NONE,
  ATOMIC_F32,
  ATOMIC_F16,
  ATOMIC_S16,
  ATOMIC_S32,
  ATOMIC_S8,
  ATOMIC_BF16
};
enum atomic_op_t : uint8_t { ATOMIC_SUM };

// Bits 0 to 2 are the type, and bits 3 and 4 the operation. Only st_atomic heeds them.
inline void set_st_atomic_cfg(uint64_t config) { aicsim::intrinsics::SetStoreAtomic(config); }
inline void set_st_atomic_cfg(atomic_type_t type, atomic_op_t op) {
  set_st_atomic_cfg(uint64_t{type} | uint64_t{op} << 3);
}
inline int64_t get_st_atomic_cfg() { return aicsim::intrinsics::StoreAtomic(); }

template <class T>
void st_atomic(std::remove_cv_t<T> value, T* address) {
  aicsim::intrinsics::StoreAtomically(aicsim::intrinsics::GmAddress(address), &value, sizeof(T));
}
