// The register intrinsics that compute: in each lane, or across lanes.
#pragma once

#include "isa/vector/arithmetic.h"
#include "isa/vector/functions.h"
#include "kernels/api/intrinsics/register/operands.h"

namespace aicsim::intrinsics::reg {

template <class D>
void Compute(const char* name, isa::vector::Arithmetic arithmetic, D& dst, Operation operation,
             vector_bool mask, ::Mode mode) {
  operation.opcode = Opcode::kArithmetic;
  operation.type = operation.source_type = kTypeOf<D>;
  operation.mode = Code(arithmetic);
  if (ReadsTarget(arithmetic)) operation.sources[2] = In(dst);
  core::Record(name, Under(operation, mask, mode), Out(dst));
}

template <class A, class B>
Operation OnRegisters(Opcode opcode, A& a, B& b) {
  return {.opcode = opcode, .type = kTypeOf<A>, .sources = {In(a), In(b)}};
}

template <class A, class Scalar>
Operation OnScalar(Opcode opcode, A& a, Scalar b) {
  return {.opcode = opcode,
          .type = kTypeOf<A>,
          .flags = isa::reg::kScalarB,
          .scalar = ScalarBits<kTypeOf<A>>(b),
          .sources = {In(a)}};
}

inline namespace calls {

#define AICSIM_UNARY(name, arithmetic)                                          \
  template <Register D, Like<D> A>                                              \
  void name(D& dst, A&& src, vector_bool mask, ::Mode mode = MODE_ZEROING) {    \
    Compute(#name, isa::vector::Arithmetic::arithmetic, dst,                    \
            {.opcode = Opcode::kArithmetic, .sources = {In(src)}}, mask, mode); \
  }
AICSIM_UNARY(vabs, kAbs)
AICSIM_UNARY(vexp, kExp)
AICSIM_UNARY(vln, kLn)
AICSIM_UNARY(vneg, kNeg)
AICSIM_UNARY(vnot, kNot)
AICSIM_UNARY(vrelu, kRelu)
AICSIM_UNARY(vsqrt, kSqrt)
#undef AICSIM_UNARY

#define AICSIM_BINARY(name, arithmetic, Second)                                         \
  template <Register D, Like<D> A, Second<D> B>                                         \
  void name(D& dst, A&& src0, B&& src1, vector_bool mask, ::Mode mode = MODE_ZEROING) { \
    Compute(#name, isa::vector::Arithmetic::arithmetic, dst,                            \
            OnRegisters(Opcode::kArithmetic, src0, src1), mask, mode);                  \
  }
AICSIM_BINARY(vadd, kAdd, Like)
AICSIM_BINARY(vsub, kSub, Like)
AICSIM_BINARY(vmul, kMul, Like)
AICSIM_BINARY(vdiv, kDiv, Like)
AICSIM_BINARY(vmax, kMax, Like)
AICSIM_BINARY(vmin, kMin, Like)
AICSIM_BINARY(vabsdif, kAbsSub, Like)
AICSIM_BINARY(vprelu, kPrelu, Like)
AICSIM_BINARY(vmula, kMulAddDst, Like)
AICSIM_BINARY(vmadd, kMulAdd, Like)
AICSIM_BINARY(vand, kAnd, Like)
AICSIM_BINARY(vor, kOr, Like)
AICSIM_BINARY(vshl, kShiftLeft, AsWideAs)
AICSIM_BINARY(vshr, kShiftRight, AsWideAs)
#undef AICSIM_BINARY

#define AICSIM_WITH_SCALAR(name, arithmetic, b)                                             \
  template <Register D, Like<D> A, class Scalar>                                            \
  void name(D& dst, A&& src, Scalar scalar, vector_bool mask, ::Mode mode = MODE_ZEROING) { \
    Compute(#name, isa::vector::Arithmetic::arithmetic, dst,                                \
            OnScalar(Opcode::kArithmetic, src, b), mask, mode);                             \
  }
AICSIM_WITH_SCALAR(vadds, kAdd, scalar)
AICSIM_WITH_SCALAR(vmuls, kMul, scalar)
AICSIM_WITH_SCALAR(vmaxs, kMax, scalar)
AICSIM_WITH_SCALAR(vmins, kMin, scalar)
AICSIM_WITH_SCALAR(vlrelu, kPrelu, scalar)
AICSIM_WITH_SCALAR(vaxpy, kMulAddDst, scalar)
AICSIM_WITH_SCALAR(vshls, kShiftLeft, registers::ShiftCount(kTypeOf<D>, scalar))
AICSIM_WITH_SCALAR(vshrs, kShiftRight, registers::ShiftCount(kTypeOf<D>, scalar))
#undef AICSIM_WITH_SCALAR

template <Register D, Like<D> A, Like<D> B>
void vxor(D& dst, A&& src0, B&& src1, vector_bool mask, ::Mode mode = MODE_ZEROING) {
  core::Record("vxor", Under(OnRegisters(Opcode::kXor, src0, src1), mask, mode), Out(dst));
}

template <Register D, Like<D> A, Like<D> B>
void vmull(D& low, D& high, A&& src0, B&& src1, vector_bool mask) {
  core::Record("vmull", Under(OnRegisters(Opcode::kMull, src0, src1), mask), Out(low), Out(high));
}

#define AICSIM_CARRYING(name, chained, opcode)                                          \
  template <Register D, Like<D> A, Like<D> B>                                           \
  void name(vector_bool& carry, D& dst, A&& src0, B&& src1, vector_bool mask) {         \
    core::Record(#name, Under(OnRegisters(Opcode::opcode, src0, src1), mask), Out(dst), \
                 &carry.value);                                                         \
  }                                                                                     \
  template <Register D, Like<D> A, Like<D> B>                                           \
  void chained(vector_bool& carry, D& dst, A&& src0, B&& src1, vector_bool carry_in,    \
               vector_bool mask) {                                                      \
    Operation operation = OnRegisters(Opcode::opcode, src0, src1);                      \
    operation.sources[2] = carry_in.value;                                              \
    core::Record(#chained, Under(operation, mask), Out(dst), &carry.value);             \
  }
AICSIM_CARRYING(vaddc, vaddcs, kAddCarry)
AICSIM_CARRYING(vsubc, vsubcs, kSubCarry)
#undef AICSIM_CARRYING

template <Register A, Like<A> B>
void vexpdif(vector_f32& dst, A&& src0, B&& src1, vector_bool mask, ::Part part) {
  Operation operation = OnRegisters(Opcode::kExpSub, src0, src1);
  operation.type = ElementType::kF32;
  operation.part = Code(part);
  core::Record("vexpdif", Under(operation, mask), &dst.value);
}

inline void vmulscvt(vector_f16& dst, vector_f32 src, float scalar, vector_bool mask, ::Part part) {
  Operation operation = OnScalar(Opcode::kMulsCast, src, scalar);
  operation.type = ElementType::kF16;
  operation.part = Code(part);
  core::Record("vmulscvt", Under(operation, mask), &dst.value);
}

#define AICSIM_COMPARISON(suffix, comparison)                                       \
  template <Register A, Like<A> B>                                                  \
  void vcmp_##suffix(vector_bool& dst, A&& src0, B&& src1, vector_bool mask) {      \
    Operation operation = OnRegisters(Opcode::kCompare, src0, src1);                \
    operation.mode = Code(isa::vector::Comparison::comparison);                     \
    core::Record("vcmp_" #suffix, Under(operation, mask), &dst.value);              \
  }                                                                                 \
  template <Register A, class Scalar>                                               \
  void vcmps_##suffix(vector_bool& dst, A&& src, Scalar scalar, vector_bool mask) { \
    Operation operation = OnScalar(Opcode::kCompare, src, scalar);                  \
    operation.mode = Code(isa::vector::Comparison::comparison);                     \
    core::Record("vcmps_" #suffix, Under(operation, mask), &dst.value);             \
  }
AICSIM_COMPARISON(eq, kEq)
AICSIM_COMPARISON(ne, kNe)
AICSIM_COMPARISON(lt, kLt)
AICSIM_COMPARISON(le, kLe)
AICSIM_COMPARISON(gt, kGt)
AICSIM_COMPARISON(ge, kGe)
#undef AICSIM_COMPARISON

template <Register D, Like<D> A, Like<D> B>
void vsel(D& dst, A&& where_set, B&& where_clear, vector_bool mask) {
  Operation operation = OnRegisters(Opcode::kSelect, where_set, where_clear);
  operation.type = operation.source_type = kBitsOf<D>;
  core::Record("vsel", Under(operation, mask), Out(dst));
}

// The remainder of integers, with the divisor's sign. The chip has no one instruction for it.
template <Register D, Like<D> A, Like<D> B>
void vmod(D& dst, A&& dividend, B&& divisor, vector_bool mask, ::Mode mode = MODE_ZEROING) {
  static_assert(!isa::IsFloat(kTypeOf<D>), "vmod takes integers");
  registers::Vector<kTypeOf<D>> multiple;
  vdiv(multiple, dividend, divisor, mask);
  vmul(multiple, multiple, divisor, mask);
  if constexpr (TraitsOf(kTypeOf<D>).kind == isa::NumberKind::kSigned) {
    registers::Vector<kTypeOf<D>> signs;
    vector_bool rounded_up;
    vcmp_ne(rounded_up, dividend, multiple, mask);
    vxor(signs, dividend, divisor, mask);
    vcmps_lt(rounded_up, signs, 0, rounded_up);
    vsub(multiple, multiple, divisor, rounded_up, MODE_MERGING);
  }
  vsub(dst, dividend, multiple, mask, mode);
}

// A sum of 16-bit integers over the register is 32 bits wide.
#define AICSIM_REDUCTION(name, over, reduction)                              \
  template <Register D, Register A>                                          \
  void name(D& dst, A&& src, vector_bool mask, ::Mode mode = MODE_ZEROING) { \
    core::Record(#name,                                                      \
                 Under({.opcode = Opcode::over,                              \
                        .type = kTypeOf<D>,                                  \
                        .source_type = kTypeOf<A>,                           \
                        .mode = Code(isa::vector::Reduction::reduction),     \
                        .sources = {In(src)}},                               \
                       mask, mode),                                          \
                 Out(dst));                                                  \
  }
AICSIM_REDUCTION(vcadd, kReduce, kSum)
AICSIM_REDUCTION(vcmax, kReduce, kMax)
AICSIM_REDUCTION(vcmin, kReduce, kMin)
AICSIM_REDUCTION(vcgadd, kReduceBlocks, kSum)
AICSIM_REDUCTION(vcgmax, kReduceBlocks, kMax)
AICSIM_REDUCTION(vcgmin, kReduceBlocks, kMin)
AICSIM_REDUCTION(vcpadd, kReducePairs, kSum)
#undef AICSIM_REDUCTION

#define AICSIM_HISTOGRAM(name, accumulates)                                          \
  inline void name(vector_u16& counts, vector_u8 src, vector_bool mask, ::Bin bin) { \
    core::Record(#name,                                                              \
                 Under({.opcode = Opcode::kHistogram,                                \
                        .type = ElementType::kU16,                                   \
                        .source_type = ElementType::kU8,                             \
                        .mode = (accumulates),                                       \
                        .part = Code(bin),                                           \
                        .sources = {src.value, counts.value}},                       \
                       mask),                                                        \
                 &counts.value);                                                     \
  }
AICSIM_HISTOGRAM(dhistv2, 0)
AICSIM_HISTOGRAM(chistv2, 1)
#undef AICSIM_HISTOGRAM

}  // namespace calls
}  // namespace aicsim::intrinsics::reg
