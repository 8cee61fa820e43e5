// Writes that can be taken back, and then made again.
#pragma once

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <vector>

namespace aicsim::isa::reg {

class Journal {
 public:
  void Clear() {
    entries_.clear();
    saved_.clear();
  }
  void BeforeWrite(std::byte* at, size_t length) {
    entries_.push_back({at, length, saved_.size()});
    saved_.insert(saved_.end(), at, at + length);
  }
  void Undo() {
    for (const Entry& entry : entries_ | std::views::reverse) Swap(entry);
  }
  void Redo() {
    for (const Entry& entry : entries_) Swap(entry);
  }

 private:
  struct Entry {
    std::byte* at;
    size_t length;
    size_t saved;
  };

  void Swap(const Entry& entry) {
    std::swap_ranges(entry.at, entry.at + entry.length, &saved_[entry.saved]);
  }

  std::vector<Entry> entries_;
  std::vector<std::byte> saved_;
};

}  // namespace aicsim::isa::reg
