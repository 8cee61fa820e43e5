#include "kernels/gemm/host/planner.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/errors.h"
#include "kernels/gemm/host/constraints.h"
#include "sim/io/user_text.h"

namespace aicsim::gemm {
namespace {

// The top of UB belongs to the API.
constexpr int64_t kReservedUbBytes = 8192;
// A vector instruction repeats once for each row of a piece, and a copy has a burst for each.
constexpr uint64_t kMaxRepeats = 255;
constexpr uint64_t kMaxBursts = 4095;

uint64_t AlignedPitch(uint64_t cols, isa::ElementType type) {
  return RoundUp(cols, 8 * kAlignedPitchBytes / Bits(type));
}

class Planner {
 public:
  Planner(const Problem& problem, const Options& options, const models::Platform& platform)
      : problem_(problem), options_(options), plan_{problem, options} {
    const int64_t ub = platform.memory_bytes[Index(isa::Memory::kUb)] - kReservedUbBytes;
    plan_.ub_stage_bytes = std::max<int64_t>(ub, 0) / kUbStages / kFractalBytes * kFractalBytes;
  }

  Plan Run() {
    const Shape& shape = problem_.shape;
    plan_.tiles = TileCounts(problem_, options_.l1);
    plan_.lookahead = std::min(std::max(options_.preload, 1U), StreamedStages(options_) - 1);
    plan_.a = PlanOperand(Resident::kA, problem_.a_transposed(),
                          Layout::Nd(problem_.a_transposed() ? shape.m : shape.k));
    plan_.b = PlanOperand(Resident::kB, problem_.b_transposed(), LayoutOfB(problem_));
    plan_.l1_bias_address = l1_used_;
    PlanResult();
    return plan_;
  }

 private:
  uint64_t Reserve(uint64_t bytes) {
    const uint64_t offset = plan_.workspace_bytes;
    plan_.workspace_bytes += RoundUp(bytes, kAlignedPitchBytes);
    return offset;
  }

  OperandPlan PlanOperand(Resident operand, bool transposed, const Layout& layout) {
    const bool is_a = operand == Resident::kA;
    const auto x_of = [&](const Shape& shape) { return is_a ? shape.m : shape.n; };
    const auto rows_of = [&](const Shape& shape) { return transposed ? shape.k : x_of(shape); };
    const auto cols_of = [&](const Shape& shape) { return transposed ? x_of(shape) : shape.k; };

    OperandPlan plan{transposed, options_.resident == operand, layout};
    plan.l1_address = l1_used_;
    plan.l1_pitch = rows_of(options_.l1);
    plan.l1_tile_bytes = problem_.InputBytes(uint64_t{x_of(options_.l1)} * options_.l1.k);
    plan.l0_tile_bytes = problem_.InputBytes(uint64_t{x_of(options_.l0)} * options_.l0.k);
    const uint32_t slots = L1Slots(problem_, options_, operand);
    l1_used_ += plan.l1_tile_bytes * slots;
    if (problem_.scaled) {
      plan.scaled = true;
      plan.scales_k_innermost = is_a;
      plan.scale_layout = Layout::Nd(is_a ? ScalePairs(problem_.shape.k) : problem_.shape.n);
      plan.l1_scale_address = l1_used_;
      plan.l1_scale_pitch = ScalePairs(options_.l1.k);
      plan.l1_scale_bytes = problem_.ScaleBytes(x_of(options_.l1), options_.l1.k);
      l1_used_ += plan.l1_scale_bytes * slots;
    }

    const Padding padding = is_a ? options_.pad_a : options_.pad_b;
    if (padding == Padding::kNone) return plan;
    const uint32_t rows = rows_of(problem_.shape);
    const uint32_t cols = cols_of(problem_.shape);
    // Long rows read fastest; for NZ, so do long strips, which shorter rows leave room for.
    uint32_t width = std::min(cols, problem_.InputsIn(padding == Padding::kNz ? 1024 : 8192));
    if (padding == Padding::kNd) {
      plan.layout = Layout::Nd(AlignedPitch(cols, problem_.input));
    } else if (padding == Padding::kNz) {
      plan.layout = Layout::Nz(rows, isa::C0(problem_.input));
    } else {
      width = cols_of(options_.l1);
      plan.layout = {Format::kBlockNd, AlignedPitch(width, problem_.input), width,
                     rows_of(options_.l1), CeilDiv(cols, width)};
    }
    plan.padded = true;
    plan.workspace_offset = Reserve(problem_.InputBytes(plan.layout.Span(rows, cols)));
    const uint32_t copies = padding == Padding::kNz ? 2 : 1;
    plan.pieces = Cut(rows, cols, width, copies * RoundUp(problem_.InputBytes(width), kBlockBytes),
                      padding == Padding::kNz, 2 * options_.blocks);
    while (plan.layout.height % plan.pieces.piece_rows != 0) --plan.pieces.piece_rows;
    return plan;
  }

