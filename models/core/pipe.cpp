#include "models/core/pipe.h"

#include <utility>

#include "isa/errors.h"

namespace aicsim::models {
namespace {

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

isa::Target TargetOf(const Platform& platform, CoreId core) {
  isa::Target target{.arch = platform.arch(), .core = KindOf(core)};
  for (int memory = 1; memory < isa::kMemoryCount; ++memory)
    target.memory_bytes[memory] = static_cast<uint32_t>(platform.memory_bytes[memory]);
  return target;
}

// A Fixpipe that splits its output over both UBs drives two ports at once.
int TargetCopies(const isa::Description& instruction) {
  bool written[2] = {};
  for (const isa::Access& access : instruction.accesses) {
    if (access.writes()) written[access.at.sub_block] = true;
  }
  return written[0] && written[1] ? 2 : 1;
}

}  // namespace

Pipe::Pipe(const sc_core::sc_module_name& name, Environment& environment, isa::Pipe which)
    : sc_module(name),
      environment_(environment),
      which_(which),
      clock_(environment.platform.QueueDepth(which)) {}

void Pipe::end_of_elaboration() {
  interlock->Attach(*this);
  memories_.target = TargetOf(environment_.platform, interlock->core());
  for (sc_core::sc_object* child : get_child_objects()) {
    auto* port = dynamic_cast<MemoryPort*>(child);
    if (port != nullptr && port->size() > 0) Reach(*(*port)[0], *(*port)[port->size() - 1]);
  }
}

void Pipe::Reach(OnChipMemory& first, OnChipMemory& second) {
  reached_[Index(first.which())] = &first;
  memories_.base[Index(first.which())] = {first.address(), second.address()};
}

Ub* Pipe::own_ub() const {
  if (memories_.target.core != isa::CoreKind::kVector) return nullptr;
  return static_cast<Ub*>(reached_[Index(isa::Memory::kUb)]);
}

void Pipe::BeginBlock(Launch& launch, Milestone start) {
  launch_ = &launch;
  clock_.Restart(start);
}

void Pipe::Reset() {
  head_ = nullptr;
  head_departed_ = false;
}

void Pipe::Advance() {
  while (head_ != nullptr) {
    Operation& operation = *head_;
    if (operation.next != nullptr) Prefetch(*operation.next);
    if (launch_->fault() || !TrySchedule(operation)) return;
    head_ = operation.next;
    environment_.operations.Return(operation);
  }
  // A barrier over all pipes may have been waiting for this one.
  if (interlock->pipe(isa::Pipe::kScalar)->head() != nullptr)
    interlock->MarkRunnable(isa::Pipe::kScalar);
}

bool Pipe::TimeHasCome(Cycles time) {
  if (environment_.timebase.HasCome(launch_->ChipTime(time))) return true;
  environment_.timebase.Notify(interlock->wake(), launch_->ChipTime(time));
  return false;
}

inline void Pipe::Retire(Event& event, Role role) {
  if (PipeClock::AwaitsLanding(role)) Delay(event, clock_.drained(), Cause::kDrain);
  launch_->Publish(event);
  if (!std::exchange(head_departed_, false)) clock_.Depart(role, {event.start, event.id});
  clock_.Complete(role, event.id, event.released(), event.end());
}

// It has no number yet, so what let it start stands for it.
void Pipe::DepartEarly(const Event& event) {
  clock_.Depart(Role::kWork, {event.start, event.cause});
  head_departed_ = true;
}

bool Pipe::TrySchedule(Operation& operation) {
  Event& event = operation.event;
  const SyncTiming& timing = environment_.platform.sync;
  // Repeated tries give the same start, since nothing before this entry changes.
  if (event.start <= event.issued) {
    event.start = event.issued;
    Delay(event, clock_.free(), Cause::kPipe);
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
    case EventKind::kClobber:
      Clobber(operation);
      return true;
    case EventKind::kSetFlag:
      event.cost.latency = timing.flag_cycles;
      Retire(event, Role::kSignal);
      interlock->flags()[event.flag].arrivals.push_back({event.end(), event.id});
      interlock->MarkRunnable(event.flag.to);
      return true;
    case EventKind::kCrossCoreSet:
      if (!TimeHasCome(event.ready)) return false;
      event.cost.latency = timing.cross_core_cycles;
      Retire(event, Role::kSignal);
      launch_->cross_core().Set(event);
      return true;
    case EventKind::kUnlock: {
      event.cost.latency = timing.flag_cycles;
      Retire(event, Role::kSignal);
      Mutex& mutex = interlock->mutex(event.flag.id);
      ++mutex.unlocks_done;
      mutex.released = {event.end(), event.id};
      interlock->MarkAllRunnable();
      return true;
    }
    case EventKind::kBarrier:
      event.cost.occupancy = timing.barrier_cycles;
      Retire(event, Role::kBarrier);
      return true;
    default:  // The scalar unit's own accesses come with their cost.
      Retire(event, Role::kWork);
      return true;
  }
}

bool Pipe::Perform(Operation& operation, const Cost& cost) {
  Event& event = operation.event;
  event.cost = cost;
  if (!environment_.timing_only) event.memories = &memories_;
  if (operation.description.steered) [[unlikely]] {
    for (Observer* observer : launch_->observers()) observer->OnSteered(event);
  }
  if (operation.touches_gm && which_ != isa::Pipe::kMte2) {
    for (Observer* observer : launch_->observers())
      observer->BeforeGmWrite(event, environment_.executor);
  }
  try {
    environment_.executor.Run(event.core, memories_, *operation.type, operation.instruction,
                              operation.description);
  } catch (const KernelFault& fault) {
    launch_->Stop({.kind = fault.kind(),
                   .message = fault.what(),
                   .locations = {{event.site}},
                   .core = CoreName(event.core)});
    return false;
  }
  Retire(event, Role::kWork);
  return true;
}

void Pipe::Clobber(const Operation& operation) {
  environment_.executor.Run(operation.event.core, memories_, *operation.type, operation.instruction,
                            operation.description);
  for (Observer* observer : launch_->observers()) observer->OnClobber(operation.event);
}

Cost Pipe::MoveCost(const isa::Description& instruction) const {
  const auto* work = std::get_if<isa::TransferWork>(&instruction.work);
  if (work == nullptr) return kEmptyInstructionCost;
  return reached_[Index(work->to)]->Receive(
      *work, work->to == isa::Memory::kUb ? TargetCopies(instruction) : 1);
}

bool Pipe::TryWaitFlag(Event& event) {
  std::vector<Milestone>& arrivals = interlock->flags()[event.flag].arrivals;
  if (arrivals.empty()) return false;
  const Milestone set = arrivals.front();
  arrivals.erase(arrivals.begin());
  Delay(event, set, Cause::kSignal);
  if (set.event != kLaunchStart) event.after = {&set.event, 1};
  Retire(event, Role::kWait);
  return true;
}

bool Pipe::TryBarrierAll(Event& event) {
  for (const Pipe* other : interlock->pipes()) {
    if (other != this && other->head() != nullptr) return false;
  }
  for (const Pipe* other : interlock->pipes())
    Delay(event, other->clock().drained(), Cause::kDrain);
  if (event.kind == EventKind::kBarrierAll)
    event.cost.occupancy = environment_.platform.sync.barrier_cycles;
  Retire(event, Role::kBarrierAll);
  return true;
}

bool Pipe::TryCrossCoreWait(Event& event) {
  if (!TimeHasCome(event.ready)) return false;
  const auto arrival = launch_->cross_core().TryWait(event);
  if (!arrival) return false;
  Delay(event, arrival->last, Cause::kSignal);
  event.after = *arrival->sets;
  Retire(event, Role::kWait);
  return true;
}

bool Pipe::TryLock(Operation& operation) {
  Event& event = operation.event;
  const Mutex& mutex = interlock->mutex(event.flag.id);
  if (mutex.unlocks_done < operation.ticket) return false;
  Delay(event, mutex.released, Cause::kSignal);
  if (operation.ticket > 0) event.after = {&mutex.released.event, 1};
  Retire(event, Role::kWait);
  return true;
}

}  // namespace aicsim::models
