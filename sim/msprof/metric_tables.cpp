// The tables of `msprof op`: a row per core, in the columns of Atlas A2.
#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <map>

#include "models/timing/vf/function_time.h"
#include "sim/io/atomic_file.h"
#include "sim/io/user_text.h"
#include "sim/msprof/msprof.h"
#include "sim/msprof/spelling.h"

namespace aicsim::msprof {

namespace {

using isa::Index;
using isa::Memory;
using isa::Pipe;
using models::Cycles;

// Columns are parted by spaces, and {a,b} expands as in a shell. Every table has the block columns
// and aic_time(us) aic_total_cycles first, and aiv_time(us) aiv_total_cycles before `vector`.
struct Table {
  const char* name;
  const char* cube;
  const char* vector;
};

constexpr Table kTables[] = {
    {"PipeUtilization",
     "aic_{cube,mte1,mte2,mte3}_{time(us),ratio} aic_mte3_active_bw(GB/s) "
     "aic_fixpipe_{time(us),ratio,active_bw(GB/s)} aic_icache_miss_rate "
     "aic_scalar_{time(us),ratio} "
     "aic_scalar_{single,dual,mte1_stall,mte2_stall,mte3_stall,cube_stall,wait_ib,wait}_time(us)",
     "aiv_vec_{time(us),ratio} aiv_{mte2,mte3}_{time(us),ratio,active_bw(GB/s)} "
     "aiv_icache_miss_rate aiv_scalar_{time(us),ratio} "
     "aiv_scalar_{single,dual,mte2_stall,mte3_stall,stall_by_ub,vector_stall,wait_ib,wait}_time("
     "us)"},
    {"ArithmeticUtilization",
     "aic_cube_{ratio,fp16_ratio,int8_ratio,fops,total_instr_number,fp_instr_number,int_instr_"
     "number}",
     "aiv_vec_{ratio,fp32_ratio,fp16_ratio,int32_ratio,int16_ratio,misc_ratio,fops}"},
    {"Memory", "aic_{l1,main_mem}_{read,write}_bw(GB/s) aic_{mte1,mte2,mte3}_{instructions,ratio}",
     "aiv_{ub_to_gm,gm_to_ub,main_mem_read,main_mem_write}_bw(GB/s) "
     "aiv_{mte2,mte3}_{instructions,ratio} {read,write}_main_memory_datas(KB) "
     "GM_to_L1_{datas(KB),bw_usage_rate(%)} L1_to_GM_{datas(KB),bw_usage_rate(%)}(estimate) "
     "{L0C_to_L1,L0C_to_GM,GM_to_UB,UB_to_GM}_{datas(KB),bw_usage_rate(%)}"},
    {"MemoryL0", "aic_{l0a,l0b}_{read,write}_bw(GB/s) aic_l0c_{read,write}_bw_cube(GB/s)", ""},
    {"MemoryUB", "", "aiv_ub_{read,write}_bw_vector(GB/s) aiv_ub_{read,write}_bw_scalar(GB/s)"},
    {"L2Cache",
     "aic_{write,r0_read,r1_read}_cache_{hit,miss_allocate} aic_{write,read,total}_hit_rate(%)",
     "aiv_{write,r0_read,r1_read}_cache_{hit,miss_allocate} aiv_{write,read,total}_hit_rate(%)"},
    {"ResourceConflictRatio", "aic_{cube,mte1,mte2,mte3}_wait_ratio",
     "aiv_vec_{total,bankgroup,bank,resc,mte}_cflt_ratio aiv_{vec,mte2,mte3}_wait_ratio"},
};

void Expand(const std::string& pattern, std::vector<std::string>& columns) {
  const size_t open = pattern.find('{');
  if (open == std::string::npos) {
    if (!pattern.empty()) columns.push_back(pattern);
    return;
  }
  const size_t close = pattern.find('}');
  for (const std::string& choice : sim::Split(pattern.substr(open + 1, close - open - 1), ",")) {
    Expand(pattern.substr(0, open) + choice + pattern.substr(close + 1), columns);
  }
}

std::vector<std::string> Columns(const Table& table) {
  std::vector<std::string> columns;
  for (const std::string& pattern :
       sim::Split(fmt::format("block_id sub_block_id aic_time(us) aic_total_cycles {} aiv_time(us) "
                              "aiv_total_cycles {}",
                              table.cube, table.vector),
                  " ")) {
    Expand(pattern, columns);
  }
  return columns;
}

// What the profile lacks, for one core.
struct Counters {
  struct Lines {
    uint64_t hits = 0;
    uint64_t misses = 0;
  };
  using BytesByPipe = std::array<std::array<uint64_t, isa::kMemoryCount>, isa::kPipeCount>;

