// The enumerations and parameter structs of the vector API.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/narrowing.h"
#include "kernels/api/ascendc/types.h"

namespace AscendC {

inline constexpr uint64_t MASK_PLACEHOLDER = 0;
inline constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};
inline constexpr int32_t NCHW_CONV_ADDR_LIST_SIZE = 16;
inline constexpr int32_t MRG_SORT_ELEMENT_LEN = 4;
inline constexpr int32_t VDEQ_TENSOR_SIZE = 16;

enum class MaskMode : uint8_t { NORMAL, COUNTER };
enum class RoundMode : uint8_t {
  CAST_NONE,
  CAST_RINT,
  CAST_FLOOR,
  CAST_CEIL,
  CAST_ROUND,
  CAST_TRUNC,
  CAST_ODD,
  CAST_HYBRID,
  CAST_EVEN = CAST_RINT,
  CAST_ZERO = CAST_TRUNC,
  UNKNOWN = 0xFF,  // In a CastTrait, for a cast that does not round.
};
enum class CMPMODE : uint8_t { LT, GT, EQ, LE, GE, NE };
enum class SELMODE : uint8_t { VSEL_CMPMASK_SPR, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE };
enum class ReduceType : int8_t { NONE = -1, SUM, MAX, MIN };
enum class ReduceOrder : uint8_t {
  ORDER_VALUE_INDEX,
  ORDER_INDEX_VALUE,
  ORDER_ONLY_VALUE,
  ORDER_ONLY_INDEX,
};
enum class GatherMaskMode : uint8_t { VERSION_V1, VERSION_V2 };
inline constexpr GatherMaskMode defaultGatherMaskMode = GatherMaskMode::VERSION_V2;
enum class TransposeType : uint8_t {
  TRANSPOSE_TYPE_NONE,
  TRANSPOSE_NZ2ND_0213,
  TRANSPOSE_NZ2NZ_0213,
  TRANSPOSE_NZ2NZ_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITHOUT_N,
  TRANSPOSE_NZ2NZ_012_WITHOUT_N,
  TRANSPOSE_ND2ND_ONLY,
  TRANSPOSE_ND_UB_GM,
  TRANSPOSE_GRAD_ND_UB_GM,
  TRANSPOSE_ND2ND_B16,
  TRANSPOSE_NCHW2NHWC,
  TRANSPOSE_NHWC2NCHW,
  TRANSPOSE_ND2ND_021,
  TRANSPOSE_ND2ND_102,
  TRANSPOSE_ND2ND_210,
};

// On 3510, these choose whether a function keeps subnormals.
enum class ExpAlgo { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
using LnAlgo = ExpAlgo;
using ReciprocalAlgo = ExpAlgo;
enum class SqrtAlgo {
  INTRINSIC,
  FAST_INVERSE,
  PRECISION_1ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_FALSE,
  PRECISION_1ULP_FTZ_FALSE,
};
using RsqrtAlgo = SqrtAlgo;
enum class DivAlgo {
  INTRINSIC,
  DIFF_COMPENSATION,
  PRECISION_1ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_FALSE,
  PRECISION_1ULP_FTZ_FALSE,
};

struct ExpConfig {
  ExpAlgo algo = ExpAlgo::INTRINSIC;
  constexpr bool keeps_subnormals() const { return algo == ExpAlgo::PRECISION_1ULP_FTZ_FALSE; }
};
struct SqrtConfig {
  SqrtAlgo algo = SqrtAlgo::INTRINSIC;
  constexpr bool keeps_subnormals() const {
    return algo != SqrtAlgo::INTRINSIC && algo != SqrtAlgo::PRECISION_1ULP_FTZ_TRUE;
  }
};
struct DivConfig {
  DivAlgo algo = DivAlgo::INTRINSIC;
  constexpr bool keeps_subnormals() const { return algo >= DivAlgo::PRECISION_0ULP_FTZ_FALSE; }
};
using LnConfig = ExpConfig;
using ReciprocalConfig = ExpConfig;
using RsqrtConfig = SqrtConfig;
inline constexpr ExpConfig DEFAULT_EXP_CONFIG;
inline constexpr LnConfig DEFAULT_LN_CONFIG;
inline constexpr ReciprocalConfig DEFAULT_RECIPROCAL_CONFIG;
inline constexpr SqrtConfig DEFAULT_SQRT_CONFIG;
inline constexpr RsqrtConfig DEFAULT_RSQRT_CONFIG;
inline constexpr DivConfig DEFAULT_DIV_CONFIG;

// On 3510, where both sources of a scalar function are tensors: which one gives the scalar.
struct BinaryConfig {
  int8_t scalarTensorIndex = 1;
};
inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG;
struct BinaryDefaultType {};

struct UnaryRepeatParams {
  constexpr UnaryRepeatParams() = default;
  constexpr UnaryRepeatParams(aicsim::ascendc::Narrowed16 dstBlkStrideIn,
                              aicsim::ascendc::Narrowed16 srcBlkStrideIn,
                              aicsim::ascendc::Narrowed8 dstRepStrideIn,
                              aicsim::ascendc::Narrowed8 srcRepStrideIn, bool halfBlockIn = false)
      : dstBlkStride(dstBlkStrideIn.Take("dstBlkStride")),
        srcBlkStride(srcBlkStrideIn.Take("srcBlkStride")),
        dstRepStride(dstRepStrideIn.Take("dstRepStride")),
        srcRepStride(srcRepStrideIn.Take("srcRepStride")),
        halfBlock(halfBlockIn) {}