  void PlanResult() {
    const Shape& shape = problem_.shape;
    const Write write = options_.write;
    const bool needs_sums =
        options_.tiling != Tiling::kCommon || problem_.epilogue != Epilogue::kNone;
    ResultPlan& result = plan_.result;
    result.staged = write != Write::kDirect || !FixpipeCanFinish();
    result.type = result.staged && needs_sums ? problem_.accumulator() : problem_.output;
    result.layout = Layout::Nd(shape.n);
    if (!result.staged) return;

    const bool local = IsLocal(write);
    const bool nz = write == Write::kLocalNz || write == Write::kFullNz;
    const uint64_t bytes = Bytes(result.type);
    const uint64_t rows = local ? options_.l1.m : shape.m;
    const uint64_t cols = local ? options_.l1.n : shape.n;
    if (write != Write::kDirect) {
      result.layout =
          nz ? Layout::Nz(rows, kResultStrip) : Layout::Nd(AlignedPitch(cols, result.type));
    }
    result.part_elements = result.layout.Span(rows, cols);
    const uint64_t busy_cores =
        std::min<uint64_t>(options_.blocks, uint64_t{plan_.tiles.m} * plan_.tiles.n);
    const uint64_t parts = local ? kLocalSlots * busy_cores : options_.splitk;
    result.workspace_offset = Reserve(parts * result.part_elements * bytes);

    const uint64_t spare = problem_.epilogue == Epilogue::kGelu ? bytes : Bytes(problem_.output);
    const uint64_t element_bytes = options_.splitk * bytes + spare;
    const uint64_t workers = local ? 2 : 2 * options_.blocks;
    // Without padding, the result is one long row.
    const bool flat = !local && !nz && result.layout.pitch == cols;
    constexpr uint64_t kRepeatElements = 64;
    const uint64_t fitting = plan_.ub_stage_bytes / element_bytes / kRepeatElements;
    const uint64_t wanted = flat ? CeilDiv(rows * cols, workers) : nz ? 256 : 1024;
    const uint64_t width =
        std::min(RoundUp(flat ? rows * cols : cols, kResultStrip),
                 std::max<uint64_t>(std::min(CeilDiv(wanted, kRepeatElements), fitting), 1) *
                     kRepeatElements);
    result.pieces =
        Cut(flat ? 1 : rows, flat ? rows * cols : cols, width, width * element_bytes, nz, workers);
  }

  // Fixpipe narrows and applies ReLU, but only to complete sums.
  bool FixpipeCanFinish() const {
    if (options_.tiling == Tiling::kCommon) return problem_.epilogue != Epilogue::kGelu;
    return options_.tiling == Tiling::kSingleCoreSplitK && problem_.epilogue == Epilogue::kNone &&
           problem_.output == problem_.accumulator();
  }

  // As many rows to a piece as fit a stage, but no more than leaves every worker a piece.
  Pieces Cut(uint64_t rows, uint64_t cols, uint64_t width, uint64_t row_bytes, bool nz,
             uint64_t workers) const {
    const uint64_t fitting = plan_.ub_stage_bytes / row_bytes;
    if (fitting == 0) {
      throw InputError(fmt::format("a row of a piece does not fit a stage of UB: {} > {} bytes",
                                   row_bytes, plan_.ub_stage_bytes));
    }
    // In UB an even number of rows takes a strip of one more.
    const uint64_t most =
        nz ? std::min(fitting - (fitting + 1) % 2, kMaxRepeats) : std::min(fitting, kMaxBursts);
    const uint64_t unit = nz && most >= kFractalRows ? kFractalRows : 1;
    const uint64_t share = CeilDiv(rows * CeilDiv(cols, width), workers);
    return {rows, cols, static_cast<uint32_t>(std::min(RoundUp(share, unit), most / unit * unit)),
            static_cast<uint32_t>(width)};
  }

  const Problem& problem_;
  const Options& options_;
  Plan plan_;
  uint32_t l1_used_ = 0;
};

}  // namespace

Plan MakePlan(const Problem& problem, const Options& options, const models::Platform& platform) {
  const std::vector<std::string> violations = Violations(problem, options, platform);
  if (!violations.empty()) throw InputError(sim::Join(violations, "; "));
  const Plan plan = Planner(problem, options, platform).Run();
  const bool all_meet = plan.has_prologue() || (plan.result.staged && !IsLocal(options.write));
  if (all_meet && options.blocks > platform.cube_cores) {
    throw InputError(fmt::format(
        "the vector cores wait for each other, so all blocks must run at once: blocks <= cube "
        "cores must hold, but {} > {}",
        options.blocks, platform.cube_cores));
  }
  return plan;
}

Layout LayoutOfB(const Problem& problem) {
  const Shape& shape = problem.shape;
  if (problem.b_order == Order::kZn) return Layout::Nz(shape.k, isa::C0(problem.input));
  return Layout::Nd(problem.b_transposed() ? shape.n : shape.k);
}

}  // namespace aicsim::gemm
