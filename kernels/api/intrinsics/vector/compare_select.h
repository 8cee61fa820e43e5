// The intrinsics that make and use masks of one bit for each element.
#pragma once

#include "kernels/api/intrinsics/vector/operands.h"

namespace aicsim::intrinsics::vector {

using isa::vector::Comparison;

AICSIM_USES(vector)
void CompareIntoRegister(const char* name, Comparison, Elements src0, Elements src1, const Walk&);
AICSIM_USES(vector)
void Compare(const char* name, Comparison, void* dst, Elements src0, Elements src1, const Walk&);
AICSIM_USES(vector)
void CompareScalar(const char* name, Comparison, void* dst, Elements src, uint64_t scalar,
                   const Walk&);
AICSIM_USES(vector)
void Select(Elements dst, Elements src0, const void* src1, const Walk&, uint8_t mode);

}  // namespace aicsim::intrinsics::vector

#define AICSIM_COMPARISONS(suffix, comparison)                                                \
  template <class T>                                                                          \
  void vcmp_##suffix(const T* src0, const T* src1, AICSIM_BINARY_STRIDES) {                   \
    using namespace aicsim::intrinsics::vector;                                               \
    CompareIntoRegister("vcmp_" #suffix, Comparison::comparison, src0, src1,                  \
                        AICSIM_BINARY_WALK());                                                \
  }                                                                                           \
  template <class T>                                                                          \
  void vcmp_##suffix(const T* src0, const T* src1, uint64_t config) {                         \
    using namespace aicsim::intrinsics::vector;                                               \
    CompareIntoRegister("vcmp_" #suffix, Comparison::comparison, src0, src1,                  \
                        UnpackBinary(config));                                                \
  }                                                                                           \
  template <class T>                                                                          \
  void vcmpv_##suffix(void* dst, const T* src0, const T* src1, AICSIM_BINARY_STRIDES) {       \
    using namespace aicsim::intrinsics::vector;                                               \
    Compare("vcmpv_" #suffix, Comparison::comparison, dst, src0, src1, AICSIM_BINARY_WALK()); \
  }                                                                                           \
  template <class T>                                                                          \
  void vcmpv_##suffix(void* dst, const T* src0, const T* src1, uint64_t config) {             \
    using namespace aicsim::intrinsics::vector;                                               \
    Compare("vcmpv_" #suffix, Comparison::comparison, dst, src0, src1, UnpackBinary(config)); \
  }                                                                                           \
  template <class T>                                                                          \
  void vcmpvs_##suffix(void* dst, const T* src, aicsim::intrinsics::vector::Scalar<T> scalar, \
                       AICSIM_UNARY_STRIDES) {                                                \
    using namespace aicsim::intrinsics::vector;                                               \
    CompareScalar("vcmpvs_" #suffix, Comparison::comparison, dst, src, BitsOf(scalar),        \
                  AICSIM_UNARY_WALK());                                                       \
  }                                                                                           \
  template <class T>                                                                          \
  void vcmpvs_##suffix(void* dst, const T* src, aicsim::intrinsics::vector::Scalar<T> scalar, \
                       uint64_t config) {                                                     \
    using namespace aicsim::intrinsics::vector;                                               \
    CompareScalar("vcmpvs_" #suffix, Comparison::comparison, dst, src, BitsOf(scalar),        \
                  UnpackUnary(config));                                                       \
  }
AICSIM_COMPARISONS(eq, kEq)
AICSIM_COMPARISONS(ne, kNe)
AICSIM_COMPARISONS(lt, kLt)
AICSIM_COMPARISONS(le, kLe)
AICSIM_COMPARISONS(gt, kGt)
AICSIM_COMPARISONS(ge, kGe)
#undef AICSIM_COMPARISONS

// The compare mask register holds, by `mode`: 0, the bits; 1, the scalar, while `src1` leads to the
// bits; 2, the address of the bits.
template <class T>
void vsel(T* dst, const T* src0, const void* src1, AICSIM_BINARY_STRIDES,
          aicsim::intrinsics::vector::Mode mode = 0, AICSIM_STRIDE_MODES) {
  aicsim::intrinsics::vector::Select(dst, src0, src1, AICSIM_BINARY_WALK(AICSIM_ANY_STRIDE_MODE),
                                     mode.number);
}
// Bits 48 and 49 are the mode.
template <class T>
void vsel(T* dst, const T* src0, const void* src1, uint64_t config) {
  using namespace aicsim::intrinsics::vector;
  Select(dst, src0, src1, UnpackBinary(config), config >> 48 & 3);
}
