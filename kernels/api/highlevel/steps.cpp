#include "kernels/api/highlevel/steps.h"

#include <algorithm>
#include <array>

#include "isa/arithmetic.h"
#include "isa/float16.h"
#include "isa/vector/cast.h"
#include "isa/vector/compare_select.h"
#include "isa/vector/gather.h"
#include "isa/vector/reduce.h"

namespace aicsim::ascendc::vector {
namespace {

using isa::kBlockBytes;
using isa::vector::Input;
using isa::vector::kMaxRepeats;
using isa::vector::LanesOf;
using isa::vector::Repeats;
using isa::vector::Stream;
using enum isa::ElementType;

// The scalar unit's share of one instruction: its addresses, and its mask.
constexpr uint64_t kOperationsPerInstruction = 8;

void Barrier() { core::Barrier(isa::Pipe::kVector); }

template <class Instruction>
void Issue(const Instruction& instruction) {
  core::SpendOperations(kOperationsPerInstruction);
  core::Issue(instruction);
}

// Covers the views, of which the first is the target, with as few instructions as it can: one,
// one for each row, or one for each strip of columns that is a repeat wide.
template <size_t kCount, class Make>
void Cover(const std::array<View, kCount>& views, Make make) {
  const auto [rows, columns] = std::pair(views[0].rows, views[0].columns);
  if (rows == 0 || columns == 0) return;
  uint32_t lanes = UINT32_MAX;
  bool dense = true;
  bool strides_fit = true;
  for (const View& view : views) {
    lanes = std::min(lanes, LanesOf(view.type));
    dense &= !view.spread && view.pitch == Bytes(view.type, columns);
    strides_fit &= view.pitch <= UINT8_MAX * kBlockBytes;
  }
  const auto issue = [&](const Repeats& repeats, uint32_t row, uint32_t column) {
    std::array<Stream, kCount> streams;
    for (size_t i = 0; i < kCount; ++i) {
      const View part = views[i].Rows(row, 1).Columns(column, 1);
      streams[i] = Stream::Packed(part.at, Bits(part.type), part.spread ? 0 : lanes);
      if (part.spread) streams[i].block_stride = 0;
      if (!repeats.counter_mode) streams[i].repeat_stride = part.pitch;
    }
    Issue(make(repeats, streams));
    if (views[0].pitch == 0) Barrier();
  };
  if (dense) {
    issue(Repeats::Counted(uint64_t{rows} * columns), 0, 0);
  } else if (strides_fit && lanes <= LanesOf(kF16) && CeilDiv(columns, lanes) < rows) {
    for (uint32_t row = 0; row < rows; row += kMaxRepeats) {
      for (uint32_t column = 0; column < columns; column += lanes) {
        issue(
            Repeats::Leading(std::min(lanes, columns - column), std::min(kMaxRepeats, rows - row)),
            row, column);
      }
    }
  } else {
    for (uint32_t row = 0; row < rows; ++row) issue(Repeats::Counted(columns), row, 0);
  }
  if (views[0].pitch != 0) Barrier();
}

// High-level functions keep subnormals on every architecture.
isa::vector::Elementwise Elementwise(Function function, ElementType type, const Repeats& repeats,
                                     const Stream& dst, const Input& a, const Input& b = {}) {
  return {function, type, type, SampleSaturation(), true, repeats, dst, a, b};
}

void CastStep(const View& dst, const View& src, Rounding rounding) {
  Cover(std::array{dst, src}, [&](const Repeats& repeats, const auto& streams) {
    return isa::vector::Cast{dst.type, src.type,   rounding,  SampleSaturation(),
                             repeats,  streams[0], streams[1]};
  });
}

}  // namespace

View View::Of(Tensor tensor) {
  return Of(tensor, 1, static_cast<uint32_t>(uint64_t{At(tensor).extent} * 8 / Bits(tensor.type)));
}

uint64_t BitsOf(ElementType type, float value) {
  if (type == kF16) return isa::FloatToF16(value);
  if (type == kBf16) return isa::FloatToBf16(value);
  if (type == kF32) return std::bit_cast<uint32_t>(value);
  return static_cast<uint64_t>(static_cast<int64_t>(value)) & (UINT64_MAX >> (64 - Bits(type)));
}

Stream StreamOf(const View& row) {
  return Stream::Packed(row.at, Bits(row.type), LanesOf(row.type));
}

void Step(Function function, const View& dst, const View& a) {
  Cover(std::array{dst, a}, [&](const Repeats& repeats, const auto& streams) {
    return Elementwise(function, dst.type, repeats, streams[0], Input::Of(streams[1]));
  });
}

void Step(Function function, const View& dst, const View& a, const View& b) {
  Cover(std::array{dst, a, b}, [&](const Repeats& repeats, const auto& streams) {
    return Elementwise(function, dst.type, repeats, streams[0], Input::Of(streams[1]),
                       Input::Of(streams[2]));
  });
}

void Step(Function function, const View& dst, const View& a, float scalar) {
  Cover(std::array{dst, a}, [&](const Repeats& repeats, const auto& streams) {
    return Elementwise(function, dst.type, repeats, streams[0], Input::Of(streams[1]),
                       Input::Scalar(BitsOf(dst.type, scalar)));
  });
}

void FillStep(const View& dst, uint64_t bits) {
  Cover(std::array{dst}, [&](const Repeats& repeats, const auto& streams) {
    return Elementwise(Function::kDuplicate, dst.type, repeats, streams[0], Input::Scalar(bits));
  });
}

void ConvertStep(const View& dst, const View& src, Rounding rounding) {
  if (dst.type != src.type) {
    const bool exact = Bits(dst.type) > Bits(src.type);
    CastStep(dst, src, exact ? Rounding::kNone : rounding);
  } else if (dst.at.address != src.at.address || (dst.pitch != src.pitch && dst.rows > 1)) {
    Step(Function::kCopy, dst, src);
  }
}

void AccumulateStep(Function function, const View& dst, const View& src) {
  Step(function, dst.Repeated(src.rows), src, dst.Repeated(src.rows));
}

void RoundStep(const View& dst, const View& src, Rounding rounding) {
  CastStep(dst, src, rounding);
}

void IndexStep(const View& dst, int32_t first) {
  Issue(isa::vector::CreateIndex{dst.type,
                                 {},
                                 BitsOf(dst.type, static_cast<float>(first)),
                                 Repeats::Counted(dst.columns),
                                 StreamOf(dst)});
  Barrier();
}

void GatherStep(const View& dst, const isa::Operand& table, const View& byte_offsets) {
  Issue(isa::vector::Gather{isa::vector::Gather::Form::kElements, dst.type,
                            Repeats::Counted(dst.columns), StreamOf(dst), table, byte_offsets.at});
  Barrier();
}

void CompareStep(const isa::Operand& bits, isa::vector::Comparison comparison, const View& a,
                 float scalar) {
  Issue(isa::vector::Compare{a.type, comparison, Repeats::Counted(a.columns), bits,
                             Input::Of(StreamOf(a)), Input::Scalar(BitsOf(a.type, scalar))});
  Barrier();
}

void SelectStep(const View& dst, const isa::Operand& bits, const View& a, const Input& otherwise) {
  // Select only moves bits, but 2201 offers it for floats alone.
  Issue(isa::vector::Select{Bits(dst.type) == 16 ? kF16 : kF32,
                            isa::vector::Select::Bits::kConsecutive, Repeats::Counted(dst.columns),
                            bits, StreamOf(dst), Input::Of(StreamOf(a)), otherwise});
  Barrier();
}

View SpreadStep(const isa::Operand& dst, const View& values) {
  // An even number of repeats keeps 16-bit sources aligned.
  constexpr uint32_t kBatch = (kMaxRepeats - 1) * isa::vector::kRepeatBlocks;
  for (uint32_t first = 0; first < values.columns; first += kBatch) {
    const uint32_t repeats =
        CeilDiv(std::min(kBatch, values.columns - first), isa::vector::kRepeatBlocks);
    Issue(isa::vector::Brcb{values.type, repeats,
                            StreamOf({dst + uint64_t{first} * kBlockBytes, values.type}),
                            values.Columns(first, 1).at});
  }
  Barrier();
  return {dst, values.type, values.columns, kBlockBytes * 8 / Bits(values.type), kBlockBytes, true};
}

void ReduceStep(Reduction reduction, const isa::Operand& dst, const View& src) {
  for (uint32_t row = 0; row < src.rows; row += kMaxRepeats) {
    Issue(isa::vector::Reduce{
        .name = "ReduceRepeat",
        .type = src.type,
        .reduction = reduction,
        .repeats = Repeats::Leading(src.columns, std::min(kMaxRepeats, src.rows - row)),
        .dst = dst + Bytes(src.type, row),
        .src = Stream::Strided(src.Rows(row, 1).at, Bits(src.type), 1, src.pitch / kBlockBytes)});
  }
  Barrier();
}

}  // namespace aicsim::ascendc::vector
