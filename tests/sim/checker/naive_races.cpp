#include "tests/sim/checker/naive_races.h"

#include <map>

namespace aicsim::test {
namespace {

using isa::Pipe;
using models::EventKind;
using Entry = EventLog::Entry;

class EventSet {
 public:
  void Add(size_t event) {
    words_.resize(std::max(words_.size(), event / 64 + 1));
    words_[event / 64] |= uint64_t{1} << event % 64;
  }
  void Add(const EventSet& other) {
    words_.resize(std::max(words_.size(), other.words_.size()));
    for (size_t i = 0; i < other.words_.size(); ++i) words_[i] |= other.words_[i];
  }
  bool Has(size_t event) const {
    return event / 64 < words_.size() && (words_[event / 64] >> event % 64 & 1) != 0;
  }

 private:
  std::vector<uint64_t> words_;
};

bool OrdersItself(const Entry& event, bool vector_orders_itself) {
  if (const auto* cube = std::get_if<isa::CubeWork>(&event.work))
    return ((cube->m + 15) / 16) * ((cube->n + 15) / 16) >= 10;
  return event.pipe == Pipe::kScalar ||
         (event.kind == EventKind::kInstruction &&
          (event.pipe == Pipe::kMte1 || (event.pipe == Pipe::kVector && vector_orders_itself)));
}

// For each event, those that are complete when it starts.
std::vector<EventSet> Predecessors(const std::vector<Entry>& events, bool vector_orders_itself) {
  struct PipeState {
    EventSet knows;
    EventSet started;
  };
  std::map<std::pair<models::CoreId, Pipe>, PipeState> pipes;
  std::map<models::CoreId, std::map<uint64_t, size_t>> scalar_events;  // By sequence.
  std::vector<EventSet> before(events.size());
  std::vector<EventSet> tells(events.size());
  for (size_t i = 0; i < events.size(); ++i) {
    const Entry& event = events[i];
    PipeState& pipe = pipes[{event.core, event.pipe}];
    auto& scalar = scalar_events[event.core];
    if (auto issuer = scalar.lower_bound(event.sequence); issuer != scalar.begin())
      pipe.knows.Add(tells[(--issuer)->second]);
    for (const models::EventId id : event.follows) pipe.knows.Add(tells[id - 1]);
    const bool drains_all =
        event.kind == EventKind::kBarrierAll || event.kind == EventKind::kBlockEnd;
    for (const auto& [key, other] : pipes) {
      if (key.first != event.core ||
          !(drains_all || (event.kind == EventKind::kBarrier && &other == &pipe)))
        continue;
      pipe.knows.Add(other.knows);
      pipe.knows.Add(other.started);
    }
    before[i] = tells[i] = pipe.knows;
    pipe.started.Add(i);
    tells[i].Add(pipe.started);
    if (OrdersItself(event, vector_orders_itself)) pipe.knows.Add(pipe.started);
    if (event.pipe == Pipe::kScalar) scalar[event.sequence] = i;
    if (event.kind != EventKind::kBlockEnd) continue;
    // The core's next block could as well have run anywhere else.
    std::erase_if(pipes, [&](const auto& state) { return state.first.first == event.core; });
    scalar.clear();
  }
  return before;
}

bool Collide(const Entry& first, const isa::Access& a, const Entry& second, const isa::Access& b) {
  if (a.at.memory != b.at.memory || (!a.writes() && !b.writes()) || a.begin() >= b.end() ||
      b.begin() >= a.end())
    return false;
  if (a.kind == isa::AccessKind::kAtomic && b.kind == isa::AccessKind::kAtomic) return false;
  if (a.at.memory == isa::Memory::kSpr && first.pipe == second.pipe) return false;
  if (a.at.memory != isa::Memory::kGm &&
      models::HolderOf(first.core, a.at) != models::HolderOf(second.core, b.at))
    return false;
  bool collide = false;
  isa::ForEachBurst(a.begin(), a.bursts, [&](uint64_t a_address, uint64_t a_length) {
    if (collide) return;
    isa::ForEachBurst(b.begin(), b.bursts, [&](uint64_t b_address, uint64_t b_length) {
      collide = collide || (a_address < b_address + b_length && b_address < a_address + a_length);
    });
  });
  return collide;
}

}  // namespace

std::set<SitePair> NaiveRaces(const EventLog& log, bool vector_orders_itself) {
  const std::vector<Entry>& events = log.events;
  const std::vector<EventSet> before = Predecessors(events, vector_orders_itself);
  std::set<SitePair> races;
  std::vector<size_t> touching;
  std::map<models::CoreId, size_t> block_ends;
  for (size_t later = 0; later < events.size(); ++later) {
    for (const isa::Access& b : events[later].accesses) {
      for (const size_t earlier : touching) {
        if (before[later].Has(earlier)) continue;
        for (const isa::Access& a : events[earlier].accesses) {
          const bool is_gone = a.at.memory != isa::Memory::kGm &&
                               earlier < block_ends[models::HolderOf(events[earlier].core, a.at)];
          if (!is_gone && Collide(events[earlier], a, events[later], b))
            races.insert(std::minmax(events[earlier].site, events[later].site));
        }
      }
    }
    if (!events[later].accesses.empty()) touching.push_back(later);
    if (events[later].kind == EventKind::kBlockEnd) block_ends[events[later].core] = later;
  }
  return races;
}

}  // namespace aicsim::test
