#include "sim/explain/idle_time.h"

#include <numeric>
#include <utility>

#include "sim/timeline/slices.h"

namespace aicsim::explain {

namespace {

using timeline::WaitReason;

// Of one pipe, over all cores of a kind.
struct Sums {
  int cores = 0;
  Cycles busy = 0;
  std::array<Cycles, timeline::kWaitReasonCount> idle{};
};

PipeTime MeanOf(Sums sums, isa::CoreKind kind, isa::Pipe pipe, const Launch& launch,
                const Totals& totals) {
  // The scalar unit's gaps hold the code that is too short for a bar.
  if (pipe == isa::Pipe::kScalar)
    sums.busy += std::exchange(sums.idle[Index(timeline::WaitingFor(pipe))], 0);
  const Cycles accounted = std::reduce(sums.idle.begin(), sums.idle.end(), sums.busy);
  sums.idle[Index(WaitReason::kNoWork)] += sums.cores * totals.last_end - accounted;
  sums.idle[Index(WaitReason::kLaunch)] += sums.cores * (launch.duration - totals.last_end);

  PipeTime time{kind, pipe, sums.busy / sums.cores};
  for (int i = 0; i < timeline::kWaitReasonCount; ++i) {
    const Cycles mean = sums.idle[i] / sums.cores;
    if (mean >= kNegligible) time.idle.push_back({Name(static_cast<WaitReason>(i)), mean});
  }
  SortByCycles(time.idle);
  return time;
}

}  // namespace

std::vector<PipeTime> SplitPipeTimes(const Recording& recording, const Launch& launch,
                                     const Totals& totals) {
  std::array<std::array<Sums, isa::kPipeCount>, 2> by_kind;
  std::vector<bool> seen(recording.lane_count());
  ForEachSlice(recording, launch, [&](const timeline::Slice& slice) {
    const int pipe = isa::Index(slice.pipe());
    Sums& sums = by_kind[isa::Index(models::KindOf(slice.record.core))][pipe];
    if (!seen[slice.lane()]) ++sums.cores;
    seen[slice.lane()] = true;
    sums.busy += slice.end - slice.begin;
    for (const timeline::Wait& wait : slice.waits) sums.idle[Index(wait.reason)] += wait.cycles;
  });

  std::vector<PipeTime> pipes;
  for (const isa::CoreKind kind : {isa::CoreKind::kCube, isa::CoreKind::kVector}) {
    for (int pipe = 0; pipe < isa::kPipeCount; ++pipe) {
      const Sums& sums = by_kind[isa::Index(kind)][pipe];
      if (sums.cores > 0)
        pipes.push_back(MeanOf(sums, kind, static_cast<isa::Pipe>(pipe), launch, totals));
    }
  }
  return pipes;
}

}  // namespace aicsim::explain
