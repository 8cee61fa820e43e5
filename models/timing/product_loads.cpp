#include "models/timing/product_loads.h"

#include "isa/arithmetic.h"
#include "models/timing/cost_laws.h"
#include "models/timing/gm_requests.h"
#include "models/timing/gm_transfer.h"

namespace aicsim::models {
namespace {

using isa::Memory;
using isa::TransferForm;

constexpr uint32_t kSumBytes = 4;

// Adds up cost(depth) over the steps that cover `k`.
template <class StepCost>
Cycles AlongK(uint32_t k, uint32_t step, const StepCost& cost) {
  const uint32_t whole_steps = k / step;
  const uint32_t rest = k % step;
  return (whole_steps == 0 ? 0 : whole_steps * cost(step)) + (rest == 0 ? 0 : cost(rest));
}

// `work` has the form that rows of a matrix would need.
Cycles RowsPace(const Platform& platform, isa::TransferWork work, const TilePlace& place,
                uint32_t rows, uint64_t row_bytes) {
  isa::Access access{.at = {.address = place.offset}, .bursts = {row_bytes, rows, place.pitch}};
  if (place.pitch == 0) {
    work.form = TransferForm::kPlain;
    access = {.at = {}, .bursts = {rows * row_bytes}};
  }
  return GmPace(platform, work, CountRequests(platform, access, work.form));
}

}  // namespace

Cycles OperandLoad(const Platform& platform, isa::ElementType type, const OperandTile& tile) {
  return AlongK(tile.k, tile.l1_k, [&](uint32_t k) {
    const uint32_t rows = tile.k_major ? k : tile.x;
    const uint64_t row_bytes = Bytes(type, tile.k_major ? tile.x : k);
    const uint64_t bytes = rows * row_bytes;
    return RowsPace(platform, {Memory::kGm, Memory::kL1, TransferForm::kNd2Nz, bytes, bytes},
                    tile.place, rows, row_bytes);
  });
}

PipeLoads ProductLoads(const Platform& platform, isa::ElementType type, const ProductShape& tile,
                       const ProductShape& l0) {
  const auto into = [&](Memory buffer, uint32_t x, uint32_t k) {
    const uint64_t bytes = Bytes(type, uint64_t{RoundUp(x, isa::kFractalRows)} * k);
    return TransferCost(platform, {Memory::kL1, buffer, TransferForm::kPlain, bytes, bytes})
        .occupancy;
  };
  // Each operand comes again for every block along the other's axis.
  const auto loads = [&](uint32_t k) {
    return into(Memory::kL0a, tile.m, k) * CeilDiv(tile.n, l0.n) +
           into(Memory::kL0b, tile.n, k) * CeilDiv(tile.m, l0.m);
  };
  const auto products = [&](uint32_t k) {
    return CubeCost(platform.cube, {type, tile.m, tile.n, k}, 0).occupancy;
  };
  return {.mte1 = AlongK(tile.k, l0.k, loads), .cube = AlongK(tile.k, l0.k, products)};
}

Cycles ResultLoad(const Platform& platform, uint32_t element_bytes, uint32_t m, uint32_t n,
                  const TilePlace& place) {
  const uint64_t count = uint64_t{m} * n;
  return RowsPace(
      platform,
      {Memory::kL0c, Memory::kGm, TransferForm::kNz2Nd, count * kSumBytes, count * element_bytes},
      place, m, uint64_t{n} * element_bytes);
}

}  // namespace aicsim::models
