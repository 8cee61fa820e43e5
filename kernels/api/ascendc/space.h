// A range of one on-chip memory that is handed out in order, and remembers to whom.
#pragma once

#include <cstdint>
#include <vector>

#include "isa/target.h"
#include "kernels/api/ascendc/types.h"
#include "models/core/instrumentation.h"

namespace aicsim::ascendc {

enum class HolderKind : uint8_t { kQueue, kBuffer, kPool, kTensor, kArray };

struct SpaceRequest {
  HolderKind kind;
  AscendC::TPosition position;
  uint64_t count;
  uint64_t bytes;  // Of each buffer.
};

class Space {
 public:
  Space() = default;
  // `owner` names the range in messages, and must be a literal.
  Space(isa::Memory memory, uint32_t begin, uint32_t end, const char* owner)
      : memory_(memory), begin_(begin), next_(begin), end_(end), owner_(owner) {}
  static Space Whole(isa::Memory memory);

  // All return the address. Where the request does not fit, they stop the kernel with a table.
  // With a warning, the last TBuf of a cube core's memory may pass its end, and all but static
  // arrays may take what the library reserves of UB.
  uint32_t Take(SpaceRequest request);
  uint32_t TakeFromEnd(const SpaceRequest& request);
  uint32_t TakeAt(uint32_t address, const SpaceRequest& request);

  // Forgets all that was handed out from `address` on.
  void Rewind(uint32_t address);

  isa::Memory memory() const { return memory_; }
  uint32_t begin() const { return begin_; }
  uint32_t next() const { return next_; }
  uint32_t end() const { return end_; }

 private:
  struct Holder {
    SpaceRequest request;
    uint32_t address;
    const AicsimSourceLine* line;
  };

  [[noreturn]] void FailFull(uint32_t address, const SpaceRequest& request) const;

  isa::Memory memory_ = isa::Memory::kUb;
  uint32_t begin_ = 0;
  uint32_t next_ = 0;
  uint32_t end_ = 0;
  uint32_t taken_from_end_ = 0;
  const char* owner_ = "";
  std::vector<Holder> holders_;
};

// What the block's TPipe hands out from, or its LocalMemAllocators if it has none.
Space& CurrentSpace(isa::Memory memory);

const char* Name(AscendC::TPosition position);

}  // namespace aicsim::ascendc
