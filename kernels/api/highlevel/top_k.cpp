#include "kernels/api/highlevel/top_k.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "isa/vector/sort.h"
#include "kernels/api/highlevel/call.h"
#include "kernels/api/highlevel/space_needs.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;
using isa::vector::MergeSort;

constexpr uint32_t kGroup = 32;

// Sort entries, as words.
View Entries(const isa::Operand& at, uint32_t count) { return View::Dense(at, kI32, 1, 2 * count); }

void MergeStep(const MergeSort& merge) {
  core::Issue(merge);
  AwaitSteps();
}

// The first `k` of the entries in `sorted`, which lie in sorted groups, in order. Runs are merged
// by fours while there are that many, and the others then join the best so far.
isa::Operand MergeBest(ElementType type, const isa::Operand& sorted, const isa::Operand& copy,
                       isa::Operand spare, uint32_t count, uint32_t k) {
  ConvertStep(Entries(copy, count), Entries(sorted, count));
  uint32_t run = kGroup;
  for (; run * MergeSort::kLists <= count; run *= MergeSort::kLists) {
    MergeSort merge = {.type = type,
                       .valid_bits = 0b1111,
                       .repeat_times = count / (run * MergeSort::kLists),
                       .dst = sorted};
    for (uint32_t i = 0; i < MergeSort::kLists; ++i) {
      merge.lengths[i] = static_cast<uint16_t>(run);
      merge.lists[i] = copy + SortBytes(uint64_t{i} * run);
    }
    MergeStep(merge);
    ConvertStep(Entries(copy, count), Entries(sorted, count));
  }
  isa::Operand best = sorted;
  for (uint32_t done = run; done < count; done += run) {
    while (done + run > count) run /= MergeSort::kLists;
    MergeStep({.type = type,
               .valid_bits = 0b11,
               .lengths = {static_cast<uint16_t>(std::min(k, done)),
                           static_cast<uint16_t>(std::min(k, run))},
               .repeat_times = 1,
               .dst = spare,
               .lists = {best, copy + SortBytes(done)}});
    std::swap(best, spare);
  }
  return best;
}

// Packs one field of the first `k` entries of each group. The field has `type`, and is the entry's
// element number `field`.
void PickOfGroups(const isa::Operand& dst, const isa::Operand& sorted, uint32_t groups, uint32_t k,
                  ElementType type, uint32_t field, const isa::Operand& pattern) {
  const auto per_entry = static_cast<uint32_t>(SortBytes(1) / Bytes(type));
  uint64_t words[2] = {};
  for (uint32_t bit = field; bit < k * per_entry; bit += per_entry)
    words[bit / 64] |= uint64_t{1} << bit % 64;
  for (uint32_t i = 0; i * 64 < kGroup * per_entry; ++i)
    core::Store(pattern + i * sizeof(uint64_t), &words[i], sizeof(uint64_t));
  OrderPipes(AscendC::HardEvent::S_V);
  CompactStep(dst, View::Dense(sorted, type, groups, kGroup * per_entry), pattern);
}

View IndicesOf(Call& call, const TopJob& job, uint32_t rows) {
  const uint32_t inner = job.shape.inner;
  if (job.src_indices.address != nullptr) return View::Of(job.src_indices, rows, inner);
  const View indices =
      View::Dense(call.Take(Bytes(kI32, uint64_t{rows} * inner)), kI32, rows, inner);
  const View first = indices.Rows(0, 1);
  // A memory-based unit makes each block of the first repeat, and then each repeat, from the last.
  constexpr uint32_t kLanes = isa::vector::LanesOf(kI32);
  uint32_t piece = call.follows_memory_based() ? kLanes / isa::vector::kRepeatBlocks : inner;
  IndexStep(first.Columns(0, piece), 0);
  for (uint32_t done = piece; done < inner; done += piece) {
    if (done == kLanes) piece = kLanes;
    Step(Function::kAdds, first.Columns(done, std::min(piece, inner - done)),
         first.Columns(done - piece, piece), static_cast<float>(piece));
  }
  ConvertStep(indices.Rows(1, rows - 1), indices.Repeated(rows - 1));
  return indices;
}

}  // namespace

