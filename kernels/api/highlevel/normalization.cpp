#include "kernels/api/highlevel/normalization.h"

#include "kernels/api/highlevel/norm_passes.h"
#include "kernels/api/highlevel/rows.h"
#include "kernels/api/highlevel/softmax_tiling.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::vector::Function;

void RequireShape(const Call& call, const NormShape& shape, ElementType type) {
  using namespace isa::vector::types;
  call.RequireType(type, WithRegisters(kFloats, {ElementType::kBf16}));
  call.Require(
      shape.columns != 0 && shape.columns <= shape.padded_columns,
      "the last axis must be at least 1 and at most its padded length; is the tiling set?");
}

// An empty view where the tensor is missing.
View RowOf(Tensor tensor, uint32_t count) {
  return tensor.address != nullptr ? View::Of(tensor, 1, count) : View{};
}

Matrix MatrixOf(const NormShape& shape) { return {shape.rows, shape.padded_columns}; }

// The rules that all forward norms have. `tiled_floats` is where the tiling's last copy ends.
void ApplyRules(Call& call, const Norm& norm, InPlace in_place, ScratchSize scratch,
                uint64_t tiled_floats = 0) {
  RequireShape(call, norm.shape, norm.src.type);
  const View src = Whole(norm.src, norm.shape);
  const View dst = Whole(norm.dst, norm.shape);
  const View gamma = RowOf(norm.gamma, norm.shape.columns);
  const View beta = RowOf(norm.beta, norm.shape.columns);
  for (const View& weights : {gamma, beta}) {
    call.Require(
        weights.columns == 0 || weights.type == src.type || weights.type == ElementType::kF32,
        "gamma and beta must be float, or of the source's type");
    call.Expect(!Overlap(dst, weights), "the result overlaps gamma or beta");
  }
  call.CheckOverlap(dst, src, in_place);
  const View mean = RowOf(norm.mean, src.rows);
  const View variance = RowOf(norm.variance, src.rows);
  const View rstd = RowOf(norm.rstd, src.rows);
  for (const View& statistic : {mean, variance, rstd})
    call.Expect(!Overlap(statistic, src) && !Overlap(statistic, dst),
                "a mean or a variance overlaps the rows");
  if (tiled_floats != 0) scratch.needed = tiled_floats * sizeof(float);
  call.UseScratch(scratch, {dst, src, gamma, beta, mean, variance, rstd});
}

void ExpectBasicBlocks(const Call& call, const NormShape& shape) {
  call.Expect(
      FitsBasicBlocks(shape.rows, shape.padded_columns) &&
          shape.padded_columns < kBasicBlockColumnLimit,
      "isBasicBlock needs an H of a multiple of 64, below 2048, and a B x S of a multiple of 8");
}

// The vendor's loops go by the tiling, and skip what it leaves out.
void SpoilUntiled(Call& call, std::initializer_list<View> results) {
  for (const View& result : results)
    call.Spoil(result, "the result of a norm whose tiling does not cover its rows");
}

}  // namespace

void NormalizeRows(const Norm& norm, Tensor space) {
  if (OnCubeCore()) return;
  Call call(norm.name, Temporary::Own(space));
  RequireShape(call, norm.shape, norm.src.type);
  Normalize(call, norm);
}

void NormalizeRows(Norm norm, const LayerNormTiling& t, const Temporary& temporary,
                   bool basic_block) {
  if (OnCubeCore()) return;
  Call call(norm.name, temporary);
  const bool deep = norm.residual.address != nullptr;
  const bool reuses = call.reuses_source() && norm.src.type == ElementType::kF32;
  const View src = Whole(norm.src, norm.shape);
  const View dst = Whole(norm.dst, norm.shape);
  uint64_t tiled_floats = 0;
  if (Unit().memory_based()) {
    call.Expect(!deep || t.hLength <= AscendC::kMostDeepNormColumns, "H may be at most 2040");
    if (basic_block) ExpectBasicBlocks(call, norm.shape);
    norm.shape.reciprocal = t.lastDimValueBack;
    if (t.loopRound * t.inputRoundSize + t.inputTailSize == src.rows * src.columns &&
        t.lastDimValueBack != 0) {
      tiled_floats = (reuses ? t.secondTmpStartPos : t.thirdTmpStartPos) + t.oneTmpSize;
    } else {
      SpoilUntiled(call, {dst, RowOf(norm.mean, src.rows), RowOf(norm.variance, src.rows)});
    }
  }
  ApplyRules(call, norm, deep && !reuses ? InPlace::kForbiddenButWorks : InPlace::kAllowed,
             LayerNormScratch(MatrixOf(norm.shape), Bytes(src.type), reuses).OnlyInMemory(Unit()),
             tiled_floats);
  if (reuses) call.SpoilReusedSource(src, {dst});
  if (deep || !call.follows_memory_based()) return Normalize(call, norm);
  NormalizeByMatrices(call, norm, t.inputRoundSize / src.columns);
}

