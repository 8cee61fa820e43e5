// The template arguments of a Matmul object, and constant tiling.
#pragma once

#include "kernels/api/matmul_object/l1_plan.h"
#include "kernels/api/matmul_object/traits.h"

namespace AscendC {

template <TPosition POSITION, CubeFormat FORMAT, class TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false,
          TPosition SRCPOS = TPosition::GM>
struct MatmulType {
  using T = TYPE;
  static constexpr TPosition pos = POSITION;
  static constexpr CubeFormat format = FORMAT;
  static constexpr bool isTrans = ISTRANS;
  static constexpr LayoutMode layout = LAYOUT;
  static constexpr bool ibShare = IBSHARE;
  static constexpr TPosition srcPos = SRCPOS;
};

template <TPosition POSITION, TPosition INDEX_POSITION, CubeFormat FORMAT, class TYPE,
          bool ISTRANS = false, LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false>
struct SparseMatmulType : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LAYOUT, IBSHARE> {
  static constexpr TPosition indexPosition = INDEX_POSITION;
};

template <TPosition POSITION, TPosition SCALE_POSITION, CubeFormat FORMAT, class TYPE,
          bool ISTRANS = false, TPosition SRCPOS = TPosition::GM, CubeFormat SCALE_FORMAT = FORMAT,
          bool SCALE_ISTRANS = ISTRANS, TPosition SCALE_SRCPOS = SRCPOS>
struct MatmulTypeWithScale
    : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LayoutMode::NONE, false, SRCPOS> {
  static constexpr TPosition scalePosition = SCALE_POSITION;
  static constexpr CubeFormat scaleFormat = SCALE_FORMAT;
  static constexpr bool isScaleTrans = SCALE_ISTRANS;
  static constexpr TPosition srcScalePos = SCALE_SRCPOS;
};

template <aicsim::mm::CopyOutCallback DATA_COPY_OUT = nullptr,
          aicsim::mm::CopyInCallback COPY_A1 = nullptr,
          aicsim::mm::CopyInCallback COPY_B1 = nullptr>
struct MatmulCallBackFunc {
  static constexpr aicsim::mm::CopyOutCallback DataCopyOut = DATA_COPY_OUT;
  static constexpr aicsim::mm::CopyInCallback CopyA1 = COPY_A1;
  static constexpr aicsim::mm::CopyInCallback CopyB1 = COPY_B1;
};

template <class T>
struct GetMmDstType {
  using Type = std::conditional_t<SupportType<T, int8_t, int4b_t>(), int32_t, float>;
};

struct MatmulApiStaticTiling : TCubeTiling {
  constexpr MatmulApiStaticTiling() : TCubeTiling(aicsim::mm::NothingConstant()) {}

  MatmulConfig cfg = CFG_NORM;
};

constexpr MatmulConfig ToMatmulConfig(const MatmulConfig& config) { return config; }
constexpr MatmulConfig ToMatmulConfig(const MatmulApiStaticTiling& tiling) { return tiling.cfg; }

namespace Impl {

inline constexpr int32_t L1_SIZE = 512 * 1024;
inline constexpr int32_t QUEUE_DEPTH = 1;

namespace Detail {

template <const auto& MM_CFG, class...>
struct MatmulPolicy {
  static constexpr aicsim::mm::Policy kPolicy = aicsim::mm::Policy::kPlain;
};
template <const auto& MM_CFG, class...>
struct TrianUpperMatmulPolicy {
  static constexpr aicsim::mm::Policy kPolicy = aicsim::mm::Policy::kUpperTriangle;
};
template <const auto& MM_CFG, class...>
struct TrianLowerMatmulPolicy {
  static constexpr aicsim::mm::Policy kPolicy = aicsim::mm::Policy::kLowerTriangle;
};
template <const auto& MM_CFG, class...>
struct NBuffer33MatmulPolicy {
  static constexpr aicsim::mm::Policy kPolicy = aicsim::mm::Policy::kNBuffer33;
};
template <const auto& MM_CFG, class...>
struct MatmulWithScalePolicy {
  static constexpr aicsim::mm::Policy kPolicy = aicsim::mm::Policy::kWithScale;
};
template <const auto& MM_CFG, class... Types>
struct SplitMMatmulPolicy {
  static constexpr aicsim::mm::Policy kPolicy = aicsim::mm::Policy::kSplitM;
};
template <const auto& MM_CFG, class... Types>
struct SplitNMatmulPolicy {
  static constexpr aicsim::mm::Policy kPolicy = aicsim::mm::Policy::kSplitN;
};

}  // namespace Detail
}  // namespace Impl
}  // namespace AscendC

