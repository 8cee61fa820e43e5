// The totals of one launch: time, and each core's busy cycles, bytes and arithmetic.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "models/observer.h"
#include "models/platform/platform.h"

namespace aicsim::sim {

struct PipeProfile {
  models::Cycles busy = 0;  // With at least one instruction in flight.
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

struct LaunchProfile {
  std::string kernel;
  models::KernelType type = models::KernelType::kVector;
  uint32_t blocks = 0;
  bool completed = false;
  models::Cycles cycles = 0;  // The profiler's Task Duration: launch overhead included.
  double duration_us = 0;
  uint64_t instructions = 0;       // Flags and barriers included.
  std::vector<CoreProfile> cores;  // Those that ran a block.

  // The mean over the cores that used the pipe, of one kind or of both.
  models::Cycles MeanBusy(isa::Pipe pipe) const;
  models::Cycles MeanBusy(isa::Pipe pipe, isa::CoreKind kind) const;
  uint64_t Bytes(isa::Memory from, isa::Memory to) const;
};

class Profiler : public models::Observer {
 public:
  explicit Profiler(const models::Platform& platform) : platform_(platform) {}

  const std::vector<LaunchProfile>& launches() const { return launches_; }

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
  std::vector<LaunchProfile> launches_;
};

}  // namespace aicsim::sim
