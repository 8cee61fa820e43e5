#include "kernels/api/highlevel/welford.h"

#include <algorithm>

#include "isa/arithmetic.h"
#include "kernels/api/highlevel/call.h"
#include "kernels/api/highlevel/folds.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::vector::Function;
constexpr ElementType kF32 = ElementType::kF32;

constexpr uint32_t kLanes = isa::vector::LanesOf(kF32);
constexpr uint32_t kPerBlock = isa::kBlockBytes / sizeof(float);

// The columns of one round, if each repeat of them takes `repeat_bytes` of the temporary space.
uint32_t RoundLength(const Call& call, uint32_t columns, uint64_t repeat_bytes,
                     uint64_t fixed_bytes = 0) {
  if (call.scratch_bytes() < fixed_bytes + repeat_bytes) return columns;
  return std::min<uint64_t>(columns, (call.scratch_bytes() - fixed_bytes) / repeat_bytes * kLanes);
}

// Multiplies the columns from `first` on by how many values each has seen.
void Weigh(const View& dst, const View& values, const View& spare, uint32_t first, Tensor counts,
           const AscendC::WelfordFinalizePara& para) {
  if (counts.address != nullptr) {
    ConvertStep(spare, View::Of(counts, 1, para.abLength).Columns(first, dst.columns));
    return Step(kMul, dst, values, spare);
  }
  if (para.tailCountLength == 0) return Step(kMuls, dst, values, static_cast<float>(para.rnLength));
  // The tail need not start at a block, so it is the head that is corrected.
  const auto tail = static_cast<float>(para.tailCount);
  Step(kMuls, dst, values, tail);
  if (first >= para.headCountLength) return;
  const View head = dst.Columns(0, std::min(dst.columns, para.headCountLength - first));
  Step(kMuls, head, head, static_cast<float>(para.headCount) / tail);
}

}  // namespace

void UpdateMoments(const Moments& to, const Moments& from, Tensor x,
                   const AscendC::WelfordUpdateParam& para, bool carries_rest,
                   const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("WelfordUpdate", temporary);
  call.RequireType(x.type, WithRegisters(isa::vector::types::kFloats, {ElementType::kBf16}));
  call.RequireType(to.mean.type, {kF32});
  call.Require(para.rnLength == 1, "rnLength must be 1");
  call.Require(para.abComputeLength != 0 && para.abComputeLength <= para.abLength,
               "abComputeLength must be at least 1 and at most abLength");
  call.Advise(Bytes(x.type, para.abLength) % isa::kBlockBytes == 0,
              "abLength is not a multiple of 32 bytes");
  const auto row = [&](Tensor tensor) { return View::Of(tensor, 1, para.abLength); };
  const bool reuses = call.reuses_source() && x.type == kF32;
  const ScratchSize scratch = WelfordUpdateScratch(Unit(), para.abLength, Bytes(x.type), reuses);
  call.UseScratch(scratch,
                  {row(to.mean), row(to.variance), row(from.mean), row(from.variance), row(x)});
  for (const Tensor result : {to.mean, to.variance})
    call.CheckOverlap(row(result), row(x), InPlace::kForbiddenButWorks);
  if (reuses && Unit().memory_based())
    call.SpoilReusedSource(View::Of(x, 1, para.abComputeLength), {row(to.mean), row(to.variance)});
  if (carries_rest && para.abComputeLength < para.abLength) {
    ConvertStep(row(to.mean), row(from.mean));
    ConvertStep(row(to.variance), row(from.variance));
  }

  const uint32_t length =
      RoundLength(call, para.abComputeLength, std::max<uint64_t>(scratch.least, 1));
  const View work = call.TakeFloats(3, length);
  for (uint32_t first = 0; first < para.abComputeLength; first += length) {
    const uint32_t count = std::min(length, para.abComputeLength - first);
    const auto part = [&](Tensor tensor) { return row(tensor).Columns(first, count); };
    const auto spare = [&](uint32_t number) { return work.Rows(number, 1).Columns(0, count); };
    const View values = x.type == kF32 ? part(x) : spare(2);
    const View before = spare(0);
    const View after = spare(1);
    ConvertStep(values, part(x));
    Step(kSub, before, values, part(from.mean));
    Step(kMuls, after, before, para.nRec);
    Step(kAdd, part(to.mean), after, part(from.mean));
    Step(kSub, after, values, part(to.mean));
    Step(kMul, before, before, after);
    Step(kAdd, part(to.variance), before, part(from.variance));
  }
}

