#include "kernels/api/intrinsics/fixpipe.h"

#include <bit>

#include "isa/registers.h"
#include "isa/transfer/data_copy.h"
#include "kernels/api/ascendc/cube/fixpipe.h"
#include "kernels/api/ascendc/cube/issue.h"
#include "kernels/api/ascendc/transfer/issue.h"
#include "kernels/api/intrinsics/3510/operand_registers.h"

namespace aicsim::intrinsics {
namespace {

using ascendc::OnCubeCore;

uint32_t TableUnit() { return CopyUnit(core::Target().arch, isa::Memory::kFb); }

}  // namespace

Result UnpackResult(const char* name, uint64_t xm, uint64_t xt) {
  Result result = {Field<15, 4>(xm),  Field<31, 16>(xm), Field<63, 32>(xm),
                   Field<15, 0>(xt),  Field<33, 32>(xt), Field<38, 34>(xt),
                   Field<41, 39>(xt), Field<42, 42>(xt), Field<43, 43>(xt)};
  if (!OnCubeCore() || !core::Target().has().fixpipe.element_strides) return result;
  constexpr uint64_t kKnownBits = 0x4000'0fff'2000'ffff;
  if (const uint64_t others = xt & ~kKnownBits) {
    ascendc::Stop(isa::FaultKind::kUnsupported, "", "{}: aicsim does not support bit {} of xt",
                  name, std::countr_zero(others));
  }
  result.quant_mode |= uint64_t{Field<29, 29>(xt)} << 5;
  result.to_columns = Field<62, 62>(xt);
  return result;
}

void CopyResult(Path path, isa::ElementType dst_type, isa::ElementType src_type, void* dst,
                const void* src, const Result& result) {
  if (!OnCubeCore()) return;
  ascendc::RequireRange(path.name, "quantPre", result.quant_mode, 0, QS322BF16_PRE);
  AscendC::DataCopyCO12DstParams params(result.n, result.m, result.dst_stride, result.src_stride,
                                        static_cast<QuantMode_t>(result.quant_mode), result.relu,
                                        result.channel_split, result.to_rows || result.to_columns);
  params.unitFlag = result.unit_flag;
  isa::Fixpipe fixpipe =
      ascendc::cube::ResultOf(path.name, {OperandIn(path.to, dst, result.l2_control), dst_type},
                              {OperandIn(path.from, src), src_type}, params);
  if (core::Target().has().fixpipe.element_strides) fixpipe.dst_stride = result.dst_stride;
  if (result.to_columns) {
    if (result.to_rows)
      ascendc::Stop(isa::FaultKind::kParameter, "", "{}: nz2ndEn and nz2dnEn are both set",
                    path.name);
    fixpipe.layout = isa::Fixpipe::Layout::kColumns;
    fixpipe.src_row_stride = static_cast<uint32_t>(
        Sample(path.name, "set_channel_para", core::BlockState<OperandWords>().result_row_stride));
  }
  ascendc::RequireRange(path.name, "dualDstCtl", result.halves, 0, 2);
  fixpipe.split = static_cast<isa::Fixpipe::Split>(result.halves);
  fixpipe.dst.sub_block = result.sub_block;
  core::Issue(fixpipe);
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

void SetUnreadRegister() {
  if (OnCubeCore()) core::WriteRegisters();
}

}  // namespace aicsim::intrinsics
