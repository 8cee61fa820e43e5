#include "tools/validate/families/vector_chains.h"

#include "tools/validate/families/extent.h"
#include "tools/validate/family.h"

namespace aicsim::validate {
namespace {

using enum isa::ElementType;

const Family kRmsNormQuant("rms_norm_quant", [](Bench& bench) {
  bench.NeedValues();
  const Extent shape = ReadRows(bench, "shape", kF16);
  LaunchRmsNormQuant({.rows = SplitOverBlocks(bench, shape.rows),
                      .cols = shape.cols,
                      .x = bench.Input(Bytes(shape, kF16)),
                      .gamma = bench.Input(isa::Bytes(kF16, shape.cols)),
                      .scale = bench.Input(isa::Bytes(kF16, 1)),
                      .offset = bench.Input(isa::Bytes(kI8, 1)),
                      .y = bench.Output(Bytes(shape, kI8))},
                     bench.Flag("reload_gamma"));
});

const Family kTiledSoftmax("tiled_softmax", [](Bench& bench) {
  bench.NeedValues();
  const uint32_t blocks = bench.Blocks(isa::CoreKind::kVector);
  const uint64_t bytes = Bytes({blocks * kSoftmaxRowsPerBlock, kSoftmaxCols}, kF32);
  uint8_t* x = bench.Input(bytes);
  LaunchTiledSoftmax(blocks, x, bench.Output(bytes));
});

const Family kQueuedGelu("queued_gelu", [](Bench& bench) {
  const uint32_t elements = bench.Integer("elements");
  const uint32_t tile = bench.Integer("tile", 1, UINT16_MAX / sizeof(float));
  const Split split = SplitOverBlocks(bench, elements, tile);
  uint8_t* x = bench.Input(isa::Bytes(kF32, elements));
  LaunchQueuedGelu(split, tile, x, bench.Output(isa::Bytes(kF32, elements)));
});

}  // namespace
}  // namespace aicsim::validate
