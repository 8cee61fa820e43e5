#include "models/timing/vf/loop_bounds.h"

#include <algorithm>
#include <numeric>

#include "models/timing/vf/pipeline.h"

namespace aicsim::models::vf {
namespace {

using isa::Index;

// A limit bounds a loop if it alone would take this share of the time.
constexpr double kMostOfTheTime = 0.7;
constexpr double kNotableConflicts = 0.2;

constexpr Bound kPorts[] = {Bound::kIssueWidth,    Bound::kInFlight, Bound::kSpecialPort,
                            Bound::kCrossLanePort, Bound::kUbPorts,  Bound::kStorePort};

// The cycles that each limit would take alone. kLongChain has all that were spent.
using Demand = std::array<Cycles, kBoundCount>;

void AddDemand(const RegisterTiming& timing, const Instruction& instruction, Demand& demand) {
  const auto add = [&](Bound bound, int64_t cycles, int64_t ways = 1) {
    demand[Index(bound)] += static_cast<double>(cycles) / static_cast<double>(ways);
  };
  if (instruction.Has(Instruction::kSpills)) add(Bound::kSpills, 1);
  if (instruction.Has(Instruction::kBarrier)) return add(Bound::kBarrier, 1);
  const Unit unit = instruction.unit();
  if (unit == Unit::kStore) add(Bound::kStorePort, instruction.cycles);
  if (unit >= Unit::kLoad) {
    const bool is_single =
        instruction.Has(Instruction::kWide) || instruction.Has(Instruction::kAlone);
    return add(Bound::kUbPorts, instruction.cycles, is_single ? 1 : timing.ub_ports);
  }
  add(Bound::kIssueWidth, unit == Unit::kAlu ? instruction.cycles : 1, timing.ports);
  add(Bound::kInFlight, timing.ops[Index(instruction.op)].latency,
      timing.ports * timing.port_in_flight);
  if (unit == Unit::kSpecial) add(Bound::kSpecialPort, instruction.cycles, timing.ports);
  if (unit == Unit::kCrossLane) add(Bound::kCrossLanePort, instruction.cycles);
}

// By place: the innermost loop that fills the queue each time, as a shorter one overlaps with its
// neighbours. Else the outermost, or loops.size() for none.
std::vector<size_t> Owners(const RegisterTiming& timing, const Loops& loops,
                           std::span<const Instruction> instructions) {
  std::vector<uint64_t> counts(loops.call_of_place.size());
  for (const Instruction& instruction : instructions) ++counts[instruction.place];
  std::vector<size_t> owners(counts.size(), loops.loops.size());
  for (size_t i = loops.loops.size(); i-- > 0;) {
    const Loop& loop = loops.loops[i];
    const bool stands_alone = std::reduce(&counts[loop.first], &counts[loop.last] + 1) >=
                              loop.entries * static_cast<uint64_t>(timing.queue_entries);
    for (size_t place = loop.first; place <= loop.last; ++place) {
      if (stands_alone || owners[place] == loops.loops.size()) owners[place] = i;
    }
  }
  return owners;
}

// How much each place lengthens the longest chain of its loop, once the first turn is over.
void AddChains(const RegisterTiming& timing, std::span<const Instruction> instructions,
               const std::vector<size_t>& owners, std::vector<Demand>& demands) {
  std::vector<int64_t> starts(instructions.size());
  size_t begin = 0;
  int64_t longest = 0;
  bool has_turned = false;
  for (size_t i = 0; i < instructions.size(); ++i) {
    const Instruction& instruction = instructions[i];
    if (owners[instruction.place] != owners[instructions[begin].place]) {
      begin = i;
      longest = 0;
      has_turned = false;
    }
    has_turned |= instruction.Has(Instruction::kStartsTurn) && i != begin;
    uint16_t awaited = instruction.place;
    for (const size_t distance : instruction.sources) {
      if (distance == 0 || distance > i - begin) continue;
      const Instruction& producer = instructions[i - distance];
      const int64_t start =
          starts[i - distance] + ForwardingTime(timing, producer.op, instruction.unit());
      if (start <= starts[i]) continue;
      starts[i] = start;
      awaited = producer.place;
    }
    if (has_turned && starts[i] > longest)
      demands[awaited][Index(Bound::kCarriedChain)] += static_cast<double>(starts[i] - longest);
    longest = std::max(longest, starts[i]);
  }
}

Bound BusiestPort(const Demand& demand) {
  return std::ranges::max(kPorts, {}, [&](Bound bound) { return demand[Index(bound)]; });
}

Bound BoundOf(const Demand& demand, Cycles cycles) {
  const auto of = [&](Bound bound) { return demand[Index(bound)]; };
  if (of(Bound::kBankConflict) >= kNotableConflicts * cycles) return Bound::kBankConflict;
  if (of(Bound::kSpills) > 0) return Bound::kSpills;
  const Bound worst = std::ranges::max({BusiestPort(demand), Bound::kCarriedChain}, {}, of);
  if (of(worst) >= kMostOfTheTime * cycles) return worst;
  if (of(Bound::kBarrier) > 0) return Bound::kBarrier;
  // A short loop also pays for filling the pipeline.
  return of(worst) >= cycles / 2 && worst == Bound::kCarriedChain ? worst : Bound::kLongChain;
}

}  // namespace

Cycles UbCycles(const RegisterTiming& timing, std::span<const Instruction> instructions) {
  Demand demand{};
  for (const Instruction& instruction : instructions) AddDemand(timing, instruction, demand);
  return std::max(demand[Index(Bound::kUbPorts)], demand[Index(Bound::kStorePort)]);
}

std::vector<LoopTime> FindBounds(const RegisterTiming& timing, const isa::reg::Program& program,
                                 const Loops& loops, std::span<const Instruction> instructions,
                                 const Schedule& schedule, const Schedule& without_banks) {
  const std::vector<size_t> owners = Owners(timing, loops, instructions);
  std::vector<Demand> demands(owners.size());
  const auto spent = [](const Schedule& of, size_t i) {
    return static_cast<double>(of.retired[i] - (i == 0 ? 0 : of.retired[i - 1]));
  };
  for (size_t i = 0; i < instructions.size(); ++i) {
    Demand& demand = demands[instructions[i].place];
    AddDemand(timing, instructions[i], demand);
    demand[Index(Bound::kLongChain)] += spent(schedule, i);
    demand[Index(Bound::kBankConflict)] += spent(schedule, i) - spent(without_banks, i);
  }
  AddChains(timing, instructions, owners, demands);

  std::vector<LoopTime> times;
  const auto call_at = [&](size_t place) { return program.calls()[loops.call_of_place[place]]; };
  for (size_t owner = 0; owner <= loops.loops.size(); ++owner) {
    std::vector<size_t> places;
    Demand sum{};
    for (size_t place = 0; place < owners.size(); ++place) {
      if (owners[place] != owner) continue;
      places.push_back(place);
      std::ranges::transform(sum, demands[place], sum.begin(), std::plus());
    }
    const bool is_loop = owner < loops.loops.size();
    if (places.empty() && is_loop) continue;
    const Cycles running = sum[Index(Bound::kLongChain)];
    const auto fixed = static_cast<double>(is_loop ? 0 : timing.start_cycles + timing.drain_cycles);
    // Part of a loop's work can hide behind the loop before it.
    const Cycles least = std::min(sum[Index(BusiestPort(sum))], running);
    LoopTime& time = times.emplace_back(LoopTime{.turns = is_loop ? loops.loops[owner].turns : 0,
                                                 .cycles = running + fixed,
                                                 .least_cycles = least});
    if (places.empty() || running < fixed) continue;
    time.site = call_at(is_loop ? loops.loops[owner].first : places[0]).site;
    time.bound = BoundOf(sum, running);
    const isa::reg::Call culprit = call_at(std::ranges::max(
        places, {}, [&](size_t place) { return demands[place][Index(time.bound)]; }));
    time.culprit_site = culprit.site;
    time.culprit = culprit.name;
  }
  return times;
}

}  // namespace aicsim::models::vf
