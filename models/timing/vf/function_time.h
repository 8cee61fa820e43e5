// How long a vector function takes, and why.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "isa/element_type.h"
#include "models/timing/cost.h"

namespace aicsim::models::vf {

enum class Bound : uint8_t {
  kCarriedChain,  // From turn to turn.
  kLongChain,     // Within a turn.
  kIssueWidth,
  kInFlight,
  kSpecialPort,
  kCrossLanePort,
  kUbPorts,
  kStorePort,
  kBankConflict,
  kBarrier,
  kSpills,
  kStartUp,
};
inline constexpr int kBoundCount = isa::Index(Bound::kStartUp) + 1;

constexpr const char* Name(Bound bound) {
  constexpr const char* kNames[kBoundCount] = {"carried_chain", "long_chain",   "issue_width",
                                               "in_flight",     "special_port", "cross_lane_port",
                                               "ub_ports",      "store_port",   "bank_conflict",
                                               "barrier",       "spills",       "start_up"};
  return kNames[isa::Index(bound)];
}

// A loop, less those in it that are long enough to stand alone. With no turns, it is what lies
// outside all loops, with the function's start and drain.
struct LoopTime {
  uint32_t site = 0;  // Of its first call.
  uint64_t turns = 0;
  Cycles cycles = 0;
  Cycles least_cycles = 0;  // Those of its busiest port or unit.
  Bound bound = Bound::kStartUp;
  uint32_t culprit_site = 0;  // The call that adds most to the bound.
  std::string culprit;
};

struct FunctionTime {
  uint64_t shape = 0;  // Tells functions apart.
  Cycles cycles = 0;
  Cycles bank_conflicts = 0;
  Cycles spare_ub_cycles = 0;  // Of UB's ports, in which transfers pass for free.
  uint64_t instructions = 0;
  uint64_t elements = 0;  // The lanes of all its arithmetic, active or not.
  isa::ElementType type = isa::ElementType::kF32;  // That of most of them.
  std::vector<LoopTime> loops;                     // Their cycles sum to the function's.

  Cost AsCost() const {
    Cost cost{.occupancy = cycles};
    cost.lost[isa::Index(Penalty::kBankConflict)] = static_cast<float>(bank_conflicts);
    return cost;
  }
};

}  // namespace aicsim::models::vf
