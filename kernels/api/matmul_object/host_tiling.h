// The host classes that work out a TCubeTiling. A setter returns 0, or -1 for a value that it
// refuses. GetTiling returns 0, or prints the cause and returns -1.
#pragma once

#include <cstdint>

#include "kernels/api/matmul_object/cube_tiling.h"
#include "kernels/api/matmul_object/tiling_search.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

#define AICSIM_FIELD(name) TILING_DATA_FIELD_DEF(int32_t, name);
BEGIN_TILING_DATA_DEF(TCubeTiling)
AICSIM_CUBE_TILING_FIELDS(AICSIM_FIELD)
END_TILING_DATA_DEF;
#undef AICSIM_FIELD

}  // namespace optiling

namespace matmul_tiling {

inline constexpr int32_t UINT8_BYTES = 1;
inline constexpr int32_t INT8_BYTES = 1;
inline constexpr int32_t FP16_BYTES = 2;
inline constexpr int32_t FP32_BYTES = 4;
inline constexpr int32_t C0_SIZE = 16;
inline constexpr int32_t C0_BYTE_SIZE = 32;
inline constexpr int32_t BITS_PER_BYTE = 8;

enum class DataType : int32_t {
  DT_FLOAT = 0,
  DT_FLOAT16 = 1,
  DT_INT8 = 2,
  DT_INT32 = 3,
  DT_UINT8 = 4,
  DT_INT16 = 6,
  DT_UINT16 = 7,
  DT_UINT32 = 8,
  DT_INT64 = 9,
  DT_UINT64 = 10,
  DT_DOUBLE = 11,
  DT_BOOL = 12,
  DT_BF16 = 27,
  DT_UNDEFINED = 28,
  DT_INT4 = 29,
  DT_BFLOAT16 = 33,
  DT_HIFLOAT8 = 34,
  DT_FLOAT8_E4M3FN = 35,
  DT_FLOAT8_E5M2 = 36,
  DT_FLOAT4_E2M1 = 37,
  DT_FLOAT8_E8M0 = 38,
  DT_FLOAT4_E1M2 = 39,
  DT_MAX = 40,
};

enum class TPosition : int32_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC,
  SPM,
  SHM = SPM,
  TSCM,
  MAX,
};

enum class CubeFormat : int32_t {
  ND,
  NZ,
  ZN,
  ZZ,
  NN,
  ND_ALIGN,
  SCALAR,
  VECTOR,
  COLUMN_MAJOR,
  ROW_MAJOR = ND,
};

enum class MatrixTraverse : uint8_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : uint8_t { NORMAL, HF32, MXMODE };
enum class DequantType : uint8_t { SCALAR, TENSOR };
enum class ScheduleType : uint8_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

struct SysTilingTempBufSize {
  int32_t ubSize = 0;
  int32_t l1Size = 0;
  int32_t l0cSize = 0;
};

struct PlatformInfo {
  platform_ascendc::SocVersion socVersion = platform_ascendc::SocVersion::ASCEND910B;
  uint64_t l1Size = 0;
  uint64_t l0CSize = 0;
  uint64_t ubSize = 0;
  uint64_t l0ASize = 0;
  uint64_t l0BSize = 0;
};

struct MatmulConfigParams {
  MatmulConfigParams(int32_t type = 1, bool l1CacheUB = false,
                     ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                     MatrixTraverse order = MatrixTraverse::NOSET, bool vecND2NZ = false)
      : mmConfigType(type),
        enableL1CacheUB(l1CacheUB),
        scheduleType(schedule),
        traverse(order),
        enVecND2NZ(vecND2NZ) {}

  int32_t mmConfigType;
  bool enableL1CacheUB;
  ScheduleType scheduleType;
  MatrixTraverse traverse;
  bool enVecND2NZ;
};

