#include "kernels/api/highlevel/softmax.h"

#include <algorithm>
#include <numbers>
#include <optional>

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
  Rows(const char* name, const Temporary& temporary, Tensor result, Tensor source,
       const SoftmaxShape& given)
      : call(name, temporary),
        shape(Resolved(call, given)),
        dst(View::Of(result, shape.srcM, shape.srcK)),
        src(View::Of(source, shape.srcM, shape.srcK)),
        tiling(given.tiling) {
    call.RequireType(src.type);
    call.RequireAlignedRows(src);
    if (call.follows_memory_based()) ApplyOptions(given);
  }

  // A config's constant shape, or else isBasicBlock, overrides the length of a row.
  void ApplyOptions(const SoftmaxShape& given) {
    const AscendC::SoftmaxConfig& config = given.config;
    if (config.oriSrcM != 0 && config.oriSrcK != 0 &&
        config.mode == AscendC::SoftmaxMode::SOFTMAX_NORMAL) {
      const bool fits = RoundUp(config.oriSrcK, 8) == shape.srcK ||
                        RoundUp(config.oriSrcK, isa::kBlockBytes / type_bytes()) == shape.srcK;
      call.Require(fits, "srcK must be the config's oriSrcK, padded to 32 bytes");
      shape.oriSrcK = config.oriSrcK;
      basic_block = FitsBasicBlocks(config.oriSrcM, config.oriSrcK) &&
                    config.oriSrcK < kBasicBlockColumnLimit;
    } else if (given.basic_block) {
      basic_block = true;
      call.Expect(shape.srcK % kBasicBlockColumns == 0 && shape.srcK < kBasicBlockColumnLimit &&
                      shape.srcM % kBasicBlockRows == 0,
                  "isBasicBlock needs rows of a multiple of 64 elements, below 2048, and a "
                  "multiple of 8 rows");
      call.Expect(shape.oriSrcK == shape.srcK,
                  "isBasicBlock takes the padding for data, so oriSrcK must equal srcK");
    }
  }

  // The vendor's versions make a tiling of their own, unless the given one is for this shape.
  bool FollowsTiling() const { return tiling.srcM == shape.srcM && tiling.srcK == shape.srcK; }

  // A memory-based unit takes `row_bytes` for each row that it works on at once. A register-based
  // one takes `whole_bytes`.
  void UseScratch(ScratchSize size, uint64_t row_bytes, uint64_t whole_bytes, const View& result) {
    size.needed = std::min(whole_bytes, size.least);
    if (call.follows_memory_based()) {
      const uint32_t at_once = FollowsTiling() ? tiling.splitM : 1;
      call.Expect(!FollowsTiling() || (at_once != 0 && tiling.splitSize == at_once * shape.srcK &&
                                       tiling.rangeM * at_once + tiling.tailM == shape.srcM),
                  "the tiling's splitM, splitSize, rangeM and tailM do not cover the rows; give "
                  "the tiling function at least the query's minimum");
      size.needed = std::max(at_once, 1U) * row_bytes;
    }
    call.UseScratch(size, {result, src});
    if (!call.follows_memory_based()) return;
    rows_at_once = row_bytes == 0    ? shape.srcM
                   : FollowsTiling() ? tiling.splitM
                                     : RowsAtOnce(call.scratch_bytes() / row_bytes, shape.srcM);
  }
  void UseSoftmaxScratch(const ScratchSize& size) {
    const uint64_t copy = src.type == ElementType::kF32 ? 0 : uint64_t{shape.srcM} * shape.srcK;
    UseScratch(size, FlashRowBytes(shape.srcK, type_bytes(), sizeof(float), true),
               (copy + shape.srcM) * sizeof(float), dst);
  }
  ScratchSize PlainScratch() const { return SoftmaxScratch(Unit(), matrix(), type_bytes()); }
  Matrix matrix() const { return {shape.srcM, shape.srcK}; }

  // A memory-based unit keeps statistics as wide as a block of `like`, if that is given.
  void ForEach(uint32_t matrices, uint32_t statistics, std::optional<ElementType> like,
               const std::function<void(RowTile&)>& work) {
    in_blocks = like && call.follows_memory_based();
    const RowNeeds needs = in_blocks
                               ? RowNeeds{matrices, statistics + 1,
                                          static_cast<uint32_t>(isa::kBlockBytes / Bytes(*like))}
                               : RowNeeds{matrices, statistics};
    RowTile::ForEach(call, needs, src, work, rows_at_once);
  }
  uint32_t type_bytes() const { return Bytes(src.type); }
  uint32_t copies() const { return Copies(type_bytes()); }

  Folding folding() const {
    if (!call.follows_memory_based()) return Folding::kCheapest;
    return basic_block ? Folding::kStrips : Folding::kStripsOrBlocks;
  }

  // How a row meets its statistic.
  Manner sweep() const {
    constexpr uint32_t kLeastSweptByRow = 192;
    if (!in_blocks) return {};
    if (basic_block) return {Sweep::kStrip};
    return {shape.srcK < kLeastSweptByRow ? Sweep::kBlockColumn : Sweep::kRow};
  }

  // e^(x - max), where the result is to be computed.
  View Exponentials(const RowTile& tile, const View& x, const View& max) const {
    const View y = tile.Workplace(dst, 0);
    Step(kSub, y, x, tile.Spread(max), sweep());
    Step(kExp, y, y);
    return y;
  }

  Call call;
  AscendC::SoftMaxShapeInfo shape;
  View dst;
  View src;
  const SoftMaxTiling& tiling;
  bool basic_block = false;
  bool in_blocks = false;  // Statistics fill blocks while the work goes on.
  uint32_t rows_at_once = 0;
};