using AscendC::MatmulApiStaticTiling;

namespace aicsim::mm {

template <class Type>
constexpr ScaleKind ScaleKindOf() {
  if constexpr (requires { Type::scalePosition; }) {
    return {true, Type::scaleFormat, ascendc::MemoryOf(Type::scalePosition), Type::isScaleTrans};
  }
  return {};
}

template <class Type>
constexpr MatrixKind KindOf() {
  return {ascendc::kElementType<typename Type::T>,
          Type::format,
          ascendc::MemoryOf(Type::pos),
          Type::isTrans,
          Type::layout,
          Type::ibShare,
          ScaleKindOf<Type>()};
}

constexpr TCubeTiling ConstantsOf(const MatmulConfig&) { return NothingConstant(); }
constexpr TCubeTiling ConstantsOf(const AscendC::MatmulApiStaticTiling& tiling) { return tiling; }

// Not constexpr, so that a compile error names it.
void GetMatmulApiTilingFindsNoRoomInL1ForTheBaseBlocks();

}  // namespace aicsim::mm

namespace AscendC {

// What the config leaves open, of the base shape and the single-core shape, comes from the run-time
// tiling.
template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& mmCFG,
                                                   int32_t l1Size = Impl::L1_SIZE) {
  using namespace aicsim::mm;
  MatmulApiStaticTiling tiling;
  tiling.cfg = mmCFG;
  if (mmCFG.basicM == 0 || mmCFG.basicN == 0 || mmCFG.basicK == 0) return tiling;
  tiling.baseM = static_cast<int32_t>(mmCFG.basicM);
  tiling.baseN = static_cast<int32_t>(mmCFG.basicN);
  tiling.baseK = static_cast<int32_t>(mmCFG.basicK);
  if (mmCFG.singleCoreM == 0 || mmCFG.singleCoreN == 0 || mmCFG.singleCoreK == 0) return tiling;

  tiling.singleCoreM = static_cast<int32_t>(mmCFG.singleCoreM);
  tiling.singleCoreN = static_cast<int32_t>(mmCFG.singleCoreN);
  tiling.singleCoreK = static_cast<int32_t>(mmCFG.singleCoreK);
  tiling.isBias = mmCFG.enableSetBias;
  tiling.iterateOrder = mmCFG.iterateOrder == IterateOrder::ORDER_N;
  // The engine falls back to one buffer where two do not fit.
  tiling.dbL0A = tiling.dbL0B = 2;
  tiling.dbL0C = 1;
  const auto block = [&](const MatrixKind& kind, bool k_major, uint32_t x) {
    constexpr auto kL1 = aicsim::isa::Memory::kL1;
    return Fractals{Bits(kind.type), k_major, kind.scales.exist}.FedBytes(
        x, mmCFG.basicK, kind.memory == kL1, kind.scales.memory == kL1);
  };
  const MatrixKind c = KindOf<C_TYPE>();
  const bool may_scale = Bits(c.type) < 32 && mmCFG.enableQuantVector;
  const L1Demand demand{
      block(KindOf<A_TYPE>(), A_TYPE::isTrans, mmCFG.basicM),
      block(KindOf<B_TYPE>(), !B_TYPE::isTrans, mmCFG.basicN),
      l1Size - ColumnBytes(mmCFG.basicN, mmCFG.enableSetBias ? sizeof(typename BIAS_TYPE::T) : 0,
                           may_scale),
      c.memory != aicsim::isa::Memory::kGm,
      {Bits(KindOf<A_TYPE>().type), A_TYPE::isTrans},
      {Bits(KindOf<B_TYPE>().type), !B_TYPE::isTrans}};
  if (!L1Planner(tiling, demand).ByNeed()) GetMatmulApiTilingFindsNoRoomInL1ForTheBaseBlocks();
  return tiling;
}

}  // namespace AscendC
