#include "models/timing/vf/function_timer.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "models/timing/vf/loop_bounds.h"
#include "models/timing/vf/lowering.h"

namespace aicsim::models::vf {
namespace {

using isa::reg::Opcode;
using isa::reg::Step;

constexpr size_t kMostShapes = 1 << 14;

// Folds a full product, so that each bit reaches all others.
uint64_t Mix(uint64_t hash, uint64_t word) {
  __extension__ using Product = unsigned __int128;
  const Product product = Product{hash ^ word} * 0x9e3779b97f4a7c15;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

constexpr uint64_t Pair(uint64_t high, uint32_t low) { return high << 32 | low; }

// Covers all that the time depends on. Of an address that is its bank, and of other scalars
// nothing.
uint64_t ShapeOf(const UbBanks& banks, const isa::reg::Program& program) {
  const auto turn = static_cast<uint64_t>(
      std::max(banks.bank_stride_bytes * banks.banks_per_group, banks.groups * isa::kBlockBytes));
  const bool is_periodic = std::has_single_bit(static_cast<uint64_t>(banks.banks_per_group));
  const uint64_t bank_bits =
      (is_periodic ? turn - 1 : UINT32_MAX) & ~uint64_t{isa::kBlockBytes - 1};
  // Four chains, which the host runs side by side.
  uint64_t hashes[4] = {1, 2, 3, 4};
  for (const Step& step : program.steps()) {
    uint64_t kind = 0;
    static_assert(offsetof(Step, scalar) == sizeof kind);
    std::memcpy(&kind, &step, sizeof kind);
    const uint64_t bank = IsComputed(step.opcode) ? 0 : step.scalar & bank_bits;
    hashes[0] = Mix(hashes[0], kind);
    hashes[1] = Mix(hashes[1], Pair(step.sources[0], step.sources[1]));
    hashes[2] = Mix(hashes[2], Pair(step.sources[2], step.mask));
    hashes[3] = Mix(Mix(hashes[3], Pair(bank, static_cast<uint32_t>(step.count))), step.merged);
  }
  uint64_t shape = 0;
  for (const uint64_t hash : hashes) shape = Mix(shape, hash);
  for (const isa::reg::Call& call : program.calls()) shape = Mix(shape, call.site);
  return shape;
}

void CountElements(const isa::reg::Program& program, FunctionTime& time) {
  std::array<uint64_t, isa::kElementTypeCount> by_type{};
  for (const Step& step : program.steps()) {
    if (step.opcode >= Opcode::kMaskPattern) continue;
    const isa::ElementType widest =
        Bits(step.source_type) > Bits(step.type) ? step.source_type : step.type;
    const uint32_t lanes = isa::reg::kRegisterBytes * 8 / Bits(widest);
    by_type[isa::Index(widest)] += lanes;
    time.elements += lanes;
  }
  if (time.elements != 0)
    time.type = static_cast<isa::ElementType>(std::ranges::max_element(by_type) - by_type.begin());
}

}  // namespace

FunctionTime TimeFunction(const Platform& platform, const isa::reg::Program& program) {
  const RegisterTiming& timing = platform.vf;
  const Loops loops(program);
  const std::vector<Instruction> instructions = Lower(platform, program, loops);
  const Schedule schedule = Run(timing, instructions);
  Schedule best = schedule.met_in_banks ? Run(timing, instructions, {.banks = false}) : schedule;
  // A greedy schedule can gain by a delay.
  if (best.cycles() > schedule.cycles()) best = schedule;
  FunctionTime time{
      .cycles = static_cast<double>(timing.start_cycles + schedule.cycles() + timing.drain_cycles),
      .bank_conflicts = static_cast<double>(schedule.cycles() - best.cycles()),
      .spare_ub_cycles =
          std::max(static_cast<double>(best.cycles()) - UbCycles(timing, instructions), 0.0),
      .instructions = instructions.size(),
      .loops = FindBounds(timing, program, loops, instructions, schedule, best)};
  CountElements(program, time);
  return time;
}

const FunctionTime& FunctionTimer::Time(const isa::reg::Program& program) {
  return TimeOfShape(program, ShapeOf(platform_.ub_banks, program));
}

const FunctionTime& FunctionTimer::Time(const isa::reg::Program& program, uint64_t number) {
  auto& [known, shape] = shapes_[number % shapes_.size()];
  if (std::exchange(known, number) != number) shape = ShapeOf(platform_.ub_banks, program);
  return TimeOfShape(program, shape);
}

const FunctionTime& FunctionTimer::TimeOfShape(const isa::reg::Program& program, uint64_t shape) {
  if (const auto known = times_.find(shape); known != times_.end()) return known->second;
  if (times_.size() == kMostShapes) times_.clear();
  FunctionTime& time = times_[shape] = TimeFunction(platform_, program);
  time.shape = shape;
  return time;
}

}  // namespace aicsim::models::vf
