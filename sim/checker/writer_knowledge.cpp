#include "sim/checker/writer_knowledge.h"

#include <algorithm>

namespace aicsim::sim {
namespace {

constexpr size_t kEntriesBetweenCuts = size_t{1} << 20;

uint64_t Key(Actor actor, uint32_t rest) { return uint64_t{actor} << 32 | rest; }

// The scalar unit's lane only counts instructions.
bool KnowsTheSame(const Clock& a, const Clock& b) {
  return a.others == b.others &&
         std::equal(a.own.begin(), a.own.begin() + kScalarBlockingLane, b.own.begin());
}

}  // namespace

void WriterKnowledge::Add(const Visitor& writer, const Clock& clock) {
  Log& log = logs_[Key(writer.actor, writer.lane)];
  if (log.entries.empty() || !KnowsTheSame(log.entries.back().clock, clock)) {
    log.entries.push_back({writer.stamp, clock.own[writer.lane] < log.last_write, clock});
    if (++added_ % kEntriesBetweenCuts == 0) ForgetOlderHalf();
  }
  log.last_write = writer.stamp;
}

void WriterKnowledge::ForgetOlderHalf() {
  for (auto& [key, log] : logs_)
    log.entries.erase(log.entries.begin(), log.entries.begin() + std::ssize(log.entries) / 2);
}

const WriterKnowledge::Entry& WriterKnowledge::EntryOf(const Visitor& writer) {
  const std::vector<Entry>& entries = logs_.at(Key(writer.actor, writer.lane)).entries;
  const auto next = std::ranges::upper_bound(entries, writer.stamp, {}, &Entry::stamp);
  const bool forgotten = next == entries.begin();
  may_have_missed_ = may_have_missed_ || forgotten;
  return forgotten ? *next : *(next - 1);
}

Clock WriterKnowledge::KnownAt(const Visitor& writer) {
  Clock clock = EntryOf(writer).clock;
  clock.own[kScalarBlockingLane] = writer.stamp;
  if (writer.lane == kScalarBlockingLane) clock.own[kScalarStoreLane] = writer.stamp;
  return clock;
}

Clock WriterKnowledge::Learn(const Visitor& writer, const Visitor& poll) {
  const Entry& entry = EntryOf(writer);
  Clock clock = entry.clock;
  clock.own[kScalarBlockingLane] = writer.stamp;
  if (writer.lane != kScalarBlockingLane && (entry.overtakes || entry.stamp < writer.stamp)) {
    NoteSighting(writer, poll);
  } else {
    clock.own[Index(PipeOf(writer.lane))] = writer.stamp;
  }
  return clock;
}

void WriterKnowledge::NoteSighting(const Visitor& writer, const Visitor& poll) {
  sightings_[Key(writer.actor, writer.stamp)].push_back({poll.actor, poll.stamp});
}

bool WriterKnowledge::WasSeen(const Visitor& writer, const Clock& clock) const {
  const auto sightings = sightings_.find(Key(writer.actor, writer.stamp));
  return sightings != sightings_.end() &&
         std::ranges::any_of(sightings->second, [&](const Sighting& poll) {
           return poll.stamp <= clock.Knows(poll.actor, kScalarBlockingLane);
         });
}

}  // namespace aicsim::sim
