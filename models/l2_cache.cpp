#include "models/l2_cache.h"

#include <algorithm>
#include <bit>

namespace aicsim::models {
namespace {

constexpr uint64_t kEpochsPerCapacity = 1024;

}  // namespace

L2Cache::L2Cache(uint64_t bytes, uint64_t line_bytes)
    : line_shift_(std::countr_zero(line_bytes)),
      epoch_lines_(std::max<uint64_t>(bytes / line_bytes / kEpochsPerCapacity, 1)),
      free_lines_(bytes / line_bytes) {}

const L2Cache::Outcome& L2Cache::Touch(uint64_t address, const isa::Bursts& bursts, Use use,
                                       uint32_t tag) {
  outcome_.hits = outcome_.misses = 0;
  outcome_.write_backs = 0;
  outcome_.reuses.clear();

  // Neighbouring lines mostly share a history, so the books are done once per run of equal ones.
  Line before;
  Line after;
  uint64_t run = 0;
  uint64_t page_index = UINT64_MAX;
  Line* page = nullptr;
  uint64_t previous = UINT64_MAX;
  isa::ForEachBurst(address, bursts, [&](uint64_t begin, uint64_t length) {
    const uint64_t first = begin >> line_shift_;
    const uint64_t last = (begin + length - 1) >> line_shift_;
    for (uint64_t index = first + (first == previous ? 1 : 0); index <= last; ++index) {
      if (index >> kPageBits != page_index) {
        page_index = index >> kPageBits;
        page = Page(page_index);
      }
      Line& line = page[index & ((1U << kPageBits) - 1)];
      if (line != before || run == 0 || run == epoch_lines_) [[unlikely]] {
        Account(before, run, use);
        before = line;
        after = Successor(line, use, tag);
        run = 0;
      }
      line = after;
      ++run;
    }
    previous = last;
  });
  Account(before, run, use);
  return outcome_;
}

L2Cache::Line* L2Cache::Page(uint64_t index) {
  std::unique_ptr<Line[]>& page = pages_[index];
  if (!page) page = std::make_unique<Line[]>(size_t{1} << kPageBits);
  return page.get();
}

L2Cache::Line L2Cache::Successor(Line line, Use use, uint32_t tag) const {
  if (use == Use::kDrop) return {};
  if (use == Use::kBypass) return {line.state, tag};
  const bool present = line.state / 2 >= oldest_epoch_;
  const bool dirty = use == Use::kWrite || (present && line.state % 2 != 0);
  return {newest_epoch() * 2 + (dirty ? 1 : 0), tag};
}

void L2Cache::Account(Line line, uint64_t count, Use use) {
  if (count == 0) return;
  if (line.tag != 0) outcome_.reuses.push_back({line.tag, static_cast<uint32_t>(count)});
  const bool present = line.state / 2 >= oldest_epoch_;
  (present ? outcome_.hits : outcome_.misses) += count;
  if (use == Use::kBypass) return;

  if (present) {
    Epoch& old = epochs_[line.state / 2 - oldest_epoch_];
    old.lines -= count;
    old.dirty -= line.state % 2 * count;
  }
  if (use == Use::kDrop) {
    free_lines_ += present ? count : 0;
    return;
  }
  Epoch& newest = epochs_.back();
  newest.lines += count;
  newest.dirty += Successor(line, use, 0).state % 2 * count;
  if (newest.lines >= epoch_lines_) epochs_.emplace_back();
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
