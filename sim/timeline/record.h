// An event as it is kept for later: small, and without pointers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "models/observer.h"

namespace aicsim::timeline {

using models::CoreId;
using models::Cycles;
using models::EventId;
using models::EventKind;
using OperationId = uint32_t;

// How many events back another one lies; 0 for none.
using Link = uint32_t;

constexpr Link LinkTo(EventId earlier, EventId from) {
  if (earlier == models::kLaunchStart || from - earlier > UINT32_MAX) return 0;
  return static_cast<Link>(from - earlier);
}
constexpr EventId Follow(Link link, EventId from) {
  return link == 0 ? models::kLaunchStart : from - link;
}

// The fields that models::Event also has mean the same here.
struct Record {
  Cycles issued;
  Cycles start;

  float scalar;
  float free_run;  // From scalar_since to issued.
  float stall;     // From ready to start.
  float occupancy;
  float latency;
  std::array<float, models::kPenaltyCount> lost;
  uint32_t l2_hits;
  uint32_t l2_misses;
  float l2_service;
  float hbm_service;
  float window;
  OperationId operation;
  uint32_t sequence;  // Wraps.
  Link cause;
  Link scalar_cause;
  std::array<Link, 2> after;  // The cause, if it is one of them, and the last to arrive.
  std::array<Link, 3> data;   // The latest instructions that touched its bytes; see DataOrder.
  uint16_t core;
  isa::Pipe pipe : 4;
  EventKind kind : 4;
  models::Cause reason : 4;
  uint8_t certain_data : 4;  // A bit for each of `data` that surely shares bytes with it.

  Cycles ready() const { return start - stall; }
  Cycles released() const { return start + occupancy; }
  Cycles end() const { return released() + latency; }
  Cycles duration() const { return Cycles{occupancy} + latency; }
  // A pipe of one core.
  size_t lane() const { return size_t{core} * isa::kPipeCount + isa::Index(pipe); }
};

// Work, as against synchronisation.
constexpr bool IsWork(EventKind kind) { return RoleOf(kind) == models::Role::kWork; }
constexpr bool IsWait(EventKind kind) { return RoleOf(kind) == models::Role::kWait; }
constexpr bool IsSignal(EventKind kind) { return RoleOf(kind) == models::Role::kSignal; }

constexpr bool IsBarrier(EventKind kind) {
  return kind == EventKind::kBarrier || kind == EventKind::kBarrierAll;
}

// A value for each of the latest events of a launch, in bounded memory.
template <class T>
class Recent {
 public:
  static constexpr size_t kReach = 1 << 15;

  explicit Recent(uint64_t events)
      : values_(std::bit_ceil(std::min<uint64_t>(events + 1, 2 * kReach))) {}

  T& operator[](EventId id) { return values_[id & (values_.size() - 1)]; }
  // Null for no link, or one that reaches too far back. Half of the ring is left for values that
  // are stored ahead of `from`.
  const T* Find(Link link, EventId from) const {
    if (link == 0 || link >= kReach) return nullptr;
    return &values_[(from - link) & (values_.size() - 1)];
  }

 private:
  std::vector<T> values_;
};

}  // namespace aicsim::timeline
