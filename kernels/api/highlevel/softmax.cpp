#include "kernels/api/highlevel/softmax.h"

#include <numbers>

#include "kernels/api/highlevel/rows.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::vector::Function;

// The shape comes from the call, or else from the source tensor, or else from the tiling.
AscendC::SoftMaxShapeInfo Resolved(const Call& call, const SoftmaxShape& shape) {
  AscendC::SoftMaxShapeInfo info = shape.given;
  const AscendC::ShapeInfo& tensor = shape.of_source;
  if ((info.srcM == 0 || info.srcK == 0) && tensor.shapeDim != 0) {
    info.srcK = tensor.shape[tensor.shapeDim - 1];
    info.srcM = info.srcK == 0 ? 0 : static_cast<uint32_t>(GetShapeSize(tensor) / info.srcK);
    info.oriSrcK =
        tensor.originalShapeDim == 0 ? 0 : tensor.originalShape[tensor.originalShapeDim - 1];
  }
  if (info.srcM == 0 || info.srcK == 0) info = {shape.tiling.srcM, shape.tiling.srcK};
  if (info.oriSrcK == 0) info.oriSrcK = info.srcK;
  call.Require(info.srcM != 0 && info.srcK != 0,
               "neither softmaxShapeInfo, the source's ShapeInfo nor the tiling gives a shape");
  call.Require(info.oriSrcK <= info.srcK, "oriSrcK may not exceed srcK");
  return info;
}

// What every function here starts from.
struct Rows {
  Rows(const char* name, Tensor buffer, Tensor result, Tensor source, const SoftmaxShape& given)
      : call(name, buffer),
        shape(Resolved(call, given)),
        dst(View::Of(result, shape.srcM, shape.srcK)),
        src(View::Of(source, shape.srcM, shape.srcK)) {
    call.RequireType(src.type);
  }

  void ForEach(const RowNeeds& needs, const std::function<void(RowTile&)>& work) {
    RowTile::ForEach(call, needs, src, work);
  }
  uint32_t type_bytes() const { return Bytes(src.type); }

  // e^(x - max), where the result is to be computed.
  View Exponentials(const RowTile& tile, const View& x, const View& max) const {
    const View y = tile.Workplace(dst, 0);
    Step(kSub, y, x, tile.Spread(max));
    Step(kExp, y, y);
    return y;
  }

  Call call;
  AscendC::SoftMaxShapeInfo shape;
  View dst;
  View src;
};

}  // namespace

void Softmax(Tensor dst, Tensor sum, Tensor max, Tensor src, Tensor buffer,
             const SoftmaxShape& shape, bool logarithm) {
  if (OnCubeCore()) return;
  Rows rows(logarithm ? "LogSoftMax" : "SoftMax", buffer, dst, src, shape);
  rows.ForEach(SoftmaxNeeds(rows.type_bytes(), false), [&](RowTile& tile) {
    const View x = tile.Floats(rows.src, 0);
    const View statistic = tile.Statistic(0);
    tile.Reduce(Reduction::kMax, statistic, x, rows.shape.oriSrcK);
    tile.Store({max, true}, statistic);
    const View y = rows.Exponentials(tile, x, statistic);
    tile.Reduce(Reduction::kSum, statistic, y, rows.shape.oriSrcK);
    tile.Store({sum, true}, statistic);
    Step(kDiv, y, y, tile.Spread(statistic));
    if (logarithm) {
      // The vendor's LogSoftMax takes the logarithm to base 10.
      Step(kLn, y, y);
      Step(kMuls, y, y, std::numbers::log10e_v<float>);
    }
    ConvertStep(tile.Of(rows.dst), y);
  });
}

