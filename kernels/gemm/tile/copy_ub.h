// Moves of the vector cores, on bytes, so that one copy serves every element type.
#pragma once

#include "kernel_operator.h"
#include "kernels/gemm/tile/tensors.h"

namespace aicsim::gemm {

// Rows of any length. The pitch in UB is a multiple of 32 bytes.
struct RowCopy {
  uint32_t rows;
  uint32_t row_bytes;
  uint64_t gm_pitch;
  uint32_t ub_pitch;

  // The gap in GM is a 32-bit field. Past that, each row needs a copy of its own.
  __aicore__ uint32_t RowsAtOnce() const { return gm_pitch >> 32 == 0 ? rows : 1; }
  __aicore__ uint32_t GmGap() const { return RowsAtOnce() > 1 ? gm_pitch - row_bytes : 0; }
  __aicore__ uint32_t UbGap() const { return (ub_pitch - row_bytes) / kBlockBytes; }
};

// `zero_tails` is for 3510: it fills each row's last block with zeros.
__aicore__ inline void CopyGmToUb(const AscendC::LocalTensor<uint8_t>& dst, __gm__ uint8_t* src,
                                  const RowCopy& copy, bool zero_tails = false) {
  const AscendC::DataCopyExtParams params(copy.RowsAtOnce(), copy.row_bytes, copy.GmGap(),
                                          copy.UbGap(), 0);
  for (uint32_t row = 0; row < copy.rows; row += params.blockCount) {
    AscendC::DataCopyPad(dst[row * copy.ub_pitch], GlobalAt<uint8_t>(src + row * copy.gm_pitch),
                         params, AscendC::DataCopyPadExtParams<uint8_t>(zero_tails, 0, 0, 0));
  }
}

__aicore__ inline void CopyUbToGm(__gm__ uint8_t* dst, const AscendC::LocalTensor<uint8_t>& src,
                                  const RowCopy& copy) {
  const AscendC::DataCopyExtParams params(copy.RowsAtOnce(), copy.row_bytes, copy.UbGap(),
                                          copy.GmGap(), 0);
  for (uint32_t row = 0; row < copy.rows; row += params.blockCount) {
    AscendC::DataCopyPad(GlobalAt<uint8_t>(dst + row * copy.gm_pitch), src[row * copy.ub_pitch],
                         params);
  }
}

// A grid of 32-byte blocks in UB, by the blocks from one row and from one column to the next.
struct BlockGrid {
  AscendC::LocalTensor<uint8_t> data;
  uint32_t row_step;
  uint32_t col_step;
};

// The rows that a strip takes in UB. An odd count keeps a row's blocks in different banks.
constexpr uint32_t UbStripRows(uint32_t rows) { return rows | 1; }

// Turns ND into NZ, or back, for up to 255 rows. Leaves the vector mask set.
__aicore__ inline void CopyBlockGrid(const BlockGrid& dst, const BlockGrid& src, uint32_t rows,
                                     uint32_t cols) {
  constexpr uint32_t kBlocksPerRepeat = 8;
  constexpr uint32_t kLanes = kC0<uint16_t>;
  const auto to = dst.data.ReinterpretCast<uint16_t>();
  const auto from = src.data.ReinterpretCast<uint16_t>();
  const AscendC::CopyRepeatParams params(dst.col_step, src.col_step, dst.row_step, src.row_step);
  for (uint32_t col = 0; col < cols; col += kBlocksPerRepeat) {
    const uint64_t mask = Least(kBlocksPerRepeat, cols - col) * kLanes;
    AscendC::Copy(to[col * dst.col_step * kLanes], from[col * src.col_step * kLanes], mask, rows,
                  params);
  }
}

}  // namespace aicsim::gemm
