#include "kernels/api/intrinsics/3510/transfer.h"

#include "isa/arithmetic.h"
#include "isa/transfer/data_copy.h"
#include "isa/transfer/nd2nz.h"
#include "isa/transfer/nd_dma.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/transfer/any_tensor.h"
#include "kernels/api/ascendc/transfer/issue.h"
#include "kernels/api/intrinsics/3510/operand_registers.h"

namespace aicsim::intrinsics {
namespace {

using ascendc::OnCubeCore;
using ascendc::Stop;
using isa::FaultKind;
using isa::kBlockBytes;
using isa::Memory;

constexpr uint64_t kGmStrideMask = (uint64_t{1} << 40) - 1;
// The field's width. Programs that run on the chip go past the manual's 4095.
constexpr uint32_t kMostBursts = (1 << 21) - 1;

// Programs that run on the chip show that the register for L1 starts as zero.
uint64_t PadValue() {
  const uint64_t value = core::Registers().transfer.pad_value;
  return OnCubeCore() && value == isa::TransferModes().pad_value ? 0 : value;
}

void CopyStrided(const Path& path, isa::ElementType type, Address dst, Address src,
                 const StridedBursts& bursts, const BurstPadding& padding) {
  const bool inbound = path.from == Memory::kGm;
  const isa::Registers& registers = core::Registers();
  isa::DataCopyPad copy = {.name = path.name,
                           .dst = OperandIn(path.to, dst, bursts.l2_control),
                           .src = OperandIn(path.from, src, bursts.l2_control),
                           .type = type,
                           .block_count = bursts.count,
                           .block_bytes = bursts.length,
                           .left_padding = padding.left,
                           .right_padding = padding.right,
                           .pad_value = PadValue(),
                           .is_pad = padding.constant,
                           .pad_value_is_set = registers.is_set.copy_padding,
                           .most_blocks = kMostBursts};
  const isa::CopyLoops& loops = inbound ? registers.transfer.from_gm : registers.transfer.ub_to_gm;
  for (const isa::CopyLoop& loop : {loops.inner, loops.outer}) {
    const uint64_t stride = inbound ? loop.dst_stride : loop.src_stride;
    if (loop.count > 1 && stride % kBlockBytes != 0) {
      Stop(FaultKind::kMisaligned, "", "{}: a loop's stride on chip is {} B, not a multiple of 32",
           path.name, stride);
    }
  }
  if (bursts.count <= 1) return ascendc::IssueCopy(copy, core::Route::kPointer);

  const uint64_t chip_stride = inbound ? bursts.dst_stride : bursts.src_stride;
  const uint64_t gm_stride = inbound ? bursts.src_stride : bursts.dst_stride;
  const uint64_t padded =
      RoundUp(bursts.length + Bytes(type) * (padding.left + padding.right), kBlockBytes);
  copy.compact = chip_stride == bursts.length && padded != bursts.length;
  if (!copy.compact && chip_stride % kBlockBytes != 0) {
    Stop(FaultKind::kMisaligned, "",
         "{}: the stride in {} is {} B, which is neither lenBurst nor a multiple of 32", path.name,
         ManualName(inbound ? path.to : path.from), chip_stride);
  }
  if (inbound && !copy.compact && chip_stride < padded) {
    Stop(FaultKind::kParameter, "strides count bytes from the start of one burst to the next",
         "{}: bursts of {} B overlap at a burstDstStride of {}", path.name, padded,
         bursts.dst_stride);
  }
  (inbound ? copy.src_gap : copy.dst_gap) = static_cast<int64_t>(gm_stride - bursts.length);
  if ((copy.compact || chip_stride >= padded) && copy.dst_gap >= 0) {
    if (!copy.compact)
      (inbound ? copy.dst_gap : copy.src_gap) =
          static_cast<int64_t>((chip_stride - padded) / kBlockBytes);
    return ascendc::IssueCopy(copy, core::Route::kPointer);
  }
  // No gap describes bursts to GM that overlap, at either end.
  ascendc::RequireRange(path.name, "nBurst", bursts.count, 0, kMostBursts);
  copy.block_count = 1;
  copy.dst_gap = 0;
  for (uint32_t i = 0; i < bursts.count; ++i) {
    ascendc::IssueCopy(copy, core::Route::kPointer);
    copy.src = copy.src + chip_stride;
    copy.dst = copy.dst + gm_stride;
  }
}

uint64_t ElementsIn(const char* name, const char* parameter, uint64_t bytes,
                    isa::ElementType type) {
  if (bytes % Bytes(type) != 0) {
    Stop(FaultKind::kMisaligned, "", "{}: {} is {} B, which is no whole number of elements", name,
         parameter, bytes);
  }
  return bytes / Bytes(type);
}

bool IsServedHere(LoopedPath path) { return OnCubeCore() == (path == LoopedPath::kGmToL1); }

isa::CopyLoops& WriteLoops(LoopedPath path) {
  isa::TransferModes& modes = core::WriteRegisters().transfer;
  return path == LoopedPath::kUbToGm ? modes.ub_to_gm : modes.from_gm;
}

}  // namespace

void CopyStridedOnVectorCore(Path path, isa::ElementType type, void* dst, const void* src,
                             StridedBursts bursts, BurstPadding padding) {
  if (!OnCubeCore()) CopyStrided(path, type, dst, src, bursts, padding);
}

void CopyStridedToL1(isa::ElementType type, void* dst, const void* src, StridedBursts bursts,
                     BurstPadding padding) {
  if (!OnCubeCore()) return;
  CopyStrided({"copy_gm_to_cbuf_align_v2", Memory::kL1, Memory::kGm}, type, dst, src, bursts,
              padding);
}

void CopyBlocksToL1(void* dst, const void* src, StridedBursts blocks, uint8_t pad_mode) {
  constexpr const char* kName = "copy_gm_to_cbuf_v2";
  if (!OnCubeCore()) return;
  if (pad_mode != 0)
    Stop(FaultKind::kUnsupported, "", "{}: aicsim supports no padFuncMode but 0", kName);
  ascendc::RequireRange(kName, "srcGap", blocks.src_stride, 0, UINT32_MAX);
  const isa::DataCopy copy = {.dst = OperandIn(Memory::kL1, dst),
                              .src = OperandIn(Memory::kGm, src, blocks.l2_control),
                              .block_count = blocks.count,
                              .block_len = blocks.length,
                              .src_gap = static_cast<uint32_t>(blocks.src_stride),
                              .dst_gap = static_cast<uint32_t>(blocks.dst_stride),
                              .name = kName};
  core::Issue(copy, core::Route::kPointer);
}

void CopyL1ToUb(void* dst, const void* src, bool sub_block, Bursts bursts) {
  if (!OnCubeCore()) return;
  isa::DataCopy copy = BlockCopy({"copy_cbuf_to_ubuf", Memory::kUb, Memory::kL1}, dst, src, bursts);
  copy.dst.sub_block = sub_block;
  ascendc::IssueCopy(copy, core::Route::kPointer);
}

void CopyMatricesToL1(const char* name, isa::ElementType type, void* dst, const void* src,
                      SourceMatrices matrices) {
  if (!OnCubeCore()) return;
  const uint64_t layout =
      Sample(name, "set_mte2_nz_para", core::BlockState<OperandWords>().nz_layout);
  const uint32_t count = Field<15, 0>(layout);
  core::Issue(isa::Nd2Nz{
      .dst = OperandIn(Memory::kL1, dst),
      .src = OperandIn(Memory::kGm, src, matrices.l2_control),
      .type = type,
      .column_major = matrices.column_major,
      .matrices = count,
      .rows = matrices.rows,
      .columns = matrices.columns,
      .src_matrix_stride =
          count > 1 ? ElementsIn(name, "loop4SrcStride", matrices.matrix_stride, type) : 0,
      .src_stride = ElementsIn(name, "loop1SrcStride", matrices.line_stride, type),
      .dst_piece_stride = Field<47, 32>(layout),
      .dst_row_stride = Field<31, 16>(layout),
      .dst_matrix_stride =
          static_cast<uint32_t>(Field<63, 48>(layout) * (kBlockBytes / Bytes(type))),
      .small_c0 = matrices.small_c0,
      .name = name});
}

void CopyDimensions(const char* name, isa::ElementType type, void* dst, const void* src,
                    const NdDmaShape& shape) {
  if (OnCubeCore()) return;
  constexpr const char* kSetters[] = {"set_loop0_stride_nddma", "set_loop1_stride_nddma",
                                      "set_loop2_stride_nddma", "set_loop3_stride_nddma",
                                      "set_loop4_stride_nddma"};
  const OperandWords& words = core::BlockState<OperandWords>();
  // Without a call that sets it, no outer dimension is padded.
  const uint64_t outer_paddings = words.nd_dma_paddings.value_or(0);
  isa::NdDma copy = {.dst = OperandIn(Memory::kUb, dst),
                     .src = OperandIn(Memory::kGm, src, shape.l2_control),
                     .type = type,
                     .pad_with_nearest = !shape.constant_padding,
                     .name = name};
  bool pads = false;
  for (int i = 0; i < isa::NdDma::kMaxDimensions; ++i) {
    const uint64_t paddings =
        i == 0 ? shape.left_padding | shape.right_padding << 8 : outer_paddings >> 16 * (i - 1);
    const bool padded = Field<15, 0>(paddings) != 0;
    const uint64_t strides =
        shape.sizes[i] > 1 || padded ? Sample(name, kSetters[i], words.nd_dma_strides[i]) : 0;
    copy.dimensions[i] = {strides >> 20 & kGmStrideMask, Field<19, 0>(strides), shape.sizes[i],
                          Field<7, 0>(paddings), Field<15, 8>(paddings)};
    pads |= padded;
  }
  if (pads && shape.constant_padding)
    copy.pad_value = Sample(name, "set_pad_val_nddma", words.nd_dma_pad_value);
  core::Issue(copy, core::Route::kPointer);
}

void SetLoopSizes(LoopedPath path, uint64_t config) {
  if (!IsServedHere(path)) return;
  isa::CopyLoops& loops = WriteLoops(path);
  loops.inner.count = Field<20, 0>(config);
  loops.outer.count = Field<41, 21>(config);
}

void SetLoopStrides(LoopedPath path, bool outer, uint64_t config) {
  if (!IsServedHere(path)) return;
  isa::CopyLoops& loops = WriteLoops(path);
  isa::CopyLoop& loop = outer ? loops.outer : loops.inner;
  const bool inbound = path != LoopedPath::kUbToGm;
  (inbound ? loop.src_stride : loop.dst_stride) = config & kGmStrideMask;
  (inbound ? loop.dst_stride : loop.src_stride) = Field<60, 40>(config);
}

void SetL1Padding(uint64_t bits) {
  if (!OnCubeCore()) return;
  isa::Registers& registers = core::WriteRegisters();
  registers.transfer.pad_value = bits;
  registers.is_set.copy_padding = true;
}

void SetNzLayout(uint64_t config) { WriteWords().nz_layout = config; }
void SetNdDmaStrides(int dimension, uint64_t config) {
  WriteWords().nd_dma_strides[dimension] = config;
}
void SetNdDmaPaddings(uint64_t config) { WriteWords().nd_dma_paddings = config; }
void SetNdDmaPadValue(uint64_t bits) { WriteWords().nd_dma_pad_value = bits; }

}  // namespace aicsim::intrinsics
