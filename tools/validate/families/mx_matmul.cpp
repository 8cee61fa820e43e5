#include "tools/validate/families/mx_matmul.h"

#include "isa/cube/load_scales.h"
#include "isa/errors.h"
#include "tools/validate/family.h"

namespace aicsim::validate {
namespace {

constexpr uint32_t kMaxBase = 4032;
constexpr uint32_t kMaxSteps = 64;

MxMatmul::Factor InputOf(Bench& bench, uint64_t elements) {
  return {bench.Input(Bytes(isa::ElementType::kF4E2M1, elements)),
          bench.Input(elements / isa::kTermsPerScale)};
}

const Family kMx("mx_matmul", [](Bench& bench) {
  if (!CapabilitiesOf(bench.platform().arch()).cube.narrow_floats)
    throw InputError("only architecture 3510 has MX types");
  const auto [m, n, k] = bench.Tuple<3>("mnk");
  const auto [rows, cols] = bench.Tuple<2>("single_core");
  const std::vector<uint32_t> base = bench.Integers("base", 3, 3, 1, kMaxBase);
  const uint32_t steps = bench.Integer("step_k", 1, kMaxSteps);
  MxMatmul matmul = {.shape = {m, n, k},
                     .region = {rows, cols},
                     .base = {base[0], base[1], base[2]},
                     .steps = steps,
                     .scale_steps = steps * bench.Integer("scale_chunks", 1, kMaxSteps)};
  if (base[0] % isa::kFractalRows != 0 || base[1] % isa::kFractalRows != 0 ||
      base[2] % isa::kTermsPerScaleFractal != 0) {
    throw InputError("base takes multiples of 16, and of 64 for k");
  }
  if (m % rows != 0 || n % cols != 0 || rows % base[0] != 0 || cols % base[1] != 0 ||
      k % (base[2] * matmul.scale_steps) != 0) {
    throw InputError("regions, tiles and chunks must be whole");
  }
  if (uint64_t{matmul.grid().rows} * matmul.grid().cols > UINT16_MAX)
    throw InputError("single_core gives too many blocks");
  matmul.a = InputOf(bench, uint64_t{m} * k);
  matmul.b = InputOf(bench, uint64_t{n} * k);
  matmul.c = bench.Output(Bytes(isa::ElementType::kBf16, uint64_t{m} * n));
  LaunchMxMatmul(matmul);
});

}  // namespace
}  // namespace aicsim::validate
