// The recent accesses to one on-chip memory.
//
// Each pipe's accesses are kept in its program order, so those that a clock does not know are the
// newest few. A check looks only at them.
#pragma once

#include <vector>

#include "sim/checker/visit.h"

namespace aicsim::sim {

class LocalHistory {
 public:
  // Adds the newest conflict with each other stream of accesses, then remembers this one.
  void Visit(const Visitor& visitor, const isa::Access& access, const Clock& clock, uint32_t epoch,
             std::vector<Conflict>& conflicts);
  void Clear();

 private:
  struct Hull {
    uint32_t begin, end;
  };

  struct alignas(64) Record {
    uint32_t begin, end;
    // The hull and number of this epoch's records up to this one, to step over them at once.
    uint32_t epoch_begin, epoch_end, epoch_records;
    // Where all of them have this count and stride, the end of their first bursts; else 0. The rows
    // of a tile interleave, so only their columns tell them apart.
    uint32_t epoch_columns_end;
    uint32_t epoch;
    uint32_t length, count, stride, outer_count, outer_stride;
    Stamp stamp;
    models::SiteId site;
    const char* instruction;
  };

  // The reads, or the writes, of one lane.
  struct Stream {
    uint16_t core;
    Lane lane;
    bool writes;
    Stamp newest = 0;
    Stamp before_epoch = 0;  // The newest stamp of earlier epochs than the last.
    size_t added = 0;
    std::vector<Record> ring;
    Record* last = nullptr;  // The newest.

    Record& FromNewest(size_t age) { return ring[(added - 1 - age) & (ring.size() - 1)]; }
    bool Extend(const Visitor& visitor, Hull hull) const;
    void Add(const Visitor& visitor, const isa::Bursts& bursts, Hull hull, uint32_t epoch);
    void Grow();
    void FindConflict(const Visitor& visitor, const isa::Bursts& bursts, Hull hull, Stamp known,
                      std::vector<Conflict>& conflicts);
  };

  Stream& AddStream(const Visitor& visitor);

  std::vector<Stream> streams_;
};

}  // namespace aicsim::sim
