#include "kernels/api/ascendc/dump.h"

#include <cstring>
#include <string>
#include <vector>

#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/print.h"
#include "kernels/api/ascendc/system.h"
#include "kernels/api/registers/dump.h"

namespace aicsim::ascendc {
namespace {

// The vendor's dumps have their own names for two memories.
const char* PositionName(isa::Memory memory) {
  if (memory == isa::Memory::kFb) return "FIXBUF";
  return memory == isa::Memory::kBt ? "BIAS" : isa::ManualName(memory);
}

using isa::ElementType;

constexpr const char* kNotComputed = "(not computed in a timing-only run)";

const char* DumpName(ElementType type) {
  constexpr const char* kNames[isa::kElementTypeCount] = {
      "int4",          "int8",        "uint8",    "int16",       "uint16",      "int32",
      "uint32",        "int64",       "uint64",   "float16",     "bfloat16",    "float32",
      "float8_e4m3fn", "float8_e5m2", "hifloat8", "float8_e8m0", "float4_e2m1", "float4_e1m2"};
  return kNames[isa::Index(type)];
}

std::string ElementText(const uint8_t* data, ElementType type, uint64_t index) {
  const uint32_t width = isa::Bits(type);
  uint64_t bits = 0;
  std::memcpy(&bits, data + index * width / 8, isa::Bytes(type));
  bits >>= index * width % 8;
  if (IsNarrowFloat(type)) return fmt::format("{:f}", isa::NarrowToFloat(type, bits));
  switch (type) {
    case ElementType::kF16:
      return fmt::format("{:f}", isa::F16ToFloat(bits));
    case ElementType::kBf16:
      return fmt::format("{:f}", isa::Bf16ToFloat(bits));
    case ElementType::kF32:
      return fmt::format("{:f}", __builtin_bit_cast(float, static_cast<uint32_t>(bits)));
    case ElementType::kU8:
    case ElementType::kU16:
    case ElementType::kU32:
    case ElementType::kU64:
      return std::to_string(bits);
    default:
      return std::to_string(static_cast<int64_t>(bits << (64 - width)) >> (64 - width));
  }
}

// How many of the shape's innermost brackets lie between elements `index - 1` and `index`.
size_t BracketsAt(const AscendC::ShapeInfo& shape, uint64_t index) {
  size_t brackets = 0;
  for (int axis = shape.shapeDim - 1; axis > 0 && index % shape.shape[axis] == 0; --axis) {
    index /= shape.shape[axis];
    ++brackets;
  }
  return brackets;
}

std::string Rows(const uint8_t* data, ElementType type, uint32_t count,
                 const AscendC::ShapeInfo& shape) {
  const bool shaped = shape.shapeDim != 0 && GetShapeSize(shape) != 0;
  std::string text;
  if (shaped && GetShapeSize(shape) != count) {
    text =
        fmt::format("the shape has {} elements, and dumpSize is {}\n", GetShapeSize(shape), count);
  }
  const size_t depth = shaped ? shape.shapeDim : 1;
  text.append(depth, '[');
  for (uint32_t i = 0; i < count; ++i) {
    if (i != 0) {
      const size_t brackets = shaped ? BracketsAt(shape, i) : 0;
      text.append(brackets, ']').append(brackets != 0 ? ",\n" : ", ").append(brackets, '[');
    }
    text += ElementText(data, type, i);
  }
  return text.append(depth, ']');
}

}  // namespace

isa::Memory MemoryToDump(const void* pointer, isa::ElementType type) {
  if (reinterpret_cast<uintptr_t>(pointer) >= isa::kOffsetLimit) return OperandAt(pointer).memory;
  if (core::Target().core == isa::CoreKind::kVector) return isa::Memory::kUb;
  if (!isa::IsAnyOf(type, isa::ElementType::kF32, isa::ElementType::kI32)) return isa::Memory::kL1;
  core::Fail({isa::FaultKind::kUnsupported,
              "asc_dump cannot tell whether this pointer is into L1 or L0C",
              "use asc_dump_l1buf or asc_dump_cbuf"});
}

void Dump(const isa::Operand& at, ElementType type, uint32_t label, uint32_t count,
          const AscendC::ShapeInfo& shape) {
  if (at.memory != isa::Memory::kGm && isa::Owner(at.memory) != core::Target().core) return;
  if (!core::InVectorFunction()) core::BarrierAll();
  std::vector<uint8_t> data(isa::Bytes(type, count));
  const std::string values = core::Inspect(at, data.data(), data.size())
                                 ? Rows(data.data(), type, count, shape)
                                 : kNotComputed;
  Print("DumpTensor: desc=%u, addr=%p, data_type=%s, position=%s, dump_size=%u\n%s\n",
        {label, at.address, DumpName(type), PositionName(at.memory), count, values.c_str()});
}

void DumpRegister(isa::reg::Value value, ElementType type, uint32_t label, uint32_t count) {
  uint8_t data[isa::reg::kRegisterBytes];
  if (isa::Bytes(type, count) > sizeof data) {
    Stop(isa::FaultKind::kParameter, "", "dump_size is {}, but a register holds {} elements of {}",
         count, sizeof data * 8 / isa::Bits(type), isa::Name(type));
  }
  const core::Inspected outcome = core::InspectRegister(value, data);
  const std::string values = outcome == core::Inspected::kCopied ? Rows(data, type, count, {})
                             : outcome == core::Inspected::kNotComputed
                                 ? kNotComputed
                                 : "(not written in this vector function)";
  Print("DumpTensor: desc=%u, data_type=%s, position=REG, dump_size=%u\n%s\n",
        {label, DumpName(type), count, values.c_str()});
}

}  // namespace aicsim::ascendc

void AscendC::PrintTimeStamp(uint32_t descId) {
  aicsim::ascendc::Print("descId is %u, timeStamp is %ld\n", {descId, GetSystemCycle()});
}
