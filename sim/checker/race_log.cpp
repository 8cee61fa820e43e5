#include "sim/checker/race_log.h"

#include <fmt/core.h>

#include <algorithm>

namespace aicsim::sim {
namespace {

using Trouble = RaceLog::Trouble;

constexpr size_t kMostBuffers = 1024;

const char* Verb(const Visitor& visitor) {
  if (visitor.via == Via::kRestOfLine) return "rewrites the rest of its cache line";
  if (visitor.kind == isa::AccessKind::kAtomic) return "updates atomically";
  return visitor.writes() ? "writes" : "reads";
}

std::string Who(const Visitor& visitor, bool with_core) {
  const char* pipe = ManualName(PipeOf(visitor.lane));
  return with_core ? fmt::format("{} on {} of {}", visitor.instruction, pipe,
                                 models::CoreName(visitor.core))
                   : fmt::format("{} on {}", visitor.instruction, pipe);
}

const char* Hazard(const Visitor& first, const Visitor& second) {
  const auto writes = [](const Visitor& visitor) {
    return visitor.writes() || visitor.via == Via::kRestOfLine;
  };
  if (!writes(first)) return "write after read";
  return writes(second) ? "write after write" : "read after write";
}

std::string Fix(Trouble trouble, const Visitor& first, const Visitor& second) {
  if (first.via == Via::kRestOfLine || second.via == Via::kRestOfLine) {
    return "the scalar cache writes whole lines back: give each writer a cache line of its own, or "
           "write with DataCopyPad";
  }
  if (trouble == Trouble::kStaleLine)
    return "call DataCacheCleanAndInvalid on this address after the wait and before the read";
  if (trouble == Trouble::kDirtyLine)
    return "call DataCacheCleanAndInvalid after the store, before anything else uses these bytes";
  if (first.core != second.core) {
    return first.writes() && second.writes()
               ? "give each core its own bytes, use an atomic mode, or order them with a "
                 "cross-core flag"
               : "order the cores with CrossCoreSetFlag and CrossCoreWaitFlag, or SyncAll";
  }
  const char* from = ManualName(PipeOf(first.lane));
  if (first.lane == second.lane)
    return fmt::format("add PipeBarrier<PIPE_{}>() between them", from);
  return fmt::format(
      "add SetFlag<HardEvent::{0}_{1}> after the first and WaitFlag<HardEvent::{0}_{1}> before the "
      "second",
      from, ManualName(PipeOf(second.lane)));
}

const char* Reason(Trouble trouble) {
  if (trouble == Trouble::kStaleLine) return "through a cache line that may be older";
  return trouble == Trouble::kDirtyLine ? "while that store is still in the scalar cache"
                                        : "and nothing orders them";
}

}  // namespace

void RaceLog::BeginLaunch(size_t cores) { buffers_.assign(cores, {}); }

void RaceLog::NoteBuffer(models::CoreId core, const models::Buffer& buffer) {
  std::vector<models::Buffer>& buffers = buffers_[core];
  if (buffers.size() == kMostBuffers)
    buffers.erase(buffers.begin(), buffers.begin() + kMostBuffers / 2);
  buffers.push_back(buffer);
}

std::string RaceLog::Place(const Conflict& conflict, const Visitor& later,
                           const isa::Operand& where) const {
  const isa::ByteRange bytes = conflict.bytes;
  if (where.memory == isa::Memory::kGm) {
    const models::Allocation& allocation = *gm_.Find(where.address);
    return fmt::format("bytes [{}, {}) of GM allocation #{}", bytes.begin - allocation.range.begin,
                       bytes.end - allocation.range.begin, allocation.number);
  }
  const std::vector<models::Buffer>& buffers = buffers_[models::HolderOf(later.core, where)];
  const auto holder =
      std::find_if(buffers.rbegin(), buffers.rend(), [&](const models::Buffer& buffer) {
        return buffer.memory == where.memory && bytes.begin >= buffer.address &&
               bytes.begin - buffer.address < buffer.bytes;
      });
  std::string place =
      fmt::format("{} [{:#x}, {:#x})", ManualName(where.memory), bytes.begin, bytes.end);
  if (holder == buffers.rend()) return place;
  const std::vector<models::SourceLine>& stack = models::CallStack(holder->site);
  return stack.empty()
             ? fmt::format("{} in a {}", place, holder->holder)
             : fmt::format("{} in the {} of line {}", place, holder->holder, stack[0].line);
}

void RaceLog::Add(Trouble trouble, const Conflict& conflict, const Visitor& later,
                  const isa::Operand& where) {
  // Within a core, speak in program order.
  const bool two_cores = conflict.earlier.core != later.core;
  const bool swap = !two_cores && later.stamp < conflict.earlier.stamp;
  const Visitor& first = swap ? later : conflict.earlier;
  const Visitor& second = swap ? conflict.earlier : later;
  const Visitor& reader = first.writes() ? second : first;
  const bool may_poll = two_cores && where.memory == isa::Memory::kGm && !reader.writes() &&
                        reader.via != Via::kRestOfLine;

  const auto [entry, added] = index_.try_emplace(
      {std::min(first.site, second.site), std::max(first.site, second.site), may_poll},
      held_.size());
  if (!added) {
    ++held_[entry->second].finding.count;
    return;
  }
  held_.push_back(
      {{.kind = isa::FaultKind::kRace,
        .message = fmt::format("{} in {}: {} {}, {} {}, {}", Hazard(first, second),
                               Place(conflict, later, where), Who(first, two_cores), Verb(first),
                               Who(second, two_cores), Verb(second), Reason(trouble)),
        .hint = Fix(trouble, first, second),
        .locations = {{second.site,
                       fmt::format("{} {} here", ManualName(PipeOf(second.lane)), Verb(second))},
                      {first.site,
                       fmt::format("{} {} here", ManualName(PipeOf(first.lane)), Verb(first))}},
        .core = models::CoreName(second.core)},
       may_poll ? std::optional(reader.site) : std::nullopt});
}

void RaceLog::EndLaunch() {
  for (Held& held : held_) {
    if (!held.gm_reader || !IsPolling(*held.gm_reader)) findings_.Add(std::move(held.finding));
  }
  held_.clear();
  index_.clear();
}

}  // namespace aicsim::sim
