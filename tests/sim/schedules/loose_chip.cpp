#include "tests/sim/schedules/loose_chip.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <random>
#include <utility>

namespace aicsim::test {
namespace {

constexpr int kPipes = 3;

// A thing that happens once all that it `needs` has. Its delay is drawn for each run.
struct Moment {
  std::vector<size_t> needs = {};
  std::function<void()> effect = {};
  int agent = 0;  // The moments of one agent tend to be slow together.
};

struct Slot {
  uint32_t value = 0;
  uint32_t writer = 0;
};

class LooseChip {
 public:
  LooseChip(const Job& job, uint32_t seed) : random_(seed) {
    for (int slot = 0; slot < kGmSlots; ++slot)
      gm_[slot].value = job.inputs[slot].value_or(random_());
    std::array<std::vector<size_t>, 2> stream_ends;
    for (const Job::Launch& launch : job.launches) {
      std::vector<size_t> needs = stream_ends[launch.stream];
      if (launch.follows_event)
        std::ranges::copy(stream_ends[1 - launch.stream], std::back_inserter(needs));
      stream_ends[launch.stream] = {AddLaunch(launch.script, Add({needs, {}, ++agents_}))};
    }
  }

  LooseRun Run() {
    std::vector<double> paces(agents_ + 1);
    for (double& pace : paces) pace = std::exp2(random_() % 16);
    // Moments were added after all that they need.
    std::vector<std::pair<double, size_t>> times;
    for (const Moment& moment : moments_) {
      double time = 0;
      for (const size_t need : moment.needs) time = std::max(time, times[need].first);
      const double delay = random_() % 16 == 0 ? std::exp2(random_() % 24) : paces[moment.agent];
      times.emplace_back(time + (moment.agent == 0 ? 0 : delay), times.size());
    }
    std::ranges::sort(times);
    for (const auto& [time, index] : times) {
      if (moments_[index].effect) moments_[index].effect();
    }
    std::ranges::transform(gm_, run_.gm.begin(), &Slot::value);
    return run_;
  }

 private:
  struct Pipe {
    size_t free;                 // Its next entry starts after this.
    std::vector<size_t> flying;  // Started, and not known to have landed.
    int agent;
  };
  struct Core {
    size_t scalar;
    std::array<Pipe, kPipes> pipes;
    std::array<Slot, kUbSlots>* ub;
  };

  size_t Add(Moment moment) {
    moments_.push_back(std::move(moment));
    return moments_.size() - 1;
  }

  size_t Landed(Core& core, int unit) {
    Pipe& pipe = core.pipes[unit];
    std::vector<size_t> needs = pipe.flying;
    needs.insert(needs.end(), {pipe.free, core.scalar});
    pipe.flying = {Add({needs})};
    return pipe.flying[0];
  }

  void Drain(Core& core) {
    core.scalar = Add({{Landed(core, 0), Landed(core, 1), Landed(core, 2)}});
  }

  // It starts in order, and then reads and writes whenever it likes. It adds up its sources.
  void Instruct(Core& core, Unit unit, Slot* target, std::array<const Slot*, 2> sources,
                uint32_t constant = 0) {
    Pipe& pipe = core.pipes[static_cast<int>(unit)];
    Slot* result = &results_.emplace_back(Slot{constant, static_cast<uint32_t>(moments_.size())});
    const uint64_t weight = std::hash<double>()(result->writer);
    const auto read = [=, this] {
      for (const Slot* source : sources) {
        if (source == nullptr) continue;
        result->value += source->value;
        run_.order += weight * source->writer;
      }
    };
    const auto write = [=, this] {
      run_.order += ~weight * std::exchange(*target, *result).writer;
    };
    pipe.free = Add({{pipe.free, core.scalar}, {}, pipe.agent});
    const size_t has_read = Add({{pipe.free}, read, pipe.agent + 1});
    // The vector unit is one pipeline, so only its writes can lag.
    if (unit == Unit::kVector) pipe.free = has_read;
    pipe.flying.push_back(Add({{has_read}, write, pipe.agent + 2}));
  }

  void Perform(Core& core, const Step& step, Slot* gm, uint32_t factor) {
    Slot* ub = core.ub->data();
    if (step.action == Action::kLoad) Instruct(core, Unit::kLoad, ub + step.a, {gm});
    if (step.action == Action::kStore) Instruct(core, Unit::kStore, gm, {ub + step.a});
    if (step.action == Action::kFill)
      Instruct(core, Unit::kVector, ub + step.a, {}, step.value * factor);
    if (step.action == Action::kAdd)
      Instruct(core, Unit::kVector, ub + step.a, {ub + step.b, ub + step.c});
    if (step.action == Action::kDrain) Drain(core);
    if (step.action == Action::kFlag) {
      size_t& waiter = step.b == kPipes ? core.scalar : core.pipes[step.b].free;
      waiter = Add({{waiter, Landed(core, step.a)}});
    }
  }

  // Returns its end.
  size_t AddLaunch(const Script& script, size_t begin) {
    std::vector<Core> cores(script.blocks);
    for (Core& core : cores) {
      core.scalar = Add({{begin}, {}, ++agents_});
      for (Pipe& pipe : core.pipes) pipe = {begin, {}, (agents_ += 3) - 2};
      core.ub = &ubs_.emplace_back();
      for (Slot& slot : *core.ub) slot.value = random_();
    }
    for (uint32_t turn = 0; turn < script.turns; ++turn) {
      for (uint32_t i = turn == 0 ? 0 : script.loop_begin; i < script.length; ++i) {
        const Step& step = script.steps[i];
        std::vector<size_t> arrivals;
        for (uint32_t block = 0; Core & core : cores) {
          Slot* gm = &gm_[step.b * kMostBlocks + (block + step.c) % script.blocks];
          Perform(core, step, gm, 1 + block++ + 7 * turn);
          if (step.action == Action::kMeet)
            arrivals.push_back(Landed(core, static_cast<int>(Unit::kStore)));
          if (step.action == Action::kMeetInGm) arrivals.push_back(core.scalar);
        }
        if (arrivals.empty()) continue;
        const size_t met = Add({arrivals});
        for (Core& core : cores) core.scalar = met;
      }
    }
    std::vector<size_t> ends;
    for (Core& core : cores) {
      Drain(core);
      ends.push_back(core.scalar);
    }
    return Add({ends});
  }

  std::mt19937 random_;
  LooseRun run_;
  std::vector<Moment> moments_;
  std::array<Slot, kGmSlots> gm_;
  std::deque<Slot> results_;
  std::deque<std::array<Slot, kUbSlots>> ubs_;
  int agents_ = 0;
};

}  // namespace

LooseRun RunLoosely(const Job& job, uint32_t seed) { return LooseChip(job, seed).Run(); }

}  // namespace aicsim::test
