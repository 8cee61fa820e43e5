// The C API's loads and stores of registers and masks.
#pragma once

#include <bit>

#include "kernels/api/c_api/3510/register_types.h"

namespace aicsim::c_api {

// The form for elements of T, from those for 1, 2, 4 and 8 bytes. `kLeast` is the first's width.
template <class T, size_t kLeast, auto... kForms>
constexpr auto ByWidth() {
  constexpr size_t kIndex = std::countr_zero(sizeof(T) / kLeast);
  static_assert(kIndex < sizeof...(kForms), "this form does not exist for elements of this width");
  constexpr std::common_type_t<decltype(kForms)...> kAll[] = {kForms...};
  return intrinsics::reg::Tag<kAll[kIndex]>();
}

constexpr uint32_t PackStrides(uint16_t block_stride, uint16_t repeat_stride) {
  return uint32_t{block_stride} << 16 | repeat_stride;
}

}  // namespace aicsim::c_api

#define AICSIM_BY_WIDTH(least, ...) aicsim::c_api::ByWidth<T, least, __VA_ARGS__>()
#define AICSIM_FOR_REGISTERS template <aicsim::c_api::Register R, class T>

#define AICSIM_LOAD(name, updating_name, form)                                              \
  AICSIM_FOR_REGISTERS void asc_loadalign##name(R& dst, T* src, int32_t offset = 0) {       \
    vlds(dst, src, offset, form);                                                           \
  }                                                                                         \
  AICSIM_FOR_REGISTERS void asc_loadalign##name(R& dst, T* src, addr_reg offset) {          \
    vld(dst, src, offset, form);                                                            \
  }                                                                                         \
  AICSIM_FOR_REGISTERS void asc_loadalign##updating_name(R& dst, T*& src, int32_t offset) { \
    vlds(dst, src, offset, form, POST_UPDATE);                                              \
  }
#define AICSIM_BROADCAST AICSIM_BY_WIDTH(1, BRC_B8(), BRC_B16(), BRC_B32())
#define AICSIM_TO_BLOCKS AICSIM_BY_WIDTH(2, E2B_B16(), E2B_B32())
AICSIM_LOAD(, _postupdate, NORM)
AICSIM_LOAD(_brc, _brc_postupdate, AICSIM_BROADCAST)
AICSIM_LOAD(_brc_elem, _brc_elem_postupdate, AICSIM_BROADCAST)
AICSIM_LOAD(_brc_v2, _brc_postupdate_v2, BLK)
AICSIM_LOAD(_brc_datablock, _brc_datablock_postupdate, BLK)
AICSIM_LOAD(_brc_v3, _brc_postupdate_v3, AICSIM_TO_BLOCKS)
AICSIM_LOAD(_brc_elem2datablock, _brc_elem2datablock_postupdate, AICSIM_TO_BLOCKS)
AICSIM_LOAD(_upsample, _upsample_postupdate, AICSIM_BY_WIDTH(1, US_B8(), US_B16()))
AICSIM_LOAD(_downsample, _downsample_postupdate, AICSIM_BY_WIDTH(1, DS_B8(), DS_B16()))
AICSIM_LOAD(_unpack, _unpack_postupdate, AICSIM_BY_WIDTH(1, UNPK_B8(), UNPK_B16(), UNPK_B32()))
AICSIM_LOAD(_unpack_v2, _unpack_postupdate_v2, AICSIM_BY_WIDTH(1, UNPK4_B8()))
AICSIM_LOAD(_unpack4, _unpack4_postupdate, AICSIM_BY_WIDTH(1, UNPK4_B8()))
#undef AICSIM_TO_BLOCKS
#undef AICSIM_BROADCAST
#undef AICSIM_LOAD

#define AICSIM_SPLIT AICSIM_BY_WIDTH(1, DINTLV_B8(), DINTLV_B16(), DINTLV_B32())
AICSIM_FOR_REGISTERS void asc_loadalign_deintlv(R& dst0, R& dst1, T* src, int32_t offset = 0) {
  vlds(dst0, dst1, src, offset, AICSIM_SPLIT);
}
AICSIM_FOR_REGISTERS void asc_loadalign_deintlv(R& dst0, R& dst1, T* src, addr_reg offset) {
  vld(dst0, dst1, src, offset, AICSIM_SPLIT);
}
AICSIM_FOR_REGISTERS void asc_loadalign_deintlv_postupdate(R& dst0, R& dst1, T*& src,
                                                           int32_t offset) {
  vlds(dst0, dst1, src, offset, AICSIM_SPLIT, POST_UPDATE);
}
#undef AICSIM_SPLIT

