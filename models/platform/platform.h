// A chip as data: every size, rate and latency. configs/ gives the values and their sources.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "isa/target.h"
#include "isa/work.h"
#include "models/platform/register_timing.h"
#include "models/timing/cost.h"

namespace aicsim::models {

struct ScalarTiming {
  Cycles operation_cycles = 0;  // An add, shift, compare or move.
  Cycles multiply_cycles = 0;
  Cycles divide_cycles = 0;
  Cycles float_cycles = 0;
  Cycles branch_cycles = 0;
  Cycles issue_cycles = 0;     // One instruction handed to a pipe.
  Cycles sync_cycles = 0;      // One flag or barrier handed to a pipe.
  Cycles register_cycles = 0;  // One write of a mode register.
  Cycles counter_cycles = 0;   // One read of the system counter.
  // A load whose value the unit waits for, and any other load or store.
  Cycles ub_load_cycles = 0;
  Cycles ub_access_cycles = 0;
  Cycles cache_hit_cycles = 0;
  Cycles cache_access_cycles = 0;
  Cycles argument_cycles = 0;  // The first load of a block's kernel arguments.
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

// models/platform/platform_keys.cpp gives the unit and meaning of each field below.

struct LaunchTiming {
  double start_ns = 0;
  double core_ns = 0;
  double turnaround_ns = 0;
  double tail_ns = 0;
  double gap_ns = 0;
};

struct InstructionCacheTiming {
  std::array<int64_t, 2> bytes{};  // By isa::CoreKind.
  int64_t fetch_bytes = 0;
  double bytes_per_cycle = 0;
};

struct TlbTiming {
  int64_t entries = 0;
  double walk_ns = 0;
  double walker_ns = 0;
};

struct CubeTiming {
  double f16_depth = 0;
  double i8_depth = 0;
  double i4_depth = 0;
  double f8_depth = 0;
  double f4_depth = 0;
  double f32_depth = 0;
  double hf32_depth = 0;
  Cycles instruction_cycles = 0;
  Cycles latency_cycles = 0;
  Cycles wake_cycles = 0;
  Cycles sleep_after_cycles = 0;
};

struct VectorOpTiming {
  Cycles narrow_cycles = 0;
  Cycles wide_cycles = 0;
  Cycles latency_cycles = 0;
};

struct VectorTiming {
  Cycles least_cycles = 0;
  Cycles mask_cycles = 0;  // One write of a mask register.
  std::array<VectorOpTiming, isa::kVectorOpCount> ops{};
};

inline constexpr int kMaxBankGroups = 16;
inline constexpr int kMaxBanksPerGroup = 4;

struct UbBanks {
  int64_t groups = 0;
  int64_t banks_per_group = 0;
  int64_t bank_stride_bytes = 0;
  bool parallel_sources = false;
  bool parallel_banks = false;
  Cycles strided_cycles = 0;
  Cycles partial_write_cycles = 0;
  Cycles read_write_cycles = 0;
};

struct OnChipPath {
  double bytes_per_cycle = 0;
  Cycles instruction_cycles = 0;
  Cycles latency_cycles = 0;
};

struct OnChipPaths {
  OnChipPath l1_to_l0a, l1_to_l0b, l1_to_mx, l1_to_bt, l1_to_fb, l1_to_ub;
  OnChipPath l0c_to_l1, l0c_to_ub, ub_to_l1, ub_to_ub, fill;
  double l0c_read_bytes_per_cycle = 0;
  Cycles img2col_latency_cycles = 0;
  int64_t l1_bank_groups = 0;
  int64_t l1_banks_per_group = 0;
};

inline constexpr int64_t kUnlimited = INT32_MAX;

// How a core cuts rows of GM into requests.
struct Splitting {
  int64_t misaligned_request_bytes = 0;
  Cycles request_cycles = 0;
  int64_t least_rows = 1;
  int64_t requests_in_flight = kUnlimited;
};

struct GmPath {
  double bytes_per_cycle = 0;
  Cycles least_cycles = 0;
  Cycles latency_cycles = 0;
  int64_t requests_in_flight = 0;
  double same_address_weight = 1;
  int64_t bytes_in_flight = kUnlimited;
};

struct GmPaths {
  GmPath gm_to_ub, gm_to_l1, gm_to_l0, ub_to_gm, l1_to_gm, l0c_to_gm;
  Splitting plain, nd2nz, nz2nd;
  int64_t alignment_bytes = 0;
};

// L2 or HBM, as all cores share it.
struct SharedLevel {
  double read_gb_per_s = 0;
  double write_gb_per_s = 0;
  double least_request_bytes = 0;
  Cycles latency_cycles = 0;
  Cycles loaded_latency_cycles = 0;
  Cycles same_address_cycles = 0;
};

inline constexpr int kMaxSectorsPerLine = 4;

struct L2Policy {
  int64_t line_bytes = 0;
  int64_t sector_bytes = 0;
  bool warm_start = false;
  double atomic_factor = 0;
  double write_blocking = 0;
  Cycles fill_cycles = 0;
  double dirty_share = 1;
  double read_turn_ns = 0;
  double write_turn_ns = 0;
  Cycles allocate_cycles = 0;
};

struct SimtTiming {
  int64_t schedulers = 0;
  int64_t reserved_bytes = 0;
  int64_t least_cache_bytes = 0;
  int64_t most_cache_bytes = 0;
  Cycles start_cycles = 0;
  Cycles warp_cycles = 0;
  Cycles operation_cycles = 0;
  Cycles divide_cycles = 0;
  Cycles function_cycles = 0;
  Cycles access_cycles = 0;
  Cycles bank_cycles = 0;
  Cycles line_cycles = 0;
  Cycles fill_cycles = 0;
  Cycles store_cycles = 0;
  Cycles atomic_cycles = 0;
  Cycles hit_latency_cycles = 0;
  Cycles miss_latency_cycles = 0;
  Cycles store_latency_cycles = 0;
  Cycles barrier_cycles = 0;
  double dependent_factor = 0;
  double exposed_share = 0;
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
  LaunchTiming launch;
  InstructionCacheTiming icache;
  TlbTiming tlb;
  CubeTiming cube;
  VectorTiming vector;
  RegisterTiming vf;
  SimtTiming simt;
  UbBanks ub_banks;
  OnChipPaths on_chip;
  GmPaths gm;
  L2Policy l2_policy;
  SharedLevel l2;
  SharedLevel hbm;

  isa::Arch arch() const { return static_cast<isa::Arch>(architecture); }
  int64_t cores(isa::CoreKind kind) const {
    return kind == isa::CoreKind::kCube ? cube_cores : 2 * cube_cores;
  }
  // The scalar unit holds only the entry that it works on.
  int64_t QueueDepth(isa::Pipe pipe) const {
    return pipe == isa::Pipe::kScalar ? 1 : queue_depth[Index(pipe)];
  }
  double Microseconds(Cycles cycles) const { return cycles / clock_mhz; }
  Cycles FromNanoseconds(double ns) const { return ns * clock_mhz / 1000; }
  double BytesPerCycle(double gb_per_s) const { return gb_per_s * 1000 / clock_mhz; }
};

}  // namespace aicsim::models
