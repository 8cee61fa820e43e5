// The register intrinsics that move whole blocks or single elements between UB and registers.
#pragma once

#include "isa/target.h"
#include "kernels/api/intrinsics/register/operands.h"

namespace aicsim::intrinsics::reg {

template <class Form>
struct Spread {
  Form form;
  ElementType width;
};

// `own` is the register's width, for the forms that name none.
template <::Dist kDist>
constexpr Spread<isa::reg::LoadForm> SpreadOf(ElementType own) {
  using enum isa::reg::LoadForm;
  using enum ElementType;
  static_assert(kDist <= UNPK4_B8 && (kDist <= BRC_B32 || kDist >= US_B8),
                "aicsim does not support this Dist");
  const Spread<isa::reg::LoadForm> spreads[] = {{kNormal, own},
                                                {kBroadcast, kU8},
                                                {kBroadcast, kU16},
                                                {kBroadcast, kU32},
                                                {},
                                                {},
                                                {kUpsample, kU8},
                                                {kUpsample, kU16},
                                                {kDownsample, kU8},
                                                {kDownsample, kU16},
                                                {kDeInterleaveBlocks, own},
                                                {kDeInterleave, kU8},
                                                {kDeInterleave, kU16},
                                                {kUnPack, kU8},
                                                {kUnPack, kU16},
                                                {kBlock, own},
                                                {kElementToBlock, kU16},
                                                {kElementToBlock, kU32},
                                                {kUnPack, kU32},
                                                {kDeInterleave, kU32},
                                                {kUnPack4, kU8}};
  return spreads[Code(kDist)];
}

template <::DistVST kDist>
constexpr Spread<isa::reg::StoreForm> SpreadOf() {
  using enum isa::reg::StoreForm;
  using enum ElementType;
  static_assert(kDist <= PK4_B32, "aicsim does not support this DistVST");
  const Spread<isa::reg::StoreForm> spreads[] = {
      {kNormal, kU8},        {kNormal, kU16},       {kNormal, kU32}, {kFirstElement, kU8},
      {kFirstElement, kU16}, {kFirstElement, kU32}, {kPack, kU16},   {kPack, kU32},
      {kInterleave, kU8},    {kInterleave, kU16},   {kPack, kU64},   {kInterleave, kU32},
      {kPack4, kU32}};
  return spreads[Code(kDist)];
}

template <::Dist kDist>
using LoadTag = std::integral_constant<::Dist, kDist>;
template <::DistVST kDist>
using StoreTag = std::integral_constant<::DistVST, kDist>;

template <::Dist kDist, class... D>
void Load(const char* name, uint64_t address, D&... dst) {
  using enum isa::reg::LoadForm;
  constexpr ElementType kWidths[] = {kBitsOf<D>...};
  constexpr auto kSpread = SpreadOf<kDist>(kWidths[0]);
  static_assert(
      sizeof...(D) == (isa::IsAnyOf(kSpread.form, kDeInterleave, kDeInterleaveBlocks) ? 2 : 1),
      "the DINTLV forms load two registers, and the others one");
  core::Record(name,
               {.opcode = Opcode::kLoad,
                .type = kSpread.width,
                .mode = Code(kSpread.form),
                .scalar = address},
               Out(dst)...);
}

template <::DistVST kDist, class... A>
void Store(const char* name, uint64_t address, vector_bool mask, A&... src) {
  constexpr auto kSpread = SpreadOf<kDist>();
  static_assert(sizeof...(A) == (kSpread.form == isa::reg::StoreForm::kInterleave ? 2 : 1),
                "the INTLV forms store two registers, and the others one");
  core::Record(name, Under({.opcode = Opcode::kStore,
                            .type = kSpread.width,
                            .mode = Code(kSpread.form),
                            .scalar = address,
                            .sources = {In(src)...}},
                           mask));
}

template <::Dist kDist>
void LoadMask(const char* name, uint64_t address, vector_bool& dst) {
  static_assert(kDist <= DS, "a mask loads with NORM, US or DS");
  core::Record(name, {.opcode = Opcode::kLoadMask, .mode = Code(kDist), .scalar = address},
               &dst.value);
}

template <::Dist kDist>
void StoreMask(const char* name, uint64_t address, vector_bool src) {
  using enum isa::reg::MaskForm;
  static_assert(kDist <= PK, "a mask is stored with NORM or PK");
  core::Record(name, {.opcode = Opcode::kStoreMask,
                      .mode = Code(kDist == PK ? kPack : kNormal),
                      .scalar = address,
                      .sources = {src.value}});
}

// The high half of `config` is the stride between blocks, and the low half the offset, in blocks.
template <class R, class Pointer>
Operation OnBlocks(Opcode opcode, Pointer& base, uint32_t config, vector_bool mask, ::Post post) {
  const int64_t offset = static_cast<int16_t>(config) * int64_t{isa::kBlockBytes};
  return Under({.opcode = opcode,
                .type = kBitsOf<R>,
                .count = static_cast<int32_t>(config >> 16),
                .scalar = Advance(base, offset, post)},
               mask);
}

// Each element takes a lane as wide as its index.
template <class D, class T, class I>
void Gather(const char* name, D& dst, const T* base, I& indices, vector_bool mask) {
  core::Record(name,
               Under({.opcode = Opcode::kGather,
                      .type = kBitsOf<I>,
                      .mode = sizeof(T),
                      .scalar = AddressOf(base),
                      .sources = {In(indices)}},
                     mask),
               Out(dst));
}

template <class D>
Operation GatheringBlocks(const void* base, vector_u32 offsets) {
  return {.opcode = Opcode::kGatherBlocks,
          .type = kBitsOf<D>,
          .source_type = ElementType::kU32,
          .scalar = AddressOf(base),
          .sources = {offsets.value}};
}

struct Ordering {
  isa::reg::Traffic before;
  isa::reg::Traffic after;
};

inline namespace calls {

// Offsets count elements, but for masks, whose offsets count bytes.
template <Register D, class T, ::Dist kDist>
void vlds(D& dst, const T* base, int32_t offset, LoadTag<kDist>) {
  Load<kDist>("vlds", AddressOf(base, BytesAt(base, offset)), dst);
}
template <Register D, class Pointer, ::Dist kDist>
void vlds(D& dst, Pointer&& base, int32_t offset, LoadTag<kDist>, ::Post post) {
  Load<kDist>("vlds", Advance(base, BytesAt(base, offset), post), dst);
}
template <Register D, Like<D> E, class T, ::Dist kDist>
void vlds(D& dst0, E& dst1, const T* base, int32_t offset, LoadTag<kDist>) {
  Load<kDist>("vlds", AddressOf(base, BytesAt(base, offset)), dst0, dst1);
}
template <Register D, Like<D> E, class Pointer, ::Dist kDist>
void vlds(D& dst0, E& dst1, Pointer&& base, int32_t offset, LoadTag<kDist>, ::Post post) {
  Load<kDist>("vlds", Advance(base, BytesAt(base, offset), post), dst0, dst1);
}
template <Register D, ::Dist kDist>
void vld(D& dst, const void* base, vector_address offset, LoadTag<kDist>) {
  Load<kDist>("vld", AddressOf(base, offset.bytes), dst);
}
template <Register D, Like<D> E, ::Dist kDist>
void vld(D& dst0, E& dst1, const void* base, vector_address offset, LoadTag<kDist>) {
  Load<kDist>("vld", AddressOf(base, offset.bytes), dst0, dst1);
}

template <Register A, class T, ::DistVST kDist>
void vsts(A&& src, T* base, int32_t offset, StoreTag<kDist>, vector_bool mask) {
  Store<kDist>("vsts", AddressOf(base, BytesAt(base, offset)), mask, src);
}
template <Register A, class Pointer, ::DistVST kDist>
void vsts(A&& src, Pointer&& base, int32_t offset, StoreTag<kDist>, vector_bool mask, ::Post post) {
  Store<kDist>("vsts", Advance(base, BytesAt(base, offset), post), mask, src);
}
template <Register A, Like<A> B, class T, ::DistVST kDist>
void vsts(A&& src0, B&& src1, T* base, int32_t offset, StoreTag<kDist>, vector_bool mask) {
  Store<kDist>("vsts", AddressOf(base, BytesAt(base, offset)), mask, src0, src1);
}
template <Register A, ::DistVST kDist>
void vst(A&& src, void* base, vector_address offset, StoreTag<kDist>, vector_bool mask) {
  Store<kDist>("vst", AddressOf(base, offset.bytes), mask, src);
}
template <Register A, Like<A> B, ::DistVST kDist>
void vst(A&& src0, B&& src1, void* base, vector_address offset, StoreTag<kDist>, vector_bool mask) {
  Store<kDist>("vst", AddressOf(base, offset.bytes), mask, src0, src1);
}

template <class Pointer, ::Dist kDist>
void plds(vector_bool& dst, Pointer&& base, int32_t bytes, LoadTag<kDist>, ::Post post) {
  LoadMask<kDist>("plds", Advance(base, bytes, post), dst);
}
template <::Dist kDist>
void plds(vector_bool& dst, const void* base, int32_t bytes, LoadTag<kDist>) {
  LoadMask<kDist>("plds", AddressOf(base, bytes), dst);
}
template <::Dist kDist>
void pld(vector_bool& dst, const void* base, vector_address offset, LoadTag<kDist>) {
  LoadMask<kDist>("pld", AddressOf(base, offset.bytes), dst);
}

template <class Pointer, ::Dist kDist>
void psts(vector_bool src, Pointer&& base, int32_t bytes, LoadTag<kDist>, ::Post post) {
  StoreMask<kDist>("psts", Advance(base, bytes, post), src);
}
template <::Dist kDist>
void psts(vector_bool src, void* base, int32_t bytes, LoadTag<kDist>) {
  StoreMask<kDist>("psts", AddressOf(base, bytes), src);
}
template <::Dist kDist>
void pst(vector_bool src, void* base, vector_address offset, LoadTag<kDist>) {
  StoreMask<kDist>("pst", AddressOf(base, offset.bytes), src);
}

template <Register D, class Pointer>
void vsldb(D& dst, Pointer&& base, uint32_t config, vector_bool mask, ::Post post) {
  core::Record("vsldb", OnBlocks<D>(Opcode::kLoadBlocks, base, config, mask, post), Out(dst));
}
template <Register D>
void vsldb(D& dst, const void* base, uint32_t config, vector_bool mask) {
  vsldb(dst, base, config, mask, NO_POST_UPDATE);
}

template <Register A, class Pointer>
void vsstb(A&& src, Pointer&& base, uint32_t config, vector_bool mask, ::Post post) {
  Operation operation = OnBlocks<A>(Opcode::kStoreBlocks, base, config, mask, post);
  operation.sources[0] = In(src);
  core::Record("vsstb", operation);
}
template <Register A>
void vsstb(A&& src, void* base, uint32_t config, vector_bool mask) {
  vsstb(src, base, config, mask, NO_POST_UPDATE);
}

template <Register D, class T, Register I>
void vgather2(D& dst, const T* base, I&& indices, vector_bool mask) {
  Gather("vgather2", dst, base, indices, mask);
}
template <Register D, class T>
void vgather2_bc(D& dst, const T* base, vector_u32 indices, vector_bool mask) {
  Gather("vgather2_bc", dst, base, indices, mask);
}

template <Register D>
void vgatherb(D& dst, const void* base, vector_u32 offsets) {
  core::Record("vgatherb", GatheringBlocks<D>(base, offsets), Out(dst));
}
template <Register D>
void vgatherb(D& dst, const void* base, vector_u32 offsets, vector_bool mask) {
  core::Record("vgatherb", Under(GatheringBlocks<D>(base, offsets), mask), Out(dst));
}

template <Register A, Register I>
void vscatter(A&& src, void* base, I&& indices, vector_bool mask) {
  core::Record("vscatter", Under({.opcode = Opcode::kScatter,
                                  .type = kBitsOf<A>,
                                  .source_type = kBitsOf<I>,
                                  .scalar = AddressOf(base),
                                  .sources = {In(src), In(indices)}},
                                 mask));
}

#define AICSIM_ORDERING(name, before, after) \
  inline constexpr Ordering name = {isa::reg::Traffic::before, isa::reg::Traffic::after}
AICSIM_ORDERING(VST_VLD, kVectorStore, kVectorLoad);
AICSIM_ORDERING(VLD_VST, kVectorLoad, kVectorStore);
AICSIM_ORDERING(VST_VST, kVectorStore, kVectorStore);
AICSIM_ORDERING(VST_LD, kVectorStore, kScalarLoad);
AICSIM_ORDERING(VST_ST, kVectorStore, kScalarStore);
AICSIM_ORDERING(VLD_ST, kVectorLoad, kScalarStore);
AICSIM_ORDERING(ST_VLD, kScalarStore, kVectorLoad);
AICSIM_ORDERING(ST_VST, kScalarStore, kVectorStore);
AICSIM_ORDERING(LD_VST, kScalarLoad, kVectorStore);
AICSIM_ORDERING(VV_ALL, kVectorAll, kVectorAll);
AICSIM_ORDERING(VS_ALL, kVectorAll, kScalarAll);
AICSIM_ORDERING(SV_ALL, kScalarAll, kVectorAll);
#undef AICSIM_ORDERING

inline void mem_bar(Ordering ordering) {
  core::Record(
      "mem_bar",
      {.opcode = Opcode::kBarrier, .mode = Code(ordering.before), .part = Code(ordering.after)});
}

}  // namespace calls
}  // namespace aicsim::intrinsics::reg
