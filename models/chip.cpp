#include "models/chip.h"

#include <fmt/core.h>

#include "isa/arithmetic.h"
#include "models/core/core.h"
#include "models/diagnosis/deadlock.h"
#include "models/environment.h"
#include "models/simulation_context.h"
#include "models/timing/cost_laws.h"

namespace aicsim::models {
namespace {

using isa::CoreKind;

isa::Target TargetOf(const Platform& platform) {
  isa::Target target{.arch = platform.arch()};
  for (int memory = 1; memory < isa::kMemoryCount; ++memory)
    target.memory_bytes[memory] = static_cast<uint32_t>(platform.memory_bytes[memory]);
  target.memory_bytes[Index(isa::Memory::kSpr)] = isa::kSprBytes;
  return target;
}

// Lays one group's memories out from `address`, and moves it past them.
isa::Memories LayOutGroup(const isa::Target& target, uintptr_t& address) {
  isa::Memories group{.target = target};
  for (int memory = 1; memory < isa::kMemoryCount; ++memory) {
    const bool per_vector_core = Owner(static_cast<isa::Memory>(memory)) == CoreKind::kVector;
    size_t bytes = target.memory_bytes[memory];
    // The indices of a sparse matrix lie after L0B, two bits for each of its bytes.
    if (memory == Index(isa::Memory::kL0b)) bytes += bytes / 4;
    bytes = RoundUp(bytes, 64) + isa::Memories::kSlackBytes;
    group.base[memory] = {address, per_vector_core ? address + bytes : address};
    address = group.base[memory][1] + bytes;
  }
  return group;
}

size_t OnChipBytes(const Platform& platform) {
  uintptr_t end = 0;
  LayOutGroup(TargetOf(platform), end);
  return end * platform.cube_cores;
}

isa::Memories SeenBy(CoreId core, isa::Memories group) {
  group.target.core = KindOf(core);
  if (KindOf(core) == CoreKind::kVector) {
    for (auto& bases : group.base) bases.fill(bases[core % kCoresPerGroup - 1]);
  }
  return group;
}

}  // namespace

class Chip::Modules {
 public:
  explicit Modules(const ChipSurroundings& surroundings)
      : environment_(surroundings,
                     static_cast<int>(surroundings.platform.cube_cores) * kCoresPerGroup),
        on_chip_(OnChipBytes(surroundings.platform)),
        cross_core_(surroundings.findings, [this](CoreId core) { cores_[core]->WakeWaiters(); }) {
    uintptr_t address = on_chip_.address();
    for (int64_t group = 0; group < surroundings.platform.cube_cores; ++group) {
      const isa::Memories memories = LayOutGroup(TargetOf(surroundings.platform), address);
      for (int i = 0; i < kCoresPerGroup; ++i) {
        const auto id = static_cast<CoreId>(cores_.size());
        cores_.push_back(std::make_unique<Core>(fmt::format("core{}", id).c_str(), id, environment_,
                                                cross_core_, SeenBy(id, memories)));
      }
    }
    context_.EndElaboration();
  }

  Outcome Launch(const Kernel& kernel, uint32_t blocks) {
    const Platform& platform = environment_.platform;
    environment_.BeginLaunch(kernel);
    environment_.memory_system.BeginLaunch();
    AssignSlots(kernel.type, blocks);
    blocks_ = blocks;
    next_block_ = 0;
    blocks_done_ = 0;
    for (Slot& slot : slots_)
      StartBlock(slot, {BlockStart(platform, kernel.type, next_block_), kLaunchStart});
    try {
      const CrashGuard guard;
      sc_core::sc_start();
    } catch (...) {
      environment_.executor.Settle();  // Its threads must not outlive the memories.
      throw;
    }
    environment_.executor.Settle();
    if (!environment_.fault() && blocks_done_ < blocks_) ReportDeadlock();
    if (environment_.fault()) return {environment_.horizon(), environment_.fault()};
    cross_core_.EndLaunch();
    return {last_end_ + LaunchTail(platform, kernel.type, static_cast<uint32_t>(slots_.size())),
            std::nullopt};
  }

 private:
  // The cores that run one block together.
  struct Slot {
    std::vector<CoreId> cores;
    size_t running = 0;
  };

  void AssignSlots(KernelType type, uint32_t blocks) {
    const int vectors = CoresPerBlock(type, CoreKind::kVector);
    const bool has_cube = CoresPerBlock(type, CoreKind::kCube) > 0;
    slots_.clear();
    std::vector<CoreId> used;
    for (CoreId first = 0; first < std::ssize(cores_) && slots_.size() < blocks; ++first) {
      if ((KindOf(first) == CoreKind::kCube) != has_cube) continue;
      Slot& slot = slots_.emplace_back();
      for (int i = 0; i < vectors + (has_cube ? 1 : 0); ++i) slot.cores.push_back(first + i);
      used.insert(used.end(), slot.cores.begin(), slot.cores.end());
    }
    cross_core_.BeginLaunch(type, blocks, std::move(used));
  }

  void StartBlock(Slot& slot, Milestone start) {
    const Kernel& kernel = *environment_.kernel;
    slot.running = slot.cores.size();
    for (const CoreId id : slot.cores) {
      const bool is_cube = KindOf(id) == CoreKind::kCube;
      const bool paired = !is_cube && kernel.type == KernelType::kMix1To2;
      const BlockPosition position{kernel.type, blocks_, next_block_, paired ? 2U : 1U,
                                   paired ? static_cast<uint32_t>(id % kCoresPerGroup - 1) : 0U};
      cores_[id]->scalar().Start(is_cube ? kernel.cube : kernel.vector, position, start,
                                 [this, &slot](Milestone end) { OnCoreDone(slot, end); });
    }
    ++next_block_;
  }

  // Cores end in order of time.
  void OnCoreDone(Slot& slot, Milestone end) {
    last_end_ = end.time;
    if (--slot.running > 0) return;
    ++blocks_done_;
    if (next_block_ < blocks_)
      StartBlock(slot, {end.time + BlockTurnaround(environment_.platform), end.event});
  }

  void ReportDeadlock() {
    for (const auto& core : cores_) {
      auto finding = DiagnoseDeadlock(*core);
      if (!finding) continue;
      if (environment_.fault()) {
        environment_.findings.Add(std::move(*finding));
      } else {
        environment_.Stop(std::move(*finding));
      }
    }
    if (!environment_.fault()) throw std::logic_error("the chip stopped with no pipe waiting");
  }

  SimulationContext context_;
  Environment environment_;
  Mapping on_chip_;
  CrossCore cross_core_;
  std::vector<std::unique_ptr<Core>> cores_;
  std::vector<Slot> slots_;
  uint32_t blocks_ = 0;
  uint32_t next_block_ = 0;
  uint32_t blocks_done_ = 0;
  Cycles last_end_ = 0;
};

Chip::Chip(const ChipSurroundings& surroundings)
    : modules_(std::make_unique<Modules>(surroundings)) {}

Chip::~Chip() = default;

Chip::Outcome Chip::Launch(const Kernel& kernel, uint32_t blocks) {
  return modules_->Launch(kernel, blocks);
}

}  // namespace aicsim::models
