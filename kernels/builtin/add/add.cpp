#include "kernels/builtin/add/add.h"

#include "kernels/builtin/builtin.h"
#include "kernels/builtin/vector_references.h"

namespace aicsim::builtin {
namespace {

using enum isa::ElementType;

void RunAdd(Run& run) {
  InferElementwise(run, "x");
  InferElementwise(run, "y");
  const Arguments& arguments = run.arguments();
  const isa::ElementType type = arguments.Type("dtype", {kF16, kBf16, kF32, kI16, kI32});
  const int64_t n = arguments.Integer("n", 1, kMaxElements);
  const bool l2_bypass = arguments.Bool("l2_bypass");
  const VectorTiling tiling =
      ReadVectorTiling(run, type, {.queues = 3, .float_tiles = type == kBf16 ? 2u : 0u});
  const Shape shape = run.Peek("x").value_or(run.Peek("y").value_or(Array{type, {n}})).shape;
  const Array x = run.Input("x", type, shape);
  const Array y = run.Input("y", type, shape);
  const Array z = run.Output("z", type, shape);
  LaunchAdd(x.data, y.data, z.data, n, tiling, l2_bypass);
  if (run.wants_check()) run.SetCheck(CheckAdd(x, y, z));
}

const Registration kAdd({"add",
                         "z = x + y, on the vector cores",
                         {{"n", "16384", "Elements"},
                          {"dtype", "f16", "f16, bf16, f32, i16 or i32"},
                          {"blocks", "8", "Blocks; auto is one per vector core"},
                          {"tile", "128", "Elements per step"},
                          {"buffers", "2", "Buffers per queue, 1 to 4"},
                          {"l2_bypass", "false", "Read x and y past the L2"},
                          {"x", "random", "A .npy or raw .bin file"},
                          {"y", "random", "A .npy or raw .bin file"}},
                         RunAdd});

}  // namespace
}  // namespace aicsim::builtin
