#include "sim/explain/page_selection.h"

#include <numeric>

#include "sim/timeline/slices.h"

namespace aicsim::explain {

timeline::Selection FitSelection(const timeline::Recording& recording,
                                 const timeline::Launch& launch, const timeline::Selection& wanted,
                                 int first_group, uint64_t most) {
  if (3 * launch.events <= most) return wanted;  // An event gives three slices at most.

  constexpr int kBins = 1024;
  const models::Cycles begin = std::max(wanted.begin, launch.begin);
  const models::Cycles bin_cycles =
      std::max(1.0, std::min(wanted.end, launch.begin + launch.duration) - begin) / kBins;
  const int groups = static_cast<int>(wanted.groups.size());
  std::vector<std::array<uint64_t, kBins>> counts(groups);
  ForEachSlice(recording, launch, wanted, [&](const timeline::Slice& slice) {
    const auto bin =
        static_cast<int>(std::clamp((slice.begin - begin) / bin_cycles, 0.0, kBins - 1.0));
    ++counts[models::GroupOf(slice.record.core)][bin];
  });

  timeline::Selection fitted = wanted;
  uint64_t kept = 0;
  bool full = false;
  for (int step = -1; step < groups; ++step) {
    if (step == first_group) continue;
    const int group = step < 0 ? first_group : step;
    const uint64_t count = std::reduce(counts[group].begin(), counts[group].end());
    if (count == 0) continue;
    if (kept == 0 && count > most) {
      // A fault lies at the end.
      std::array<uint64_t, kBins> bins = counts[group];
      if (!launch.completed) std::ranges::reverse(bins);
      int taken = 1;
      for (kept = bins[0]; kept + bins[taken] <= most;) kept += bins[taken++];
      if (launch.completed) {
        fitted.end = begin + taken * bin_cycles;
      } else {
        fitted.begin = begin + (kBins - taken) * bin_cycles;
      }
      full = true;
    } else if (full || kept + count > most) {
      fitted.groups[group] = false;
      full = true;
    } else {
      kept += count;
    }
  }
  // Cores with nothing to show would only lengthen the list of what the page holds.
  for (int group = 0; group < groups && full; ++group) {
    if (std::ranges::max(counts[group]) == 0) fitted.groups[group] = false;
  }
  return fitted;
}

}  // namespace aicsim::explain
