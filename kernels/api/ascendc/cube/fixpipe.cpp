#include "kernels/api/ascendc/cube/fixpipe.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/cube/fixpipe.h"
#include "isa/cube/unit_flag.h"
#include "isa/transfer/data_copy.h"
#include "kernels/api/ascendc/cube/issue.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/transfer/issue.h"

namespace aicsim::ascendc {
namespace {

using AscendC::CO2Layout;
using isa::ElementType;
using Layout = isa::Fixpipe::Layout;
using Scaling = isa::Fixpipe::Scaling;

struct Conversion {
  QuantMode_t mode;
  const char* name;
  ElementType from;
  ElementType to;  // kI8 stands for either kind of byte.
  Scaling scaling;
};

constexpr Conversion kConversions[] = {
    {NoQuant, "NoQuant", ElementType::kF32, ElementType::kF32, Scaling::kNone},
    {F322F16, "F322F16", ElementType::kF32, ElementType::kF16, Scaling::kNone},
    {F322BF16, "F322BF16", ElementType::kF32, ElementType::kBf16, Scaling::kNone},
    {DEQF16, "DEQF16", ElementType::kI32, ElementType::kF16, Scaling::kOneWord},
    {VDEQF16, "VDEQF16", ElementType::kI32, ElementType::kF16, Scaling::kPerColumn},
    {QF322B8_PRE, "QF322B8_PRE", ElementType::kF32, ElementType::kI8, Scaling::kOneWord},
    {VQF322B8_PRE, "VQF322B8_PRE", ElementType::kF32, ElementType::kI8, Scaling::kPerColumn},
    {REQ8, "REQ8", ElementType::kI32, ElementType::kI8, Scaling::kOneWord},
    {VREQ8, "VREQ8", ElementType::kI32, ElementType::kI8, Scaling::kPerColumn},
    {SHIFTS322S16, "SHIFTS322S16", ElementType::kI32, ElementType::kI16, Scaling::kOneWord},
    {VSHIFTS322S16, "VSHIFTS322S16", ElementType::kI32, ElementType::kI16, Scaling::kPerColumn},
    {QS322BF16_PRE, "QS322BF16_PRE", ElementType::kI32, ElementType::kBf16, Scaling::kOneWord},
    {VQS322BF16_PRE, "VQS322BF16_PRE", ElementType::kI32, ElementType::kBf16, Scaling::kPerColumn},
    {QF322F16_PRE, "QF322F16_PRE", ElementType::kF32, ElementType::kF16, Scaling::kOneWord},
    {VQF322F16_PRE, "VQF322F16_PRE", ElementType::kF32, ElementType::kF16, Scaling::kPerColumn},
    {QF322BF16_PRE, "QF322BF16_PRE", ElementType::kF32, ElementType::kBf16, Scaling::kOneWord},
    {VQF322BF16_PRE, "VQF322BF16_PRE", ElementType::kF32, ElementType::kBf16, Scaling::kPerColumn},
    {QF322F32_PRE, "QF322F32_PRE", ElementType::kF32, ElementType::kF32, Scaling::kOneWord},
    {VQF322F32_PRE, "VQF322F32_PRE", ElementType::kF32, ElementType::kF32, Scaling::kPerColumn},
    {QF322FP8_PRE, "QF322FP8_PRE", ElementType::kF32, ElementType::kF8E4M3, Scaling::kOneWord},
    {VQF322FP8_PRE, "VQF322FP8_PRE", ElementType::kF32, ElementType::kF8E4M3, Scaling::kPerColumn},
    {QF322HIF8_PRE, "QF322HIF8_PRE", ElementType::kF32, ElementType::kHiF8, Scaling::kOneWord},
    {VQF322HIF8_PRE, "VQF322HIF8_PRE", ElementType::kF32, ElementType::kHiF8, Scaling::kPerColumn},
    {QF322HIF8_PRE_HYBRID, "QF322HIF8_PRE_HYBRID", ElementType::kF32, ElementType::kHiF8,
     Scaling::kOneWord},
    {VQF322HIF8_PRE_HYBRID, "VQF322HIF8_PRE_HYBRID", ElementType::kF32, ElementType::kHiF8,
     Scaling::kPerColumn},
};

const Conversion& ConversionOf(const char* call, QuantMode_t mode, ElementType from) {
  // Two numbers have a meaning for each type of sum.
  const auto* found = std::ranges::find_if(
      kConversions, [&](const Conversion& row) { return row.mode == mode && row.from == from; });
  if (found == std::end(kConversions))
    found = std::ranges::find(kConversions, mode, &Conversion::mode);
  if (found == std::end(kConversions)) {
    Stop(isa::FaultKind::kUnsupported, "", "{}: aicsim has no quantPre {}", call,
         static_cast<int>(mode));
  }
  return *found;
}

Scaling ScalingOf(const char* call, QuantMode_t mode, ElementType from, ElementType to) {
  const Conversion& conversion = ConversionOf(call, mode, from);
  const ElementType as_named = to == ElementType::kU8 ? ElementType::kI8 : to;
  if (mode == NoQuant ? from != to : from != conversion.from || as_named != conversion.to) {
    const std::string message = fmt::format("{}: quantPre is {}, which does not turn {} into {}",
                                            call, conversion.name, Name(from), Name(to));
    core::Fail({isa::FaultKind::kParameter, message.c_str(),
                "The mode is never inferred from the types: set quantPre, such as to F322F16."});
  }
  return conversion.scaling;
}

cube::Elements ElementsOf(const AnyTensor& tensor) { return {tensor.operand(), tensor.type()}; }

// The fields that all three kinds of parameters have.
template <class Params>
isa::Fixpipe InstructionOf(const char* call, const cube::Elements& dst, const cube::Elements& src,
                           CO2Layout layout, const Params& params) {
  isa::Fixpipe fixpipe = {.name = call,
                          .dst = dst.at,
                          .src = src.at,
                          .dst_type = dst.type,
                          .src_type = src.type,
                          .layout = static_cast<Layout>(layout),
                          .unit_flag = params.unitFlag,
                          .scaling = ScalingOf(call, params.quantPre, src.type, dst.type),
                          .m = params.mSize,
                          .n = params.nSize,
                          .src_stride = params.srcStride,
                          .dst_stride = params.dstStride};
  fixpipe.hybrid = isa::IsAnyOf(params.quantPre, QF322HIF8_PRE_HYBRID, VQF322HIF8_PRE_HYBRID);
  fixpipe.quant_word = core::Registers().cube.quant_word;
  fixpipe.quant_table = {.address = core::Registers().cube.quant_table, .memory = isa::Memory::kFb};
  fixpipe.store = StoreModeFor(fixpipe.dst);
  return fixpipe;
}

// For the older parameters, whose NZ stride counts blocks and whose split needs an fp32 NZ result.
void ApplyBlockUnits(isa::Fixpipe& fixpipe, bool channel_split, const isa::FixpipeBatch& batch,
                     uint32_t batch_unit) {
  if (fixpipe.layout == Layout::kFractals) {
    fixpipe.dst_stride *= isa::kBlockBytes / Bytes(fixpipe.dst_type);
    fixpipe.channel_split = channel_split && fixpipe.dst_type == ElementType::kF32;
  } else {
    fixpipe.matrices = batch.count;
    fixpipe.src_matrix_stride = batch.src_stride * batch_unit;
    fixpipe.dst_matrix_stride = batch.dst_stride;
  }
}

void WriteQuantWord(uint64_t word) {
  isa::Registers& registers = core::WriteRegisters();
  registers.cube.quant_word = word;
  registers.is_set.quant_word = true;
}

void WriteQuantTable(uint64_t address) {
  isa::Registers& registers = core::WriteRegisters();
  registers.cube.quant_table = static_cast<uint32_t>(address);
  registers.is_set.quant_table = true;
}

// For a call that takes its scale from the registers as they are.
const char* UnsetScale(Scaling scaling) {
  const isa::SetRegisters& is_set = core::Registers().is_set;
  if (scaling == Scaling::kOneWord && !is_set.quant_word)
    return "the scale of SetFixpipePreQuantFlag";
  return scaling == Scaling::kPerColumn && !is_set.quant_table ? "the table of SetFixPipeConfig"
                                                               : nullptr;
}

// FB holds the words of only so many columns, so a wide result leaves in parts.
void IssueWithTable(isa::Fixpipe fixpipe, const isa::Operand& table) {
  constexpr uint32_t kWordBytes = sizeof(uint64_t);
  const uint32_t unit = CopyUnit(core::Target().arch, isa::Memory::kFb);
  const uint32_t most =
      std::max(core::Target().memory_bytes[Index(isa::Memory::kFb)] / kWordBytes / 32, 1U) * 32;
  WriteQuantTable(fixpipe.quant_table.address = 0);
  for (uint32_t first = 0; first < fixpipe.n; first += most) {
    const uint32_t count = std::min(most, fixpipe.n - first);
    // The last unit may reach past the user's tensor, harmlessly.
    isa::Operand words = table + uint64_t{first} * kWordBytes;
    if (words.extent >= count * kWordBytes) words.extent = isa::kUnknownExtent;
    core::Barrier(isa::Pipe::kFixpipe);
    core::Issue(isa::DataCopy{.dst = fixpipe.quant_table,
                              .src = words,
                              .type = ElementType::kU64,
                              .block_len = CeilDiv(count * kWordBytes, unit)});
    core::Barrier(isa::Pipe::kFixpipe);
    core::Issue(fixpipe.Columns(first, count));
  }
}

void Issue(isa::Fixpipe& fixpipe, uint64_t quant_word, const AnyTensor* table) {
  if (table && fixpipe.scaling == Scaling::kPerColumn)
    return IssueWithTable(fixpipe, table->operand());
  if (table) {
    core::Fail(
        {isa::FaultKind::kParameter,
         "Fixpipe: cbufWorkspace needs a quantPre with one word per column, such as VDEQF16"});
  }
  if (fixpipe.scaling == Scaling::kOneWord) WriteQuantWord(fixpipe.quant_word = quant_word);
  fixpipe.unset = UnsetScale(fixpipe.scaling);
  // The vendor's call has this barrier too, so results reach GM in order.
  if (fixpipe.dst.memory == isa::Memory::kGm) core::Barrier(isa::Pipe::kFixpipe);
  core::Issue(fixpipe);
}

}  // namespace

void SetQuantTable(const AnyTensor& table) {
  // A call that only resets the unit flags passes a tensor in L0C.
  if (!OnCubeCore() || table.memory() == isa::Memory::kL0c) return;
  if (table.memory() != isa::Memory::kFb)
    core::Fail(
        {isa::FaultKind::kParameter, "SetFixPipeConfig: quantPre must be in FB (C2PIPE2GM)"});
  WriteQuantTable(table.operand().address);
}

void ResetUnitFlags() {
  if (OnCubeCore()) core::Issue(isa::ResetUnitFlags());
}

namespace cube {

void Fixpipe(const AnyTensor& dst, const AnyTensor& src, const AnyTensor* table,
             AscendC::FixpipeConfig config, const AscendC::FixpipeParamsV220& params) {
  if (!OnCubeCore()) return;
  // Where L1 takes only fractals, it gets them whatever the configuration says.
  const bool only_fractals =
      !core::Target().has().fixpipe.any_result_in_l1 && dst.memory() == isa::Memory::kL1;
  const CO2Layout layout = only_fractals ? CO2Layout::NZ : config.format;
  isa::Fixpipe fixpipe = InstructionOf("Fixpipe", ElementsOf(dst), ElementsOf(src), layout, params);
  fixpipe.relu = params.reluEn;
  ApplyBlockUnits(fixpipe, params.isChannelSplit,
                  {params.ndNum, params.srcNdStride, params.dstNdStride},
                  core::Target().has().fixpipe.element_strides ? 1 : isa::kFractalRows);
  Issue(fixpipe, params.deqScalar, table);
}

AscendC::TBuffAddr PlaceUnsetTarget(uint64_t offset, bool to_ub) {
  if (OnCubeCore()) {
    core::Report(isa::Severity::kWarning,
                 {isa::FaultKind::kUninitialized,
                  "Fixpipe: dst was never given memory, so it is taken to start at address 0",
                  "set this tensor on the cube core too; the chip uses whatever it holds"});
  }
  using enum AscendC::TPosition;
  return {.bufferAddr = static_cast<uint32_t>(offset),
          .logicPos = static_cast<uint8_t>(to_ub ? VECCALC : C1)};
}

template <CO2Layout kLayout>
void Fixpipe(const AnyTensor& dst, const AnyTensor& src, const AnyTensor* table,
             AscendC::FixpipeConfig config, const AscendC::FixpipeParamsArch3510<kLayout>& params) {
  if (!OnCubeCore()) return;
  if (!core::Target().has().fixpipe.element_strides)
    core::Fail(
        {isa::FaultKind::kUnsupported, "Fixpipe: architecture 2201 takes FixpipeParamsV220"});
  // The vendor's call picks the memory by this field, and not by the tensor.
  if (dst.memory() != isa::Memory::kGm && config.isToUB != (dst.memory() == isa::Memory::kUb)) {
    core::Fail(
        {isa::FaultKind::kParameter,
         "Fixpipe: the config's isToUB must be true for a dst in UB, and false for one in L1"});
  }
  isa::Fixpipe fixpipe =
      InstructionOf("Fixpipe", ElementsOf(dst), ElementsOf(src), kLayout, params);
  fixpipe.relu = params.reluEn;
  fixpipe.channel_split = params.isChannelSplit;
  if (fixpipe.dst.memory == isa::Memory::kUb) {
    RequireRange("Fixpipe", "dualDstCtl", params.dualDstCtl, 0, 2);
    fixpipe.split = static_cast<isa::Fixpipe::Split>(params.dualDstCtl);
    fixpipe.dst.sub_block = params.subBlockId;
  }
  if constexpr (kLayout == CO2Layout::ROW_MAJOR) {
    fixpipe.matrices = params.params.ndNum;
    fixpipe.src_matrix_stride = params.params.srcNdStride;
    fixpipe.dst_matrix_stride = params.params.dstNdStride;
  } else if constexpr (kLayout == CO2Layout::COLUMN_MAJOR) {
    fixpipe.matrices = params.params.dnNum;
    fixpipe.src_matrix_stride = params.params.srcNzMatrixStride;
    fixpipe.dst_matrix_stride = params.params.dstDnMatrixStride;
    fixpipe.src_row_stride = params.params.srcNzC0Stride;
  }
  Issue(fixpipe, params.deqScalar, table);
}

template void Fixpipe(const AnyTensor&, const AnyTensor&, const AnyTensor*, AscendC::FixpipeConfig,
                      const AscendC::FixpipeParamsArch3510<CO2Layout::NZ>&);
template void Fixpipe(const AnyTensor&, const AnyTensor&, const AnyTensor*, AscendC::FixpipeConfig,
                      const AscendC::FixpipeParamsArch3510<CO2Layout::ROW_MAJOR>&);
template void Fixpipe(const AnyTensor&, const AnyTensor&, const AnyTensor*, AscendC::FixpipeConfig,
                      const AscendC::FixpipeParamsArch3510<CO2Layout::COLUMN_MAJOR>&);

void CopyResult(const AnyTensor& dst, const AnyTensor& src,
                const AscendC::DataCopyCO12DstParams& params) {
  if (OnCubeCore()) core::Issue(ResultOf("DataCopy", ElementsOf(dst), ElementsOf(src), params));
}

isa::Fixpipe ResultOf(const char* call, const Elements& dst, const Elements& src,
                      const AscendC::DataCopyCO12DstParams& params) {
  if (params.reluPre > 1 || params.clipReluPre != 0 || params.eltWiseOp != 0) {
    Stop(isa::FaultKind::kUnsupported, "",
         "{}: aicsim has plain ReLU only, and no clipReluPre or eltWiseOp", call);
  }
  isa::Fixpipe fixpipe =
      InstructionOf(call, dst, src, params.nz2ndEn ? CO2Layout::ROW_MAJOR : CO2Layout::NZ, params);
  fixpipe.relu = params.reluPre != 0;
  ApplyBlockUnits(fixpipe, params.channelSplit, core::Registers().cube.batch,
                  core::Target().has().fixpipe.element_strides ? 1 : isa::kFractalRows);
  fixpipe.unset = params.nz2ndEn && !core::Registers().is_set.fixpipe_batch
                      ? "the setting of SetFixpipeNz2ndFlag"
                      : UnsetScale(fixpipe.scaling);
  return fixpipe;
}

}  // namespace cube
}  // namespace aicsim::ascendc

namespace AscendC {

using aicsim::ascendc::OnCubeCore;
using aicsim::core::WriteRegisters;

void SetFixpipeNz2ndFlag(uint16_t ndNum, uint16_t srcNdStride, uint32_t dstNdStride) {
  if (!OnCubeCore()) return;
  aicsim::ascendc::RequireRange("SetFixpipeNz2ndFlag", "dstNdStride", dstNdStride, 0,
                                aicsim::core::Target().has().fixpipe.most_nd_stride);
  aicsim::isa::Registers& registers = WriteRegisters();
  registers.cube.batch = {ndNum, srcNdStride, dstNdStride};
  registers.is_set.fixpipe_batch = true;
}

void SetFixpipePreQuantFlag(uint64_t config) {
  if (OnCubeCore()) aicsim::ascendc::WriteQuantWord(config);
}

}  // namespace AscendC
