#include "kernels/api/matmul_object/host_tiling.h"

#include <algorithm>
#include <string>
#include <vector>

#include "sim/io/platform_file.h"
#include "sim/runtime/acl_errors.h"
#include "sim/runtime/session.h"

namespace matmul_tiling {
namespace {

using platform_ascendc::CoreMemType;
using platform_ascendc::SocVersion;

constexpr int32_t kRefused = -1;
constexpr int32_t kMostCores = 4096;
constexpr int32_t kSmallestBiasTable = 1024;  // For PlatformInfo, which does not give its size.

// Zero for a type that no product has.
uint32_t BitsOf(DataType type) {
  switch (type) {
    case DataType::DT_INT4:
    case DataType::DT_FLOAT4_E2M1:
    case DataType::DT_FLOAT4_E1M2:
      return 4;
    case DataType::DT_INT8:
    case DataType::DT_UINT8:
    case DataType::DT_HIFLOAT8:
    case DataType::DT_FLOAT8_E4M3FN:
    case DataType::DT_FLOAT8_E5M2:
      return 8;
    case DataType::DT_FLOAT16:
    case DataType::DT_BF16:
    case DataType::DT_BFLOAT16:
      return 16;
    case DataType::DT_FLOAT:
    case DataType::DT_INT32:
      return 32;
    default:
      return 0;
  }
}

bool IsFp4(DataType type) {
  return type == DataType::DT_FLOAT4_E2M1 || type == DataType::DT_FLOAT4_E1M2;
}

bool TakesScales(DataType type) {
  return IsFp4(type) || type == DataType::DT_FLOAT8_E4M3FN || type == DataType::DT_FLOAT8_E5M2;
}

int32_t Refuse(const char* call, const char* cause) {
  aicsim::host::Decline(std::string(call) + ": " + cause, ACL_ERROR_INVALID_PARAM);
  return kRefused;
}

// Stores the values in their fields if each is positive or, where `open` allows, -1.
int32_t Assign(const char* call, bool open,
               std::initializer_list<std::pair<int32_t*, int32_t>> fields) {
  for (const auto& [field, value] : fields) {
    if (value > 0 || (open && value == -1)) continue;
    return Refuse(call, open ? "each value must be positive or -1" : "each value must be positive");
  }
  for (const auto& [field, value] : fields) *field = value;
  return 0;
}

int64_t SizeOf(const platform_ascendc::PlatformAscendC& platform, CoreMemType memory) {
  uint64_t bytes = 0;
  platform.GetCoreMemSize(memory, bytes);
  return static_cast<int64_t>(bytes);
}

// A PlatformInfo opens no device, and gets the rates of a shipped chip of its kind.
const aicsim::models::Platform& RatesOf(SocVersion soc) {
  using namespace aicsim;
  if (soc == SocVersion::RESERVED_VERSION) return sim::CurrentPlatform();
  static const std::vector<models::Platform> chips = [] {
    std::vector<models::Platform> all = {sim::LoadPlatform(sim::kDefaultPlatform)};
    for (const std::string& name : sim::ShippedPlatforms()) all.push_back(sim::LoadPlatform(name));
    return all;
  }();
  const auto chip = std::ranges::find(chips, isa::Index(soc), [](const models::Platform& platform) {
    return int{CapabilitiesOf(platform.arch()).library.soc_version};
  });
  return chip == chips.end() ? chips.front() : *chip;
}

bool IsL1(TPosition position) {
  return position == TPosition::TSCM || position == TPosition::A1 || position == TPosition::B1;
}

}  // namespace

MatmulApiTilingBase::MatmulApiTilingBase()
    : MatmulApiTilingBase(*platform_ascendc::PlatformAscendCManager::GetInstance()) {}

MatmulApiTilingBase::MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& platform) {
  request_.l1 = SizeOf(platform, CoreMemType::L1);
  request_.l0a = SizeOf(platform, CoreMemType::L0_A);
  request_.l0b = SizeOf(platform, CoreMemType::L0_B);
  request_.l0c = SizeOf(platform, CoreMemType::L0_C);
  request_.ub = SizeOf(platform, CoreMemType::UB);
  request_.bias_table = SizeOf(platform, CoreMemType::BT);
}

