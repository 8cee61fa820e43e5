// Sums, products, maxima and minima along one axis of a tile.
#include "kernels/api/highlevel/reduce.h"

#include "kernels/asctile/vector_ops.h"
#include "kernels/asctile/vector_views.h"

namespace aicsim::asctile {
namespace {

using aiv::View;
using Basic = isa::vector::Function;

Basic Combining(Function function) {
  return function == Function::kAdd   ? Basic::kAdd
         : function == Function::kMul ? Basic::kMul
         : function == Function::kMax ? Basic::kMax
                                      : Basic::kMin;
}

// Each row of `dst` combines `length` rows of `src`.
void CombineRows(Basic combine, const View& dst, const View& src, uint32_t length) {
  for (uint32_t row = 0; row < dst.rows; ++row) {
    const View result = dst.Rows(row, 1);
    const View rest = src.Rows(row * length + 1, length - 1);
    ConvertStep(result, src.Rows(row * length, 1));
    if (IsFloat(src.type) || Bits(src.type) == 32) {
      AccumulateStep(combine, result, rest);
    } else {
      for (uint32_t i = 0; i < rest.rows; ++i) Step(combine, result, result, rest.Rows(i, 1));
    }
  }
}

// Combines strips of columns, until each row is one repeat long.
View Narrowed(aiv::Call& call, Basic combine, const View& src) {
  const uint32_t lanes = isa::vector::LanesOf(src.type);
  if (src.columns <= lanes) return src;
  const View strip = View::Dense(call.Take(uint64_t{src.rows} * isa::vector::kRepeatBytes),
                                 src.type, src.rows, lanes);
  ConvertStep(strip, src.Columns(0, lanes));
  for (uint32_t done = lanes; done < src.columns; done += lanes) {
    const View part = strip.Columns(0, std::min(lanes, src.columns - done));
    Step(combine, part, part, src.Columns(done, part.columns));
  }
  return strip;
}

}  // namespace

void Reduce(Function function, const Tile& dst, const Tile& src, size_t axis,
            const isa::Operand& scratch) {
  uint32_t outer = 1;
  for (size_t i = 0; i < axis; ++i) outer *= (*src.shape)[i];
  uint32_t length = (*src.shape)[axis];
  const uint32_t inner = dst.count() / outer;
  const auto whole_blocks = [&](uint32_t count) {
    return Bytes(src.type, count) % isa::kBlockBytes == 0;
  };
  const Basic combine = Combining(function);
  if (whole_blocks(inner)) {
    return CombineRows(combine, View::Dense(dst.at, dst.type, outer, inner),
                       View::Dense(src.at, src.type, outer * length, inner), length);
  }
  const UbTensor space(scratch);
  const bool along_rows = inner == 1 && (outer == 1 || whole_blocks(length));
  if (along_rows && isa::vector::types::kFloats.Has(src.type) && combine != Basic::kMul) {
    const aiv::Reduction reduction = combine == Basic::kAdd   ? aiv::Reduction::kSum
                                     : combine == Basic::kMax ? aiv::Reduction::kMax
                                                              : aiv::Reduction::kMin;
    return aiv::ReduceAxis({"reduce", reduction, false, true, outer, length, length}, UbTensor(dst),
                           UbTensor(src), aiv::Temporary::Own(space));
  }
  // No instruction does this, so the terms are picked out one by one.
  aiv::Call call("reduce", aiv::Temporary::Own(space));
  View terms = Flat(src);
  if (along_rows) {
    terms = Narrowed(call, combine, View::Dense(src.at, src.type, outer, length));
    length = terms.columns;
  }
  const View term = View::Dense(call.Take(dst.at.extent), dst.type, 1, dst.count());
  for (uint32_t i = 0; i < length; ++i) {
    Pick(call, i == 0 ? Flat(dst) : term, terms, int64_t{i} * inner, {outer, inner},
         {int64_t{length} * inner, 1});
    if (i != 0) Step(combine, Flat(dst), Flat(dst), term);
  }
}

}  // namespace aicsim::asctile
