// The forms that a vector function of 2201 takes: with a count, with a count and a barrier, and
// with repeats and strides. In a row, T is the sources' type, To is the destination's, and further
// arguments go last in the call of the intrinsic.
#pragma once

#include "kernels/api/c_api/family.h"

namespace aicsim::c_api {

template <class T>
inline constexpr int kBits = Is<T, int4b_t> ? 4 : 8 * sizeof(T);

// The repeat stride of a dense operand. The wider of two types fills a repeat.
template <class T, class Other>
inline constexpr uint8_t kDense =
    ASC_C_API_DATABLOCK_NUM * kBits<T> / (kBits<T> > kBits<Other> ? kBits<T> : kBits<Other>);

inline void BeginCount(uint32_t count) {
  set_mask_count();
  set_vector_mask(0, count);
}

}  // namespace aicsim::c_api

// The count stays in the mask register afterwards, where it is then read as bits.
#define AICSIM_COUNTED(Types, name, parameters, ...)                                 \
  AICSIM_FOR_TYPES_WITH_SYNC(Types, name, parameters, using namespace aicsim::c_api; \
                             BeginCount(count); __VA_ARGS__; set_mask_norm())

#define AICSIM_UNARY_PARAMETERS                                         \
  uint8_t repeat, uint16_t dst_block_stride, uint16_t src_block_stride, \
      uint16_t dst_repeat_stride, uint16_t src_repeat_stride
#define AICSIM_UNARY_ARGUMENTS \
  repeat, dst_block_stride, src_block_stride, dst_repeat_stride, src_repeat_stride

#define AICSIM_BINARY_PARAMETERS                                                                  \
  uint8_t repeat, uint8_t dst_block_stride, uint8_t src0_block_stride, uint8_t src1_block_stride, \
      uint8_t dst_repeat_stride, uint8_t src0_repeat_stride, uint8_t src1_repeat_stride
#define AICSIM_BINARY_ARGUMENTS                                                      \
  repeat, dst_block_stride, src0_block_stride, src1_block_stride, dst_repeat_stride, \
      src0_repeat_stride, src1_repeat_stride

#define AICSIM_UNARY_FORMS(name, intrinsic, Types, To)                        \
  AICSIM_FOR_TYPES(Types, name, (To * dst, T * src, AICSIM_UNARY_PARAMETERS), \
                   intrinsic(dst, src, AICSIM_UNARY_ARGUMENTS))               \
  AICSIM_COUNTED(Types, name, (To * dst, T * src, uint32_t count),            \
                 intrinsic(dst, src, 1, 1, 1, kDense<To, T>, kDense<T, To>))

#define AICSIM_BINARY_FORMS(name, intrinsic, Types, To, ...)                                       \
  AICSIM_FOR_TYPES(Types, name, (To * dst, T * src0, T * src1, AICSIM_BINARY_PARAMETERS),          \
                   intrinsic(dst, src0, src1, AICSIM_BINARY_ARGUMENTS __VA_OPT__(, ) __VA_ARGS__)) \
  AICSIM_COUNTED(Types, name, (To * dst, T * src0, T * src1, uint32_t count),                      \
                 intrinsic(dst, src0, src1, 1, 1, 1, 1, kDense<To, T>, kDense<T, To>,              \
                           kDense<T, To> __VA_OPT__(, ) __VA_ARGS__))

#define AICSIM_SCALAR_FORMS(name, intrinsic, Types, To, Value, ...)                       \
  AICSIM_FOR_TYPES(                                                                       \
      Types, name,                                                                        \
      (To * dst, T * src, aicsim::c_api::Scalar<Value> value, AICSIM_UNARY_PARAMETERS),   \
      intrinsic(dst, src, value, AICSIM_UNARY_ARGUMENTS __VA_OPT__(, ) __VA_ARGS__))      \
  AICSIM_COUNTED(Types, name,                                                             \
                 (To * dst, T * src, aicsim::c_api::Scalar<Value> value, uint32_t count), \
                 intrinsic(dst, src, value, 1, 1, 1, kDense<To, T>,                       \
                           kDense<T, To> __VA_OPT__(, ) __VA_ARGS__))
