#include "kernels/builtin/gelu/gelu.h"

#include "kernels/builtin/builtin.h"
#include "kernels/builtin/vector_references.h"

namespace aicsim::builtin {
namespace {

using enum isa::ElementType;

void RunGelu(Run& run) {
  InferElementwise(run, "x");
  const isa::ElementType type = run.arguments().Type("dtype", {kF16, kBf16, kF32});
  const int64_t n = run.arguments().Integer("n", 1, kMaxElements);
  const VectorTiling tiling = ReadVectorTiling(run, type, {.queues = 2, .float_tiles = 2});
  const Shape shape = run.Peek("x").value_or(Array{type, {n}}).shape;
  const Array x = run.Input("x", type, shape);
  const Array y = run.Output("y", type, shape);
  LaunchGelu(x.data, y.data, n, tiling);
  if (run.wants_check()) run.SetCheck(CheckGelu(x, y));
}

const Registration kGelu({"gelu",
                          "y = GELU(x) in the tanh form, computed in f32 on the vector cores",
                          {{"n", "1048576", "Elements"},
                           {"dtype", "f16", "f16, bf16 or f32"},
                           {"blocks", "auto", "Blocks; auto is one per vector core"},
                           {"tile", "4096", "Elements per step"},
                           {"buffers", "2", "Buffers per queue, 1 to 4"},
                           {"x", "random", "A .npy or raw .bin file"}},
                          RunGelu});

}  // namespace
}  // namespace aicsim::builtin
