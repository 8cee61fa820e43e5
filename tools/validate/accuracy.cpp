#include "tools/validate/accuracy.h"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "isa/errors.h"
#include "sim/io/platform_file.h"
#include "tools/validate/family.h"

namespace aicsim::validate {
namespace {

constexpr double kShortMicroseconds = 30;

bool IsEmptyKernel(const Result& result) { return result.entry.family == "launch"; }
bool IsKnown(const Result& result) { return result.entry.scored && !IsEmptyKernel(result); }

struct Group {
  const char* name;
  bool (*holds)(const Result&);
  bool of_first_launches = false;
};

constexpr Group kSetAside{"set aside", [](const Result& r) { return r.entry.set_aside; }};
constexpr Group kGroups[] = {
    kSetAside,
    {"known parameters", IsKnown},
    {"under 30 us",
     [](const Result& r) { return IsKnown(r) && r.headline().measured < kShortMicroseconds; }},
    {"first launches", IsKnown, true},
    {"first launches, set aside", kSetAside.holds, true},
    {"empty kernels", IsEmptyKernel},
    {"assumed parameters", [](const Result& r) { return !r.entry.scored && !IsEmptyKernel(r); }},
};

void Add(Errors& errors, const Result& result, const Comparison& figure) {
  const double error = std::abs(figure.error());
  errors.mean += (error - errors.mean) / ++errors.cases;
  if (error >= errors.worst) {
    errors.worst = error;
    errors.worst_case = result.entry.id;
  }
}

void AddWithPipes(Errors& errors, const Result& result) {
  Add(errors, result, result.headline());
  for (const Comparison& pipe : result.figures) {
    if (!result.IsScoredPipe(pipe)) continue;
    errors.pipe_mean += (std::abs(pipe.error()) - errors.pipe_mean) / ++errors.pipes;
  }
}

using ErrorsByName = std::map<std::pair<int64_t, std::string>, Errors>;

Errors& Entry(ErrorsByName& table, int64_t architecture, const std::string& name) {
  return table.try_emplace({architecture, name}, Errors{name, architecture}).first->second;
}

std::vector<Errors> Listed(const ErrorsByName& table) {
  std::vector<Errors> list;
  for (const auto& entry : table) list.push_back(entry.second);
  return list;
}

std::vector<Errors> Groups(const std::vector<Result>& results) {
  std::vector<Errors> groups;
  const auto add = [&](const Group& group, int64_t architecture) {
    Errors errors{group.name, architecture};
    for (const Result& result : results) {
      if ((architecture != 0 && result.architecture != architecture) || !group.holds(result))
        continue;
      if (!group.of_first_launches) {
        AddWithPipes(errors, result);
      } else if (const Comparison* first = result.first_launch()) {
        Add(errors, result, *first);
      }
    }
    if (errors.cases > 0) groups.push_back(std::move(errors));
  };
  add(kSetAside, 0);
  std::set<int64_t> architectures;
  for (const Result& result : results) architectures.insert(result.architecture);
  for (const int64_t architecture : architectures) {
    for (const Group& group : kGroups) add(group, architecture);
  }
  return groups;
}

std::vector<Pair> RankedPairs(const std::vector<Result>& results) {
  std::map<std::pair<std::string, std::string>, std::vector<const Result*>> problems;
  for (const Result& result : results) {
    if (result.entry.problem.empty()) continue;
    problems[{result.entry.platform, result.entry.problem}].push_back(&result);
  }
  std::vector<Pair> pairs;
  for (const auto& [problem, rivals] : problems) {
    for (const Result* faster : rivals) {
      for (const Result* slower : rivals) {
        const Comparison& fast = faster->headline();
        const Comparison& slow = slower->headline();
        if (fast.figure == slow.figure && slow.measured > fast.measured * (1 + kRankedDifference)) {
          pairs.push_back({faster->entry.id, slower->entry.id, fast.simulated < slow.simulated});
        }
      }
    }
  }
  return pairs;
}

}  // namespace

bool Result::IsScoredPipe(const Comparison& pipe) const {
  return pipe.figure->kind == Figure::Kind::kPipe &&
         pipe.measured >= kLeastPipeShare * headline().measured;
}

const Comparison* Result::first_launch() const {
  if (figures.back().figure->kind == Figure::Kind::kFirstLaunch) return &figures.back();
  return entry.condition == Condition::kCold ? &headline() : nullptr;
}

Result Simulate(const Case& entry, const std::string& platform,
                const std::vector<std::string>& overrides) {
  const std::string where = fmt::format("{}: case {}: ", entry.place, entry.id);
  try {
    std::vector<std::string> keys;
    for (const auto& [key, value] : entry.platform_keys)
      keys.push_back(fmt::format("{}={}", key, value));
    keys.insert(keys.end(), overrides.begin(), overrides.end());
    const models::Platform card =
        sim::LoadPlatform(platform.empty() ? entry.platform : platform, keys);
    std::map<Condition, sim::LaunchProfile> launches;
    Result result{entry, card.architecture};
    for (const auto& [figure, measured] : entry.measured) {
      const Condition condition =
          figure->kind == Figure::Kind::kFirstLaunch ? Condition::kCold : entry.condition;
      if (!launches.contains(condition)) launches[condition] = Bench(entry, condition, card).Run();
      result.figures.push_back(
          {figure, measured, entry.scale * figure->Microseconds(launches[condition], card)});
    }
    return result;
  } catch (const InputError& error) {
    throw InputError(where + error.what());
  } catch (const KernelFault& fault) {
    // The kernels are ours, so it is the parameters that do not fit the chip.
    throw InputError(where + "with these params the kernel faults: " + fault.what());
  }
}

Accuracy Summarize(std::vector<Result> results, std::vector<Case> left_out) {
  ErrorsByName pipes;
  ErrorsByName architectures;
  ErrorsByName families;
  for (const Result& result : results) {
    const int64_t architecture = result.architecture;
    AddWithPipes(
        Entry(families, architecture, fmt::format("{} {}", architecture, result.entry.family)),
        result);
    if (!result.entry.scored) continue;
    AddWithPipes(Entry(architectures, architecture, std::to_string(architecture)), result);
    for (const Comparison& pipe : result.figures) {
      if (result.IsScoredPipe(pipe))
        Add(Entry(pipes, architecture, pipe.figure->name), result, pipe);
    }
  }
  std::vector<Errors> groups = Groups(results);
  std::vector<Pair> pairs = RankedPairs(results);
  return {std::move(results),    std::move(left_out), std::move(groups), Listed(pipes),
          Listed(architectures), Listed(families),    std::move(pairs)};
}

}  // namespace aicsim::validate