void NormalizeRows(Norm norm, const RmsNormTiling& t, const Temporary& temporary,
                   bool basic_block) {
  if (OnCubeCore()) return;
  Call call(norm.name, temporary);
  const uint32_t rows = t.loopRound * t.mainBsLength + t.tailBsLength;
  const bool has_rounds =
      rows != 0 && rows >= norm.shape.rows && t.mainBshLength == t.mainBsLength * t.hLength;
  const bool has_tail = t.tailBsLength == 0 || t.inputTailPos == t.loopRound * t.mainBshLength;
  call.Expect(has_rounds && has_tail,
              "the tiling's loopRound, mainBsLength, mainBshLength, tailBsLength and inputTailPos "
              "do not cover the rows; fill it with GetRmsNormTilingInfo");
  call.Expect(t.reciprocalOfHLength != 0, "the tiling's reciprocalOfHLength is 0");
  if (has_rounds) norm.shape.rows = rows;
  norm.shape.reciprocal = t.reciprocalOfHLength;
  const uint32_t size = Bytes(norm.src.type);
  uint64_t tiled_floats = t.mainBsLength;
  if (Unit().memory_based() && has_rounds) {
    call.Expect(t.mainBsLengthAlign >= t.mainBsLength && t.mainBsLengthAlign % 8 == 0,
                "the tiling's mainBsLengthAlign must be mainBsLength, rounded up to 8");
    call.Expect(t.tailBshLength == t.tailBsLength * t.hLength,
                "the tiling's tailBshLength must be tailBsLength x hLength");
    if (basic_block) ExpectBasicBlocks(call, norm.shape);
    tiled_floats = t.mainBsLengthAlign + uint64_t{t.mainBshLength} * (sizeof(float) / size);
  }
  ApplyRules(call, norm, InPlace::kAllowed, RmsNormScratch(MatrixOf(norm.shape), size),
             tiled_floats);
  if (!call.follows_memory_based()) return Normalize(call, norm);
  NormalizeByRms(call, norm, t.mainBsLength, basic_block);
}

void NormalizeRows(const Norm& norm, const LayerNormSeparateTiling& t,
                   const AscendC::LayerNormConfig& config, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call(norm.name, temporary);
  const bool in_rounds = Unit().memory_based();
  call.Require(!config.isOnlyOutput, "isOnlyOutput must be false");
  call.Require(config.isOutputRstd || !in_rounds, "isOutputRstd must be true on this architecture");
  call.Expect(t.rLength == norm.shape.columns && (!in_rounds || t.loopRound != 0),
              "the tiling is not for this rLength; fill it with GetLayerNormNDTilingInfo");
  const Matrix matrix = {norm.shape.rows, norm.shape.columns};
  ApplyRules(call, norm, InPlace::kForbiddenButWorks,
             SeparateNormScratch(Unit(), matrix, Bytes(norm.src.type), config.isOutputRstd),
             in_rounds ? t.secondTmpStartPos + t.oneTmpSize : 0);
  if (!call.follows_memory_based()) return Normalize(call, norm);
  NormalizeInTwoPasses(call, norm, t.meanVarRoundSize);
}

void NormalizeRows(const Norm& norm, const AscendC::NormalizeConfig& config,
                   const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call(norm.name, temporary);
  call.Require(!config.isOnlyOutput, "isOnlyOutput must be false");
  call.Require(config.reducePattern == AscendC::ReducePattern::AR, "reducePattern must be AR");
  call.Require(config.aLength == -1 || static_cast<uint32_t>(config.aLength) == norm.shape.rows,
               "the config's aLength must be -1, or that of the parameters");
  call.Require(config.aLength != 1 || !Unit().memory_based(),
               "the config's aLength may not be 1 on this architecture");
  const Tensor weights = norm.gamma.address != nullptr ? norm.gamma : norm.beta;
  const uint32_t weight_size = weights.address != nullptr ? Bytes(weights.type) : sizeof(float);
  ApplyRules(call, norm, InPlace::kForbiddenButWorks,
             NormalizeScratch(Unit(), MatrixOf(norm.shape), Bytes(norm.src.type), weight_size));
  call.follows_memory_based() ? NormalizeByScalars(call, norm) : Normalize(call, norm);
}

