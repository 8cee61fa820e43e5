#include "sim/checker/segment_graph.h"

#include <gtest/gtest.h>

#include <bitset>
#include <random>

namespace aicsim::sim {
namespace {

TEST(SegmentGraph, AgreesWithTheTransitiveClosure) {
  constexpr size_t kSegments = 300;
  std::minstd_rand random(7);
  SegmentGraph graph;
  std::vector<std::bitset<kSegments>> follows(1);
  const auto any = [&] { return static_cast<Segment>(random() % follows.size()); };
  while (follows.size() < kSegments) {
    const Segment a = any();
    const Segment b = any();
    const Segment made = random() % 2 == 0 ? graph.After(a, b) : graph.Join(a, b);
    const std::bitset<kSegments> both = follows[a] | follows[b];
    if (made == follows.size()) follows.emplace_back(both).set(made);
    ASSERT_EQ(follows[made] & both, both);
    // Several questions about one segment go on with one search.
    const Segment later = any();
    for (int question = 0; question < 20; ++question) {
      const Segment earlier = any();
      ASSERT_EQ(graph.Precedes(earlier, later), follows[later][earlier]) << earlier << " " << later;
    }
  }
}

}  // namespace
}  // namespace aicsim::sim
