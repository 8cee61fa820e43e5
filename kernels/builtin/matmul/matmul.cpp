// The matmul built-in's host code.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "kernels/builtin/builtin.h"
#include "kernels/builtin/matmul/check.h"
#include "kernels/builtin/matmul/keys.h"
#include "kernels/builtin/matmul/launch.h"
#include "kernels/gemm/host/planner.h"
#include "sim/io/user_text.h"

namespace aicsim::builtin::matmul {
namespace {

Array InputMatrix(Run& run, const std::string& key, isa::ElementType type, const Shape& shape,
                  gemm::Order order) {
  return run.Input(key, type, shape,
                   order == gemm::Order::kCol ? Order::kColumnMajor : Order::kRowMajor);
}

// A raw file is in fractals already. Anything else is a plain matrix, which the host packs.
Array InputFractalB(Run& run, const gemm::Problem& problem) {
  const int64_t rows = problem.shape.k;
  const int64_t cols = problem.shape.n;
  const gemm::Layout layout = LayoutOfB(problem);
  const int64_t width = layout.width;
  Array packed{problem.input, {CeilDiv(cols, width), static_cast<int64_t>(layout.pitch), width}};
  if (run.arguments().Given("b") && !run.Peek("b"))
    return run.Input("b", packed.type, packed.shape);

  const Array plain = run.Input("b", packed.type, {rows, cols});
  packed.data = run.Workspace(packed.bytes());
  if (!run.timing_only()) {
    std::memset(packed.data, 0, packed.bytes());
    for (int64_t row = 0; row < rows; ++row) {
      for (int64_t col = 0; col < cols; col += width) {
        std::memcpy(packed.data + problem.InputBytes(layout.Offset(row, col)),
                    plain.data + problem.InputBytes(row * cols + col),
                    problem.InputBytes(std::min(width, cols - col)));
      }
    }
  }
  run.device().Free(plain.data);
  run.device().NoteHostWrite(packed.data, packed.bytes());
  return packed;
}

void RunMatmul(Run& run) {
  const gemm::Problem problem = ReadProblem(run);
  const auto [name, rule, plan] = ReadTiling(problem, run.arguments(), run.platform());
  const std::string& template_name = TemplateNames()[isa::Index(name)];
  run.Note(sim::Join(Describe(problem), " "));
  if (!rule.empty()) run.Note(fmt::format("template=auto chose {}: {}", template_name, rule));
  run.Note(fmt::format("template={} {}", template_name, sim::Join(Describe(plan.options), " ")));

  const auto [m, n, k] = problem.shape;
  Matrices matrices;
  matrices.a = InputMatrix(run, "a", problem.input, {m, k}, problem.a_order);
  matrices.b = problem.b_order == gemm::Order::kZn
                   ? InputFractalB(run, problem)
                   : InputMatrix(run, "b", problem.input, {k, n}, problem.b_order);
  if (problem.bias) matrices.bias = run.Input("bias_values", problem.accumulator(), {n});
  if (problem.scaled) {
    constexpr auto kScale = isa::ElementType::kF8E8M0;
    const int64_t pairs = gemm::ScalePairs(k);
    matrices.a_scales = run.Input("a_scales", kScale, {m, pairs, 2});
    matrices.b_scales = run.Input("b_scales", kScale, {pairs, n, 2});
  }
  matrices.c = run.Output("c", problem.output, {m, n});
  uint8_t* workspace = plan.workspace_bytes > 0 ? run.Workspace(plan.workspace_bytes) : nullptr;

  Launch(plan, {matrices.a.data, matrices.b.data, matrices.bias.data, matrices.c.data, workspace,
                matrices.a_scales.data, matrices.b_scales.data});
  if (run.wants_check())
    run.SetCheck(CheckProduct(problem, matrices, run.device().options().threads));
}

const Registration kMatmul({"matmul",
                            "C = A B on the cube cores, with an optional bias and epilogue", Keys(),
                            RunMatmul});

}  // namespace
}  // namespace aicsim::builtin::matmul