// With n = (x - mean) * rstd and g = dy * gamma: dx = (g - mean(g) - n * mean(g * n)) * rstd.
void NormGradient(const NormGrad& grad, const LayerNormGradTiling& t,
                  const AscendC::LayerNormGradShapeInfo& info, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("LayerNormGrad", temporary);
  const uint32_t padded = grad.shape.padded_columns;
  RequireShape(call, grad.shape, grad.x.type);
  const auto whole = [&](Tensor tensor) { return Whole(tensor, grad.shape); };
  const View dx = whole(grad.dx);
  const View normalized = whole(grad.normalized);
  const bool reuses = call.reuses_source() && dx.type == ElementType::kF32;
  call.Require(info.dataFormat == AscendC::DataFormat::ND, "dataFormat must be ND");
  if (Unit().memory_based() &&
      (t.loopNum * t.oneCalSize + t.tailSize != dx.rows * padded || t.lastDimValueBack == 0))
    SpoilUntiled(call, {dx, normalized});
  call.UseScratch(NormGradScratch(Unit(), MatrixOf(grad.shape), Bytes(dx.type), reuses),
                  {dx, normalized, whole(grad.x), whole(grad.dy)});
  for (const Tensor source : {grad.x, grad.dy}) {
    if (reuses) call.SpoilReusedSource(whole(source), {dx, normalized});
  }
  RowTile::ForEach(call, kNormGradNeeds, whole(grad.x), [&](RowTile& tile) {
    const View normal = tile.Matrix(0);
    const View scaled = tile.Matrix(1);
    const View work = tile.Matrix(2);
    const View mean = tile.Statistic(0);
    const View rstd = tile.Statistic(1);
    const View projection = tile.Statistic(2);
    tile.Load(rstd, {grad.variance});
    Invert(rstd, mean, grad.epsilon);
    tile.Load(mean, {grad.mean});
    const View x = tile.Floats(whole(grad.x), 0);
    Step(kSub, normal, x, tile.Spread(mean));
    Step(kMul, normal, normal, tile.Spread(rstd));
    const View dy = tile.Floats(whole(grad.dy), 1);
    Step(kMul, scaled, dy, tile.Weights(grad.gamma, padded, 2));
    Step(kMul, work, scaled, normal);
    Average(tile, projection, work, grad.shape);
    Average(tile, mean, scaled, grad.shape);
    Step(kSub, scaled, scaled, tile.Spread(mean));
    Step(kMul, work, normal, tile.Spread(projection));
    Step(kSub, scaled, scaled, work);
    Step(kMul, scaled, scaled, tile.Spread(rstd));
    ConvertStep(tile.Of(dx), scaled);
    ConvertStep(tile.Of(normalized), normal);
  });
}

void NormWeightGradients(Tensor d_gamma, Tensor d_beta, Tensor normalized, Tensor dy,
                         const LayerNormGradBetaTiling& t, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("LayerNormGradBeta", temporary);
  const NormShape shape = ShapeOf(t);
  RequireShape(call, shape, dy.type);
  const uint32_t columns = shape.padded_columns;
  const View gamma_result = RowOf(d_gamma, columns);
  const View beta_result = RowOf(d_beta, columns);
  if (Unit().memory_based() && t.loopRound * t.oneCalSize + t.inputTailSize != shape.rows * columns)
    SpoilUntiled(call, {gamma_result, beta_result});
  const bool reuses = call.reuses_source() && dy.type == ElementType::kF32;
  const ScratchSize scratch = NormGradBetaScratch(MatrixOf(shape), Bytes(dy.type));
  const uint64_t tiled = (uint64_t{t.resForGammaTmpTensorPos} + t.oneCalSize) * sizeof(float);
  call.UseScratch(scratch.Needing(reuses ? 0 : tiled).OnlyInMemory(Unit()),
                  {gamma_result, beta_result, Whole(normalized, shape), Whole(dy, shape)});
  // The manual names inputDy, but the vendor's code overwrites this.
  if (reuses) call.SpoilReusedSource(Whole(normalized, shape), {gamma_result, beta_result});
  const auto total = [&] {
    const View sum =
        View::Dense(call.Take(RowNeeds::MatrixRowBytes(columns)), ElementType::kF32, 1, columns);
    FillStep(sum, 0);
    return sum;
  };
  const View gamma_sum = total();
  const View beta_sum = total();
  const View gradient = View::Of(dy, shape.rows, columns);
  RowTile::ForEach(call, NormNeeds(Bytes(dy.type)), gradient, [&](RowTile& tile) {
    const View floats = tile.Floats(gradient, 1);
    Step(kMul, tile.Matrix(0), floats, tile.Floats(View::Of(normalized, shape.rows, columns), 0));
    AccumulateStep(kAdd, gamma_sum, tile.Matrix(0));
    AccumulateStep(kAdd, beta_sum, floats);
  });
  ConvertStep(gamma_result, gamma_sum);
  ConvertStep(beta_result, beta_sum);
}

}  // namespace aicsim::ascendc::vector
