// Brings the GM that later instructions will read into the host's cache while a product runs.
// A product leaves the host's memory system idle, and a copy would otherwise stall on it.
#pragma once

#include <span>

#include "isa/footprint.h"

namespace aicsim::isa {

class ReadAhead {
 public:
  struct Read {
    size_t instruction;  // Its place in the run.
    uint64_t address;
    Bursts bursts;
  };

  // Serves the calling thread until it is destroyed. The reads are in the order of the run.
  explicit ReadAhead(std::span<const Read> reads);
  ReadAhead(const ReadAhead&) = delete;
  ~ReadAhead();

  // Null where the thread has none.
  static ReadAhead* OfThisThread();

  // The run has come to this instruction, so it is too late for its reads.
  void Reach(size_t instruction) {
    while (due_ < reads_.size() && reads_[due_].instruction <= instruction) Retire();
  }

  void Fetch(size_t lines) {
    for (; lines != 0 && (line_ < burst_end_ || StartBurst()); --lines, line_ += kLineBytes)
      __builtin_prefetch(reinterpret_cast<const void*>(line_));
  }

 private:
  static constexpr uint64_t kLineBytes = 64;

  void Retire();
  bool StartBurst();

  std::span<const Read> reads_;
  size_t due_ = 0;       // The first read that has not run.
  size_t fetching_ = 0;  // Never before it.
  uint64_t bursts_started_ = 0;
  uint64_t bytes_ahead_ = 0;  // In the reads from due_ up to fetching_.
  uint64_t line_ = 0;
  uint64_t burst_end_ = 0;
};

}  // namespace aicsim::isa
