#include "tools/validate/families/chunked_matmul.h"

#include <fmt/core.h>

#include "isa/errors.h"
#include "tools/validate/family.h"

namespace aicsim::validate {
namespace {

using isa::ElementType;
using Gelu = ChunkedMatmul::Gelu;

constexpr uint32_t kMaxBase = 4080;
constexpr uint32_t kMaxSteps = 64;

ChunkedMatmul Read(Bench& bench) {
  const auto [m, n, k] = bench.Tuple<3>("mnk");
  const auto [rows, cols] = bench.Tuple<2>("single_core");
  const std::vector<uint32_t> base = bench.Integers("base", 3, 3, 1, kMaxBase);
  const std::vector<uint32_t> steps = bench.Integers("step_k", 2, 2, 1, kMaxSteps);
  for (const uint32_t extent : base) {
    if (extent % isa::kFractalRows != 0) throw InputError("base takes multiples of 16");
  }
  return {.shape = {m, n, k},
          .region = {rows, cols},
          .base = {base[0], base[1], base[2]},
          .a_steps = steps[0],
          .b_steps = steps[1],
          .m_rounds = bench.Integer("m_rounds", 1, m),
          .f32_out = bench.Type("out", {ElementType::kF16, ElementType::kF32}) == ElementType::kF32,
          .unit_flag = bench.Flag("unit_flag"),
          .m_outer = bench.Flag("m_outer"),
          .prefetch = bench.Flag("prefetch"),
          .gelu = static_cast<Gelu>(bench.Choice("gelu", {"none", "through_gm", "through_ub"}))};
}

const Family kChunked("chunked_matmul", [](Bench& bench) {
  const ChunkedMatmul matmul = Read(bench);
  if (uint64_t{matmul.grid().rows} * matmul.grid().cols > UINT16_MAX) {
    throw InputError(fmt::format("single_core gives more than {} blocks", UINT16_MAX));
  }
  if (matmul.gelu != Gelu::kNone && !matmul.f32_out) throw InputError("gelu needs out: f32");
  if (matmul.gelu == Gelu::kThroughUb &&
      !CapabilitiesOf(bench.platform().arch()).paths.cube_vector) {
    throw InputError("only architecture 3510 has a path from L0C to UB");
  }
  const uint64_t m = matmul.shape.m;
  const uint64_t n = matmul.shape.n;
  const uint64_t c_bytes = Bytes(matmul.f32_out ? ElementType::kF32 : ElementType::kF16, m * n);
  LaunchChunkedMatmul(
      matmul, {bench.Input(Bytes(ElementType::kF16, m * matmul.shape.k)),
               bench.Input(Bytes(ElementType::kF16, n * matmul.shape.k)), bench.Output(c_bytes),
               matmul.gelu == Gelu::kNone ? nullptr : bench.Output(c_bytes)});
});

}  // namespace
}  // namespace aicsim::validate
