// The indexed history against a plain list of every access.
#include "sim/checker/access_set.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace aicsim::sim {
namespace {

struct Listed {
  Visitor visitor;
  uint64_t address;
  isa::Bursts bursts;
};

Visitor By(Actor actor, Stamp stamp) {
  return {.stamp = stamp, .actor = actor, .core = static_cast<uint16_t>(actor)};
}

TEST(AccessSet, FindsEachActorThatAListFinds) {
  for (uint32_t seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    const auto below = [&](uint32_t limit) { return static_cast<uint32_t>(random() % limit); };
    const auto any_bursts = [&]() -> isa::Bursts {
      const uint64_t pitch = seed % 3 == 0 ? 64 + below(900) : uint64_t{250} << below(3);
      if (below(3) == 0) return {1 + uint64_t{below(1U << below(11))}};
      return {1 + uint64_t{below(60)}, 1 + below(9), pitch, 1 + below(4) / 3 * 2, below(3000)};
    };
    AccessSet set({.unindexed = 16});
    std::vector<Listed> list;
    Stamp now = 0;
    for (int loop = 0; loop < 150; ++loop) {
      const isa::Bursts bursts = any_bursts();
      const uint64_t steps[] = {0, bursts.length, bursts.count * bursts.stride, below(2000)};
      const uint64_t step = steps[below(4)];
      const Actor actor = below(12);
      for (uint64_t left = 1 + below(14), at = below(400000); left > 0; --left, at += step) {
        list.push_back({By(actor, ++now), at, bursts});
        set.Add(list.back().visitor, at, bursts);
      }

      const Listed query{By(12, 1), below(400000), any_bursts()};
      Clock clock{.actor = below(12)};
      clock.own[0] = below(now);
      std::set<Actor> expected;
      for (const Listed& old : list) {
        if (old.visitor.stamp > clock.Knows(old.visitor.actor, 0) &&
            !SharedBytes(old.address, old.bursts, query.address, query.bursts).empty())
          expected.insert(old.visitor.actor);
      }
      std::vector<Conflict> conflicts;
      set.FindConflicts(query.visitor, query.address, query.bursts, clock, conflicts);
      std::set<Actor> found;
      for (const Conflict& conflict : conflicts) found.insert(conflict.earlier.actor);
      ASSERT_EQ(found, expected) << "seed " << seed << ", loop " << loop;
    }
    EXPECT_FALSE(set.may_have_missed());
  }
}

TEST(AccessSet, RepeatsTakeNoRoomAndWhatIsForgottenIsOwnedUpTo) {
  AccessSet set({.unindexed = 4, .runs = 64});
  std::vector<Conflict> conflicts;
  const auto search = [&](uint64_t address) {
    set.FindConflicts(By(1, 1), address, {8}, Clock{.actor = 1}, conflicts);
  };
  Stamp now = 0;
  for (uint64_t i = 0; i < 5000; ++i) set.Add(By(0, ++now), 90000 - i % 40 * 32, {32});
  search(90000);
  EXPECT_FALSE(conflicts.empty());
  EXPECT_FALSE(set.may_have_missed());

  for (uint64_t i = 0; i < 200; ++i) set.Add(By(0, ++now), 50000 - i * 32, {32});
  search(100);
  EXPECT_FALSE(set.may_have_missed());
  search(90000);
  EXPECT_TRUE(set.may_have_missed());
}

}  // namespace
}  // namespace aicsim::sim
