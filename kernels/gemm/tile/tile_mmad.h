// TileMmad: one product of an L0A tile and an L0B tile, into L0C.
#pragma once

#include <type_traits>

#include "kernel_operator.h"
#include "kernels/gemm/tile/tensors.h"

namespace aicsim::gemm {

template <class T>
using Accumulator =
    std::conditional_t<std::is_integral_v<T> || std::is_same_v<T, int4b_t>, int32_t, float>;

// With the unit flag, Fixpipe follows the last Mmad over L0C block by block, with no event between.
enum class UnitFlag : uint8_t { kOff = 0, kHold = 2, kHandOver = 3 };

struct MmadTile {
  Shape shape;  // M and N as PaddedExtent gives them, K exact.
  bool a_transposed = false;
  bool init_c = true;  // Start from zero, instead of from what L0C holds.
  UnitFlag unit_flag = UnitFlag::kOff;
};

namespace detail {

template <isa::Arch kArch, class T>
__aicore__ inline AscendC::MmadParams MmadParamsOf(const MmadTile& tile) {
  AscendC::MmadParams params;
  params.m = tile.shape.m;
  params.n = tile.shape.n;
  params.k = tile.shape.k;
  params.cmatrixInitVal = tile.init_c;
  params.unitFlag = static_cast<uint8_t>(tile.unit_flag);
  // Transposing fp32 into L0A leaves K padded to 16, not to 8.
  params.kDirectionAlign =
      !CapabilitiesOf(kArch).cube.zn_l0a && sizeof(T) == 4 && tile.a_transposed;
  return params;
}

// A small product is still in flight when the next one would start to accumulate on it.
__aicore__ inline void SettleSmallTile(const Shape& shape) {
  constexpr uint32_t kFractalsInFlight = 10;
  if ((shape.m / kFractalRows) * (shape.n / kFractalRows) < kFractalsInFlight) {
    AscendC::PipeBarrier<PIPE_M>();
  }
}

}  // namespace detail

template <isa::Arch kArch = kCompiledArch, class T, class U>
__aicore__ inline void TileMmad(const AscendC::LocalTensor<Accumulator<T>>& c,
                                const AscendC::LocalTensor<T>& a, const AscendC::LocalTensor<U>& b,
                                const MmadTile& tile) {
  AscendC::Mmad(c, a, b, detail::MmadParamsOf<kArch, T>(tile));
  detail::SettleSmallTile(tile.shape);
}

// Starts every row from `bias`, which lies in the bias table.
template <isa::Arch kArch = kCompiledArch, class T, class U>
__aicore__ inline void TileMmad(const AscendC::LocalTensor<Accumulator<T>>& c,
                                const AscendC::LocalTensor<T>& a, const AscendC::LocalTensor<U>& b,
                                const AscendC::LocalTensor<Accumulator<T>>& bias,
                                const MmadTile& tile) {
  AscendC::MmadParams params = detail::MmadParamsOf<kArch, T>(tile);
  params.cmatrixInitVal = false;
  AscendC::Mmad(c, a, b, bias, params);
  detail::SettleSmallTile(tile.shape);
}

// Calls `multiply(a, b)` with tiles of `type`, for which a Float8 or a Float4 stood on the way.
template <class T, class Multiply>
__aicore__ inline void WithFactors(isa::ElementType type, bool scaled,
                                   const AscendC::LocalTensor<T>& a,
                                   const AscendC::LocalTensor<T>& b, const Multiply& multiply) {
  using enum isa::ElementType;
  const auto as = [&]<isa::ElementType kType, class Tag = void>() {
    using Factor = isa::NarrowFloat<kType, Tag>;
    multiply(a.template ReinterpretCast<Factor>(), b.template ReinterpretCast<Factor>());
  };
  if constexpr (std::is_same_v<T, Float4>) {
    type == kF4E2M1 ? multiply(a, b) : as.template operator()<kF4E1M2>();
  } else if constexpr (!std::is_same_v<T, Float8>) {
    multiply(a, b);
  } else if (type == kHiF8) {
    as.template operator()<kHiF8>();
  } else if (type == kF8E4M3) {
    scaled ? as.template operator()<kF8E4M3, ascendc::Mx>() : multiply(a, b);
  } else {
    scaled ? as.template operator()<kF8E5M2, ascendc::Mx>() : as.template operator()<kF8E5M2>();
  }
}

// B holds two of every four terms, as CopySparseL1ToL0B left it. A bias lies at the table's start.
__aicore__ inline void TileMmadSparse(const AscendC::LocalTensor<int32_t>& c,
                                      const AscendC::LocalTensor<int8_t>& a,
                                      const AscendC::LocalTensor<int8_t>& b, const MmadTile& tile,
                                      bool from_bias) {
  AscendC::MmadParams params = detail::MmadParamsOf<kCompiledArch, int8_t>(tile);
  params.cmatrixInitVal = tile.init_c && !from_bias;
  params.cmatrixSource = from_bias;
  AscendC::MmadWithSparse(c, a, b, params);
  detail::SettleSmallTile(tile.shape);
}

}  // namespace aicsim::gemm
