// How a vector core takes its share of a matrix through UB, piece by piece and double-buffered.
#pragma once

#include "kernel_operator.h"
#include "kernels/gemm/block/slot_ring.h"
#include "kernels/gemm/plan.h"
#include "kernels/gemm/tile/tensors.h"

namespace aicsim::gemm {

struct Piece {
  uint64_t row;
  uint64_t col;
  uint32_t rows;
  uint32_t cols;
  AscendC::LocalTensor<uint8_t> ub;  // The stage that it has to itself.
  uint32_t flag_id;
};

class UbPipeline {
 public:
  __aicore__ explicit UbPipeline(uint32_t stage_bytes)
      : stage_bytes_(stage_bytes), ring_(kUbStages, 0) {}

  // Worker `worker` of `workers` takes every so-manyth piece. `move` starts on MTE2 and ends on
  // MTE3, in order.
  template <class Move>
  __aicore__ void ForEachPiece(const Pieces& pieces, uint32_t worker, uint32_t workers,
                               const Move& move) {
    const uint64_t per_row = CeilDiv(pieces.cols, pieces.piece_cols);
    const uint64_t count = CeilDiv(pieces.rows, pieces.piece_rows) * per_row;
    for (uint64_t index = worker; index < count; index += workers) {
      const uint64_t row = index / per_row * pieces.piece_rows;
      const uint64_t col = index % per_row * pieces.piece_cols;
      const uint32_t stage = ring_.Acquire();
      move(Piece{row, col,
                 static_cast<uint32_t>(Least<uint64_t>(pieces.piece_rows, pieces.rows - row)),
                 static_cast<uint32_t>(Least<uint64_t>(pieces.piece_cols, pieces.cols - col)),
                 LocalAt<uint8_t>(AscendC::TPosition::VECCALC, stage * stage_bytes_, stage_bytes_),
                 stage});
      ring_.Release(stage);
    }
  }

 private:
  uint32_t stage_bytes_;
  SlotRing<AscendC::HardEvent::MTE3_MTE2> ring_;
};

}  // namespace aicsim::gemm
