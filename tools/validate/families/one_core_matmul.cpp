#include "tools/validate/families/one_core_matmul.h"

#include "tools/validate/families/extent.h"
#include "tools/validate/family.h"

namespace aicsim::validate {
namespace {

using enum isa::ElementType;

const Family kOneCoreMatmul("one_core_matmul", [](Bench& bench) {
  const auto [m, n, k] = bench.Tuple<3>("mnk");
  uint8_t* a = bench.Input(Bytes({m, k}, kF16));
  uint8_t* b = bench.Input(Bytes({k, n}, kF16));
  uint8_t* c = bench.Output(Bytes({m, n}, kF32));
  const TCubeTiling tiling =
      OneCoreTiling(static_cast<int32_t>(m), static_cast<int32_t>(n), static_cast<int32_t>(k));
  LaunchOneCoreMatmul(bench.InputOf(tiling), a, b, c);
});

}  // namespace
}  // namespace aicsim::validate
