// Races in GM: between pipes, between cores, and through the scalar caches.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "sim/checker/gm_history.h"
#include "sim/checker/ordering.h"
#include "sim/checker/race_log.h"

namespace aicsim::sim {

class GmRaces {
 public:
  GmRaces(const models::Platform& platform, const models::GlobalMemory& gm, Ordering& ordering,
          RaceLog& log)
      : line_bytes_(platform.scalar.cache_line_bytes), gm_(gm), ordering_(ordering), log_(log) {}

  void BeginLaunch(size_t cores);
  void Visit(const models::Event& event, Visitor visitor, const isa::Access& access,
             const Clock& clock);

 private:
  struct RecentRead {
    models::SiteId site;
    uint64_t address;
    uint32_t scalar_waits;
  };
  struct Core {
    std::unordered_map<uint64_t, Clock> filled;  // What it knew when it filled each cache line.
    std::vector<RecentRead> reads;               // Small ones, since its last write to GM.
  };
  struct DirtyLine {
    Visitor store;
    isa::ByteRange bytes;
  };
  // What the writer of a word knew: a core that polls the word learns it.
  struct Message {
    uint64_t block = 0;
    Clock clock;
  };

  GmHistory& HistoryOf(uint64_t address);
  void Judge(const models::Event& event, const Visitor& visitor, const isa::Access& access,
             const Clock& clock);
  void JudgeAgainstFill(const Visitor& visitor, const isa::Access& access, const Clock& clock);
  void JudgeAgainstDirtyLines(const Visitor& visitor, const isa::Access& access);
  void WriteBack(const models::Event& event, Visitor visitor, const isa::Access& line,
                 const Clock& clock);
  void WatchForPolling(const models::Event& event, const isa::Access& access);
  void Post(const models::Event& event, const isa::Access& access);
  void Receive(const models::Event& event, isa::ByteRange bytes);

  uint64_t line_bytes_;
  const models::GlobalMemory& gm_;
  Ordering& ordering_;
  RaceLog& log_;
  std::unordered_map<const models::Allocation*, GmHistory> histories_;
  std::vector<Core> cores_;
  std::map<std::pair<uint64_t, models::CoreId>, DirtyLine> dirty_;  // By line.
  std::vector<Message> messages_;  // Direct-mapped by 32-byte block.
  std::vector<Conflict> conflicts_;
};

}  // namespace aicsim::sim