void UpdateOnline(Rows& rows, const OnlineStatistics& running, bool normalizes) {
  const bool blocks = running.in_blocks;
  const auto like = blocks ? std::optional(running.sum.type) : std::nullopt;
  // Basic blocks of such rows are reduced block by block, as long rows are.
  const Folding folding = rows.basic_block && rows.shape.srcK % kLeastFoldedByBlocks == 0
                              ? Folding::kBlocks
                              : rows.folding();
  rows.ForEach(rows.copies(), running.updates ? 3 : 1, like, [&](RowTile& tile) {
    const RowValues max_home = {running.max, blocks};
    const RowValues sum_home = {running.sum, blocks};
    const View x = tile.Floats(rows.src, 0);
    // An update may write its statistics over the old ones, which it must read first.
    const View max = running.updates ? tile.Statistic(0) : tile.Statistic(0, max_home);
    const View sum = running.updates ? tile.Statistic(0) : tile.Statistic(0, sum_home);
    const View decay = tile.Statistic(1);
    tile.Reduce(Reduction::kMax, max, x, rows.shape.oriSrcK, folding);
    if (running.updates) {
      tile.Store({running.block_max, blocks}, max);
      const View old_max = tile.Read(1, {running.old_max, blocks});
      Step(kMax, max, max, old_max);
      Step(kSub, decay, old_max, max);
      Step(kExp, decay, decay, Manner{.waits = rows.basic_block});
    }
    tile.Store(max_home, max, {.waits = rows.basic_block});
    const View y = rows.Exponentials(tile, x, max);
    if (!normalizes) ConvertStep(tile.Of(rows.dst), y, {.waits = !running.updates});
    tile.Reduce(Reduction::kSum, sum, y, rows.shape.oriSrcK, folding);
    View total = sum;
    if (running.updates) {
      const View carried = tile.Statistic(2);
      if (!normalizes) tile.Store({running.decay, blocks}, decay, {.waits = rows.copies() != 0});
      Step(kMul, carried, decay, tile.Read(2, {running.old_sum, blocks}));
      total = tile.Statistic(0, sum_home);
      Step(kAdd, total, sum, carried);
      if (normalizes) {
        Step(kDiv, carried, carried, total);
        tile.Store({running.decay, blocks}, carried);
      }
    }
    tile.Store(sum_home, total);
    if (!normalizes) return;
    Step(kDiv, y, y, tile.Spread(total), rows.sweep());
    ConvertStep(tile.Of(rows.dst), y);
  });
}

