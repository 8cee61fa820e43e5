// A vector function as the hardware sees it: machine instructions, in program order.
#pragma once

#include <array>
#include <cstdint>

#include "models/platform/register_timing.h"

namespace aicsim::models::vf {

// Each port has the first two, and only the first port has the third.
enum class Unit : uint8_t { kAlu, kSpecial, kCrossLane, kLoad, kStore };

constexpr Unit UnitOf(RegisterOp op) {
  if (op < RegisterOp::kExp32) return Unit::kAlu;
  if (op < RegisterOp::kSum) return Unit::kSpecial;
  if (op < RegisterOp::kLoad) return Unit::kCrossLane;
  return op < RegisterOp::kStore ? Unit::kLoad : Unit::kStore;
}

// No instruction is dispatched while one this far before it is in flight. The queues are much
// shorter, so this only lets the schedule forget.
inline constexpr uint32_t kHorizon = 256;
inline constexpr int kMostSources = 5;

// It names no place in the function, so all turns of a loop have equal instructions.
struct Instruction {
  enum Flag : uint8_t {
    kStartsLoop = 1,
    kStartsTurn = 2,  // Any turn but the first.
    kAlone = 4,       // A load that no other such load may overlap.
    kWide = 8,        // A load through two ports.
    kSpills = 16,
    kBarrier = 32,  // It has no `op`, and waits for what the next two name.
    kAfterLoads = 64,
    kAfterStores = 128,
  };

  uint64_t banks = 0;   // Of UB: a bit for each that it touches.
  uint16_t place = 0;   // Its call, numbered in order of first appearance.
  uint16_t cycles = 1;  // For which it holds its unit.
  uint8_t rows = 1;     // The most blocks that it has in one bank, which take a cycle each.
  RegisterOp op = RegisterOp::kLogic;
  uint8_t flags = 0;
  uint8_t takes = 0;  // Data registers, for its results.
  uint8_t frees = 0;  // Those of which it is the last user.
  // How far back each producer lies. 0 for none, or for one beyond the horizon.
  std::array<uint8_t, kMostSources> sources{};

  bool Has(Flag flag) const { return (flags & flag) != 0; }
  Unit unit() const { return UnitOf(op); }
  bool operator==(const Instruction&) const = default;
};

}  // namespace aicsim::models::vf