  BytesByPipe read{};
  BytesByPipe written{};
  Lines l2_reads;
  Lines l2_writes;
  std::array<Cycles, isa::kPipeCount> waiting{};
  std::array<Cycles, isa::kElementTypeCount> cycles_by_type{};  // Of the cube or vector unit.
  Cycles bank_conflicts = 0;
  uint64_t float_mmads = 0;
  uint64_t integer_mmads = 0;

  void Add(const timeline::Operation& operation, const timeline::Record& record) {
    const int pipe = Index(record.pipe);
    if (timeline::IsWait(record.kind)) waiting[pipe] += record.stall;
    if (!timeline::IsWork(record.kind)) return;
    for (int memory = 0; memory < isa::kMemoryCount; ++memory) {
      read[pipe][memory] += operation.bytes_read[memory];
      written[pipe][memory] += operation.bytes_written[memory];
    }
    Lines& lines = operation.bytes_written[Index(Memory::kGm)] != 0 ? l2_writes : l2_reads;
    lines.hits += record.l2_hits;
    lines.misses += record.l2_misses;
    if (const auto* cube = std::get_if<isa::CubeWork>(&operation.work)) {
      cycles_by_type[Index(cube->type)] += record.occupancy;
      ++(IsFloat(cube->type) ? float_mmads : integer_mmads);
    } else if (const auto* vector = std::get_if<isa::VectorWork>(&operation.work)) {
      cycles_by_type[Index(vector->type)] += record.occupancy;
    } else if (operation.function != nullptr) {
      cycles_by_type[Index(operation.function->type)] += record.occupancy;
    }
    if (record.pipe == isa::Pipe::kVector)
      bank_conflicts += record.lost[Index(models::Penalty::kBankConflict)];
  }
};

// One core's cells by column. Columns that it does not set are not modelled, or the other kind's.
class Row {
 public:
  Row(const models::Platform& platform, const models::BlockPosition& position,
      const sim::CoreProfile& core, const Counters& counters)
      : platform_(platform),
        core_(core),
        counters_(counters),
        is_cube_(models::KindOf(core.core) == isa::CoreKind::kCube),
        prefix_(is_cube_ ? "aic_" : "aiv_"),
        cycles_(core.end - core.begin) {
    cells_["block_id"] = std::to_string(position.block);
    cells_["sub_block_id"] = is_cube_ ? "cube0" : fmt::format("vector{}", position.sub_block);
    Set("time(us)", platform.Microseconds(cycles_));
    Count("total_cycles", std::llround(cycles_));
    AddPipes();
    AddArithmetic();
    AddTraffic();
    AddL2();
  }

  std::string Text(const std::vector<std::string>& columns) const {
    std::string text;
    for (const std::string& column : columns) {
      const auto cell = cells_.find(column);
      text += (cell != cells_.end() ? cell->second : kNotModelled) + ",";
    }
    return text + "\n";
  }

 private:
  void SetUnprefixed(const std::string& column, double value) {
    if (std::isfinite(value)) cells_[column] = fmt::format("{:.6f}", value);
  }
  void Set(const std::string& column, double value) { SetUnprefixed(prefix_ + column, value); }
  void Count(const std::string& column, uint64_t count) {
    cells_[prefix_ + column] = std::to_string(count);
  }
  // The profiler's GB is 2^30 bytes, and its KB 2^10.
  void Rate(const std::string& column, uint64_t bytes, Cycles cycles) {
    Set(column + "(GB/s)",
        static_cast<double>(bytes) / 0x1p30 / platform_.Microseconds(cycles) * 1e6);
  }
  void Rate(const std::string& column, uint64_t bytes) { Rate(column, bytes, cycles_); }
  void Kilobytes(const std::string& column, uint64_t bytes) {
    SetUnprefixed(column, static_cast<double>(bytes) / 1024);
  }

