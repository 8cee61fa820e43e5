#include "models/platform/platform_keys.h"

#include <fmt/core.h>

#include <bit>
#include <utility>

#include "isa/errors.h"

namespace aicsim::models {
namespace {

using isa::Index;
using isa::Memory;

constexpr double kKiB = 1024;
constexpr double kMiB = kKiB * kKiB;
constexpr double kGiB = kMiB * kKiB;
constexpr double kMostCycles = 1e7;
constexpr double kLeastRate = 1e-3;
constexpr double kMostRate = 1e9;

class KeyList {
 public:
  void Section(const std::string& name) { prefix_ = name + "."; }

  template <class T>
  void Add(const std::string& name, T& field, const char* unit, std::string meaning, double least,
           double most) {
    keys_.push_back({prefix_ + name, &field, unit, std::move(meaning), least, most});
  }
  void Time(const std::string& name, double& field, std::string meaning) {
    Add(name, field, name.ends_with("_ns") ? "ns" : "cycles", std::move(meaning), 0, kMostCycles);
  }
  void Rate(const std::string& name, double& field, const char* unit, std::string meaning) {
    Add(name, field, unit, std::move(meaning), kLeastRate, kMostRate);
  }
  void Factor(const std::string& name, double& field, std::string meaning) {
    Add(name, field, "ratio", std::move(meaning), 0, 1000);
  }
  void Switch(const std::string& name, bool& field, std::string meaning) {
    Add(name, field, "", std::move(meaning), 0, 1);
  }

  std::vector<PlatformKey> Take() { return std::move(keys_); }

