#include "models/timing/vf/pipeline.h"

#include <algorithm>

namespace aicsim::models::vf {

using isa::Index;

int64_t ForwardingTime(const RegisterTiming& timing, RegisterOp producer, Unit consumer) {
  int64_t early = consumer == Unit::kStore ? timing.store_forward_cycles : timing.forward_cycles;
  if (UnitOf(producer) == Unit::kAlu && isa::IsAnyOf(consumer, Unit::kAlu, Unit::kCrossLane))
    early = timing.alu_forward_cycles;
  return std::max<int64_t>(timing.ops[Index(producer)].latency - early, 1);
}

Pipeline::Pipeline(const RegisterTiming& timing, bool banks)
    : timing_(timing),
      banks_(banks),
      slots_(kHorizon),
      queue_room_(timing.queue_entries),
      free_registers_(timing.physical_registers),
      ports_(timing.ports),
      ub_ports_(timing.ub_ports) {}

void Pipeline::Cycle(std::span<const Instruction> rest) {
  // Dispatch comes first, so it sees room in the queue one cycle late.
  const size_t most = std::min<size_t>(rest.size(), timing_.dispatch_width);
  for (size_t i = 0; i < most && TryDispatch(rest[i], i == 0);) ++i;
  StartAccesses();
  FillPorts();
  StartPorts();
  ++now_;
  Retire();
}

bool Pipeline::IsReady(size_t number) {
  Slot& slot = At(number);
  for (; slot.resolved < kMostSources; ++slot.resolved) {
    const size_t distance = slot.instruction.sources[slot.resolved];
    if (distance == 0 || distance > number - oldest_) continue;
    const Slot& producer = At(number - distance);
    if (producer.start == kNotYet) return false;
    const RegisterOp op = producer.instruction.op;
    slot.ready = std::max(slot.ready, producer.done - timing_.ops[Index(op)].latency +
                                          ForwardingTime(timing_, op, slot.instruction.unit()));
  }
  return slot.ready <= now_;
}

void Pipeline::Start(Slot& slot, int64_t extra_cycles) {
  slot.start = now_;
  slot.done = now_ + extra_cycles + timing_.ops[Index(slot.instruction.op)].latency;
  if (slot.instruction.frees != 0)
    releases_.push_back({now_ + timing_.release_cycles, slot.instruction.frees});
}

bool Pipeline::TryAccess(Slot& slot) {
  const Instruction& access = slot.instruction;
  const bool stores = access.unit() == Unit::kStore;
  const bool is_alone = stores || access.Has(Instruction::kAlone);
  int64_t& unit_free = stores ? store_free_ : lone_load_free_;
  if (is_alone && unit_free > now_) return false;

  size_t needed = std::min<size_t>(access.Has(Instruction::kWide) ? 2 : 1, ub_ports_.size());
  size_t free = 0;
  uint64_t busy_banks = 0;
  for (const UbPort& port : ub_ports_) {
    free += port.free <= now_;
    if (port.free > now_) busy_banks |= port.banks;
  }
  if (free < needed) return false;
  const bool meets = banks_ && (busy_banks & access.banks) != 0;
  const int64_t cycles = banks_ ? std::max<int64_t>(access.cycles, access.rows) : access.cycles;
  met_in_banks_ |= meets || cycles > access.cycles;
  if (meets) return false;

  for (UbPort& port : ub_ports_) {
    if (port.free > now_ || needed == 0) continue;
    port = {now_ + cycles, access.banks};
    --needed;
  }
  if (is_alone) unit_free = now_ + cycles;
  queue_room_ += stores;
  Start(slot, cycles - 1);
  return true;
}

void Pipeline::StartAccesses() {
  // Of the loads that are ready none passes another, nor of the stores.
  bool blocked[2] = {};
  size_t kept = 0;
  for (const size_t number : accesses_) {
    bool& is_blocked = blocked[At(number).instruction.unit() == Unit::kStore];
    if (!is_blocked && IsReady(number)) {
      if (TryAccess(At(number))) continue;
      is_blocked = true;
    }
    accesses_[kept++] = number;
  }
  accesses_.resize(kept);
}

// Each port takes one ready instruction a cycle, which goes where it can expect to start first.
void Pipeline::FillPorts() {
  uint32_t open = 0;
  for (size_t i = 0; i < ports_.size(); ++i)
    open |= uint32_t{std::ssize(ports_[i].queue) < timing_.port_queue_entries} << i;
  for (size_t at = 0; at < computations_.size() && open != 0; ++at) {
    const size_t number = computations_[at];
    if (!IsReady(number)) continue;
    const Unit unit = At(number).instruction.unit();
    size_t best = ports_.size();
    int64_t soonest = kNotYet;
    for (size_t i = 0; i < (unit == Unit::kCrossLane ? 1 : ports_.size()); ++i) {
      const int64_t start =
          std::max(ports_[i].unit_free[Index(unit)], now_) + std::ssize(ports_[i].queue);
      // A tie spares the first port, which some instructions need.
      if ((open >> i & 1) == 0 || start > soonest) continue;
      soonest = start;
      best = i;
    }
    if (best == ports_.size()) continue;
    ports_[best].queue.push_back(number);
    open &= ~(1U << best);
    ++queue_room_;
    computations_.erase(computations_.begin() + static_cast<ptrdiff_t>(at--));
  }
}

void Pipeline::StartPorts() {
  for (Port& port : ports_) {
    std::erase(port.writes, now_);
    if (std::ssize(port.writes) >= timing_.port_in_flight) continue;
    const auto write_of = [&](const Instruction& instruction) {
      return now_ + timing_.ops[Index(instruction.op)].latency;
    };
    // A port writes one result a cycle.
    const auto first = std::ranges::find_if(port.queue, [&](size_t number) {
      const Instruction& instruction = At(number).instruction;
      return port.unit_free[Index(instruction.unit())] <= now_ &&
             std::ranges::count(port.writes, write_of(instruction)) == 0;
    });
    if (first == port.queue.end()) continue;
    Slot& slot = At(*first);
    port.unit_free[Index(slot.instruction.unit())] = now_ + slot.instruction.cycles;
    port.writes.push_back(write_of(slot.instruction));
    port.queue.erase(first);
    Start(slot, 0);
  }
}

bool Pipeline::HasLanded(const Instruction& barrier) const {
  for (size_t number = oldest_; number < next_; ++number) {
    const Unit unit = At(number).instruction.unit();
    const bool is_awaited = (unit == Unit::kLoad && barrier.Has(Instruction::kAfterLoads)) ||
                            (unit == Unit::kStore && barrier.Has(Instruction::kAfterStores));
    if (is_awaited && At(number).done > now_) return false;
  }
  return true;
}

bool Pipeline::TryDispatch(const Instruction& instruction, bool is_first) {
  if (dispatch_free_ > now_ || next_ - oldest_ == kHorizon) return false;
  if (instruction.Has(Instruction::kStartsTurn) && !is_first) return false;
  if (instruction.Has(Instruction::kStartsLoop) && !loop_is_open_) {
    if (loop_free_ > now_) return false;
    loop_is_open_ = true;
    loop_free_ = now_ + timing_.loop_gap_cycles;
    dispatch_free_ = now_ + timing_.loop_start_cycles;
    if (dispatch_free_ > now_) return false;
  }

  if (instruction.Has(Instruction::kBarrier)) {
    if (!HasLanded(instruction)) return false;
    dispatch_free_ = now_ + timing_.barrier_cycles;
    At(next_) = {.instruction = instruction, .start = now_, .done = dispatch_free_};
  } else {
    const bool queues = instruction.unit() != Unit::kLoad;
    if (free_registers_ < instruction.takes || (queues && queue_room_ == 0)) return false;
    free_registers_ -= instruction.takes;
    queue_room_ -= queues;
    At(next_) = {.instruction = instruction, .ready = now_ + timing_.dispatch_cycles};
    (instruction.unit() < Unit::kLoad ? computations_ : accesses_).push_back(next_);
  }
  loop_is_open_ = false;
  ++next_;
  return true;
}

void Pipeline::Retire() {
  while (oldest_ < next_ && At(oldest_).done <= now_) ++oldest_;
  for (; !releases_.empty() && releases_.front().time <= now_; releases_.pop_front())
    free_registers_ += releases_.front().registers;
}

void Pipeline::WriteState(std::vector<int32_t>& state) const {
  const auto count = [&](auto value) { state.push_back(static_cast<int32_t>(value)); };
  const auto moment = [&](int64_t time) { count(std::max<int64_t>(time - now_, 0)); };
  state.clear();
  count(next_ - oldest_);
  for (size_t number = oldest_; number < next_; ++number) {
    const Slot& slot = At(number);
    count(slot.start == kNotYet ? -1 - slot.resolved : 0);
    moment(slot.start == kNotYet ? slot.ready : slot.done);
  }
  for (const Port& port : ports_) {
    count(port.queue.size());
    for (const size_t number : port.queue) count(number - oldest_);
    count(port.writes.size());
    for (const int64_t time : port.writes) moment(time);
    for (const int64_t time : port.unit_free) moment(time);
  }
  for (const UbPort& port : ub_ports_) {
    moment(port.free);
    count(port.free > now_ ? port.banks : 0);
    count(port.free > now_ ? port.banks >> 32 : 0);
  }
  for (const int64_t time : {store_free_, lone_load_free_, dispatch_free_, loop_free_})
    moment(time);
  count(loop_is_open_);
  count(free_registers_);
  for (const Release& release : releases_) {
    moment(release.time);
    count(release.registers);
  }
}

}  // namespace aicsim::models::vf
