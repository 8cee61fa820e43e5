#include "models/timing/l1_banks.h"

#include <algorithm>

#include "isa/arithmetic.h"

namespace aicsim::models {
namespace {

// Far more than one pipe can run ahead of the other while both are at work.
constexpr size_t kMostSpans = 256;

}  // namespace

L1Banks::L1Banks(const Platform& platform)
    : bytes_per_cycle_(static_cast<double>(platform.on_chip.l1_bank_groups * isa::kBlockBytes)),
      bank_bytes_(CeilDiv(platform.memory_bytes[Index(isa::Memory::kL1)],
                          platform.on_chip.l1_banks_per_group)),
      banks_(platform.on_chip.l1_banks_per_group) {}

void L1Banks::Restart() {
  for (Bank& bank : banks_) {
    bank.reads.clear();
    bank.writes.clear();
    bank.owed = 0;
  }
}

void L1Banks::Write(const isa::Access& access, Cycles begin, Cycles end) {
  if (end <= begin) return;
  const Cycles writing = static_cast<double>(access.bursts.bytes()) / bytes_per_cycle_;
  Bank& bank = BankOf(access);
  Keep(bank.writes, {begin, end, std::min(writing / (end - begin), 1.0)});
  bank.Meet();
}

Cycles L1Banks::Read(const isa::Access& access, Cycles begin, Cycles duration) {
  Bank& bank = BankOf(access);
  if (!bank.reads.empty() && bank.reads.back().end >= begin) {
    bank.reads.back().end = begin + duration;
  } else {
    Keep(bank.reads, {begin, begin + duration});
  }
  if (!bank.writes.empty()) bank.Meet();
  // No read pays more than it would lose under that write from its start to its end.
  const Cycles paid = std::min(bank.owed, duration * bank.duty);
  bank.owed -= paid;
  if (!bank.reads.empty()) bank.reads.back().end += paid;
  return paid;
}

void L1Banks::Bank::Meet() {
  while (!reads.empty() && !writes.empty()) {
    const Span& read = reads.front();
    const Span& write = writes.front();
    const Cycles overlap = std::min(read.end, write.end) - std::max(read.begin, write.begin);
    if (overlap > 0) {
      duty = write.duty;
      owed += overlap * duty;
    }
    (read.end <= write.end ? reads : writes).pop_front();
  }
}

// One that straddles two banks counts for that of its middle.
L1Banks::Bank& L1Banks::BankOf(const isa::Access& access) {
  const uint64_t middle = (access.begin() + access.end()) / 2;
  size_t bank = 0;
  while (bank + 1 < banks_.size() && middle >= (bank + 1) * bank_bytes_) ++bank;
  return banks_[bank];
}

void L1Banks::Keep(std::deque<Span>& spans, const Span& span) {
  if (spans.size() == kMostSpans) spans.pop_front();
  spans.push_back(span);
}

}  // namespace aicsim::models
