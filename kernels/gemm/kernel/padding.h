// The padding prologue: the vector cores rewrite an ND operand as aligned ND, BlockND or NZ,
// which the cube cores then read faster.
#pragma once

#include "kernel_operator.h"
#include "kernels/gemm/kernel/ub_pipeline.h"
#include "kernels/gemm/tile/copy_ub.h"

namespace aicsim::gemm {

// A piece lies within one block of a BlockND target.
__aicore__ inline void PadPiece(const OperandPlan& plan, uint32_t element_bits,
                                __gm__ uint8_t* padded, __gm__ uint8_t* matrix,
                                const Piece& piece) {
  using Event = AscendC::HardEvent;
  const auto bytes = [=](uint64_t count) { return count * element_bits / 8; };
  const uint32_t row_bytes = bytes(piece.cols);
  const uint32_t blocks = CeilDiv(row_bytes, kBlockBytes);
  const uint32_t ub_pitch = blocks * kBlockBytes;
  const uint64_t pitch = bytes(plan.pieces.cols);
  // An MX product also takes the terms that fill up the last strip.
  CopyGmToUb(piece.ub, matrix + piece.row * pitch + bytes(piece.col),
             {piece.rows, row_bytes, pitch, ub_pitch}, plan.scaled);

  __gm__ uint8_t* target = padded + bytes(plan.layout.Offset(piece.row, piece.col));
  if (plan.layout.format != Format::kNz) {
    HandOver<Event::MTE2_MTE3>(piece.flag_id);
    CopyUbToGm(target, piece.ub, {piece.rows, row_bytes, bytes(plan.layout.pitch), ub_pitch});
    return;
  }
  const auto strips = piece.ub[piece.rows * ub_pitch];
  const uint32_t strip_rows = UbStripRows(piece.rows);
  HandOver<Event::MTE2_V>(piece.flag_id);
  CopyBlockGrid({strips, 1, strip_rows}, {piece.ub, blocks, 1}, piece.rows, blocks);
  HandOver<Event::V_MTE3>(piece.flag_id);
  CopyUbToGm(target, strips,
             {blocks, piece.rows * kBlockBytes, plan.layout.pitch * kBlockBytes,
              strip_rows * kBlockBytes});
}

}  // namespace aicsim::gemm