constexpr uint32_t kMeanParts = 8;

// Moves each eighth of a row by `gain` times its mean's distance from the row's, which goes to
// `mean`. As in the manual, the columns past 512 count towards the eighths block by block.
void LevelParts(const RowTile& tile, const View& x, const View& mean, const View& parts,
                const View& spare_row, float gain) {
  const uint32_t length = x.columns / kMeanParts;
  const auto by_parts = [&](const View& row) {
    return View::Dense(row.at, ElementType::kF32, kMeanParts, length);
  };
  CondenseStep(Reduction::kSum, isa::vector::Group::kBlock, parts.at,
               FoldRows(Reduction::kSum, x, tile.Sums(), Folding::kBlocks));
  Step(kMuls, parts, parts, 1 / static_cast<float>(length));
  tile.Reduce(Reduction::kSum, mean, View::Dense(parts.at, parts.type, x.rows, kMeanParts),
              kMeanParts, Folding::kStripsOrBlocks);
  Step(kMuls, mean, mean, 1.0f / kMeanParts);
  Step(kSub, parts, mean, parts);
  Step(kMuls, parts, parts, gain);
  for (uint32_t row = 0; row < x.rows; ++row) {
    Step(kCopy, by_parts(spare_row),
         SpreadStep(tile.Sums().at, parts.Columns(row * kMeanParts, kMeanParts)));
    Step(kSub, x.Rows(row, 1), x.Rows(row, 1), spare_row);
  }
}

}  // namespace

void Softmax(Tensor dst, Tensor sum, Tensor max, Tensor src, const Temporary& temporary,
             const SoftmaxShape& shape, bool logarithm) {
  if (OnCubeCore()) return;
  Rows rows(logarithm ? "LogSoftMax" : "SoftMax", temporary, dst, src, shape);
  rows.call.CheckOverlap(rows.dst, rows.src,
                         logarithm ? InPlace::kForbiddenButWorks : InPlace::kAllowed);
  if (!logarithm || Unit().memory_based()) rows.UseSoftmaxScratch(rows.PlainScratch());
  if (src.type == ElementType::kF32 && Unit().memory_based())
    rows.call.SpoilReusedSource(rows.src, {rows.dst});
  const ElementType statistic_type = sum.address != nullptr ? sum.type : src.type;
  rows.ForEach(rows.copies(), 1, statistic_type, [&](RowTile& tile) {
    const auto reduce = [&](Reduction reduction, const View& matrix, Tensor home) {
      const View statistic = tile.Statistic(0, {home, true});
      tile.Reduce(reduction, statistic, matrix, rows.shape.oriSrcK, rows.folding());
      tile.Store({home, true}, statistic);
      return statistic;
    };
    const View x = tile.Floats(rows.src, 0);
    const View y = rows.Exponentials(tile, x, reduce(Reduction::kMax, x, max));
    Step(kDiv, y, y, tile.Spread(reduce(Reduction::kSum, y, sum)), rows.sweep());
    if (logarithm) {
      // The vendor's LogSoftMax takes the logarithm to base 10.
      Step(kLn, y, y);
      Step(kMuls, y, y, std::numbers::log10e_v<float>);
    }
    ConvertStep(tile.Of(rows.dst), y);
  });
}

