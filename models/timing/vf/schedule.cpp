#include "models/timing/vf/schedule.h"

#include <string_view>
#include <unordered_map>
#include <utility>

#include "models/timing/vf/pipeline.h"

namespace aicsim::models::vf {
namespace {

constexpr size_t kMostStates = 4096;

using State = std::vector<int32_t>;

struct StateHash {
  size_t operator()(const State& state) const {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(state.data()), state.size() * sizeof(int32_t)});
  }
};

class Scheduler {
 public:
  Scheduler(const RegisterTiming& timing, std::span<const Instruction> instructions, bool banks)
      : instructions_(instructions), pipeline_(timing, banks) {
    retired_.reserve(instructions.size());
  }

  Schedule Run(bool leaps) {
    for (size_t looked_at = 0; retired_.size() < instructions_.size();) {
      if (leaps && next() != looked_at && next() < instructions_.size() &&
          instructions_[next()].Has(Instruction::kStartsTurn)) {
        TryLeap();
        looked_at = next();
      }
      pipeline_.Cycle(instructions_.subspan(next()));
      retired_.resize(pipeline_.retired() + leapt_.instructions, now());
    }
    return {std::move(retired_), pipeline_.now(), pipeline_.met_in_banks()};
  }

 private:
  struct Progress {
    size_t instructions = 0;
    int64_t cycles = 0;
  };

  size_t next() const { return pipeline_.dispatched() + leapt_.instructions; }
  int64_t now() const { return pipeline_.now() + leapt_.cycles; }

  // A state that has come back comes back again, for as long as the instructions repeat.
  void TryLeap() {
    if (seen_.size() == kMostStates) seen_.clear();
    pipeline_.WriteState(state_);
    const auto [seen, is_new] = seen_.try_emplace(state_, Progress{next(), now()});
    if (is_new) return;
    const Progress period{next() - seen->second.instructions, now() - seen->second.cycles};

    // From the oldest in flight. Dispatch also looks at the one after the last that it takes.
    size_t end = period.instructions == last_period_ ? std::max(last_end_, retired_.size())
                                                     : retired_.size();
    while (end < instructions_.size() &&
           instructions_[end] == instructions_[end - period.instructions])
      ++end;
    last_period_ = period.instructions;
    last_end_ = end;
    const size_t periods = end > next() ? (end - 1 - next()) / period.instructions : 0;
    for (size_t i = 0; i < periods * period.instructions; ++i)
      retired_.push_back(retired_[retired_.size() - period.instructions] + period.cycles);
    leapt_.instructions += periods * period.instructions;
    leapt_.cycles += static_cast<int64_t>(periods) * period.cycles;
    seen->second = {next(), now()};
  }

  std::span<const Instruction> instructions_;
  Pipeline pipeline_;  // It knows nothing of the leaps.
  Progress leapt_;
  std::vector<int64_t> retired_;
  State state_;
  std::unordered_map<State, Progress, StateHash> seen_;
  // Where the latest comparison ended, so that no stretch is compared twice.
  size_t last_period_ = 0;
  size_t last_end_ = 0;
};

}  // namespace

Schedule Run(const RegisterTiming& timing, std::span<const Instruction> instructions,
             ScheduleOptions options) {
  return Scheduler(timing, instructions, options.banks).Run(options.leaps);
}

}  // namespace aicsim::models::vf
