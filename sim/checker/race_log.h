// Turns conflicts into findings: one for each pair of source lines, with the likely fix.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "models/diagnosis/finding.h"
#include "models/memory/global_memory.h"
#include "sim/checker/copied_polls.h"
#include "sim/checker/undefined_flow.h"

namespace aicsim::sim {

class RaceLog {
 public:
  enum class Trouble : uint8_t {
    kUnordered,
    kStaleLine,  // Ordered, but `later` goes through a cache line that was filled before `earlier`.
    kDirtyLine,  // `earlier` is a scalar store that has not left its core's cache.
    kEqualBytes,       // Unordered, but the write puts there what is there already.
    kUncomputedBytes,  // A timing-only run cannot tell whether they do.
    kReadFirst,        // The vector pipe reads in order, so its later write cannot overtake.
  };

  RaceLog(const models::GlobalMemory& gm, UndefinedFlow& flow, models::Findings& findings)
      : gm_(gm), flow_(flow), findings_(findings) {}

  void BeginLaunch(size_t cores);
  void NoteBuffer(models::CoreId core, const models::Buffer& buffer);
  void ForgetBuffers(models::CoreId core) { buffers_[core].clear(); }
  // The checker ran out of room for the accesses to this memory, and it may have mattered.
  void NoteForgetting(isa::Memory memory);

  void Add(Trouble trouble, const Conflict& conflict, const Visitor& later,
           const isa::Operand& where);
  // For an access of the current event. A line that only reads further than it needs, into padding
  // or a tile ahead, gets a warning if nothing uses that data.
  void AddUnordered(const models::Event& event, const isa::Access& access, const Conflict& conflict,
                    const Visitor& later);
  void NoteSoundRead(models::SiteId site) {
    if (site >= reads_soundly_.size()) reads_soundly_.resize(site + 1);
    reads_soundly_[site] = true;
  }
  // Whether a copy polls shows only later, so races are held until the launch ends.
  void EndLaunch(const CopiedPolls& polls);

 private:
  struct Held {
    models::Finding finding;
    std::optional<models::SiteId> copy;  // The line of the reader, if it copies from GM.
    std::set<std::pair<uint64_t, uint64_t>> copied_bytes = {};
    std::optional<RaceId> followed = {};
    bool has_unfollowed = false;
    std::optional<models::SiteId> whole_reader = {};  // A read that raced with all its bytes.
  };

  Held& Hold(Trouble trouble, const Conflict& conflict, const Visitor& later,
             const isa::Operand& where);
  models::Finding Describe(Trouble trouble, const Conflict& conflict, const Visitor& later,
                           const isa::Operand& where) const;
  std::string Place(const Conflict& conflict, const Visitor& later,
                    const isa::Operand& where) const;

  const models::GlobalMemory& gm_;
  UndefinedFlow& flow_;
  models::Findings& findings_;
  std::vector<std::vector<models::Buffer>> buffers_;  // By core.
  std::map<std::tuple<models::SiteId, models::SiteId, bool, bool>, size_t> index_;
  std::vector<Held> held_;
  std::vector<bool> reads_soundly_;  // By line.
};

}  // namespace aicsim::sim
