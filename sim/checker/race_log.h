// Turns conflicts into findings: one for each pair of source lines, with the likely fix.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "models/diagnosis/finding.h"
#include "models/memory/global_memory.h"
#include "sim/checker/visit.h"

namespace aicsim::sim {

class RaceLog {
 public:
  enum class Trouble : uint8_t {
    kUnordered,
    kStaleLine,  // Ordered, but `later` goes through a cache line that was filled before `earlier`.
    kDirtyLine,  // `earlier` is a scalar store that has not left its core's cache.
  };

  RaceLog(const models::GlobalMemory& gm, std::set<models::SiteId>& polling,
          models::Findings& findings)
      : gm_(gm), findings_(findings), polling_(polling) {}

  void BeginLaunch(size_t cores);
  void NoteBuffer(models::CoreId core, const models::Buffer& buffer);
  void ForgetBuffers(models::CoreId core) { buffers_[core].clear(); }
  // Reads of GM from this line are there to see another core's write, so they race with nothing.
  void NotePolling(models::SiteId site) { polling_.insert(site); }
  bool IsPolling(models::SiteId site) const { return polling_.contains(site); }

  void Add(Trouble trouble, const Conflict& conflict, const Visitor& later,
           const isa::Operand& where);
  // Whether a line polls may show only late in the launch, so races are held until its end.
  void EndLaunch();

 private:
  struct Held {
    models::Finding finding;
    std::optional<models::SiteId> gm_reader;
  };

  std::string Place(const Conflict& conflict, const Visitor& later,
                    const isa::Operand& where) const;

  const models::GlobalMemory& gm_;
  models::Findings& findings_;
  std::vector<std::vector<models::Buffer>> buffers_;  // By core.
  std::set<models::SiteId>& polling_;
  std::map<std::tuple<models::SiteId, models::SiteId, bool>, size_t> index_;
  std::vector<Held> held_;
};

}  // namespace aicsim::sim
