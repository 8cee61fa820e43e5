#include "sim/checker/thread_order.h"

#include <algorithm>
#include <utility>

#include "isa/arithmetic.h"

namespace aicsim::sim {
namespace {

using isa::simt::kWarpSize;
using isa::simt::Use;
using models::ThreadSignal;
using models::WarpAccess;

bool Acquires(Use use) { return Reads(use) && use != Use::kRead; }

std::pair<uint64_t, uint32_t> TileOf(uint64_t signal, uint32_t thread) {
  return {signal, thread - thread % ThreadSignal::TileSize(signal)};
}

}  // namespace

void ThreadOrder::BeginLaunch() {
  graph_ = {};
  blocks_.clear();
  for_all_ = {};
  for_block_.clear();
}

const std::vector<ThreadOrder::Step>& ThreadOrder::Follow(const models::Event& event,
                                                          const Clock& clock,
                                                          const models::Stretch& stretch,
                                                          const Heard& heard) {
  steps_.clear();
  stretch_ = &stretch;
  bool needs_segments = stretch.has_signals || stretch.has_spun || blocks_.contains(event.core);
  heard_.assign(stretch.footprints.size(), 0);
  for (const models::SiteFootprint& footprint : stretch.footprints) {
    if (footprint.ranges.empty() || !Acquires(footprint.site->use)) continue;
    if (const std::optional<Clock> told = heard(footprint))
      heard_[footprint.site->number - 1] = graph_.Knowing(*told);
    needs_segments |= !graph_.empty();
  }
  if (!needs_segments) return steps_;

  const auto [entry, is_new] = blocks_.try_emplace(event.core);
  Block& block = entry->second;
  if (is_new) {
    block.core = event.core;
    const Segment start = graph_.BeginBlock(clock, static_cast<Stamp>(event.sequence));
    block.threads.assign(RoundUp(stretch.threads, kWarpSize), {.knows = {.all = start}});
    block.epochs.resize(block.threads.size() / kWarpSize);
  }
  const std::vector<WarpAccess>& accesses = stretch.accesses;
  for (uint32_t begin = 0, end = 0; begin < accesses.size(); begin = end) {
    while (end < accesses.size() && accesses[end].sweep == accesses[begin].sweep) ++end;
    FollowSweep(block, begin, end);
  }
  if (stretch.ends_at_barrier) {
    Meet(block, 0, static_cast<uint32_t>(block.threads.size()));
    block.tiles.clear();
  }
  return steps_;
}

void ThreadOrder::EndBlock(const models::Event& event, const Clock& clock) {
  const auto block = blocks_.extract(event.core);
  if (!block) return;
  graph_.NoteSighting(clock.actor, Index(event.pipe), static_cast<Stamp>(event.sequence),
                      block.mapped().threads.front().knows.all);
}

void ThreadOrder::NotePoll(const Visitor& poll, isa::ByteRange bytes) {
  if (graph_.empty()) return;
  for (uint64_t address = bytes.begin; address < bytes.end; ++address)
    graph_.NoteSighting(poll.actor, poll.lane, poll.stamp, Published(poll.core, address));
}

void ThreadOrder::FollowSweep(Block& block, uint32_t begin, uint32_t end) {
  const std::vector<WarpAccess>& accesses = stretch_->accesses;
  const WarpAccess& first = accesses[begin];
  if (std::exchange(block.epochs[first.warp], first.epoch) != first.epoch)
    Meet(block, first.warp * kWarpSize, kWarpSize);
  uint32_t lanes = 0;
  for (uint32_t i = begin; i < end; ++i) lanes |= accesses[i].lanes;
  models::ForEachLane(lanes, [&](uint32_t lane) {
    const uint32_t number = first.warp * kWarpSize + lane;
    for (uint32_t i = begin; i < end; ++i) {
      if ((accesses[i].lanes >> lane & 1) == 0) continue;
      LeaveTile(block, number);
      if (accesses[i].is_signal()) {
        FollowSignal(block, number, stretch_->AddressOf(accesses[i], lane));
      } else {
        FollowAccess(block, block.threads[number], i, lane);
      }
    }
  });
}

void ThreadOrder::FollowSignal(Block& block, uint32_t number, uint64_t signal) {
  Thread& thread = block.threads[number];
  thread.is_open = false;
  if (signal != ThreadSignal::kFence && signal != ThreadSignal::kBlockFence) {
    thread.tile = signal;
    return Add(block.tiles[TileOf(signal, number)], thread.knows);
  }
  thread.knows.fenced_for_block = thread.knows.all;
  if (signal == ThreadSignal::kFence) thread.knows.fenced_for_all = thread.knows.all;
}

void ThreadOrder::FollowAccess(Block& block, Thread& thread, uint32_t index, uint32_t lane) {
  const WarpAccess& access = stretch_->accesses[index];
  const Use use = access.site->use;
  const uint64_t address = stretch_->AddressOf(access, lane);
  Knowledge& knows = thread.knows;
  if (Acquires(use)) {
    Learn(thread, Published(block.core, address));
    Learn(thread, heard_[access.site->number - 1]);
  }
  Segment mark = 0;
  if (Writes(use) && (Synchronises(use) || knows.fenced_for_block != 0)) {
    const auto publish = [&](Segment& flag, Segment fenced) {
      if (!Synchronises(use)) return flag = fenced;
      // An atomic passes on what the updates before it have published.
      return flag = graph_.After(fenced, IsAtomic(use) ? flag : 0);
    };
    const bool in_gm = address >= isa::kGmBase;
    if (!in_gm || knows.fenced_for_block != knows.fenced_for_all)
      mark = publish(for_block_[block.core][address], knows.fenced_for_block);
    if (in_gm) mark = publish(for_all_[address], knows.fenced_for_all);
    Synchronises(use) ? Learn(thread, mark) : (void)(mark = 0);
  }
  if (!std::exchange(thread.is_open, true)) knows.all = graph_.After(knows.all);
  steps_.push_back({index, lane, knows.all, mark != 0 ? mark : knows.all});
}

void ThreadOrder::LeaveTile(Block& block, uint32_t number) {
  Thread& thread = block.threads[number];
  if (thread.tile != 0)
    Add(thread.knows, block.tiles[TileOf(std::exchange(thread.tile, 0), number)]);
}

void ThreadOrder::Meet(Block& block, uint32_t first, uint32_t count) {
  Knowledge together;
  for (uint32_t number = first; number < first + count; ++number) {
    LeaveTile(block, number);
    Add(together, block.threads[number].knows);
  }
  std::fill_n(block.threads.begin() + first, count, Thread{together});
}

void ThreadOrder::Add(Knowledge& to, const Knowledge& more) {
  const bool fences_agree =
      to.fenced_for_all == to.fenced_for_block && more.fenced_for_all == more.fenced_for_block;
  to.all = graph_.Join(to.all, more.all);
  to.fenced_for_all = graph_.Join(to.fenced_for_all, more.fenced_for_all);
  to.fenced_for_block =
      fences_agree ? to.fenced_for_all : graph_.Join(to.fenced_for_block, more.fenced_for_block);
}

void ThreadOrder::Learn(Thread& thread, Segment segment) {
  const Segment joined = graph_.Join(thread.knows.all, segment);
  if (std::exchange(thread.knows.all, joined) != joined) thread.is_open = false;
}

Segment ThreadOrder::Published(models::CoreId reader, uint64_t address) {
  const auto in = [&](Flags& flags) {
    Segment published = 0;
    flags.ForEach(address, address + 1, [&](uint64_t /*at*/, Segment flag) { published = flag; });
    return published;
  };
  const auto own = for_block_.find(reader);
  return graph_.Join(in(for_all_), own != for_block_.end() ? in(own->second) : 0);
}

}  // namespace aicsim::sim
