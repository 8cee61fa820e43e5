#include "sim/runtime/pinned_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "isa/arithmetic.h"

namespace aicsim::sim {
namespace {

using Use = Touch::Use;

// Around all pages that have been lent.
std::atomic<uint64_t> lowest_lent = UINT64_MAX;
std::atomic<uint64_t> highest_lent = 0;

uint64_t PageBytes() {
  static const uint64_t bytes = sysconf(_SC_PAGESIZE);
  return bytes;
}

isa::ByteRange PagesOf(const Touch& touch) {
  return {touch.address / PageBytes() * PageBytes(), RoundUp(touch.hull().end, PageBytes())};
}

bool Meet(isa::ByteRange a, isa::ByteRange b) { return !Intersect(a, b).empty(); }

void SetProtection(isa::ByteRange pages, int protection) {
  if (!pages.empty())
    mprotect(reinterpret_cast<void*>(pages.begin), pages.end - pages.begin, protection);
}

}  // namespace

// Whole pages, so that protecting a block touches nothing else.
void* PinnedMemory::Allocate(size_t bytes) {
  const size_t rounded = RoundUp(uint64_t{bytes}, PageBytes());
  void* block = rounded < bytes ? nullptr : std::aligned_alloc(PageBytes(), rounded);
  if (block) blocks_[reinterpret_cast<uintptr_t>(block)] = bytes;
  return block;
}

size_t PinnedMemory::SizeOf(const void* block) const {
  return blocks_.contains(reinterpret_cast<uintptr_t>(block)) ? BytesFrom(block) : 0;
}

void PinnedMemory::Free(void* block) {
  const Touch whole = Touch::Of(block, SizeOf(block), Use::kFree);
  Allow(whole);
  std::erase_if(loans_, [&](const Loan& loan) { return Meet(loan.touch.hull(), whole.hull()); });
  blocks_.erase(whole.address);
  std::free(block);
}

size_t PinnedMemory::BytesFrom(const void* pointer) const {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  auto block = blocks_.upper_bound(address);
  if (block == blocks_.begin()) return 0;
  --block;
  const uintptr_t end = block->first + block->second;
  return address < end ? end - address : 0;
}

void PinnedMemory::Lend(const Actor& task, const Touch& touch) {
  std::erase_if(loans_, [&](const Loan& loan) {
    return loan.touch.address == touch.address && loan.touch.shape() == touch.shape() &&
           loan.touch.use == touch.use && loan.task.stream == task.stream;
  });
  loans_.push_back({task, touch});
  lowest_lent = std::min(lowest_lent.load(), PagesOf(touch).begin);
  highest_lent = std::max(highest_lent.load(), PagesOf(touch).end);
  allowed_.push_back(touch);
}

void PinnedMemory::EndLoansBefore(const StreamClock& host) {
  for (const Loan& loan : loans_) {
    if (!loan.task.IsBefore(host)) continue;
    SetProtection(PagesOf(loan.touch), PROT_READ | PROT_WRITE);
    allowed_.push_back({loan.touch.address, loan.touch.bursts, Use::kWrite});
  }
  std::erase_if(loans_, [&](const Loan& loan) { return loan.task.IsBefore(host); });
}

std::optional<PinnedMemory::Loan> PinnedMemory::TakeClashingLoan(const Touch& access) {
  const auto found = std::ranges::find_if(loans_, [&](const Loan& loan) {
    return Meet(loan.touch.hull(), access.hull()) &&
           (loan.touch.use != Use::kRead || access.use != Use::kRead);
  });
  if (found == loans_.end()) return std::nullopt;
  Allow({found->touch.address, found->touch.bursts, Use::kWrite});
  Loan loan = std::move(*found);
  loans_.erase(found);
  return loan;
}

// A page that cannot be read is first made readable. If the access is a write, it traps again.
std::optional<Touch::Use> PinnedMemory::UseThatTraps(uintptr_t address) const {
  const auto holds = [&](const Touch& touch) {
    return Meet(PagesOf(touch), {address, address + 1});
  };
  std::optional<Use> use;
  for (const Loan& loan : loans_) {
    if (!holds(loan.touch)) continue;
    if (loan.touch.use != Use::kRead && std::ranges::none_of(allowed_, holds)) return Use::kRead;
    use = Use::kWrite;
  }
  return use;
}

void PinnedMemory::Allow(const Touch& access) {
  const bool writes = access.use != Use::kRead;
  for (const isa::ByteRange pages : LentPages(PagesOf(access), /*only_written=*/!writes)) {
    // What was opened for writing stays so: a system call may be about to use it.
    const bool writable = writes || std::ranges::any_of(allowed_, [&](const Touch& open) {
                            return open.use != Use::kRead && Meet(PagesOf(open), pages);
                          });
    SetProtection(pages, writable ? PROT_READ | PROT_WRITE : PROT_READ);
    allowed_.push_back({pages.begin, {pages.end - pages.begin}, access.use});
  }
}

void PinnedMemory::Protect() {
  for (const Touch& open : allowed_) {
    for (const bool only_written : {false, true}) {
      for (const isa::ByteRange pages : LentPages(PagesOf(open), only_written))
        SetProtection(pages, only_written ? PROT_NONE : PROT_READ);
    }
  }
  allowed_.clear();
}

// Neighbours are joined, since many small loans may share a page.
std::vector<isa::ByteRange> PinnedMemory::LentPages(isa::ByteRange among, bool only_written) const {
  std::vector<isa::ByteRange> runs;
  for (const Loan& loan : loans_) {
    if (only_written && loan.touch.use == Use::kRead) continue;
    if (!Meet(loan.touch.hull(), among)) continue;
    const isa::ByteRange pages = Intersect(PagesOf(loan.touch), among);
    if (runs.empty() || pages.begin < runs.back().begin || pages.begin > runs.back().end)
      runs.push_back(pages);
    runs.back().end = std::max(runs.back().end, pages.end);
  }
  return runs;
}

bool PinnedMemory::MayBeLent(isa::ByteRange range) {
  return Meet(range, {lowest_lent, highest_lent});
}

}  // namespace aicsim::sim
