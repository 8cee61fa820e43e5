// Keeps the events of one launch at a time, in a spool of its own, so that a launch's records lie
// together whatever runs beside it.
#pragma once

#include <map>

#include "sim/timeline/data_order.h"
#include "sim/timeline/recording.h"

namespace aicsim::timeline {

class Recorder : public models::Observer {
 public:
  // Each event takes one from `events_left`, and none is kept once that is negative.
  Recorder(const models::Platform& platform, const std::filesystem::path& spool_folder,
           OperationTable& operations, int64_t& events_left)
      : platform_(platform),
        operations_(operations),
        events_left_(events_left),
        spool_(spool_folder) {}

  // The launch that has ended.
  Launch Take() { return std::move(running_); }

  void OnLaunchBegin(const models::Kernel& kernel, uint32_t blocks) override;
  void OnBlockBegin(CoreId core, const models::BlockPosition& position, Cycles time) override;
  void OnBuffer(CoreId core, const models::Buffer& buffer) override;
  void OnEvent(const models::Event& event) override;
  void OnOpenWait(const models::Event& event) override;
  void OnLaunchEnd(Cycles duration, bool completed) override;

 private:
  struct Core {
    uint32_t blocks = 0;
    uint64_t first_sequence = UINT64_MAX;
    uint64_t last_sequence = 0;
    // What that was at the last two marks. An entry from before the older one was held long.
    uint64_t newer_mark = 0;
    uint64_t older_mark = 0;
    DataOrder data_order;
  };

  void NoteIssue(const models::Event& event, Record& record);
  void NoteAccesses(const models::Event& event, Record& record);
  bool ListsBuffers(CoreId core) const;
  void NoteBufferUse(const isa::Access& access, isa::Pipe pipe);
  void NoteTouched(const isa::Access& access);
  void NoteMissed(isa::ByteRange range);

  const models::Platform& platform_;
  OperationTable& operations_;
  int64_t& events_left_;
  Spool spool_;

  Launch running_;
  std::vector<Core> cores_;
  std::array<CoreId, 2> first_core_{};  // By isa::CoreKind.
  // Indexes of the buffers that are declared now, by where they begin.
  std::map<std::pair<isa::Memory, uint64_t>, size_t> buffers_at_;
  ReloadFinder reloads_;
  std::map<uint64_t, uint64_t> missed_ranges_;  // Disjoint; the end by the beginning.
};

}  // namespace aicsim::timeline
