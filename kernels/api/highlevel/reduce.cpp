#include "kernels/api/highlevel/reduce.h"

#include <algorithm>
#include <bit>

#include "kernels/api/highlevel/formula.h"
#include "kernels/api/highlevel/rows.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;

// Each row of `dst` becomes the sum of the rows of `src` up to it.
void AddUpRows(const View& dst, const View& src) {
  ConvertStep(dst.Rows(0, 1), src.Rows(0, 1));
  for (uint32_t row = 1; row < dst.rows; ++row)
    Step(Function::kAdd, dst.Rows(row, 1), dst.Rows(row - 1, 1), src.Rows(row, 1));
}

// Fills `to` from elements that lie these steps apart. Past `columns`, the last is repeated.
void GatherInto(Call& call, const View& to, const View& from, uint32_t columns, uint32_t row_step,
                uint32_t column_step) {
  const View flat = View::Dense(to.at, to.type, 1, to.rows * to.columns);
  Chunk::ForEach(call, 1, flat.columns, [&](Chunk& chunk) {
    Value place = chunk.Columns();
    const Value row = Quotient(place, to.columns);
    place = Min(std::move(place) - row * static_cast<float>(to.columns),
                static_cast<float>(columns - 1));
    if (column_step != 1) place = std::move(place) * static_cast<float>(column_step);
    place = row_step == 1 ? std::move(place) + row
                          : std::move(place) + row * static_cast<float>(row_step);
    chunk.Store(flat, chunk.Gather(from, std::move(place)));
  });
}

void TransposeInto(Call& call, const View& to, const View& from) {
  GatherInto(call, to, from, from.rows, 1, from.pitch / Bytes(from.type));
}

// The matrix, or a copy whose rows start at blocks.
View WithAlignedRows(Call& call, const View& matrix) {
  if (matrix.rows == 1 || matrix.pitch % isa::kBlockBytes == 0) return matrix;
  const uint32_t pitch = RoundUp(matrix.pitch, isa::kBlockBytes);
  const View copy = View::Dense(call.Take(uint64_t{matrix.rows} * pitch), matrix.type, matrix.rows,
                                pitch / Bytes(matrix.type));
  GatherInto(call, copy, matrix, matrix.columns, matrix.pitch / Bytes(matrix.type), 1);
  return copy.Columns(0, matrix.columns);
}

View MatrixOf(const Call& call, const AxisReduction& job, Tensor src,
              isa::vector::TypeSet more = {}) {
  using isa::vector::types::kFloats;
  call.RequireType(src.type,
                   job.takes_half ? WithRegisters(kFloats, more) : WithRegisters({kF32}, more));
  call.Require(job.rows != 0 && job.columns != 0, "the shape may not be empty");
  // With registers, srcInnerPad is ignored, and each row follows the last without a gap.
  if (job.padded_columns == 0 && call.follows_vendor() && !Unit().memory_based())
    return View::Of(src, job.rows, job.columns);
  const uint32_t per_block = isa::kBlockBytes / Bytes(src.type);
  const uint32_t padded =
      job.padded_columns != 0 ? job.padded_columns : RoundUp(job.columns, per_block);
  call.Require(job.columns <= padded, "n may not exceed inner");
  call.Require(job.rows_are_padded || job.columns == padded,
               "rows must be padded to 32 bytes, with srcInnerPad set");
  return View::Of(src, job.rows, padded).Columns(0, job.columns);
}

View ResultOf(const Call& call, const AxisReduction& job, Tensor dst, const View& matrix) {
  const View result = View::Of(dst, 1, job.along_rows ? job.rows : job.columns);
  call.Advise(!Overlap(result, matrix), "the result overlaps the source, which the manual forbids");
  return result;
}

float ScaleOf(const AxisReduction& job) {
  return 1 / static_cast<float>(job.along_rows ? job.columns : job.rows);
}

