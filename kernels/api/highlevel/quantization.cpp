#include "kernels/api/highlevel/quantization.h"

#include <algorithm>

#include "isa/arithmetic.h"
#include "kernels/api/highlevel/formula.h"
#include "kernels/api/highlevel/rows.h"
#include "kernels/api/highlevel/scaling.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;
using enum AscendC::QuantizePolicy;

// Empty where the factor is a scalar.
View GroupRow(const Factor& factor, uint32_t columns, uint32_t group = 0) {
  if (factor.tensor.address == nullptr) return {};
  return View::Of(factor.tensor, 1, columns).Rows(group, 1);
}

// The factor's row in this type, once the caller has awaited its steps.
View RowOf(Call& call, const Factor& factor, ElementType type, uint32_t columns) {
  const View given = GroupRow(factor, columns);
  if (given.columns == 0 || given.type == type) return given;
  const View row = View::Dense(call.Take(Bytes(type, columns)), type, 1, columns);
  ConvertStep(row, given, kNoWait);
  return row;
}

// Multiplies by a factor, or adds it. `row` holds its values if it is a tensor.
Value Combine(Function function, Value x, const Factor& factor, const View& row) {
  if (row.columns == 0)
    return Apply(function == Function::kMul ? Function::kMuls : Function::kAdds, std::move(x),
                 factor.scalar);
  Value values = Converted(x.view().type, x.chunk().Load(row.Repeated(1)));
  return Apply(function, std::move(x), std::move(values));
}

// A memory-based unit finishes one strip before it starts the next.
void ShiftAndScale(const Call& call, const View& rows, const View& offsets, const View& scales) {
  const uint32_t width =
      call.follows_memory_based() ? isa::vector::LanesOf(rows.type) : rows.columns;
  for (uint32_t first = 0; first < rows.columns; first += width) {
    const View strip = rows.Columns(first, std::min(width, rows.columns - first));
    Step(Function::kAdd, strip, strip, offsets.Columns(first, strip.columns).Repeated(rows.rows));
    Step(Function::kMul, strip, strip, scales.Columns(first, strip.columns).Repeated(rows.rows));
  }
}

// A scale as a row of floats in the call's room.
View DequantScales(Call& call, const Factor& scale, uint32_t count) {
  const View row = View::Dense(call.Take(Bytes(kF32, count)), kF32, 1, count);
  const View given = GroupRow(scale, count);
  if (given.columns == 0) {
    FillStep(row, BitsOf(kF32, scale.scalar));
  } else if (given.type == kU64) {
    // The low half of each word is a float.
    CompactStep(row.at, given.As(kF32), Keep::kEven);
  } else {
    ConvertStep(row, given);
  }
  return row;
}

// A config's counts replace the call's, if it gives all of those that the form of the call has.
QuantCounts CountsOf(const Call& call, QuantCounts given, const AscendC::AscendQuantConfig& config,
                     bool has_scales, bool has_offsets) {
  const bool complete = has_scales
                            ? config.scaleCount != 0 &&
                                  (!has_offsets || config.offsetCount != 0 || Unit().memory_based())
                            : config.workLocalSize != 0 || !Unit().memory_based();
  if (config.calcCount != 0 && complete) {
    given = {config.calcCount, config.scaleCount, config.offsetCount};
  }
  if (has_offsets) call.Expect(given.offsets == given.scales, "offsetCount must equal scaleCount");
  if (!has_scales) given.scales = given.elements;
  return given;
}

}  // namespace

