// What each writer of GM knew as it wrote: whoever polls its bytes learns it.
#pragma once

#include <unordered_map>
#include <vector>

#include "sim/checker/visit.h"

namespace aicsim::sim {

class WriterKnowledge {
 public:
  void Add(const Visitor& writer, const Clock& clock);
  // What `poll` learns by seeing this write.
  Clock Learn(const Visitor& writer, const Visitor& poll);
  // What is sure to precede this write, which is all that threads learn by seeing it.
  Clock KnownAt(const Visitor& writer);
  // A write may overtake those before it in its pipe. A clock cannot know it without knowing them,
  // but may know a poll that has seen it.
  void NoteSighting(const Visitor& writer, const Visitor& poll);
  bool WasSeen(const Visitor& writer, const Clock& clock) const;

  // Whether a poll may have learned too much, because there was no room to keep what it should.
  bool may_have_missed() const { return may_have_missed_; }

 private:
  // Stands for the lane's writes from `stamp` until the next entry.
  struct Entry {
    Stamp stamp;
    bool overtakes;
    Clock clock;
  };
  struct Log {
    Stamp last_write = 0;
    std::vector<Entry> entries;
  };
  struct Sighting {
    Actor actor;
    Stamp stamp;
  };

  const Entry& EntryOf(const Visitor& writer);
  void ForgetOlderHalf();

  std::unordered_map<uint64_t, Log> logs_;                         // By actor and lane.
  std::unordered_map<uint64_t, std::vector<Sighting>> sightings_;  // By actor and stamp.
  size_t added_ = 0;
  bool may_have_missed_ = false;
};

}  // namespace aicsim::sim
