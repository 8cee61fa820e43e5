// The totals of one launch: time, and each core's busy cycles, bytes and arithmetic.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "models/observer.h"
#include "models/platform/platform.h"

namespace aicsim::sim {

// As the vendor's profiler counts it, a pipe is busy while an instruction is in flight, and while
// one has its turn but is held by a unit flag. The scalar unit is busy with its own operations and
// their accesses to memory, but not while it waits for a flag or for room in a queue.
struct PipeProfile {
  models::Cycles busy = 0;
  models::Cycles unit_flag_wait = 0;  // Part of `busy`.
  uint64_t instructions = 0;
};

struct CoreProfile {
  models::CoreId core = 0;
  models::Cycles begin = 0;  // Of its first block.
  models::Cycles end = 0;    // Of its last.
  std::array<PipeProfile, isa::kPipeCount> pipes{};
  // By source, then target memory. Counted in GM where one side is GM, else at the target.
  std::array<std::array<uint64_t, isa::kMemoryCount>, isa::kMemoryCount> bytes{};
  std::array<uint64_t, isa::kElementTypeCount> cube_multiply_adds{};  // By input type.
  uint64_t vector_elements = 0;
  uint64_t l2_hits = 0;
  uint64_t l2_misses = 0;
};

// Sums over the cores of a launch. A run keeps one for every launch, so it is small.
struct LaunchTotals {
  struct Kind {
    uint16_t cores = 0;
    std::array<uint16_t, isa::kPipeCount> users{};  // The cores that used each pipe.
    std::array<models::Cycles, isa::kPipeCount> busy{};
    std::array<models::Cycles, isa::kPipeCount> unit_flag_wait{};
  };
  struct Path {
    isa::Memory from;
    isa::Memory to;
    uint64_t bytes;
  };
  struct Products {
    isa::ElementType type;
    uint64_t multiply_adds;
  };

  std::array<Kind, 2> kinds{};  // By isa::CoreKind.
  std::vector<Path> paths;      // Those that moved anything.
  std::vector<Products> products;
  models::Cycles longest_core = 0;
};

// Where and when a launch ran.
struct LaunchPlace {
  int device = 0;
  uint32_t stream = 0;
  models::Cycles begin = 0;  // Since the run began.
};

struct LaunchProfile {
  std::string kernel;
  models::KernelType type = models::KernelType::kVector;
  uint32_t blocks = 0;
  bool completed = false;
  LaunchPlace place;
  models::Cycles cycles = 0;  // The profiler's Task Duration: launch overhead included.
  double duration_us = 0;
  uint64_t instructions = 0;  // Flags and barriers included.
  uint64_t simt_threads = 0;  // With any, the time is an estimate.
  LaunchTotals totals;
  // Those that ran a block. A device keeps them for its latest launch and for recorded ones.
  std::vector<CoreProfile> cores;

  models::Cycles end() const { return place.begin + cycles; }
  // The mean over the cores that used the pipe, of one kind or of both.
  models::Cycles MeanBusy(isa::Pipe pipe) const;
  models::Cycles MeanBusy(isa::Pipe pipe, isa::CoreKind kind) const;
  // The part of that which is spent held by a unit flag.
  models::Cycles MeanUnitFlagWait(isa::Pipe pipe) const;
  uint64_t Bytes(isa::Memory from, isa::Memory to) const;
};

// From the start of the run to the end of its last launch.
models::Cycles Elapsed(const std::vector<LaunchProfile>& launches);

// Follows one launch at a time.
class Profiler : public models::Observer {
 public:
  explicit Profiler(const models::Platform& platform) : platform_(platform) {}

  // Of the launch that has ended.
  LaunchProfile Take() { return std::move(launch_); }

  void OnLaunchBegin(const models::Kernel& kernel, uint32_t blocks) override;
  void OnBlockBegin(models::CoreId core, const models::BlockPosition& position,
                    models::Cycles time) override;
  void OnEvent(const models::Event& event) override;
  void OnLaunchEnd(models::Cycles duration, bool completed) override;

 private:
  struct RunningCore {
    bool used = false;
    CoreProfile profile;
    std::array<models::Cycles, isa::kPipeCount> busy_until{};
  };

  const models::Platform& platform_;
  std::vector<RunningCore> cores_;
  LaunchProfile launch_;
};

}  // namespace aicsim::sim
