// What an instruction costs its pipe, and how much of that a better kernel could save.
#pragma once

#include <array>
#include <cstdint>

#include "isa/target.h"

namespace aicsim::models {

// Core clock cycles. Fractions matter: a short vector instruction may take 4.06.
using Cycles = double;

enum class Penalty : uint8_t {
  kMisalignment,
  kShortBurst,
  kLayoutConversion,
  kBankConflict,
  kTableWalk,
  kL2Miss,
  kSameAddress,
  kSharedBandwidth,
};
inline constexpr int kPenaltyCount = 8;

constexpr const char* Name(Penalty penalty) {
  constexpr const char* kNames[kPenaltyCount] = {
      "misalignment", "short_burst", "layout_conversion", "bank_conflict",
      "table_walk",   "l2_miss",     "same_address",      "shared_bandwidth"};
  return kNames[isa::Index(penalty)];
}

struct Cost {
  Cycles occupancy = 0;                     // Until the pipe can start its next instruction.
  Cycles latency = 0;                       // From then until the data has landed.
  std::array<float, kPenaltyCount> lost{};  // The cycles of both that each penalty added.
  uint32_t l2_hits = 0;                     // Lines.
  uint32_t l2_misses = 0;
  float l2_service = 0;  // Cycles of the channels that all cores share.
  float hbm_service = 0;
  float window = 0;  // Cycles of its pipe's window of GM requests in flight.
};

}  // namespace aicsim::models
