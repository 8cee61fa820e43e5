#include "kernels/api/highlevel/reshape.h"

#include <algorithm>
#include <bit>

#include "isa/float16.h"
#include "isa/registers.h"
#include "kernels/api/highlevel/formula.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;
using isa::kBlockBytes;

// Each value fills its row. Ragged rows are made with padding, which is then squeezed out.
void SpreadIntoRows(Call& call, const View& dst, const View& values) {
  const uint32_t grain = kBlockBytes * 8 / Bits(values.type);
  const uint32_t padded = RoundUp(dst.columns, grain);
  const bool ragged = padded != dst.columns;
  const uint64_t row_bytes = kBlockBytes + (ragged ? Bytes(dst.type, padded) : 0);
  const isa::Operand space = call.Space(grain * row_bytes);
  const uint64_t bytes = std::min<uint64_t>(
      space.extent, call.scratch_bytes() != 0 ? call.scratch_bytes() : UINT64_MAX);
  const uint32_t tile = std::max<uint32_t>(bytes / row_bytes / grain, 1) * grain;
  if (call.follows_memory_based()) SpendCutting(ragged ? 3 : 2);
  const Manner manner = {call.follows_memory_based() ? Sweep::kRow : Sweep::kFewest};
  for (uint32_t first = 0; first < dst.rows; first += tile) {
    const View rows = dst.Rows(first, std::min(tile, dst.rows - first));
    const View wide =
        ragged ? View::Dense(space + uint64_t{tile} * kBlockBytes, dst.type, rows.rows, padded)
               : rows;
    Step(Function::kCopy, wide, SpreadStep(space, values.Columns(first, rows.rows)), manner);
    if (ragged) CompactStep(rows.at, wide.Columns(0, dst.columns), Keep::kAll);
  }
}

// On a memory-based unit the vendor's version copies by an Or with zeros, eight rows at a time.
void RepeatRow(Call& call, const View& dst, const View& row) {
  const View zeros = {call.Take(kBlockBytes), kU16, 1, kBlockBytes / 2, 0, true};
  FillStep(View::Dense(zeros.at, kU16, 1, zeros.columns), 0);
  Step(Function::kOr, dst.As(kU16), row.Repeated(dst.rows).As(kU16), zeros, {Sweep::kEightRows});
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

  void Run(Call& call, Tensor dst, Tensor src, const ScratchSize& scratch) const {
    call.RequireType(dst.type, isa::vector::types::k16And32);
    call.Require(rows != 0 && kept != 0 && kept <= from_columns,
                 "no column is left; is the tiling set?");
    const View flat = View::Of(dst, 1, rows * to_columns);
    const View given = View::Of(src, 1, rows * from_columns);
    call.CheckOverlap(flat, given,
                      to_columns > from_columns ? InPlace::kBreaks : InPlace::kAllowed);
    call.UseScratch(scratch, {flat, given});
    const View source = call.Apart(given, flat);
    Chunk::ForEach(call, 1, flat.columns, [&](Chunk& chunk) {
      Value column = chunk.Columns();
      Value start = Quotient(column, to_columns);
      column =
          std::move(column) - start * static_cast<float>(to_columns) - static_cast<float>(left);
      const Value inside = Min(Max(column, 0), static_cast<float>(kept - 1));
      start = std::move(start) * static_cast<float>(from_columns) + inside;
      Value moved = chunk.Gather(source, std::move(start));
      if (kept != to_columns) {
        column = std::move(column) - inside;
        moved = WhereElse(Equals(column, 0), std::move(moved), isa::vector::Input::Scalar(fill));
      }
      chunk.Store(flat, std::move(moved));
    });
  }
};

void ApplyBroadcastRules(Call& call, const View& to, const View& from, Matrix given,
                         const Temporary& temporary) {
  const bool same = given.count() == uint64_t{to.rows} * to.columns;
  const bool repeats_row = !same && given.columns != 1;
  const bool bytes = Bits(to.type) == 8;
  if (repeats_row && Unit().memory_based()) {
    // Bytes pass through half.
    call.RequireAlignedRows(View::Dense(to.at, bytes ? kF16 : to.type, to.rows, to.columns));
  }
  const ScratchSize scratch =
      BroadcastScratch(Unit(), given, {to.rows, to.columns}, Bytes(to.type));
  call.UseScratch(scratch, {to, from});
  if (!Overlap(to, from)) return;
  // A column is safe only if all of it goes to the temporary space before any row is written.
  const bool staged = Unit().memory_based() && (bytes || temporary.buffer.address == nullptr ||
                                                At(temporary.buffer).extent >= scratch.most);
  if (given.count() == 1 || (staged && !same && !repeats_row)) {
    return call.Advise(false, "the result overlaps the source, which the manual forbids");
  }
  const bool keeps_source = (same || repeats_row) && to.at.address == from.at.address;
  call.CheckOverlap(to, from, keeps_source ? InPlace::kForbiddenButWorks : InPlace::kBreaks);
}

