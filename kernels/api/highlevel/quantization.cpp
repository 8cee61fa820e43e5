#include "kernels/api/highlevel/quantization.h"

#include "isa/arithmetic.h"
#include "kernels/api/highlevel/formula.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;

// Multiplies by a factor, or adds it. One that is a tensor holds a row for each `group` rows.
Value Combine(Function function, Value x, const Factor& factor, uint32_t columns,
              uint32_t group = UINT32_MAX) {
  if (factor.tensor.address == nullptr)
    return Apply(function == Function::kMul ? Function::kMuls : Function::kAdds, std::move(x),
                 factor.scalar);
  Chunk& chunk = x.chunk();
  const View row = View::Of(factor.tensor, 1, columns).Rows(chunk.row() / group, 1).Repeated(1);
  Value values = Converted(x.view().type, chunk.Load(row));
  return Apply(function, std::move(x), std::move(values));
}

}  // namespace

// The vendor's version computes in half, whatever the source's type.
void Quantize(Tensor dst, Tensor src, const Factor& scale, const Factor& offset, uint32_t channels,
              uint32_t count, Tensor buffer) {
  if (OnCubeCore() || count == 0) return;
  Call call("AscendQuant", buffer);
  call.RequireType(src.type);
  call.Require(channels != 0 && count % channels == 0, "calCount must be a multiple of scaleCount");
  const View to = View::Of(dst, count / channels, channels);
  const View from = View::Of(src, to.rows, channels);
  call.RequireAlignedRows(to);
  Chunk::ForEach(call, to.rows, channels, [&](Chunk& chunk) {
    Value scaled = Combine(Function::kMul, Converted(kF16, chunk.Load(from)), scale, channels);
    chunk.Store(to, Combine(Function::kAdd, std::move(scaled), offset, channels));
  });
}

void Dequantize(Tensor dst, Tensor src, const Factor& scale, AscendC::DequantParams shape,
                bool splits_single_row, Tensor buffer) {
  if (OnCubeCore()) return;
  Call call("AscendDequant", buffer);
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
  if (dst.type == kF32 && scale.tensor.address != nullptr && scale.tensor.type == kF32) {
    // The result is its own workplace, so all rows go at once.
    const View floats = to.Columns(0, shape.calCount);
    ConvertStep(floats, from.Columns(0, shape.calCount));
    Step(Function::kMul, floats, floats,
         View::Of(scale.tensor, 1, shape.calCount).Repeated(shape.m));
    return;
  }
  Chunk::ForEach(call, shape.m, shape.calCount, [&](Chunk& chunk) {
    Value x = chunk.LoadFloats(from);
    if (scale.tensor.type != kU64)
      return chunk.Store(to, Combine(Function::kMul, std::move(x), scale, shape.calCount));
    // The low half of each word is a float.
    Value scales = chunk.Gather(View::Of(scale.tensor).As(kF32), chunk.Columns() * 2);
    chunk.Store(to, std::move(x) * std::move(scales));
  });
}

void AntiQuantize(Tensor dst, Tensor src, const Factor& offset, const Factor& scale, uint32_t k,
                  bool transposed, const AscendC::AntiQuantShapeInfo& given, Tensor buffer) {
  if (OnCubeCore()) return;
  Call call("AscendAntiQuant", buffer);
  call.RequireType(dst.type, {kF16, kBf16});
  call.RequireType(src.type, {kI8, kI4});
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
  const ElementType working = dst.type == kF16 ? kF16 : kF32;
  Chunk::ForEach(call, rows, from.columns, [&](Chunk& chunk) {
    Value x = Converted(working, chunk.Load(from));
    for (const auto& [function, factor] :
         {std::pair(Function::kAdd, &offset), {Function::kMul, &scale}}) {
      if (transposed && factor->tensor.address != nullptr) {
        Value values =
            chunk.Gather(View::Of(factor->tensor), Quotient(chunk.Columns(), k / groups));
        x = Apply(function, std::move(x), Converted(working, std::move(values)));
      } else {
        x = Combine(function, std::move(x), *factor, from.columns, k / groups);
      }
    }
    chunk.Store(to, std::move(x));
  });
}

}  // namespace aicsim::ascendc::vector
