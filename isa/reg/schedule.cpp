#include "isa/reg/schedule.h"

#include <utility>

#include "isa/arithmetic.h"
#include "isa/reg/compute.h"
#include "isa/reg/ub_access.h"

namespace aicsim::isa::reg {
namespace {

using Task = Schedule::Task;

constexpr uint32_t kLongestRound = 512;
constexpr uint32_t kNever = UINT32_MAX;

uint32_t BytesOf(RegisterKind kind) {
  return kind == RegisterKind::kMask ? kMaskBytes : kRegisterBytes;
}

// Turns the rounds of loops into tasks, a column of steps each.
class LoopFinder {
 public:
  LoopFinder(const Program& program, const KnownMasks& masks, uint64_t ub_bytes)
      : steps_(program.steps()),
        masks_(masks),
        ub_bytes_(ub_bytes),
        periods_(steps_.size()),
        refused_(program.calls().size()) {
    std::vector<uint32_t> next(program.calls().size(), 0);
    for (auto index = static_cast<uint32_t>(steps_.size()); index-- > 0;) {
      const uint32_t later = std::exchange(next[steps_[index].call], index);
      if (later != 0 && later - index <= kLongestRound) periods_[index] = later - index;
    }
  }

  std::vector<Task> Find() {
    std::vector<Task> tasks;
    for (uint32_t first = 0; first < steps_.size();) {
      const uint32_t rounds = CountRounds(first);
      const uint32_t period = rounds == 1 ? 1 : periods_[first];
      for (uint32_t index = first; index < first + period; ++index) {
        if (!IsConstant(index) && steps_[index].opcode != Opcode::kBarrier)
          tasks.push_back({index, period, rounds});
      }
      first += period * rounds;
    }
    return tasks;
  }

 private:
  struct Reach {
    ByteRange bytes;
    bool writes;
  };

  bool IsConstant(uint32_t index) const {
    return steps_[index].is_given || masks_.IsKnown(ResultOf(index));
  }

  uint32_t CountRounds(uint32_t first) {
    const uint32_t period = periods_[first];
    uint32_t& refused = refused_[steps_[first].call];
    if (period == 0 || period == refused) return 1;
    uint32_t rounds = 0;
    for (; rounds < Schedule::kMostRounds && Repeats(first, period, rounds); ++rounds) {
      if (FollowsOnlyEarlierColumns(first, period, rounds) && KeepsUbOrder(first, period, rounds))
        continue;
      if (rounds == 1) refused = period;
      break;
    }
    return std::max(rounds, 1U);
  }

  bool Repeats(uint32_t first, uint32_t period, uint32_t round) const {
    const size_t start = first + size_t{round} * period;
    if (start + period > steps_.size()) return false;
    for (uint32_t column = 0; column < period; ++column) {
      if (steps_[first + column].call != steps_[start + column].call ||
          IsConstant(first + column) != IsConstant(start + column))
        return false;
    }
    return true;
  }

  bool FollowsOnlyEarlierColumns(uint32_t first, uint32_t period, uint32_t round) const {
    const uint32_t start = first + round * period;
    for (uint32_t column = 0; column < period; ++column) {
      for (Slot slot = 0; slot < kSlots; ++slot) {
        const uint32_t source = StepOf(steps_[start + column].operand(slot));
        if (source >= first && source < start && !IsConstant(source) &&
            (source - first) % period > column)
          return false;
      }
    }
    return true;
  }

  // An access of this round will run before those of later columns in earlier rounds.
  bool KeepsUbOrder(uint32_t first, uint32_t period, uint32_t round) {
    now_.clear();
    for (const Step& step : steps_.subspan(first + round * period, period)) {
      if (step.Has(kUsesAr) || IsAnyOf(step.opcode, Opcode::kClearAr, Opcode::kStoreAr)) {
        now_.push_back({{0, ub_bytes_}, true});
      } else if (ReadsUb(step.opcode) || WritesUb(step.opcode)) {
        now_.push_back({BoundOf(step, ub_bytes_), WritesUb(step.opcode)});
      }
    }
    if (round == 0) earlier_ = now_;
    for (size_t i = 0; round != 0 && i < now_.size(); ++i) {
      for (size_t later = i + 1; later < now_.size(); ++later) {
        if ((now_[i].writes || now_[later].writes) &&
            !Intersect(now_[i].bytes, earlier_[later].bytes).empty())
          return false;
      }
      ByteRange& hull = earlier_[i].bytes;
      hull = {std::min(hull.begin, now_[i].bytes.begin), std::max(hull.end, now_[i].bytes.end)};
    }
    return true;
  }

