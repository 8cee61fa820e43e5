// On 3510, Fixpipe can hand a tile straight to both vector cores.
#pragma once

#include "kernel_operator.h"
#include "kernels/gemm/tile/copy_l0c_to_gm.h"

namespace aicsim::validate {

// The rows of a tile that each vector core takes; the second may have fewer.
constexpr uint32_t HalfOf(uint32_t rows) { return CeilDiv(rows, 2U); }

constexpr uint32_t OwnRows(uint32_t rows, uint32_t sub_block) {
  return sub_block == 0 ? HalfOf(rows) : rows - HalfOf(rows);
}

// Each half lands at the start of its UB, with its rows `pitch` elements apart.
__aicore__ inline void SplitOverUbs(const gemm::L0cTile<float>& tile, uint32_t pitch) {
  if constexpr (!CapabilitiesOf(gemm::kCompiledArch).paths.cube_vector) return;
  static constexpr AscendC::FixpipeConfig kToUb = {AscendC::CO2Layout::ROW_MAJOR, true};
  AscendC::FixpipeParamsArch3510<kToUb.format> params;
  params.mSize = 2 * HalfOf(tile.rows);
  params.nSize = RoundUp(tile.cols, gemm::kC0<float>);
  params.srcStride = tile.pitch;
  params.dstStride = pitch;
  params.dualDstCtl = 1;
  params.unitFlag = static_cast<uint8_t>(tile.unit_flag);
  const AscendC::LocalTensor<float> ub(AscendC::TPosition::VECIN, 0, HalfOf(tile.rows) * pitch);
  AscendC::Fixpipe<float, float, kToUb>(ub, tile.data, params);
}

}  // namespace aicsim::validate
