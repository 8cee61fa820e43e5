// The families on the main loop of kernels/gemm, which follows CATLASS.
#include "tools/validate/families/tiled_matmul.h"

#include <algorithm>

#include "isa/errors.h"
#include "kernels/builtin/matmul/launch.h"
#include "kernels/gemm/host/planner.h"
#include "tools/validate/family.h"

namespace aicsim::validate {
namespace {

using enum isa::ElementType;

gemm::Shape ReadShape(Bench& bench, const char* key) {
  const auto [m, n, k] = bench.Tuple<3>(key);
  return {m, n, k};
}

gemm::Problem ReadProblem(Bench& bench, isa::ElementType input, isa::ElementType output) {
  return {.shape = ReadShape(bench, "mnk"),
          .input = input,
          .output = output,
          .a_order = static_cast<gemm::Order>(bench.Choice("a_layout", {"row", "col"})),
          .b_order = static_cast<gemm::Order>(bench.Choice("b_layout", {"row", "col", "zN"}))};
}

gemm::Options ReadOptions(Bench& bench) {
  const auto [offset, direction] = bench.Tuple<2>("swizzle", 0);
  if (offset == 0 || direction > 1) throw InputError("swizzle is [1 or more, 0 or 1]");
  gemm::Options options{.blocks = bench.Blocks(isa::CoreKind::kCube),
                        .l1 = ReadShape(bench, "l1"),
                        .l0 = ReadShape(bench, "l0"),
                        .swizzle = {offset, direction},
                        .unit_flag = bench.Flag("unit_flag"),
                        .preload = bench.Flag("preload") ? 1U : 0U,
                        .shuffle_k = bench.Flag("shuffle_k")};
  if (bench.Flag("resident_a")) {
    options.resident = gemm::Resident::kA;
    options.stages.l1a = 1;
  }
  return options;
}

gemm::Buffers Allocate(Bench& bench, const gemm::Plan& plan, uint64_t workspace_bytes) {
  const gemm::Problem& problem = plan.problem;
  const gemm::Shape& shape = problem.shape;
  const uint64_t b_elements = problem.b_transposed() ? LayoutOfB(problem).Span(shape.k, shape.n)
                                                     : uint64_t{shape.n} * shape.k;
  return {.a = bench.Input(Bytes(problem.input, uint64_t{shape.m} * shape.k)),
          .b = bench.Input(Bytes(problem.input, b_elements)),
          .c = bench.Output(Bytes(problem.output, uint64_t{shape.m} * shape.n)),
          .workspace = workspace_bytes > 0 ? bench.Output(workspace_bytes) : nullptr};
}

const Family kTiled("tiled_matmul", [](Bench& bench) {
  const isa::ElementType input = bench.Type("dtype", {kF16, kBf16, kF32, kI8});
  const gemm::Problem problem =
      ReadProblem(bench, input, bench.Type("out", {kF16, kBf16, kF32, kI32}));
  gemm::Options options = ReadOptions(bench);
  if (bench.Flag("single_core_splitk")) {
    options.tiling = gemm::Tiling::kSingleCoreSplitK;
    options.stages.l0c = 2;
    options.write = gemm::Write::kFullNd;
  }
  if (bench.Flag("pad_to_nz")) options.pad_a = options.pad_b = gemm::Padding::kNz;
  const gemm::Plan plan = MakePlan(problem, options, bench.platform());
  builtin::matmul::Launch(plan, Allocate(bench, plan, plan.workspace_bytes));
});

const Family kSplitTail("split_tail_matmul", [](Bench& bench) {
  const gemm::Plan plan =
      MakePlan(ReadProblem(bench, kF16, kF32), ReadOptions(bench), bench.platform());
  const bool through_ub = bench.Flag("through_ub");
  if (through_ub && !CapabilitiesOf(bench.platform().arch()).paths.cube_vector) {
    throw InputError("only architecture 3510 has a path from L0C to UB");
  }
  LaunchSplitTailMatmul(plan, Allocate(bench, plan, 0), through_ub);
});

const Family kQuant("quant_matmul", [](Bench& bench) {
  constexpr uint32_t kMaxPieceRows = 128;
  constexpr uint32_t kMaxPieceCols = 1024;
  gemm::Plan plan = MakePlan(ReadProblem(bench, kI8, kI32), ReadOptions(bench), bench.platform());
  const gemm::Shape& shape = plan.problem.shape;
  const auto [rows, cols] = bench.Tuple<2>("piece");
  if (rows > kMaxPieceRows || cols > kMaxPieceCols || (cols | shape.n) % isa::kFractalRows != 0) {
    throw InputError("a piece is at most [128, 1024]; its columns and n are multiples of 16");
  }
  if (bench.Flag("splitk")) {
    plan.options.splitk =
        std::clamp(plan.options.blocks / (plan.tiles.m * plan.tiles.n), 1U, plan.tiles.k);
  }
  const gemm::Buffers buffers = Allocate(bench, plan, Bytes(kI32, QuantWorkspace(plan)));
  LaunchQuantMatmul(
      plan, buffers,
      {{rows, cols}, bench.Input(Bytes(kBf16, shape.n)), bench.Input(Bytes(kBf16, shape.m))});
});

}  // namespace
}  // namespace aicsim::validate
