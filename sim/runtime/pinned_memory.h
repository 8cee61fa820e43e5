// The blocks of aclrtMallocHost. Pages that an asynchronous task uses are protected until the host
// has waited for it, so that the host's own accesses to them are seen.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sim/runtime/stream_races.h"

namespace aicsim::sim {

class PinnedMemory {
 public:
  struct Loan {
    Actor task;
    Touch touch;
  };

  // Null if the host has no room.
  void* Allocate(size_t bytes);
  // Zero unless a block starts there.
  size_t SizeOf(const void* block) const;
  void Free(void* block);
  // The bytes from `pointer` to the end of its block; 0 for other memory.
  size_t BytesFrom(const void* pointer) const;

  void Lend(const Actor& task, const Touch& touch);
  void EndLoansBefore(const StreamClock& host);
  // Ends and returns a loan that this access of the host's races with.
  std::optional<Loan> TakeClashingLoan(const Touch& access);

  // How an access that trapped at `address` must have used it; nothing if the trap is not for a
  // loan.
  std::optional<Touch::Use> UseThatTraps(uintptr_t address) const;
  // Lets such accesses through until the next Protect.
  void Allow(const Touch& access);
  void Protect();

  // Takes no lock, and may say yes too often.
  static bool MayBeLent(isa::ByteRange range);

 private:
  std::vector<isa::ByteRange> LentPages(isa::ByteRange among, bool only_written) const;

  std::map<uintptr_t, size_t> blocks_;
  std::vector<Loan> loans_;
  std::vector<Touch> allowed_;  // Their pages await the next Protect.
};

}  // namespace aicsim::sim
