#include "sim/runtime/stream_races.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

namespace aicsim::sim {
namespace {

using Use = Touch::Use;

constexpr size_t kMostUnsortedTouches = 4096;

int MagnitudeOf(const Touch& touch) { return std::bit_width(touch.bursts.span()); }

bool Clash(Use a, Use b) {
  if (a > b) std::swap(a, b);
  if (a == Use::kRead) return b != Use::kRead && b != Use::kWriteBack;
  return a != Use::kAtomic || b != Use::kAtomic;
}

// Calls visit(entry), which returns the entry to go on from, for all that may meet `range`.
template <class Index, class Visit>
void ForEachNear(Index& index, isa::ByteRange range, Visit visit) {
  const auto first_from = [&](int magnitude, uint64_t address) {
    return index.lower_bound(Touch{address, {uint64_t{1} << (magnitude - 1)}, Use::kRead});
  };
  for (auto entry = index.begin(); entry != index.end();) {
    const int magnitude = MagnitudeOf(entry->first);
    entry = first_from(magnitude, range.begin - std::min(range.begin, uint64_t{1} << magnitude));
    while (entry != index.end() && MagnitudeOf(entry->first) == magnitude &&
           entry->first.address < range.end) {
      entry = visit(entry);
    }
    entry = first_from(magnitude + 1, 0);
  }
}

const char* Noun(Use use) {
  if (use == Use::kFree) return "free";
  return use == Use::kRead ? "read" : "write";
}

std::string Subject(const Actor& actor) {
  const std::string name = actor.is_launch ? "kernel " + actor.name : actor.name;
  return actor.stream ? fmt::format("{} on stream {}", name, *actor.stream) : name;
}

std::string Verb(Use use) {
  return use == Use::kWriteBack ? "writes back a cache line" : fmt::format("{}s", Noun(use));
}

void AddLocations(const Actor& actor, const Touch& touch, models::Finding& finding) {
  const models::SiteId call = actor.stream ? SiteOf(actor.caller) : CurrentHostSite();
  const std::string label = fmt::format("{} {} here", Subject(actor), Verb(touch.use));
  finding.locations.push_back({actor.is_launch ? touch.site : call, label});
  if (actor.is_launch) finding.locations.push_back({call, "launched here"});
}

}  // namespace

bool StreamRaces::BySpan::operator()(const Touch& a, const Touch& b) const {
  if (MagnitudeOf(a) != MagnitudeOf(b)) return MagnitudeOf(a) < MagnitudeOf(b);
  if (a.address != b.address) return a.address < b.address;
  return std::tuple_cat(std::tie(a.use, a.site), a.shape()) <
         std::tuple_cat(std::tie(b.use, b.site), b.shape());
}

void StreamRaces::History::Sort() {
  for (const auto& [actor, footprint] : unsorted) {
    for (const Touch& touch : footprint) (touch.use == Use::kRead ? reads : writes)[touch] = actor;
  }
  unsorted.clear();
  unsorted_touches = 0;
}

std::vector<StreamRaces::Conflict> StreamRaces::Conflicts(const StreamClock& after,
                                                          const Footprint& footprint) {
  std::vector<Conflict> conflicts;
  std::set<std::tuple<HostCaller, models::SiteId, Use, models::SiteId, Use>> seen;
  const auto look = [&](Index& index, const Touch& own) {
    ForEachNear(index, own.hull(), [&](Index::iterator entry) {
      const Touch& its = entry->first;
      const SharedActor& actor = entry->second;
      const std::tuple lines(actor->caller, its.site, its.use, own.site, own.use);
      if (actor->IsBefore(after) || !Clash(its.use, own.use) || seen.contains(lines))
        return ++entry;
      const isa::ByteRange bytes = SharedBytes(its.address, its.bursts, own.address, own.bursts);
      if (!bytes.empty()) {
        seen.insert(lines);
        conflicts.push_back({actor, its, own, bytes});
      }
      return ++entry;
    });
  };
  for (auto& [stream, history] : histories_) {
    if (after.Follows(stream, history.latest)) continue;
    history.Sort();
    for (const Touch& own : footprint) {
      look(history.writes, own);
      if (own.use != Use::kRead) look(history.reads, own);
    }
  }
  return conflicts;
}

void StreamRaces::Check(const Actor& actor, const StreamClock& after, const Footprint& footprint) {
  for (const Conflict& conflict : Conflicts(after, footprint))
    findings_.Add(Describe(*conflict.actor, conflict.its, actor, conflict.own, conflict.bytes));
}

void StreamRaces::AddTask(Actor task, const StreamClock& after, Footprint footprint) {
  if (footprint.empty()) return;
  Check(task, after, footprint);
  History& history = histories_[*task.stream];
  if (history.unsorted_touches > kMostUnsortedTouches) history.Sort();
  history.latest = task.task;
  history.unsorted_touches += footprint.size();
  history.unsorted.emplace_back(std::make_shared<Actor>(std::move(task)), std::move(footprint));
}

// Shipped programs free a workspace right after its launch, and boards bear that as long as the
// memory is not handed out again.
void StreamRaces::CheckFree(const Actor& host, const StreamClock& after, const void* pointer,
                            size_t bytes) {
  const Touch freed = Touch::Of(pointer, bytes, Use::kFree);
  const std::vector<Conflict> conflicts = Conflicts(after, {freed});
  const auto reads = [](const Conflict& conflict) { return conflict.its.use == Use::kRead; };
  const bool is_workspace =
      std::ranges::any_of(conflicts, reads) && !std::ranges::all_of(conflicts, reads) &&
      std::ranges::all_of(conflicts, [&](const Conflict& conflict) {
        return conflict.actor->is_launch && conflict.actor == conflicts.front().actor;
      });
  for (const Conflict& conflict : conflicts) {
    models::Finding finding = Describe(*conflict.actor, conflict.its, host, freed, conflict.bytes);
    if (is_workspace) {
      freed_workspaces_.emplace_back(conflict.actor, finding);
      finding.severity = isa::Severity::kWarning;
    }
    findings_.Add(std::move(finding));
    if (is_workspace) break;
  }

  for (auto& [stream, history] : histories_) {
    history.Sort();
    for (Index* index : {&history.reads, &history.writes}) {
      ForEachNear(*index, freed.hull(), [&](Index::iterator entry) {
        return entry->first.address >= freed.address ? index->erase(entry) : ++entry;
      });
    }
  }
}

void StreamRaces::CheckAllocation(const StreamClock& after) {
  for (auto& [launch, finding] : freed_workspaces_) {
    if (launch->IsBefore(after)) continue;
    finding.locations.push_back({CurrentHostSite(), "the memory may be handed out again here"});
    findings_.Add(std::move(finding));
  }
  freed_workspaces_.clear();
}

void StreamRaces::Forget(const std::function<bool(uint32_t, TaskNumber)>& precedes_all) {
  std::erase_if(histories_,
                [&](const auto& entry) { return precedes_all(entry.first, entry.second.latest); });
}

models::Finding StreamRaces::Describe(const Actor& one, const Touch& its, const Actor& other,
                                      const Touch& others, isa::ByteRange bytes) const {
  const bool in_order = one.task < other.task;
  const Actor& first = in_order ? one : other;
  const Actor& second = in_order ? other : one;
  const Touch& earlier = in_order ? its : others;
  const Touch& later = in_order ? others : its;
  models::Finding finding{
      .kind = isa::FaultKind::kRace,
      .message = fmt::format("{} after {} in {}: {} {}, {} {}, and nothing orders them",
                             Noun(later.use), Noun(earlier.use), name_bytes_(bytes), Subject(first),
                             Verb(earlier.use), Subject(second), Verb(later.use)),
      .hint = second.stream ? "call aclrtRecordEvent after the first and aclrtStreamWaitEvent "
                              "before the second, or use one stream"
                            : "call aclrtSynchronizeStream in between; blocking copies, sets and "
                              "frees do not wait for streams",
      .core = "the host"};
  for (const Actor* actor : {&first, &second}) {
    if (actor->is_launch) finding.kernel = actor->name;
  }
  AddLocations(second, later, finding);
  AddLocations(first, earlier, finding);
  return finding;
}

}  // namespace aicsim::sim
