// The intrinsics that compute each element from those in its lane.
#pragma once

#include "kernels/api/intrinsics/vector/operands.h"

namespace aicsim::intrinsics::vector {

using isa::vector::Function;

AICSIM_USES(vector) void Unary(const char* name, Function, Elements dst, Elements src, const Walk&);
AICSIM_USES(vector)
void Binary(const char* name, Function, Elements dst, Elements src0, Elements src1, const Walk&,
            bool high_half = false);
AICSIM_USES(vector)
void WithScalar(const char* name, Function, Elements dst, Elements src, uint64_t scalar,
                const Walk&);
AICSIM_USES(vector) void Duplicate(Elements dst, uint64_t scalar, const Walk&);

}  // namespace aicsim::intrinsics::vector

#define AICSIM_UNARY(name, function)                                                       \
  template <class T>                                                                       \
  void name(T* dst, const T* src, AICSIM_UNARY_STRIDES, AICSIM_STRIDE_MODES) {             \
    using namespace aicsim::intrinsics::vector;                                            \
    Unary(#name, Function::function, dst, src, AICSIM_UNARY_WALK(AICSIM_ANY_STRIDE_MODE)); \
  }                                                                                        \
  template <class T>                                                                       \
  void name(T* dst, const T* src, uint64_t config) {                                       \
    using namespace aicsim::intrinsics::vector;                                            \
    Unary(#name, Function::function, dst, src, UnpackUnary(config));                       \
  }
AICSIM_UNARY(vabs, kAbs)
AICSIM_UNARY(vexp, kExp)
AICSIM_UNARY(vln, kLn)
AICSIM_UNARY(vnot, kNot)
AICSIM_UNARY(vrec, kReciprocal)
AICSIM_UNARY(vrelu, kRelu)
AICSIM_UNARY(vrsqrt, kRsqrt)
AICSIM_UNARY(vsqrt, kSqrt)
#undef AICSIM_UNARY

// `From` is T, or U where the sources may be narrower than the target.
#define AICSIM_BINARY(name, function, From)                                    \
  template <class T, class U = T>                                              \
  void name(T* dst, const From* src0, const From* src1, AICSIM_BINARY_STRIDES, \
            AICSIM_STRIDE_MODES) {                                             \
    using namespace aicsim::intrinsics::vector;                                \
    Binary(#name, Function::function, dst, src0, src1,                         \
           AICSIM_BINARY_WALK(AICSIM_ANY_STRIDE_MODE));                        \
  }                                                                            \
  template <class T, class U = T>                                              \
  void name(T* dst, const From* src0, const From* src1, uint64_t config) {     \
    using namespace aicsim::intrinsics::vector;                                \
    Binary(#name, Function::function, dst, src0, src1, UnpackBinary(config));  \
  }
AICSIM_BINARY(vadd, kAdd, T)
AICSIM_BINARY(vsub, kSub, T)
AICSIM_BINARY(vmul, kMul, T)
AICSIM_BINARY(vdiv, kDiv, T)
AICSIM_BINARY(vmax, kMax, T)
AICSIM_BINARY(vmin, kMin, T)
AICSIM_BINARY(vand, kAnd, T)
AICSIM_BINARY(vor, kOr, T)
AICSIM_BINARY(vaddrelu, kAddRelu, T)
AICSIM_BINARY(vsubrelu, kSubRelu, T)
AICSIM_BINARY(vmadd, kFusedMulAdd, T)
AICSIM_BINARY(vmaddrelu, kMulAddRelu, T)
AICSIM_BINARY(vmla, kMulAddDst, U)
#undef AICSIM_BINARY

#define AICSIM_NARROWING(name, function, To, From)                                                 \
  inline void name(To* dst, const From* src0, const From* src1, AICSIM_BINARY_STRIDES,             \
                   bool h = false, AICSIM_STRIDE_MODES) {                                          \
    using namespace aicsim::intrinsics::vector;                                                    \
    Binary(#name, Function::function, dst, src0, src1, AICSIM_BINARY_WALK(AICSIM_ANY_STRIDE_MODE), \
           h);                                                                                     \
  }                                                                                                \
  inline void name(To* dst, const From* src0, const From* src1, uint64_t config, bool h = false) { \
    using namespace aicsim::intrinsics::vector;                                                    \
    Binary(#name, Function::function, dst, src0, src1, UnpackBinary(config), h);                   \
  }
AICSIM_NARROWING(vaddreluconv_f322f16, kAddReluCast, half, float)
AICSIM_NARROWING(vaddreluconv_f162s8, kAddReluCast, int8_t, half)
AICSIM_NARROWING(vaddreluconv_s162s8, kAddReluCast, int8_t, int16_t)
AICSIM_NARROWING(vsubreluconv_f322f16, kSubReluCast, half, float)
AICSIM_NARROWING(vsubreluconv_f162s8, kSubReluCast, int8_t, half)
AICSIM_NARROWING(vsubreluconv_s162s8, kSubReluCast, int8_t, int16_t)
AICSIM_NARROWING(vmulconv_f162s8, kMulCast, int8_t, half)
AICSIM_NARROWING(vmulconv_f162u8, kMulCast, uint8_t, half)
#undef AICSIM_NARROWING

#define AICSIM_WITH_SCALAR(name, function, From, Value)                                   \
  template <class T, class U = T>                                                         \
  void name(T* dst, const From* src, aicsim::intrinsics::vector::Scalar<Value> scalar,    \
            AICSIM_UNARY_STRIDES, AICSIM_STRIDE_MODES) {                                  \
    using namespace aicsim::intrinsics::vector;                                           \
    WithScalar(#name, Function::function, dst, src, BitsOf(scalar),                       \
               AICSIM_UNARY_WALK(AICSIM_ANY_STRIDE_MODE));                                \
  }                                                                                       \
  template <class T, class U = T>                                                         \
  void name(T* dst, const From* src, aicsim::intrinsics::vector::Scalar<Value> scalar,    \
            uint64_t config) {                                                            \
    using namespace aicsim::intrinsics::vector;                                           \
    WithScalar(#name, Function::function, dst, src, BitsOf(scalar), UnpackUnary(config)); \
  }
AICSIM_WITH_SCALAR(vadds, kAdds, T, T)
AICSIM_WITH_SCALAR(vmuls, kMuls, T, T)
AICSIM_WITH_SCALAR(vmaxs, kMaxs, T, T)
AICSIM_WITH_SCALAR(vmins, kMins, T, T)
AICSIM_WITH_SCALAR(vlrelu, kLeakyRelu, T, T)
AICSIM_WITH_SCALAR(vaxpy, kAxpy, U, U)
AICSIM_WITH_SCALAR(vshl, kShiftLeft, T, uint32_t)
#undef AICSIM_WITH_SCALAR

// Only signed types round.
template <class T>
void vshr(T* dst, const T* src, uint32_t distance, AICSIM_UNARY_STRIDES, bool round = false) {
  using namespace aicsim::intrinsics::vector;
  WithScalar("vshr",
             round && std::is_signed_v<T> ? Function::kShiftRightRounded : Function::kShiftRight,
             dst, src, distance, AICSIM_UNARY_WALK());
}
template <class T>
void vshr(T* dst, const T* src, uint32_t distance, uint64_t config, bool round = false) {
  const auto walk = aicsim::intrinsics::vector::UnpackUnary(config);
  vshr(dst, src, distance, walk.repeats, walk.dst.block, walk.src0.block, walk.dst.repeat,
       walk.src0.repeat, round);
}

template <class T>
void vector_dup(T* dst, aicsim::intrinsics::vector::Scalar<T> scalar, AICSIM_UNARY_STRIDES,
                AICSIM_STRIDE_MODES) {
  using namespace aicsim::intrinsics::vector;
  Duplicate(dst, BitsOf(scalar), AICSIM_UNARY_WALK(AICSIM_ANY_STRIDE_MODE));
}
template <class T>
void vector_dup(T* dst, aicsim::intrinsics::vector::Scalar<T> scalar, uint64_t config) {
  using namespace aicsim::intrinsics::vector;
  Duplicate(dst, BitsOf(scalar), UnpackUnary(config));
}