// On a memory-based unit, the vendor's Arange goes by blocks and repeats, and keeps the last mask.
void LeaveProgressionMask(Call& call, ElementType type, uint32_t count,
                          const isa::VectorModes& before) {
  const uint32_t per_block = kBlockBytes / Bytes(type);
  const uint32_t lanes = isa::vector::LanesOf(type);
  if (count <= per_block) return call.LeaveMask(before.mask[1], before.mask[0]);
  const uint32_t last = count <= lanes ? per_block : RoundUp(count % lanes, per_block);
  if (last == 0 || last == lanes) return;
  const auto leading = isa::vector::Repeats::Leading(last, 1);
  call.LeaveMask(leading.mask[1], leading.mask[0]);
}

uint64_t TermBits(ElementType type, uint64_t first, uint64_t step, uint32_t index) {
  if (!IsFloat(type)) return first + step * index;
  const auto value = [&](uint64_t bits) {
    return type == kF16 ? isa::F16ToFloat(bits) : std::bit_cast<float>(static_cast<uint32_t>(bits));
  };
  return BitsOf(type, value(first) + value(step) * static_cast<float>(index));
}

// The scalar unit needs no aligned address.
void StoreProgression(Tensor dst, uint64_t first, uint64_t step, uint32_t count) {
  OrderPipes(AscendC::HardEvent::V_S);
  for (uint32_t i = 0; i < count; ++i) {
    const uint64_t bits = TermBits(dst.type, first, step, i);
    StoreElement(At(dst), i, Bits(dst.type), &bits);
  }
  OrderPipes(AscendC::HardEvent::S_V);
}

}  // namespace

void BroadcastTo(Tensor dst, Tensor src, const uint32_t* dst_shape, const uint32_t* src_shape,
                 int rank, int axis, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("Broadcast", temporary);
  using namespace isa::vector::types;
  if (!Unit().memory_based()) dst.type = src.type = AsMoved(src).type;
  call.RequireType(src.type, WithRegisters(k16And32 | kInts8, kInts64));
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
  if (call.follows_vendor())
    ApplyBroadcastRules(call, to, from, {src_rows, src_columns}, temporary);
  from = call.Apart(from, to);
  const bool aligned = to.pitch % kBlockBytes == 0;
  if (call.follows_memory_based() && !same && !bytes) {
    if (from.columns == 1) return StepByScalars(Function::kDuplicate, to.Flat(), nullptr, from);
    if (src_columns == columns) return RepeatRow(call, to, from);
  }
  if (src_columns == columns && (aligned || (same && !bytes))) {
    const View source = same ? View::Dense(from.at, from.type, rows, columns) : from.Repeated(rows);
    return bytes ? ConvertStep(to.As(kU16), source.As(kU16)) : ConvertStep(to, source);
  }
  if (k16And32.Has(src.type) && src_rows == rows && (aligned || call.scratch_bytes() != 0))
    return SpreadIntoRows(call, to, from);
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
             const AscendC::tiling::PadTiling& shape, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("Pad", temporary);
  // Rows that already fill their blocks have their spare columns overwritten.
  const bool aligned = Bytes(src.type, shape.srcWidth) % kBlockBytes == 0;
  const uint32_t width = aligned ? shape.srcWidth : shape.srcWidth + pad.leftPad + pad.rightPad;
  call.Require(!aligned || pad.leftPad == 0,
               "rows that fill their blocks can be padded only on the right");
  call.Require(Bytes(src.type, width) % kBlockBytes == 0,
               "the padded rows must be a multiple of 32 bytes");
  call.Require(Bytes(src.type, pad.leftPad + pad.rightPad) < kBlockBytes,
               "the padding must be less than 32 bytes");
  ScratchSize scratch;
  if (!aligned) {
    scratch = PadScratch(uint64_t{shape.srcHeight} * shape.srcWidth);
    call.Expect(
        shape.tmpBuffer1BlockNum != 0 || !Unit().memory_based(),
        "the tiling has no temporary space; give PadTilingFunc at least the query's minimum");
    scratch.needed = scratch.least * std::max(shape.tmpBuffer1BlockNum, 1U);
  }
  Rewidth{shape.srcHeight, shape.srcWidth, width, width - pad.leftPad - pad.rightPad,
          pad.leftPad,     fill.bits}
      .Run(call, dst, src, scratch.OnlyInMemory(Unit()));
}

void UnpadRows(Tensor dst, Tensor src, const AscendC::UnPadParams& pad,
               const AscendC::tiling::UnPadTiling& shape, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("UnPad", temporary);
  call.RequireAlignedRows(View::Of(src, shape.srcHeight, shape.srcWidth));
  call.Advise(pad.rightPad != 0 && Bytes(src.type, pad.rightPad) < kBlockBytes,
              "rightPad should be at least 1, and less than 32 bytes");
  const uint32_t width = shape.srcWidth - pad.rightPad;
  Rewidth{shape.srcHeight, shape.srcWidth, width, width}.Run(call, dst, src, {});
}

void FillProgression(Tensor dst, const Source& first, const Source& step, int32_t count) {
  if (OnCubeCore()) return;
  Call call("Arange", {});
  call.RequireType(dst.type, WithRegisters({kI16, kI32, kF16, kF32}, {kI64}));
  call.Require(count >= 0, "count may not be negative");
  if (Unit().memory_based()) {
    LeaveProgressionMask(call, dst.type, count, core::Registers().vector);
    const auto per_block = static_cast<int32_t>(kBlockBytes / Bytes(dst.type));
    if (count <= per_block) return StoreProgression(dst, first.bits, step.bits, count);
    count = RoundUp(count, per_block);
  }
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
