#include "kernels/api/highlevel/permute.h"

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/vector/transpose.h"
#include "kernels/api/ascendc/vector/transpose.h"
#include "kernels/api/highlevel/call.h"
#include "kernels/api/highlevel/rearrange.h"

namespace aicsim::ascendc::vector {
namespace {

using enum AscendC::TransposeType;

// A fractal's side.
constexpr uint32_t kSide = 16;

// Only bits are moved, and every instruction here takes these two types.
Tensor AsFloats(Tensor tensor) {
  tensor.type = Bits(tensor.type) == 16 ? ElementType::kF16 : ElementType::kF32;
  return tensor;
}

View Scratch(Call& call, ElementType type, uint32_t rows, uint32_t columns) {
  return View::Dense(call.Take(Bytes(type, uint64_t{rows} * columns)), type, rows, columns);
}

// The vendor's versions list 32 addresses for each instruction, which takes most of their time.
void SpendOnAddressLists(uint64_t instructions) {
  constexpr uint64_t kOperationsPerAddress = 10;
  core::SpendOperations(instructions * 2 * kSide * kOperationsPerAddress);
}

// An instruction turns sixteen blocks.
uint64_t TurnsOf(const View& matrix) {
  return Bytes(matrix.type, uint64_t{matrix.rows} * matrix.columns) / isa::kBlockBytes / kSide;
}

// `src` is `batches` dense matrices of equal height.
void TransposeStep(const isa::Operand& dst, const View& src, uint32_t batches = 1) {
  core::Issue(isa::vector::Transpose{src.type, false, batches, src.rows / batches, src.columns, dst,
                                     src.at});
  AwaitSteps();
}

// Each instruction turns sixteen rows. Kernels often fill this tiling themselves.
void TransposeMatrix(const Call& call, Tensor dst, Tensor src, const ConfusionTransposeTiling& t) {
  const uint32_t height = t.param1;
  const uint32_t width = t.param2;
  const uint32_t bands = t.param3;
  const uint32_t repeats = t.param5;
  call.Require(t.param0 == isa::kBlockBytes / Bytes(src.type),
               "the tiling is not for this type; fill it with GetTransposeTilingInfo");
  call.Require(repeats <= isa::vector::kMaxRepeats, "a row may have at most 255 blocks");
  const View from = View::Of(src, height, width);
  const View to = View::Of(dst, width, height);
  call.RequireAlignedRows(from);
  call.RequireAlignedRows(to);
  call.Advise(height % kSide == 0,
              "the height is no multiple of 16, so its last rows are left out");
  AscendC::TransDataTo5HDParams params;
  params.repeatTimes = repeats;
  params.dstRepStride = repeats > 1 ? t.param4 : 0;
  params.srcRepStride = repeats > 1 ? 1 : 0;
  const uint32_t blocks_per_row = kSide / t.param0;
  for (uint32_t band = 0; band < bands; ++band) {
    uint64_t targets[kSide];
    uint64_t sources[kSide];
    for (uint32_t i = 0; i < kSide; ++i) {
      const uint32_t column = band * kSide + i % blocks_per_row * t.param0;
      targets[i] = to.Rows(i / blocks_per_row, 1).Columns(column, 1).at.address;
      sources[i] = from.Rows(band * kSide + i, 1).at.address;
    }
    SpendOnAddressLists(1);
    TransposeBlocks(src.type, targets, sources, params);
  }
}

// [B, A1, A2, A3] in NZ becomes [B, A2, A1, A3]. Rows of a fractal move whole.
void SwapMiddleAxes(Call& call, Tensor dst, Tensor src, bool to_nz,
                    const ConfusionTransposeTiling& t) {
  const uint32_t batches = t.param1;
  const uint32_t a1 = t.param2;
  const uint32_t a3 = t.param3;
  const uint32_t a2 = t.param4;
  const View from = View::Of(src, batches * a1 * a3 / kSide * a2, kSide);
  const View to = View::Of(dst, batches * a2, a1 * a3);
  call.CheckOverlap(to, from, InPlace::kBreaks);
  call.UseScratch(TransposeScratch(Bytes(src.type), a2), {to, from});
  uint32_t strip = 0;
  for (uint32_t batch = 0; batch < batches; ++batch) {
    for (uint32_t i = 0; i < a1; ++i) {
      for (uint32_t column = 0; column < a3; column += kSide) {
        SpendOnAddressLists(2 * TurnsOf(from.Rows(0, a2)));
        const uint32_t place = to_nz ? column * a1 + i * kSide : i * a3 + column;
        ConvertStep(to.Rows(batch * a2, a2).Columns(place, kSide), from.Rows(strip++ * a2, a2),
                    kNoWait);
      }
    }
  }
}

// [B, S, H] is cut into [B, N, S, H / N], or put together from it. A head need not start at a
// block, so it moves as rows of the transpose.
void MoveHeads(Call& call, Tensor dst, Tensor src, AscendC::TransposeType type,
               const ConfusionTransposeTiling& t) {
  const uint32_t batches = t.param1;
  const uint32_t heads = t.param2;
  const uint32_t head = t.param3;
  const uint32_t s = kSide * (type == TRANSPOSE_NZ2NZ_012_WITH_N ? t.param7 : t.param6);
  const bool cuts = type == TRANSPOSE_NZ2NZ_012_WITH_N || type == TRANSPOSE_NZ2ND_012_WITH_N;
  const bool to_nz = type == TRANSPOSE_NZ2NZ_012_WITH_N || type == TRANSPOSE_NZ2NZ_012_WITHOUT_N;
  const uint32_t padded_head = RoundUp(head, kSide);
  const uint32_t joined = RoundUp(heads * head, kSide);
  const uint32_t from_columns = cuts ? joined : heads * padded_head;
  const uint32_t to_columns = cuts ? heads * padded_head : joined;
  const View from = View::Of(src, batches, from_columns * s);
  const View to = View::Of(dst, batches, to_columns * s);
  call.CheckOverlap(to, from, InPlace::kBreaks);
  call.UseScratch(TransposeScratch(Bytes(src.type)), {to, from});
  const View before = Scratch(call, src.type, from_columns, s);
  const View after = head == padded_head ? before : Scratch(call, src.type, to_columns, s);
  if (head != padded_head) FillStep(after, 0);
  const uint32_t from_step = cuts ? head : padded_head;
  const uint32_t to_step = cuts ? padded_head : head;
  const uint32_t strips = from_columns / kSide;
  for (uint32_t batch = 0; batch < batches; ++batch) {
    SpendOnAddressLists(TurnsOf(before) + 2 * TurnsOf(after));
    TransposeStep(before.at, View::Dense(from.Rows(batch, 1).at, src.type, strips * s, kSide),
                  strips);
    for (uint32_t i = 0; i < heads; ++i)
      ConvertStep(after.Rows(i * to_step, head), before.Rows(i * from_step, head));
    TransposeStep(to.Rows(batch, 1).at, after, to_nz ? to_columns / kSide : cuts ? heads : 1);
  }
}

void SwapAxes(Call& call, Tensor dst, Tensor src, AscendC::TransposeType type,
              const ConfusionTransposeTiling& t) {
  call.RequireType(src.type, isa::vector::types::k16And32 | isa::vector::types::kInts8);
  Axis axes[] = {{t.param0, t.param1 * t.param2}, {t.param1, t.param2}, {t.param2, 1}};
  std::swap(axes[type == TRANSPOSE_ND2ND_021 ? 1 : 0], axes[type == TRANSPOSE_ND2ND_102 ? 1 : 2]);
  const View to = View::Of(dst, 1, t.param0 * t.param1 * t.param2);
  const View from = View::Of(src, 1, to.columns);
  call.Require(to.columns != 0, "the tiling gives no shape; fill it with GetTransposeTilingInfo");
  call.CheckOverlap(to, from, InPlace::kBreaks);
  Rearrange(call, to, from, axes);
}

}  // namespace

void Permute(Tensor dst, Tensor src, AscendC::TransposeType type,
             const ConfusionTransposeTiling& tiling, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("Transpose", temporary);
  if (type >= TRANSPOSE_ND2ND_021 && !Unit().memory_based())
    return SwapAxes(call, dst, src, type, tiling);
  call.RequireType(src.type, isa::vector::types::k16And32);
  call.Require(type >= TRANSPOSE_NZ2ND_0213 && type <= TRANSPOSE_ND2ND_ONLY,
               "with a tiling, the type must be TRANSPOSE_ND2ND_ONLY or one of those from NZ");
  dst = AsFloats(dst);
  src = AsFloats(src);
  if (type == TRANSPOSE_ND2ND_ONLY) {
    TransposeMatrix(call, dst, src, tiling);
  } else {
    call.Require(tiling.param1 != 0 && tiling.param2 != 0 && tiling.param3 != 0,
                 "the tiling gives no shape; fill it with GetTransposeTilingInfo");
    type <= TRANSPOSE_NZ2NZ_0213
        ? SwapMiddleAxes(call, dst, src, type == TRANSPOSE_NZ2NZ_0213, tiling)
        : MoveHeads(call, dst, src, type, tiling);
  }
  AwaitSteps();
}

FormatChange::FormatChange(const AscendC::TransDataConfig& config) {
  using enum AscendC::DataFormat;
  packs = config.srcFormat == NCDHW;
  const AscendC::DataFormat other = packs ? config.dstFormat : config.srcFormat;
  is_fractal = other == FRACTAL_Z_3D;
  is_valid = (packs || config.dstFormat == NCDHW) && (is_fractal || other == NDC1HWC0);
}

void ChangeFormat(Tensor dst, Tensor src, const AscendC::TransDataConfig& config,
                  const Volume& shape, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("TransData", temporary);
  call.Require(Bits(src.type) == 16, "the elements must have 16 bits");
  const FormatChange change(config);
  const auto [packs, is_fractal, is_valid] = change;
  call.Require(is_valid, "one format must be NCDHW, and the other NDC1HWC0 or FRACTAL_Z_3D");
  const auto [batches, channels, depth, area] = shape;
  const uint32_t padded_area = RoundUp(area, kSide);
  const uint32_t strips = CeilDiv(channels, kSide);
  const uint32_t pixels = depth * strips * area;  // Of one member of the batch.
  const View plain = View::Of(AsFloats(packs ? src : dst), batches * channels, depth * padded_area);
  const View packed =
      is_fractal ? View::Of(AsFloats(packs ? dst : src), pixels, RoundUp(batches, kSide) * kSide)
                 : View::Of(AsFloats(packs ? dst : src), batches * pixels, kSide);
  call.Expect(!Overlap(plain, packed), "the result overlaps the source");
  call.UseScratch(TransDataScratch(shape, change), {plain, packed});
  if (packs && is_fractal && batches % kSide != 0) FillStep(packed, 0);
  const View planes = Scratch(call, plain.type, kSide, padded_area);
  const View turned = Scratch(call, plain.type, padded_area, kSide);
  if (!packs) FillStep(turned, 0);
  for (uint32_t n = 0; n < batches; ++n) {
    for (uint32_t d = 0; d < depth; ++d) {
      for (uint32_t strip = 0; strip < strips; ++strip) {
        const uint32_t count = std::min(kSide, channels - strip * kSide);
        const uint32_t first = (d * strips + strip) * area;
        const View rows =
            plain.Rows(n * channels + strip * kSide, count).Columns(d * padded_area, padded_area);
        const View columns = is_fractal ? packed.Rows(first, area).Columns(n * kSide, kSide)
                                        : packed.Rows(n * pixels + first, area);
        if (packs) {
          FillStep(planes.Rows(count, kSide - count), 0, kNoWait);
          ConvertStep(planes.Rows(0, count), rows);
          TransposeStep(turned.at, planes);
          ConvertStep(columns, turned.Rows(0, area));
        } else {
          ConvertStep(turned.Rows(0, area), columns);
          TransposeStep(planes.at, turned);
          ConvertStep(rows, planes.Rows(0, count));
        }
      }
    }
  }
}

}  // namespace aicsim::ascendc::vector
