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

namespace aicsim::sim {

class RaceLog {
 public:
  enum class Trouble : uint8_t {
    kUnordered,
    kStaleLine,  // Ordered, but `later` goes through a cache line that was filled before `earlier`.
    kDirtyLine,  // `earlier` is a scalar store that has not left its core's cache.
    kEqualBytes,       // Unordered, but two blocks write the same values.
    kUncomputedBytes,  // A timing-only run cannot tell whether they do.
  };

  RaceLog(const models::GlobalMemory& gm, models::Findings& findings)
      : gm_(gm), findings_(findings) {}

  void BeginLaunch(size_t cores);
  void NoteBuffer(models::CoreId core, const models::Buffer& buffer);
  void ForgetBuffers(models::CoreId core) { buffers_[core].clear(); }
  // The checker ran out of room for the accesses to this memory, and it may have mattered.
  void NoteForgetting(isa::Memory memory);

  void Add(Trouble trouble, const Conflict& conflict, const Visitor& later,
           const isa::Operand& where);
  // Whether a copy polls shows only later, so races are held until the launch ends.
  void EndLaunch(const CopiedPolls& polls);

 private:
  struct Held {
    models::Finding finding;
    std::optional<models::SiteId> copy;  // The line of the reader, if it copies from GM.
    std::set<std::pair<uint64_t, uint64_t>> copied_bytes = {};
  };

  models::Finding Describe(Trouble trouble, const Conflict& conflict, const Visitor& later,
                           const isa::Operand& where) const;
  std::string Place(const Conflict& conflict, const Visitor& later,
                    const isa::Operand& where) const;

  const models::GlobalMemory& gm_;
  models::Findings& findings_;
  std::vector<std::vector<models::Buffer>> buffers_;  // By core.
  std::map<std::tuple<models::SiteId, models::SiteId, bool, bool>, size_t> index_;
  std::vector<Held> held_;
};

}  // namespace aicsim::sim