  uint16_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint16_t srcBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t srcRepStride = DEFAULT_REPEAT_STRIDE;
  bool halfBlock = false;
  // Reserved.
  uint32_t blockNumber = DEFAULT_BLK_NUM;
  bool repeatStrideMode = false;
  bool strideSizeMode = false;
};

struct BinaryRepeatParams {
  constexpr BinaryRepeatParams() = default;
  constexpr BinaryRepeatParams(aicsim::ascendc::Narrowed8 dstBlkStrideIn,
                               aicsim::ascendc::Narrowed8 src0BlkStrideIn,
                               aicsim::ascendc::Narrowed8 src1BlkStrideIn,
                               aicsim::ascendc::Narrowed8 dstRepStrideIn,
                               aicsim::ascendc::Narrowed8 src0RepStrideIn,
                               aicsim::ascendc::Narrowed8 src1RepStrideIn)
      : dstBlkStride(dstBlkStrideIn.Take("dstBlkStride")),
        src0BlkStride(src0BlkStrideIn.Take("src0BlkStride")),
        src1BlkStride(src1BlkStrideIn.Take("src1BlkStride")),
        dstRepStride(dstRepStrideIn.Take("dstRepStride")),
        src0RepStride(src0RepStrideIn.Take("src0RepStride")),
        src1RepStride(src1RepStrideIn.Take("src1RepStride")) {}

  uint8_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src0BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src1BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src0RepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src1RepStride = DEFAULT_REPEAT_STRIDE;
  // Reserved.
  uint32_t blockNumber = DEFAULT_BLK_NUM;
  bool repeatStrideMode = false;
  bool strideSizeMode = false;
};

struct CopyRepeatParams {
  constexpr CopyRepeatParams() = default;
  constexpr CopyRepeatParams(aicsim::ascendc::Narrowed16 dstStrideIn,
                             aicsim::ascendc::Narrowed16 srcStrideIn,
                             aicsim::ascendc::Narrowed16 dstRepeatSizeIn,
                             aicsim::ascendc::Narrowed16 srcRepeatSizeIn)
      : dstStride(dstStrideIn.Take("dstStride")),
        srcStride(srcStrideIn.Take("srcStride")),
        dstRepeatSize(dstRepeatSizeIn.Take("dstRepeatSize")),
        srcRepeatSize(srcRepeatSizeIn.Take("srcRepeatSize")) {}

  uint16_t dstStride = 0;
  uint16_t srcStride = 0;
  uint16_t dstRepeatSize = DEFAULT_REPEAT_STRIDE;
  uint16_t srcRepeatSize = DEFAULT_REPEAT_STRIDE;
};

struct BrcbRepeatParams {
  constexpr BrcbRepeatParams() = default;
  constexpr BrcbRepeatParams(aicsim::ascendc::Narrowed16 dstBlkStrideIn,
                             aicsim::ascendc::Narrowed16 dstRepStrideIn)
      : dstBlkStride(dstBlkStrideIn.Take("dstBlkStride")),
        dstRepStride(dstRepStrideIn.Take("dstRepStride")) {}

  uint16_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint16_t dstRepStride = DEFAULT_REPEAT_STRIDE;
};

struct GatherRepeatParams {
  constexpr GatherRepeatParams() = default;
  constexpr GatherRepeatParams(aicsim::ascendc::Narrowed8 dstBlkStrideIn,
                               aicsim::ascendc::Narrowed8 dstRepStrideIn)
      : dstBlkStride(dstBlkStrideIn.Take("dstBlkStride")),
        dstRepStride(dstRepStrideIn.Take("dstRepStride")) {}

