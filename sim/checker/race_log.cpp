#include "sim/checker/race_log.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/diagnosis/source_places.h"
#include "models/simt/simt_unit.h"
#include "sim/checker/race_hints.h"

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
  if (trouble == Trouble::kEqualBytes)
    return "harmless while the values agree; if they may differ, order the two or give each its "
           "own bytes";
  if (trouble == Trouble::kUncomputedBytes)
    return "give each core its own bytes; if they write equal values, a run without --timing-only "
           "shows it and only warns";
  if (first.actor != second.actor &&
      std::string_view(first.instruction) == models::RunThreads::kName) {
    return "give each block its own bytes, or use an atomic; to pass data on, call "
           "asc_threadfence() and then signal with an atomic";
  }
  if (first.actor != second.actor) {
    return first.writes() && second.writes()
               ? "give each core its own bytes, use an atomic mode, or order them with a "
                 "cross-core flag"
               : "order the cores with CrossCoreSetFlag and CrossCoreWaitFlag, or SyncAll";
  }
  return OrderingHint(first, second);
}

bool IsHarmless(Trouble trouble) {
  return isa::IsAnyOf(trouble, Trouble::kEqualBytes, Trouble::kReadFirst);
}

const char* Reason(Trouble trouble, const Visitor& first, const Visitor& second) {
  if (trouble == Trouble::kReadFirst)
    return "without the barrier that the manual asks for, but the read comes first";
  if (trouble == Trouble::kEqualBytes) return "and nothing orders them, but the bytes are equal";
  if (first.core == second.core && first.actor != second.actor)
    return "in two blocks that share the core only by chance";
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
  const std::string line = models::ShortPlace(holder->site);
  return line.empty() ? fmt::format("{} in a {}", place, holder->holder)
                      : fmt::format("{} in the {} of {}", place, holder->holder, line);
}

models::Finding RaceLog::Describe(Trouble trouble, const Conflict& conflict, const Visitor& later,
                                  const isa::Operand& where) const {
  // Within a core, speak in program order.
  const bool two_cores = conflict.earlier.core != later.core;
  const bool swap = !two_cores && later.stamp < conflict.earlier.stamp;
  const Visitor& first = swap ? later : conflict.earlier;
  const Visitor& second = swap ? conflict.earlier : later;
  const auto location = [](const Visitor& visitor) -> models::Location {
    return {visitor.site,
            fmt::format("{} {} here", ManualName(PipeOf(visitor.lane)), Verb(visitor))};
  };
  return {
      .severity = IsHarmless(trouble) ? isa::Severity::kWarning : isa::Severity::kError,
      .kind = isa::FaultKind::kRace,
      .message = fmt::format("{} in {}: {} {}, {} {}, {}", Hazard(first, second),
                             Place(conflict, later, where), Who(first, two_cores), Verb(first),
                             Who(second, two_cores), Verb(second), Reason(trouble, first, second)),
      .hint = Fix(trouble, first, second),
      .locations = {location(first), location(second)},
      .core = models::CoreName(second.core)};
}

RaceLog::Held& RaceLog::Hold(Trouble trouble, const Conflict& conflict, const Visitor& later,
                             const isa::Operand& where) {
  const Visitor& earlier = conflict.earlier;
  const Visitor& reader = earlier.writes() ? later : earlier;
  const bool copies = where.memory == isa::Memory::kGm && reader.lane == Index(isa::Pipe::kMte2);
  const auto [entry, added] =
      index_.try_emplace({std::min(earlier.site, later.site), std::max(earlier.site, later.site),
                          copies, IsHarmless(trouble)},
                         held_.size());
  if (added) {
    held_.push_back({Describe(trouble, conflict, later, where),
                     copies ? std::optional(reader.site) : std::nullopt});
  } else {
    ++held_[entry->second].finding.count;
  }
  if (copies) held_[entry->second].copied_bytes.emplace(conflict.bytes.begin, conflict.bytes.end);
  return held_[entry->second];
}

void RaceLog::Add(Trouble trouble, const Conflict& conflict, const Visitor& later,
                  const isa::Operand& where) {
  Hold(trouble, conflict, later, where).has_unfollowed = true;
}

void RaceLog::AddUnordered(const models::Event& event, const isa::Access& access,
                           const Conflict& conflict, const Visitor& later) {
  Held& held = Hold(Trouble::kUnordered, conflict, later, access.at);
  // A read that was simulated before the write has passed its data on unmarked.
  held.has_unfollowed = held.has_unfollowed || later.writes() || conflict.stands_for_more ||
                        event.kind != models::EventKind::kInstruction || event.memories == nullptr;
  if (held.has_unfollowed) return;
  if (!held.followed) held.followed = flow_.AddPendingRace(held.finding);
  const isa::Access write{.at = {.address = conflict.address, .memory = access.at.memory},
                          .bursts = conflict.bursts,
                          .kind = isa::AccessKind::kWrite};
  flow_.Taint(event, access, write, *held.followed);
  if (write.begin() <= access.begin() && access.end() <= write.end())
    held.whole_reader = later.site;
}

void RaceLog::NoteForgetting(isa::Memory memory) {
  findings_.Add({.severity = isa::Severity::kWarning,
                 .kind = isa::FaultKind::kIncomplete,
                 .message = fmt::format("the checker could not keep all accesses to {} in this "
                                        "launch, so it may have missed a race with an early one",
                                        ManualName(memory)),
                 .hint = "check the kernel on a smaller problem too"});
}

void RaceLog::EndLaunch(const CopiedPolls& polls) {
  for (Held& held : held_) {
    const auto is_excused = [&](const auto& bytes) {
      return polls.Excuses(*held.copy, {bytes.first, bytes.second});
    };
    const bool polls_only = held.copy && std::ranges::all_of(held.copied_bytes, is_excused);
    const bool may_be_unused = !held.has_unfollowed &&
                               (!held.whole_reader || (*held.whole_reader < reads_soundly_.size() &&
                                                       reads_soundly_[*held.whole_reader]));
    if (held.followed && (polls_only || !may_be_unused)) flow_.Dismiss(*held.followed);
    if (!polls_only && !may_be_unused) findings_.Add(std::move(held.finding));
  }
  held_.clear();
  index_.clear();
  reads_soundly_.clear();
}

}  // namespace aicsim::sim
