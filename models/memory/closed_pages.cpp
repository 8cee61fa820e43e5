#include "models/memory/closed_pages.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>

namespace aicsim::models::closed_pages {
namespace {

// Huge pages, which allocations are aligned to, and which this then never splits.
constexpr int kPageBits = 21;
constexpr uint32_t kPages = uint32_t{1} << (isa::kDeviceSpanBits - kPageBits);

enum class State : uint8_t { kShared, kClosed, kOpen };

// Of a fixed size, since a signal handler must not allocate.
struct PageList {
  std::array<uint32_t, kPages> pages;
  std::array<bool, kPages> listed;
  uint32_t size;

  void Add(uint32_t page) {
    if (!listed[page]) pages[size++] = page;
    listed[page] = true;
  }

  template <class Visit>
  void Drain(Visit visit) {
    for (; size > 0; --size) {
      listed[pages[size - 1]] = false;
      visit(pages[size - 1]);
    }
  }
};

constinit std::array<State, kPages> states{};
constinit PageList opened{};
constinit PageList remembered{};

uint32_t PageOf(uint64_t address) {
  return static_cast<uint32_t>((address - isa::kDeviceSpanBase) >> kPageBits);
}

void Set(uint32_t first, uint32_t end, State state) {
  std::fill(states.begin() + first, states.begin() + end, state);
  mprotect(reinterpret_cast<void*>(isa::kDeviceSpanBase + (uint64_t{first} << kPageBits)),
           size_t{end - first} << kPageBits,
           state == State::kClosed ? PROT_NONE : PROT_READ | PROT_WRITE);
}

bool OpenPages(uint32_t first, uint32_t end) {
  bool any = false;
  for (uint32_t page = first; page < end; ++page) {
    const uint32_t run = page;
    for (; page < end && states[page] == State::kClosed; ++page) opened.Add(page);
    if (page == run) continue;
    Set(run, page, State::kOpen);
    any = true;
  }
  return any;
}

}  // namespace

void Add(isa::ByteRange range) {
  Set(PageOf(range.begin), PageOf(range.end - 1) + 1, State::kClosed);
}

void Remove(isa::ByteRange range) {
  std::fill(&states[PageOf(range.begin)], &states[PageOf(range.end - 1)] + 1, State::kShared);
}

bool Holds(uint64_t address) {
  return isa::IsDevicePointer(address) && states[PageOf(address)] != State::kShared;
}

// With the next page, a small allocation changes together with its gap. That is twice as quick as
// splitting its mapping.
bool Open(isa::ByteRange range) {
  return !range.empty() && isa::IsDevicePointer(range.begin) &&
         OpenPages(PageOf(range.begin), std::min(PageOf(range.end - 1) + 2, kPages));
}

void Close(bool remember) {
  if (!remember) remembered.Drain([](uint32_t /*page*/) {});
  opened.Drain([&](uint32_t page) {
    if (remember) remembered.Add(page);
    if (states[page] != State::kOpen) return;
    uint32_t first = page;
    uint32_t end = page + 1;
    while (first > 0 && states[first - 1] == State::kOpen) --first;
    while (end < kPages && states[end] == State::kOpen) ++end;
    Set(first, end, State::kClosed);
  });
}

void Reopen() {
  remembered.Drain([](uint32_t page) { OpenPages(page, page + 1); });
}

}  // namespace aicsim::models::closed_pages
