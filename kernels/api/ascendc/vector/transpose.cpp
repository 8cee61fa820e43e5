#include "kernels/api/ascendc/vector/transpose.h"

#include "isa/vector/transpose.h"
#include "kernels/api/ascendc/vector/issue.h"
#include "kernels/api/ascendc/vector/scratch.h"

namespace aicsim::ascendc::vector {

using isa::vector::TransDataTo5Hd;

void TransposeTile(Tensor dst, Tensor src) {
  if (!OnCubeCore())
    core::Issue(isa::vector::Transpose{.type = dst.type, .dst = At(dst), .src = At(src)});
}

void TransposeAs(Tensor dst, Tensor src, Tensor work, const AscendC::TransposeParamsExt& params) {
  using enum AscendC::TransposeType;
  if (OnCubeCore() || params.transposeType == TRANSPOSE_TYPE_NONE) return;
  if (params.transposeType == TRANSPOSE_ND2ND_B16) {
    constexpr uint32_t kSide = TransDataTo5Hd::kBlocks;
    if (params.hSize == kSide && params.wSize == kSide) return TransposeTile(dst, src);
    return Warn("Transpose: TRANSPOSE_ND2ND_B16 does nothing unless hSize and wSize are 16");
  }
  if (params.transposeType < TRANSPOSE_NCHW2NHWC) {
    Stop(isa::FaultKind::kUnsupported, "",
         "Transpose: with TransposeParamsExt, the type must be ND2ND_B16, NCHW2NHWC or NHWC2NCHW");
  }
  dst = AsMoved(dst);
  const uint32_t plane = uint32_t{params.hSize} * params.wSize;
  RequireRange("Transpose", "cSize", params.cSize, 0, 4095);
  RequireRange("Transpose", "hSize * wSize", plane, 0, 4095);
  if (Bytes(dst.type, plane) % isa::kBlockBytes != 0)
    Stop(isa::FaultKind::kParameter, "", "Transpose: hSize * wSize must fill whole 32-byte blocks");
  isa::vector::Transpose op = {.type = dst.type, .dst = At(dst), .src = At(src)};
  op.is_single_tile = false;
  op.batches = params.nSize;
  op.rows = params.cSize;
  op.columns = plane;
  if (params.transposeType == TRANSPOSE_NHWC2NCHW) std::swap(op.rows, op.columns);
  // A single channel is a plain copy.
  if (params.cSize > 1 && params.nSize != 0 && plane != 0) {
    const uint32_t tiles =
        params.transposeType == TRANSPOSE_NCHW2NHWC ? params.cSize + 2 : 2 * params.cSize + 1;
    const uint32_t bytes = tiles * (Bits(dst.type) == 8 ? 32 : 16) * isa::kBlockBytes;
    core::Clobber(RequireWork("Transpose", work, bytes), bytes, "the sharedTmpBuffer of Transpose");
    core::Barrier(isa::Pipe::kVector);
  }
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