  static uint64_t OverPipes(const Counters::BytesByPipe& bytes, Memory memory) {
    uint64_t sum = 0;
    for (const auto& pipe : bytes) sum += pipe[Index(memory)];
    return sum;
  }

  void AddPipes() {
    for (int pipe = 0; pipe < isa::kPipeCount; ++pipe) {
      const std::string name = pipe == Index(Pipe::kVector) ? "vec" : Name(static_cast<Pipe>(pipe));
      const Cycles busy = core_.pipes[pipe].busy;
      Set(name + "_time(us)", platform_.Microseconds(busy));
      Set(name + "_ratio", busy / cycles_);
      Set(name + "_wait_ratio", counters_.waiting[pipe] / cycles_);
      Count(name + "_instructions", core_.pipes[pipe].instructions);
      const int gm = Index(Memory::kGm);
      Rate(name + "_active_bw", counters_.read[pipe][gm] + counters_.written[pipe][gm], busy);
    }
    Set("scalar_wait_time(us)", platform_.Microseconds(counters_.waiting[Index(Pipe::kScalar)]));
    Set("vec_total_cflt_ratio", counters_.bank_conflicts / cycles_);
  }

  void AddArithmetic() {
    using enum isa::ElementType;
    const std::string unit = is_cube_ ? "cube_" : "vec_";
    const auto cycles = [&](isa::ElementType type) {
      return counters_.cycles_by_type[Index(type)];
    };
    const std::pair<const char*, Cycles> classes[] = {
        {"fp32", cycles(kF32)},
        {"fp16", cycles(kF16) + cycles(kBf16)},
        {"int32", cycles(kI32) + cycles(kU32)},
        {"int16", cycles(kI16) + cycles(kU16)},
        {"int8", cycles(kI8) + cycles(kU8)},
        {"misc", cycles(kI4) + cycles(kI8) + cycles(kU8) + cycles(kI64) + cycles(kU64)}};
    for (const auto& [name, spent] : classes) Set(unit + name + "_ratio", spent / cycles_);

    uint64_t multiply_adds = 0;
    for (const uint64_t count : core_.cube_multiply_adds) multiply_adds += count;
    Count("cube_fops", 2 * multiply_adds);
    Count("vec_fops", core_.vector_elements);
    Count("cube_total_instr_number", counters_.float_mmads + counters_.integer_mmads);
    Count("cube_fp_instr_number", counters_.float_mmads);
    Count("cube_int_instr_number", counters_.integer_mmads);
  }

  void AddTraffic() {
    for (const auto& [direction, bytes] :
         {std::pair{"read", &counters_.read}, std::pair{"write", &counters_.written}}) {
      for (const Memory memory : {Memory::kL1, Memory::kL0a, Memory::kL0b}) {
        Rate(fmt::format("{}_{}_bw", Name(memory), direction), OverPipes(*bytes, memory));
      }
      Rate(fmt::format("l0c_{}_bw_cube", direction),
           (*bytes)[Index(Pipe::kCube)][Index(Memory::kL0c)]);
      for (const Pipe pipe : {Pipe::kVector, Pipe::kScalar}) {
        Rate(fmt::format("ub_{}_bw_{}", direction, Name(pipe)),
             (*bytes)[Index(pipe)][Index(Memory::kUb)]);
      }
      // Most scalar accesses end in the data cache.
      const uint64_t gm =
          OverPipes(*bytes, Memory::kGm) - (*bytes)[Index(Pipe::kScalar)][Index(Memory::kGm)];
      Rate(fmt::format("main_mem_{}_bw", direction), gm);
      Kilobytes(fmt::format("{}_main_memory_datas(KB)", direction), gm);
    }

    using enum Memory;
    for (const auto& [from, to] :
         {std::pair{kGm, kL1}, {kL1, kGm}, {kL0c, kL1}, {kL0c, kGm}, {kGm, kUb}, {kUb, kGm}}) {
      if (is_cube_ == (from == kUb || to == kUb)) continue;
      const uint64_t bytes = core_.bytes[Index(from)][Index(to)];
      Rate(fmt::format("{}_to_{}_bw", Name(from), Name(to)), bytes);
      const std::string path = fmt::format("{}_to_{}", ManualName(from), ManualName(to));
      const char* estimate = from == kL1 ? "(estimate)" : "";
      Kilobytes(path + "_datas(KB)" + estimate, bytes);
      SetUnprefixed(path + "_bw_usage_rate(%)" + estimate,
                    100 * static_cast<double>(bytes) / cycles_ / PortRate(from, to));
    }
  }

