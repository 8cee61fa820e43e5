#include "kernels/api/ascendc/vector/sort.h"

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/vector/gather.h"
#include "isa/vector/modes.h"
#include "isa/vector/sort.h"
#include "kernels/api/ascendc/vector/control.h"
#include "kernels/api/ascendc/vector/issue.h"

namespace aicsim::ascendc::vector {

using isa::vector::MergeSort;
using isa::vector::Sort32;
using isa::vector::SortEntry;
using isa::vector::Stream;

namespace {

void CopyEntries(const isa::Operand& to, const isa::Operand& from, uint32_t entries) {
  constexpr isa::ElementType kWord = isa::ElementType::kU32;
  constexpr uint32_t kLanes = isa::vector::LanesOf(kWord);
  core::Issue(
      isa::vector::Elementwise{.function = Function::kCopy,
                               .dst_type = kWord,
                               .src_type = kWord,
                               .repeats = isa::vector::Repeats::Counted(uint64_t{entries} * 2),
                               .dst = Stream::Packed(to, 32, kLanes),
                               .src0 = isa::vector::Input::Of(Stream::Packed(from, 32, kLanes))});
}

// Merges each four sorted runs into one.
void MergeRuns(isa::ElementType type, const isa::Operand& to, const isa::Operand& from,
               uint32_t entries, uint32_t run) {
  const uint32_t merged = run * MergeSort::kLists;
  for (uint32_t first = 0; first < entries;) {
    const uint32_t left = entries - first;
    const uint64_t offset = first * sizeof(SortEntry);
    if (left <= run) return CopyEntries(to + offset, from + offset, left);
    MergeSort op = {.type = type, .repeat_times = std::max(left / merged, 1U), .dst = to + offset};
    for (uint32_t i = 0; i < MergeSort::kLists && i * run < left; ++i) {
      op.valid_bits |= 1 << i;
      op.lengths[i] = static_cast<uint16_t>(std::min(run, left - i * run));
      op.lists[i] = from + (offset + uint64_t{i} * run * sizeof(SortEntry));
    }
    core::Issue(op);
    first += op.repeat_times * merged;
  }
}

}  // namespace

void SortGroups(Tensor dst, Tensor scores, Tensor indices, int32_t groups) {
  if (!OnCubeCore()) core::Issue(Sort32{dst.type, groups, At(dst), At(scores), At(indices)});
}

void SortAll(Tensor dst, Tensor scores, Tensor indices, Tensor work, int32_t groups) {
  if (OnCubeCore()) return;
  SortGroups(dst, scores, indices, groups);
  const uint32_t entries = groups * Sort32::kEntries;
  if (groups <= 1) return;
  isa::Operand from = At(dst);
  isa::Operand to = At(work);
  for (uint32_t run = Sort32::kEntries; run < entries; run *= MergeSort::kLists) {
    core::Barrier(isa::Pipe::kVector);
    MergeRuns(dst.type, to, from, entries, run);
    std::swap(from, to);
  }
  core::Barrier(isa::Pipe::kVector);
  if (from.address != At(dst).address) {
    CopyEntries(to, from, entries);
    core::Barrier(isa::Pipe::kVector);
  }
  core::Clobber(At(work), entries * sizeof(SortEntry), "the temporary space of Sort");
  core::Barrier(isa::Pipe::kVector);
}

void Merge(Tensor dst, const Tensor (&lists)[4], const AscendC::MrgSort4Info& info) {
  if (OnCubeCore()) return;
  MergeSort op = {dst.type, info.ifExhaustedSuspension, info.validBit,
                  {},       info.repeatTimes,           At(dst)};
  for (uint32_t i = 0; i < MergeSort::kLists; ++i) {
    if ((info.validBit >> i & 1) == 0) continue;
    op.lengths[i] = info.elementLengths[i];
    op.lists[i] = At(lists[i]);
  }
  core::Issue(op);
}

void ReadMergedCounts(uint16_t (&counts)[4]) {
  if (OnCubeCore()) return;
  OrderPipes(AscendC::HardEvent::V_S);
  core::Load(isa::vector::kMergedCounts, counts, sizeof(counts));
}

void SplitEntries(Tensor scores, Tensor indices, Tensor entries, int32_t groups) {
  if (OnCubeCore()) return;
  RequireRange("Extract", "repeatTime", groups, 0, isa::vector::kMaxRepeats);
  const auto pick = [&](Tensor to, uint8_t pattern) {
    core::Issue(isa::vector::GatherMask{
        to.type, pattern, isa::vector::LanesOf(to.type), static_cast<uint32_t>(groups), At(to),
        Stream::Strided(At(entries), Bits(to.type), 1, isa::vector::kRepeatBlocks)});
    core::Barrier(isa::Pipe::kVector);
  };
  // The first of each four halves or of each two words, and then the second word.
  pick(scores, Bits(scores.type) == 16 ? 3 : 1);
  pick(indices, 2);
  // As after GatherMask in the normal mode.
  AscendC::SetMaskNorm();
  if (Unit().shared_masks) SetMaskBits(0, 0);
}

}  // namespace aicsim::ascendc::vector
