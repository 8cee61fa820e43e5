// The tags that choose among the forms of a register intrinsic. Libraries make their own by casting
// numbers to these enums, so the numbers are the vendor's.
#pragma once

#include <cstdint>
#include <type_traits>

namespace aicsim::intrinsics::reg {

template <auto kValue>
using Tag = std::integral_constant<decltype(kValue), kValue>;

}  // namespace aicsim::intrinsics::reg

#define AICSIM_TAG(name, value) inline constexpr aicsim::intrinsics::reg::Tag<value> name

// What inactive lanes of the target become.
enum class Mode : uint8_t { UNKNOWN_VALUE, MERGING_VALUE, ZEROING_VALUE };
AICSIM_TAG(MODE_UNKNOWN, Mode::UNKNOWN_VALUE);
AICSIM_TAG(MODE_MERGING, Mode::MERGING_VALUE);
AICSIM_TAG(MODE_ZEROING, Mode::ZEROING_VALUE);

enum class Post : uint8_t { NO_POST_UPDATE_VALUE, POST_UPDATE_VALUE };
AICSIM_TAG(NO_POST_UPDATE, Post::NO_POST_UPDATE_VALUE);
AICSIM_TAG(POST_UPDATE, Post::POST_UPDATE_VALUE);

enum class Pat : uint8_t {
  ALL,
  VL1,
  VL2,
  VL3,
  VL4,
  VL8,
  VL16,
  VL32,
  VL64,
  VL128,
  M3,
  M4,
  H,
  Q,
  ALLF = 15
};
AICSIM_TAG(PAT_ALL, Pat::ALL);
AICSIM_TAG(PAT_VL1, Pat::VL1);
AICSIM_TAG(PAT_VL2, Pat::VL2);
AICSIM_TAG(PAT_VL3, Pat::VL3);
AICSIM_TAG(PAT_VL4, Pat::VL4);
AICSIM_TAG(PAT_VL8, Pat::VL8);
AICSIM_TAG(PAT_VL16, Pat::VL16);
AICSIM_TAG(PAT_VL32, Pat::VL32);
AICSIM_TAG(PAT_VL64, Pat::VL64);
AICSIM_TAG(PAT_VL128, Pat::VL128);
AICSIM_TAG(PAT_M3, Pat::M3);
AICSIM_TAG(PAT_M4, Pat::M4);
AICSIM_TAG(PAT_H, Pat::H);
AICSIM_TAG(PAT_Q, Pat::Q);
AICSIM_TAG(PAT_ALLF, Pat::ALLF);

// How a load spreads its elements. Masks number their forms apart from data.
enum class Dist : uint8_t {
  DIST_NORM,
  DIST_BRC_B8,
  DIST_BRC_B16,
  DIST_BRC_B32,
  DIST_US_B8 = 6,
  DIST_US_B16,
  DIST_DS_B8,
  DIST_DS_B16,
  DIST_BDINTLV,
  DIST_DINTLV_B8,
  DIST_DINTLV_B16,
  DIST_UNPK_B8,
  DIST_UNPK_B16,
  DIST_BLK,
  DIST_E2B_B16,
  DIST_E2B_B32,
  DIST_UNPK_B32,
  DIST_DINTLV_B32,
  DIST_UNPK4_B8,
  DIST_US = 1,
  DIST_DS = 2,
  DIST_PK = 1
};
AICSIM_TAG(NORM, Dist::DIST_NORM);
AICSIM_TAG(BRC_B8, Dist::DIST_BRC_B8);
AICSIM_TAG(BRC_B16, Dist::DIST_BRC_B16);
AICSIM_TAG(BRC_B32, Dist::DIST_BRC_B32);
AICSIM_TAG(US_B8, Dist::DIST_US_B8);
AICSIM_TAG(US_B16, Dist::DIST_US_B16);
AICSIM_TAG(DS_B8, Dist::DIST_DS_B8);
AICSIM_TAG(DS_B16, Dist::DIST_DS_B16);
AICSIM_TAG(BDINTLV, Dist::DIST_BDINTLV);
AICSIM_TAG(DINTLV_B8, Dist::DIST_DINTLV_B8);
AICSIM_TAG(DINTLV_B16, Dist::DIST_DINTLV_B16);
AICSIM_TAG(UNPK_B8, Dist::DIST_UNPK_B8);
AICSIM_TAG(UNPK_B16, Dist::DIST_UNPK_B16);
AICSIM_TAG(BLK, Dist::DIST_BLK);
AICSIM_TAG(E2B_B16, Dist::DIST_E2B_B16);
AICSIM_TAG(E2B_B32, Dist::DIST_E2B_B32);
AICSIM_TAG(UNPK_B32, Dist::DIST_UNPK_B32);
AICSIM_TAG(DINTLV_B32, Dist::DIST_DINTLV_B32);
AICSIM_TAG(UNPK4_B8, Dist::DIST_UNPK4_B8);
AICSIM_TAG(US, Dist::DIST_US);
AICSIM_TAG(DS, Dist::DIST_DS);
AICSIM_TAG(PK, Dist::DIST_PK);

