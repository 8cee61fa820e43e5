// Tiles from L0C to GM, as ND or NZ, narrowed to the target's type on the way.
#pragma once

#include <type_traits>

#include "kernel_operator.h"
#include "kernels/gemm/tile/tile_mmad.h"

namespace aicsim::gemm {

template <class Sum>
struct L0cTile {
  AscendC::LocalTensor<Sum> data;
  uint32_t pitch = 0;  // The M that Mmad was given.
  uint32_t rows = 0;   // Exact, as is `cols`.
  uint32_t cols = 0;
  UnitFlag unit_flag = UnitFlag::kOff;
};

// How 3510 shares a tile between the UBs of both vector cores, in the order of dualDstCtl.
enum class Halves : uint8_t { kNone, kRows, kColumns };

// What Fixpipe does to a tile on its way out.
struct Conversion {
  QuantMode_t mode = QuantMode_t::NoQuant;
  bool relu = false;
  bool channel_split = false;  // fp32 strips of 8 columns.
  bool column_major = false;   // On 3510, for an ND layout.
  bool sub_block = false;      // Whose UB, on 3510.
  Halves halves = Halves::kNone;
  uint64_t quant_word = 0;                                // For a mode with one word,
  const AscendC::LocalTensor<uint64_t>* words = nullptr;  // or one per column, in L1.
};

namespace detail {

template <class Out, class Sum>
constexpr QuantMode_t Narrowing() {
  static_assert(std::is_same_v<Out, Sum> || std::is_same_v<Sum, float>,
                "narrowing integer sums needs a scale");
  if constexpr (std::is_same_v<Out, Sum>) return QuantMode_t::NoQuant;
  return std::is_same_v<Out, half> ? QuantMode_t::F322F16 : QuantMode_t::F322BF16;
}

template <AscendC::CO2Layout kFormat>
inline constexpr AscendC::FixpipeConfig kToUb = {kFormat, true};

template <isa::Arch kArch, const AscendC::FixpipeConfig& kConfig, template <class> class Tensor,
          class Out, class Sum>
__aicore__ inline void Fixpipe(const Tensor<Out>& dst, uint32_t dst_stride, const L0cTile<Sum>& src,
                               uint32_t cols, const Conversion& conversion) {
  if constexpr (CapabilitiesOf(kArch).paths.cube_vector && !kConfig.isToUB &&
                !std::is_same_v<Tensor<Out>, AscendC::GlobalTensor<Out>>) {
    if (ascendc::OperandOf(dst).memory == isa::Memory::kUb)
      return Fixpipe<kArch, kToUb<kConfig.format>>(dst, dst_stride, src, cols, conversion);
  }
  std::conditional_t<CapabilitiesOf(kArch).fixpipe.element_strides,
                     AscendC::FixpipeParamsArch3510<kConfig.format>, AscendC::FixpipeParamsV220>
      params;
  params.mSize = src.rows;
  params.nSize = cols;
  params.srcStride = src.pitch;
  params.dstStride = dst_stride;
  params.quantPre = conversion.mode;
  params.deqScalar = conversion.quant_word;
  params.reluEn = conversion.relu;
  params.isChannelSplit = conversion.channel_split;
  params.unitFlag = static_cast<uint8_t>(src.unit_flag);
  if constexpr (CapabilitiesOf(kArch).fixpipe.element_strides) {
    params.subBlockId = conversion.sub_block;
    params.dualDstCtl = static_cast<uint8_t>(conversion.halves);
    if (conversion.halves == Halves::kRows) params.mSize = RoundUp(src.rows, 2);
    if constexpr (kConfig.format == AscendC::CO2Layout::COLUMN_MAJOR)
      params.params.srcNzC0Stride = 1;
  }
  if (conversion.words == nullptr) {
    AscendC::Fixpipe<Out, Sum, kConfig>(dst, src.data, params);
  } else {
    AscendC::Fixpipe<Out, Sum, kConfig>(dst, src.data, *conversion.words, params);
  }
}

}  // namespace detail

// `dst` is the tile's first element, in GM, L1 or UB. An NZ strip has 16 columns (32 of bytes, 8
// with channel split), and the last is written whole.
template <isa::Arch kArch = kCompiledArch, template <class> class Tensor, class Out, class Sum>
__aicore__ inline void CopyL0COut(const Tensor<Out>& dst, const Layout& layout,
                                  const L0cTile<Sum>& src, const Conversion& conversion) {
  if constexpr (CapabilitiesOf(kArch).copy.column_major) {
    if (conversion.column_major) {
      detail::Fixpipe<kArch, AscendC::CFG_COLUMN_MAJOR>(dst, layout.pitch, src, src.cols,
                                                        conversion);
      return;
    }
  }
  if (layout.format != Format::kNz) {
    detail::Fixpipe<kArch, AscendC::CFG_ROW_MAJOR>(dst, layout.pitch, src, src.cols, conversion);
    return;
  }
  const uint32_t width = conversion.channel_split ? kC0<float> : kFractalRows;
  const uint64_t strip = layout.pitch * (sizeof(Out) == 1 ? kC0<Out> : width);
  constexpr bool kInElements = CapabilitiesOf(kArch).fixpipe.element_strides;
  detail::Fixpipe<kArch, AscendC::CFG_NZ>(dst, kInElements ? strip : strip / kC0<Out>, src,
                                          RoundUp(src.cols, width), conversion);
}

// The same with no scale.
template <class Out, class Sum>
__aicore__ inline void CopyL0CToGm(const AscendC::GlobalTensor<Out>& dst, const Layout& layout,
                                   const L0cTile<Sum>& src, bool relu = false) {
  CopyL0COut(dst, layout, src, {.mode = detail::Narrowing<Out, Sum>(), .relu = relu});
}

}  // namespace aicsim::gemm