void SoftmaxFromStatistics(Tensor dst, Tensor sum, Tensor max, Tensor src,
                           const Temporary& temporary, const SoftmaxShape& shape) {
  if (OnCubeCore()) return;
  Rows rows("SimpleSoftMax", temporary, dst, src, shape);
  rows.call.CheckOverlap(rows.dst, rows.src, InPlace::kAllowed);
  rows.UseScratch(rows.PlainScratch(),
                  src.type == ElementType::kF32 ? 0 : rows.shape.srcK * sizeof(float), 0, rows.dst);
  rows.ForEach(rows.copies(), 2, max.type, [&](RowTile& tile) {
    const View maxima = tile.Read(0, {max, true}, kNoWait);
    const View sums = tile.Read(1, {sum, true}, kNoWait);
    const View x = tile.Floats(rows.src, 0, kNoWait);
    AwaitSteps();
    const View y = rows.Exponentials(tile, x, maxima);
    Step(kDiv, y, y, tile.Spread(sums), rows.sweep());
    ConvertStep(tile.Of(rows.dst), y);
  });
}

void SoftmaxOnline(Tensor dst, Tensor src, const OnlineStatistics& running,
                   const Temporary& temporary, const SoftmaxShape& shape) {
  if (OnCubeCore()) return;
  Rows rows("SoftmaxFlashV2", temporary, dst, src, shape);
  const bool blocks = running.in_blocks;
  const bool gives_block_max = running.block_max.address != nullptr;
  rows.call.Require(!gives_block_max || !blocks,
                    "the form with outReduceMax needs SOFTMAX_OUTPUT_WITHOUT_BRC");
  rows.call.Expect(shape.config.isCheckTiling || rows.FollowsTiling(),
                   "without isCheckTiling, the tiling must be for this shape");
  rows.call.CheckOverlap(rows.dst, rows.src, InPlace::kAllowed);
  // Kernels give both of their calls the space of the one that updates.
  const FlashForm form = {rows.type_bytes(), static_cast<uint32_t>(Bytes(running.sum.type)), true,
                          shape.basic_block, !blocks};
  rows.UseSoftmaxScratch(FlashScratch(Unit(), rows.matrix(), form));
  UpdateOnline(rows, running, false);
}

void SoftmaxOnlineNormalized(Tensor dst, Tensor src, const OnlineStatistics& running,
                             const Temporary& temporary, const SoftmaxShape& shape) {
  if (OnCubeCore()) return;
  Rows rows("SoftmaxFlash", temporary, dst, src, shape);
  rows.call.CheckOverlap(rows.dst, rows.src, InPlace::kAllowed);
  const ScratchSize scratch =
      NormalizedFlashScratch(Unit(), rows.matrix(), rows.type_bytes(), running.updates);
  rows.UseScratch(scratch,
                  NormalizedFlashRowBytes(rows.shape.srcK, rows.type_bytes(), running.updates),
                  scratch.least, rows.dst);
  UpdateOnline(rows, running, true);
}