  uint8_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint16_t dstRepStride = DEFAULT_REPEAT_STRIDE;
};

struct GatherMaskParams {
  constexpr GatherMaskParams() = default;
  constexpr GatherMaskParams(aicsim::ascendc::Narrowed8 src0BlockStrideIn,
                             aicsim::ascendc::Narrowed16 repeatTimesIn,
                             aicsim::ascendc::Narrowed16 src0RepeatStrideIn,
                             aicsim::ascendc::Narrowed8 src1RepeatStrideIn)
      : src0BlockStride(src0BlockStrideIn.Take("src0BlockStride")),
        repeatTimes(repeatTimesIn.Take("repeatTimes")),
        src0RepeatStride(src0RepeatStrideIn.Take("src0RepeatStride")),
        src1RepeatStride(src1RepeatStrideIn.Take("src1RepeatStride")) {}

  uint8_t src0BlockStride = DEFAULT_BLK_STRIDE;
  uint16_t repeatTimes = 0;
  uint16_t src0RepeatStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src1RepeatStride = DEFAULT_REPEAT_STRIDE;
};

struct TransDataTo5HDParams {
  constexpr TransDataTo5HDParams() = default;
  constexpr TransDataTo5HDParams(bool dstHighHalfIn, bool srcHighHalfIn,
                                 aicsim::ascendc::Narrowed8 repeatTimesIn,
                                 aicsim::ascendc::Narrowed16 dstRepStrideIn,
                                 aicsim::ascendc::Narrowed16 srcRepStrideIn)
      : dstHighHalf(dstHighHalfIn),
        srcHighHalf(srcHighHalfIn),
        repeatTimes(repeatTimesIn.Take("repeatTimes")),
        dstRepStride(dstRepStrideIn.Take("dstRepStride")),
        srcRepStride(srcRepStrideIn.Take("srcRepStride")) {}

  bool dstHighHalf = false;
  bool srcHighHalf = false;
  uint8_t repeatTimes = 1;
  uint16_t dstRepStride = 0;
  uint16_t srcRepStride = 0;
};

struct TransposeParamsExt {
  constexpr TransposeParamsExt() = default;
  constexpr TransposeParamsExt(aicsim::ascendc::Narrowed16 nSizeIn,
                               aicsim::ascendc::Narrowed16 cSizeIn,
                               aicsim::ascendc::Narrowed16 hSizeIn,
                               aicsim::ascendc::Narrowed16 wSizeIn, TransposeType transposeTypeIn)
      : nSize(nSizeIn.Take("nSize")),
        cSize(cSizeIn.Take("cSize")),
        hSize(hSizeIn.Take("hSize")),
        wSize(wSizeIn.Take("wSize")),
        transposeType(transposeTypeIn) {}

  uint16_t nSize = 0;
  uint16_t cSize = 0;
  uint16_t hSize = 0;
  uint16_t wSize = 0;
  TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;
};

struct MrgSort4Info {
  constexpr MrgSort4Info() = default;
  constexpr MrgSort4Info(const uint16_t lengths[MRG_SORT_ELEMENT_LEN], bool suspends,
                         uint16_t validBitIn, aicsim::ascendc::Narrowed8 repeatTimesIn)
      : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
        ifExhaustedSuspension(suspends),
        validBit(validBitIn),
        repeatTimes(repeatTimesIn.Take("repeatTimes")) {}

  uint16_t elementLengths[MRG_SORT_ELEMENT_LEN] = {};
  bool ifExhaustedSuspension = false;
  uint16_t validBit = 0;
  uint8_t repeatTimes = 1;
};

struct VdeqInfo {
  constexpr VdeqInfo() = default;
  constexpr VdeqInfo(const float* scales, const int16_t* offsets, const bool* signModes) {
    for (int lane = 0; lane < VDEQ_TENSOR_SIZE; ++lane) {
      vdeqScale[lane] = scales[lane];
      vdeqOffset[lane] = offsets[lane];
      vdeqSignMode[lane] = signModes[lane];
    }
  }

  float vdeqScale[VDEQ_TENSOR_SIZE] = {};
  int16_t vdeqOffset[VDEQ_TENSOR_SIZE] = {};
  bool vdeqSignMode[VDEQ_TENSOR_SIZE] = {};
};

}  // namespace AscendC
