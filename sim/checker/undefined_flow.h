// Follows undefined data, bit for bit, through the instructions of one launch.
//
// Padding is often garbage on purpose, so reading it is no fault in itself. It is one where the
// garbage reaches the host, the scalar unit or an address. The data of a racy read is followed
// alike.
#pragma once

#include <array>
#include <map>
#include <set>
#include <vector>

#include "models/diagnosis/finding.h"
#include "models/memory/global_memory.h"
#include "models/observer.h"
#include "sim/checker/undefined_gm.h"
#include "sim/checker/undefined_shadow.h"

namespace aicsim::sim {

class UndefinedFlow {
 public:
  // `settle` runs what the cube cores have held back.
  UndefinedFlow(const models::GlobalMemory& gm, UndefinedGm& in_gm, std::function<void()> settle,
                models::Findings& findings)
      : gm_(gm),
        in_gm_(in_gm),
        origins_(in_gm.origins()),
        findings_(findings),
        runner_(origins_, std::move(settle)) {}

  void BeginLaunch(size_t cores, const std::string& kernel);
  // Reports the pending races.
  void EndLaunch(bool completed);
  // On-chip memories carry nothing reliable from one block to the next.
  void Forget(models::CoreId core);

  void OnInstruction(const models::Event& event);
  // In its place, while the values that steer the instruction are still there.
  void OnSteered(const models::Event& event);
  void OnClobber(const models::Event& event);
  void OnScalarAccess(const models::Event& event, bool is_poll);
  // For a read by threads. `is_own` tells the bytes that they have written first.
  void OnThreadRead(const models::Event& event, const isa::Access& access,
                    const std::function<bool(isa::ByteRange)>& is_own);
  void OnThreadWrite(const models::Event& event, const isa::Access& access) {
    Define(event, access);
  }

  // Takes over the finding of a race, once for each launch. It is reported at the launch's end: as
  // an error if its data reaches the host, a scalar load or an address, or stays in GM until the
  // run ends, and else as a warning of "raced data that nothing uses".
  RaceId AddPendingRace(models::Finding finding);
  // What `event` makes of the bytes that `read`, one of its description's accesses, shares with
  // `write` now depends on the race. Call it from the event's OnEvent, before OnInstruction.
  void Taint(const models::Event& event, const isa::Access& read, const isa::Access& write,
             RaceId race);
  // For a load that races with a store of its own vector function. Call it after OnSteered.
  void FollowRace(const models::Event& event, const isa::reg::Problem& problem);
  // The race is reported elsewhere, or is none.
  void Dismiss(RaceId race) { std::erase(races_, race); }
  // An error after all, as where the read came first and its data has moved on unmarked.
  void Confirm(RaceId race) { in_gm_.UseRace(race); }

  // For an access that passes the end of its UB tensor; call it like Taint. The bytes out there are
  // followed like raced ones, and their use is an error. The tensor may read back its own.
  void FollowOverrun(const models::Event& event, const isa::Access& access);

 private:
  // What the scalar unit has loaded by Route::kCarried.
  struct Carried {
    std::optional<OriginId> origin;
    bool is_stored = false;
  };
  struct Core {
    std::array<UndefinedBytes, isa::kMemoryCount> memories;
    Carried carried;
  };

  UndefinedGm::Contents& GmAt(uint64_t address) { return in_gm_.Of(*gm_.Find(address)); }
  UndefinedBytes& OnChip(models::CoreId core, const isa::Operand& at) {
    return cores_[models::HolderOf(core, at)].memories[Index(at.memory)];
  }
  // Calls visit with the UndefinedBytes or the UndefinedPages that hold `at`.
  template <class Visit>
  void WithMemory(models::CoreId core, const isa::Operand& at, Visit&& visit);
  template <class Visit>
  void ForEachUndefined(models::CoreId core, const isa::Access& access, Visit&& visit);
  OriginId AfterRead(OriginId id, const models::Event& event, const isa::Access& access);
  void Define(const models::Event& event, const isa::Access& access);
  void Write(const models::Event& event, const isa::Operand& memory, std::span<const Piece> pieces);
  void Follow(const models::Event& event);
  void FollowTaints(const models::Event& event);
  void AddTaints(const models::Event& event, const isa::Operand& at, std::span<const Piece> taints);
  RaceId OverrunOf(const models::Event& event, const isa::Access& access);
  bool IsOwnSpill(const isa::Access& access, const Piece& piece) const;
  void MarkSpills(const models::Event& event);
  void ReportUse(const models::Event& event, OriginId id, isa::Severity severity,
                 const std::string& use);
  void ReportAddress(const models::Event& event, const ShadowRunner::Outcome& outcome);

  const models::GlobalMemory& gm_;
  UndefinedGm& in_gm_;
  Origins& origins_;
  models::Findings& findings_;
  ShadowRunner runner_;
  std::string kernel_;
  std::vector<Core> cores_;
  std::vector<RaceId> races_;
  ShadowRunner::Sources sources_;
  ShadowRunner::Sources taints_;  // Of the current event.
  std::vector<Piece> pieces_;
  std::map<std::pair<models::SiteId, std::string>, RaceId> overruns_;  // By line and operand.
  std::map<std::pair<models::SiteId, models::SiteId>, RaceId> races_in_functions_;
  // What writes have left past a tensor: where that ends, and the mark on the bytes.
  std::set<std::pair<uint64_t, OriginId>> spills_;
  std::vector<Piece> new_spills_;  // Of the current event.
};

}  // namespace aicsim::sim
