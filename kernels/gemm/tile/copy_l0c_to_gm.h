// Tiles from L0C to GM, as ND or NZ, narrowed to the target's type on the way.
#pragma once

#include <type_traits>

#include "kernel_operator.h"
#include "kernels/gemm/layout.h"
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

namespace detail {

template <class Out, class Sum>
constexpr QuantMode_t Narrowing() {
  static_assert(std::is_same_v<Out, Sum> || std::is_same_v<Sum, float>,
                "narrowing integer sums needs a scale");
  if constexpr (std::is_same_v<Out, Sum>) return QuantMode_t::NoQuant;
  return std::is_same_v<Out, half> ? QuantMode_t::F322F16 : QuantMode_t::F322BF16;
}

template <const AscendC::FixpipeConfig& kConfig, class Out, class Sum>
__aicore__ inline void Fixpipe(const AscendC::GlobalTensor<Out>& dst, uint32_t dst_stride,
                               const L0cTile<Sum>& src, uint32_t cols, bool relu) {
#if __NPU_ARCH__ == 2201
  AscendC::FixpipeParamsV220 params;
#else
  AscendC::FixpipeParamsArch3510<kConfig.format> params;
#endif
  params.mSize = src.rows;
  params.nSize = cols;
  params.srcStride = src.pitch;
  params.dstStride = dst_stride;
  params.quantPre = Narrowing<Out, Sum>();
  params.reluEn = relu;
  params.unitFlag = static_cast<uint8_t>(src.unit_flag);
  AscendC::Fixpipe<Out, Sum, kConfig>(dst, src.data, params);
}

}  // namespace detail

// `dst` is the tile's first element. NZ has strips of 16 columns, and the last is written whole.
template <class Out, class Sum>
__aicore__ inline void CopyL0CToGm(const AscendC::GlobalTensor<Out>& dst, const Layout& layout,
                                   const L0cTile<Sum>& src, bool relu = false) {
  if (layout.format != Format::kNz) {
    detail::Fixpipe<AscendC::CFG_ROW_MAJOR>(dst, layout.pitch, src, src.cols, relu);
    return;
  }
  const uint64_t strip = layout.pitch * kFractalRows;
  detail::Fixpipe<AscendC::CFG_NZ>(dst, __NPU_ARCH__ == 2201 ? strip / kC0<Out> : strip, src,
                                   RoundUp(src.cols, kFractalRows), relu);
}

}  // namespace aicsim::gemm
