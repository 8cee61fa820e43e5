// The accesses of one block to one on-chip memory.
//
// Each pipe's recent accesses are kept in its program order, so those that a clock does not know
// are the newest few. A check seldom has to go on to the archive of the older ones.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "sim/checker/access_set.h"

namespace aicsim::sim {

class LocalHistory {
 public:
  // Adds the newest conflict with each other stream of accesses, then remembers this one.
  void Visit(const Visitor& visitor, const isa::Access& access, const Clock& clock, uint32_t epoch,
             std::vector<Conflict>& conflicts);
  // The same, but it is not remembered.
  void FindConflicts(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                     std::vector<Conflict>& conflicts);
  void Clear();
  bool empty() const { return streams_.empty(); }
  bool may_have_missed() const;
  // Whether it is sure that nothing has written these bytes after `core` did so at `stamp`.
  bool IsUntouchedSince(models::CoreId core, Stamp stamp, isa::ByteRange bytes) const;

  // These two see only one core's recent accesses.
  struct Recent {
    Lane lane;
    Stamp stamp;
    isa::ByteRange hull;
  };
  std::optional<Recent> LastWrite(models::CoreId core, isa::ByteRange bytes, Stamp before) const;
  std::vector<Recent> ReadsSince(models::CoreId core, Stamp first) const;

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

    isa::Bursts bursts() const { return {length, count, stride, outer_count, outer_stride}; }
  };

  // What has left a ring. Loops come back to the same few patterns, so each stays in a slot, where
  // its repeats replace it, until another pattern or a search needs it moved on.
  struct Archive {
    static constexpr size_t kSlots = 251;
    static constexpr size_t kMostUnindexed = 256;

    std::array<Record, kSlots> slots{};  // Free where the stamp is 0.
    std::vector<uint8_t> taken;
    AccessSet moved{{.unindexed = kMostUnindexed}};
    Stamp newest = 0;
    Hull hull{UINT32_MAX, 0};
  };

  // The reads, or the writes, of one lane.
  struct Stream {
    uint16_t core;
    Lane lane;
    bool writes;
    Actor actor = 0;
    Stamp newest = 0;
    Stamp before_epoch = 0;  // The newest stamp of earlier epochs than the last.
    size_t added = 0;
    std::vector<Record> ring;
    Record* last = nullptr;  // The newest.
    std::unique_ptr<Archive> archive = {};

    Record& FromNewest(size_t age) { return ring[(added - 1 - age) & (ring.size() - 1)]; }
    const Record& FromNewest(size_t age) const {
      return ring[(added - 1 - age) & (ring.size() - 1)];
    }
    size_t kept() const { return std::min(added, ring.size()); }
    Visitor VisitorOf(const Record& record) const;
    bool Extend(const Visitor& visitor, Hull hull) const;
    void Add(const Visitor& visitor, const isa::Bursts& bursts, Hull hull, uint32_t epoch);
    void Grow();
    void Retire(const Record& record);
    void Check(const Visitor& visitor, const isa::Bursts& bursts, Hull hull, const Clock& clock,
               std::vector<Conflict>& conflicts);
    void FindConflict(const Visitor& visitor, const isa::Bursts& bursts, Hull hull,
                      const Clock& clock, std::vector<Conflict>& conflicts);
    void SearchArchive(const Visitor& visitor, const isa::Bursts& bursts, Hull hull,
                       const Clock& clock, std::vector<Conflict>& conflicts) const;
  };

  static Hull HullOf(const isa::Access& access) {
    return {static_cast<uint32_t>(access.begin()), static_cast<uint32_t>(access.end())};
  }
  Stream& AddStream(const Visitor& visitor);

  std::vector<Stream> streams_;
};

}  // namespace aicsim::sim
