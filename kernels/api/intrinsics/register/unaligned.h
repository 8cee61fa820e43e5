// The register intrinsics that load and store at any element, through a carried partial block.
#pragma once

#include "kernels/api/intrinsics/register/operands.h"

namespace aicsim::intrinsics::reg {

inline void PrimeCarry(const char* name, vector_align& carry, uint64_t address) {
  core::Record(name, {.opcode = Opcode::kLoadUnAlignPre, .scalar = address}, &carry.value);
}

// The next load with this carry is `step` bytes on.
template <class D>
void LoadUnaligned(const char* name, D& dst, vector_align& carry, uint64_t address, int64_t step) {
  core::Record(name,
               {.opcode = Opcode::kLoadUnAlign,
                .type = kBitsOf<D>,
                .count = static_cast<int32_t>(step),
                .scalar = address,
                .sources = {carry.value}},
               Out(dst), &carry.value);
}

template <class A>
void StoreUnaligned(const char* name, A& src, vector_align& carry, uint64_t address,
                    int64_t bytes) {
  core::Record(name,
               {.opcode = Opcode::kStoreUnAlign,
                .type = kBitsOf<A>,
                .count = static_cast<int32_t>(bytes),
                .scalar = address,
                .sources = {In(src), carry.value}},
               &carry.value);
}

// As many bytes as the last squeeze kept, at `base` plus AR.
template <class A>
void StoreAtAr(const char* name, A& src, vector_align& carry, uint64_t base, bool advances) {
  core::Record(name,
               {.opcode = Opcode::kStoreUnAlign,
                .type = kBitsOf<A>,
                .mode = advances ? uint8_t{0} : isa::reg::kLeavesAr,
                .flags = isa::reg::kUsesAr,
                .scalar = base,
                .sources = {In(src), carry.value}},
               &carry.value);
}

inline void FlushCarry(const char* name, vector_align carry, uint64_t address, uint8_t flags = 0) {
  core::Record(name, {.opcode = Opcode::kStoreUnAlignPost,
                      .flags = flags,
                      .scalar = address,
                      .sources = {carry.value}});
}

// These have no form that leaves the address as it is.
using Updating = Tag<::Post::POST_UPDATE_VALUE>;

inline namespace calls {

inline void vldas(vector_align& carry, const void* base) {
  PrimeCarry("vldas", carry, AddressOf(base));
}
inline void vlda(vector_align& carry, const void* base, vector_address offset) {
  PrimeCarry("vlda", carry, AddressOf(base, offset.bytes));
}

template <Register D>
void vldus(D& dst, vector_align& carry, const void* base) {
  LoadUnaligned("vldus", dst, carry, AddressOf(base), isa::reg::kRegisterBytes);
}
template <Register D, class Pointer>
void vldus(D& dst, vector_align& carry, Pointer&& base, uint32_t step, Updating post) {
  const int64_t bytes = BytesAt(base, step);
  LoadUnaligned("vldus", dst, carry, Advance(base, bytes, post), bytes);
}
template <Register D, class T>
void vldu(D& dst, vector_align& carry, vector_address& offset, const T* base, uint32_t step) {
  LoadUnaligned("vldu", dst, carry, AddressOf(base, offset.bytes), BytesAt(base, step));
  offset.bytes += BytesAt(base, step);
}

template <Register A, class T>
void vstus(vector_align& carry, uint32_t count, A&& src, T* base) {
  StoreUnaligned("vstus", src, carry, AddressOf(base), BytesAt(base, count));
}
template <Register A, class Pointer>
void vstus(vector_align& carry, uint32_t count, A&& src, Pointer&& base, Updating post) {
  const int64_t bytes = BytesAt(base, count);
  StoreUnaligned("vstus", src, carry, Advance(base, bytes, post), bytes);
}
template <Register A>
void vstu(vector_align& carry, vector_address& offset, A&& src, void* base, Updating) {
  StoreUnaligned("vstu", src, carry, AddressOf(base, offset.bytes), isa::reg::kRegisterBytes);
  offset.bytes += isa::reg::kRegisterBytes;
}
template <Register A>
void vstur(vector_align& carry, A&& src, void* base, ::Post post) {
  StoreAtAr("vstur", src, carry, AddressOf(base), post == POST_UPDATE);
}

// One bit for each element of the width that `base` points to.
template <class Pointer>
void pstu(vector_align& carry, vector_bool src, Pointer&& base) {
  constexpr uint32_t kWidth = sizeof(*base);
  core::Record("pstu",
               {.opcode = Opcode::kStoreMaskUnAlign,
                .type = registers::UnsignedOfBytes(kWidth),
                .scalar = Advance(base, isa::reg::kMaskBytes / kWidth, POST_UPDATE),
                .sources = {src.value, carry.value}},
               &carry.value);
}

template <class T>
void vstas(vector_align carry, T* base, int32_t offset) {
  FlushCarry("vstas", carry, AddressOf(base, BytesAt(base, offset)));
}
template <class Pointer>
void vstas(vector_align carry, Pointer&& base, int32_t offset, ::Post post) {
  FlushCarry("vstas", carry, Advance(base, BytesAt(base, offset), post));
}
inline void vsta(vector_align carry, void* base, vector_address offset) {
  FlushCarry("vsta", carry, AddressOf(base, offset.bytes));
}
inline void vstar(vector_align carry, void* base) {
  FlushCarry("vstar", carry, AddressOf(base), isa::reg::kUsesAr);
}

inline int64_t get_ar() { return core::ReadAr(); }
inline void sprclr(Tag<::Spr::AR>) { core::Record("sprclr", {.opcode = Opcode::kClearAr}); }
inline void sprsts(Tag<::Spr::AR>, void* base, int32_t bytes) {
  core::Record("sprsts", {.opcode = Opcode::kStoreAr, .scalar = AddressOf(base, bytes)});
}

}  // namespace calls
}  // namespace aicsim::intrinsics::reg