void SoftmaxFromStatistics(Tensor dst, Tensor sum, Tensor max, Tensor src, Tensor buffer,
                           const SoftmaxShape& shape) {
  if (OnCubeCore()) return;
  Rows rows("SimpleSoftMax", buffer, dst, src, shape);
  rows.ForEach(SoftmaxNeeds(rows.type_bytes(), false), [&](RowTile& tile) {
    const View statistic = tile.Statistic(0);
    tile.Load(statistic, {max, true});
    const View y = rows.Exponentials(tile, tile.Floats(rows.src, 0), statistic);
    tile.Load(statistic, {sum, true});
    Step(kDiv, y, y, tile.Spread(statistic));
    ConvertStep(tile.Of(rows.dst), y);
  });
}

void SoftmaxOnline(Tensor dst, Tensor src, const OnlineStatistics& running, Tensor buffer,
                   const SoftmaxShape& shape) {
  if (OnCubeCore()) return;
  Rows rows("SoftmaxFlashV2", buffer, dst, src, shape);
  const bool blocks = running.in_blocks;
  rows.ForEach(SoftmaxNeeds(rows.type_bytes(), running.updates), [&](RowTile& tile) {
    const View x = tile.Floats(rows.src, 0);
    const View statistic = tile.Statistic(0);
    const View decay = tile.Statistic(1);
    tile.Reduce(Reduction::kMax, statistic, x, rows.shape.oriSrcK);
    if (running.updates) {
      tile.Store({running.block_max, blocks}, statistic);
      tile.Load(decay, {running.old_max, blocks});
      Step(kMax, statistic, statistic, decay);
      Step(kSub, decay, decay, statistic);
      Step(kExp, decay, decay);
      tile.Store({running.decay, blocks}, decay);
    }
    tile.Store({running.max, blocks}, statistic);
    const View y = rows.Exponentials(tile, x, statistic);
    tile.Reduce(Reduction::kSum, statistic, y, rows.shape.oriSrcK);
    if (running.updates) {
      tile.Load(tile.Statistic(2), {running.old_sum, blocks});
      Step(kMulAddDst, statistic, decay, tile.Statistic(2));
    }
    tile.Store({running.sum, blocks}, statistic);
    ConvertStep(tile.Of(rows.dst), y);
  });
}

void SoftmaxGradient(Tensor dst, Tensor grad, Tensor src, Tensor buffer, const SoftmaxShape& shape,
                     bool only_sums) {
  if (OnCubeCore()) return;
  Rows rows("SoftmaxGrad", buffer, dst, src, shape);
  rows.ForEach(SoftmaxGradNeeds(rows.type_bytes()), [&](RowTile& tile) {
    const View x = tile.Floats(rows.src, 1);
    const View gradient = tile.Floats(View::Of(grad, rows.src.rows, rows.src.columns), 2);
    const View work = tile.Matrix(0);
    Step(kMul, work, gradient, x);
    tile.Reduce(Reduction::kSum, tile.Statistic(0), work, rows.shape.oriSrcK);
    if (only_sums) return tile.Store({dst, true}, tile.Statistic(0));
    Step(kSub, work, gradient, tile.Spread(tile.Statistic(0)));
    const View y = tile.Workplace(rows.dst, 0);
    Step(kMul, y, work, x);
    ConvertStep(tile.Of(rows.dst), y);
  });
}

bool FillRowsWithMax(Tensor result, Tensor max, uint32_t max_step, uint32_t from, const Source& to,
                     const AscendC::SoftMaxShapeInfo& shape) {
  if (OnCubeCore()) return false;
  const Call call("AdjustSoftMaxRes", {});
  call.RequireType(result.type);
  call.RequireType(max.type);
  const uint32_t bits = Bits(max.type);
  const uint64_t step = max_step != 0 ? max_step : isa::kBlockBytes * 8 / bits;
  OrderPipes(AscendC::HardEvent::V_S);
  bool found = false;
  for (uint32_t row = 0; row < shape.srcM; ++row) {
    uint32_t value = 0;
    LoadElement(At(max), row * step, bits, &value);
    if (value != (from & UINT32_MAX >> (32 - bits))) continue;
    FillStep(View::Of(result, shape.srcM, shape.srcK).Rows(row, 1), to.bits);
    found = true;
  }
  return found;
}

}  // namespace aicsim::ascendc::vector