  double PortRate(Memory from, Memory to) const {
    const models::GmPaths& gm = platform_.gm;
    if (from == Memory::kGm) return (to == Memory::kUb ? gm.gm_to_ub : gm.gm_to_l1).bytes_per_cycle;
    if (to == Memory::kL1) return platform_.on_chip.l0c_to_l1.bytes_per_cycle;
    if (from == Memory::kUb) return gm.ub_to_gm.bytes_per_cycle;
    return (from == Memory::kL1 ? gm.l1_to_gm : gm.l0c_to_gm).bytes_per_cycle;
  }

  // The model has one read channel, so r0 carries all reads.
  void AddL2() {
    const Counters::Lines& reads = counters_.l2_reads;
    const Counters::Lines& writes = counters_.l2_writes;
    Count("r0_read_cache_hit", reads.hits);
    Count("r0_read_cache_miss_allocate", reads.misses);
    Count("write_cache_hit", writes.hits);
    Count("write_cache_miss_allocate", writes.misses);
    const auto rate = [](uint64_t hits, uint64_t misses) {
      return 100 * static_cast<double>(hits) / static_cast<double>(hits + misses);
    };
    Set("read_hit_rate(%)", rate(reads.hits, reads.misses));
    Set("write_hit_rate(%)", rate(writes.hits, writes.misses));
    Set("total_hit_rate(%)", rate(reads.hits + writes.hits, reads.misses + writes.misses));
  }

  const models::Platform& platform_;
  const sim::CoreProfile& core_;
  const Counters& counters_;
  bool is_cube_;
  std::string prefix_;
  Cycles cycles_;
  std::map<std::string, std::string> cells_;
};

std::string BasicInfo(const models::Platform& platform, const sim::LaunchProfile& profile) {
  const bool mixed =
      !isa::IsAnyOf(profile.type, models::KernelType::kVector, models::KernelType::kCube);
  const uint32_t vector_blocks =
      profile.blocks * CoresPerBlock(profile.type, isa::CoreKind::kVector);
  return fmt::format(
      "Op Name,Op Type,Task Duration(us),Block Dim,Mix Block Dim,Device Id,Pid,Current Freq,"
      "Rated Freq,\n{0},{1},{2:.6f},{3},{4},{7},{5},{6:g},{6:g},\n",
      Cell(profile.kernel), mixed ? "mix" : Name(profile.type), profile.duration_us, profile.blocks,
      mixed ? std::to_string(vector_blocks) : kNotModelled, getpid(), platform.clock_mhz,
      profile.place.device);
}

}  // namespace

void WriteMetricTables(const Job& job, const std::string& suffix) {
  const models::Platform& platform = job.recording.platform();
  std::vector<Counters> counters(job.recording.core_count());
  job.recording.ForEach(job.launch, [&](models::EventId, const timeline::Record& record) {
    counters[record.core].Add(job.recording.operations()[record.operation], record);
  });
  std::vector<Row> rows;
  for (const sim::CoreProfile& core : job.profile.cores) {
    const auto first =
        std::ranges::find(job.launch.first_blocks, core.core, &timeline::BlockStart::core);
    rows.emplace_back(platform, first->position, core, counters[core.core]);
  }

  const auto write = [&](const char* name, const std::string& text) {
    sim::WriteFileAtomically(job.folder / (name + suffix + ".csv"), text);
  };
  write("OpBasicInfo", BasicInfo(platform, job.profile));
  for (const Table& table : kTables) {
    const std::vector<std::string> columns = Columns(table);
    std::string text = sim::Join(columns, ",") + ",\n";
    for (const Row& row : rows) text += row.Text(columns);
    write(table.name, text);
  }
}

}  // namespace aicsim::msprof
