// The enumerations and constants that all of Ascend C is written with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "isa/element_type.h"
#include "isa/target.h"
#include "kernels/api/ascendc/element_type_of.h"
#include "kernels/api/ascendc/language.h"

using int4b_t = aicsim::ascendc::Int4;

#ifdef AICSIM_HAS_NARROW_FLOATS
using fp4x2_e1m2_t = float4_e1m2x2_t;
using fp4x2_e2m1_t = float4_e2m1x2_t;
using fp8_e4m3fn_t = float8_e4m3_t;
using fp8_e5m2_t = float8_e5m2_t;
using fp8_e8m0_t = float8_e8m0_t;

namespace AscendC {
using ::hifloat8_t;
// In L0A and L0B, these have scales beside them.
using mx_fp8_e4m3_t =
    aicsim::isa::NarrowFloat<aicsim::isa::ElementType::kF8E4M3, aicsim::ascendc::Mx>;
using mx_fp8_e5m2_t =
    aicsim::isa::NarrowFloat<aicsim::isa::ElementType::kF8E5M2, aicsim::ascendc::Mx>;
using mx_fp8_e8m0_t =
    aicsim::isa::NarrowFloat<aicsim::isa::ElementType::kF8E8M0, aicsim::ascendc::Mx>;
}  // namespace AscendC
#else
// Without narrow floats, the vendor's headers make these plain bytes.
using fp4x2_e1m2_t = uint8_t;
using fp4x2_e2m1_t = uint8_t;
using fp8_e4m3fn_t = uint8_t;
using fp8_e5m2_t = uint8_t;
using fp8_e8m0_t = uint8_t;
#endif

namespace AscendC {

using ::fp4x2_e1m2_t;
using ::fp4x2_e2m1_t;
using ::fp8_e4m3fn_t;
using ::fp8_e5m2_t;
using ::fp8_e8m0_t;
using ::int4b_t;

inline constexpr int32_t MIX = 0;
inline constexpr int32_t AIC = 1;
inline constexpr int32_t AIV = 2;

enum class TPosition : uint8_t {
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
  C2PIPE2GM,
  C2PIPE2LOCAL,
  MAX,
};
using QuePosition = TPosition;

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

enum class DataFormat : uint8_t { ND, NZ, NCHW, NC1HWC0, NHWC, NCDHW, NDC1HWC0, FRACTAL_Z_3D };

enum class CacheMode : uint8_t {
  CACHE_MODE_DISABLE = 0,
  CACHE_MODE_NORMAL = 1,
  CACHE_MODE_LAST = 2,
  CACHE_MODE_PERSISTENT = 4,
};
enum class CacheRwMode : uint8_t { READ = 1, WRITE = 2, RW = 3 };

}  // namespace AscendC

namespace aicsim::ascendc {

constexpr uint8_t EventCode(isa::Pipe from, isa::Pipe to) {
  return static_cast<uint8_t>(isa::Index(from) * isa::kPipeCount + isa::Index(to));
}

constexpr uint8_t EventCode(pipe_t from, pipe_t to) { return EventCode(PipeOf(from), PipeOf(to)); }

}  // namespace aicsim::ascendc

