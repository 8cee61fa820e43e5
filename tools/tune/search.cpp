#include "tools/tune/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <tuple>

#include "isa/errors.h"
#include "sim/io/progress_line.h"
#include "sim/io/summary.h"
#include "sim/io/user_text.h"
#include "sim/runtime/worker_pool.h"

namespace aicsim::tune {
namespace {

using models::Cycles;

constexpr Cycles kUnmeasured = std::numeric_limits<Cycles>::infinity();
// Candidates are pruned between waves only, so the order in which workers finish changes nothing.
constexpr size_t kWave = 24;

std::string Simulate(const Keys& keys, const models::Platform& platform, models::Start start) {
  sim::Session session(
      platform,
      {.device = {.timing_only = true, .threads = 1, .check_hazards = false, .start = start},
       .quiet = true});
  RunBuiltin(builtin::FindBuiltin("matmul"), {keys}, session);
  if (session.exit_status() != sim::kExitFine)
    throw std::runtime_error(sim::FindingsText(session.device().findings().all()));
  return fmt::format("{}", session.device().launches().back().cycles);
}

class Searcher {
 public:
  Searcher(const Space& space, const models::Platform& platform, const SearchOptions& options)
      : space_(space),
        platform_(platform),
        options_(options),
        budget_(options.exhaustive ? space.candidates.size() : options.budget),
        pool_(options.workers),
        cycles_(space.candidates.size(), kUnmeasured) {}

  SearchResult Run() {
    Submit(space_.baseline, result_.baseline);
    // Tiles matter more than swizzles, so they get most of the budget: each template's default
    // first, then the lowest bounds. The swizzles of the fastest tiles follow.
    std::vector<size_t> bases;
    std::vector<size_t> swizzles;
    for (size_t i = 0; i < cycles_.size(); ++i) (At(i).base == i ? bases : swizzles).push_back(i);
    std::ranges::sort(bases, {},
                      [&](size_t i) { return std::tuple(!At(i).is_default, At(i).bound, i); });
    Measure(bases, budget_ - budget_ / 5);
    std::ranges::sort(swizzles, {},
                      [&](size_t i) { return std::tuple(cycles_[At(i).base], At(i).bound, i); });
    Measure(swizzles, budget_);
    Measure(bases, budget_);

    for (size_t i = 0; i < cycles_.size(); ++i) {
      if (cycles_[i] == kUnmeasured) ++(IsOpen(i) ? result_.untried : result_.pruned);
    }
    return std::move(result_);
  }

 private:
  const Candidate& At(size_t index) const { return space_.candidates[index]; }

  bool IsOpen(size_t index) const {
    return cycles_[index] == kUnmeasured &&
           (options_.exhaustive || result_.measured.size() < options_.keep ||
            At(index).bound <= result_.measured[options_.keep - 1].cycles);
  }

  void Measure(const std::vector<size_t>& order, size_t budget) {
    for (auto next = order.begin(); next != order.end() && result_.measured.size() < budget;) {
      size_t open = 0;
      for (size_t i = 0; i < cycles_.size(); ++i) open += IsOpen(i);
      expected_ = std::min(budget_, result_.measured.size() + open) + 1;

      std::vector<size_t> wave;
      const size_t room = std::min(kWave, budget - result_.measured.size());
      for (; next != order.end() && wave.size() < room; ++next) {
        if (IsOpen(*next)) wave.push_back(*next);
      }
      for (const size_t index : wave) Submit(At(index).keys, cycles_[index]);
      pool_.WaitForAll();
      for (const size_t index : wave) result_.measured.push_back({index, cycles_[index]});
      std::ranges::sort(result_.measured, {}, [](const Measurement& measurement) {
        return std::tuple(measurement.cycles, measurement.candidate);
      });
    }
  }

  void Submit(const Keys& keys, Cycles& cycles) {
    pool_.Submit([&] { return Simulate(keys, platform_, options_.start); },
                 [&](const sim::TaskResult& result) {
                   if (!result.ok) {
                     throw InputError(fmt::format("matmul {} did not run: {}", sim::Join(keys, " "),
                                                  result.text));
                   }
                   cycles = std::stod(result.text);
                   progress_.Show("tuning", ++finished_, expected_);
                 });
  }

  const Space& space_;
  const models::Platform& platform_;
  const SearchOptions& options_;
  size_t budget_;
  sim::WorkerPool pool_;
  sim::ProgressLine progress_;
  std::vector<Cycles> cycles_;
  SearchResult result_;
  size_t finished_ = 0;
  size_t expected_ = 1;
};

}  // namespace

SearchResult Search(const Space& space, const models::Platform& platform,
                    const SearchOptions& options) {
  return Searcher(space, platform, options).Run();
}

}  // namespace aicsim::tune
