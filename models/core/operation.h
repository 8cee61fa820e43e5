// One entry of a pipe's queue.
#pragma once

#include <deque>
#include <span>

#include "isa/description.h"
#include "isa/instruction.h"
#include "models/timing/pipe_clock.h"

namespace aicsim::models {

struct Operation {
  Operation* next = nullptr;
  std::span<const isa::Access> accesses;  // The description's, where a prefetch finds them sooner.
  Event event;                            // Filled in as the operation is issued and scheduled.
  bool touches_gm = false;
  uint32_t mask_writes = 0;  // Those just ahead of it in the vector pipe.
  uint64_t ticket = 0;       // A Lock's place in its mutex's order.
  const isa::InstructionType* type = nullptr;
  isa::Description description;
  alignas(8) std::byte instruction[isa::kMaxInstructionBytes];
};

// Last in, first out, so that the operations in use stay in the host's cache.
class OperationPool {
 public:
  Operation& Take() {
    if (free_ == nullptr) return all_.emplace_back();
    Operation& operation = *free_;
    free_ = operation.next;
    operation.next = nullptr;
    return operation;
  }

  void Return(Operation& operation) {
    operation.next = free_;
    free_ = &operation;
  }

  // A kernel that faults gives none back.
  void ReturnAll() {
    free_ = nullptr;
    for (Operation& operation : all_) Return(operation);
  }

 private:
  std::deque<Operation> all_;
  Operation* free_ = nullptr;
};

}  // namespace aicsim::models