void SoftmaxOnlineShifted(Tensor dst, Tensor src, const OnlineStatistics& running, Tensor mean_home,
                          Tensor old_mean_home, const AscendC::SoftMaxParams& params,
                          const Temporary& temporary, const SoftmaxShape& shape) {
  if (OnCubeCore()) return;
  Rows rows("SoftmaxFlashV3", temporary, dst, src, shape);
  Call& call = rows.call;
  const uint32_t columns = rows.shape.oriSrcK;
  call.RequireType(src.type, {ElementType::kF16});
  call.RequireType(mean_home.type, {ElementType::kF32});
  call.Require(columns >= kLeastFoldedByBlocks && columns % kBasicBlockColumns == 0,
               "oriSrcK must be a multiple of 64, and at least 512");
  call.Require(params.splitMeanCnt == kMeanParts, "splitMeanCnt must be 8");
  call.Require(params.loopCnt != 0, "loopCnt counts from 1");
  call.CheckOverlap(rows.dst, rows.src, InPlace::kAllowed);
  const ScratchSize scratch = ShiftedFlashScratch(Unit(), rows.matrix(), running.updates);
  rows.UseScratch(scratch, ShiftedFlashRowBytes(rows.shape.srcK), scratch.least, rows.dst);
  const float gain = params.alpha / (1 - params.alpha);
  const auto calls = static_cast<float>(params.loopCnt);
  const View spare_row = call.TakeFloats(1, columns);
  rows.in_blocks = true;
  const auto work = [&](RowTile& tile) {
    const View x = tile.Floats(rows.src, 0);
    const View shift = tile.Statistic(0);
    const View mean = tile.Statistic(1);
    const View max = tile.Statistic(2);
    const View decay = tile.Statistic(3);
    const View sum = tile.Statistic(4);
    LevelParts(tile, x.Columns(0, columns), shift, sum, spare_row, gain);
    // From here on, `shift` is what takes these scores to the running mean.
    if (running.updates) {
      const View old_mean = tile.Read(3, {old_mean_home, true});
      Step(kMuls, mean, old_mean, calls - 1);
      Step(kAdd, mean, mean, shift);
      Step(kMuls, mean, mean, 1 / calls);
      Step(kSub, decay, old_mean, mean);
      Step(kMuls, decay, decay, gain);
      Step(kAdd, decay, decay, tile.Read(4, {running.old_max, true}));
    } else {
      ConvertStep(mean, shift);
    }
    tile.Store({mean_home, true}, mean);
    Step(kSub, shift, shift, mean);
    Step(kMuls, shift, shift, gain);
    tile.Reduce(Reduction::kMax, max, x, columns, rows.folding());
    Step(kAdd, max, max, shift);
    if (running.updates) Step(kMax, max, max, decay);
    tile.Store({running.max, true}, max);
    Step(kSub, shift, max, shift);
    const View y = rows.Exponentials(tile, x, shift);
    ConvertStep(tile.Of(rows.dst), y);
    tile.Reduce(Reduction::kSum, sum, y, columns, rows.folding());
    if (running.updates) {
      Step(kSub, decay, decay, max);
      Step(kExp, decay, decay);
      tile.Store({running.decay, true}, decay);
      Step(kMul, decay, decay, tile.Read(0, {running.old_sum, true}));
      Step(kAdd, sum, sum, decay);
    }
    tile.Store({running.sum, true}, sum);
  };
  RowTile::ForEach(call, {1, 6, kMeanParts}, rows.src, work, rows.rows_at_once);
}

void SoftmaxGradient(Tensor dst, Tensor grad, Tensor src, const Temporary& temporary,
                     const SoftmaxShape& shape, bool only_sums) {
  if (OnCubeCore()) return;
  Rows rows("SoftmaxGrad", temporary, dst, src, shape);
  const uint32_t size = rows.type_bytes();
  const ScratchSize scratch = SoftmaxGradScratch(Unit(), rows.matrix(), size, only_sums);
  rows.UseScratch(scratch, SoftmaxGradRowBytes(rows.shape.srcK, size, only_sums), scratch.least,
                  only_sums ? View::Of(dst, rows.shape.srcM, isa::kBlockBytes / size) : rows.dst);
  Folding folding = rows.folding();
  if (folding == Folding::kStripsOrBlocks) folding = Folding::kBlocksOfEachStrip;
  rows.ForEach(1 + 2 * rows.copies(), 1, src.type, [&](RowTile& tile) {
    const View x = tile.Floats(rows.src, 1, kNoWait);
    const View gradient = tile.Floats(View::Of(grad, rows.src.rows, rows.src.columns), 2);
    const View work = tile.Matrix(0);
    const View sums = only_sums ? tile.Statistic(0, {dst, true}) : tile.Statistic(0);
    Step(kMul, work, gradient, x);
    tile.Reduce(Reduction::kSum, sums, work, rows.shape.oriSrcK, folding);
    if (only_sums) return tile.Store({dst, true}, sums);
    View spread = tile.Spread(sums);
    if (rows.in_blocks) {
      Step(kCopy, work, spread, Manner{Sweep::kBlockColumn});
      spread = work;
    }
    Step(kSub, work, gradient, spread);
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
