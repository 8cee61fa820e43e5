#include "sim/checker/segment_graph.h"

#include <algorithm>
#include <utility>

namespace aicsim::sim {

Segment SegmentGraph::After(Segment a, Segment b) {
  nodes_.push_back({a, b});
  return static_cast<Segment>(nodes_.size() - 1);
}

Segment SegmentGraph::Join(Segment a, Segment b) {
  if (a < b) std::swap(a, b);
  if (b == 0 || a == b || nodes_[a].first == b || nodes_[a].second == b) return a;
  return After(a, b);
}

Segment SegmentGraph::Knowing(const Clock& clock) {
  Segment seen = 0;
  for (const Segment segment : SeenBy(clock)) seen = Join(seen, segment);
  const Segment knowing = After(seen);
  clocks_.push_back(clock);
  nodes_[knowing].clock = static_cast<uint32_t>(clocks_.size());
  return knowing;
}

Segment SegmentGraph::BeginBlock(const Clock& clock, Stamp stamp) {
  return blocks_[{clock.actor, stamp}] = Knowing(clock);
}

void SegmentGraph::NoteSighting(Actor actor, Lane lane, Stamp stamp, Segment seen) {
  if (seen == 0) return;
  std::vector<Sighting>& earlier = sightings_[{actor, lane}];
  const Segment before = earlier.empty() ? 0 : earlier.back().seen;
  if (const Segment all = Join(before, seen); all != before) earlier.push_back({stamp, all});
}

std::vector<Segment> SegmentGraph::SeenBy(const Clock& clock) const {
  std::vector<Segment> seen;
  const auto begin = clock.others ? sightings_.begin() : sightings_.lower_bound({clock.actor, 0});
  const auto end = clock.others ? sightings_.end() : sightings_.lower_bound({clock.actor + 1, 0});
  for (const auto& [of, sightings] : std::ranges::subrange(begin, end)) {
    const auto unknown =
        std::ranges::upper_bound(sightings, clock.Knows(of.first, of.second), {}, &Sighting::stamp);
    if (unknown != sightings.begin()) seen.push_back((unknown - 1)->seen);
  }
  return seen;
}

void SegmentGraph::SearchFrom(std::span<const Segment> starts) {
  if (search_ != 0 && std::ranges::equal(starts, starts_)) return;
  ++search_;
  starts_.assign(starts.begin(), starts.end());
  frontier_.clear();
  met_clocks_.clear();
  for (const Segment start : starts) Meet(start);
}

void SegmentGraph::Meet(Segment segment) {
  Node& node = nodes_[segment];
  if (segment == 0 || std::exchange(node.search, search_) == search_) return;
  if (node.clock != 0) met_clocks_.push_back(node.clock - 1);
  frontier_.push_back(segment);
  std::ranges::push_heap(frontier_);
}

void SegmentGraph::Advance() {
  std::ranges::pop_heap(frontier_);
  const Node& node = nodes_[frontier_.back()];
  frontier_.pop_back();
  Meet(node.first);
  Meet(node.second);
}

// It searches only as far as it must.
bool SegmentGraph::Reaches(Segment segment) {
  while (nodes_[segment].search != search_ && !frontier_.empty() && frontier_.front() > segment)
    Advance();
  return nodes_[segment].search == search_;
}

bool SegmentGraph::Precedes(Segment earlier, Segment later) {
  SearchFrom({&later, 1});
  return Reaches(earlier);
}

bool SegmentGraph::Orders(const Visitor& earlier, const Visitor& later, const Clock& clock) {
  if (empty()) return false;
  later.segment != 0 ? SearchFrom({&later.segment, 1}) : SearchFrom(SeenBy(clock));
  Segment segment = earlier.segment;
  if (segment == 0) {
    if (const auto block = blocks_.find({earlier.actor, earlier.stamp}); block != blocks_.end())
      segment = block->second;
  }
  if (segment != 0 && Reaches(segment)) return true;
  // A clock that knows a block of threads was made after all its segments. One that knows a pipe's
  // access may lie anywhere, but the latest are met first and know most.
  for (size_t met = 0;; ++met) {
    while (segment == 0 && met == met_clocks_.size() && !frontier_.empty()) Advance();
    if (met == met_clocks_.size()) return false;
    if (earlier.stamp <= clocks_[met_clocks_[met]].Knows(earlier.actor, earlier.lane)) return true;
  }
}

}  // namespace aicsim::sim