namespace AscendC {

// An event's value holds its two pipes.
enum class HardEvent : uint8_t {
  MTE2_MTE1 = aicsim::ascendc::EventCode(PIPE_MTE2, PIPE_MTE1),
  MTE1_MTE2 = aicsim::ascendc::EventCode(PIPE_MTE1, PIPE_MTE2),
  MTE1_M = aicsim::ascendc::EventCode(PIPE_MTE1, PIPE_M),
  M_MTE1 = aicsim::ascendc::EventCode(PIPE_M, PIPE_MTE1),
  MTE2_V = aicsim::ascendc::EventCode(PIPE_MTE2, PIPE_V),
  V_MTE2 = aicsim::ascendc::EventCode(PIPE_V, PIPE_MTE2),
  MTE3_V = aicsim::ascendc::EventCode(PIPE_MTE3, PIPE_V),
  V_MTE3 = aicsim::ascendc::EventCode(PIPE_V, PIPE_MTE3),
  M_V = aicsim::ascendc::EventCode(PIPE_M, PIPE_V),
  V_M = aicsim::ascendc::EventCode(PIPE_V, PIPE_M),
  V_V = aicsim::ascendc::EventCode(PIPE_V, PIPE_V),
  MTE3_MTE1 = aicsim::ascendc::EventCode(PIPE_MTE3, PIPE_MTE1),
  MTE1_MTE3 = aicsim::ascendc::EventCode(PIPE_MTE1, PIPE_MTE3),
  MTE1_V = aicsim::ascendc::EventCode(PIPE_MTE1, PIPE_V),
  MTE2_M = aicsim::ascendc::EventCode(PIPE_MTE2, PIPE_M),
  M_MTE2 = aicsim::ascendc::EventCode(PIPE_M, PIPE_MTE2),
  V_MTE1 = aicsim::ascendc::EventCode(PIPE_V, PIPE_MTE1),
  M_FIX = aicsim::ascendc::EventCode(PIPE_M, PIPE_FIX),
  FIX_M = aicsim::ascendc::EventCode(PIPE_FIX, PIPE_M),
  MTE3_MTE2 = aicsim::ascendc::EventCode(PIPE_MTE3, PIPE_MTE2),
  MTE2_MTE3 = aicsim::ascendc::EventCode(PIPE_MTE2, PIPE_MTE3),
  S_V = aicsim::ascendc::EventCode(PIPE_S, PIPE_V),
  V_S = aicsim::ascendc::EventCode(PIPE_V, PIPE_S),
  S_MTE2 = aicsim::ascendc::EventCode(PIPE_S, PIPE_MTE2),
  MTE2_S = aicsim::ascendc::EventCode(PIPE_MTE2, PIPE_S),
  S_MTE3 = aicsim::ascendc::EventCode(PIPE_S, PIPE_MTE3),
  MTE3_S = aicsim::ascendc::EventCode(PIPE_MTE3, PIPE_S),
  MTE2_FIX = aicsim::ascendc::EventCode(PIPE_MTE2, PIPE_FIX),
  FIX_MTE2 = aicsim::ascendc::EventCode(PIPE_FIX, PIPE_MTE2),
  FIX_S = aicsim::ascendc::EventCode(PIPE_FIX, PIPE_S),
  M_S = aicsim::ascendc::EventCode(PIPE_M, PIPE_S),
  FIX_MTE3 = aicsim::ascendc::EventCode(PIPE_FIX, PIPE_MTE3),
  MTE1_FIX = aicsim::ascendc::EventCode(PIPE_MTE1, PIPE_FIX),
  FIX_MTE1 = aicsim::ascendc::EventCode(PIPE_FIX, PIPE_MTE1),
  FIX_V = aicsim::ascendc::EventCode(PIPE_FIX, PIPE_V),
  V_FIX = aicsim::ascendc::EventCode(PIPE_V, PIPE_FIX),
  FIX_FIX = aicsim::ascendc::EventCode(PIPE_FIX, PIPE_FIX),
  MAX = aicsim::isa::kPipeCount * aicsim::isa::kPipeCount,
};

using TEventID = int8_t;
using TTagType = int32_t;

constexpr Hardware GetPhyType(TPosition position) {
  using enum Hardware;
  constexpr Hardware kByPosition[] = {GM, L1, L0A, L1, L0B, L1,     BIAS, L0C, GM,
                                      UB, UB, UB,  L1, L1,  FIXBUF, UB,   MAX};
  return kByPosition[static_cast<int>(position)];
}

constexpr TPosition GetDefaultPosition(Hardware hardware) {
  using enum TPosition;
  constexpr TPosition kByHardware[] = {MAX, VECCALC, A1, A2, B2, CO1, C2, C2PIPE2GM, MAX};
  return kByHardware[static_cast<int>(hardware)];
}

inline constexpr uint16_t ONE_BLK_SIZE = 32;
inline constexpr int32_t ONE_BYTE_BIT_SIZE = 8;
inline constexpr int32_t ONE_REPEAT_BYTE_SIZE = 256;
inline constexpr int32_t DEFAULT_BLOCK_SIZE = 256;
inline constexpr int32_t DEFAULT_BLK_NUM = 8;
inline constexpr int32_t DEFAULT_BLK_STRIDE = 1;
inline constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8;
inline constexpr uint8_t HALF_DEFAULT_REPEAT_STRIDE = 4;
inline constexpr uint8_t ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2;
inline constexpr int32_t MAX_REPEAT_TIMES = 255;
inline constexpr uint64_t FULL_MASK = UINT64_MAX;
inline constexpr int32_t DEFAULT_C0_SIZE = 32;
inline constexpr int32_t BLOCK_CUBE = 16;
inline constexpr int32_t CUBE_MAX_SIZE = 256;
inline constexpr int32_t BYTE_PER_FRACTAL = 512;
inline constexpr uint8_t B8_BYTE_SIZE = 1;
inline constexpr uint8_t B16_BYTE_SIZE = 2;
inline constexpr uint8_t B32_BYTE_SIZE = 4;
inline constexpr uint8_t B64_BYTE_SIZE = 8;
inline constexpr uint8_t B16_DATA_NUM_PER_BLOCK = 16;
inline constexpr uint8_t B32_DATA_NUM_PER_BLOCK = 8;
inline constexpr int32_t B16_DATA_NUM_PER_REPEAT = 128;
inline constexpr int32_t B32_DATA_NUM_PER_REPEAT = 64;
inline constexpr uint32_t ONE_REPEAT_HALF_SIZE = 128;
inline constexpr uint32_t ONE_REPEAT_FLOAT_SIZE = 64;
inline constexpr uint32_t ONE_BLK_HALF_NUM = 16;
inline constexpr uint32_t ONE_BLK_FLOAT_NUM = 8;
inline constexpr uint32_t INT4_TWO = 2;
inline constexpr int32_t K_MAX_DIM = 8;
inline constexpr uint32_t CACHE_LINE_SIZE = 64;
inline constexpr size_t RESERVED_WORKSPACE = size_t{16} << 20;

// Kernels size their tiles by these at compile time. The simulator itself asks the platform.
inline constexpr uint32_t TOTAL_L0A_SIZE = 64 * 1024;
inline constexpr uint32_t TOTAL_L0B_SIZE = 64 * 1024;
inline constexpr uint32_t TMP_UB_SIZE = 8 * 1024;
constexpr uint32_t TOTAL_UB_SIZE = aicsim::isa::kCompiledLibrary.total_ub_size;
constexpr uint32_t TMP_UB_OFFSET = aicsim::isa::kCompiledLibrary.tmp_ub_offset;
constexpr uint32_t TOTAL_L1_SIZE = aicsim::isa::kCompiledLibrary.total_l1_size;
constexpr uint32_t TOTAL_L0C_SIZE = aicsim::isa::kCompiledLibrary.total_l0c_size;
constexpr int32_t TOTAL_VEC_LOCAL_SIZE = TMP_UB_OFFSET;

// The element type of a tensor whose argument may be a TensorTrait.
template <class T>
struct GetPrimType {
  using Type = T;
};
template <class T>
  requires requires { typename T::LiteType; }
struct GetPrimType<T> {
  using Type = typename T::LiteType;
};
template <class T>
using PrimT = typename GetPrimType<T>::Type;

template <class T>
struct SizeOfBits {
  static constexpr uint32_t value = aicsim::ascendc::kIsFourBits<T> ? 4 : 8 * sizeof(T);
};

template <class T, class U>
using IsSameType = std::is_same<T, U>;

using TrueType = std::true_type;
using FalseType = std::false_type;

template <bool kCondition, class T, class U>
using Conditional = std::conditional<kCondition, T, U>;

template <class T, class... Allowed>
constexpr bool SupportType() {
  return (std::is_same_v<T, Allowed> || ...);
}

template <class T, int... kAllowed>
constexpr bool SupportBytes() {
  return ((sizeof(T) == kAllowed) || ...);
}

}  // namespace AscendC

