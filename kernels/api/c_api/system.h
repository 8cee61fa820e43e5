// The C API's start of a kernel, system variables, bit counts and caches.
#pragma once

#include "kernels/api/c_api/family.h"

inline void asc_init() {
  if ASC_IS_AIV {
    set_atomic_none();
    set_mask_norm();
    set_vector_mask(UINT64_MAX, UINT64_MAX);
  }
}

inline int64_t asc_get_block_idx() { return get_block_idx(); }
inline int64_t asc_get_block_num() { return get_block_num(); }
inline int64_t asc_get_sub_block_id() { return get_subblockid(); }
inline int64_t asc_get_sub_block_num() { return get_subblockdim(); }
inline int64_t asc_get_core_id() { return get_coreid(); }
inline int64_t asc_get_system_cycle() { return get_sys_cnt(); }
inline int64_t asc_get_ctrl() { return get_ctrl(); }
inline void asc_set_ctrl(uint64_t config) { set_ctrl(config); }
inline uint64_t asc_get_phy_buf_addr(uint64_t offset) { return get_imm(offset); }
AICSIM_UNSUPPORTED_CALL(asc_get_arch_ver)
AICSIM_UNSUPPORTED_CALL(asc_get_program_counter)
AICSIM_UNSUPPORTED_CALL(asc_get_status)
AICSIM_UNSUPPORTED_CALL(asc_get_smmu_tag_version)
AICSIM_UNSUPPORTED_CALL(asc_get_phy_stack_base)
AICSIM_UNSUPPORTED_CALL(asc_get_sys_virtual_base)

inline int64_t asc_clz(uint64_t value) { return clz(value); }
inline int64_t asc_ffs(uint64_t value) { return sff1(value); }
inline int64_t asc_ffz(uint64_t value) { return sff0(value); }
inline int64_t asc_popc(uint64_t value) { return bcnt1(value); }
inline int64_t asc_zero_bits_cnt(uint64_t value) { return bcnt0(value); }
inline int64_t asc_sflbits(int64_t value) { return sflbits(value); }
inline uint64_t asc_set_nthbit(uint64_t bits, int64_t idx) { return sbitset1(bits, idx); }
inline uint64_t asc_clear_nthbit(uint64_t bits, int64_t idx) { return sbitset0(bits, idx); }

namespace aicsim::c_api {

inline void FlushEntireCache(dcci_dst_t lines) {
  dcci(static_cast<int64_t*>(nullptr), ENTIRE_DATA_CACHE, lines);
}

}  // namespace aicsim::c_api

inline void asc_dcci_single(void* dst) { dcci(dst, SINGLE_CACHE_LINE); }
inline void asc_ub_dcci_single(void* dst) { dcci(dst, SINGLE_CACHE_LINE, CACHELINE_UB); }
inline void asc_dcci_entire_all() { aicsim::c_api::FlushEntireCache(CACHELINE_ALL); }
inline void asc_dcci_entire_out() { aicsim::c_api::FlushEntireCache(CACHELINE_OUT); }
inline void asc_dcci_entire_atomic() { aicsim::c_api::FlushEntireCache(CACHELINE_ATOMIC); }
inline void asc_datacache_preload(uint64_t* address, int64_t offset) {
  dc_preload(address, offset);
}
inline void asc_icache_preload(const void* addr, int64_t prefetch_len) {
  preload(addr, prefetch_len);
}
inline int64_t asc_get_icache_preload_status() { return get_icache_prl_st(); }

#ifdef AICSIM_C_API_2201
inline void asc_dcci_entire_ub() { aicsim::c_api::FlushEntireCache(CACHELINE_UB); }
inline int64_t asc_get_ffts_base_addr() { return get_ffts_base_addr(); }
inline void asc_set_ffts_base_addr(uint64_t config) { set_ffts_base_addr(config); }
AICSIM_UNSUPPORTED_CALL(asc_get_overflow_status)
#else
inline int32_t asc_float2int32_rd(float value) {
  return static_cast<int32_t>(conv_f322s32f(value));
}
inline int32_t asc_float2int32_ru(float value) {
  return static_cast<int32_t>(conv_f322s32c(value));
}
inline int32_t asc_float2int32_rn(float value) {
  return static_cast<int32_t>(conv_f322s32r(value));
}
inline int32_t asc_float2int32_rna(float value) {
  return static_cast<int32_t>(conv_f322s32a(value));
}
template <class T>
void asc_store_dev(T* addr, std::type_identity_t<T> value) {
  st_dev(value, addr, 0);
}
AICSIM_UNSUPPORTED_CALL(asc_dci)
#endif