MatmulApiTilingBase::MatmulApiTilingBase(const PlatformInfo& platform) : soc_(platform.socVersion) {
  request_.bias_table = kSmallestBiasTable;
  request_.l1 = static_cast<int64_t>(platform.l1Size);
  request_.l0a = static_cast<int64_t>(platform.l0ASize);
  request_.l0b = static_cast<int64_t>(platform.l0BSize);
  request_.l0c = static_cast<int64_t>(platform.l0CSize);
  request_.ub = static_cast<int64_t>(platform.ubSize);
}

// A matrix that the kernel has brought on chip belongs to one core, so its axis is not cut.
int32_t MatmulApiTilingBase::SetAType(TPosition pos, CubeFormat format, DataType type,
                                      bool isTrans) {
  a_type_ = type;
  request_.a = {BitsOf(type), isTrans != (format == CubeFormat::COLUMN_MAJOR)};
  request_.a_in_l1 = IsL1(pos);
  request_.m.divisible = pos == TPosition::GM;
  return 0;
}

int32_t MatmulApiTilingBase::SetBType(TPosition pos, CubeFormat format, DataType type,
                                      bool isTrans) {
  b_type_ = type;
  request_.b = {BitsOf(type), isTrans == (format == CubeFormat::COLUMN_MAJOR)};
  request_.b_in_l1 = IsL1(pos);
  request_.n.divisible = pos == TPosition::GM;
  return 0;
}

int32_t MatmulApiTilingBase::SetCType(TPosition pos, CubeFormat /*format*/, DataType type) {
  c_type_ = type;
  request_.c_in_gm = pos == TPosition::GM;
  return 0;
}

int32_t MatmulApiTilingBase::SetBiasType(TPosition /*pos*/, CubeFormat /*format*/, DataType type) {
  bias_type_ = type;
  return 0;
}

int32_t MatmulApiTilingBase::SetScaleAType(TPosition pos, CubeFormat /*format*/, bool /*isTrans*/) {
  request_.a_scales_in_l1 = IsL1(pos);
  return 0;
}

int32_t MatmulApiTilingBase::SetScaleBType(TPosition pos, CubeFormat /*format*/, bool /*isTrans*/) {
  request_.b_scales_in_l1 = IsL1(pos);
  return 0;
}

int32_t MatmulApiTilingBase::SetDequantType(DequantType type) {
  request_.with_words = type == DequantType::TENSOR;
  return 0;
}

int32_t MatmulApiTilingBase::SetMadType(MatrixMadType type) {
  is_mx_ = type == MatrixMadType::MXMODE;
  return 0;
}

int32_t MatmulApiTilingBase::SetSparse(bool isSparse) {
  request_.sparse = isSparse;
  return 0;
}

int32_t MatmulApiTilingBase::EnableBias(bool isBias) {
  tiling_.isBias = isBias;
  return 0;
}

int32_t MatmulApiTilingBase::SetShape(int32_t m, int32_t n, int32_t k) {
  return Assign("SetShape", true, {{&shape_[0], m}, {&shape_[1], n}, {&shape_[2], k}});
}

int32_t MatmulApiTilingBase::SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb) {
  TCubeTiling& t = tiling_;
  return Assign("SetOrgShape", false, {{&t.M, m}, {&t.N, n}, {&t.Ka, ka}, {&t.Kb, kb}});
}

int32_t MatmulApiTilingBase::SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  TCubeTiling& t = tiling_;
  return Assign("SetALayout", false,
                {{&t.ALayoutInfoB, b},
                 {&t.ALayoutInfoS, s},
                 {&t.ALayoutInfoN, n},
                 {&t.ALayoutInfoG, g},
                 {&t.ALayoutInfoD, d}});
}

int32_t MatmulApiTilingBase::SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  TCubeTiling& t = tiling_;
  return Assign("SetBLayout", false,
                {{&t.BLayoutInfoB, b},
                 {&t.BLayoutInfoS, s},
                 {&t.BLayoutInfoN, n},
                 {&t.BLayoutInfoG, g},
                 {&t.BLayoutInfoD, d}});
}

int32_t MatmulApiTilingBase::SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  TCubeTiling& t = tiling_;
  return Assign("SetCLayout", false,
                {{&t.CLayoutInfoB, b},
                 {&t.CLayoutInfoS1, s},
                 {&t.CLayoutInfoN, n},
                 {&t.CLayoutInfoG, g},
                 {&t.CLayoutInfoS2, d}});
}

