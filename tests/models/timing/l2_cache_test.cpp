#include "models/memory/l2_cache.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace aicsim::models {
namespace {

using enum L2Cache::Use;

constexpr uint64_t kLine = 512;
constexpr uint64_t kMiB = 1 << 20;

// The textbook list, oldest line first.
class ListCache {
 public:
  explicit ListCache(size_t lines) : capacity_(lines) {}

  void Touch(uint64_t line, bool write) {
    const auto found = std::ranges::find(lines_, line, &Entry::line);
    if (found != lines_.end()) {
      ++hits;
      write |= found->dirty;
      lines_.erase(found);
    } else if (lines_.size() == capacity_) {
      write_backs += lines_.front().dirty ? 1 : 0;
      lines_.erase(lines_.begin());
    }
    lines_.push_back({line, write});
  }

  uint64_t hits = 0;
  double write_backs = 0;

 private:
  struct Entry {
    uint64_t line;
    bool dirty;
  };
  size_t capacity_;
  std::vector<Entry> lines_;
};

TEST(L2Cache, ASmallCacheIsExactlyLeastRecentlyUsed) {
  constexpr size_t kLines = 64;
  L2Cache cache(kLines * kLine, kLine, kLine);
  ListCache oracle(kLines);
  std::mt19937 random(7);
  uint64_t hits = 0;
  double write_backs = 0;
  for (int step = 0; step < 2000; ++step) {
    const uint64_t first = random() % 100;
    const uint32_t count = 1 + random() % 5;
    const uint64_t stride = 1 + random() % 3;
    const bool write = random() % 3 == 0;
    const auto& outcome = cache.Touch(first * kLine + 32, {64, count, stride * kLine},
                                      write ? kWrite : kRead, step + 1);
    hits += outcome.hits;
    write_backs += outcome.write_backs;
    for (uint32_t i = 0; i < count; ++i) oracle.Touch(first + i * stride, write);
    ASSERT_EQ(hits, oracle.hits) << step;
    ASSERT_EQ(write_backs, oracle.write_backs) << step;
  }
  EXPECT_GT(write_backs, 100);
}

TEST(L2Cache, ASweepHitsWhereItFitsAndNeverWhereItDoesNot) {
  for (const uint64_t bytes : {15 * kMiB, 17 * kMiB}) {
    L2Cache cache(16 * kMiB, kLine, kLine);
    EXPECT_EQ(cache.Touch(0, {bytes}, kRead).misses, bytes / kLine);
    EXPECT_EQ(cache.Touch(0, {bytes}, kRead).hits, bytes < 16 * kMiB ? bytes / kLine : 0);
  }
}

TEST(L2Cache, OnlyDirtyLinesAreWrittenBack) {
  L2Cache cache(16 * kMiB, kLine, kLine);
  EXPECT_EQ(cache.Touch(0, {4 * kMiB}, kWrite).write_backs, 0);
  cache.Touch(0, {4 * kMiB}, kRead);  // Reading does not clean them.
  EXPECT_EQ(cache.Touch(64 * kMiB, {32 * kMiB}, kRead).write_backs, 4 * kMiB / kLine);
}

TEST(L2Cache, AnAgedLineIsWrittenBackOnceAndStays) {
  L2Cache cache(16 * kMiB, kLine, kLine, 0.5);
  EXPECT_EQ(cache.Touch(0, {4 * kMiB}, kWrite).write_backs, 0);
  EXPECT_EQ(cache.Touch(64 * kMiB, {4 * kMiB}, kRead).write_backs, 0);
  EXPECT_EQ(cache.Touch(96 * kMiB, {6 * kMiB}, kRead).write_backs, 4 * kMiB / kLine);
  EXPECT_EQ(cache.Touch(0, {4 * kMiB}, kRead).misses, 0);
  EXPECT_EQ(cache.Touch(128 * kMiB, {32 * kMiB}, kRead).write_backs, 0);
}

// An idle stride, new at each step, keeps one of the caches from ever knowing a tile again.
TEST(L2Cache, ARepeatedTileCountsAsAVisitOfItsLines) {
  L2Cache repeated(4 * kMiB, kLine, 128, 0.7);
  L2Cache visited(4 * kMiB, kLine, 128, 0.7);
  std::mt19937 random(3);
  uint64_t misses = 0;
  for (uint32_t step = 1; step < 20000; ++step) {
    const uint64_t tile = random() % (step % 2000 < 1000 ? 20 : 2000);
    const uint64_t address = tile / 8 * 65536 + tile % 8 * kLine + (step % 7 == 0 ? 128 : 0);
    isa::Bursts rows{random() % 9 == 0 ? 128 : kLine, 8, 4096};
    const auto use = random() % 4 == 0 ? static_cast<L2Cache::Use>(random() % 4) : kRead;
    const auto& got = repeated.Touch(address, rows, use, step);
    rows.outer_stride = step;
    const auto& expected = visited.Touch(address, rows, use, step);
    ASSERT_EQ(got.hits, expected.hits) << step;
    ASSERT_EQ(got.missing_sectors, expected.missing_sectors) << step;
    misses += got.misses;
  }
  EXPECT_GT(misses, 4 * kMiB / kLine);
}

TEST(L2Cache, ALongStreamKeepsFewRecordsAndLosesNoLine) {
  L2Cache cache(kMiB, kLine, kLine);
  for (uint32_t line = 1; line < 300000; ++line) {
    ASSERT_EQ(cache.Touch(line * kLine, {kLine}, kRead, line).misses, 1) << line;
    const uint64_t recent = line - std::min(line - 1, 500U);
    ASSERT_EQ(cache.Touch(recent * kLine, {kLine}, kRead, line).hits, 1) << line;
  }
  EXPECT_LT(cache.records(), 50000);
  EXPECT_EQ(cache.Touch(kLine, {kLine}, kRead).misses, 1);
}

TEST(L2Cache, ABypassAllocatesNothingButFindsWhatIsThere) {
  L2Cache cache(kMiB, kLine, kLine);
  cache.Touch(0, {kLine}, kWrite);
  for (int pass = 0; pass < 2; ++pass) {
    const auto& outcome = cache.Touch(0, {4 * kMiB}, kBypass);
    EXPECT_EQ(outcome.hits, 1);
    EXPECT_EQ(outcome.write_backs, 0);
  }
}

TEST(L2Cache, DroppedLinesMissAndFreeTheirRoom) {
  L2Cache cache(kMiB, kLine, kLine);
  cache.Touch(0, {kMiB}, kWrite);
  cache.Touch(kMiB / 2, {kMiB / 2}, kDrop);
  const auto& outcome = cache.Touch(kMiB / 2, {kMiB / 2}, kRead);
  EXPECT_EQ(outcome.hits, 0);
  EXPECT_EQ(outcome.write_backs, 0);
  EXPECT_EQ(cache.Touch(0, {kMiB / 2}, kRead).misses, 0);
}

TEST(L2Cache, AMissFetchesOnlyTheSectorsThatItLacks) {
  L2Cache cache(kMiB, kLine, 128);
  EXPECT_EQ(cache.Touch(130, {100, 10, 1024}, kRead).missing_sectors, 10);
  EXPECT_EQ(cache.Touch(128, {128, 10, 1024}, kRead).hits, 10);
  const auto& outcome = cache.Touch(100, {500, 10, 1024}, kRead);
  EXPECT_EQ(outcome.misses, 20);
  EXPECT_EQ(outcome.missing_sectors, 10 * (3 + 1));
}

TEST(L2Cache, RowsThatShareALineCountItOnce) {
  L2Cache cache(kMiB, kLine, kLine);
  const auto& outcome = cache.Touch(0, {32, 64, 64}, kRead);
  EXPECT_EQ(outcome.misses, 8);
  EXPECT_EQ(outcome.hits, 0);
}

TEST(L2Cache, ReleasesFreedMemoryAndKeepsItsNeighbours) {
  L2Cache cache(16 * kMiB, kLine, kLine);
  cache.Touch(0, {4 * kMiB}, kRead);
  cache.Release({0, 2 * kMiB});
  EXPECT_EQ(cache.Touch(2 * kMiB, {2 * kMiB}, kRead).misses, 0);
  cache.Release({2 * kMiB, 4 * kMiB});
  EXPECT_EQ(cache.pages(), 0);
  EXPECT_EQ(cache.Touch(0, {4 * kMiB}, kRead).hits, 0);
}

}  // namespace
}  // namespace aicsim::models
