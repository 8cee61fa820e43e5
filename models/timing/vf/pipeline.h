// The out-of-order vector unit, cycle by cycle.
//
//   dispatch ─┬→ shared queue ─→ each port's queue ─→ ALU, special functions, cross-lane unit
//             └→ loads and stores ─→ UB's ports and banks
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "models/timing/vf/instruction.h"

namespace aicsim::models::vf {

// How long after its start a consumer on that unit can start.
int64_t ForwardingTime(const RegisterTiming& timing, RegisterOp producer, Unit consumer);

class Pipeline {
 public:
  // Without `banks`, accesses never meet in one.
  Pipeline(const RegisterTiming& timing, bool banks);

  // Runs one cycle, and dispatches from the front of `rest`.
  void Cycle(std::span<const Instruction> rest);

  int64_t now() const { return now_; }
  size_t dispatched() const { return next_; }
  // Those that have finished, and all before them too.
  size_t retired() const { return oldest_; }
  bool met_in_banks() const { return met_in_banks_; }

  // Equal states that hold equal instructions have equal futures.
  void WriteState(std::vector<int32_t>& state) const;

 private:
  static constexpr int64_t kNotYet = INT64_MAX;

  struct Slot {
    Instruction instruction;
    int64_t ready = 0;  // As far as the first `resolved` sources say.
    int64_t start = kNotYet;
    int64_t done = kNotYet;
    int resolved = 0;
  };
  struct Port {
    std::deque<size_t> queue;
    std::vector<int64_t> writes;         // When each instruction in flight writes its result.
    std::array<int64_t, 3> unit_free{};  // By Unit.
  };
  struct UbPort {
    int64_t free = 0;
    uint64_t banks = 0;
  };
  struct Release {
    int64_t time;
    int registers;
  };

  Slot& At(size_t number) { return slots_[number % kHorizon]; }
  const Slot& At(size_t number) const { return slots_[number % kHorizon]; }

  bool IsReady(size_t number);
  void Start(Slot& slot, int64_t extra_cycles);
  bool TryAccess(Slot& slot);
  void StartAccesses();
  void FillPorts();
  void StartPorts();
  bool HasLanded(const Instruction& barrier) const;
  bool TryDispatch(const Instruction& instruction, bool is_first);
  void Retire();

  const RegisterTiming& timing_;
  bool banks_;
  bool met_in_banks_ = false;
  int64_t now_ = 0;
  size_t oldest_ = 0;
  size_t next_ = 0;
  std::vector<Slot> slots_;
  std::vector<size_t> computations_;  // Those that wait, the oldest first.
  std::vector<size_t> accesses_;
  int64_t queue_room_;
  int64_t free_registers_;
  std::deque<Release> releases_;
  std::vector<Port> ports_;
  std::vector<UbPort> ub_ports_;
  int64_t store_free_ = 0;
  int64_t lone_load_free_ = 0;
  int64_t dispatch_free_ = 0;
  int64_t loop_free_ = 0;
  bool loop_is_open_ = false;  // The next instruction starts a loop, and has waited for that.
};

}  // namespace aicsim::models::vf