int32_t MatmulApiTilingBase::SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m,
                                                   int32_t n, int32_t k) {
  if (std::min({batchA, batchB, m, n, k}) < 1) {
    return Refuse("SetBatchInfoForNormal", "each value must be positive");
  }
  const int32_t batch = std::max(batchA, batchB);
  return SetALayout(batchA, m, 1, 1, k) | SetBLayout(batchB, n, 1, 1, k) |
         SetCLayout(batch, m, 1, 1, n) | SetBatchNum(batch);
}

int32_t MatmulApiTilingBase::SetBatchNum(int32_t batch) {
  return Assign("SetBatchNum", false, {{&tiling_.BatchNum, batch}});
}

// As in the vendor's, a ragged side leaves itself and the later ones to the search. Shipped tilings
// ignore the result, and rely on that.
int32_t MatmulApiTilingBase::SetFixSplit(int32_t baseM, int32_t baseN, int32_t baseK) {
  for (const auto& [field, side] :
       {std::pair(&request_.m.base, baseM), std::pair(&request_.n.base, baseN)}) {
    if (side > 0 && side % aicsim::isa::kFractalRows != 0)
      return Refuse("SetFixSplit", "baseM and baseN must be multiples of 16");
    if (Assign("SetFixSplit", true, {{field, side}}) != 0) return kRefused;
  }
  return Assign("SetFixSplit", true, {{&request_.k.base, baseK}});
}

int32_t MatmulApiTilingBase::SetSplitRange(int32_t maxBaseM, int32_t maxBaseN, int32_t maxBaseK,
                                           int32_t minBaseM, int32_t minBaseN, int32_t minBaseK) {
  return Assign("SetSplitRange", true,
                {{&request_.m.most_base, maxBaseM},
                 {&request_.n.most_base, maxBaseN},
                 {&request_.k.most_base, maxBaseK},
                 {&request_.m.least_base, minBaseM},
                 {&request_.n.least_base, minBaseN},
                 {&request_.k.least_base, minBaseK}});
}

int32_t MatmulApiTilingBase::SetBufferSpace(int32_t l1Size, int32_t l0CSize, int32_t ubSize,
                                            int32_t btSize) {
  if (std::min({l1Size, l0CSize, ubSize, btSize}) < -1) {
    return Refuse("SetBufferSpace", "each size must be -1 or more");
  }
  if (l1Size != -1) request_.l1 = l1Size;
  if (l0CSize != -1) request_.l0c = l0CSize;
  if (ubSize != -1) request_.ub = ubSize;
  if (btSize != -1) request_.bias_table = btSize;
  return 0;
}

int32_t MatmulApiTilingBase::SetTraverse(MatrixTraverse traverse) {
  request_.n_first.reset();
  if (traverse != MatrixTraverse::NOSET) request_.n_first = traverse == MatrixTraverse::FIRSTN;
  return 0;
}

void MatmulApiTilingBase::SetMatmulConfigParams(const MatmulConfigParams& params) {
  schedule_ = params.scheduleType;
  if (params.traverse != MatrixTraverse::NOSET) SetTraverse(params.traverse);
}

const char* MatmulApiTilingBase::Solve() {
  if (std::min({BitsOf(a_type_), BitsOf(b_type_), BitsOf(bias_type_)}) == 0 ||
      BitsOf(c_type_) < 8) {
    return "aicsim supports float, half, bfloat16, int8, int4, int32, fp8, hif8 and fp4 here";
  }
  if (BitsOf(a_type_) != BitsOf(b_type_)) return "A and B must have the same type";
  if (is_mx_ && !(TakesScales(a_type_) && TakesScales(b_type_))) return "MxMatmul takes fp8 or fp4";
  if (!is_mx_ && IsFp4(a_type_)) return "fp4 needs SetMadType(MatrixMadType::MXMODE)";
  TCubeTiling& t = tiling_;
  request_.a.scaled = request_.b.scaled = is_mx_;
  t.mxTypePara = is_mx_ ? aicsim::mm::kScalesForOneChunk : 0;
  request_.m.extent = shape_[0] > 0 ? shape_[0] : t.M;
  request_.n.extent = shape_[1] > 0 ? shape_[1] : t.N;
  request_.k.extent = shape_[2] > 0 ? shape_[2] : std::min(t.Ka, t.Kb);
  request_.shape_is_given = shape_[0] > 0 || shape_[1] > 0;
  request_.c_bytes = BitsOf(c_type_) / 8;
  request_.bias_bytes = t.isBias != 0 ? BitsOf(bias_type_) / 8 : 0;
  if (const char* cause = SearchTiling(request_, RatesOf(soc_), t)) return cause;
  if (schedule_ == ScheduleType::N_BUFFER_33 && int64_t{t.stepKa} * t.baseK < t.singleCoreK) {
    return "N_BUFFER_33 needs L1 to hold A for all of K";
  }
  return nullptr;
}

