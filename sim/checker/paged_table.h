// An array without bounds, whose pages are made when first written.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

namespace aicsim::sim {

template <class T>
class PagedTable {
 public:
  T& operator[](uint64_t index) {
    std::unique_ptr<Page>& page = pages_[index / kPageSize];
    if (!page) page = std::make_unique<Page>();
    return (*page)[index % kPageSize];
  }

  // Calls visit(index, value) in order, for those of [begin, end) that have a page.
  template <class Visit>
  void ForEach(uint64_t begin, uint64_t end, Visit&& visit) {
    while (begin < end) {
      const uint64_t stop = std::min(end, (begin / kPageSize + 1) * kPageSize);
      if (const auto page = pages_.find(begin / kPageSize); page != pages_.end()) {
        for (; begin < stop; ++begin) visit(begin, (*page->second)[begin % kPageSize]);
      }
      begin = stop;
    }
  }

  template <class Visit>
  void ForEach(Visit&& visit) {
    std::vector<uint64_t> numbers;
    numbers.reserve(pages_.size());
    for (const auto& [number, page] : pages_) numbers.push_back(number);
    std::ranges::sort(numbers);
    for (const uint64_t number : numbers)
      ForEach(number * kPageSize, (number + 1) * kPageSize, visit);
  }

 private:
  static constexpr uint64_t kPageSize = 1024;
  using Page = std::array<T, kPageSize>;

  std::unordered_map<uint64_t, std::unique_ptr<Page>> pages_;
};

}  // namespace aicsim::sim
