#include "tools/tune/lower_bound.h"

#include <algorithm>
#include <optional>

#include "kernels/gemm/block/schedule.h"
#include "models/timing/cost_laws.h"
#include "models/timing/gm_requests.h"

namespace aicsim::tune {
namespace {

using gemm::Task;
using models::Cycles;

// The busy time of one cube core's pipes over its tasks.
class CoreLoad {
 public:
  CoreLoad(const gemm::Plan& plan, const models::Platform& platform)
      : plan_(plan), platform_(platform), size_(plan.problem.input_bytes()) {}

  void Add(const Task& task) {
    const gemm::Shape& l0 = plan_.options.l0;
    // With ShuffleK the first L1 tile may be the short one at the end of K.
    const uint32_t k1 = plan_.options.l1.k;
    const uint32_t first_k =
        plan_.options.shuffle_k ? (task.size.k - 1) % k1 + 1 : std::min(task.size.k, k1);
    const Cycles loads = Loads(task);
    if (!last_) fill_ = loads * first_k / task.size.k;
    mte2_ += loads;
    last_ = task;

    const double m = RoundUp(task.size.m, gemm::kFractalRows);
    const double n = RoundUp(task.size.n, gemm::kFractalRows);
    const double depth_bytes = static_cast<double>(task.size.k) * size_;
    mte1_ += depth_bytes *
             (m * CeilDiv(task.size.n, l0.n) / platform_.on_chip.l1_to_l0a.bytes_per_cycle +
              n * CeilDiv(task.size.m, l0.m) / platform_.on_chip.l1_to_l0b.bytes_per_cycle);
    const Cycles per_k = m * n / PeakCubeRate(platform_, plan_.problem.input);
    cube_ += per_k * task.size.k + platform_.cube.instruction_cycles * CeilDiv(task.size.k, l0.k);

    const Cycles store =
        static_cast<double>(Bytes(plan_.result.type, uint64_t{task.size.m} * task.size.n)) /
        platform_.gm.l0c_to_gm.bytes_per_cycle;
    fixpipe_ += store;
    // With one L0C buffer, a store overlaps no more than the products before and after it.
    if (plan_.options.stages.l0c == 1) cube_ += std::max(store - 2 * full_product_, 0.0);
  }

  // Zero for a core without work.
  Cycles Total() const { return std::max({mte2_, mte1_, fill_ + std::max(cube_, fixpipe_)}); }
  double read_bytes() const { return read_bytes_; }

 private:
  Cycles Loads(const Task& task) {
    const bool same_k = last_ && last_->origin.k == task.origin.k;
    const bool holds_a = plan_.a.resident && same_k && last_->origin.m == task.origin.m;
    const bool holds_b = plan_.b.resident && same_k && last_->origin.n == task.origin.n;
    return (holds_a ? 0 : Load(plan_.a, task, task.origin.m, task.size.m)) +
           (holds_b ? 0 : Load(plan_.b, task, task.origin.n, task.size.n));
  }

  // The port's rate, or the requests in flight over the latency of L2. Every tile along K is
  // taken to be as well aligned as the first would be at K = 0.
  Cycles Load(const gemm::OperandPlan& operand, const Task& task, uint32_t x_begin, uint32_t x) {
    const models::GmPath& path = platform_.gm.gm_to_l1;
    const double bytes = static_cast<double>(x) * task.size.k * size_;
    read_bytes_ += bytes;
    double requests = bytes / static_cast<double>(platform_.l2_policy.line_bytes);
    if (operand.layout.format != gemm::Format::kNz && !plan_.options.row_copy &&
        operand.layout.pitch <= UINT16_MAX) {
      const uint32_t k = std::min(task.size.k, plan_.options.l1.k);
      const uint64_t offset = operand.transposed ? operand.layout.Offset(0, x_begin)
                                                 : operand.layout.Offset(x_begin, 0);
      const isa::Access tile{.at = {.address = offset * size_},
                             .bursts = {.length = uint64_t{operand.transposed ? x : k} * size_,
                                        .count = operand.transposed ? k : x,
                                        .stride = operand.layout.pitch * size_}};
      const uint32_t whole_tiles = task.size.k / k;
      const double each = CountRequests(platform_, tile, isa::TransferForm::kNd2Nz).actual;
      requests = std::max(requests, whole_tiles * each * platform_.gm.nd2nz.request_slots);
    }
    const Cycles latency = platform_.l2.latency_cycles + path.latency_cycles;
    return std::max(bytes / path.bytes_per_cycle,
                    requests * latency / static_cast<double>(path.requests_in_flight));
  }

  const gemm::Plan& plan_;
  const models::Platform& platform_;
  uint32_t size_;
  Cycles full_product_ = static_cast<double>(plan_.options.l0.m) * plan_.options.l0.n *
                         plan_.options.l0.k / PeakCubeRate(platform_, plan_.problem.input);
  std::optional<Task> last_;
  Cycles fill_ = 0;  // Loads that no product can overlap.
  Cycles mte2_ = 0;
  Cycles mte1_ = 0;
  Cycles cube_ = 0;
  Cycles fixpipe_ = 0;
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
      BlockStart(platform, type, 0) + platform.FromNanoseconds(platform.gm.first_access_ns);
  const double padded_bytes =
      (m * plan.a.padded + n * plan.b.padded) * problem.shape.k * problem.input_bytes();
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
          (m + n) * k * problem.input_bytes() / InputRate(platform)};
}

}  // namespace aicsim::tune
