// What fences, flags and locks order among threads.
//
// A write publishes what its thread knew at its latest fence. An atomic or a volatile read of those
// bytes learns it. Until a block uses any of this, its threads have no segments and cost nothing.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "models/simt/stretch.h"
#include "sim/checker/paged_table.h"
#include "sim/checker/segment_graph.h"

namespace aicsim::sim {

class ThreadOrder {
 public:
  // One lane's part in one of a stretch's accesses.
  struct Step {
    uint32_t access;
    uint32_t lane;
    Segment segment;
    // Whoever follows this one follows the step. The write of a flag is known to those who read it,
    // though what came between the fence and the flag is not.
    Segment mark;
  };
  // What other pipes have told the threads through the bytes that a site polls.
  using Heard = std::function<std::optional<Clock>(const models::SiteFootprint&)>;

  explicit ThreadOrder(SegmentGraph& graph) : graph_(graph) {}

  void BeginLaunch();
  // The steps as they ran. None if the block has no segments yet.
  const std::vector<Step>& Follow(const models::Event& event, const Clock& clock,
                                  const models::Stretch& stretch, const Heard& heard);
  void EndBlock(const models::Event& event, const Clock& clock);
  // The kernel has ended on this core.
  void Forget(models::CoreId core) { for_block_.erase(core); }
  // The scalar unit polls these bytes, by device pointers.
  void NotePoll(const Visitor& poll, isa::ByteRange bytes);

 private:
  struct Knowledge {
    Segment all = 0;
    Segment fenced_for_block = 0;
    Segment fenced_for_all = 0;
  };
  struct Thread {
    Knowledge knows;
    bool is_open = false;  // `knows.all` is its own, and no other segment follows it yet.
    uint64_t tile = 0;     // The meeting that it has come to, and not yet learned from.
  };
  struct Block {
    models::CoreId core = 0;
    std::vector<Thread> threads;
    std::vector<uint32_t> epochs;                              // By warp.
    std::map<std::pair<uint64_t, uint32_t>, Knowledge> tiles;  // By meeting and first thread.
  };
  using Flags = PagedTable<Segment>;  // By address.

  void FollowSweep(Block& block, uint32_t begin, uint32_t end);
  void FollowSignal(Block& block, uint32_t number, uint64_t signal);
  void FollowAccess(Block& block, Thread& thread, uint32_t index, uint32_t lane);
  void LeaveTile(Block& block, uint32_t number);
  void Meet(Block& block, uint32_t first, uint32_t count);
  void Add(Knowledge& to, const Knowledge& more);
  void Learn(Thread& thread, Segment segment);
  Segment Published(models::CoreId reader, uint64_t address);

  SegmentGraph& graph_;
  std::unordered_map<models::CoreId, Block> blocks_;
  Flags for_all_;
  std::unordered_map<models::CoreId, Flags> for_block_;
  const models::Stretch* stretch_ = nullptr;
  std::vector<Segment> heard_;  // By site.
  std::vector<Step> steps_;
};

}  // namespace aicsim::sim
