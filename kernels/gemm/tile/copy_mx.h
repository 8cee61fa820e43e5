// What an MX operand needs beside its elements: its scales, and zeros up to a multiple of 64 terms.
// In L1 the scales are fractals of 16 lines by one pair, and a line's fractals follow each other.
#pragma once

#include "kernel_operator.h"
#include "kernels/gemm/tile/copy_gm_to_l1.h"
#include "kernels/gemm/tile/copy_l1_to_l0.h"

namespace aicsim::gemm {

// What the copies take the two scales of 64 terms for.
using ScalePair = half;

struct L1Scales {
  AscendC::LocalTensor<ScalePair> data;
  uint32_t pitch = 0;  // The pairs that a line has room for.
};

// `src` is the first pair of `x` lines of `k` terms. `k_innermost` says that a line's pairs follow
// each other.
__aicore__ inline void CopyScalesGmToL1(const L1Scales& dst,
                                        const AscendC::GlobalTensor<ScalePair>& src,
                                        const Layout& layout, bool k_innermost, uint32_t x,
                                        uint32_t k) {
  const uint32_t pairs = ScalePairs(k);
  if (k_innermost) {
    AscendC::DataCopy(dst.data, src,
                      AscendC::Dn2NzParams(1, pairs, x, 0, layout.pitch, dst.pitch, 1, 0));
  } else {
    CopyGmToL1(dst.data, dst.pitch, src, layout, pairs, x);
  }
}

// Of a tile that holds `x` lines of `k` terms, `width` elements to a strip.
__aicore__ inline void ZeroLastTerms(const L1Tile<uint16_t>& tile, uint32_t width, uint32_t x,
                                     uint32_t k) {
  const auto fill = [&](uint32_t first, uint32_t runs, uint32_t blocks) {
    if (runs == 0 || blocks == 0) return;
    AscendC::Fill(tile.data[first * kC0<uint16_t>],
                  AscendC::InitConstValueParams<uint16_t>(runs, blocks, tile.pitch - blocks, 0));
  };
  const uint32_t padded = RoundUp(k, kTermsPerScalePair);
  if (tile.transposed) return fill(k, CeilDiv(x, width), padded - k);
  // ND2NZ has filled up its last strip.
  const uint32_t strips = CeilDiv(k, width);
  fill(strips * tile.pitch, padded / width - strips, tile.pitch);
}

// Into L0A or L0B. `scaled` is the part of `scales` that belongs to `window`.
template <class T>
__aicore__ inline void CopyScaledL1ToL0(const AscendC::LocalTensor<T>& dst, const L1Tile<T>& src,
                                        const Window& window, const L1Scales& scales,
                                        const Window& scaled) {
  const uint32_t pairs = ScalePairs(scaled.k);
  AscendC::LoadData(
      dst, src.data[detail::Origin(src, window)], scales.data.ReinterpretCast<fp8_e8m0_t>(),
      detail::WindowParams(src, window),
      AscendC::LoadData2DMxParams(scaled.x_begin / kFractalRows, ScalePairs(scaled.k_begin),
                                  CeilDiv(scaled.x, kFractalRows), pairs, scales.pitch, pairs));
}

}  // namespace aicsim::gemm