void FindTop(const TopJob& job, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("TopK", temporary);
  const ElementType type = job.src.type;
  const auto [outer, inner, n] = job.shape;
  call.RequireType(type);
  call.Require(outer >= 1 && inner % kGroup == 0 && inner <= 4096,
               "inner must be a multiple of 32, and at most 4096");
  call.Require(job.k >= 1 && job.k <= n && n <= inner,
               "k, n and inner must not decrease, and k must be at least 1");
  call.Require(!job.small || inner == kGroup, "TOPK_NSMALL needs an inner of 32");

  call.Require(!job.small || job.finished.address == nullptr, "TOPK_NSMALL takes no isHasfinish");
  call.Expect(job.small ? job.tiling.innerDataSize != 0
                        : job.tiling.innerDataSize * Bytes(type) == SortBytes(inner),
              "the tiling is not for this inner and type; fill it with TopKTilingFunc");

  // The small mode sorts all rows at once, and packs their results. The other pads each row's.
  const uint32_t k = job.k;
  const uint32_t rows = job.small ? outer : 1;
  const View src = View::Of(job.src, outer, inner);
  const View all_values = View::Of(job.values, outer, k);
  const View all_indices = View::Of(job.indices, outer, k);
  call.Advise(!Overlap(all_values, src) && !Overlap(all_indices, src),
              "a result overlaps the source, which the manual forbids");
  call.UseScratch(TopKScratch(Unit(), {src.rows, src.columns}, job.small,
                              job.src_indices.address != nullptr, job.largest),
                  {src, all_values, all_indices});
  if (!Unit().memory_based() && type == kF32)
    call.SpoilReusedSource(src, {all_values, all_indices});
  const uint32_t count = rows * inner;
  const isa::Operand sorted = call.Take(SortBytes(count));
  const isa::Operand copy = call.Take(SortBytes(count));
  const isa::Operand spare = call.Take(SortBytes(2 * uint64_t{k}));
  const View indices = IndicesOf(call, job, rows);
  const auto result = [&](Tensor tensor, uint32_t row) {
    const uint32_t padded = RoundUp(k, isa::kBlockBytes / Bytes(tensor.type));
    return View::Of(tensor, outer, padded).Rows(row, 1).Columns(0, rows * k);
  };
  for (uint32_t row = 0; row < static_cast<uint32_t>(outer); row += rows) {
    View keys = src.Rows(row, rows);
    if (n != inner || !job.largest) {
      keys = View::Dense(copy, type, rows, inner);
      if (n != inner) FillStep(keys, BitsOf(type, -std::numeric_limits<float>::infinity()));
      Step(Function::kMuls, keys.Columns(0, n), src.Rows(row, rows), job.largest ? 1 : -1);
    }
    core::Issue(isa::vector::Sort32{type, static_cast<int32_t>(count / kGroup), sorted, keys.at,
                                    indices.at});
    AwaitSteps();

    const View values = result(job.values, row);
    const View places = result(job.indices, row);
    if (job.small) {
      OrderPipes(AscendC::HardEvent::V_S);
      PickOfGroups(values.at, sorted, rows, k, type, 0, spare);
      PickOfGroups(places.at, sorted, rows, k, kI32, 1, spare);
    } else {
      const View best = Entries(MergeBest(type, sorted, copy, spare, count, k), k);
      CompactStep(values.at, best.As(type), type == kF32 ? Keep::kEven : Keep::kFirstOfFour);
      CompactStep(places.at, best, Keep::kOdd);
    }
    if (!job.largest) Step(Function::kMuls, values, values, -1);
    if (job.finished.address == nullptr) continue;
    if (row == 0) OrderPipes(AscendC::HardEvent::V_S);
    uint8_t finished = 0;
    LoadElement(At(job.finished), row, 8, &finished);
    if (finished != 0) FillStep(result(job.indices, row), n);
  }
}

}  // namespace aicsim::ascendc::vector
