#include "models/timing/vf/loops.h"

#include <algorithm>

#include "models/timing/vf/instruction.h"

namespace aicsim::models::vf {
namespace {

constexpr uint16_t kUnseen = UINT16_MAX;
// One API call may record a step several times, but not this often.
constexpr size_t kLeastRepeats = 8;

}  // namespace

Loops::Loops(const isa::reg::Program& program)
    : place_of_call(program.calls().size(), kUnseen), flags(program.steps().size()) {
  const std::span<const isa::reg::Step> steps = program.steps();
  std::vector<std::vector<Loop>> by_first;
  for (size_t i = 0, repeats = 0; i < steps.size(); ++i) {
    uint16_t& place = place_of_call[steps[i].call];
    if (place == kUnseen) {
      place = static_cast<uint16_t>(call_of_place.size());
      call_of_place.push_back(steps[i].call);
      by_first.emplace_back();
      repeats = 0;
      continue;
    }
    const uint16_t before = place_of_call[steps[i - 1].call];
    repeats = place == before ? repeats + 1 : 0;
    if (place > before) continue;
    const bool is_one_call = program.CallOf(steps[i]).site == program.CallOf(steps[i - 1]).site;
    if (is_one_call && repeats < kLeastRepeats) continue;
    auto loop = std::ranges::find(by_first[place], before, &Loop::last);
    if (loop == by_first[place].end()) loop = by_first[place].insert(loop, {place, before});
    const size_t turns = repeats == kLeastRepeats ? repeats : 1;
    loop->turns += turns;
    std::fill_n(&flags[i + 1 - turns], turns, Instruction::kStartsTurn);
  }

  for (size_t i = 0; i < steps.size(); ++i) {
    for (Loop& loop : by_first[place_of_call[steps[i].call]]) {
      if (i > 0 && loop.Holds(place_of_call[steps[i - 1].call])) continue;
      ++loop.entries;
      ++loop.turns;
      flags[i] |= Instruction::kStartsLoop;
    }
  }
  for (const std::vector<Loop>& some : by_first)
    loops.insert(loops.end(), some.begin(), some.end());
  std::ranges::sort(loops, {},
                    [](const Loop& loop) { return std::pair(loop.last - loop.first, loop.first); });
}

}  // namespace aicsim::models::vf