#define AICSIM_STORE(name, updating_name, form)                                           \
  AICSIM_FOR_REGISTERS void asc_storealign##name(T* dst, R src, vector_bool mask) {       \
    vsts(src, dst, 0, form, mask);                                                        \
  }                                                                                       \
  AICSIM_FOR_REGISTERS void asc_storealign##name(T* dst, R src, int32_t offset,           \
                                                 vector_bool mask) {                      \
    vsts(src, dst, offset, form, mask);                                                   \
  }                                                                                       \
  AICSIM_FOR_REGISTERS void asc_storealign##name(T* dst, R src, addr_reg offset,          \
                                                 vector_bool mask) {                      \
    vst(src, dst, offset, form, mask);                                                    \
  }                                                                                       \
  AICSIM_FOR_REGISTERS void asc_storealign##updating_name(T*& dst, R src, int32_t offset, \
                                                          vector_bool mask) {             \
    vsts(src, dst, offset, form, mask, POST_UPDATE);                                      \
  }
AICSIM_STORE(, _postupdate, AICSIM_BY_WIDTH(1, NORM_B8(), NORM_B16(), NORM_B32(), NORM_B32()))
AICSIM_STORE(_pack, _pack_postupdate, AICSIM_BY_WIDTH(2, PK_B16(), PK_B32(), PK_B64()))
AICSIM_STORE(_pack_v2, _pack_postupdate_v2, AICSIM_BY_WIDTH(4, PK4_B32()))
AICSIM_STORE(_pack_quarter, _pack_quarter_postupdate, AICSIM_BY_WIDTH(4, PK4_B32()))
#undef AICSIM_STORE

// These two forms ignore their mask.
#define AICSIM_FIRST AICSIM_BY_WIDTH(1, ONEPT_B8(), ONEPT_B16(), ONEPT_B32()), pset_b8(PAT_ALL)
#define AICSIM_MERGE AICSIM_BY_WIDTH(1, INTLV_B8(), INTLV_B16(), INTLV_B32()), pset_b8(PAT_ALL)
AICSIM_FOR_REGISTERS void asc_storealign_1st(T* dst, R src, int32_t offset = 0) {
  vsts(src, dst, offset, AICSIM_FIRST);
}
AICSIM_FOR_REGISTERS void asc_storealign_1st(T* dst, R src, addr_reg offset) {
  vst(src, dst, offset, AICSIM_FIRST);
}
AICSIM_FOR_REGISTERS void asc_storealign_1st_postupdate(T*& dst, R src, int32_t offset) {
  vsts(src, dst, offset, AICSIM_FIRST, POST_UPDATE);
}
AICSIM_FOR_REGISTERS void asc_storealign_intlv(T* dst, R src0, R src1, int32_t offset = 0) {
  vsts(src0, src1, dst, offset, AICSIM_MERGE);
}
AICSIM_FOR_REGISTERS void asc_storealign_intlv(T* dst, R src0, R src1, addr_reg offset) {
  vst(src0, src1, dst, offset, AICSIM_MERGE);
}
#undef AICSIM_MERGE
#undef AICSIM_FIRST

#define AICSIM_STRIDED(name, Pointer, ...)                                                   \
  AICSIM_FOR_REGISTERS void asc_loadalign##name(R& dst, Pointer src, uint16_t block_stride,  \
                                                uint16_t repeat_stride, vector_bool mask) {  \
    vsldb(dst, src, aicsim::c_api::PackStrides(block_stride, repeat_stride), __VA_ARGS__);   \
  }                                                                                          \
  AICSIM_FOR_REGISTERS void asc_storealign##name(Pointer dst, R src, uint16_t block_stride,  \
                                                 uint16_t repeat_stride, vector_bool mask) { \
    vsstb(src, dst, aicsim::c_api::PackStrides(block_stride, repeat_stride), __VA_ARGS__);   \
  }
AICSIM_STRIDED(, T*, mask)
AICSIM_STRIDED(_postupdate, T*&, mask, POST_UPDATE)
#undef AICSIM_STRIDED

#define AICSIM_LOAD_MASK(name, form)                                                 \
  template <class T>                                                                 \
  void asc_loadalign##name(vector_bool& dst, T* src, int32_t offset = 0) {           \
    plds(dst, src, offset, form);                                                    \
  }                                                                                  \
  template <class T>                                                                 \
  void asc_loadalign##name(vector_bool& dst, T* src, addr_reg offset) {              \
    pld(dst, src, offset, form);                                                     \
  }                                                                                  \
  template <class T>                                                                 \
  void asc_loadalign##name##_postupdate(vector_bool& dst, T*& src, int32_t offset) { \
    plds(dst, src, offset, form, POST_UPDATE);                                       \
  }
