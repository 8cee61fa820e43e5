#include "tools/tune/report.h"

#include <fmt/core.h>

#include <algorithm>

#include "kernels/gemm/host/constraints.h"
#include "sim/io/shell_command.h"
#include "sim/io/user_text.h"
#include "tools/tune/lower_bound.h"

namespace aicsim::tune {

std::string Ranking(const Space& space, const SearchResult& result, size_t keep,
                    const models::Platform& platform) {
  const Roofline roofline = RooflineOf(space.problem, platform);
  const models::Cycles floor = std::max(roofline.compute, roofline.memory);
  std::string text = fmt::format(
      "matmul {} on {}\n{} candidates fit and {} do not: {} simulated, {} ruled out by their lower "
      "bound",
      sim::Join(builtin::matmul::Describe(space.problem), " "), platform.name,
      space.candidates.size(), space.refused, result.measured.size(), result.pruned);
  if (result.untried > 0) text += fmt::format(", {} untried (raise --budget)", result.untried);
  text += fmt::format("\n\n{:8}  {:>10}  {:>8}  {:>11}  {:18}  {:13}  {:13}  {:7}  {}\n", "",
                      "time (us)", "speed-up", "of roofline", "template", "l1", "l0", "swizzle",
                      "splitk");
  const auto add = [&](const std::string& label, models::Cycles cycles, const std::string& rest) {
    text += fmt::format("{:8}  {:10.2f}  {:7.2f}x  {:10.1f}%  {}\n", label,
                        platform.Microseconds(cycles), result.baseline / cycles,
                        100 * floor / cycles, rest);
  };
  for (size_t rank = 0; rank < std::min(keep, result.measured.size()); ++rank) {
    const Candidate& candidate = space.candidates[result.measured[rank].candidate];
    const gemm::Options& options = candidate.options;
    add(std::to_string(rank + 1), result.measured[rank].cycles,
        fmt::format("{:18}  {:13}  {:13}  {:7}  {}",
                    builtin::matmul::TemplateNames()[isa::Index(candidate.name)],
                    ToString(options.l1), ToString(options.l0),
                    fmt::format("{},{}", options.swizzle.offset, options.swizzle.direction),
                    options.splitk));
  }
  add("baseline", result.baseline, "basic, with its default tiles");
  add("roofline", floor,
      roofline.compute >= roofline.memory ? "every cube core at its peak" : "A and B read once");
  return text;
}

std::string RunCommand(const Candidate& candidate, const sim::SessionOptions& options) {
  Keys words = {"aicsim", "run", "matmul"};
  words.insert(words.end(), candidate.keys.begin(), candidate.keys.end());
  words.insert(words.end(), {"--platform", options.platform});
  for (const std::string& setting : options.overrides)
    words.insert(words.end(), {"--set", setting});
  if (options.device.start != models::Start::kProfiled)
    words.insert(words.end(), {"--start", Name(options.device.start)});
  return sim::ShellCommand(words);
}

std::string CatlassDeclarations(const Candidate& candidate) {
  struct Example {
    const char* name;
    const char* scheduler;  // Null where its swizzle means something else than ours.
  };
  // In the order of gemm::Template.
  constexpr Example kExamples[] = {{"00_basic_matmul", "GemmIdentityBlockSwizzle"},
                                   {"04_padding_matmul", "GemmIdentityBlockSwizzle"},
                                   {"06_optimized_matmul", "GemmIdentityBlockSwizzle"},
                                   {"09_splitk_matmul", "SplitkGemmIdentityBlockSwizzle"},
                                   {"21_basic_matmul_preload_zN", "GemmIdentityBlockSwizzle"},
                                   {"22_padding_splitk_matmul", "SplitkGemmIdentityBlockSwizzle"},
                                   {"25_matmul_full_loadA", "GemmIdentityBlockSwizzleL1FullLoad"},
                                   {"31_small_matmul", "GemmIdentityBlockSwizzle"},
                                   {"34_single_core_splitk_matmul", nullptr}};
  const Example& example = kExamples[isa::Index(candidate.name)];
  const gemm::Options& options = candidate.options;
  std::string text = fmt::format(
      "// {}\n"
      "using L1TileShape = GemmShape<{}, {}, {}>;\n"
      "using L0TileShape = GemmShape<{}, {}, {}>;\n",
      example.name, options.l1.m, options.l1.n, options.l1.k, options.l0.m, options.l0.n,
      options.l0.k);
  if (example.scheduler) {
    text += fmt::format("using BlockScheduler = Gemm::Block::{}<{}, {}>;\n", example.scheduler,
                        options.swizzle.offset, options.swizzle.direction);
  }
  return text;
}

}  // namespace aicsim::tune
