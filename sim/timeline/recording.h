// Keeps every event of a run. The explanation and all timelines are read from here afterwards.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "models/observer.h"
#include "models/platform/platform.h"
#include "sim/timeline/data_order.h"
#include "sim/timeline/operation.h"
#include "sim/timeline/spool.h"

namespace aicsim::timeline {

struct BlockStart {
  CoreId core = 0;
  models::BlockPosition position;
  Cycles time = 0;
  uint32_t blocks = 1;  // That the core ran in all.
  uint32_t first_sequence = 0;
};

struct Launch {
  std::string kernel;
  Cycles begin = 0;  // The sum of the launches before it. Its other times count from here.
  Cycles duration = 0;
  bool completed = false;
  uint64_t first_record = 0;
  uint64_t events = 0;
  std::vector<BlockStart> first_blocks;  // One for each core that ran.
  std::vector<models::Buffer> buffers;   // Of the first block on each kind of core.
  std::array<uint64_t, isa::kMemoryCount> highest_byte{};  // Touched on any core.
  double missed_bytes = 0;                                 // Reads of GM that missed the L2.
  double distinct_missed_bytes = 0;  // The same with each address counted once, at most.
};

class Recording : public models::Observer {
 public:
  // The launch that passes `max_events` is not kept, nor any after it.
  Recording(const models::Platform& platform, const std::filesystem::path& spool_folder,
            uint64_t max_events = UINT64_MAX);

  const models::Platform& platform() const { return platform_; }
  const std::vector<Launch>& launches() const { return launches_; }
  const OperationTable& operations() const { return operations_; }
  size_t core_count() const { return platform_.cube_cores * models::kCoresPerGroup; }
  size_t lane_count() const { return core_count() * isa::kPipeCount; }

  // Quick for an event near the one before.
  Record At(const Launch& launch, EventId id) const;

  // Calls visit(id, record) in order of arrival. It must not read the recording's events itself.
  template <class Visit>
  void ForEach(const Launch& launch, Visit&& visit) const {
    for (EventId id = 1; id <= launch.events;) {
      const uint64_t index = launch.first_record + id - 1;
      const Spool::Page page = spool_.PageAt(index);
      const auto rest = page.records.subspan(index - page.first);
      for (const Record& record : rest.first(std::min(rest.size(), launch.events - id + 1))) {
        visit(id++, record);
      }
    }
  }

  void OnLaunchBegin(const models::Kernel& kernel, uint32_t blocks) override;
  void OnBlockBegin(CoreId core, const models::BlockPosition& position, Cycles time) override;
  void OnBuffer(CoreId core, const models::Buffer& buffer) override;
  void OnEvent(const models::Event& event) override;
  void OnLaunchEnd(Cycles duration, bool completed) override;

 private:
  struct Core {
    uint32_t blocks = 0;
    uint64_t first_sequence = UINT64_MAX;
    DataOrder data_order;
  };

  void NoteAccesses(const models::Event& event, Record& record);
  void NoteMissed(isa::ByteRange range);

  const models::Platform& platform_;
  uint64_t max_events_;
  bool stopped_ = false;
  Spool spool_;
  OperationTable operations_;
  std::vector<Launch> launches_;

  Launch running_;
  std::vector<Core> cores_;
  std::array<CoreId, 2> first_core_{};          // By isa::CoreKind.
  std::map<uint64_t, uint64_t> missed_ranges_;  // Disjoint; the end by the beginning.
};

}  // namespace aicsim::timeline
