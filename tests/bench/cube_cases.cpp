// Host time of single Mmads, per fractal product, against a full 128 x 256 x 64 tile in f16.
#include <fmt/core.h>

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/cube/fractal.h"
#include "isa/cube/mmad.h"
#include "isa/cube/scratch.h"
#include "isa/memories.h"
#include "tests/bench/measure.h"

namespace aicsim::bench {
namespace {

using enum isa::ElementType;

struct Tile {
  isa::ElementType type;
  uint16_t m;
  uint16_t n;
  uint16_t k;
};

double SecondsPerFractalProduct(const Tile& tile) {
  using enum isa::Memory;
  constexpr size_t kBytes = 128 * 1024;
  constexpr int kProducts = 500'000;
  // Zeros cost the host as much as any other normal value.
  isa::Scratch bytes[5];
  isa::Memories memories;
  for (int i = 0; const isa::Memory memory : {kL0a, kL0b, kL0c, kL0aMx, kL0bMx})
    memories.base[Index(memory)][0] = reinterpret_cast<uintptr_t>(bytes[i++].Reserve(kBytes));
  constexpr uint8_t kScaleOfOne = 127;
  for (const isa::Memory memory : {kL0aMx, kL0bMx})
    std::fill_n(memories.At<uint8_t>({.memory = memory}), kBytes, kScaleOfOne);
  const isa::Mmad mmad = {.c = {.memory = kL0c},
                          .a = {.memory = kL0a},
                          .b = {.memory = kL0b},
                          .c_type = IsFloat(tile.type) ? kF32 : kI32,
                          .a_type = tile.type,
                          .b_type = tile.type,
                          .initial = isa::Mmad::Initial::kC,
                          .m = tile.m,
                          .n = tile.n,
                          .k = tile.k,
                          .scaled = IsNarrowFloat(tile.type)};
  const int each = CeilDiv(tile.m, 16) * CeilDiv(tile.n, 16) * CeilDiv(tile.k, 16);
  return Seconds([&] {
           for (int done = 0; done < kProducts; done += each) mmad.Execute(memories);
         }) /
         RoundUp(kProducts, each);
}

}  // namespace

void AddCubeCases() {
  for (const Tile tile : {Tile{kBf16, 128, 256, 64},
                          {kF32, 128, 256, 32},
                          {kI8, 128, 256, 128},
                          {kI4, 128, 256, 256},
                          {kF8E4M3, 128, 256, 128},
                          {kF4E2M1, 128, 256, 256},
                          {kF16, 64, 64, 512},
                          {kF16, 16, 256, 64},
                          {kF16, 256, 16, 64},
                          {kF16, 1, 256, 64},
                          {kF16, 16, 16, 16}}) {
    const double target = tile.m * tile.n == 16 * 16 ? 3 : 1.5;
    AddCase(fmt::format("mmad/{}/{}x{}x{}", Name(tile.type), tile.m, tile.n, tile.k), target,
            "x full tile", [=] {
              const double seconds = SecondsPerFractalProduct(tile);
              return Outcome{seconds, seconds / SecondsPerFractalProduct({kF16, 128, 256, 64})};
            });
  }
}

}  // namespace aicsim::bench
