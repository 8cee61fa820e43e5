#include "models/l2_cache.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace aicsim::models {
namespace {

constexpr uint64_t kEpochsPerCapacity = 1024;

}  // namespace

L2Cache::L2Cache(uint64_t bytes, uint64_t line_bytes, uint64_t sector_bytes)
    : line_shift_(std::countr_zero(line_bytes)),
      sector_shift_(std::countr_zero(sector_bytes)),
      epoch_lines_(std::max<uint64_t>(bytes / line_bytes / kEpochsPerCapacity, 1)),
      free_lines_(bytes / line_bytes) {}

const L2Cache::Outcome& L2Cache::Touch(uint64_t address, const isa::Bursts& bursts, Use use,
                                       uint32_t tag) {
  outcome_.hits = outcome_.misses = outcome_.missing_sectors = 0;
  outcome_.write_backs = 0;
  outcome_.reuses.clear();

  // Neighbouring lines mostly share a history, so the books are done once per run of equal ones.
  Line before;
  Line after;
  uint32_t run_sectors = 0;
  uint64_t run = 0;
  uint64_t page_index = UINT64_MAX;
  Line* page = nullptr;
  const auto touch = [&](uint64_t index, uint32_t sectors) {
    if (index >> kPageBits != page_index) [[unlikely]] {
      page_index = index >> kPageBits;
      page = Page(page_index);
    }
    Line& line = page[index & ((1U << kPageBits) - 1)];
    if (std::bit_cast<uint64_t>(line) != std::bit_cast<uint64_t>(before) ||
        sectors != run_sectors || run == epoch_lines_) [[unlikely]] {
      Account(before, after, run_sectors, run, use);
      before = line;
      after = Successor(line, sectors, use, tag);
      run_sectors = sectors;
      run = 0;
    }
    line = after;
    ++run;
  };

  // A burst's last line is held back, since the next burst may use more of it.
  const int line_shift = line_shift_;
  const int sector_shift = sector_shift_;
  const uint32_t last_sector = (1U << (line_shift - sector_shift)) - 1;
  const uint32_t whole_line = (2U << last_sector) - 1;
  uint64_t held = address >> line_shift;
  uint32_t held_sectors = 0;
  isa::ForEachBurst(address, bursts, [&](uint64_t begin, uint64_t length) {
    const uint64_t end = begin + length - 1;
    uint64_t index = begin >> line_shift;
    if (index != held) touch(held, std::exchange(held_sectors, 0));
    uint32_t sectors = whole_line & (whole_line << ((begin >> sector_shift) & last_sector));
    for (held = end >> line_shift; index < held; ++index, sectors = whole_line) {
      touch(index, sectors | std::exchange(held_sectors, 0));
    }
    held_sectors |= sectors & ((2U << ((end >> sector_shift) & last_sector)) - 1);
  });
  touch(held, held_sectors);
  Account(before, after, run_sectors, run, use);
  return outcome_;
}

L2Cache::Line* L2Cache::Page(uint64_t index) {
  std::unique_ptr<Line[]>& page = pages_[index];
  if (!page) page = std::make_unique<Line[]>(size_t{1} << kPageBits);
  return page.get();
}

L2Cache::Line L2Cache::Successor(Line line, uint32_t sectors, Use use, uint32_t tag) const {
  if (use == Use::kDrop) return {};
  if (line.epoch < oldest_epoch_) line = {};
  line.tag = tag;
  if (use == Use::kBypass) return line;
  line.epoch = newest_epoch();
  line.dirty |= use == Use::kWrite ? 1 : 0;
  line.sectors |= sectors;
  return line;
}

void L2Cache::Account(Line before, Line after, uint32_t sectors, uint64_t count, Use use) {
  if (count == 0) return;
  if (before.tag != 0) {
    outcome_.reuses.push_back({static_cast<uint32_t>(before.tag), static_cast<uint32_t>(count)});
  }
  const bool present = before.epoch >= oldest_epoch_;
  const uint32_t missing = present ? sectors & ~before.sectors : sectors;
  (missing == 0 ? outcome_.hits : outcome_.misses) += count;
  outcome_.missing_sectors += count * std::popcount(missing);
  if (use == Use::kBypass) return;

  if (present) {
    Epoch& old = epochs_[before.epoch - oldest_epoch_];
    old.lines -= count;
    old.dirty -= before.dirty * count;
  }
  if (use == Use::kDrop) {
    free_lines_ += present ? count : 0;
    return;
  }
  Epoch& newest = epochs_.back();
  newest.lines += count;
  newest.dirty += after.dirty * count;
  if (newest.lines >= epoch_lines_) {
    epochs_.emplace_back();
    for (; epochs_.front().lines == 0; ++oldest_epoch_) epochs_.pop_front();
  }
  if (!present) MakeRoom(count);
}

void L2Cache::MakeRoom(uint64_t lines) {
  while (true) {
    const uint64_t taken = std::min(lines, free_lines_);
    free_lines_ -= taken;
    lines -= taken;
    outcome_.write_backs += static_cast<double>(taken) * free_dirty_share_;
    if (lines == 0) return;
    const Epoch oldest = epochs_.front();
    epochs_.pop_front();
    ++oldest_epoch_;
    free_lines_ = oldest.lines;
    free_dirty_share_ = static_cast<double>(oldest.dirty) /
                        static_cast<double>(std::max<uint64_t>(oldest.lines, 1));
  }
}

}  // namespace aicsim::models
