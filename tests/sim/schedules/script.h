// A small kernel as data, which both aicsim and the loose chip can run.
// Memory is slots, each filled with one int32 value. GM has a slot for each block in each region.
#pragma once

#include <array>
#include <cstdint>

namespace aicsim::test {

inline constexpr int kSlotElements = 64;
inline constexpr int kUbSlots = 4;
inline constexpr int kRegions = 4;
inline constexpr int kMostBlocks = 3;
inline constexpr int kGmSlots = kRegions * kMostBlocks;

enum class Unit : uint8_t { kLoad, kVector, kStore, kScalar };

enum class Action : uint8_t {
  kLoad,      // UB slot a from region b, at the slot of the block that is c further on.
  kStore,     // UB slot a to region b, likewise.
  kFill,      // a = value
  kAdd,       // a = b + c
  kFlag,      // Unit a signals unit b. Where they are the same, a barrier.
  kDrain,     // PipeBarrier<PIPE_ALL>
  kMeet,      // All blocks, by a cross-core flag behind their stores.
  kMeetInGm,  // All blocks, each counting up a word that the others poll.
};

struct Step {
  Action action;
  uint8_t a = 0, b = 0, c = 0;
  int32_t value = 0;
};

struct Script {
  std::array<Step, 96> steps;
  uint32_t length = 0;
  uint32_t loop_begin = 0;  // The steps from here on are repeated.
  uint32_t turns = 1;
  uint32_t blocks = 1;
};

// `counters` is a zeroed slot for each block.
void LaunchScript(const Script& script, int32_t* gm, int32_t* counters, void* stream);

}  // namespace aicsim::test