// The vendor's version computes in half, whatever the source's type.
void Quantize(Tensor dst, Tensor src, const Factor& scale, const Factor& offset, QuantCounts given,
              const AscendC::AscendQuantConfig& config, const Temporary& temporary) {
  if (OnCubeCore()) return;
  if (dst.type != kI8) {
    const bool per_channel = scale.tensor.address != nullptr;
    return Rescale(
        Scaling::kAscendQuant, {dst, src, scale, offset},
        {per_channel ? PER_CHANNEL : PER_TENSOR, true},
        AscendC::AscendQuantParam{0, per_channel ? given.scales : given.elements, given.elements});
  }
  Call call("AscendQuant", temporary);
  call.RequireType(src.type, WithRegisters({kF16, kF32}, {kBf16}));
  const QuantCounts counts = CountsOf(call, given, config, scale.tensor.address != nullptr,
                                      offset.tensor.address != nullptr);
  const uint32_t count = counts.elements;
  const uint32_t channels = counts.scales;
  if (count == 0) return;
  call.Advise(Bytes(src.type, count) % isa::kBlockBytes == 0,
              "the source is not a multiple of 32 bytes");
  call.Require(channels != 0 && count % channels == 0, "calCount must be a multiple of scaleCount");
  const View to = View::Of(dst, count / channels, channels);
  const View from = View::Of(src, to.rows, channels);
  call.RequireAlignedRows(to);
  call.CheckOverlap(to, from, InPlace::kAllowed);
  ScratchSize scratch = QuantScratch(count);
  if (config.workLocalSize != 0 && temporary.buffer.address != nullptr) {
    call.Expect(config.workLocalSize <= At(temporary.buffer).extent,
                "the config's workLocalSize exceeds sharedTmpBuffer");
    scratch.most = config.workLocalSize;
  }
  call.UseScratch(scratch.OnlyInMemory(Unit()), {to, from});
  const View scales = RowOf(call, scale, kF16, channels);
  const View offsets = RowOf(call, offset, kF16, channels);
  AwaitSteps();
  Chunk::ForEach(
      call, to.rows, channels,
      [&](Chunk& chunk) {
        Value scaled = Combine(Function::kMul, Converted(kF16, chunk.Load(from)), scale, scales);
        chunk.Store(to, Combine(Function::kAdd, std::move(scaled), offset, offsets));
      },
      Chunk::LengthFor(call, Bytes(kF16)));
}

void Dequantize(Tensor dst, Tensor src, const Factor& scale, AscendC::DequantParams shape,
                bool splits_single_row, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("AscendDequant", temporary);
  call.RequireType(dst.type, {kF16, kBf16, kF32});
  const uint32_t per_block = isa::kBlockBytes / Bytes(dst.type);
  call.Require(shape.calCount != 0 && shape.calCount <= shape.n,
               "calCount must lie between 1 and n");
  if (splits_single_row && shape.m == 1 && shape.calCount % per_block == 0 &&
      shape.n % shape.calCount == 0)
    shape = {shape.n / shape.calCount, shape.calCount, shape.calCount};
  const View from = View::Of(src, shape.m, shape.n);
  const View to = View::Of(dst, shape.m, RoundUp(shape.n, per_block));
  call.RequireAlignedRows(from);
  if (scale.tensor.address != nullptr) call.RequireType(scale.tensor.type, {kU64, kF32, kBf16});
  call.Advise(shape.n % 8 == 0, "n is not a multiple of 8");
  call.CheckOverlap(to, from, InPlace::kForbiddenButWorks);
  // A float result is its own workplace.
  const uint64_t row = dst.type == kF32 ? 0 : Bytes(kF32, shape.calCount);
  call.UseScratch(DequantScratch({shape.m, shape.n}).Needing(2 * row).OnlyInMemory(Unit()),
                  {to, from});
  if (call.follows_memory_based()) SpendCutting(5);
  const View scales = DequantScales(call, scale, shape.calCount);
  const View ints = from.Columns(0, shape.calCount);
  const View results = to.Columns(0, shape.calCount);
  // The scales take one row of the temporary space.
  const uint64_t scratch_rows = call.scratch_bytes() / from.pitch;
  RowTile::ForEach(
      call, {1, 0}, ints,
      [&](RowTile& tile) {
        const View floats =
            call.follows_memory_based() ? tile.Matrix(0) : tile.Workplace(results, 0);
        ConvertStep(floats, tile.Of(ints));
        Step(Function::kMul, floats, floats, scales.Repeated(floats.rows),
             {call.follows_memory_based() ? Sweep::kStrip : Sweep::kFewest});
        ConvertStep(tile.Of(results), floats);
      },
      scratch_rows > 1 ? scratch_rows - 1 : 0);
}

