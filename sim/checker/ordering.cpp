#include "sim/checker/ordering.h"

#include <algorithm>

#include "isa/arithmetic.h"

namespace aicsim::sim {
namespace {

using models::Event;
using models::EventKind;

constexpr int kScalar = Index(isa::Pipe::kScalar);
// A Mmad over at least this many fractals is done with each before the next Mmad gets to it.
constexpr uint32_t kSelfOrderingFractals = 10;

Stamp StampOf(const Event& event) { return static_cast<Stamp>(event.sequence); }

}  // namespace

void Ordering::BeginLaunch(const models::Platform& platform, const models::Kernel& kernel) {
  cores_.clear();
  cores_.resize(platform.cube_cores * models::kCoresPerGroup);
  actors_ = 0;
  cross_core_.clear();
  vector_orders_itself_ = CapabilitiesOf(platform.arch()).vector.orders_itself;
  vectors_per_block_ = CoresPerBlock(kernel.type, isa::CoreKind::kVector);
}

void Ordering::BeginBlock(models::CoreId core_id) {
  Core& core = cores_[core_id];
  for (Pipe& pipe : core.pipes) {
    pipe.clock = {.actor = actors_};
    pipe.sets.clear();
  }
  ++actors_;
  core.scalar_knowledge.clear();
  core.scalar_learned = 0;
  core.unit_flips.clear();
  core.mutexes.clear();
}

Clock Ordering::Signal(const Event& event) const {
  Clock clock = cores_[event.core].pipes[Index(event.pipe)].clock;
  clock.own[Index(event.pipe)] = StampOf(event);
  return clock;
}

void Ordering::Inherit(const Core& core, Pipe& pipe, Stamp stamp) {
  const auto known = std::find_if(core.scalar_knowledge.rbegin(), core.scalar_knowledge.rend(),
                                  [&](const Stamped& entry) { return entry.key < stamp; });
  if (known == core.scalar_knowledge.rend() || known->key <= pipe.inherited) return;
  pipe.clock.Join(known->clock);
  pipe.inherited = static_cast<Stamp>(known->key);
}

void Ordering::NoteScalarLearned(Core& core, Stamp stamp) {
  std::vector<Stamped>& knowledge = core.scalar_knowledge;
  if (core.awaited == 0) {
    const auto later = std::ranges::upper_bound(knowledge, core.checkpoint, {}, &Stamped::key);
    if (later != knowledge.begin()) knowledge.erase(knowledge.begin(), later - 1);
    core.checkpoint = stamp;
    core.awaited = stamp - core.events;
  }
  // A poll may learn twice in one event.
  if (!knowledge.empty() && knowledge.back().key == stamp) knowledge.pop_back();
  knowledge.push_back({stamp, core.pipes[kScalar].clock});
  core.scalar_learned = core.pipes[kScalar].inherited = stamp;
}

const Clock& Ordering::Begin(const Event& event) {
  Core& core = cores_[event.core];
  Pipe& pipe = core.pipes[Index(event.pipe)];
  Clock& clock = pipe.clock;
  const Stamp stamp = StampOf(event);
  if (pipe.inherited < core.scalar_learned) Inherit(core, pipe, stamp);
  clock.own[kScalarBlockingLane] = std::max(clock.own[kScalarBlockingLane], stamp);

  switch (event.kind) {
    case EventKind::kInstruction:
      for (const models::EventId id : event.after) {
        const auto flip = std::find_if(core.unit_flips.rbegin(), core.unit_flips.rend(),
                                       [&](const UnitFlip& entry) { return entry.id == id; });
        if (flip != core.unit_flips.rend()) clock.Join(flip->clock);
      }
      return clock;
    case EventKind::kSetFlag:
      core.pipes[Index(event.flag.to)]
          .sets.emplace_back(Stamped{event.id, clock})
          .clock.own[Index(event.pipe)] = stamp;
      ++pipe.epoch;
      return clock;
    case EventKind::kBarrier:
      clock.own[Index(event.pipe)] = stamp;
      ++pipe.epoch;
      break;
    case EventKind::kBarrierAll:
    case EventKind::kBlockEnd:
      DrainAll(core, stamp);
      return clock;
    case EventKind::kCrossCoreSet: {
      const bool to_both_vectors =
          event.flag.mode == 2 && models::KindOf(event.core) == isa::CoreKind::kCube;
      const size_t waits =
          to_both_vectors ? vectors_per_block_ : static_cast<size_t>(event.flag.mode >= 2);
      cross_core_[event.id] = {Signal(event), waits};
      ++pipe.epoch;
      return clock;
    }
    case EventKind::kUnlock:
      core.mutexes[event.flag.id] = Signal(event);
      ++pipe.epoch;
      return clock;
    case EventKind::kWaitFlag:
      WaitFlag(event, pipe);
      break;
    case EventKind::kCrossCoreWait:
      CrossCoreWait(event, clock);
      break;
    case EventKind::kLock:
      if (const auto unlock = core.mutexes.find(event.flag.id); unlock != core.mutexes.end())
        clock.Join(unlock->second);
      break;
    default:
      return clock;
  }
  if (event.pipe == isa::Pipe::kScalar) NoteScalarLearned(core, stamp);
  return clock;
}

void Ordering::WaitFlag(const Event& event, Pipe& pipe) {
  // A flag that an earlier block left set tells nothing.
  if (event.after.empty()) return;
  const auto set = std::find_if(pipe.sets.begin(), pipe.sets.end(),
                                [&](const Stamped& entry) { return entry.key == event.after[0]; });
  pipe.clock.Join(set->clock);
  if (set + 1 != pipe.sets.end()) *set = std::move(pipe.sets.back());
  pipe.sets.pop_back();
}

void Ordering::DrainAll(Core& core, Stamp stamp) {
  Clock& scalar = core.pipes[kScalar].clock;
  for (Pipe& pipe : core.pipes) {
    scalar.Join(pipe.clock);
    ++pipe.epoch;
  }
  scalar.own.fill(stamp);
  core.scalar_knowledge.clear();
  NoteScalarLearned(core, stamp);
}

// The first wait gathers all the sets of a barrier under one of them, for the other waits.
void Ordering::CrossCoreWait(const Event& event, Clock& clock) {
  CrossCoreSet& first = cross_core_.at(event.after.front());
  if (!first.gathered) {
    for (const models::EventId id : event.after.subspan(1))
      first.clock.Join(cross_core_.extract(id).mapped().clock);
    if (first.waits_left == 0) first.waits_left = event.after.size();
    first.gathered = true;
  }
  clock.Join(first.clock);
  if (--first.waits_left == 0) cross_core_.erase(event.after.front());
}

void Ordering::NoteUnitFlip(const Event& event) {
  UnitFlip flip{event.id, {UINT64_MAX, 0, 0}, Signal(event)};
  auto& [begin, end, bytes] = flip.part;
  for (const isa::Access& access : event.description->accesses) {
    if (access.at.memory != isa::Memory::kL0c) continue;
    begin = std::min(begin, access.begin());
    end = std::max(end, access.end());
    bytes += access.bursts.bytes();
  }
  Core& core = cores_[event.core];
  std::erase_if(core.unit_flips, [&](const UnitFlip& older) { return older.part == flip.part; });
  core.unit_flips.push_back(std::move(flip));
  ++core.pipes[Index(event.pipe)].epoch;
}

void Ordering::EndInstruction(const Event& event) {
  Core& core = cores_[event.core];
  if (event.description->unit_flag == isa::UnitFlag::kFlip) NoteUnitFlip(event);
  bool orders_itself =
      event.pipe == isa::Pipe::kMte1 || (event.pipe == isa::Pipe::kVector && vector_orders_itself_);
  if (const auto* cube = std::get_if<isa::CubeWork>(&event.description->work)) {
    orders_itself = CeilDiv(cube->m, isa::kFractalRows) * CeilDiv(cube->n, isa::kFractalRows) >=
                    kSelfOrderingFractals;
  }
  if (orders_itself) core.pipes[Index(event.pipe)].clock.own[Index(event.pipe)] = StampOf(event);
}

void Ordering::Acquire(const Event& event, const Clock& learned) {
  Core& core = cores_[event.core];
  core.pipes[Index(event.pipe)].clock.Join(learned);
  if (event.pipe == isa::Pipe::kScalar) NoteScalarLearned(core, StampOf(event));
}

}  // namespace aicsim::sim
