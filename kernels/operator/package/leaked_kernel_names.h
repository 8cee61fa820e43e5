// Inner names of the vendor's kernel headers that operators use. They stay out of
// kernel_operator.h, where they would clash with the names of programs written for aicsim.
#pragma once

#include <cstdint>
#include <type_traits>

namespace {
constexpr uint32_t TWO = 2;
constexpr uint32_t THREE = 3;
constexpr uint32_t FOUR = 4;
constexpr uint32_t FIVE = 5;
constexpr uint32_t SIX = 6;
constexpr uint32_t SEVEN = 7;
constexpr uint32_t EIGHT = 8;
constexpr uint32_t NINE = 9;
constexpr uint32_t TWELVE = 12;
constexpr uint32_t SIXTEEN = 16;
constexpr uint32_t THIRTY_TWO = 32;
constexpr uint32_t FORTYEIGHT = 48;
}  // namespace

#define ASSERT_MSG ascendc_assert

// The compiler's own names for what SIMT threads call. Macros, so that they cost others nothing.
#ifdef AICSIM_HAS_REGISTERS
#define __syncthreads asc_syncthreads
#define __threadfence asc_threadfence
#define __shfl asc_shfl
#define __builtin_cce_dcci(address, entire, target) \
  ((entire) ? asc_dcci_entire(address) : asc_dcci_single(address))
#endif

namespace AscendC {

// Dumps need no buffer here.
inline void InitDump(bool /*mixFlag*/, uint32_t /*gmLen*/) {}
inline void InitDump(bool /*mixFlag*/, uint8_t* /*dumpStartAddr*/, uint32_t /*gmLen*/) {}

enum class ReluMode : uint8_t { NO_RELU, NORMAL_RELU, SCALAR_RELU, VECTOR_RELU };

template <class T, class U>
constexpr bool IsSameTypeV = std::is_same_v<T, U>;
template <class T, class... Others>
constexpr bool IsTypeOneOfV = (std::is_same_v<T, Others> || ...);

struct ReduceLastND {
  uint32_t originalSrcM;
  uint32_t originalSrcK;
  uint32_t srcM;
  uint32_t srcK;
  uint32_t dstM;
  uint32_t dstK;
};

struct BroadCastLastND {
  uint32_t dstM;
  uint32_t dstK;
  uint32_t srcM;
  uint32_t srcK;
};

}  // namespace AscendC
