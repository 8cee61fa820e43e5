// Polls that copy GM to UB and look at it there. Only the later load shows that the copy polled,
// and which of its words. The rest of the copy races as usual if anything reads it.
#pragma once

#include <unordered_map>
#include <vector>

#include "sim/checker/local_history.h"

namespace aicsim::sim {

class CopiedPolls {
 public:
  void BeginLaunch(size_t cores);
  void EndBlock(models::CoreId core) { cores_[core] = {}; }

  // `unordered` are the writes that the copy races with, and so has seen.
  void NoteCopy(const Visitor& reader, const isa::Access& gm, const isa::Access& ub,
                const std::vector<Conflict>& unordered);
  // Adds to `seen` the writes to GM that a poll of these bytes of UB sees.
  void Poll(const Visitor& poll, isa::ByteRange bytes, const LocalHistory& ub,
            std::vector<Conflict>& seen);

  bool IsWatching(models::CoreId core) const { return !cores_[core].polled.empty(); }
  // Of each event but a poll, while the core is watched.
  void NoteAccesses(const models::Event& event);

  // Whether a race between the copies of this line and a write of these bytes is part of a poll.
  bool Excuses(models::SiteId copy, isa::ByteRange bytes) const;

 private:
  struct Copy {
    Visitor reader;
    isa::Access gm;
    isa::Access ub;
    std::vector<Conflict> unordered;

    // Where the part of `bytes` that it wrote came from.
    isa::ByteRange SourceOf(isa::ByteRange bytes) const;
  };
  struct Core {
    std::unordered_map<uint64_t, Copy> latest;  // By address in UB.
    uint64_t newest = 0;                        // Its address.
    std::vector<Copy> polled;                   // Those that UB still holds.
  };
  // A bit for each byte of a 32-byte block of GM.
  struct Block {
    uint32_t polled = 0;
    uint32_t used = 0;
  };

  void Trace(const Visitor& poll, isa::ByteRange bytes, Stamp before, int steps_left,
             const LocalHistory& ub, std::vector<Conflict>& seen);
  void Watch(const Copy& copy, const LocalHistory& ub);
  void Mark(const Copy& copy, isa::ByteRange in_ub, uint32_t Block::* as);

  std::vector<Core> cores_;
  std::unordered_map<models::SiteId, std::unordered_map<uint64_t, Block>> blocks_by_line_;
};

}  // namespace aicsim::sim