AICSIM_LOAD_MASK(, NORM)
AICSIM_LOAD_MASK(_upsample, US)
AICSIM_LOAD_MASK(_downsample, DS)
#undef AICSIM_LOAD_MASK

#define AICSIM_STORE_MASK(name, form)                                                \
  template <class T>                                                                 \
  void asc_storealign##name(T* dst, vector_bool src, int32_t offset = 0) {           \
    psts(src, dst, offset, form);                                                    \
  }                                                                                  \
  template <class T>                                                                 \
  void asc_storealign##name(T* dst, vector_bool src, addr_reg offset) {              \
    pst(src, dst, offset, form);                                                     \
  }                                                                                  \
  template <class T>                                                                 \
  void asc_storealign##name##_postupdate(T*& dst, vector_bool src, int32_t offset) { \
    psts(src, dst, offset, form, POST_UPDATE);                                       \
  }
AICSIM_STORE_MASK(, NORM)
AICSIM_STORE_MASK(_pack, PK)
#undef AICSIM_STORE_MASK

AICSIM_OVER(asc_loadunalign_pre, vldas(arguments...))
AICSIM_OVER(asc_loadunalign_pre, vlda(arguments...))
AICSIM_OVER(asc_loadunalign, vldus(arguments...))
AICSIM_OVER(asc_loadunalign_postupdate, vldus(arguments..., POST_UPDATE))
AICSIM_FOR_REGISTERS void asc_loadunalign_postupdate(R& dst, vector_align& carry, T* src,
                                                     addr_reg& offset, uint32_t step) {
  vldu(dst, carry, offset, src, step);
}
AICSIM_FOR_REGISTERS void asc_load(R& dst, T* src) {
  vector_align carry;
  vldas(carry, src);
  vldus(dst, carry, src);
}

AICSIM_FOR_REGISTERS void asc_storeunalign(T* dst, vector_align& carry, R src, uint32_t count) {
  vstus(carry, count, src, dst);
}
AICSIM_FOR_REGISTERS void asc_storeunalign_postupdate(T*& dst, vector_align& carry, R src,
                                                      uint32_t count) {
  vstus(carry, count, src, dst, POST_UPDATE);
}
AICSIM_FOR_REGISTERS void asc_storeunalign_postupdate(T* dst, vector_align& carry, R src,
                                                      addr_reg& offset) {
  vstu(carry, offset, src, dst, POST_UPDATE);
}
AICSIM_FOR_REGISTERS void asc_storeunalign_postupdate(T* dst, vector_align& carry, R src) {
  vstur(carry, src, dst, POST_UPDATE);
}
template <class T>
void asc_storeunalign_postupdate(T*& dst, vector_align& carry, vector_bool src) {
  pstu(carry, src, dst);
}
template <class T>
void asc_storeunalign_post(T* dst, vector_align carry) {
  vstar(carry, dst);
}
template <class T>
void asc_storeunalign_post(T* dst, vector_align carry, int32_t offset) {
  vstas(carry, dst, offset);
}
template <class T>
void asc_storeunalign_post(T* dst, vector_align carry, addr_reg offset) {
  vsta(carry, dst, offset);
}
template <class T>
void asc_storeunalign_post_postupdate(T*& dst, vector_align carry, int32_t offset) {
  vstas(carry, dst, offset, POST_UPDATE);
}
AICSIM_FOR_REGISTERS void asc_store(T* dst, R src, uint32_t count = asc_get_vf_len() / sizeof(T)) {
  vector_align carry;
  vstus(carry, count, src, dst, POST_UPDATE);
  vstas(carry, dst, 0);
}

template <aicsim::c_api::Register R, class T, aicsim::c_api::Register I>
void asc_gather(R& dst, T* src, I index, vector_bool mask) {
  if constexpr (sizeof(T) == 2 && std::is_same_v<I, vector_u32>) {
    vgather2_bc(dst, src, index, mask);
  } else {
    vgather2(dst, src, index, mask);
  }
}
AICSIM_OVER(asc_gather_datablock, vgatherb(arguments...))
AICSIM_OVER(asc_scatter, vscatter(arguments...))
template <aicsim::c_api::Register R, class T, aicsim::c_api::Register I>
void asc_scatter(T* dst, R src, I index, vector_bool mask) {
  vscatter(src, dst, index, mask);
}

#undef AICSIM_FOR_REGISTERS
#undef AICSIM_BY_WIDTH