void CombineMoments(const Moments& to, const Moments& from, Tensor counts,
                    const AscendC::WelfordFinalizePara& given, bool corrects,
                    const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("WelfordFinalize", temporary);
  AscendC::WelfordFinalizePara para = given;
  if (para.tailCount == 0) para.tailCountLength = 0;
  const bool is_even = counts.address == nullptr && para.tailCountLength == 0;
  call.Require(!corrects || !Unit().memory_based(), "this architecture has no isCorrection");
  call.Require(para.abLength != 0, "abLength may not be 0");
  call.Advise(para.abLength % kPerBlock == 0, "abLength is not a multiple of 32 bytes");
  call.Advise(given.headCountLength + given.tailCountLength == para.abLength,
              "headCountLength and tailCountLength do not add up to abLength");
  const View means = View::Of(from.mean, 1, para.abLength);
  const View squares = View::Of(from.variance, 1, para.abLength);
  const View mean = View::Of(to.mean, 1, Unit().memory_based() ? kPerBlock : 1);
  const View variance = View::Of(to.variance, 1, mean.columns);
  call.UseScratch(WelfordFinalizeScratch(Unit(), para.abLength), {mean, variance, means, squares});

  constexpr uint64_t kTwoRepeats = uint64_t{2} * isa::vector::kRepeatBytes;
  const uint32_t length = RoundLength(call, para.abLength, kTwoRepeats, kTwoRepeats);
  const View work = call.TakeFloats(2, length);
  const View subtotals = call.TakeFloats(1, CeilDiv(para.abLength, length));
  const View repeat = call.TakeFloats(1, kLanes);
  // Returns a block that starts with the sum of all rounds' terms.
  const auto total = [&](const auto& make_terms) {
    for (uint32_t first = 0; first < para.abLength; first += length) {
      const View pair = work.Columns(0, std::min(length, para.abLength - first));
      const View terms = pair.Rows(0, 1);
      make_terms(terms, pair.Rows(1, 1), first);
      ReduceStep(Reduction::kSum, subtotals.Columns(first / length, 1).at,
                 FoldInPlace(Reduction::kSum, terms));
    }
    const View sum = call.TakeFloats(1, kPerBlock);
    FillStep(sum, 0);
    ReduceStep(Reduction::kSum, sum.at, FoldInPlace(Reduction::kSum, subtotals));
    return sum;
  };
  const View mean_block = total([&](const View& terms, const View& spare, uint32_t first) {
    const View part = means.Columns(first, terms.columns);
    if (is_even) return Step(kMuls, terms, part, para.abRec);
    Weigh(terms, part, spare, first, counts, para);
    Step(kMuls, terms, terms, para.rRec);
  });
  const View variance_block = total([&](const View& terms, const View& spare, uint32_t first) {
    Step(kCopy, spare, SpreadStep(repeat.at, mean_block.Columns(0, 1)));
    Step(kSub, terms, means.Columns(first, terms.columns), spare);
    Step(kMul, terms, terms, terms);
    Weigh(terms, terms, spare, first, counts, para);
    Step(kAdd, terms, terms, squares.Columns(first, terms.columns));
    Step(kMuls, terms, terms, corrects ? para.rRecWithCorrection : para.rRec);
  });
  ConvertStep(mean, mean_block);
  ConvertStep(variance, variance_block);
}

}  // namespace aicsim::ascendc::vector
