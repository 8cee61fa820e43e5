// Undefined and raced data in one device's GM, which outlasts launches. It is reported where it
// reaches the host.
#pragma once

#include <string>
#include <unordered_map>

#include "models/diagnosis/finding.h"
#include "models/memory/global_memory.h"
#include "sim/checker/undefined_bytes.h"

namespace aicsim::sim {

class UndefinedGm {
 public:
  struct Contents {
    explicit Contents(uint64_t start) : undefined(start) {}

    UndefinedPages undefined;
    bool is_written = false;
    bool saw_launch_stop = false;
    Origin::Step last_writer;
    std::string kernel;  // The last to write here.
  };

  Contents& Of(const models::Allocation& allocation) {
    return allocations_.try_emplace(allocation.range.begin, allocation.range.begin).first->second;
  }
  Origins& origins() { return origins_; }

  void OnAllocate(const models::Allocation& allocation) { Of(allocation); }
  void OnHostWrite(const models::Allocation& allocation, isa::ByteRange range);
  void OnHostRead(const models::Allocation& allocation, isa::ByteRange range,
                  models::Findings& findings);
  // `source` may be this device's own.
  void OnCopy(const models::Allocation& to, uint64_t target, UndefinedGm& source,
              const models::Allocation& from, isa::ByteRange range);
  void OnFree(uint64_t address) { allocations_.erase(address); }
  // Its outputs are then missing for a reason that has been reported.
  void OnLaunchStopped() {
    for (auto& [address, contents] : allocations_) contents.saw_launch_stop = true;
  }

  // A race is an error if its data is used, or stays in GM. Else it is a warning.
  RaceId AddRace(models::Finding finding);
  void CountRace(RaceId race) { ++races_[race].finding.count; }
  void UseRace(RaceId race) { races_[race].is_used = true; }
  void UseRacesOf(OriginId origin);
  // At the end of their launch.
  void ReportRaces(const std::vector<RaceId>& races, models::Findings& findings);
  // Makes warnings of those whose data has since gone unused. No launch may be under way.
  void ReviewRaces(models::Findings& findings);

 private:
  struct Race {
    models::Finding finding;
    bool is_used = false;
  };

  std::vector<bool> RacesInGm() const;

  std::unordered_map<uint64_t, Contents> allocations_;
  Origins origins_;
  std::vector<Race> races_;
  std::vector<RaceId> lingering_;  // Errors only because their data is still in GM.
};

}  // namespace aicsim::sim