// With the passes of the vendor's memory-based version.
void ReduceInMemory(Call& call, const AxisReduction& job, const View& result, const View& matrix) {
  const auto take = [&](uint32_t rows, uint32_t columns) {
    return View::Dense(call.Take(Bytes(matrix.type, uint64_t{rows} * columns)), matrix.type, rows,
                       columns);
  };
  if (!job.along_rows) {
    const View padded = matrix.Columns(0, matrix.pitch / Bytes(matrix.type));
    HalveColumns(FunctionOf(job.reduction), result, padded,
                 call.reuses_source() ? padded : take(std::bit_floor(job.rows), padded.columns));
  } else if (job.reduction == Reduction::kSum) {
    HalveRows(result.at, matrix, call.Take(Bytes(kF32, uint64_t{job.rows} * job.columns)));
  } else {
    const uint32_t lanes = isa::vector::LanesOf(matrix.type);
    const uint32_t width = job.columns < lanes ? lanes / isa::vector::kRepeatBlocks : lanes;
    CombineRowPieces(job.reduction, result.at, matrix, take(job.rows, width));
  }
  if (job.averages) Step(Function::kMuls, result, result, ScaleOf(job));
}

// Likewise for Sum and Mean, which take one row at a time.
void AddEachRow(Call& call, const AxisReduction& job, Tensor dst, const View& matrix, bool widens) {
  const isa::Operand work =
      call.Take(Bytes(kF32, CeilDiv(job.columns, isa::vector::LanesOf(kF32))));
  if (widens) {
    return RowTile::ForEach(
        call, ReduceNeeds(Bytes(matrix.type)), matrix,
        [&](RowTile& tile) {
          const View mean = tile.Statistic(0);
          SumRowByRow(mean, tile.Floats(matrix, 0), work);
          Step(Function::kMuls, mean, mean, ScaleOf(job));
          tile.Store({dst}, mean);
        },
        1);
  }
  const View result = View::Of(dst, 1, job.rows);
  if (job.columns <= isa::vector::LanesOf(matrix.type)) {
    ReduceStep(Reduction::kSum, result.at, matrix);
  } else {
    SumRowByRow(result, matrix, work);
  }
  if (job.averages) Step(Function::kMuls, result, result, ScaleOf(job));
}

// No instruction reduces every type of integer. The rows are folded to a block, whose columns are
// then combined.
void ReduceIntegerRows(Call& call, Function function, const View& result, const View& matrix) {
  const uint32_t per_block = isa::kBlockBytes / Bytes(matrix.type);
  const View blocks = View::Dense(call.Take(uint64_t{matrix.rows} * isa::kBlockBytes), matrix.type,
                                  matrix.rows, per_block);
  const uint32_t width = std::min(per_block, matrix.columns);
  ConvertStep(blocks.Columns(0, width), matrix.Columns(0, width));
  for (uint32_t first = width; first < matrix.columns; first += width) {
    const View part = blocks.Columns(0, std::min(width, matrix.columns - first));
    Step(function, part, part, matrix.Columns(first, part.columns));
  }
  Chunk::ForEach(call, 1, matrix.rows, [&](Chunk& chunk) {
    const Value starts = chunk.Columns() * static_cast<float>(per_block);
    Value total = chunk.Gather(blocks, starts);
    for (uint32_t column = 1; column < width; ++column)
      total = Apply(function, std::move(total),
                    chunk.Gather(blocks, starts + static_cast<float>(column)));
    chunk.Store(result, std::move(total));
  });
}

void Reduce(Call& call, const AxisReduction& job, Tensor dst, const View& matrix) {
  if (job.along_rows && !IsFloat(matrix.type))
    return ReduceIntegerRows(call, FunctionOf(job.reduction), View::Of(dst, 1, job.rows), matrix);
  const float scale = ScaleOf(job);
  if (job.along_rows) {
    return RowTile::ForEach(call, ReduceNeeds(Bytes(matrix.type)), matrix, [&](RowTile& tile) {
      const View result = tile.Statistic(0);
      tile.Reduce(job.reduction, result, tile.Floats(matrix, 0), job.columns);
      if (job.averages) Step(Function::kMuls, result, result, scale);
      tile.Store({dst}, result);
    });
  }

  const View result = View::Of(dst, 1, job.columns);
  ConvertStep(result, matrix.Rows(0, 1));
  AccumulateStep(FunctionOf(job.reduction), result, matrix.Rows(1, job.rows - 1));
  if (job.averages) Step(Function::kMuls, result, result, scale);
}

