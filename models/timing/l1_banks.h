// What writes to L1 cost the reads that meet them. A bank serves one or the other in a cycle, and
// the write goes first.
//
// Reads are timed ahead of the writes from GM that will overlap them. So the cycles that a write
// takes from a read that is timed already are owed by the next reads of that bank.
#pragma once

#include <deque>
#include <vector>

#include "isa/footprint.h"
#include "models/platform/platform.h"

namespace aicsim::models {

class L1Banks {
 public:
  explicit L1Banks(const Platform& platform);

  void Restart();
  // Its bytes arrive evenly between the two times. Writes come in order of time, and so do reads.
  void Write(const isa::Access& access, Cycles begin, Cycles end);
  // Returns how much longer than `duration` it takes.
  Cycles Read(const isa::Access& access, Cycles begin, Cycles duration);

 private:
  struct Span {
    Cycles begin;
    Cycles end;
    double duty = 1;  // The share of these cycles in which it holds the bank.
  };
  // Only spans that the other side may yet meet are kept.
  struct Bank {
    std::deque<Span> reads;
    std::deque<Span> writes;
    Cycles owed = 0;
    double duty = 0;  // Of the latest write that met a read.

    void Meet();
  };

  Bank& BankOf(const isa::Access& access);
  static void Keep(std::deque<Span>& spans, const Span& span);

  double bytes_per_cycle_;
  uint64_t bank_bytes_;
  std::vector<Bank> banks_;
};

}  // namespace aicsim::models
