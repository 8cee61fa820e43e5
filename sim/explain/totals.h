// The cycles of one launch, summed by operation and by core.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/timeline/recording.h"

namespace aicsim::explain {

using models::Cycles;
using timeline::Launch;
using timeline::Record;
using timeline::Recording;

// Less than this is the rounding of stored times.
inline constexpr Cycles kNegligible = 0.01;

template <class T>
void SortByCycles(std::vector<T>& items) {
  std::sort(items.begin(), items.end(), [](const T& a, const T& b) { return a.cycles > b.cycles; });
}

struct OperationTotals {
  Cycles size = 0;  // Of each, as CoreTotals::work counts it.
  uint64_t events = 0;
  Cycles busy = 0;
  Cycles scalar = 0;  // The kernel's own code before it.
  Cycles stall = 0;
  Cycles occupancy = 0;
  uint64_t l2_hits = 0;
  uint64_t l2_misses = 0;
  Cycles l2_service = 0;  // Of the channels that all cores share.
  Cycles hbm_service = 0;
  std::array<Cycles, models::kPenaltyCount> lost{};

  bool holds_up_work = false;  // Some instruction of its block came after it.
  // Of a wait: who ended its longest stall.
  Cycles longest_stall = -1;
  isa::Pipe awaited_pipe = isa::Pipe::kScalar;
  bool awaits_other_kind = false;                         // Of core.
  std::optional<timeline::OperationId> previous_in_pipe;  // Of work, when it first ran.
  std::optional<timeline::OperationId> wait_for_stores;   // Of a load: the latest before it.
  uint64_t in_a_row = 0;  // Its events that followed work of their pipe with no wait for data.

  // The share of the critical path that is the operation itself, and the code before it.
  Cycles critical = 0;
  double critical_events = 0;
  Cycles critical_scalar = 0;
  // How long it stalled where the path runs through it to what it waited for.
  Cycles critical_stall = 0;
  std::array<Cycles, models::kPenaltyCount> critical_lost{};
};

struct CoreTotals {
  Cycles begin = 0;
  Cycles end = 0;
  Cycles first_gm_answer = 0;  // 0 if it never reached GM.
  Cycles later_walks = 0;      // Its table walks since then.
  Cycles work = 0;             // Judged by what it was given to do, not by how long that took.
  std::array<Cycles, isa::kPipeCount> busy_until{};
  std::vector<timeline::OperationId> waits_since_work;
  std::array<std::optional<timeline::OperationId>, isa::kPipeCount> last_work;
  std::optional<timeline::OperationId> wait_for_stores;
  std::array<bool, isa::kPipeCount> in_a_row{};
  std::map<timeline::OperationId, uint32_t> stores;  // To GM.
};

struct Totals {
  Totals(const Recording& recording, const Launch& launch);

  void Add(models::EventId id, const Record& record);

  // The time in which the cores could keep L2 and HBM busy: all but their start-up.
  Cycles GmTime() const;

  std::vector<OperationTotals> operations;
  std::vector<CoreTotals> cores;
  std::array<int, 2> cores_used{};  // By isa::CoreKind.
  models::EventId last_event = models::kLaunchStart;
  Cycles last_end = 0;

  Cycles critical_launch = 0;  // The critical path before the first block and after the last.

 private:
  struct Origin {
    isa::Pipe pipe = isa::Pipe::kScalar;
    isa::CoreKind core_kind = isa::CoreKind::kVector;
  };

  void NoteAwaited(models::EventId id, const Record& wait);

  timeline::Recent<Origin> origins_;
};

// Gives all sites of one source line the same id, but tells a library's callers apart.
class LineIds {
 public:
  models::SiteId operator()(models::SiteId site);

 private:
  using Line = std::pair<std::string, uint32_t>;
  std::map<std::pair<Line, Line>, models::SiteId> ids_;
};

}  // namespace aicsim::explain
