#include "models/memory/l2_cache.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

namespace aicsim::models {
namespace {

constexpr uint64_t kEpochsPerCapacity = 256;

bool SameBursts(const isa::Bursts& a, const isa::Bursts& b) {
  return a.length == b.length && a.count == b.count && a.stride == b.stride &&
         a.outer_count == b.outer_count && a.outer_stride == b.outer_stride;
}

}  // namespace

// A touch that has to visit its lines. Neighbours mostly share a history, so the books are done
// once per run of equal ones.
class L2Cache::Walk {
 public:
  Walk(L2Cache& cache, Use use, uint32_t tag) : cache_(cache), use_(use), tag_(tag) {}

  void Over(uint64_t address, const isa::Bursts& bursts) {
    const uint64_t line_bytes = uint64_t{1} << cache_.line_shift_;
    const uint64_t offset = address & (line_bytes - 1);
    if (bursts.outer_count == 1 && bursts.stride > 0 && (bursts.stride & (line_bytes - 1)) == 0 &&
        offset + bursts.length <= line_bytes) {
      OverColumn(address, bursts);
    } else {
      OverBursts(address, bursts);
    }
    EndRun();

    if (!uniform_ || after_ == kUntouched) return;
    Group& group = cache_.groups_[after_];
    group.touched_lines = static_cast<uint32_t>(cache_.outcome_.hits + cache_.outcome_.misses);
    group.touched_sectors = sectors_;
    group.address = address;
    group.bursts = bursts;
  }

 private:
  // The sectors of its line from the one with this byte on, and up to it.
  uint32_t SectorsFrom(uint64_t byte) const {
    return whole_line_ & (whole_line_ << SectorOf(byte));
  }
  uint32_t SectorsTo(uint64_t byte) const { return (2U << SectorOf(byte)) - 1; }
  uint32_t SectorOf(uint64_t byte) const { return (byte >> cache_.sector_shift_) & last_sector_; }

  // Each row is the same part of another line, as in most tiles of a matrix.
  void OverColumn(uint64_t address, const isa::Bursts& rows) {
    const uint32_t sectors = SectorsFrom(address) & SectorsTo(address + rows.length - 1);
    const uint64_t step = rows.stride >> cache_.line_shift_;
    uint64_t line = address >> cache_.line_shift_;
    for (uint32_t left = rows.count; left > 0; --left, line += step) Visit(line, sectors);
  }

  void OverBursts(uint64_t address, const isa::Bursts& bursts) {
    const int line_shift = cache_.line_shift_;
    // A burst's last line is held back, since the next burst may use more of it.
    uint64_t held = address >> line_shift;
    uint32_t held_sectors = 0;
    isa::ForEachBurst(address, bursts, [&](uint64_t begin, uint64_t length) {
      const uint64_t end = begin + length - 1;
      uint64_t line = begin >> line_shift;
      if (line != held) Visit(held, std::exchange(held_sectors, 0));
      uint32_t sectors = SectorsFrom(begin);
      for (held = end >> line_shift; line < held; ++line, sectors = whole_line_) {
        Visit(line, sectors | std::exchange(held_sectors, 0));
      }
      held_sectors |= sectors & SectorsTo(end);
    });
    Visit(held, held_sectors);
  }

  [[gnu::always_inline]] void Visit(uint64_t line, uint32_t sectors) {
    GroupId& entry = *cache_.Entry(line);
    if (entry != before_ || sectors != sectors_ || run_ == longest_run_) [[unlikely]] {
      BeginRun(entry, sectors);
    }
    entry = after_;
    ++run_;
  }

  [[gnu::noinline]] void BeginRun(GroupId before, uint32_t sectors) {
    const bool first = run_ == 0;
    longest_run_ -= run_;
    EndRun();
    if (longest_run_ == 0) {
      cache_.EndEpochIfFull();
      longest_run_ = cache_.epoch_lines_;
    }
    const GroupId after =
        use_ == Use::kDrop
            ? kUntouched
            : GroupOf(cache_.Successor(cache_.groups_[before].state, sectors, use_, tag_));
    uniform_ = first || (uniform_ && after == after_ && sectors == sectors_);
    before_ = before;
    after_ = after;
    sectors_ = sectors;
  }

