#include "tools/validate/families/short_rows.h"

#include "isa/errors.h"
#include "tools/validate/family.h"

namespace aicsim::validate {
namespace {

using isa::CoreKind;
using isa::ElementType;

constexpr uint32_t kMostBatch = 1024;

const Family kExpand("expand", [](Bench& bench) {
  bench.NeedValues();
  const Extent shape = ReadRows(bench, "shape", ElementType::kF16);
  const uint32_t blocks = bench.Blocks(CoreKind::kVector);
  const auto* tiling = bench.InputOf(ExpandTiling{blocks, shape});
  uint8_t* x = bench.Input(Bytes({shape.rows, 1}, ElementType::kF16));
  LaunchExpand(blocks, tiling, x, bench.Output(Bytes(shape, ElementType::kF16)));
});

const Family kTranspose("scalar_transpose", [](Bench& bench) {
  bench.NeedValues();
  const uint32_t batch = bench.Integer("batch", 1, kMostBatch);
  const Extent shape = ReadExtent(bench, "shape");
  const Extent tile = ReadRows(bench, "tile", ElementType::kF16);
  if (shape.rows % tile.rows != 0 || shape.cols % tile.cols != 0) {
    throw InputError("tile must divide shape");
  }
  const uint32_t blocks = bench.Blocks(CoreKind::kVector);
  const auto* tiling = bench.InputOf(TransposeTiling{blocks, batch, shape, tile});
  const uint64_t bytes = batch * Bytes(shape, ElementType::kF16);
  uint8_t* x = bench.Input(bytes);
  LaunchTranspose(blocks, tiling, x, bench.Output(bytes));
});

const Family kRowSoftmax("row_softmax", [](Bench& bench) {
  bench.NeedValues();
  const Extent shape = ReadRows(bench, "shape", ElementType::kF16);
  const Split rows = SplitOverBlocks(bench, shape.rows);
  const auto* tiling = bench.InputOf(RowSoftmaxTiling{rows, shape.cols});
  const uint64_t bytes = Bytes(shape, ElementType::kF16);
  uint8_t* x = bench.Input(bytes);
  LaunchRowSoftmax(rows.blocks, tiling, x, bench.Output(bytes));
});

}  // namespace
}  // namespace aicsim::validate
