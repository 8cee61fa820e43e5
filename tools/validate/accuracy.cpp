#include "tools/validate/accuracy.h"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <utility>

#include "isa/errors.h"
#include "sim/io/platform_file.h"
#include "tools/validate/family.h"

namespace aicsim::validate {
namespace {

void Add(Errors& errors, const Result& result) {
  const double error = std::abs(result.headline().error());
  errors.mean += (error - errors.mean) / ++errors.cases;
  if (error >= errors.worst) {
    errors.worst = error;
    errors.worst_case = result.entry.id;
  }
  for (const Comparison& pipe : result.figures) {
    if (!result.IsScoredPipe(pipe)) continue;
    errors.pipe_mean += (std::abs(pipe.error()) - errors.pipe_mean) / ++errors.pipes;
  }
}

std::vector<Errors> Named(const std::map<std::string, Errors>& groups) {
  std::vector<Errors> named;
  for (const auto& [name, errors] : groups) {
    named.push_back(errors);
    named.back().name = name;
  }
  return named;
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

Result Simulate(const Case& entry, const std::string& platform,
                const std::vector<std::string>& overrides) {
  const std::string where = fmt::format("{}: case {}: ", entry.place, entry.id);
  try {
    Bench bench(entry, sim::LoadPlatform(platform.empty() ? entry.platform : platform, overrides));
    const sim::LaunchProfile launch = bench.Run();
    Result result{entry, bench.platform().architecture};
    for (const Measurement& measured : entry.measured) {
      result.figures.push_back(
          {measured.figure, measured.microseconds,
           entry.scale * measured.figure->Microseconds(launch, bench.platform())});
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
  std::map<std::string, Errors> architectures;
  std::map<std::string, Errors> families;
  for (const Result& result : results) {
    const std::string architecture = std::to_string(result.architecture);
    if (result.entry.scored) Add(architectures[architecture], result);
    Add(families[architecture + " " + result.entry.family], result);
  }
  std::vector<Pair> pairs = RankedPairs(results);
  return {std::move(results), std::move(left_out), Named(architectures), Named(families),
          std::move(pairs)};
}

}  // namespace aicsim::validate
