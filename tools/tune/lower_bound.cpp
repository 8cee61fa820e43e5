#include "tools/tune/lower_bound.h"

#include <algorithm>
#include <optional>

#include "kernels/gemm/block/schedule.h"
#include "models/timing/cost_laws.h"
#include "models/timing/product_loads.h"

namespace aicsim::tune {
namespace {

using gemm::Task;
using models::Cycles;

// The busy time of one cube core's pipes over its tasks.
class CoreLoad {
 public:
  CoreLoad(const gemm::Plan& plan, const models::Platform& platform)
      : plan_(plan), platform_(platform) {}

  void Add(const Task& task) {
    // With ShuffleK the first L1 tile may be the short one at the end of K.
    const uint32_t k1 = plan_.options.l1.k;
    const uint32_t first_k =
        plan_.options.shuffle_k ? (task.size.k - 1) % k1 + 1 : std::min(task.size.k, k1);
    const Cycles loads = Loads(task);
    if (!last_) fill_ = loads * first_k / task.size.k;
    if (!last_ || last_->size != task.size) of_size_ = LoadsOfSize(task.size);
    last_ = task;
    total_.mte2 += loads;
    total_.mte1 += of_size_.mte1;
    total_.cube += of_size_.cube;
    total_.fixpipe += of_size_.fixpipe;
  }

  // Zero for a core without work.
  Cycles Total() const {
    return std::max({total_.mte2, total_.mte1, fill_ + std::max(total_.cube, total_.fixpipe)});
  }
  double read_bytes() const { return read_bytes_; }

 private:
  // Most tiles are like the one before.
  struct TimedTile {
    models::OperandTile tile;
    Cycles cycles = 0;
  };

  // What does not depend on where the task lies.
  models::PipeLoads LoadsOfSize(const gemm::Shape& size) const {
    const gemm::Shape& l0 = plan_.options.l0;
    const auto products = [&](const gemm::Shape& shape) {
      return ProductLoads(platform_, plan_.problem.input, {shape.m, shape.n, shape.k},
                          {l0.m, l0.n, l0.k});
    };
    models::PipeLoads loads = products(size);
    loads.fixpipe = ResultLoad(platform_, Bytes(plan_.result.type), size.m, size.n, {});
    // With one L0C buffer, a store overlaps no more than the products before and after it.
    if (plan_.options.stages.l0c == 1)
      loads.cube += std::max(loads.fixpipe - 2 * products(l0).cube, 0.0);
    return loads;
  }

  Cycles Loads(const Task& task) {
    const bool same_k = last_ && last_->origin.k == task.origin.k;
    const bool holds_a = plan_.a.resident && same_k && last_->origin.m == task.origin.m;
    const bool holds_b = plan_.b.resident && same_k && last_->origin.n == task.origin.n;
    return (holds_a ? 0 : Load(plan_.a, last_a_, task, task.origin.m, task.size.m)) +
           (holds_b ? 0 : Load(plan_.b, last_b_, task, task.origin.n, task.size.n));
  }

  // The tile is taken to be as well aligned as it would be at K = 0.
  Cycles Load(const gemm::OperandPlan& operand, TimedTile& last, const Task& task, uint32_t x_begin,
              uint32_t x) {
    const gemm::Problem& problem = plan_.problem;
    read_bytes_ += static_cast<double>(problem.InputBytes(uint64_t{x} * task.size.k));
    const gemm::Layout& layout = operand.layout;
    models::TilePlace place;
    if (layout.format != gemm::Format::kNz && !plan_.options.row_copy &&
        layout.pitch <= UINT16_MAX) {
      const uint64_t offset =
          operand.transposed ? layout.Offset(0, x_begin) : layout.Offset(x_begin, 0);
      place = {problem.InputBytes(offset) % platform_.l2_policy.line_bytes,
               problem.InputBytes(layout.pitch)};
    }
    const models::OperandTile tile{x, task.size.k, plan_.options.l1.k, operand.transposed, place};
    if (tile != last.tile) last = {tile, OperandLoad(platform_, plan_.problem.input, tile)};
    return last.cycles;
  }

  const gemm::Plan& plan_;
  const models::Platform& platform_;
  std::optional<Task> last_;
  TimedTile last_a_;
  TimedTile last_b_;
  models::PipeLoads of_size_;  // For the last task's size.
  models::PipeLoads total_;
  Cycles fill_ = 0;  // Loads that no product can overlap.
  double read_bytes_ = 0;
};

// Where the inputs come from when a launch begins.
double InputRate(const models::Platform& platform) {
  return platform.l2_policy.warm_start ? platform.BytesPerCycle(platform.l2.read_gb_per_s)
                                       : PeakHbmRate(platform);
}

// The time for the vector cores to store this much.
Cycles VectorStores(double bytes, const gemm::Plan& plan, const models::Platform& platform) {
  return bytes / (2 * plan.options.blocks * platform.gm.ub_to_gm.bytes_per_cycle);
}

}  // namespace

Cycles LowerBound(const gemm::Plan& plan, const models::Platform& platform) {
  const gemm::Problem& problem = plan.problem;
  const double m = problem.shape.m;
  const double n = problem.shape.n;
  const auto type =
      plan.uses_vector_cores() ? models::KernelType::kMix1To2 : models::KernelType::kCube;
  const Cycles launch =
      BlockStart(platform, type, 0) + platform.FromNanoseconds(platform.tlb.walk_ns);
  const double padded_bytes =
      (m * plan.a.padded + n * plan.b.padded) * problem.shape.k * Bits(problem.input) / 8;
  const Cycles padded = launch + std::max(padded_bytes / InputRate(platform),
                                          VectorStores(padded_bytes, plan, platform));

  // Any cores give a bound, and the first ones have the most tasks.
  constexpr uint32_t kEnoughTasks = 256;
  const auto cores =
      static_cast<uint32_t>(std::min<int64_t>(plan.options.blocks, platform.cube_cores));
  Cycles end = launch + RooflineOf(problem, platform).memory;
  double read_bytes = 0;
  for (uint32_t core = 0, tasks = 0; core < cores && tasks < kEnoughTasks; ++core) {
    CoreLoad load(plan, platform);
    const auto add = [&](const Task& task) {
      load.Add(task);
      ++tasks;
    };
    if (!plan.options.reduced_scalar) {
      ForEachTask(plan, core, add);
    } else if (HasOnlyTask(plan, core)) {
      add(OnlyTask(plan, core));
    }
    if (load.Total() == 0) break;
    read_bytes += load.read_bytes();
    end = std::max(end, std::max(BlockStart(platform, type, core), padded) + load.Total());
  }
  end = std::max(end, padded + read_bytes / platform.BytesPerCycle(platform.l2.read_gb_per_s));
  if (plan.result.staged && !IsLocal(plan.options.write)) {
    end += VectorStores(m * n * static_cast<double>(Bytes(problem.output)), plan, platform);
  }
  return end + LaunchTail(platform, type, cores);
}

Roofline RooflineOf(const gemm::Problem& problem, const models::Platform& platform) {
  const double m = problem.shape.m;
  const double n = problem.shape.n;
  const double k = problem.shape.k;
  return {m * n * k /
              (PeakCubeRate(platform, problem.input) * static_cast<double>(platform.cube_cores)),
          (m + n) * k * Bits(problem.input) / 8 / InputRate(platform)};
}

}  // namespace aicsim::tune