  void EndRun() {
    if (run_ == 0) return;
    Group& before = cache_.groups_[before_];
    Group& after = cache_.groups_[after_];
    cache_.Account(before.state, after.state, sectors_, run_, use_);
    after.lines += run_;
    before.lines -= std::exchange(run_, 0);
    if (before.lines == 0 && before_ != kUntouched) cache_.free_groups_.push_back(before_);
  }

  // Misaligned rows alternate between a few states.
  GroupId GroupOf(const State& state) {
    GroupId& made = made_[state.sectors];
    const Group& group = cache_.groups_[made];
    if (made == kUntouched || group.lines == 0 || group.state != state) {
      made = cache_.NewGroup(state);
    }
    return made;
  }

  L2Cache& cache_;
  Use use_;
  uint32_t tag_;
  uint32_t last_sector_ = (1U << (cache_.line_shift_ - cache_.sector_shift_)) - 1;
  uint32_t whole_line_ = (2U << last_sector_) - 1;
  GroupId before_ = kUntouched;
  GroupId after_ = kUntouched;
  uint32_t sectors_ = 0;
  uint64_t run_ = 0;
  uint64_t longest_run_ = cache_.epoch_lines_;  // A long touch spans several epochs.
  bool uniform_ = true;
  std::array<GroupId, 16> made_{};  // By sectors.
};

L2Cache::L2Cache(uint64_t bytes, uint64_t line_bytes, uint64_t sector_bytes, double dirty_share)
    : line_shift_(std::countr_zero(line_bytes)),
      sector_shift_(std::countr_zero(sector_bytes)),
      epoch_lines_(std::max<uint64_t>(bytes / line_bytes / kEpochsPerCapacity, 1)),
      held_{.room = bytes / line_bytes},
      may_be_dirty_{
          .room = std::max(static_cast<uint64_t>(static_cast<double>(held_.room) * dirty_share),
                           2 * epoch_lines_)} {}

const L2Cache::Outcome& L2Cache::Touch(uint64_t address, const isa::Bursts& bursts, Use use,
                                       uint32_t tag) {
  outcome_.hits = outcome_.misses = outcome_.missing_sectors = 0;
  outcome_.write_backs = 0;
  outcome_.reuses.clear();

  Group& group = groups_[*Entry(address >> line_shift_)];
  if (group.lines == group.touched_lines && group.address == address &&
      SameBursts(group.bursts, bursts) && group.lines <= epoch_lines_) {
    const State after = Successor(group.state, group.touched_sectors, use, tag);
    Account(group.state, after, group.touched_sectors, group.lines, use);
    group.state = after;
  } else {
    Walk(*this, use, tag).Over(address, bursts);
    if (groups_.size() - free_groups_.size() > group_limit_) ForgetAbsentLines(tag);
  }
  EndEpochIfFull();
  return outcome_;
}

void L2Cache::Release(isa::ByteRange range) {
  constexpr uint64_t kPageLines = uint64_t{1} << kPageBits;
  const uint64_t first = range.begin >> line_shift_;
  const uint64_t last = (range.end - 1) >> line_shift_;
  for (uint64_t index = first >> kPageBits; index <= last >> kPageBits; ++index) {
    const auto page = pages_.find(index);
    if (page == pages_.end()) continue;
    const std::span entries(page->second.get(), kPageLines);
    const uint64_t base = index << kPageBits;
    for (uint64_t line = std::max(first, base); line <= std::min(last, base + kPageLines - 1);
         ++line) {
      const GroupId id = std::exchange(entries[line - base], kUntouched);
      if (id != kUntouched && --groups_[id].lines == 0) free_groups_.push_back(id);
    }
    if (std::ranges::count(entries, kUntouched) == kPageLines) pages_.erase(page);
  }
  last_page_index_ = UINT64_MAX;
}

inline L2Cache::GroupId* L2Cache::Entry(uint64_t line) {
  if (line >> kPageBits != last_page_index_) [[unlikely]] {
    last_page_index_ = line >> kPageBits;
    std::unique_ptr<GroupId[]>& page = pages_[last_page_index_];
    if (!page) page = std::make_unique<GroupId[]>(size_t{1} << kPageBits);
    last_page_ = page.get();
  }
  return last_page_ + (line & ((1U << kPageBits) - 1));
}

L2Cache::GroupId L2Cache::NewGroup(const State& state) {
  if (free_groups_.empty()) {
    groups_.push_back({.state = state});
    return static_cast<GroupId>(groups_.size() - 1);
  }
  const GroupId id = free_groups_.back();
  free_groups_.pop_back();
  groups_[id] = {.state = state};
  return id;
}

L2Cache::State L2Cache::Successor(const State& state, uint32_t sectors, Use use,
                                  uint32_t tag) const {
  if (use == Use::kDrop) return {};
  State next = state.epoch < held_.epoch ? State{} : state;
  next.tag = tag;
  if (use == Use::kBypass) return next;
  next.dirty = use == Use::kWrite || (next.dirty && next.epoch >= may_be_dirty_.epoch);
  next.epoch = newest_epoch_;
  next.sectors |= sectors;
  return next;
}

void L2Cache::Account(const State& before, const State& after, uint32_t sectors, uint64_t count,
                      Use use) {
  if (before.tag != 0) outcome_.reuses.push_back({before.tag, static_cast<uint32_t>(count)});
  const bool present = before.epoch >= held_.epoch;
  const bool young = before.epoch >= may_be_dirty_.epoch;
  const uint32_t missing = present ? sectors & ~before.sectors : sectors;
  (missing == 0 ? outcome_.hits : outcome_.misses) += count;
  outcome_.missing_sectors += count * std::popcount(missing);
  if (use == Use::kBypass) return;

  if (present) {
    Epoch& old = EpochAt(before.epoch);
    old.lines -= count;
    old.dirty -= before.dirty ? count : 0;
  }
  if (use == Use::kDrop) {
    held_.room += present ? count : 0;
    may_be_dirty_.room += young ? count : 0;
    return;
  }
  epochs_.back().lines += count;
  epochs_.back().dirty += after.dirty ? count : 0;
  if (!young) outcome_.write_backs += Admit(may_be_dirty_, count);
  if (!present) Admit(held_, count);
}

// Returns how many dirty lines leave the horizon to make room.
double L2Cache::Admit(Horizon& horizon, uint64_t lines) {
  double dirty = 0;
  while (true) {
    const uint64_t taken = std::min(lines, horizon.room);
    horizon.room -= taken;
    lines -= taken;
    dirty += static_cast<double>(taken) * horizon.dirty_share;
    if (lines == 0) return dirty;
    const Epoch& oldest = EpochAt(horizon.epoch++);
    horizon.room = oldest.lines;
    horizon.dirty_share = static_cast<double>(oldest.dirty) /
                          static_cast<double>(std::max<uint64_t>(oldest.lines, 1));
  }
}

void L2Cache::EndEpochIfFull() {
  if (epochs_.back().lines < epoch_lines_) return;
  epochs_.emplace_back();
  ++newest_epoch_;
  while (EpochAt(held_.epoch).lines == 0) ++held_.epoch;
  may_be_dirty_.epoch = std::max(may_be_dirty_.epoch, held_.epoch);
  for (; first_epoch_ < held_.epoch; ++first_epoch_) epochs_.pop_front();
}

// An eviction leaves its lines' records behind. They are collected each time their number has grown
// by half.
void L2Cache::ForgetAbsentLines(uint32_t tag) {
  for (auto page = pages_.begin(); page != pages_.end();) {
    bool empty = true;
    for (GroupId& entry : std::span(page->second.get(), size_t{1} << kPageBits)) {
      if (entry == kUntouched) continue;
      Group& group = groups_[entry];
      const State& state = group.state;
      if (state.epoch >= held_.epoch || (state.tag != 0 && tag - state.tag < kRecentTags)) {
        empty = false;
        continue;
      }
      if (--group.lines == 0) free_groups_.push_back(entry);
      entry = kUntouched;
    }
    page = empty ? pages_.erase(page) : std::next(page);
  }
  last_page_index_ = UINT64_MAX;
  group_limit_ = std::max(kLeastGroupLimit, (groups_.size() - free_groups_.size()) * 3 / 2);
}

}  // namespace aicsim::models
