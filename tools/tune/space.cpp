#include "tools/tune/space.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <set>

#include "isa/errors.h"
#include "kernels/gemm/host/constraints.h"
#include "sim/io/user_text.h"
#include "tools/tune/lower_bound.h"

namespace aicsim::tune {
namespace {

namespace matmul = builtin::matmul;
using gemm::Shape;
using gemm::Template;

constexpr uint32_t kLargestExtent = 512;

Keys With(Keys keys, const std::string& key) {
  keys.push_back(key);
  return keys;
}

// Powers of two, which keep rows aligned, and the smallest extent for each number of tiles, which
// shares the work out most evenly.
std::vector<uint32_t> Extents(uint32_t total, uint32_t unit, bool powers_only) {
  std::vector<uint32_t> extents;
  for (uint32_t extent = unit; extent <= kLargestExtent; extent += unit) {
    const bool power = std::has_single_bit(extent) && (extent == unit || extent / 2 < total);
    const bool even = extent > unit && CeilDiv(total, extent) < CeilDiv(total, extent - unit);
    if (power || (even && !powers_only)) extents.push_back(extent);
  }
  return extents;
}

// A template that has nothing to pad, or to split, is at best a simpler one under another name.
bool IsIdle(const matmul::Tiling& tiling) {
  const gemm::Options& options = tiling.plan.options;
  const bool pads = tiling.name == Template::kPadding || tiling.name == Template::kOptimized ||
                    tiling.name == Template::kPaddingSplitK;
  return (pads && !tiling.plan.has_prologue()) ||
         (options.tiling == gemm::Tiling::kMultiCoreSplitK && options.splitk == 1);
}

class SpaceBuilder {
 public:
  SpaceBuilder(const Keys& given, const models::Platform& platform)
      : platform_(platform), given_(keys_, given) {
    sim::Session session(platform, {.device = {.timing_only = true, .threads = 1}, .quiet = true});
    const builtin::Request request{given};
    builtin::Run run(keys_, request, session);
    space_.problem = matmul::ReadProblem(run);
    space_.baseline = matmul::Describe(space_.problem);
    if (given_.Given("blocks")) space_.baseline.push_back("blocks=" + given_.Text("blocks"));
    // A key that is spelled "auto" is left to the search.
    for (const std::string& key : given) {
      if (sim::Lower(sim::ParseAssignment(key).value) != "auto") space_.given.push_back(key);
    }
    given_ = builtin::Arguments(keys_, space_.given);
  }

  Space Build() {
    std::vector<Keys> templates;
    if (given_.Given("template")) {
      templates.push_back(space_.given);
    } else {
      for (const std::string& name : matmul::TemplateNames()) {
        if (name != "auto") templates.push_back(With(space_.given, "template=" + name));
      }
    }
    for (const Keys& keys : templates) Try(keys, true);
    if (!given_.Given("l1") && !given_.Given("l0")) {
      for (const Keys& keys : templates) AddTiles(keys);
    }
    if (space_.candidates.empty()) throw InputError(first_refusal_);
    if (!given_.Given("swizzle")) {
      for (size_t i = 0, bases = space_.candidates.size(); i < bases; ++i) AddSwizzles(i);
    }
    return std::move(space_);
  }

 private:
  // False where the keys are refused.
  bool Try(const Keys& keys, bool is_default = false, std::optional<size_t> base = {}) {
    try {
      const matmul::Tiling tiling = matmul::ReadTiling(space_.problem, {keys_, keys}, platform_);
      const gemm::Options& options = tiling.plan.options;

      const std::string identity = sim::Join(
          With(matmul::Describe(options), std::to_string(isa::Index(options.tiling))), " ");
      if ((given_.Given("template") || !IsIdle(tiling)) && seen_.insert(identity).second) {
        space_.candidates.push_back({keys, tiling.name, options, LowerBound(tiling.plan, platform_),
                                     base.value_or(space_.candidates.size()), is_default});
      }
      return true;
    } catch (const InputError& error) {
      if (space_.refused++ == 0) first_refusal_ = error.what();
      return false;
    }
  }

  void AddTiles(const Keys& keys) {
    const gemm::Problem& problem = space_.problem;
    const auto name = static_cast<Template>(
        builtin::Arguments(keys_, keys).Choice("template", matmul::TemplateNames()));
    const bool single_core = name == Template::kSingleCoreSplitK;
    const Shape unit = TileUnit(problem);
    const uint64_t l0c_elements = platform_.memory_bytes[Index(isa::Memory::kL0c)] / sizeof(float);
    // Tiles that are far more than the cores need only read the operands more often.
    const uint64_t most_tiles =
        4 * std::max<uint64_t>(platform_.cube_cores,
                               uint64_t{problem.shape.m} * problem.shape.n / l0c_elements);
    for (const uint32_t m : Extents(problem.shape.m, unit.m, single_core)) {
      for (const uint32_t n : Extents(problem.shape.n, unit.n, single_core)) {
        const Shape counts = TileCounts(problem, {m, n, 1});
        const bool largest = m == kLargestExtent || n == kLargestExtent;
        if (uint64_t{counts.m} * counts.n > most_tiles && !largest) continue;
        if (!single_core && uint64_t{m} * n > l0c_elements) {
          ++space_.refused;
          continue;
        }
        AddDepths(keys, name, m, n);
      }
    }
  }

  // Rows of 512 bytes, and twice that where it fits; half that where neither does.
  void AddDepths(const Keys& keys, Template name, uint32_t m, uint32_t n) {
    const uint32_t k = space_.problem.shape.k;
    const uint32_t usual = space_.problem.InputsIn(512);
    const auto fits = [&](uint32_t depth) {
      return Try(With(keys, "l1=" + ToString(Shape{m, n, depth})));
    };
    if (name == Template::kSmall) {
      fits(RoundUp(k, TileUnit(space_.problem).k));
    } else if (!fits(usual)) {
      fits(usual / 2);
    } else if (k > usual) {
      fits(2 * usual);
    }
  }

  // The order of tiles matters once cores take several, and where it is not tied to a resident
  // operand.
  void AddSwizzles(size_t base) {
    const Candidate candidate = space_.candidates[base];
    const gemm::Options& options = candidate.options;
    const Shape counts = TileCounts(space_.problem, options.l1);
    if (options.resident != gemm::Resident::kNone || counts.m == 1 || counts.n == 1 ||
        uint64_t{counts.m} * counts.n * options.splitk <= options.blocks) {
      return;
    }
    for (const uint32_t direction : {0, 1}) {
      for (const uint32_t offset : {1, 3, 8}) {
        // A band as wide as C is the same as bands of one in the other direction, but for its
        // turns.
        if (offset >= (direction == 0 ? counts.m : counts.n)) break;
        Try(With(candidate.keys, fmt::format("swizzle={},{}", offset, direction)), false, base);
      }
    }
  }

  const models::Platform& platform_;
  const std::vector<builtin::Key>& keys_ = builtin::FindBuiltin("matmul").keys;
  builtin::Arguments given_;
  Space space_;
  std::set<std::string> seen_;
  std::string first_refusal_;
};

}  // namespace

Space MakeSpace(const Keys& given, const models::Platform& platform) {
  return SpaceBuilder(given, platform).Build();
}

}  // namespace aicsim::tune
