// Runs the threads of one block natively, warp by warp.
//
// A warp's lanes run one after another in a plain loop on one fibre. A thread that has to wait
// keeps that fibre, and the loop goes on on another. Where the driver has compiled a function for
// whole warps, the lanes first run together, until they part.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "models/diagnosis/crash_guard.h"
#include "models/simt/stretch_builder.h"
#include "models/simt/thread_memory.h"
#include "models/simt/whole_warp.h"

// The running thread's. The driver tells the optimiser that it is constant.
extern "C" aicsim::isa::simt::Place aicsim_thread_place;

namespace aicsim::models {

class Fibre;

class ThreadBlock {
 public:
  enum class Outcome : uint8_t { kEnded, kSpinning, kFault };
  // What the lanes that met have brought.
  struct Meeting {
    uint32_t lanes = 0;
    std::array<uint64_t, isa::simt::kWarpSize> values{};
  };

  ThreadBlock(SimtClock& clock, std::function<void(const Stretch&)> on_stretch);
  ~ThreadBlock() { Abandon(); }
  ThreadBlock(const ThreadBlock&) = delete;
  ThreadBlock& operator=(const ThreadBlock&) = delete;

  // The block whose thread is running, if any.
  static ThreadBlock* Running() { return running_; }

  // What `memory` refers to must last until the block has ended or is abandoned.
  void Begin(const ThreadMemory& memory);
  // Until all threads have ended, or those that can run only wait for a word to change.
  Outcome Run();
  void Abandon();
  Finding TakeFault() { return std::move(fault_); }
  SiteId spinning_site() const { return spinning_site_; }

  // The rest is for the running thread.
  const ThreadMemory& memory() const { return *memory_; }
  void Barrier();
  void Fence(bool for_other_blocks);
  // Waits for the lanes of its warp that come to the same place.
  const Meeting& Meet(uint64_t value);
  // Waits for all `size` threads of its tile of whole warps, and returns their values by rank.
  const uint64_t* MeetTile(uint32_t size, uint64_t value);
  void Lockstep();
  void Yield();
  // Since the launch began, as far as its warp has come.
  Cycles Now();
  // For a warp whose lanes run together.
  WholeWarp& whole_warp() { return whole_warp_; }
  bool IsTurnOver() const { return whole_warp_.steps() >= kStepsPerTurn; }
  void YieldTogether();
  uint64_t Reach(AicsimThreadSite& site, uint64_t address);
  // For a function of the library, at the site of its call.
  void* Access(uint64_t address, uint32_t bytes, isa::simt::Use use);
  // It has seen a value that others may change. True if it has been here before, with nothing new.
  bool Poll(uint64_t value);
  [[noreturn]] void Fail(Finding finding);
  [[noreturn]] void Fail(isa::FaultKind kind, std::string message, std::string hint = {});

 private:
  // A lane gives way after this many steps, which bounds the log and keeps it in the host's cache.
  static constexpr size_t kStepsPerTurn = 512;

  // Each lane that has not ended is in one of these sets, or running.
  struct Warp {
    uint32_t fresh = 0;
    uint32_t ready = 0;
    uint32_t spinning = 0;
    uint32_t meeting = 0;
    uint32_t at_barrier = 0;
    uint32_t in_lockstep = 0;  // Among those that are meeting.
    uint32_t polled = 0;       // The lanes whose `polls` are valid.
    uint32_t reading = 0;      // Those that have just been let into one volatile access.
    uint32_t waits = 0;        // Rounds in a row in which some lane spun.
    uint32_t epoch = 0;
    Fibre* together = nullptr;  // Has all its lanes, which are ready.
    Meeting met;
  };
  struct Thread {
    Fibre* fibre = nullptr;
    const AicsimThreadPosition* position = nullptr;
    const AicsimSourceLine* line = nullptr;
    uint64_t value = 0;
    uint64_t history = 0;  // A hash of its steps since it last polled.
    std::array<uint64_t, 4> polls{};
  };

  struct Tile {
    uint32_t arrived = 0;
    uint32_t meetings = 0;
    std::array<std::vector<uint64_t>, 2> values;  // Of odd and even meetings.
  };

  static void RunFreshLanes();
  static void RunLanesTogether();
  bool RunTogether(Warp& warp);
  Outcome RunRounds();
  void RunWarp(Warp& warp);
  void RunTurn(Warp& warp);
  void Enter(Fibre& fibre);
  bool Convene(Warp& warp);
  bool PassBarrier();
  void ReportDivergence(uint32_t waiting, uint32_t other);
  void EndStretch(bool at_barrier);
  void Signal(uint64_t signal);
  void Stop(uint32_t Warp::* state);
  Thread& Remember();
  SiteId SiteOf(const AicsimSourceLine* line) const;

  static inline ThreadBlock* running_ = nullptr;

  SimtClock& clock_;
  std::function<void(const Stretch&)> on_stretch_;
  StretchBuilder builder_;
  std::optional<ThreadMemory> memory_;
  std::vector<Warp> warps_;
  std::vector<Thread> threads_;
  std::map<std::pair<uint32_t, uint32_t>, Tile> tiles_;  // By size and number.
  uint32_t thread_count_ = 0;
  Turn turn_;
  WholeWarp whole_warp_;
  // What the fresh lanes of this turn run, and for how long.
  void (*entry_)(const void*) = nullptr;
  size_t first_steps_ = 0;
  Fibre* fibre_ = nullptr;                  // The running one.
  const AicsimThreadStep* seen_ = nullptr;  // How far the running thread's history goes.
  bool moved_ = false;                      // In this round, some thread did more than spin.
  bool is_stuck_ = false;                   // In the round before, none did.
  bool failed_ = false;
  uint64_t steps_ = 0;
  SiteId spinning_site_ = kUnknownSite;
  Finding fault_;
  CrashLanding landing_;
  AicsimCore context_;
};

}  // namespace aicsim::models