int64_t MatmulApiTilingBase::GetTiling(AscendC::tiling::TCubeTiling& tiling) {
  if (const char* cause = Solve()) {
    tiling_.usedCoreNum = 0;
    return Refuse("GetTiling", cause);
  }
  tiling = tiling_;
  if (tiling.M == 0) {
    tiling.M = request_.m.extent;
    tiling.N = request_.n.extent;
    tiling.Ka = tiling.Kb = request_.k.extent;
  }
  tiling.batchM = tiling.batchN = tiling.singleBatchM = tiling.singleBatchN = 1;
  return 0;
}

int64_t MatmulApiTilingBase::GetTiling(optiling::TCubeTiling& tiling) {
  TCubeTiling plain;
  if (GetTiling(plain) != 0) return kRefused;
#define AICSIM_FIELD(name) tiling.set_##name(plain.name);
  AICSIM_CUBE_TILING_FIELDS(AICSIM_FIELD)
#undef AICSIM_FIELD
  return 0;
}

int32_t MatmulApiTilingBase::GetParts(int32_t& dim, int32_t& mDim, int32_t& nDim) const {
  if (tiling_.usedCoreNum == 0) return Refuse("GetCoreNum", "GetTiling must succeed first");
  dim = tiling_.usedCoreNum;
  mDim = aicsim::CeilDiv(request_.m.extent, tiling_.singleCoreM);
  nDim = aicsim::CeilDiv(request_.n.extent, tiling_.singleCoreN);
  return 0;
}

int32_t MultiCoreMatmulTiling::SetDim(int32_t dim) {
  if (dim > kMostCores) return Refuse("SetDim", "no chip has more than 4096 cores");
  return Assign("SetDim", false, {{&request_.cores, dim}});
}

int32_t MultiCoreMatmulTiling::SetSingleShape(int32_t singleM, int32_t singleN, int32_t singleK) {
  return Assign("SetSingleShape", true,
                {{&request_.m.single, singleM},
                 {&request_.n.single, singleN},
                 {&request_.k.single, singleK}});
}

int32_t MultiCoreMatmulTiling::SetSingleRange(int32_t maxM, int32_t maxN, int32_t maxK,
                                              int32_t minM, int32_t minN, int32_t minK) {
  return Assign("SetSingleRange", true,
                {{&request_.m.most_single, maxM},
                 {&request_.n.most_single, maxN},
                 {&request_.k.most_single, maxK},
                 {&request_.m.least_single, minM},
                 {&request_.n.least_single, minN},
                 {&request_.k.least_single, minK}});
}

int32_t MultiCoreMatmulTiling::SetAlignSplit(int32_t alignM, int32_t alignN, int32_t alignK) {
  request_.m.single_multiple = alignM;
  request_.n.single_multiple = alignN;
  request_.k.single_multiple = alignK;
  return 0;
}

int32_t MultiCoreMatmulTiling::GetSingleShape(int32_t& shapeM, int32_t& shapeN,
                                              int32_t& shapeK) const {
  if (tiling_.usedCoreNum == 0) return Refuse("GetSingleShape", "GetTiling must succeed first");
  shapeM = tiling_.singleCoreM;
  shapeN = tiling_.singleCoreN;
  shapeK = tiling_.singleCoreK;
  return 0;
}

}  // namespace matmul_tiling

int32_t MatmulGetTmpBufSize(const optiling::TCubeTiling& tiling,
                            matmul_tiling::SysTilingTempBufSize& bufSize) {
  bufSize = {tiling.get_shareUbSize(), tiling.get_shareL1Size(), tiling.get_shareL0CSize()};
  return 0;
}

int32_t MatmulGetTmpBufSizeV2(const AscendC::tiling::TCubeTiling& tiling,
                              matmul_tiling::SysTilingTempBufSize& bufSize) {
  bufSize = {tiling.shareUbSize, tiling.shareL1Size, tiling.shareL0CSize};
  return 0;
}
