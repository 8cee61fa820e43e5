// A chip as data: every size, rate and latency. configs/ gives the values and their sources.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "isa/target.h"
#include "models/cost.h"

namespace aicsim::models {

struct ScalarTiming {
  Cycles operation_cycles = 0;   // One machine operation of the kernel's own code.
  Cycles issue_cycles = 0;       // One instruction handed to a pipe.
  Cycles sync_cycles = 0;        // One flag or barrier handed to a pipe.
  Cycles queue_call_cycles = 0;  // The bookkeeping of one TQue or TPipe call.
  Cycles register_cycles = 0;    // One write of a mode register.
  Cycles ub_access_cycles = 0;   // One load or store in UB.
  Cycles cache_hit_cycles = 0;   // One load or store that the data cache serves.
  int64_t cache_line_bytes = 0;
  std::array<int64_t, 2> cache_bytes{};  // By isa::CoreKind.
};

struct SyncTiming {
  int64_t flag_ids = 0;       // Per ordered pair of pipes.
  Cycles flag_cycles = 0;     // From a set until its wait can pass.
  Cycles barrier_cycles = 0;  // After the pipe has drained.
  Cycles cross_core_cycles = 0;
  Cycles unit_flag_cycles = 0;  // How far Mmad and Fixpipe trail each other over L0C.
};

struct Platform {
  std::string name;
  int64_t architecture = 0;
  int64_t cube_cores = 0;  // Each comes with two vector cores.
  double clock_mhz = 0;
  double system_counter_mhz = 0;                          // GetSystemCycle's clock.
  std::array<int64_t, isa::kMemoryCount> memory_bytes{};  // GM per chip, the others per core.
  int64_t l2_bytes = 0;
  std::array<int64_t, isa::kPipeCount> queue_depth{};  // Unused for the scalar pipe.
  ScalarTiming scalar;
  SyncTiming sync;

  isa::Arch arch() const { return static_cast<isa::Arch>(architecture); }
  int64_t cores(isa::CoreKind kind) const {
    return kind == isa::CoreKind::kCube ? cube_cores : 2 * cube_cores;
  }
  double Microseconds(Cycles cycles) const { return cycles / clock_mhz; }
};

}  // namespace aicsim::models
