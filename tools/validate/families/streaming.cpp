#include "tools/validate/families/streaming.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/errors.h"
#include "tools/validate/family.h"

namespace aicsim::validate {
namespace {

using isa::CoreKind;
using isa::ElementType;

constexpr uint32_t kMaxRepeats = 255;
constexpr uint32_t kMaxBursts = 4095;

Extent ReadTile(Bench& bench, uint32_t most_rows) {
  const Extent tile = ReadExtent(bench, "tile");
  if (tile.rows > most_rows || tile.cols > UINT16_MAX) {
    throw InputError(fmt::format("a tile has at most {} rows of {}", most_rows, UINT16_MAX));
  }
  return tile;
}

Slots ReadSlots(Bench& bench, const char* key, uint32_t buffers) {
  Slots slots;
  std::ranges::copy(bench.Integers(key, buffers, buffers, 0), slots.at);
  return slots;
}

TiledCase ReadTiled(Bench& bench, uint32_t most_tile_rows) {
  TiledCase tiled{ReadExtent(bench, "shape"), ReadTile(bench, most_tile_rows),
                  ReadExtent(bench, "grid"), bench.Integer("buffers", 1, kMaxBuffers)};
  if (uint64_t{tiled.grid.rows} * tiled.grid.cols > UINT16_MAX) {
    throw InputError(fmt::format("the grid has more than {} blocks", UINT16_MAX));
  }
  tiled.in = ReadSlots(bench, "ub_in", tiled.buffers);
  tiled.out = ReadSlots(bench, "ub_out", tiled.buffers);
  return tiled;
}

const Family kLaunch("launch", [](Bench& bench) {
  const bool on_cube = bench.Choice("core", {"vector", "cube"}) == 1;
  const uint32_t blocks = bench.Blocks(on_cube ? CoreKind::kCube : CoreKind::kVector);
  bench.Open();
  LaunchEmpty(blocks, on_cube);
});

const Family kAdd("add", [](Bench& bench) {
  AddCase add{ReadExtent(bench, "shape"), bench.Integer("tile"),
              bench.Integer("buffers", 1, kMaxBuffers), bench.Flag("scalar"),
              bench.Flag("l2_bypass")};
  add.x = ReadSlots(bench, "ub_x", add.buffers);
  add.y = ReadSlots(bench, "ub_y", add.buffers);
  add.z_buffers = bench.Integers("ub_z", 1, add.buffers, 0).size();
  add.z = ReadSlots(bench, "ub_z", add.z_buffers);
  if (add.scalar) bench.NeedValues();
  const uint64_t bytes = Bytes(add.shape, ElementType::kF16);
  uint8_t* x = bench.Input(bytes);
  uint8_t* y = bench.Input(bytes);
  LaunchAdd(bench.Blocks(CoreKind::kVector), add, x, y, bench.Output(bytes));
});

const Family kCopy("copy", [](Bench& bench) {
  const CopyCase copy{ReadExtent(bench, "shape"),
                      ReadTile(bench, kMaxBursts),
                      static_cast<CopyCase::Pattern>(
                          bench.Choice("pattern", {"own_rows", "all_same_order", "all_rotated"})),
                      bench.Integer("passes", 1, 1024),
                      bench.Integer("col_slices", 1, 1024),
                      bench.Choice("to", {"ub", "l1"}) == 1,
                      bench.Flag("l2_bypass")};
  LaunchCopy(bench.Blocks(copy.to_l1 ? CoreKind::kCube : CoreKind::kVector), copy,
             bench.Input(Bytes(copy.shape, ElementType::kF16)));
});

const Family kBankConflict("bank_conflict", [](Bench& bench) {
  const BankCase bank{bench.Integer("repeats", 1, kMaxRepeats),
                      bench.Integer("calls"),
                      bench.Integer("dst", 0),
                      bench.Integer("src0", 0),
                      bench.Integer("src1", 0),
                      bench.Integer("src0_block_stride", 0, UINT8_MAX),
                      bench.Integer("src0_repeat_stride", 0, UINT8_MAX)};
  bench.Open();
  LaunchBankConflict(bank);
});

const Family kNd2Nz("nd2nz", [](Bench& bench) {
  const TiledCase tiled = ReadTiled(bench, kMaxRepeats);
  if (tiled.tile.cols != kNd2NzTileCols || tiled.shape.cols % kNd2NzTileCols != 0 ||
      tiled.shape.rows > UINT16_MAX) {
    throw InputError(fmt::format("nd2nz takes whole tiles of {} columns, and at most {} rows",
                                 kNd2NzTileCols, UINT16_MAX));
  }
  const uint32_t block_stride = bench.Integer("dst_block_stride", tiled.tile.rows, UINT16_MAX);
  const uint64_t bytes =
      Bytes({RoundUp(tiled.shape.rows, isa::kFractalRows), tiled.shape.cols}, ElementType::kF16);
  uint8_t* nd = bench.Input(bytes);
  LaunchNd2Nz(tiled, block_stride, nd, bench.Output(bytes));
});

const Family kGelu("gelu", [](Bench& bench) {
  const TiledCase tiled = ReadTiled(bench, kMaxBursts);
  const uint64_t bytes = Bytes(tiled.shape, ElementType::kF32);
  const auto style = static_cast<GeluStyle>(
      bench.Choice("style", {"calls", "registers", "bell", "bell_half_empty", "bell_apart"}));
  if (style != GeluStyle::kCalls && CapabilitiesOf(bench.platform().arch()).vector.memory_based())
    throw InputError("only architecture 3510 has vector functions");
  uint8_t* x = bench.Input(bytes);
  LaunchGelu(tiled, style, x, bench.Output(bytes));
});

}  // namespace
}  // namespace aicsim::validate
