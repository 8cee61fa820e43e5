#include "kernels/api/ascendc/tensor.h"

#include <fmt/core.h>

namespace aicsim::ascendc {
namespace {

using isa::FaultKind;

uint32_t ElementBytes(uint32_t bits) { return (bits + 7) / 8; }

// The vendor's API drops a cube core's accesses to UB, so that one source serves both cores.
bool IsDropped(const isa::Operand& tensor) {
  return tensor.memory == isa::Memory::kUb && core::Target().core == isa::CoreKind::kCube;
}

// The model checks the element against the tensor's extent, its memory and its allocation.
isa::Operand ElementAt(const char* call, const isa::Operand& tensor, uint64_t index,
                       uint32_t bits) {
  if (tensor.memory != isa::Memory::kGm && tensor.memory != isa::Memory::kUb) {
    core::Fail(
        {FaultKind::kParameter, fmt::format("{}: the scalar unit cannot reach {}, only UB and GM",
                                            call, isa::ManualName(tensor.memory))
                                    .c_str()});
  }
  return tensor + (bits < 8 ? index / 2 : index * (bits / 8));
}

}  // namespace

void ReportUnusableTensor(const AscendC::TBuffAddr& address) {
  if (MemoryOf(static_cast<AscendC::TPosition>(address.logicPos)) == isa::Memory::kGm) {
    core::Fail(
        {FaultKind::kParameter, "this LocalTensor has no on-chip memory",
         "take it from AllocTensor, DeQue, TBuf::Get or a LocalMemAllocator before using it"});
  }
  const Buffer& buffer = *BufferOf(address.bufferHandle);
  if (!buffer.in_queue) {
    return core::Report(
        isa::Severity::kWarning,
        {FaultKind::kState, "a stack buffer is used after a later PopStackBuffer took its memory",
         "pop once, and split that tensor", buffer.site, "popped again here"});
  }
  // Where the buffer has really been handed on, the checker also finds the race.
  core::Report(isa::Severity::kWarning,
               {FaultKind::kQueue, "a tensor is used after FreeTensor gave its buffer back",
                "call FreeTensor after the tensor's last use", buffer.site, "freed here"});
}

void FailShapeRank(uint32_t rank, uint32_t most) {
  core::Fail(
      {FaultKind::kParameter,
       fmt::format("ShapeInfo: {} dimensions, but K_MAX_SHAPE_DIM is {}", rank, most).c_str()});
}

AscendC::TTagType& UserTagOf(AscendC::TBufHandle handle) {
  if (handle == nullptr) {
    core::Fail({FaultKind::kParameter, "only a tensor from a TQue or TBuf has a user tag"});
  }
  return BufferOf(handle)->tag;
}

void LoadElement(const isa::Operand& tensor, uint64_t index, uint32_t bits, void* value) {
  if (IsDropped(tensor)) return;
  core::Load(ElementAt("GetValue", tensor, index, bits), value, ElementBytes(bits));
  if (bits == 4) {
    auto& pair = *static_cast<uint8_t*>(value);
    pair = (pair >> (index % 2 * 4)) & 0xf;
  }
}

void StoreElement(const isa::Operand& tensor, uint64_t index, uint32_t bits, const void* value) {
  if (IsDropped(tensor)) return;
  const isa::Operand element = ElementAt("SetValue", tensor, index, bits);
  uint8_t pair = 0;
  if (bits == 4) {
    const uint32_t shift = index % 2 * 4;
    // The other half may be unwritten, which is no use of it.
    core::Load(element, &pair, 1, core::Route::kCarried);
    pair = (pair & ~(0xf << shift)) | (*static_cast<const uint8_t*>(value) << shift);
    value = &pair;
  }
  core::Store(element, value, ElementBytes(bits));
}

void* ReferToElement(const isa::Operand& tensor, uint64_t index, uint32_t bits) {
  const isa::Operand element = ElementAt("operator()", tensor, index, bits);
  core::AutoSyncReference(element, ElementBytes(bits));
  const bool in_gm = element.memory == isa::Memory::kGm;
  return reinterpret_cast<void*>(in_gm ? element.address
                                       : isa::WindowPointer(element.memory, element.address));
}

}  // namespace aicsim::ascendc
