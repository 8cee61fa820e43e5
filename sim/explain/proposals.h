// The changes that might shorten a launch, and what all who propose them share.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string_view>

#include "sim/explain/explanation.h"
#include "sim/explain/replay.h"
#include "sim/explain/totals.h"

namespace aicsim::explain {

using timeline::Operation;
using timeline::OperationId;

inline constexpr double kSmallestGain = 0.01;  // Of the launch.
inline constexpr const char* kLargerTiles = "larger_tiles";

// Cycles of the channels that all cores share.
struct Service {
  Cycles l2 = 0;
  Cycles hbm = 0;
};

struct Candidate {
  Change change;                        // With no scenario, its proposer gives the gain.
  Scenario scenario;                    // Replay gives the gain.
  Service freed;                        // What L2 and HBM no longer have to do.
  Cycles earlier_start = 0;             // By which they would get their first work sooner.
  Cycles price = 0;                     // What the change costs and replay does not see.
  std::optional<Cycles> most_gain;      // A limit that replay does not see.
  std::vector<const Candidate*> parts;  // The simpler ones that it must clearly beat.
  std::string_view opposite;            // A kind of change. Only the better one is offered.
  const char* loss = nullptr;           // The kind of loss that its gain reveals.
  Cycles unlimited_gain = 0;            // Orders the changes that one limit holds to the same gain.
};

struct Line {
  SiteId site = models::kUnknownSite;
  Cycles cycles = 0;
  const Operation* operation = nullptr;  // The heaviest of the line's.
};

// An operation that the launch ran.
struct Ran {
  OperationId id;
  const Operation& operation;
  const OperationTotals& sums;
  double per_core;  // Its events.

  const isa::TransferWork* transfer() const {
    return std::get_if<isa::TransferWork>(&operation.work);
  }
  bool loads_gm() const { return transfer() != nullptr && transfer()->from == isa::Memory::kGm; }
  bool stores_gm() const { return transfer() != nullptr && transfer()->to == isa::Memory::kGm; }
  Cycles Mean(Cycles sum) const { return sum / static_cast<double>(sums.events); }
  // Its part of the critical path, with the code before it and without start-up.
  Cycles critical() const {
    return sums.critical + sums.critical_scalar -
           sums.critical_lost[isa::Index(models::Penalty::kTableWalk)];
  }
};

class Proposals {
 public:
  using Weight = std::function<Cycles(const Ran&)>;
  using Filter = std::function<bool(const Ran&)>;

  Proposals(const Recording& recording, const Launch& launch, const Totals& totals);

  const Recording& recording() const { return recording_; }
  const models::Platform& platform() const { return recording_.platform(); }
  const Launch& launch() const { return launch_; }
  const Totals& totals() const { return totals_; }
  const std::vector<Ran>& ran() const { return ran_; }
  std::deque<Candidate>& candidates() { return candidates_; }

  // The heaviest first; none if together they are too light to matter.
  std::vector<Line> LinesBy(const Weight& weight);
  // Leaves out what only drains a block at its end, as the destructor of TPipe does.
  std::vector<Line> StallingLines(const Filter& filter);
  const Ran& RanOf(const Operation& operation) const {
    return *std::ranges::find(ran_, &operation, [](const Ran& ran) { return &ran.operation; });
  }
  SiteId LineOf(const Ran& ran) { return line_ids_(ran.operation.site); }

  Candidate& Propose(const char* kind, std::string advice, const std::vector<Line>& lines);
  // How a candidate's scenario treats one operation.
  Edit& EditOf(Candidate& candidate, OperationId id) const;
  void Mark(Candidate& candidate, bool Edit::* mark, const Filter& filter) const;

  Service AllService() const { return service_; }
  // Replay keeps each transfer's recorded cost, so it does not see the L2 or HBM fill up.
  Cycles MostGain(const Service& freed) const;
  // The share of a memory that the kernel touches.
  double Fill(isa::Memory memory) const;
  // A sentence, if the buffers as they are declared leave no room to grow by this factor.
  std::string UnusedRoom(isa::Memory memory, double growth) const;
  timeline::Reloads ReloadsOf(const Ran& ran) const;
  // How often a loop makes all cores meet, as with SyncAll. At least 1.
  double Rounds() const { return rounds_; }
  // How many tiles a core of this kind takes in, judged by the line that moves the most bytes.
  double Tiles(isa::CoreKind kind) const { return tiles_[isa::Index(kind)]; }

 private:
  void CountTiles();

  const Recording& recording_;
  const Launch& launch_;
  const Totals& totals_;
  std::vector<Ran> ran_;
  Service service_;
  std::array<double, 2> tiles_{1, 1};
  double rounds_ = 1;
  LineIds line_ids_;
  std::deque<Candidate> candidates_;
};

void ProposeForMemory(Proposals& proposals);
void ProposeForOrder(Proposals& proposals);
void ProposeLessWork(Proposals& proposals);
void ProposeForCores(Proposals& proposals);

}  // namespace aicsim::explain
