// Keeps every event of a run. The explanation and all timelines are read from here afterwards.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "models/observer.h"
#include "models/platform/platform.h"
#include "sim/profile/profile.h"
#include "sim/timeline/operation.h"
#include "sim/timeline/reloads.h"
#include "sim/timeline/spool.h"

namespace aicsim::timeline {

class Recorder;
class UserLines;

struct BlockStart {
  CoreId core = 0;
  models::BlockPosition position;
  Cycles time = 0;
  uint32_t blocks = 1;  // That the core ran in all.
  uint32_t first_sequence = 0;
};

// How often each pipe came to a buffer, in the block that declared it.
struct BufferUse {
  std::array<uint32_t, isa::kPipeCount> writes{};
  std::array<uint32_t, isa::kPipeCount> reads{};
};

struct Launch {
  static constexpr int kTouchedParts = 64;

  std::string kernel;
  int device = 0;
  uint32_t stream = 0;
  Cycles begin = 0;  // Since the run began. Its other times count from here.
  Cycles duration = 0;
  Cycles longest_overlap = 0;  // With another launch on its device.
  bool completed = false;
  bool has_long_holds = false;  // An entry may arrive too late for its place in program order.
  const Spool* spool = nullptr;
  uint64_t first_record = 0;
  uint64_t events = 0;
  std::vector<BlockStart> first_blocks;  // One for each core that ran.
  std::vector<Record> open_waits;        // After a deadlock, in program order.
  std::vector<models::Buffer> buffers;   // Of the first block on each kind of core, each once.
  std::vector<BufferUse> buffer_uses;    // One for each of those.
  uint64_t buffers_left_out = 0;
  std::array<uint64_t, isa::kMemoryCount> highest_byte{};  // Touched on any core.
  std::array<uint64_t, isa::kMemoryCount> touched{};  // A bit for each of a memory's equal parts.
  std::map<OperationId, Reloads> reloads;
  double missed_bytes = 0;           // Reads of GM that missed the L2.
  double distinct_missed_bytes = 0;  // The same with each address counted once, at most.
};

class Recording {
 public:
  // The launch that passes `max_events` is not kept, nor any after it.
  Recording(const models::Platform& platform, const std::filesystem::path& spool_folder,
            uint64_t max_events = UINT64_MAX);
  ~Recording();

  const models::Platform& platform() const { return platform_; }
  const std::vector<Launch>& launches() const { return launches_; }
  const OperationTable& operations() const { return operations_; }
  size_t core_count() const { return platform_.cube_cores * models::kCoresPerGroup; }
  size_t lane_count() const { return core_count() * isa::kPipeCount; }

  // Cores and lanes are numbered through all devices, where one file shows several.
  int device_count() const { return device_count_; }
  size_t CoreInRun(const Launch& launch, CoreId core) const {
    return launch.device * core_count() + core;
  }
  std::string NameOfCoreInRun(size_t core) const;

  // Quick for an event near the one before.
  Record At(const Launch& launch, EventId id) const;

  // Calls visit(id, record) in order of arrival. It must not read the recording's events itself.
  template <class Visit>
  void ForEach(const Launch& launch, Visit&& visit) const {
    for (EventId id = 1; id <= launch.events;) {
      const uint64_t index = launch.first_record + id - 1;
      const Spool::Page page = launch.spool->PageAt(index);
      const auto rest = page.records.subspan(index - page.first);
      for (const Record& record : rest.first(std::min(rest.size(), launch.events - id + 1))) {
        visit(id++, record);
      }
    }
  }

  // An observer for one launch, or null once the recording has stopped.
  models::Observer* Begin();
  // Takes it back after its OnLaunchEnd. Returns whether the launch is kept.
  bool End(models::Observer& observer, const sim::LaunchPlace& place);

 private:
  void NoteOverlapsOfLatest();

  const models::Platform& platform_;
  std::filesystem::path spool_folder_;
  int64_t events_left_;  // Negative once the recording has stopped.
  int device_count_ = 1;
  OperationTable operations_;
  std::unique_ptr<UserLines> user_lines_;
  std::vector<Launch> launches_;                      // In order of ending.
  std::vector<std::unique_ptr<Recorder>> recorders_;  // As many as have been in use at once.
  std::vector<Recorder*> idle_;
};

}  // namespace aicsim::timeline