  std::span<const Step> steps_;
  const KnownMasks& masks_;
  uint64_t ub_bytes_;
  std::vector<uint32_t> periods_;  // By step: how far on its call comes again.
  std::vector<uint32_t> refused_;  // By call: a period whose rounds depend on each other.
  std::vector<Reach> now_;         // By access of a round.
  std::vector<Reach> earlier_;
};

// Whether leaving the mask out changes nothing.
bool LetsEveryLaneThrough(const Step& step, const ByteSet& mask) {
  if (mask.full()) return true;
  if (step.opcode == Opcode::kMaskLogic) return false;
  return mask.Active(std::min(Bytes(step.type), Bytes(step.source_type))).full();
}

}  // namespace

Schedule::Schedule(const Program& program, const KnownMasks& masks, const UsedBytes& used,
                   uint64_t ub_bytes, bool keeps_all)
    : tasks_(LoopFinder(program, masks, ub_bytes).Find()),
      places_(2 * program.steps().size(), kZeros),
      operands_(program.steps().size()) {
  PlaceConstants(program, masks);
  PlaceResults(program, keeps_all);
  PlaceOperands(program, masks, used);
  for (Task& task : tasks_) JoinOperands(program, task);
}

void Schedule::PlaceConstants(const Program& program, const KnownMasks& masks) {
  for (const ByteSet& mask : masks.distinct())
    constants_.insert(constants_.end(), mask.data(), mask.data() + kMaskBytes);
  const auto given = static_cast<uint32_t>(kConstants + constants_.size());
  for (const RegisterBytes& bytes : program.given())
    constants_.insert(constants_.end(), bytes.begin(), bytes.end());
  for (Result result = 0; result < places_.size(); ++result) {
    const Step& step = program.steps()[StepOf(result)];
    if (masks.IsKnown(result)) {
      places_[result] = kConstants + masks.NumberOf(result) * kMaskBytes;
    } else if (step.is_given) {
      places_[result] = given + step.scalar * kRegisterBytes;
    }
  }
  file_bytes_ = RoundUp(kConstants + constants_.size(), kRegisterBytes);
}

void Schedule::PlaceResults(const Program& program, bool keeps_all) {
  std::vector<uint32_t> task_of(program.steps().size(), kNever);
  std::vector<uint32_t> last_reader(tasks_.size());
  for (uint32_t number = 0; const Task& task : tasks_) {
    last_reader[number] = number;
    for (uint32_t round = 0; round < task.rounds; ++round) {
      task_of[task.StepIn(round)] = number;
      for (Slot slot = 0; slot < kSlots; ++slot) {
        const Result operand = program.steps()[task.StepIn(round)].operand(slot);
        if (operand != kNoResult && task_of[StepOf(operand)] != kNever)
          last_reader[task_of[StepOf(operand)]] = number;
      }
    }
    ++number;
  }

  struct Run {
    uint32_t place;
    uint32_t size;  // It holds 2^size registers.
    uint32_t next;  // That ends with the same task.
  };
  std::vector<Run> runs;
  std::vector<uint32_t> ending(tasks_.size(), kNever);
  std::vector<uint32_t> free[std::bit_width(kMostRounds)];
  for (uint32_t number = 0; const Task& task : tasks_) {
    const uint32_t size = std::bit_width(task.rounds - 1);
    for (uint32_t which = 0; which < 2; ++which) {
      const RegisterKind kind = KindOfResult(program.steps()[task.first], which);
      if (kind == RegisterKind::kNone) continue;
      if (free[size].empty())
        free[size].push_back(std::exchange(file_bytes_, file_bytes_ + (kRegisterBytes << size)));
      const uint32_t place = free[size].back();
      free[size].pop_back();
      for (uint32_t round = 0; round < task.rounds; ++round)
        places_[ResultOf(task.StepIn(round), which)] = place + round * BytesOf(kind);
      runs.push_back({place, size, std::exchange(ending[last_reader[number]], runs.size())});
    }
    for (uint32_t run = ending[number++]; run != kNever && !keeps_all; run = runs[run].next)
      free[runs[run].size].push_back(runs[run].place);
  }
}

void Schedule::PlaceOperands(const Program& program, const KnownMasks& masks,
                             const UsedBytes& used) {
  for (uint32_t index = 0; const Step& step : program.steps()) {
    for (Slot slot = 0; slot < kSlots; ++slot) {
      const bool is_unset = (used.UnsetSlots(index) >> slot & 1) != 0;
      const Result operand = step.operand(slot);
      operands_[index][slot] = operand != kNoResult ? places_[operand] : is_unset ? kUnset : kZeros;
    }
    if (masks.IsKnown(step.mask) && LetsEveryLaneThrough(step, masks.BitsOf(step.mask)))
      operands_[index][kMaskSlot] = kEveryLane;
    ++index;
  }
}

void Schedule::JoinOperands(const Program& program, Task& task) const {
  const Step& first = program.steps()[task.first];
  if (task.rounds == 1 || !IsComputed(first.opcode) || first.Has(kUsesAr)) return;
  const bool takes_argument = TakesArgument(first);
  for (Slot slot = 0; slot < kSlots; ++slot) {
    const uint32_t start = task.operands[slot] = PlaceOf(task.first, slot);
    const uint32_t bytes = BytesOf(slot < kMaskSlot    ? KindOfSource(first, slot)
                                   : slot == kMaskSlot ? RegisterKind::kMask
                                                       : KindOfResult(first, 0));
    const uint32_t pitch = start == kZeros || start == kEveryLane ? 0 : bytes;
    for (uint32_t round = 1; round < task.rounds; ++round) {
      const Step& step = program.steps()[task.StepIn(round)];
      const uint32_t source = StepOf(step.operand(slot));
      const bool is_own = source >= task.first && source < task.StepIn(round) &&
                          (source - task.first) % task.period == 0;
      if (is_own || (step.scalar != first.scalar && !takes_argument) || step.count != first.count)
        return;
      if (PlaceOf(task.StepIn(round), slot) != start + round * pitch) task.gathered[slot] = bytes;
    }
  }
  task.at_once = true;
}

}  // namespace aicsim::isa::reg
