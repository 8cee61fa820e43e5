#include "kernels/api/highlevel/radix_sort.h"

#include "isa/arithmetic.h"
#include "isa/vector/ranking.h"
#include "kernels/api/highlevel/formula.h"
#include "kernels/api/highlevel/rearrange.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;
using namespace isa::vector::types;

View TakeRows(Call& call, ElementType type, uint32_t rows, uint32_t columns) {
  const uint32_t pitch = RoundUp(Bytes(type, columns), isa::kBlockBytes);
  return {call.Take(uint64_t{rows} * pitch), type, rows, columns, pitch};
}

// Each is one row. Those that are left out have no columns.
struct Sorting {
  View values;
  View indices;
  View keys;
  View key_indices;

  // `order` has room for a number for each key.
  void Run(Call& call, const View& order, bool descends) const {
    core::Issue(
        isa::vector::Ranking{call.name(), keys.type, descends, keys.columns, order.at, keys.at});
    AwaitSteps();
    Chunk::ForEach(call, 1, values.columns, [&](Chunk& chunk) {
      chunk.Store(values, chunk.Gather(keys, chunk.Load(order)));
      if (key_indices.columns != 0) {
        chunk.Store(indices, chunk.Gather(key_indices, chunk.Load(order)));
      } else if (indices.columns != 0) {
        chunk.Store(indices, chunk.Load(order).As(indices.type));
      }
    });
  }
};

View RowsOrNone(Tensor tensor, uint32_t rows, uint32_t columns) {
  return tensor.address != nullptr ? View::Of(tensor, rows, columns) : View{};
}

}  // namespace

void SortValues(const SortJob& job, AscendC::SortConfig config, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("Sort", temporary);
  const bool merges = config.type == AscendC::SortType::MERGE_SORT;
  call.RequireType(job.src.type, merges ? kFloats : kAll);
  call.Expect(!merges || job.count % 32 == 0, "MERGE_SORT needs a multiple of 32 elements");
  config.hasSrcIndex = job.src_indices.address != nullptr;
  config.hasDstIndex = job.indices.address != nullptr;
  if (config.hasDstIndex) call.RequireType(job.indices.type, kInts32 | kInts64);
  Sorting rows = {View::Of(job.values, 1, job.count), RowsOrNone(job.indices, 1, job.count),
                  View::Of(job.src, 1, job.count), RowsOrNone(job.src_indices, 1, job.count)};
  call.CheckOverlap(rows.values, rows.keys, InPlace::kForbiddenButWorks);
  call.UseScratch(SortScratch(job.count, Bytes(job.src.type), Bytes(job.indices.type),
                              call.reuses_source(), config),
                  {rows.values, rows.indices, rows.keys, rows.key_indices});
  if (!merges && Bytes(job.src.type) > 1) {
    call.SpoilReusedSource(rows.keys, {rows.values, rows.indices});
    call.SpoilReusedSource(rows.key_indices, {rows.values, rows.indices});
  }
  rows.keys = call.Apart(rows.keys, rows.values);
  rows.key_indices = call.Apart(rows.key_indices, rows.indices);
  rows.Run(call, TakeRows(call, kI32, 1, job.count), config.isDescend);
}

void FindTopBy(AscendC::TopKConfig config, TopJob job, const Temporary& temporary) {
  if (config.order != AscendC::TopKOrder::UNSET)
    job.largest = config.order == AscendC::TopKOrder::LARGEST;
  if (config.algo == AscendC::TopKAlgo::MERGE_SORT) return FindTop(job, temporary);
  if (OnCubeCore()) return;
  Call call("TopK", temporary);
  call.RequireType(job.src.type, kAll);
  const auto [outer, inner, n] = job.shape;
  call.Require(outer >= 1 && inner % 32 == 0, "inner must be a multiple of 32");
  call.Require(job.k >= 1 && job.k <= n && n <= inner,
               "k, n and inner must not decrease, and k must be at least 1");
  call.Require(job.finished.address == nullptr, "RADIX_SELECT takes no isHasfinish");
  const uint32_t k = job.k;
  const View src = View::Of(job.src, outer, inner);
  View given = RowsOrNone(job.src_indices, outer, inner);
  if (!job.small) given = given.Repeated(outer);
  // The small mode packs its results, and the other pads each row's.
  const auto rows_for = [&](Tensor result) {
    if (job.small) return TakeRows(call, result.type, outer, k);
    return View::Of(result, outer, RoundUp(k, isa::kBlockBytes / Bytes(result.type))).Columns(0, k);
  };
  const View all_values = View::Of(job.values, 1, outer * k);
  const View all_indices = View::Of(job.indices, 1, outer * k);
  call.Expect(!Overlap(all_values, src) && !Overlap(all_indices, src),
              "a result overlaps the source");
  const RadixSelection selection = {{src.rows, src.columns},
                                    k,
                                    static_cast<uint32_t>(Bytes(src.type)),
                                    TraitsOf(src.type).kind == isa::NumberKind::kUnsigned,
                                    job.small,
                                    given.columns != 0,
                                    job.largest,
                                    config.sorted};
  call.UseScratch(RadixSelectScratch(selection, call.reuses_source()),
                  {src, all_values, all_indices});
  if (selection.rewrites_keys()) call.SpoilReusedSource(src, {all_values, all_indices});
  const View values = rows_for(job.values);
  const View indices = rows_for(job.indices);
  const View order = TakeRows(call, kI32, 1, n);
  for (uint32_t row = 0; row < src.rows; ++row) {
    Sorting{values.Rows(row, 1), indices.Rows(row, 1), src.Rows(row, 1).Columns(0, n),
            given.Rows(row, 1)}
        .Run(call, order, job.largest);
  }
  if (!job.small) return;
  for (const auto& [packed, padded] : {std::pair(all_values, values), {all_indices, indices}}) {
    const Axis axes[] = {{padded.rows, padded.Rows(0, 1).Flat().columns}, {k, 1}};
    Rearrange(call, packed, padded, axes);
  }
}

}  // namespace aicsim::ascendc::vector