namespace tik2 = AscendC;  // Its first name.

#ifdef __DAV_CUBE__
constexpr int32_t g_coreType = AscendC::AIC;
#else
constexpr int32_t g_coreType = AscendC::AIV;
#endif
#define ASCEND_IS_AIC constexpr(g_coreType == AscendC::AIC)
#define ASCEND_IS_AIV constexpr(g_coreType == AscendC::AIV)
#define ASCEND_IS_NOT_AIC constexpr(g_coreType != AscendC::AIC)
#define ASCEND_IS_NOT_AIV constexpr(g_coreType != AscendC::AIV)

namespace aicsim::ascendc {

template <class T>
inline constexpr isa::ElementType kElementType =
    ElementTypeOf<std::remove_cv_t<AscendC::PrimT<T>>>();

// The bytes that `count` elements of a tensor take, rounded down.
template <class T>
constexpr uint64_t BytesOf(uint64_t count) {
  using Element = AscendC::PrimT<T>;
  return kIsFourBits<Element> ? count / 2 : count * sizeof(Element);
}

constexpr isa::Memory MemoryOf(AscendC::Hardware hardware) {
  using enum isa::Memory;
  constexpr isa::Memory kByHardware[] = {kGm, kUb, kL1, kL0a, kL0b, kL0c, kBt, kFb, kGm};
  return kByHardware[static_cast<int>(hardware)];
}

constexpr isa::Memory MemoryOf(AscendC::TPosition position) {
  return MemoryOf(AscendC::GetPhyType(position));
}

constexpr isa::Pipe SourceOf(AscendC::HardEvent event) {
  return static_cast<isa::Pipe>(isa::Index(event) / isa::kPipeCount);
}

constexpr isa::Pipe TargetOf(AscendC::HardEvent event) {
  return static_cast<isa::Pipe>(isa::Index(event) % isa::kPipeCount);
}

}  // namespace aicsim::ascendc
