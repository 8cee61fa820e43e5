#include "kernels/api/highlevel/top_k.h"

#include <limits>

#include "kernels/api/ascendc/vector/sort.h"
#include "kernels/api/highlevel/formula.h"
#include "kernels/api/highlevel/space_needs.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;

constexpr uint32_t kGroup = 32;

// Lets a view be passed to the basic API.
struct ViewTensor : Tensor {
  explicit ViewTensor(const View& view)
      : place{view.at.extent, static_cast<uint32_t>(view.at.address), nullptr,
              static_cast<uint8_t>(AscendC::TPosition::VECCALC)} {
    address = &place;
    type = view.type;
  }
  ViewTensor(const ViewTensor&) = delete;

  AscendC::TBuffAddr place;
};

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
  const View sorted = View::Dense(call.Take(SortBytes(uint64_t{rows} * inner)), type, 1, 0);
  const View keys = View::Dense(call.Take(SortBytes(uint64_t{rows} * inner)), type, rows, inner);
  const View indices = View::Dense(keys.at + keys.at.extent / 2, kI32, rows, inner);
  const auto result = [&](Tensor tensor, uint32_t row) {
    const uint32_t padded = RoundUp(k, isa::kBlockBytes / Bytes(tensor.type));
    return View::Of(tensor, outer, padded).Rows(row, 1).Columns(0, rows * k);
  };
  for (uint32_t row = 0; row < static_cast<uint32_t>(outer); row += rows) {
    FillStep(keys, BitsOf(type, -std::numeric_limits<float>::infinity()));
    Step(Function::kMuls, keys.Columns(0, n), src.Rows(row, rows), job.largest ? 1 : -1);
    if (job.src_indices.address != nullptr) {
      ConvertStep(indices, View::Of(job.src_indices, rows, inner));
    } else {
      IndexStep(indices.Rows(0, 1), 0);
      ConvertStep(indices.Rows(1, rows - 1), indices.Repeated(rows - 1));
    }
    const auto groups = static_cast<int32_t>(rows * inner / kGroup);
    job.small ? SortGroups(ViewTensor(sorted), ViewTensor(keys), ViewTensor(indices), groups)
              : SortAll(ViewTensor(sorted), ViewTensor(keys), ViewTensor(indices), ViewTensor(keys),
                        groups);
    core::Barrier(isa::Pipe::kVector);

    Chunk::ForEach(call, 1, rows * k, [&](Chunk& chunk) {
      Value entry = chunk.Columns();
      if (job.small) entry = Quotient(entry, k) * static_cast<float>(kGroup - k) + entry;
      chunk.Store(result(job.indices, row), chunk.Gather(sorted.As(kI32), entry * 2 + 1));
      Value values =
          chunk.Gather(sorted, std::move(entry) * (64.0f / static_cast<float>(Bits(type))));
      chunk.Store(result(job.values, row), std::move(values) * (job.largest ? 1 : -1));
    });
    if (job.finished.address == nullptr) continue;
    if (row == 0) OrderPipes(AscendC::HardEvent::V_S);
    uint8_t finished = 0;
    LoadElement(At(job.finished), row, 8, &finished);
    if (finished != 0) FillStep(result(job.indices, row), n);
  }
}

}  // namespace aicsim::ascendc::vector
