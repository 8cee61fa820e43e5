// The element types and formats under names that kernels can use too, where DT_FLOAT is a macro.
#pragma once

// Each type's name, number and size, as GetSizeByDataType gives it.
#define AICSIM_GE_DATA_TYPES(X) \
  X(DT_FLOAT, 0, 4)             \
  X(DT_FLOAT16, 1, 2)           \
  X(DT_INT8, 2, 1)              \
  X(DT_INT32, 3, 4)             \
  X(DT_UINT8, 4, 1)             \
  X(DT_INT16, 6, 2)             \
  X(DT_UINT16, 7, 2)            \
  X(DT_UINT32, 8, 4)            \
  X(DT_INT64, 9, 8)             \
  X(DT_UINT64, 10, 8)           \
  X(DT_DOUBLE, 11, 8)           \
  X(DT_BOOL, 12, 1)             \
  X(DT_STRING, 13, -1)          \
  X(DT_DUAL_SUB_INT8, 14, 1)    \
  X(DT_DUAL_SUB_UINT8, 15, 1)   \
  X(DT_COMPLEX64, 16, 8)        \
  X(DT_COMPLEX128, 17, 16)      \
  X(DT_QINT8, 18, 1)            \
  X(DT_QINT16, 19, 2)           \
  X(DT_QINT32, 20, 4)           \
  X(DT_QUINT8, 21, 1)           \
  X(DT_QUINT16, 22, 2)          \
  X(DT_RESOURCE, 23, 8)         \
  X(DT_STRING_REF, 24, -1)      \
  X(DT_DUAL, 25, 5)             \
  X(DT_VARIANT, 26, 8)          \
  X(DT_BF16, 27, 2)             \
  X(DT_UNDEFINED, 28, -1)       \
  X(DT_INT4, 29, 1004)          \
  X(DT_UINT1, 30, 1001)         \
  X(DT_INT2, 31, 1002)          \
  X(DT_UINT2, 32, 1002)         \
  X(DT_COMPLEX32, 33, 4)        \
  X(DT_HIFLOAT8, 34, 1)         \
  X(DT_FLOAT8_E5M2, 35, 1)      \
  X(DT_FLOAT8_E4M3FN, 36, 1)    \
  X(DT_FLOAT8_E8M0, 37, 1)      \
  X(DT_FLOAT6_E3M2, 38, 1006)   \
  X(DT_FLOAT6_E2M3, 39, 1006)   \
  X(DT_FLOAT4_E2M1, 40, 1004)   \
  X(DT_FLOAT4_E1M2, 41, 1004)   \
  X(DT_HIFLOAT4, 42, 1004)

#define AICSIM_GE_FORMATS(X)                    \
  X(FORMAT_NCHW, 0)                             \
  X(FORMAT_NHWC, 1)                             \
  X(FORMAT_ND, 2)                               \
  X(FORMAT_NC1HWC0, 3)                          \
  X(FORMAT_FRACTAL_Z, 4)                        \
  X(FORMAT_NC1C0HWPAD, 5)                       \
  X(FORMAT_NHWC1C0, 6)                          \
  X(FORMAT_FSR_NCHW, 7)                         \
  X(FORMAT_FRACTAL_DECONV, 8)                   \
  X(FORMAT_C1HWNC0, 9)                          \
  X(FORMAT_FRACTAL_DECONV_TRANSPOSE, 10)        \
  X(FORMAT_FRACTAL_DECONV_SP_STRIDE_TRANS, 11)  \
  X(FORMAT_NC1HWC0_C04, 12)                     \
  X(FORMAT_FRACTAL_Z_C04, 13)                   \
  X(FORMAT_CHWN, 14)                            \
  X(FORMAT_FRACTAL_DECONV_SP_STRIDE8_TRANS, 15) \
  X(FORMAT_HWCN, 16)                            \
  X(FORMAT_NC1KHKWHWC0, 17)                     \
  X(FORMAT_BN_WEIGHT, 18)                       \
  X(FORMAT_FILTER_HWCK, 19)                     \
  X(FORMAT_HASHTABLE_LOOKUP_LOOKUPS, 20)        \
  X(FORMAT_HASHTABLE_LOOKUP_KEYS, 21)           \
  X(FORMAT_HASHTABLE_LOOKUP_VALUE, 22)          \
  X(FORMAT_HASHTABLE_LOOKUP_OUTPUT, 23)         \
  X(FORMAT_HASHTABLE_LOOKUP_HITS, 24)           \
  X(FORMAT_C1HWNCoC0, 25)                       \
  X(FORMAT_MD, 26)                              \
  X(FORMAT_NDHWC, 27)                           \
  X(FORMAT_FRACTAL_ZZ, 28)                      \
  X(FORMAT_FRACTAL_NZ, 29)                      \
  X(FORMAT_NCDHW, 30)                           \
  X(FORMAT_DHWCN, 31)                           \
  X(FORMAT_NDC1HWC0, 32)                        \
  X(FORMAT_FRACTAL_Z_3D, 33)                    \
  X(FORMAT_CN, 34)                              \
  X(FORMAT_NC, 35)                              \
  X(FORMAT_DHWNC, 36)                           \
  X(FORMAT_FRACTAL_Z_3D_TRANSPOSE, 37)          \
  X(FORMAT_FRACTAL_ZN_LSTM, 38)                 \
  X(FORMAT_FRACTAL_Z_G, 39)                     \
  X(FORMAT_RESERVED, 40)                        \
  X(FORMAT_ALL, 41)                             \
  X(FORMAT_NULL, 42)                            \
  X(FORMAT_ND_RNN_BIAS, 43)                     \
  X(FORMAT_FRACTAL_ZN_RNN, 44)                  \
  X(FORMAT_NYUV, 45)                            \
  X(FORMAT_NYUV_A, 46)                          \
  X(FORMAT_NCL, 47)                             \
  X(FORMAT_FRACTAL_Z_WINO, 48)                  \
  X(FORMAT_C1HWC0, 49)                          \
  X(FORMAT_FRACTAL_NZ_C0_16, 50)                \
  X(FORMAT_FRACTAL_NZ_C0_32, 51)                \
  X(FORMAT_FRACTAL_NZ_C0_2, 52)                 \
  X(FORMAT_FRACTAL_NZ_C0_4, 53)                 \
  X(FORMAT_FRACTAL_NZ_C0_8, 54)                 \
  X(FORMAT_END, 55)                             \
  X(FORMAT_MAX, 255)

#define AICSIM_C_ENUMERATOR(name, number, ...) C_##name = number,

enum C_DataType { AICSIM_GE_DATA_TYPES(AICSIM_C_ENUMERATOR) C_DT_MAX };
enum C_Format { AICSIM_GE_FORMATS(AICSIM_C_ENUMERATOR) };
