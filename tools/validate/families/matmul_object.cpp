#include "tools/validate/families/matmul_object.h"

#include <fmt/core.h>

#include "isa/arithmetic.h"
#include "isa/errors.h"
#include "tools/validate/family.h"

namespace aicsim::validate {
namespace {

using enum isa::ElementType;

template <size_t kCount>
std::array<int32_t, kCount> Signed(Bench& bench, const char* key, uint32_t most = Bench::kLargest) {
  const std::vector<uint32_t> list = bench.Integers(key, kCount, kCount, 1, most);
  std::array<int32_t, kCount> values;
  std::ranges::copy(list, values.begin());
  return values;
}

TCubeTiling ReadTiling(Bench& bench) {
  constexpr uint32_t kMostSteps = 1024;
  const auto [m, n, k] = Signed<3>(bench, "mnk");
  const auto [single_m, single_n] = Signed<2>(bench, "single_core");
  const auto [base_m, base_n, base_k] = Signed<3>(bench, "base");
  const auto [step_a, step_b] = Signed<2>(bench, "step_k", kMostSteps);
  const auto [a_buffers, b_buffers] = Signed<2>(bench, "l1_buffers", 2);
  return {.M = m,
          .N = n,
          .Ka = k,
          .Kb = k,
          .singleCoreM = single_m,
          .singleCoreN = single_n,
          .singleCoreK = k,
          .baseM = base_m,
          .baseN = base_n,
          .baseK = base_k,
          .depthA1 = step_a * a_buffers,
          .depthB1 = step_b * b_buffers,
          .stepM = 1,
          .stepN = 1,
          .stepKa = step_a,
          .stepKb = step_b,
          .dbL0A = 2,
          .dbL0B = 2,
          .dbL0C = 1};
}

mm::Traits ReadTraits(Bench& bench) {
  mm::Traits traits;
  traits.b.transposable = bench.Choice("b_layout", {"row", "col"}) == 1;
  traits.c.type = bench.Type("out", {kF16, kF32});
  traits.config = bench.Choice("template", {"norm", "mdl"}) == 0 ? CFG_NORM : CFG_MDL;
  traits.config.enUnitFlag = bench.Flag("unit_flag");
  traits.config.enableKdimReorderLoad = bench.Flag("shuffle_k");
  traits.config.doMTE2Preload = bench.Choice("preload", {"none", "m", "n"});
  return traits;
}

const Family kObject("matmul_object", [](Bench& bench) {
  ObjectMatmul matmul{ReadTraits(bench), ReadTiling(bench), bench.Flag("mix")};
  TCubeTiling& t = matmul.tiling;
  const auto split_k =
      static_cast<int32_t>(bench.Has("split_k") ? bench.Integer("split_k", 1, t.Ka) : 1);
  t.singleCoreK = CeilDiv(t.Ka, split_k);
  t.iterateOrder = static_cast<int32_t>(bench.Choice("order", {"m", "n"}));
  if (bench.Flag("const_tiling")) matmul.traits.constants = t;
  matmul.m_rounds = bench.Integer("m_rounds", 1, t.M);
  if (t.M % matmul.m_rounds != 0) throw InputError("m_rounds must divide m");
  const uint64_t m = t.M;
  const uint64_t n = t.N;
  const uint64_t parts =
      CeilDiv(m / matmul.m_rounds, t.singleCoreM) * CeilDiv(n, t.singleCoreN) * split_k;
  if (parts > UINT16_MAX) {
    throw InputError(fmt::format("single_core gives more than {} blocks", UINT16_MAX));
  }
  matmul.blocks = CeilDiv(parts, matmul.mix ? 2 : 1);
  matmul.a = bench.Input(Bytes(kF16, m * t.Ka));
  matmul.b = bench.Input(Bytes(kF16, n * t.Kb));
  matmul.c = bench.Output(Bytes(matmul.traits.c.type, m * n));
  LaunchObjectMatmul(matmul);
});

const Family kGroupedQuant("grouped_quant_matmul", [](Bench& bench) {
  constexpr uint32_t kMostSlots = 15;
  GroupedQuantMatmul matmul{ReadTiling(bench),
                            bench.Integer("groups", 1, 1024),
                            bench.Integer("slots", 1, kMostSlots),
                            bench.Integer("strip_rows", 1, 255),
                            bench.Blocks(isa::CoreKind::kCube),
                            bench.Integer("vector_cores", 1, 2) == 2};
  const TCubeTiling& t = matmul.tiling;
  if (t.singleCoreM != t.baseM || t.M % t.baseM != 0 || t.N % t.singleCoreN != 0 ||
      t.singleCoreN % t.baseN != 0) {
    throw InputError("single_core must be one row of whole base blocks, and divide mnk");
  }
  const uint64_t rows = uint64_t{matmul.groups} * t.M;
  const uint64_t cols = uint64_t{matmul.groups} * t.N;
  matmul.x = bench.Input(rows * t.Ka);
  matmul.weights = bench.Input(cols * RoundUp(t.Kb, isa::kFractalRows));
  matmul.col_scales = bench.Input(Bytes(kF32, cols));
  matmul.row_scales = bench.Input(Bytes(kF32, rows));
  matmul.ring =
      bench.Output(Bytes(kI32, uint64_t{matmul.slots} * matmul.blocks * t.baseM * t.baseN));
  matmul.y = bench.Output(Bytes(kF16, rows * t.N));
  LaunchGroupedQuantMatmul(matmul);
});

}  // namespace
}  // namespace aicsim::validate
