#include "sim/explain/changes.h"

#include "sim/explain/proposals.h"

namespace aicsim::explain {

namespace {

constexpr size_t kMostChanges = 5;
// A change in several places must beat the best of its parts by this factor.
constexpr double kWorthCombining = 1.25;

void PredictGains(Proposals& proposals) {
  const Cycles smallest = kSmallestGain * proposals.launch().duration;
  std::vector<Candidate*> replayed;
  std::vector<const Scenario*> scenarios;
  for (Candidate& candidate : proposals.candidates()) {
    Cycles most = proposals.MostGain(candidate.freed) + candidate.earlier_start;
    most = std::min(most, candidate.most_gain.value_or(most));
    Cycles& gain = candidate.change.gain;
    candidate.unlimited_gain = gain;
    gain = candidate.scenario.empty() ? std::min(gain, most) : most;
    if (candidate.scenario.empty() || most < smallest) continue;
    replayed.push_back(&candidate);
    scenarios.push_back(&candidate.scenario);
  }
  if (replayed.empty()) return;
  const std::vector<Cycles> ends = Replay(proposals.recording(), proposals.launch(), scenarios);
  for (size_t i = 0; i < replayed.size(); ++i) {
    Candidate& candidate = *replayed[i];
    candidate.unlimited_gain = proposals.totals().last_end - ends[i] - candidate.price;
    candidate.change.gain = std::min(candidate.change.gain, candidate.unlimited_gain);
  }
}

}  // namespace

void AddChanges(const Recording& recording, const Launch& launch, const Totals& totals,
                Explanation& explanation) {
  Proposals proposals(recording, launch, totals);
  ProposeForMemory(proposals);
  ProposeForOrder(proposals);
  ProposeLessWork(proposals);
  ProposeForCores(proposals);
  PredictGains(proposals);

  std::vector<const Candidate*> kept;
  for (const Candidate& candidate : proposals.candidates()) {
    const Change& change = candidate.change;
    if (change.gain < kSmallestGain * launch.duration) continue;
    if (std::ranges::any_of(candidate.parts, [&](const Candidate* part) {
          return change.gain < kWorthCombining * part->change.gain;
        })) {
      continue;
    }
    kept.push_back(&candidate);
    if (candidate.loss != nullptr)
      explanation.losses.push_back({candidate.loss, change.sites[0], change.gain});
  }
  std::ranges::sort(kept, std::greater(), [](const Candidate* candidate) {
    return std::pair(candidate->change.gain, candidate->unlimited_gain);
  });
  for (auto better = kept.begin(); better != kept.end(); ++better) {
    const auto contradicts = [first = *better](const Candidate* other) {
      return other->opposite == first->change.kind || first->opposite == other->change.kind;
    };
    kept.erase(std::remove_if(better + 1, kept.end(), contradicts), kept.end());
  }
  kept.resize(std::min(kept.size(), kMostChanges));
  for (const Candidate* candidate : kept) explanation.changes.push_back(candidate->change);
}

}  // namespace aicsim::explain