void AntiQuantize(Tensor dst, Tensor src, const Factor& offset, const Factor& scale, uint32_t k,
                  bool transposed, const AscendC::AntiQuantShapeInfo& given,
                  const Temporary& temporary) {
  if (OnCubeCore()) return;
  if (Bits(src.type) == 4 && IsFloat(src.type) && k != 0) {
    const uint32_t n = View::Of(src).columns / k;
    return Rescale(Scaling::kAscendAntiQuant, {dst, src, scale, offset},
                   {PER_GROUP, false, AscendC::RoundMode::CAST_RINT, transposed ? 1 : 0},
                   AscendC::QuantizeParams{transposed ? n : k, transposed ? k : n, 32});
  }
  Call call("AscendAntiQuant", temporary);
  call.RequireType(dst.type, {kF16, kBf16});
  call.RequireType(src.type, WithRegisters({kI8, kI4}, {kF8E4M3, kF8E5M2, kHiF8}));
  const bool is_fp8 = isa::IsAnyOf(src.type, kF8E4M3, kF8E5M2);
  const uint32_t count = View::Of(src).columns;
  call.Require(k != 0 && count % k == 0, "the source's size must be a multiple of k");
  const bool per_channel = scale.tensor.address != nullptr;
  // The factors have one value for each n, and for each group of k.
  uint32_t groups = transposed ? given.scaleWidth : given.scaleHeight;
  if (groups == 0 && per_channel && scale.shape->shapeDim == 2)
    groups = scale.shape->shape[transposed ? 1 : 0];
  if (groups == 0) groups = per_channel ? View::Of(scale.tensor).columns / (count / k) : 1;
  call.Require(groups != 0 && k % groups == 0, "the scale's shape must divide k into whole groups");

  const uint32_t rows = per_channel && !transposed ? k : 1;
  const View from = View::Of(src, rows, count / rows);
  const View to = View::Of(dst, rows, count / rows);
  call.RequireAlignedRows(from);
  call.Advise(!transposed || Bytes(src.type, k) % isa::kBlockBytes == 0,
              "a transposed source's k is not a multiple of 32 bytes");
  if (per_channel) {
    call.Expect(given.scaleHeight * given.scaleWidth <= View::Of(scale.tensor).columns,
                "scaleHeight and scaleWidth exceed the scale tensor");
    const bool has_offset_shape =
        offset.tensor.address != nullptr && given.offsetHeight * given.offsetWidth != 0;
    call.Expect(!has_offset_shape || (given.offsetHeight == given.scaleHeight &&
                                      given.offsetWidth == given.scaleWidth),
                "offsetHeight and offsetWidth must equal scaleHeight and scaleWidth");
  }
  // The result is wider, so it overtakes its source unless that lies in its second half.
  call.CheckOverlap(to, from,
                    from.at.address < to.at.address + Bytes(src.type, count)
                        ? InPlace::kBreaks
                        : InPlace::kForbiddenButWorks);
  call.UseScratch(
      AntiQuantScratch(count, k, per_channel ? count / k : 1, transposed, dst.type == kF16)
          .OnlyInMemory(Unit()),
      {to, from});
  if (per_channel && !transposed && !is_fp8 && dst.type == kF16 &&
      offset.tensor.address != nullptr) {
    ConvertStep(to.Flat(), call.Apart(from.Flat(), to));
    for (uint32_t group = 0; group < groups; ++group) {
      ShiftAndScale(call, to.Rows(group * (k / groups), k / groups),
                    GroupRow(offset, to.columns, group), GroupRow(scale, to.columns, group));
    }
    return;
  }
  const ElementType working = dst.type == kF16 && !is_fp8 ? kF16 : kF32;
  Chunk::ForEach(call, rows, from.columns, [&](Chunk& chunk) {
    Value x = (is_fp8 ? Cast : Converted)(working, chunk.Load(from), Rounding::kRint);
    for (const auto& [function, factor] :
         {std::pair(Function::kAdd, &offset), {Function::kMul, &scale}}) {
      if (transposed && factor->tensor.address != nullptr) {
        Value values =
            chunk.Gather(View::Of(factor->tensor), Quotient(chunk.Columns(), k / groups));
        x = Apply(function, std::move(x), Converted(working, std::move(values)));
      } else {
        x = Combine(function, std::move(x), *factor,
                    GroupRow(*factor, from.columns, chunk.row() / (k / groups)));
      }
    }
    chunk.Store(to, std::move(x));
  });
}

}  // namespace aicsim::ascendc::vector
