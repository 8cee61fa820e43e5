// Races in GM: between pipes, between blocks, and through the scalar caches.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "sim/checker/copied_polls.h"
#include "sim/checker/gm_history.h"
#include "sim/checker/idle_writes.h"
#include "sim/checker/ordering.h"
#include "sim/checker/overwrite.h"
#include "sim/checker/race_log.h"
#include "sim/checker/thread_order.h"
#include "sim/checker/twin_writes.h"
#include "sim/checker/writer_knowledge.h"

namespace aicsim::sim {

class GmRaces {
 public:
  GmRaces(const models::Platform& platform, const models::GlobalMemory& gm,
          const AccessSet::Limits& limits, Ordering& ordering, SegmentGraph& segments,
          ThreadOrder& thread_order, CopiedPolls& copied_polls, RaceLog& log)
      : line_bytes_(platform.scalar.cache_line_bytes),
        gm_(gm),
        limits_(limits),
        ordering_(ordering),
        segments_(segments),
        thread_order_(thread_order),
        copied_polls_(copied_polls),
        log_(log) {}

  void BeginLaunch(size_t cores);
  void EndLaunch();
  void NoteReposting(models::SiteId site) { reposting_.insert(site); }
  void DropLine(models::CoreId core, uint64_t line) { cores_[core].erase(line); }

  void BeforeWrite(const models::Event& event, models::Executor& executor);
  void Visit(const models::Event& event, Visitor visitor, const isa::Access& access,
             const Clock& clock);
  // An access that is there to see other writes, so that it races with none.
  void Poll(const models::Event& event, const Visitor& poll, const isa::Access& access,
            const Clock& clock);
  // The poll learns what the writers knew. So does `also`, if given.
  void Learn(const models::Event& event, const Visitor& poll, const std::vector<Conflict>& seen,
             Clock* also = nullptr);

  // What threads that poll these bytes learn from the other pipes that have written them.
  void HearPipes(const Visitor& poll, const isa::Access& access, const Clock& clock,
                 std::optional<Clock>& heard);
  // `changes` tells whether the threads have put other bytes there.
  // The access is remembered as in the segment `mark`. An atomic that `awaits` a flag does not race
  // with the pipe that writes it.
  void VisitThreads(const Visitor& visitor, Segment mark, bool awaits, const isa::Access& access,
                    const Clock& clock, const std::function<bool(isa::ByteRange)>& changes);

 private:
  struct DirtyLine {
    Visitor store;
    isa::ByteRange bytes;
  };
  // A write meets another access. The verdict waits until the write has been computed.
  struct Clash {
    Conflict conflict;
    GmAccess later;
  };
  using FilledLines = std::unordered_map<uint64_t, Clock>;  // What a core knew at each fill.

  GmHistory& HistoryOf(uint64_t address);
  void FindConflicts(const Visitor& visitor, const isa::Access& access, const Clock& clock);
  void Judge(const models::Event& event, const Visitor& visitor, const isa::Access& access,
             const Clock& clock);
  void JudgeClashes();
  void JudgeFlagWrite();
  void JudgeAgainstFill(const Visitor& visitor, const isa::Access& access, const Clock& clock);
  void JudgeAgainstDirtyLines(const Visitor& visitor, const isa::Access& access);
  void WriteBack(const models::Event& event, Visitor visitor, const isa::Access& line,
                 const Clock& clock);
  void NoteCopy(const models::Event& event, const Visitor& reader, const isa::Access& source);
  void JudgeCounterReads();
  bool IsRepost(const Visitor& visitor) const;
  uint64_t LineOf(uint64_t address) const { return address - address % line_bytes_; }

  uint64_t line_bytes_;
  const models::GlobalMemory& gm_;
  const AccessSet::Limits& limits_;
  Ordering& ordering_;
  SegmentGraph& segments_;
  ThreadOrder& thread_order_;
  CopiedPolls& copied_polls_;
  RaceLog& log_;
  std::unordered_map<const models::Allocation*, GmHistory> histories_;
  std::pair<isa::ByteRange, GmHistory*> latest_history_;
  bool pipes_have_written_ = false;
  std::vector<FilledLines> cores_;
  std::map<std::pair<uint64_t, models::CoreId>, DirtyLine> dirty_;  // By line.
  WriterKnowledge writers_;
  TwinWrites twins_;
  IdleWrites idle_writes_;
  std::unordered_map<uint64_t, Clock> last_atomics_;  // Of the scalar units, by address.
  std::unordered_set<models::SiteId> reposting_;
  // By word and sites. They are races unless the launch also polls the word.
  std::map<std::tuple<uint64_t, models::SiteId, models::SiteId>, Clash> counter_reads_;
  std::unordered_set<uint64_t> polled_words_;
  std::vector<Conflict> conflicts_;

  // Of the latest write.
  models::Executor* executor_ = nullptr;
  Overwrite overwrite_;
  bool may_be_a_flag_ = false;
  std::optional<Visitor> flag_write_;
  std::vector<Clash> clashes_;
  std::vector<isa::ByteRange> reposted_;
};

}  // namespace aicsim::sim
