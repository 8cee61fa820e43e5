#include "kernels/api/ascendc/vector/transpose.h"

#include "isa/vector/transpose.h"
#include "kernels/api/ascendc/vector/issue.h"

namespace aicsim::ascendc::vector {

using isa::vector::TransDataTo5Hd;

void TransposeAs(Tensor dst, Tensor src, const AscendC::TransposeParamsExt& params) {
  using enum AscendC::TransposeType;
  if (OnCubeCore() || params.transposeType == TRANSPOSE_TYPE_NONE) return;
  isa::vector::Transpose op = {.type = dst.type, .dst = At(dst), .src = At(src)};
  if (params.transposeType == TRANSPOSE_ND2ND_B16) return core::Issue(op);
  if (params.transposeType < TRANSPOSE_NCHW2NHWC) {
    Stop(isa::FaultKind::kUnsupported, "",
         "Transpose: with TransposeParamsExt, the type must be ND2ND_B16, NCHW2NHWC or NHWC2NCHW");
  }
  const uint32_t plane = uint32_t{params.hSize} * params.wSize;
  RequireRange("Transpose", "cSize", params.cSize, 0, 4095);
  RequireRange("Transpose", "hSize * wSize", plane, 0, 4095);
  if (Bytes(dst.type, plane) % isa::kBlockBytes != 0)
    Stop(isa::FaultKind::kParameter, "", "Transpose: hSize * wSize must fill whole 32-byte blocks");
  op.is_single_tile = false;
  op.batches = params.nSize;
  op.rows = params.cSize;
  op.columns = plane;
  if (params.transposeType == TRANSPOSE_NHWC2NCHW) std::swap(op.rows, op.columns);
  core::Issue(op);
}

void TransposeBlocks(isa::ElementType type, const uint64_t* dst, const uint64_t* src,
                     const AscendC::TransDataTo5HDParams& params) {
  if (OnCubeCore()) return;
  TransDataTo5Hd op = {type,
                       params.dstHighHalf,
                       params.srcHighHalf,
                       params.repeatTimes,
                       params.dstRepStride,
                       params.srcRepStride};
  const auto ub_address = [](uint64_t pointer) {
    if (pointer > UINT32_MAX && isa::OperandAt(pointer).memory != isa::Memory::kUb)
      Stop(isa::FaultKind::kParameter, "",
           "TransDataTo5HD: every listed address must be in the UB");
    return static_cast<uint32_t>(pointer);
  };
  for (uint32_t i = 0; i < TransDataTo5Hd::kBlocks; ++i) {
    op.dst[i] = ub_address(dst[i]);
    op.src[i] = ub_address(src[i]);
  }
  core::Issue(op);
}

void TransposeListedBlocks(isa::ElementType type, Tensor dst, Tensor src,
                           const AscendC::TransDataTo5HDParams& params) {
  if (OnCubeCore()) return;
  // The chip's vector pipe reads the lists, so whatever it can see must be visible here.
  OrderPipes(AscendC::HardEvent::V_S);
  uint64_t addresses[2][TransDataTo5Hd::kBlocks];
  for (uint32_t i = 0; i < TransDataTo5Hd::kBlocks; ++i) {
    LoadElement(At(dst), i, 64, &addresses[0][i]);
    LoadElement(At(src), i, 64, &addresses[1][i]);
  }
  TransposeBlocks(type, addresses[0], addresses[1], params);
}

}  // namespace aicsim::ascendc::vector