// How a store gathers its elements.
enum class DistVST : uint8_t {
  DIST_NORM_B8,
  DIST_NORM_B16,
  DIST_NORM_B32,
  DIST_ONEPT_B8,
  DIST_ONEPT_B16,
  DIST_ONEPT_B32,
  DIST_PK_B16,
  DIST_PK_B32,
  DIST_INTLV_B8,
  DIST_INTLV_B16,
  DIST_PK_B64,
  DIST_INTLV_B32,
  DIST_PK4_B32
};
AICSIM_TAG(NORM_B8, DistVST::DIST_NORM_B8);
AICSIM_TAG(NORM_B16, DistVST::DIST_NORM_B16);
AICSIM_TAG(NORM_B32, DistVST::DIST_NORM_B32);
AICSIM_TAG(ONEPT_B8, DistVST::DIST_ONEPT_B8);
AICSIM_TAG(ONEPT_B16, DistVST::DIST_ONEPT_B16);
AICSIM_TAG(ONEPT_B32, DistVST::DIST_ONEPT_B32);
AICSIM_TAG(PK_B16, DistVST::DIST_PK_B16);
AICSIM_TAG(PK_B32, DistVST::DIST_PK_B32);
AICSIM_TAG(INTLV_B8, DistVST::DIST_INTLV_B8);
AICSIM_TAG(INTLV_B16, DistVST::DIST_INTLV_B16);
AICSIM_TAG(PK_B64, DistVST::DIST_PK_B64);
AICSIM_TAG(INTLV_B32, DistVST::DIST_INTLV_B32);
AICSIM_TAG(PK4_B32, DistVST::DIST_PK4_B32);

// To nearest even, to nearest away from zero, down, up, toward zero, to odd, and hybrid.
enum class ROUND : uint8_t { R, A, F, C, Z, O, H };
AICSIM_TAG(ROUND_R, ROUND::R);
AICSIM_TAG(ROUND_A, ROUND::A);
AICSIM_TAG(ROUND_F, ROUND::F);
AICSIM_TAG(ROUND_C, ROUND::C);
AICSIM_TAG(ROUND_Z, ROUND::Z);
AICSIM_TAG(ROUND_O, ROUND::O);
AICSIM_TAG(ROUND_H, ROUND::H);

enum class RoundingSaturation : uint8_t { RS_DISABLE_VALUE, RS_ENABLE_VALUE };
AICSIM_TAG(RS_DISABLE, RoundingSaturation::RS_DISABLE_VALUE);
AICSIM_TAG(RS_ENABLE, RoundingSaturation::RS_ENABLE_VALUE);

// Where the narrower type of a conversion lies in the lanes of one twice or four times as wide.
enum class Part : uint8_t { EVEN, ODD };
AICSIM_TAG(PART_EVEN, Part::EVEN);
AICSIM_TAG(PART_ODD, Part::ODD);

enum class Part_T : uint8_t { P0, P1, P2, P3 };
AICSIM_TAG(PART_P0, Part_T::P0);
AICSIM_TAG(PART_P1, Part_T::P1);
AICSIM_TAG(PART_P2, Part_T::P2);
AICSIM_TAG(PART_P3, Part_T::P3);

enum class HiloPart : uint8_t { Lower, Higher };
AICSIM_TAG(LOWER, HiloPart::Lower);
AICSIM_TAG(HIGHER, HiloPart::Higher);

enum class Pos : uint8_t { LOWEST, HIGHEST };
AICSIM_TAG(POS_LOWEST, Pos::LOWEST);
AICSIM_TAG(POS_HIGHEST, Pos::HIGHEST);

enum class Order : uint8_t { INC_ORDER_VALUE, DEC_ORDER_VALUE };
AICSIM_TAG(INC_ORDER, Order::INC_ORDER_VALUE);
AICSIM_TAG(DEC_ORDER, Order::DEC_ORDER_VALUE);

// Whether a squeeze notes its length for the next vstur.
enum class StoreMode : uint8_t { NO_STORED, STORED };
AICSIM_TAG(MODE_NO_STORED, StoreMode::NO_STORED);
AICSIM_TAG(MODE_STORED, StoreMode::STORED);

enum class Bin : uint8_t { N0, N1 };
AICSIM_TAG(Bin_N0, Bin::N0);
AICSIM_TAG(Bin_N1, Bin::N1);

enum class Spr : uint8_t { AR = 74 };
AICSIM_TAG(SPR_AR, Spr::AR);

#undef AICSIM_TAG

// Libraries name this namespace of the compiler's.
namespace __cce_simd {
using RoundRType = aicsim::intrinsics::reg::Tag<ROUND::R>;
using RoundAType = aicsim::intrinsics::reg::Tag<ROUND::A>;
using RoundFType = aicsim::intrinsics::reg::Tag<ROUND::F>;
using RoundCType = aicsim::intrinsics::reg::Tag<ROUND::C>;
using RoundZType = aicsim::intrinsics::reg::Tag<ROUND::Z>;
using RoundOType = aicsim::intrinsics::reg::Tag<ROUND::O>;
using RoundHType = aicsim::intrinsics::reg::Tag<ROUND::H>;
}  // namespace __cce_simd
using namespace __cce_simd;
