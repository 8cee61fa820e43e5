#include "kernels/builtin/softmax/softmax.h"

#include "kernels/builtin/builtin.h"
#include "kernels/builtin/vector_references.h"

namespace aicsim::builtin {
namespace {

using enum isa::ElementType;

void RunSoftmax(Run& run) {
  run.InferFrom("x", "dtype", {"m", "n"});
  const Arguments& arguments = run.arguments();
  const isa::ElementType type = arguments.Type("dtype", {kF16, kBf16, kF32});
  const int64_t rows = arguments.Integer("m", 1, kMaxElements);
  const int64_t columns = arguments.Integer("n", 1, kMaxElements);
  VectorTiling tiling = ReadVectorTiling(
      run, type, {.queues = 2, .float_tiles = 1, .fixed_bytes = kSoftmaxStatisticBytes});
  tiling.tile = arguments.Integer("tile", 1, kMaxSoftmaxTile);
  const Array x = run.Input("x", type, {rows, columns});
  const Array y = run.Output("y", type, {rows, columns});
  LaunchSoftmax(x.data, y.data, rows, columns, tiling);
  if (run.wants_check()) run.SetCheck(CheckSoftmax(x, y));
}

const Registration kSoftmax({"softmax",
                             "y = softmax of each row of x, computed in f32 on the vector cores",
                             {{"m", "256", "Rows"},
                              {"n", "2048", "Columns"},
                              {"dtype", "f16", "f16, bf16 or f32"},
                              {"blocks", "auto", "Blocks; auto is one per vector core"},
                              {"tile", "8192",
                               "Columns per step; longer rows are read three times"},
                              {"buffers", "2", "Buffers per queue, 1 to 4"},
                              {"x", "random", "A .npy or raw .bin file"}},
                             RunSoftmax});

}  // namespace
}  // namespace aicsim::builtin
