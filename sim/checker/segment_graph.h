// Happens-before between the segments of threads.
//
// A launch may have millions of threads, too many for vector clocks. So each segment only names the
// two that it follows, and the graph is searched when two accesses meet.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "sim/checker/visit.h"

namespace aicsim::sim {

class SegmentGraph {
 public:
  bool empty() const { return nodes_.size() == 1; }

  // A new segment.
  Segment After(Segment a, Segment b = 0);
  // One that follows both, which may be either.
  Segment Join(Segment a, Segment b);
  // It follows all that `clock` knows.
  Segment Knowing(const Clock& clock);
  // The same, and it stands for the accesses without a segment of the block of threads at `stamp`.
  Segment BeginBlock(const Clock& clock, Stamp stamp);
  // Whoever knows this event of a pipe follows `seen` too.
  void NoteSighting(Actor actor, Lane lane, Stamp stamp, Segment seen);

  bool Precedes(Segment earlier, Segment later);
  // Whether threads order an access before that of `later`, whose pipe has `clock`.
  bool Orders(const Visitor& earlier, const Visitor& later, const Clock& clock);

 private:
  struct Node {
    Segment first = 0;
    Segment second = 0;
    uint32_t clock = 0;  // Its place in `clocks_`, plus one.
    uint32_t search = 0;
  };
  struct Sighting {
    Stamp stamp;
    Segment seen;  // With those of the lane's earlier sightings.
  };

  std::vector<Segment> SeenBy(const Clock& clock) const;
  void SearchFrom(std::span<const Segment> starts);
  void Meet(Segment segment);
  void Advance();
  bool Reaches(Segment segment);

  std::vector<Node> nodes_{1};
  std::vector<Clock> clocks_;
  std::map<std::pair<Actor, Stamp>, Segment> blocks_;
  std::map<std::pair<Actor, Lane>, std::vector<Sighting>> sightings_;

  // The latest search, which goes on where it stopped if it is asked more.
  uint32_t search_ = 0;
  std::vector<Segment> starts_;
  std::vector<Segment> frontier_;  // A heap, as a segment follows only those of lower numbers.
  std::vector<uint32_t> met_clocks_;
};

}  // namespace aicsim::sim
