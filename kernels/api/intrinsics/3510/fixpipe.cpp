#include "kernels/api/intrinsics/3510/fixpipe.h"

#include "kernels/api/ascendc/cube/fixpipe.h"
#include "kernels/api/intrinsics/3510/operand_registers.h"

namespace aicsim::intrinsics {

void RequireNoOtherStage(const char* name, const UnmodelledStages& stages) {
  constexpr const char* kNames[] = {"clipReluPre",   "quantPost",          "reluPost",
                                    "clipReluPost",  "loopEnhanceEn",      "eltwiseOp",
                                    "eltwiseAntqEn", "loopEnhanceMergeEn", "c0PadEn",
                                    "winoPostEn",    "broadcastEn"};
  static_assert(std::size(kNames) == std::extent_v<decltype(stages.values)>);
  if (!ascendc::OnCubeCore()) return;
  for (size_t i = 0; i < std::size(kNames); ++i) {
    if (stages.values[i] != 0)
      ascendc::Stop(isa::FaultKind::kUnsupported, "", "{}: aicsim has no {}", name, kNames[i]);
  }
}

void SetWideResultBatch(uint64_t config) {
  AscendC::SetFixpipeNz2ndFlag(Field<15, 0>(config), Field<31, 16>(config), Field<63, 32>(config));
}

void SetResultRowStride(uint64_t config) { WriteWords().result_row_stride = Field<63, 48>(config); }

}  // namespace aicsim::intrinsics
