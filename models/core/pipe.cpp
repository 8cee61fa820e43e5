#include "models/core/pipe.h"

#include "isa/errors.h"
#include "models/core/core.h"
#include "models/environment.h"
#include "models/timing/cost_laws.h"

namespace aicsim::models {
namespace {

void Delay(Event& event, const Milestone& until, Cause reason) {
  if (until.time <= event.start) return;
  event.start = until.time;
  event.cause = until.event;
  event.reason = reason;
}

// An entry that had to wait has left the host's cache, as all other cores have run since. The
// first line of each is asked for one step sooner, since it tells what else there is.
void Prefetch(const Operation& operation) {
  constexpr size_t kLine = 64;
  const auto prefetch = [](const void* begin, const void* end) {
    for (auto* at = static_cast<const char*>(begin); at < end; at += kLine) __builtin_prefetch(at);
  };
  __builtin_prefetch(operation.next);
  const bool is_instruction = operation.event.kind == EventKind::kInstruction;
  const void* end = &operation.description;
  prefetch(&operation, is_instruction ? operation.instruction : end);
  if (is_instruction)
    prefetch(operation.accesses.data(), std::to_address(operation.accesses.end()));
}

size_t NextSlot(size_t slot, size_t slots) { return slot + 1 == slots ? 0 : slot + 1; }

}  // namespace

PipeUnit::PipeUnit(const sc_core::sc_module_name& name, Core& core, isa::Pipe pipe)
    : sc_module(name),
      core_(core),
      environment_(core.environment),
      pipe_(pipe),
      departures_(pipe == isa::Pipe::kScalar ? 1 : environment_.platform.queue_depth[Index(pipe)]) {
  SC_METHOD(OnWake);
  sensitive << wake_;
  dont_initialize();
}

void PipeUnit::BeginBlock(Milestone start) {
  free_ = drained_ = start;
  last_instruction_released_ = 0;
  std::fill(departures_.begin(), departures_.end(), Milestone{});
}

void PipeUnit::Push(Operation& operation) {
  ++pushed_;
  push_slot_ = NextSlot(push_slot_, departures_.size());
  if (head_ == nullptr) {
    head_ = &operation;
    core_.MarkRunnable(pipe_);
  } else {
    tail_->next = &operation;
  }
  tail_ = &operation;
}

void PipeUnit::Wake() { wake_.notify(sc_core::SC_ZERO_TIME); }

void PipeUnit::OnWake() {
  core_.MarkRunnable(pipe_);
  core_.Advance();
  core_.scalar().ResumeIfReleased();
}

void PipeUnit::Advance() {
  while (head_ != nullptr) {
    Operation& operation = *head_;
    if (operation.next != nullptr) Prefetch(*operation.next);
    if (environment_.fault() || !TrySchedule(operation)) return;
    head_ = operation.next;
    ++scheduled_;
    depart_slot_ = NextSlot(depart_slot_, departures_.size());
    environment_.operations.Return(operation);
  }
  // A barrier over all pipes may have been waiting for this one.
  if (core_.pipe(isa::Pipe::kScalar).head() != nullptr) core_.MarkRunnable(isa::Pipe::kScalar);
}

bool PipeUnit::TimeHasCome(Cycles time) {
  const sc_core::sc_time left = environment_.Until(time);
  if (left == sc_core::SC_ZERO_TIME) return true;
  wake_.notify(left);
  return false;
}

bool PipeUnit::TrySchedule(Operation& operation) {
  Event& event = operation.event;
  const SyncTiming& timing = environment_.platform.sync;
  // Repeated tries give the same start, since nothing before this entry changes.
  if (event.start <= event.issued) {
    event.start = event.issued;
    Delay(event, free_, Cause::kPipe);
    event.ready = event.start;
  }
  switch (event.kind) {
    case EventKind::kInstruction:
      return TryInstruction(operation);
    case EventKind::kWaitFlag:
      return TryWaitFlag(event);
    case EventKind::kBarrierAll:
    case EventKind::kBlockEnd:
      return TryBarrierAll(event);
    case EventKind::kCrossCoreWait:
      return TryCrossCoreWait(event);
    case EventKind::kLock:
      return TryLock(operation);
    case EventKind::kSetFlag:
      Signal(event, timing.flag_cycles);
      core_.flags[event.flag].arrivals.push_back({event.end(), event.id});
      core_.MarkRunnable(event.flag.to);
      return true;
    case EventKind::kCrossCoreSet:
      if (!TimeHasCome(event.ready)) return false;
      Signal(event, timing.cross_core_cycles);
      core_.cross_core.Set(event);
      return true;
    case EventKind::kUnlock: {
      Signal(event, timing.flag_cycles);
      Mutex& mutex = core_.mutexes[event.flag.id];
      ++mutex.unlocks_done;
      mutex.released = {event.end(), event.id};
      core_.MarkAllRunnable();
      return true;
    }
    case EventKind::kBarrier:
      Delay(event, drained_, Cause::kDrain);
      event.cost.occupancy = timing.barrier_cycles;
      Occupy(event);
      return true;
    default:  // The scalar unit's own accesses come with their cost.
      Occupy(event);
      return true;
  }
}

// Holds up what is behind it.
void PipeUnit::Occupy(Event& event) {
  environment_.Publish(event);
  departures_[depart_slot_] = {event.start, event.id};
  free_ = {event.released(), event.id};
  if (event.end() >= drained_.time) drained_ = {event.end(), event.id};
}

// Fires once earlier work has landed, and holds up nothing behind it.
void PipeUnit::Signal(Event& event, Cycles latency) {
  Delay(event, drained_, Cause::kDrain);
  event.cost.latency = latency;
  environment_.Publish(event);
  departures_[depart_slot_] = free_;
}

bool PipeUnit::TryInstruction(Operation& operation) {
  Event& event = operation.event;
  const isa::Description& description = operation.description;
  const Platform& platform = environment_.platform;

  UnitFlags::Handover ahead;
  const bool has_unit_flag = description.unit_flag != isa::UnitFlag::kOff;
  if (has_unit_flag) {
    after_.clear();
    const auto acquired = core_.unit_flags.TryAcquire(operation, after_);
    if (!acquired) return false;
    ahead = *acquired;
    event.after = after_;
  }
  const bool trails = ahead.event != kLaunchStart;
  const Cycles lag = platform.sync.unit_flag_cycles;
  if (trails) Delay(event, {ahead.start + lag, ahead.event}, Cause::kUnitFlag);

  if (operation.touches_gm) {
    if (!TimeHasCome(event.start)) return false;
    MemorySystem& memory = environment_.memory_system;
    const Cycles delay = memory.FirstAccessDelay(event.core, event.start);
    if (delay > 0 && !TimeHasCome(event.start + delay)) return false;
    event.cost = memory.Transfer(event.core, description, event.start + delay);
    event.cost.occupancy += delay;
    if (trails)
      event.cost.occupancy = std::max(event.cost.occupancy, ahead.released + lag - event.start);
    core_.NoteGmTraffic(description, event.start);
  } else {
    event.cost = OnChipCost(platform, description, event.start - last_instruction_released_);
    // It cannot overtake the instruction that it trails, so its own work lies at the end.
    if (trails)
      Delay(event, {ahead.released + lag - event.cost.occupancy, ahead.event}, Cause::kUnitFlag);
  }

  try {
    environment_.executor.Run(event.core, core_.memories, *operation.type, operation.instruction,
                              description);
  } catch (const KernelFault& fault) {
    environment_.Stop({.kind = fault.kind(),
                       .message = fault.what(),
                       .locations = {{event.site}},
                       .core = CoreName(event.core)});
    return false;
  }
  Occupy(event);
  last_instruction_released_ = event.released();
  if (has_unit_flag) {
    core_.unit_flags.Release(operation);
    core_.MarkRunnable(pipe_ == isa::Pipe::kCube ? isa::Pipe::kFixpipe : isa::Pipe::kCube);
  }
  return true;
}

bool PipeUnit::TryWaitFlag(Event& event) {
  std::vector<Milestone>& arrivals = core_.flags[event.flag].arrivals;
  if (arrivals.empty()) return false;
  const Milestone set = arrivals.front();
  arrivals.erase(arrivals.begin());
  Delay(event, set, Cause::kSignal);
  if (set.event != kLaunchStart) event.after = {&set.event, 1};
  Occupy(event);
  return true;
}

bool PipeUnit::TryBarrierAll(Event& event) {
  for (const PipeUnit* other : core_.pipes()) {
    if (other != this && other->head() != nullptr) return false;
  }
  for (const PipeUnit* other : core_.pipes()) Delay(event, other->drained(), Cause::kDrain);
  if (event.kind == EventKind::kBarrierAll)
    event.cost.occupancy = environment_.platform.sync.barrier_cycles;
  Occupy(event);
  return true;
}

bool PipeUnit::TryCrossCoreWait(Event& event) {
  if (!TimeHasCome(event.ready)) return false;
  const auto arrival = core_.cross_core.TryWait(event);
  if (!arrival) return false;
  Delay(event, arrival->last, Cause::kSignal);
  event.after = *arrival->sets;
  Occupy(event);
  return true;
}

bool PipeUnit::TryLock(Operation& operation) {
  Event& event = operation.event;
  const Mutex& mutex = core_.mutexes[event.flag.id];
  if (mutex.unlocks_done < operation.ticket) return false;
  Delay(event, mutex.released, Cause::kSignal);
  if (operation.ticket > 0) event.after = {&mutex.released.event, 1};
  Occupy(event);
  return true;
}

}  // namespace aicsim::models