 private:
  std::string prefix_;
  std::vector<PlatformKey> keys_;
};

void AddChip(KeyList& keys, Platform& platform) {
  keys.Add("architecture", platform.architecture, "", "Instruction set: 2201 or 3510",
           Index(isa::kArchitectures[0].arch), Index(std::rbegin(isa::kArchitectures)->arch));
  keys.Add("cube_cores", platform.cube_cores, "cores", "Cube cores; each has two vector cores", 1,
           256);
  keys.Add("clock_mhz", platform.clock_mhz, "MHz", "Core clock", 1, 1e5);
  keys.Add("system_counter_mhz", platform.system_counter_mhz, "MHz",
           "Clock of the counter that GetSystemCycle reads", 1, 1e5);

  keys.Add("hbm.bytes", platform.memory_bytes[Index(Memory::kGm)], "bytes", "GM of the chip", kMiB,
           512 * kGiB);
  for (const Memory memory : {Memory::kL1, Memory::kL0a, Memory::kL0b, Memory::kL0c, Memory::kUb,
                              Memory::kBt, Memory::kFb, Memory::kL0aMx, Memory::kL0bMx}) {
    keys.Add(fmt::format("{}.bytes", Name(memory)), platform.memory_bytes[Index(memory)], "bytes",
             fmt::format("{} of one {} core", ManualName(memory), Name(Owner(memory))), kKiB,
             64 * kMiB);
  }
  platform.memory_bytes[Index(Memory::kSpr)] = isa::kSprBytes;

  for (int pipe = Index(isa::Pipe::kScalar) + 1; pipe < isa::kPipeCount; ++pipe) {
    keys.Add(fmt::format("{}.queue_depth", Name(static_cast<isa::Pipe>(pipe))),
             platform.queue_depth[pipe], "entries",
             "Entries that the pipe queues before the scalar unit stalls", 1, 4096);
  }
}

void AddScalar(KeyList& keys, ScalarTiming& scalar) {
  keys.Section("scalar");
  keys.Time("operation_cycles", scalar.operation_cycles, "An add, shift, compare or move");
  keys.Time("multiply_cycles", scalar.multiply_cycles, "An integer multiply");
  keys.Time("divide_cycles", scalar.divide_cycles, "A divide, remainder or square root");
  keys.Time("float_cycles", scalar.float_cycles, "Any other float operation or conversion");
  keys.Time("branch_cycles", scalar.branch_cycles, "A branch, call or return");
  keys.Time("issue_cycles", scalar.issue_cycles, "Handing one instruction to a pipe");
  keys.Time("sync_cycles", scalar.sync_cycles, "Handing one flag or barrier to a pipe");
  keys.Time("register_cycles", scalar.register_cycles, "One write of a mode register");
  keys.Time("counter_cycles", scalar.counter_cycles, "Reading the system counter");
  keys.Time("ub_load_cycles", scalar.ub_load_cycles, "A load from UB, until its value is there");
  keys.Time("ub_access_cycles", scalar.ub_access_cycles,
            "A store to UB, or a load straight after another");
  keys.Time("cache_hit_cycles", scalar.cache_hit_cycles,
            "A load that hits the data cache, until its value is there");
  keys.Time("cache_access_cycles", scalar.cache_access_cycles,
            "A store that hits, or a load straight after another");
  keys.Time("argument_cycles", scalar.argument_cycles,
            "A block's first load of its kernel arguments");
  keys.Add("cache_line_bytes", scalar.cache_line_bytes, "bytes", "Line of the data cache", 32, 512);
  for (const isa::CoreKind kind : {isa::CoreKind::kCube, isa::CoreKind::kVector}) {
    keys.Add(fmt::format("{}_cache_bytes", Name(kind)), scalar.cache_bytes[Index(kind)], "bytes",
             fmt::format("Data cache of a {} core", Name(kind)), kKiB, 16 * kMiB);
  }
}

void AddSync(KeyList& keys, SyncTiming& sync) {
  keys.Section("sync");
  keys.Add("flag_ids", sync.flag_ids, "ids", "Flags per ordered pair of pipes", 1, 8);
  keys.Time("flag_cycles", sync.flag_cycles, "From a set until its wait can pass");
  keys.Time("barrier_cycles", sync.barrier_cycles, "A barrier, after its pipe has drained");
  keys.Time("cross_core_cycles", sync.cross_core_cycles, "From a cross-core set to its wait");
  keys.Time("unit_flag_cycles", sync.unit_flag_cycles,
            "Delay between Mmad and Fixpipe under a unit flag");
}

void AddLaunch(KeyList& keys, LaunchTiming& launch) {
  keys.Section("launch");
  keys.Time("start_ns", launch.start_ns, "Until the first block starts");
  keys.Time("core_ns", launch.core_ns, "Starting each further core");
  keys.Time("turnaround_ns", launch.turnaround_ns, "Between two blocks on one core");
  keys.Time("tail_ns", launch.tail_ns, "From the last block's end to the task's end");
  keys.Time("gap_ns", launch.gap_ns, "Between two launches of one stream; part of neither");
}

void AddInstructionCache(KeyList& keys, InstructionCacheTiming& cache) {
  keys.Section("icache");
  for (const isa::CoreKind kind : {isa::CoreKind::kCube, isa::CoreKind::kVector}) {
    keys.Add(fmt::format("{}_bytes", Name(kind)), cache.bytes[Index(kind)], "bytes",
             fmt::format("Instruction cache of a {} core", Name(kind)), kKiB, kMiB);
  }
  keys.Add("fetch_bytes", cache.fetch_bytes, "bytes", "Code that one miss fetches", 64, 64 * kKiB);
  keys.Rate("bytes_per_cycle", cache.bytes_per_cycle, "bytes per cycle", "Rate of that fetch");
}

void AddTlb(KeyList& keys, TlbTiming& tlb) {
  keys.Section("tlb");
  keys.Add("entries", tlb.entries, "entries", "Allocations whose translation a core keeps", 1,
           4096);
  keys.Time("walk_ns", tlb.walk_ns, "From the start of a table walk to its answer");
  keys.Time("walker_ns", tlb.walker_ns, "Between the starts of two walks, on the whole chip");
}

void AddCube(KeyList& keys, CubeTiming& cube) {
  keys.Section("cube");
  const auto depth = [&](const char* type, double& field, const char* types, double least) {
    keys.Add(fmt::format("{}_depth", type), field, "k per cycle",
             fmt::format("Rate of a 16 x 16 output block for {}", types), least, 4096);
  };
  depth("f16", cube.f16_depth, "half and bfloat16", kLeastRate);
  depth("i8", cube.i8_depth, "int8", kLeastRate);
  depth("i4", cube.i4_depth, "int4; 0 where the chip lacks it", 0);
  depth("f8", cube.f8_depth, "fp8, hif8 and MXFP8", kLeastRate);
  depth("f4", cube.f4_depth, "MXFP4", kLeastRate);
  depth("f32", cube.f32_depth, "float", kLeastRate);
  depth("hf32", cube.hf32_depth, "float in HF32 mode", kLeastRate);
  keys.Time("instruction_cycles", cube.instruction_cycles, "Added to each Mmad");
  keys.Time("latency_cycles", cube.latency_cycles, "From a Mmad's last step to its result");
  keys.Time("wake_cycles", cube.wake_cycles, "Added to a Mmad that finds the cube idle");
  keys.Time("sleep_after_cycles", cube.sleep_after_cycles,
            "Idle time after which all of wake_cycles is added");
}

void AddVector(KeyList& keys, VectorTiming& vector, UbBanks& banks) {
  keys.Section("vector");
  keys.Time("least_cycles", vector.least_cycles,
            "Shortest time that an instruction holds the vector pipe");
  keys.Time("mask_cycles", vector.mask_cycles,
            "Time that a write of a mask register holds the vector pipe");
  for (int index = 0; index < isa::kVectorOpCount; ++index) {
    VectorOpTiming& op = vector.ops[index];
    keys.Section(std::string("vector.") + Name(static_cast<isa::VectorOp>(index)));
    keys.Time("b16", op.narrow_cycles, "One repeat, on types of up to 16 bits");
    keys.Time("b32", op.wide_cycles, "One repeat, on wider types");
    keys.Time("latency", op.latency_cycles, "From the last repeat to its result");
  }

  keys.Section("ub");
  keys.Add("bank_groups", banks.groups, "groups", "Groups that 32-byte blocks rotate through", 1,
           kMaxBankGroups);
  keys.Add("banks_per_group", banks.banks_per_group, "banks", "Banks in one group", 1,
           kMaxBanksPerGroup);
  keys.Add("bank_stride_bytes", banks.bank_stride_bytes, "bytes",
           "Addresses this far apart lie in successive banks", 32, 64 * kMiB);
  keys.Switch("parallel_sources", banks.parallel_sources, "Sources are read in the same cycle");
  keys.Switch("parallel_banks", banks.parallel_banks, "Banks of a group are read in one cycle");
  keys.Time("strided_cycles", banks.strided_cycles,
            "Shortest time of a repeat whose blocks are not contiguous");
  keys.Time("partial_write_cycles", banks.partial_write_cycles,
            "Writing a result that fills part of a block");
  keys.Time("read_write_cycles", banks.read_write_cycles,
            "Added when a read and a write use one bank at once");
}

void AddVectorFunctions(KeyList& keys, RegisterTiming& vf) {
  const auto cycles = [&](const char* name, int64_t& field, const char* meaning, double least = 0) {
    keys.Add(name, field, "cycles", meaning, least, 1000);
  };
  keys.Section("vf");
  cycles("start_cycles", vf.start_cycles, "From a vector function's start to its first dispatch");
  cycles("drain_cycles", vf.drain_cycles, "From its last result to its end");
  cycles("loop_start_cycles", vf.loop_start_cycles, "Dispatch pauses as a loop starts");
  cycles("loop_gap_cycles", vf.loop_gap_cycles, "Shortest time between the starts of two loops");
  cycles("barrier_cycles", vf.barrier_cycles, "A LocalMemBar, after its accesses have finished");
  keys.Add("dispatch_width", vf.dispatch_width, "instructions", "Dispatched in a cycle", 1, 64);
  cycles("dispatch_cycles", vf.dispatch_cycles, "From dispatch to the earliest start");
  keys.Add("queue_entries", vf.queue_entries, "entries",
           "Computations and stores that can wait for their operands", 1, 256);
  keys.Add("physical_registers", vf.physical_registers, "registers",
           "Data registers that results are renamed to", kDataRegisters + 4, 1024);
  cycles("release_cycles", vf.release_cycles, "From a value's last use until its register is free");
  keys.Add("ports", vf.ports, "ports", "Each starts one computation and writes one result a cycle",
           1, 16);
  keys.Add("port_queue_entries", vf.port_queue_entries, "entries",
           "Ready computations that wait at a port", 1, 256);
  keys.Add("port_in_flight", vf.port_in_flight, "instructions", "Unfinished instructions in a port",
           1, 256);
  keys.Add("ub_ports", vf.ub_ports, "ports", "Loads and stores at once; only one can be a store", 1,
           16);
  cycles("forward_cycles", vf.forward_cycles,
         "A result can be used this long before it is written");
  cycles("alu_forward_cycles", vf.alu_forward_cycles,
         "The same, from an ALU to any but a special function or an access");
  cycles("store_forward_cycles", vf.store_forward_cycles, "The same, to a store");
  for (int index = 0; index < kRegisterOpCount; ++index) {
    keys.Section(std::string("vf.") + Name(static_cast<RegisterOp>(index)));
    cycles("interval", vf.ops[index].interval, "One register instruction holds its unit", 1);
    cycles("latency", vf.ops[index].latency, "From its start until its result is written", 1);
  }
}

void AddOnChipPaths(KeyList& keys, OnChipPaths& paths) {
  const std::pair<const char*, OnChipPath*> named[] = {
      {"l1_to_l0a", &paths.l1_to_l0a}, {"l1_to_l0b", &paths.l1_to_l0b},
      {"l1_to_bt", &paths.l1_to_bt},   {"l1_to_fb", &paths.l1_to_fb},
      {"l1_to_ub", &paths.l1_to_ub},   {"l0c_to_l1", &paths.l0c_to_l1},
      {"l0c_to_ub", &paths.l0c_to_ub}, {"ub_to_l1", &paths.ub_to_l1},
      {"ub_to_ub", &paths.ub_to_ub},   {"fill", &paths.fill},
      {"l1_to_mx", &paths.l1_to_mx}};
  for (const auto& [name, path] : named) {
    keys.Section(name);
    keys.Rate("bytes_per_cycle", path->bytes_per_cycle, "bytes per cycle", "Rate of one core");
    keys.Time("instruction_cycles", path->instruction_cycles, "Added to each instruction");
    keys.Time("latency_cycles", path->latency_cycles,
              "From the last byte sent until it is written");
  }
  keys.Section("fixpipe");
  keys.Rate("read_bytes_per_cycle", paths.l0c_read_bytes_per_cycle, "bytes per cycle",
            "Rate at which Fixpipe reads L0C");
  keys.Section("load_data");
  keys.Time("img2col_latency_cycles", paths.img2col_latency_cycles,
            "Added to the latency of a 3D load");
  keys.Section("l1");
  keys.Add("bank_groups", paths.l1_bank_groups, "groups", "Groups that each move 32 bytes a cycle",
           1, 1024);
  keys.Add("banks_per_group", paths.l1_banks_per_group, "banks",
           "Equal parts of L1 that are read and written independently", 1, 1024);
}

void AddGmPaths(KeyList& keys, GmPaths& paths) {
  const std::pair<const char*, GmPath*> named[] = {
      {"gm_to_ub", &paths.gm_to_ub}, {"gm_to_l1", &paths.gm_to_l1},
      {"gm_to_l0", &paths.gm_to_l0}, {"ub_to_gm", &paths.ub_to_gm},
      {"l1_to_gm", &paths.l1_to_gm}, {"l0c_to_gm", &paths.l0c_to_gm}};
  for (const auto& [name, path] : named) {
    keys.Section(name);
    keys.Rate("bytes_per_cycle", path->bytes_per_cycle, "bytes per cycle", "Port of one core");
    keys.Time("least_cycles", path->least_cycles, "Shortest time that a transfer holds its pipe");
    keys.Time("latency_cycles", path->latency_cycles, "Added to the latency of L2");
    keys.Add("requests_in_flight", path->requests_in_flight, "requests",
             "Unanswered requests that one core may have", 1, 1e6);
  }
  keys.Section("gm_to_ub");
  keys.Factor("same_address_weight", paths.gm_to_ub.same_address_weight,
              "Share of same_address_cycles that this path pays");
  for (const auto& [name, path] :
       {std::pair{"ub_to_gm", &paths.ub_to_gm}, {"l0c_to_gm", &paths.l0c_to_gm}}) {
    keys.Section(name);
    keys.Add("bytes_in_flight", path->bytes_in_flight, "bytes",
             "Unanswered bytes that one core may have", isa::kBlockBytes, kGiB);
  }
  const std::pair<const char*, Splitting*> forms[] = {
      {"plain", &paths.plain}, {"nd2nz", &paths.nd2nz}, {"nz2nd", &paths.nz2nd}};
  for (const auto& [name, form] : forms) {
    keys.Section(std::string("gm.") + name);
    keys.Add("misaligned_request_bytes", form->misaligned_request_bytes, "bytes",
             "Smallest request that misaligned rows are cut into", 1, 64 * kKiB);
    keys.Time("request_cycles", form->request_cycles, "Sending one request");
  }
  keys.Section("gm.nd2nz");
  keys.Add("least_rows", paths.nd2nz.least_rows, "rows",
           "A transfer of fewer rows takes as long as one of this many", 1, 4096);
  keys.Add("requests_in_flight", paths.nd2nz.requests_in_flight, "requests",
           "Unanswered requests that the conversion can keep track of", 1, 1e6);
  keys.Section("gm");
  keys.Add("alignment_bytes", paths.alignment_bytes, "bytes",
           "Alignment of address and pitch that allows requests of a whole line", 1, 64 * kKiB);
}

void AddSharedLevel(KeyList& keys, const char* name, SharedLevel& level) {
  keys.Section(name);
  keys.Rate("read_gb_per_s", level.read_gb_per_s, "GB/s", "Rate of the chip when only reading");
  keys.Rate("write_gb_per_s", level.write_gb_per_s, "GB/s", "Rate of the chip when only writing");
  keys.Add("least_request_bytes", level.least_request_bytes, "bytes",
           "A shorter request counts as this long", 1, 64 * kKiB);
  keys.Time("latency_cycles", level.latency_cycles, "Added to a request that reaches this level");
  keys.Time("loaded_latency_cycles", level.loaded_latency_cycles, "Further latency at full load");
  keys.Time("same_address_cycles", level.same_address_cycles,
            "Chip time lost per line that another core is using");
}

void AddMemorySystem(KeyList& keys, Platform& platform) {
  keys.Section("l2");
  keys.Add("bytes", platform.l2_bytes, "bytes", "Capacity", 64 * kKiB, 64 * kGiB);
  keys.Add("line_bytes", platform.l2_policy.line_bytes, "bytes", "Line, and the longest request",
           128, 4 * kKiB);
  keys.Add("sector_bytes", platform.l2_policy.sector_bytes, "bytes",
           "The part of a line that a miss fetches", 32, 4 * kKiB);
  keys.Switch("warm_start", platform.l2_policy.warm_start, "What the host writes stays in L2");
  keys.Factor("atomic_factor", platform.l2_policy.atomic_factor,
              "L2 time of an atomic write, over that of a plain one");
  keys.Factor("write_blocking_share", platform.l2_policy.write_blocking,
              "Share of a write's L2 time that also delays reads");
  keys.Time("read_turn_ns", platform.l2_policy.read_turn_ns,
            "How long a read blocks the next request to its line");
  keys.Time("write_turn_ns", platform.l2_policy.write_turn_ns,
            "How long a write blocks the next request to its line");
  keys.Time("fill_cycles", platform.l2_policy.fill_cycles,
            "Added to a read that misses, unless it bypasses L2");
  keys.Time("allocate_cycles", platform.l2_policy.allocate_cycles,
            "Added to a write whose line is not in L2");
  keys.Add("dirty_share", platform.l2_policy.dirty_share, "ratio",
           "A line is written back once it has aged through this share of L2", 0, 1);
  AddSharedLevel(keys, "l2", platform.l2);
  AddSharedLevel(keys, "hbm", platform.hbm);
}

void AddSimt(KeyList& keys, SimtTiming& simt) {
  keys.Section("simt");
  keys.Add("schedulers", simt.schedulers, "schedulers", "Warp schedulers of a vector core", 1, 64);
  keys.Add("reserved_bytes", simt.reserved_bytes, "bytes", "UB that the compiler keeps for itself",
           0, 64 * kMiB);
  keys.Add("least_cache_bytes", simt.least_cache_bytes, "bytes",
           "UB that a kernel must leave to the threads' data cache", kKiB, 64 * kMiB);
  keys.Add("most_cache_bytes", simt.most_cache_bytes, "bytes", "Largest size of that data cache",
           kKiB, 64 * kMiB);
  keys.Time("start_cycles", simt.start_cycles, "Starting and ending a block of threads");
  keys.Time("warp_cycles", simt.warp_cycles, "Starting each of its warps");
  keys.Time("operation_cycles", simt.operation_cycles,
            "A scheduler's time for one 32-bit operation of a warp");
  keys.Time("divide_cycles", simt.divide_cycles, "The same for an integer division");
  keys.Time("function_cycles", simt.function_cycles,
            "The same for a function of the maths library");
  keys.Time("access_cycles", simt.access_cycles,
            "One load or store of a warp, in the unit that serves them all");
  keys.Time("bank_cycles", simt.bank_cycles, "Each pass over the sub-banks of UB that it needs");
  keys.Time("line_cycles", simt.line_cycles, "Each 128-byte line of GM that it touches");
  keys.Time("fill_cycles", simt.fill_cycles, "Added for a line that the data cache lacks");
  keys.Time("store_cycles", simt.store_cycles, "Added for a line that it writes");
  keys.Time("atomic_cycles", simt.atomic_cycles, "Added for each lane of an atomic in GM");
  keys.Time("hit_latency_cycles", simt.hit_latency_cycles,
            "A load from UB or the data cache, until its value is there");
  keys.Time("miss_latency_cycles", simt.miss_latency_cycles, "Added for a load that goes to L2");
  keys.Time("store_latency_cycles", simt.store_latency_cycles,
            "Until stores to GM are written, at a barrier or the end");
  keys.Time("barrier_cycles", simt.barrier_cycles, "A barrier, once all threads have reached it");
  keys.Factor("dependent_factor", simt.dependent_factor,
              "Time of a warp's operations when it runs alone, over the scheduler's time for them");
  keys.Add("exposed_share", simt.exposed_share, "ratio",
           "Share of the two smaller bounds on a block's time that is added to the largest", 0, 1);
}

void RequirePowerOfTwo(const char* key, int64_t value) {
  if (!std::has_single_bit(static_cast<uint64_t>(value))) {
    throw InputError(fmt::format("{} is {}; it must be a power of two", key, value));
  }
}

}  // namespace

std::vector<PlatformKey> PlatformKeys(Platform& platform) {
  KeyList keys;
  AddChip(keys, platform);
  AddMemorySystem(keys, platform);
  AddGmPaths(keys, platform.gm);
  AddOnChipPaths(keys, platform.on_chip);
  AddLaunch(keys, platform.launch);
  AddInstructionCache(keys, platform.icache);
  AddTlb(keys, platform.tlb);
  AddScalar(keys, platform.scalar);
  AddSync(keys, platform.sync);
  AddCube(keys, platform.cube);
  AddVector(keys, platform.vector, platform.ub_banks);
  AddVectorFunctions(keys, platform.vf);
  AddSimt(keys, platform.simt);
  return keys.Take();
}

void CheckArchitecture(int64_t architecture) {
  std::string known;
  for (const isa::Capabilities& row : isa::kArchitectures) {
    if (Index(row.arch) == architecture) return;
    known += fmt::format("{}{}", known.empty() ? "" : " or ", Index(row.arch));
  }
  throw InputError(fmt::format("architecture is {}; it must be {}", architecture, known));
}

void CheckConsistency(const Platform& platform) {
  CheckArchitecture(platform.architecture);
  if (CapabilitiesOf(platform.arch()).cube.int4 && platform.cube.i4_depth < kLeastRate) {
    throw InputError(
        fmt::format("cube.i4_depth must be above 0, since architecture {} multiplies int4",
                    platform.architecture));
  }
  RequirePowerOfTwo("l2.line_bytes", platform.l2_policy.line_bytes);
  const L2Policy& l2 = platform.l2_policy;
  if (l2.line_bytes % l2.sector_bytes != 0 ||
      l2.line_bytes > kMaxSectorsPerLine * l2.sector_bytes) {
    throw InputError(
        fmt::format("l2.line_bytes is {} and l2.sector_bytes {}; a line has 1, 2 or 4 sectors",
                    l2.line_bytes, l2.sector_bytes));
  }
  RequirePowerOfTwo("gm.alignment_bytes", platform.gm.alignment_bytes);
  RequirePowerOfTwo("scalar.cache_line_bytes", platform.scalar.cache_line_bytes);
  RequirePowerOfTwo("ub.bank_groups", platform.ub_banks.groups);
  RequirePowerOfTwo("ub.bank_stride_bytes", platform.ub_banks.bank_stride_bytes);
  for (int index = Index(Memory::kL1); index < Index(Memory::kSpr); ++index) {
    if (platform.memory_bytes[index] % isa::kFractalBytes != 0) {
      throw InputError(fmt::format("{}.bytes is {}; it must be a multiple of {}",
                                   Name(static_cast<Memory>(index)), platform.memory_bytes[index],
                                   isa::kFractalBytes));
    }
  }
}

}  // namespace aicsim::models