// No instruction reduces by products, so the rows are halved down to a block, and then by pairs.
void MultiplyRows(Call& call, const View& result, const View& matrix) {
  constexpr uint32_t kPerBlock = isa::kBlockBytes / sizeof(float);
  const uint32_t width =
      std::clamp(std::bit_floor(matrix.columns), kPerBlock, isa::vector::LanesOf(kF32));
  const View products = call.TakeFloats(matrix.rows, width);
  FillStep(products, BitsOf(kF32, 1));
  for (uint32_t first = 0; first < matrix.columns; first += width) {
    const View part = products.Columns(0, std::min(width, matrix.columns - first));
    Step(Function::kMul, part, part, matrix.Columns(first, part.columns));
  }
  for (uint32_t half = width / 2; half >= kPerBlock; half /= 2)
    Step(Function::kMul, products.Columns(0, half), products, products.Columns(half, half));
  const View blocks = call.TakeFloats(matrix.rows, kPerBlock);
  const View pair = call.TakeFloats(2, matrix.rows * kPerBlock / 2);
  ConvertStep(blocks, products);
  View values = blocks.Flat();
  while (values.columns > matrix.rows) {
    CompactStep(pair.at, values, Keep::kEven);
    CompactStep(pair.Rows(1, 1).at, values, Keep::kOdd);
    values = values.Columns(0, values.columns / 2);
    Step(Function::kMul, values, pair.Rows(0, 1), pair.Rows(1, 1));
  }
  ConvertStep(result, values);
}

}  // namespace

void ReduceAxis(const AxisReduction& job, Tensor dst, Tensor src, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call(job.name, temporary);
  using namespace isa::vector::types;
  const View matrix = MatrixOf(call, job, src,
                               job.reduction != Reduction::kSum ? kAll
                               : job.averages                   ? isa::vector::TypeSet{}
                                                                : kInts32 | kInts64);
  const View result = ResultOf(call, job, dst, matrix);
  const ScratchSize scratch = ReduceScratch({job.rows, job.columns}, Bytes(src.type),
                                            job.along_rows, job.reduction == Reduction::kSum);
  if (!call.reuses_source()) call.UseScratch(scratch, {result, matrix});
  if (scratch.needed != 0) call.SpoilReusedSource(matrix, {result});
  // ReduceAny and ReduceAll, like ReduceProd, have no version for unaligned rows.
  const bool is_logical = job.reduction != Reduction::kSum && !job.takes_half;
  if (is_logical && job.columns != 1) call.RequireAlignedRows(matrix);
  if (!call.follows_memory_based()) return Reduce(call, job, dst, WithAlignedRows(call, matrix));
  ReduceInMemory(call, job, result, matrix);
}

void MultiplyAxis(const AxisReduction& job, Tensor dst, Tensor src, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call(job.name, temporary);
  const View matrix = MatrixOf(call, job, src);
  const View result = ResultOf(call, job, dst, matrix);
  call.UseScratch(ProductScratch({job.rows, job.columns}, job.along_rows, call.reuses_source()),
                  {result, matrix});
  call.SpoilReusedSource(matrix, {result});
  if (job.columns != 1) call.RequireAlignedRows(matrix);
  const View factors = WithAlignedRows(call, matrix);
  if (job.along_rows) return MultiplyRows(call, result, factors);
  HalveColumns(Function::kMul, result, factors, call.TakeFloats(job.rows, job.columns));
}

void SumOfXor(Tensor dst, Tensor src0, Tensor src1, uint32_t count, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("ReduceXorSum", temporary);
  call.RequireType(dst.type, {kI16});
  call.Require(count != 0, "calCount may not be 0");
  const View result = View::Of(dst, 1, 1);
  const View a = View::Of(src0, 1, count);
  const View b = View::Of(src1, 1, count);
  call.UseScratch(XorSumScratch(count, Bytes(kI16), call.reuses_source()).OnlyInMemory(Unit()),
                  {result, a, b});
  for (const View& source : {a, b}) call.SpoilReusedSource(source, {result});
  const View terms = call.TakeFloats(1, count);
  Chunk::ForEach(call, 1, count,
                 [&](Chunk& chunk) { chunk.Store(terms, Xor(chunk.Load(a), chunk.Load(b))); });
  const View sum = call.TakeFloats(1, 1);
  ReduceStep(Reduction::kSum, sum.at, FoldInPlace(Reduction::kSum, terms));
  ConvertStep(result, sum);
}