class MatmulApiTilingBase {
 public:
  MatmulApiTilingBase();
  explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& platform);
  explicit MatmulApiTilingBase(const PlatformInfo& platform);

  int32_t SetAType(TPosition pos, CubeFormat format, DataType type, bool isTrans = false);
  int32_t SetBType(TPosition pos, CubeFormat format, DataType type, bool isTrans = false);
  int32_t SetCType(TPosition pos, CubeFormat format, DataType type);
  int32_t SetBiasType(TPosition pos, CubeFormat format, DataType type);
  int32_t SetScaleAType(TPosition pos, CubeFormat format, bool isTrans = false);
  int32_t SetScaleBType(TPosition pos, CubeFormat format, bool isTrans = true);
  int32_t SetDequantType(DequantType type);
  int32_t SetMadType(MatrixMadType type);
  int32_t SetSparse(bool isSparse = false);
  int32_t EnableBias(bool isBias = false);
  int32_t SetBias(bool isBias = false) { return EnableBias(isBias); }

  // -1 takes a side from SetOrgShape.
  int32_t SetShape(int32_t m, int32_t n, int32_t k);
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb);

  int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k);
  int32_t SetBatchNum(int32_t batch);

  // In these three, -1 leaves a value open.
  int32_t SetFixSplit(int32_t baseM = -1, int32_t baseN = -1, int32_t baseK = -1);
  int32_t SetSplitRange(int32_t maxBaseM = -1, int32_t maxBaseN = -1, int32_t maxBaseK = -1,
                        int32_t minBaseM = -1, int32_t minBaseN = -1, int32_t minBaseK = -1);
  int32_t SetBufferSpace(int32_t l1Size = -1, int32_t l0CSize = -1, int32_t ubSize = -1,
                         int32_t btSize = -1);
  int32_t SetTraverse(MatrixTraverse traverse);
  // The vendor reserves this call, and ignores its arguments.
  int32_t SetDoubleBuffer(bool, bool, bool, bool, bool = true, bool = true) { return 0; }
  void SetMatmulConfigParams(const MatmulConfigParams& params = {});
  void SetMatmulConfigParams(int32_t mmConfigType, bool enableL1CacheUB = false,
                             ScheduleType scheduleType = ScheduleType::INNER_PRODUCT,
                             MatrixTraverse traverse = MatrixTraverse::NOSET,
                             bool enVecND2NZ = false) {
    SetMatmulConfigParams({mmConfigType, enableL1CacheUB, scheduleType, traverse, enVecND2NZ});
  }
  bool EnableL1BankConflictOptimise() const { return false; }

  int64_t GetTiling(AscendC::tiling::TCubeTiling& tiling);
  int64_t GetTiling(optiling::TCubeTiling& tiling);
  int32_t GetBaseM() const { return tiling_.baseM; }
  int32_t GetBaseN() const { return tiling_.baseN; }
  int32_t GetBaseK() const { return tiling_.baseK; }

 protected:
  // The cores along each axis, once GetTiling has succeeded.
  int32_t GetParts(int32_t& dim, int32_t& mDim, int32_t& nDim) const;

  aicsim::mm::TilingRequest request_;
  AscendC::tiling::TCubeTiling tiling_;

 private:
  const char* Solve();

  DataType a_type_ = DataType::DT_FLOAT16;
  DataType b_type_ = DataType::DT_FLOAT16;
  DataType c_type_ = DataType::DT_FLOAT;
  DataType bias_type_ = DataType::DT_FLOAT;
  ScheduleType schedule_ = ScheduleType::INNER_PRODUCT;
  bool is_mx_ = false;
  // That of a PlatformInfo. The reserved one stands for the platform of the run.
  platform_ascendc::SocVersion soc_ = platform_ascendc::SocVersion::RESERVED_VERSION;
  int32_t shape_[3] = {-1, -1, -1};
};

class MatmulApiTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;
};

class MultiCoreMatmulTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;

  int32_t SetDim(int32_t dim);
  int32_t SetSingleShape(int32_t singleM = -1, int32_t singleN = -1, int32_t singleK = -1);
  int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1, int32_t minM = -1,
                         int32_t minN = -1, int32_t minK = -1);
  int32_t SetAlignSplit(int32_t alignM, int32_t alignN, int32_t alignK);
  void EnableMultiCoreSplitK(bool flag) { request_.k.divisible = flag; }
  void SetSplitK(bool flag) { EnableMultiCoreSplitK(flag); }

  int32_t GetSingleShape(int32_t& shapeM, int32_t& shapeN, int32_t& shapeK) const;
  int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim) const {
    return GetParts(dim, mDim, nDim);
  }
};

class BatchMatmulTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;

  int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim, int32_t& batchCoreM,
                     int32_t& batchCoreN) const {
    batchCoreM = batchCoreN = 1;
    return GetParts(dim, mDim, nDim);
  }
};

}  // namespace matmul_tiling

// The on-chip space that an object with this tiling takes.
int32_t MatmulGetTmpBufSize(const optiling::TCubeTiling& tiling,
                            matmul_tiling::SysTilingTempBufSize& bufSize);
int32_t MatmulGetTmpBufSizeV2(const AscendC::tiling::TCubeTiling& tiling,
                              matmul_tiling::SysTilingTempBufSize& bufSize);
inline constexpr auto& MultiCoreMatmulGetTmpBufSize = MatmulGetTmpBufSize;
inline constexpr auto& MultiCoreMatmulGetTmpBufSizeV2 = MatmulGetTmpBufSizeV2;
inline constexpr auto& BatchMatmulGetTmpBufSize = MatmulGetTmpBufSize;
inline constexpr auto& BatchMatmulGetTmpBufSizeV2 = MatmulGetTmpBufSizeV2;
