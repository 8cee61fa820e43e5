#include "kernels/api/highlevel/reshape.h"

#include <algorithm>

#include "kernels/api/highlevel/formula.h"
#include "kernels/api/highlevel/space_needs.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;
using isa::kBlockBytes;

// Each value fills its row, which is a whole number of blocks.
void SpreadIntoRows(Call& call, const View& dst, const View& values) {
  const uint32_t grain = kBlockBytes * 8 / Bits(values.type);
  const isa::Operand space = call.Space(uint64_t{grain} * kBlockBytes);
  const uint32_t tile = space.extent / kBlockBytes / grain * grain;
  for (uint32_t first = 0; first < dst.rows; first += tile) {
    const uint32_t rows = std::min(tile, dst.rows - first);
    Step(Function::kCopy, dst.Rows(first, rows), SpreadStep(space, values.Columns(first, rows)));
  }
}

// Rows of `from_columns` become rows of `to_columns`. Their first `kept` elements move `left`
// places to the right, and all others get the bits of `fill`.
struct Rewidth {
  uint32_t rows;
  uint32_t from_columns;
  uint32_t to_columns;
  uint32_t kept;
  uint32_t left = 0;
  uint64_t fill = 0;

  void Run(Call& call, Tensor dst, Tensor src) const {
    call.RequireType(dst.type, isa::vector::types::k16And32);
    call.Require(rows != 0 && kept != 0 && kept <= from_columns,
                 "no column is left; is the tiling set?");
    const View flat = View::Of(dst, 1, rows * to_columns);
    Chunk::ForEach(call, 1, flat.columns, [&](Chunk& chunk) {
      Value column = chunk.Columns();
      Value start = Quotient(column, to_columns);
      column =
          std::move(column) - start * static_cast<float>(to_columns) - static_cast<float>(left);
      const Value inside = Min(Max(column, 0), static_cast<float>(kept - 1));
      start = std::move(start) * static_cast<float>(from_columns) + inside;
      Value moved = chunk.Gather(View::Of(src), std::move(start));
      if (kept != to_columns) {
        column = std::move(column) - inside;
        moved = WhereElseBits(Equals(column, 0), std::move(moved), fill);
      }
      chunk.Store(flat, std::move(moved));
    });
  }
};

}  // namespace

void BroadcastTo(Tensor dst, Tensor src, const uint32_t* dst_shape, const uint32_t* src_shape,
                 int rank, int axis, Tensor buffer) {
  if (OnCubeCore()) return;
  Call call("Broadcast", buffer);
  call.RequireType(src.type, isa::vector::types::k16And32 | isa::vector::types::kInts8);
  const uint32_t rows = rank == 1 ? 1 : dst_shape[0];
  const uint32_t columns = dst_shape[rank - 1];
  const uint32_t src_rows = rank == 1 ? 1 : src_shape[0];
  const uint32_t src_columns = src_shape[rank - 1];
  const bool same = src_rows == rows && src_columns == columns;
  call.Require(
      same || (src_shape[axis] == 1 && (rank == 1 || src_shape[1 - axis] == dst_shape[1 - axis])) ||
          src_rows * src_columns == 1,
      "the shapes must agree but for the axis, where the source has 1");
  const bool bytes = Bits(src.type) == 8;
  const View to = View::Of(dst, rows, columns);
  View from = View::Of(src, 1, src_rows * src_columns);
  const bool aligned = to.pitch % kBlockBytes == 0;
  if (src_columns == columns && (aligned || (same && !bytes))) {
    const View source = same ? View::Of(src, rows, columns) : from.Repeated(rows);
    return bytes ? ConvertStep(to.As(kU16), source.As(kU16)) : ConvertStep(to, source);
  }
  if (aligned && !bytes && src_rows == rows) return SpreadIntoRows(call, to, from);
  if (bytes) {
    // Gather takes no 8-bit type on 2201.
    const View halves = View::Dense(call.Take(Bytes(kF16, from.columns)), kF16, 1, from.columns);
    ConvertStep(halves, from);
    from = halves;
  }
  const View flat = View::Of(dst, 1, rows * columns);
  Chunk::ForEach(call, 1, flat.columns, [&](Chunk& chunk) {
    Value place = chunk.Columns();
    if (src_columns != columns) {
      place = Quotient(std::move(place), src_rows == rows ? columns : flat.columns);
    } else if (!same) {
      place = place - Quotient(place, columns) * static_cast<float>(columns);
    }
    chunk.Store(flat, chunk.Gather(from, std::move(place)));
  });
}

void PadRows(Tensor dst, Tensor src, const AscendC::PadParams& pad, const Source& fill,
             const AscendC::tiling::PadTiling& shape, Tensor buffer) {
  if (OnCubeCore()) return;
  Call call("Pad", buffer);
  // Rows that already fill their blocks have their spare columns overwritten.
  const bool aligned = Bytes(src.type, shape.srcWidth) % kBlockBytes == 0;
  const uint32_t width = aligned ? shape.srcWidth : shape.srcWidth + pad.leftPad + pad.rightPad;
  call.Require(!aligned || pad.leftPad == 0,
               "rows that fill their blocks can be padded only on the right");
  call.Require(Bytes(src.type, width) % kBlockBytes == 0,
               "the padded rows must be a multiple of 32 bytes");
  Rewidth{shape.srcHeight, shape.srcWidth, width, width - pad.leftPad - pad.rightPad,
          pad.leftPad,     fill.bits}
      .Run(call, dst, src);
}

void UnpadRows(Tensor dst, Tensor src, const AscendC::UnPadParams& pad,
               const AscendC::tiling::UnPadTiling& shape, Tensor buffer) {
  if (OnCubeCore()) return;
  Call call("UnPad", buffer);
  const uint32_t width = shape.srcWidth - pad.rightPad;
  Rewidth{shape.srcHeight, shape.srcWidth, width, width}.Run(call, dst, src);
}

void FillProgression(Tensor dst, const Source& first, const Source& step, int32_t count) {
  if (OnCubeCore()) return;
  const Call call("Arange", {});
  call.RequireType(dst.type, {kI16, kI32, kF16, kF32});
  call.Require(count >= 0, "count may not be negative");
  IndexStep(View::Of(dst, 1, count), 0);
  for (const auto& [function, scalar] :
       {std::pair(Function::kMuls, &step), {Function::kAdds, &first}}) {
    Apply(function, dst, Source(dst), *scalar, {count});
    core::Barrier(isa::Pipe::kVector);
  }
  // The vendor's version fills short tensors from the scalar unit, so kernels read them at once.
  OrderPipes(AscendC::HardEvent::V_S);
}

}  // namespace aicsim::ascendc::vector
