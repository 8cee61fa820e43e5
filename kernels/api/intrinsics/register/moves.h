// The register intrinsics that fill a register, or rearrange its elements.
#pragma once

#include "kernels/api/intrinsics/register/operands.h"

namespace aicsim::intrinsics::reg {

template <class D, class Scalar>
Operation Filling(Scalar scalar) {
  return {.opcode = Opcode::kDuplicate,
          .type = kBitsOf<D>,
          .flags = isa::reg::kScalarB,
          .scalar = ScalarBits<kTypeOf<D>>(scalar)};
}

inline namespace calls {

template <Register D, class Scalar>
void vbr(D& dst, Scalar scalar) {
  core::Record("vbr", Filling<D>(scalar), Out(dst));
}

template <Register D, class Scalar>
void vdup(D& dst, Scalar scalar, vector_bool mask, ::Mode mode = MODE_ZEROING) {
  core::Record("vdup", Under(Filling<D>(scalar), mask, mode), Out(dst));
}

template <Register D, Like<D> A>
void vdup(D& dst, A&& src, vector_bool mask, ::Pos position, ::Mode mode = MODE_ZEROING) {
  core::Record("vdup",
               Under({.opcode = Opcode::kDuplicate,
                      .type = kBitsOf<D>,
                      .part = Code(position),
                      .sources = {{}, In(src)}},
                     mask, mode),
               Out(dst));
}

template <Register D, class Scalar>
void vci(D& dst, Scalar first, ::Order order = INC_ORDER) {
  core::Record("vci",
               {.opcode = Opcode::kArange,
                .type = kTypeOf<D>,
                .part = Code(order),
                .scalar = ScalarBits<kTypeOf<D>>(first)},
               Out(dst));
}

template <Register D, Like<D> A>
void vmov(D& dst, A&& src) {
  core::Record("vmov", {.opcode = Opcode::kMove, .type = kBitsOf<D>, .sources = {In(src)}},
               Out(dst));
}

template <Register D, Like<D> A>
void vmov(D& dst, A&& src, vector_bool mask, ::Mode mode = MODE_MERGING) {
  core::Record(
      "vmov",
      Under({.opcode = Opcode::kMove, .type = kBitsOf<D>, .sources = {In(src)}}, mask, mode),
      Out(dst));
}

#define AICSIM_SHUFFLE(name, shuffle)                                                              \
  template <Register D, Like<D> E, Like<D> A, Like<D> B>                                           \
  void name(D& dst0, E& dst1, A&& src0, B&& src1) {                                                \
    core::Record(#name,                                                                            \
                 {.opcode = Opcode::shuffle, .type = kBitsOf<D>, .sources = {In(src0), In(src1)}}, \
                 Out(dst0), Out(dst1));                                                            \
  }
AICSIM_SHUFFLE(vintlv, kInterleave)
AICSIM_SHUFFLE(vdintlv, kDeInterleave)
#undef AICSIM_SHUFFLE

#define AICSIM_RESIZE(name, resize)                                               \
  template <Register D, Register A>                                               \
  void name(D& dst, A&& src, ::HiloPart part, ::Mode /*unused*/ = MODE_UNKNOWN) { \
    core::Record(#name,                                                           \
                 {.opcode = Opcode::resize,                                       \
                  .type = kTypeOf<D>,                                             \
                  .source_type = kTypeOf<A>,                                      \
                  .part = Code(part),                                             \
                  .sources = {In(src)}},                                          \
                 Out(dst));                                                       \
  }
AICSIM_RESIZE(vpack, kPack)
AICSIM_RESIZE(vunpack, kUnPack)
#undef AICSIM_RESIZE

template <Register D, Like<D> A>
void vsqz(D& dst, A&& src, vector_bool mask, ::StoreMode mode = MODE_NO_STORED) {
  Operation operation = {.opcode = Opcode::kSqueeze, .type = kBitsOf<D>, .sources = {In(src)}};
  if (mode == MODE_STORED) operation.flags = isa::reg::kUsesAr;
  core::Record("vsqz", Under(operation, mask), Out(dst));
}

template <Register D>
void vusqz(D& dst, vector_bool mask) {
  core::Record("vusqz", Under({.opcode = Opcode::kUnsqueeze, .type = kTypeOf<D>}, mask), Out(dst));
}

template <Register D, Like<D> A, AsWideAs<D> I>
void vselr(D& dst, A&& src, I&& indices) {
  core::Record("vselr",
               {.opcode = Opcode::kPermute, .type = kBitsOf<D>, .sources = {In(src), In(indices)}},
               Out(dst));
}

}  // namespace calls
}  // namespace aicsim::intrinsics::reg