void AddRows(Tensor dst, Tensor src, const AscendC::SumParams& shape, bool averages,
             uint32_t sum_size, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call(averages ? "Mean" : "Sum", temporary);
  const uint32_t size = Bytes(src.type);
  call.Require(shape.inner != 0, "inner may not be 0");
  call.Require(sum_size >= size, "accType may not be narrower than the source");
  call.Advise(shape.inner * size % isa::kBlockBytes == 0, "inner is not a multiple of 32 bytes");
  const AxisReduction job = {call.name(),  Reduction::kSum, averages,   true,
                             shape.outter, shape.n,         shape.inner};
  const View matrix = MatrixOf(call, job, src);
  call.UseScratch(averages ? MeanScratch(shape.n, size, sum_size) : SumScratch(shape.n, size),
                  {ResultOf(call, job, dst, matrix), matrix});
  if (!call.follows_memory_based()) return Reduce(call, job, dst, matrix);
  call.RequireAlignedRows(matrix);
  AddEachRow(call, job, dst, matrix, sum_size != size);

  // With rows of several repeats, the vendor's versions leave their last count in the mask.
  const uint32_t lanes = isa::vector::LanesOf(src.type);
  if (shape.n <= lanes || sum_size != size) return;
  uint32_t sums = shape.n;
  while (sums > lanes) sums = CeilDiv(sums, lanes);
  call.LeaveMask(0, averages ? shape.outter : sums);
}

void RunningSums(Tensor dst, Tensor last_row, Tensor src, const Temporary& temporary,
                 const AscendC::CumSumInfo& shape, bool along_rows) {
  if (OnCubeCore()) return;
  Call call("CumSum", temporary);
  call.RequireType(src.type);
  call.Require(shape.outter != 0 && shape.inner != 0, "the shape may not be empty");
  const View from = View::Of(src, shape.outter, shape.inner);
  const View to = View::Of(dst, shape.outter, shape.inner);
  call.RequireAlignedRows(from);
  call.CheckOverlap(to, from, InPlace::kAllowed);
  call.UseScratch(CumSumScratch({shape.outter, shape.inner}, Bytes(src.type), along_rows),
                  {to, from});
  if (along_rows) {
    const uint64_t least = TransposedBytes(1, shape.inner);
    const uint64_t reserve = uint64_t{kMoveSlots} * 2 * isa::kBlockBytes;
    // Half of what is spare goes to more rows at a time, and half to longer chunks.
    const uint64_t spare = call.Space(least + reserve).extent - least - reserve;
    const auto tile = static_cast<uint32_t>(
        std::min<uint64_t>(RoundUp(shape.outter, 8), (spare / 2 / least + 1) * 8));
    const View turned =
        View::Dense(call.Take(TransposedBytes(tile, shape.inner)), kF32, shape.inner, tile);
    for (uint32_t first = 0; first < shape.outter; first += tile) {
      const uint32_t rows = std::min(tile, shape.outter - first);
      TransposeInto(call, turned, from.Rows(first, rows));
      AddUpRows(turned, turned);
      TransposeInto(call, to.Rows(first, rows), turned);
    }
  } else if (from.type == kF32) {
    AddUpRows(to, from);
  } else {
    const View total =
        View::Dense(call.Take(RowNeeds::MatrixRowBytes(shape.inner)), kF32, 1, shape.inner)
            .Repeated(shape.outter);
    FillStep(total.Rows(0, 1), 0);
    Chunk::ForEach(call, shape.outter, shape.inner, [&](Chunk& chunk) {
      const Value sum = chunk.LoadFloats(from) + chunk.Load(total);
      chunk.Store(total, sum);
      chunk.Store(to, sum);
    });
  }
  if (last_row.address != nullptr)
    ConvertStep(View::Of(last_row, 1, shape.inner), to.Rows(shape.outter - 1, 1));
}

}  // namespace aicsim::ascendc::vector
