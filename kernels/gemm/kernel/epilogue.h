// The vector cores' end of the result. From the workspace to C, a piece is turned from NZ to ND,
// summed over the slices of split-K, put through the activation and narrowed, each where needed.
#pragma once

#include <type_traits>

#include "kernel_operator.h"
#include "kernels/gemm/kernel/ub_pipeline.h"
#include "kernels/gemm/tile/copy_ub.h"

namespace aicsim::gemm {

// x / (1 + exp(-2 sqrt(2 / pi) (x + 0.044715 x^3))), the tanh form of GELU, in place.
__aicore__ inline void Gelu(const AscendC::LocalTensor<float>& x,
                            const AscendC::LocalTensor<float>& scratch, uint32_t count) {
  constexpr float kScale = -1.5957691216F;
  AscendC::Mul(scratch, x, x, count);
  AscendC::PipeBarrier<PIPE_V>();
  AscendC::Muls(scratch, scratch, kScale * 0.044715F, count);
  AscendC::PipeBarrier<PIPE_V>();
  AscendC::Adds(scratch, scratch, kScale, count);
  AscendC::PipeBarrier<PIPE_V>();
  AscendC::Mul(scratch, scratch, x, count);
  AscendC::PipeBarrier<PIPE_V>();
  AscendC::Exp(scratch, scratch, count);
  AscendC::PipeBarrier<PIPE_V>();
  AscendC::Adds(scratch, scratch, 1.0F, count);
  AscendC::PipeBarrier<PIPE_V>();
  AscendC::Div(x, x, scratch, count);
}

// UB holds the slices one after another, then one spare area of the same size. Rows in UB are
// padded to whole strips, so that they are aligned in every type.
class PieceFinisher {
 public:
  __aicore__ PieceFinisher(const Plan& plan, const Piece& piece)
      : plan_(plan),
        piece_(piece),
        is_nz_(plan.result.layout.format == Format::kNz),
        staged_bytes_(isa::Bytes(plan.result.type)),
        pitch_(RoundUp(piece.cols, kResultStrip)),
        count_(is_nz_ ? UbStripRows(piece.rows) * pitch_ : piece.rows * pitch_),
        values_(piece.ub),
        spare_(piece.ub[plan.options.splitk * count_ * staged_bytes_]) {}

  // `staged` and `c` are the first elements of the matrix that the piece is a piece of.
  __aicore__ void Run(__gm__ uint8_t* c, uint64_t c_pitch, __gm__ uint8_t* staged) {
    using Event = AscendC::HardEvent;
    Load(staged + plan_.result.layout.Offset(piece_.row, piece_.col) * staged_bytes_);
    const Problem& problem = plan_.problem;
    if (is_nz_ || plan_.options.splitk > 1 || problem.epilogue != Epilogue::kNone ||
        plan_.result.type != problem.output) {
      HandOver<Event::MTE2_V>(piece_.flag_id);
      Compute();
      HandOver<Event::V_MTE3>(piece_.flag_id);
    } else {
      HandOver<Event::MTE2_MTE3>(piece_.flag_id);
    }
    const auto bytes = static_cast<uint32_t>(isa::Bytes(problem.output));
    CopyUbToGm(c + (piece_.row * c_pitch + piece_.col) * bytes, values_,
               {piece_.rows, piece_.cols * bytes, c_pitch * bytes, pitch_ * bytes});
  }

 private:
  __aicore__ void Load(__gm__ uint8_t* staged) const {
    const uint32_t parts = plan_.options.splitk;
    const uint64_t gm_part = plan_.result.part_elements * staged_bytes_;
    const uint32_t ub_part = count_ * staged_bytes_;
    const uint64_t gm_pitch = plan_.result.layout.pitch * staged_bytes_;
    const uint32_t strip_bytes = kResultStrip * staged_bytes_;
    const RowCopy copy =
        is_nz_
            ? RowCopy{pitch_ / kResultStrip, piece_.rows * strip_bytes, gm_pitch * kResultStrip,
                      UbStripRows(piece_.rows) * strip_bytes}
            : RowCopy{piece_.rows, piece_.cols * staged_bytes_, gm_pitch, pitch_ * staged_bytes_};
    if (copy.rows == 1) {
      CopyGmToUb(values_, staged, {parts, copy.row_bytes, gm_part, ub_part});
      return;
    }
    for (uint32_t part = 0; part < parts; ++part) {
      CopyGmToUb(values_[part * ub_part], staged + part * gm_part, copy);
    }
  }

  __aicore__ void Compute() {
    if (plan_.result.type == isa::ElementType::kI32) Combine<int32_t>();
    if (plan_.result.type == isa::ElementType::kF32) Combine<float>();
    if (plan_.result.type != plan_.problem.output) {
      if (plan_.problem.output == isa::ElementType::kF16) {
        Narrow<half>();
      } else {
        Narrow<bfloat16_t>();
      }
    }
    if (is_nz_) Unstrip();
  }

  template <class Sum>
  __aicore__ void Combine() const {
    const auto sum = values_.ReinterpretCast<Sum>();
    for (uint32_t part = 1; part < plan_.options.splitk; ++part) {
      AscendC::Add(sum, sum, sum[part * count_], count_);
      AscendC::PipeBarrier<PIPE_V>();
    }
    if (plan_.problem.epilogue == Epilogue::kNone) return;
    if (plan_.problem.epilogue == Epilogue::kRelu) {
      AscendC::Relu(sum, sum, count_);
    } else if constexpr (std::is_same_v<Sum, float>) {
      Gelu(sum, spare_.ReinterpretCast<float>(), count_);
    }
    AscendC::PipeBarrier<PIPE_V>();
  }

  template <class Out>
  __aicore__ void Narrow() {
    AscendC::Cast(spare_.ReinterpretCast<Out>(), values_.ReinterpretCast<float>(),
                  AscendC::RoundMode::CAST_RINT, count_);
    SwapAreas();
  }

  // A row of a 32-bit strip is two blocks, which move as two interleaved grids.
  __aicore__ void Unstrip() {
    const uint32_t width = kResultStrip * isa::Bytes(plan_.problem.output) / kBlockBytes;
    const uint32_t strips = pitch_ / kResultStrip;
    for (uint32_t block = 0; block < width; ++block) {
      CopyBlockGrid({spare_[block * kBlockBytes], strips * width, width},
                    {values_[block * kBlockBytes], width, UbStripRows(piece_.rows) * width},
                    piece_.rows, strips);
    }
    SwapAreas();
  }

  __aicore__ void SwapAreas() {
    AscendC::PipeBarrier<PIPE_V>();
    const auto values = spare_;
    spare_ = values_;
    values_ = values;
  }

  const Plan& plan_;
  const Piece& piece_;
  bool is_nz_;
  uint32_t staged_bytes_;
  uint32_t pitch_;
  uint32_t count_;  // The elements of one slice in UB.
  AscendC::LocalTensor<uint8_t> values_;
  AscendC::LocalTensor<uint8_t> spare_;
};

}  // namespace aicsim::gemm
