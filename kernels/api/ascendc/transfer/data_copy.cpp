#include "kernels/api/ascendc/transfer/data_copy.h"

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/transfer/data_copy.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/pipe.h"
#include "kernels/api/ascendc/transfer/issue.h"
#include "kernels/api/ascendc/transfer/relay.h"

namespace aicsim::ascendc::transfer {
namespace {

using isa::ElementType;

isa::DataCopy CopyBetween(const AnyTensor& dst, const AnyTensor& src, uint8_t sub_block) {
  const bool widen =
      dst.type() == ElementType::kF32 && Bits(src.type()) == 16 && IsFloat(src.type());
  if (dst.type() != src.type() && !widen) {
    core::Fail({isa::FaultKind::kUnsupported,
                "DataCopy: the only change of type is from a 16-bit float in L1 to fp32 in BT"});
  }
  isa::DataCopy copy = {
      .dst = dst.operand(), .src = src.operand(), .type = src.type(), .widen = widen};
  copy.dst.sub_block = sub_block;
  return copy;
}

// From UB to L1, the vendor's version builds the fractals in the stack buffer first.
void RequireRoomForFractals(const isa::Nd2Nz& copy) {
  RequireRange("DataCopy", "ndNum from UB to L1", copy.matrices, 1, 1);
  RequireRange("DataCopy", "nValue from UB to L1", copy.rows, 1, UINT16_MAX);
  RequireRange("DataCopy", "dValue from UB to L1", copy.columns, 1, UINT16_MAX);
  const uint64_t pieces = CeilDiv(Bytes(copy.type, copy.columns), isa::kBlockBytes);
  const uint64_t blocks =
      (pieces - 1) * copy.dst_piece_stride + uint64_t{copy.rows - 1} * copy.dst_row_stride + 1;
  const uint32_t room = StackSpace(AscendC::TPosition::VECCALC).dataLen;
  if (blocks * isa::kBlockBytes <= room) return;
  Stop(isa::FaultKind::kCapacity, "leave that much of UB free",
       "DataCopy: ND2NZ from UB to L1 needs {} B of stack buffer, but the buffers leave {}",
       blocks * isa::kBlockBytes, room);
}

}  // namespace

void CopyBlocks(const AnyTensor& dst, const AnyTensor& src, const AscendC::DataCopyParams& params,
                uint8_t sub_block) {
  const bool relayed = IsRelayed(dst, src);
  if (!relayed && !IsIssuedHere(dst, src)) return;
  isa::DataCopy copy = CopyBetween(dst, src, sub_block);
  copy.block_count = params.blockCount;
  copy.block_len = params.blockLen;
  copy.src_gap = params.srcGap;
  copy.dst_gap = params.dstGap;
  relayed ? Relay(copy) : IssueCopy(copy);
}

void CopyCount(const AnyTensor& dst, const AnyTensor& src, uint32_t count, uint8_t sub_block) {
  const bool relayed = IsRelayed(dst, src);
  if (!relayed && !IsIssuedHere(dst, src)) return;
  isa::DataCopy copy = CopyBetween(dst, src, sub_block);
  const uint32_t unit = CopyUnit(core::Target().arch, copy.dst.memory);
  // Only to and from GM does the vendor's count of fp4 go by halves of a byte.
  const bool on_chip = dst.memory() != isa::Memory::kGm && src.memory() != isa::Memory::kGm;
  const uint64_t bytes = on_chip && IsNarrowFloat(copy.type) ? count : Bytes(copy.type, count);
  copy.block_len = bytes / unit;
  copy.dropped_bytes = bytes % unit;
  relayed ? Relay(copy) : IssueCopy(copy);
}

void CopyNd2Nz(const AnyTensor& dst, const AnyTensor& src, isa::Nd2Nz copy) {
  const bool relayed = IsRelayed(dst, src);
  if (!relayed && !IsIssuedHere(dst, src)) return;
  copy.dst = dst.operand();
  copy.src = src.operand();
  copy.type = src.type();
  if (relayed) return Relay(copy);
  if (copy.src.memory == isa::Memory::kGm && copy.dst.memory == isa::Memory::kL1) {
    core::Issue(copy);
    return;
  }
  if (copy.src.memory == isa::Memory::kUb && copy.dst.memory == isa::Memory::kL1)
    RequireRoomForFractals(copy);
  // Other paths have no converter, so each column of fractals is a copy of its own.
  const uint32_t columns = copy.columns;
  const auto width = static_cast<uint32_t>(isa::kBlockBytes / Bytes(copy.type));
  for (uint32_t done = 0; done < columns; done += width) {
    copy.columns = std::min(width, columns - done);
    core::Issue(copy);
    copy.src = copy.src + isa::kBlockBytes;
    copy.dst = copy.dst + uint64_t{copy.dst_piece_stride} * isa::kBlockBytes;
  }
}

void CopyDn2Nz(const AnyTensor& dst, const AnyTensor& src, const AscendC::Dn2NzParams& params,
               bool small_c0) {
  CopyNd2Nz(dst, src,
            {.column_major = true,
             .matrices = params.dnNum,
             .rows = params.nValue,
             .columns = params.dValue,
             .src_matrix_stride = params.srcDnMatrixStride,
             .src_stride = params.srcDValue,
             .dst_piece_stride = params.dstNzC0Stride,
             .dst_row_stride = params.dstNzNStride,
             .dst_matrix_stride = params.dstNzMatrixStride,
             .small_c0 = small_c0});
}

// As with the vendor's, this is one padded copy for each column of 16 x 16 fractals.
void CopyNz2Nd(const AnyTensor& dst, const AnyTensor& src, const AscendC::Nz2NdParamsFull& params) {
  if (!IsIssuedHere(dst, src)) return;
  constexpr uint32_t kSide = 16;
  RequireRange("DataCopy", "ndNum", params.ndNum, 0, 4095);
  RequireRange("DataCopy", "nValue", params.nValue, 1, 8192);
  RequireRange("DataCopy", "dValue", params.dValue, 1, 8192);
  RequireRange("DataCopy", "srcNStride", params.srcNStride, 0, 4096);
  RequireRange("DataCopy", "the bits of an NZ2ND element", Bits(src.type()), 16, 64);
  const uint64_t size = Bytes(src.type());
  for (uint64_t matrix = 0; matrix < params.ndNum; ++matrix) {
    for (uint32_t column = 0; column < params.dValue; column += kSide) {
      const auto bytes = static_cast<uint32_t>(std::min(kSide, params.dValue - column) * size);
      for (uint32_t row = 0; row < params.nValue; row += isa::kMaxBlockCount) {
        const uint64_t from = (matrix * params.srcNdMatrixStride * kSide + row) * kSide +
                              uint64_t{column} * params.srcNStride;
        const uint64_t to =
            matrix * params.dstNdMatrixStride + uint64_t{row} * params.dstDStride + column;
        IssueCopy(isa::DataCopyPad{
            .name = "DataCopy",
            .dst = dst.operand() + to * size,
            .src = src.operand() + from * size,
            .type = src.type(),
            .block_count = std::min(isa::kMaxBlockCount, params.nValue - row),
            .block_bytes = bytes,
            .src_gap = static_cast<int64_t>((kSide * size - bytes) / isa::kBlockBytes),
            .dst_gap = static_cast<int64_t>(params.dstDStride * size) - bytes});
      }
    }
  }
}

void CopyNdDma(const AnyTensor& dst, const AnyTensor& src, isa::NdDma copy) {
  if (!IsIssuedHere(dst, src)) return;
  copy.dst = dst.operand();
  copy.src = src.operand();
  copy.type = src.type();
  core::Issue(copy);
}

}  // namespace aicsim::ascendc::transfer
