#include "kernels/api/intrinsics/fixpipe.h"

#include "isa/registers.h"
#include "isa/transfer/data_copy.h"
#include "kernels/api/ascendc/cube/fixpipe.h"
#include "kernels/api/ascendc/cube/issue.h"
#include "kernels/api/ascendc/transfer/issue.h"

namespace aicsim::intrinsics {
namespace {

using ascendc::OnCubeCore;

uint32_t TableUnit() { return CopyUnit(core::Target().arch, isa::Memory::kFb); }

}  // namespace

void CopyResult(Path path, isa::ElementType dst_type, isa::ElementType src_type, void* dst,
                const void* src, const Result& result) {
  if (!OnCubeCore()) return;
  ascendc::RequireRange(path.name, "quantPre", result.quant_mode, 0, QS322BF16_PRE);
  AscendC::DataCopyCO12DstParams params(result.n, result.m, result.dst_stride, result.src_stride,
                                        static_cast<QuantMode_t>(result.quant_mode), result.relu,
                                        result.channel_split, result.to_rows);
  params.unitFlag = result.unit_flag;
  ascendc::cube::IssueResult(path.name, {OperandIn(path.to, dst), dst_type},
                             {OperandIn(path.from, src), src_type}, params);
}

void SetResultBatch(uint64_t config) {
  AscendC::SetFixpipeNz2ndFlag(Field<15, 0>(config), Field<31, 16>(config), Field<47, 32>(config));
}

void SetQuantWord(uint64_t word) { AscendC::SetFixpipePreQuantFlag(word); }

void SetFixpipeTables(uint64_t config) {
  if (!OnCubeCore()) return;
  isa::Registers& registers = core::WriteRegisters();
  registers.cube.relu_table = Field<7, 0>(config);
  registers.cube.quant_table = Field<15, 8>(config) * TableUnit();
  registers.cube.resets_unit_flags = Field<63, 63>(config);
  registers.is_set.quant_table = true;
  if (registers.cube.resets_unit_flags) ascendc::ResetUnitFlags();
}

int64_t FixpipeTables() {
  const isa::CubeModes& modes = core::Registers().cube;
  return static_cast<int64_t>(modes.relu_table | uint64_t{modes.quant_table / TableUnit()} << 8 |
                              uint64_t{modes.resets_unit_flags} << 63);
}

void SetLeakyReluSlope() {
  if (OnCubeCore()) core::WriteRegisters();
}

}  // namespace aicsim::intrinsics
