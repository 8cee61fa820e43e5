// LocalTensor and GlobalTensor: typed views of on-chip and global memory.
#pragma once

#include <cstdint>

#include "isa/operand.h"
#include "kernels/api/ascendc/buffer.h"
#include "kernels/api/ascendc/types.h"
#include "sim/core_api.h"

#ifndef K_MAX_SHAPE_DIM
#define K_MAX_SHAPE_DIM 8
#endif

namespace AscendC {

struct TBuffAddr {
  uint32_t dataLen = aicsim::isa::kUnknownExtent;
  uint32_t bufferAddr = 0;
  TBufHandle bufferHandle = nullptr;
  uint8_t logicPos = static_cast<uint8_t>(TPosition::MAX);
};

}  // namespace AscendC

namespace aicsim::ascendc {

// Stops the kernel for a tensor with no memory, and warns of one that has been freed.
void ReportUnusableTensor(const AscendC::TBuffAddr& address);
[[noreturn]] void FailShapeRank(uint32_t rank, uint32_t most);
AscendC::TTagType& UserTagOf(AscendC::TBufHandle handle);

// Element `index` of a tensor, with its bounds checked. A 4-bit value travels in a byte.
void LoadElement(const isa::Operand& tensor, uint64_t index, uint32_t bits, void* value);
AICSIM_USES(move)
void StoreElement(const isa::Operand& tensor, uint64_t index, uint32_t bits, const void* value);
void* ReferToElement(const isa::Operand& tensor, uint64_t index, uint32_t bits);

inline isa::Operand OperandOf(const AscendC::TBuffAddr& address) {
  const isa::Memory memory = MemoryOf(static_cast<AscendC::TPosition>(address.logicPos));
  const Buffer* buffer = BufferOf(address.bufferHandle);
  if (memory == isa::Memory::kGm || (buffer && buffer->state == AscendC::TBufState::FREE)) {
    ReportUnusableTensor(address);
  }
  return {.address = address.bufferAddr, .extent = address.dataLen, .memory = memory};
}

}  // namespace aicsim::ascendc

namespace AscendC {

struct ShapeInfo {
  // Leaves the arrays alone: every tensor carries one of these, and few use it.
  ShapeInfo() {}
  ShapeInfo(uint8_t inputShapeDim, const uint32_t inputShape[], uint8_t inputOriginalShapeDim,
            const uint32_t inputOriginalShape[], DataFormat inputFormat)
      : shapeDim(inputShapeDim), originalShapeDim(inputOriginalShapeDim), dataFormat(inputFormat) {
    const uint32_t rank = shapeDim > originalShapeDim ? shapeDim : originalShapeDim;
    if (rank > K_MAX_SHAPE_DIM) aicsim::ascendc::FailShapeRank(rank, K_MAX_SHAPE_DIM);
    for (int i = 0; i < shapeDim; ++i) shape[i] = inputShape[i];
    for (int i = 0; i < originalShapeDim; ++i) originalShape[i] = inputOriginalShape[i];
  }
  ShapeInfo(uint8_t inputShapeDim, const uint32_t inputShape[],
            DataFormat inputFormat = DataFormat::ND)
      : ShapeInfo(inputShapeDim, inputShape, inputShapeDim, inputShape, inputFormat) {}

  uint8_t shapeDim = 0;
  uint8_t originalShapeDim = 0;
  uint32_t shape[K_MAX_SHAPE_DIM];
  uint32_t originalShape[K_MAX_SHAPE_DIM];
  DataFormat dataFormat = DataFormat::ND;
};

inline uint64_t GetShapeSize(const ShapeInfo& shapeInfo) {
  uint64_t size = 1;
  for (int i = 0; i < shapeInfo.shapeDim; ++i) size *= shapeInfo.shape[i];
  return size;
}

// A tensor of plain elements carries a ShapeInfo; layout.h gives one of a TensorTrait its layout.
template <class T>
class BaseTensorTraitTensor {
 public:
  void SetShapeInfo(const ShapeInfo& shapeInfo) { shapeInfo_ = shapeInfo; }
  ShapeInfo GetShapeInfo() const { return shapeInfo_; }

  ShapeInfo shapeInfo_;
};

template <class T>
class LocalTensor : public BaseTensorTraitTensor<T> {
  static constexpr uint32_t kBits = SizeOfBits<PrimT<T>>::value;
  static constexpr uint32_t Bytes(uint32_t count) {
    return static_cast<uint32_t>(aicsim::ascendc::BytesOf<T>(count));
  }

 public:
  using PrimType = PrimT<T>;

  LocalTensor() {}
  explicit LocalTensor(const TBuffAddr& address) : address_(address) {}
  LocalTensor(TPosition pos, uint32_t addr, uint32_t tileSize)
      : address_{Bytes(tileSize), addr, nullptr, static_cast<uint8_t>(pos)} {}
  template <class Layout>
  LocalTensor(uint32_t addr, const Layout& layout) : LocalTensor(T::tPos, addr, layout.GetSize()) {
    this->SetTensorTrait(T(layout));
  }
  LocalTensor(uint32_t addr)
    requires(!std::is_same_v<T, PrimType>)
      : LocalTensor(addr, typename T::LiteLayoutType{}) {}

  // Takes `a + b` and its kin, which the vector API defines.
  template <class Expression>
    requires requires(const Expression& e, const LocalTensor& t) { e.AssignTo(t); }
  void operator=(const Expression& expression) {
    expression.AssignTo(*this);
  }

  LocalTensor operator[](uint32_t offset) const {
    LocalTensor view = *this;
    const auto moved = aicsim::isa::Operand{.extent = address_.dataLen} + Bytes(offset);
    view.address_.bufferAddr += Bytes(offset);
    view.address_.dataLen = moved.extent;
    return view;
  }

  template <class U>
  LocalTensor<U> ReinterpretCast() const {
    return LocalTensor<U>(address_);
  }

  PrimType GetValue(uint32_t index) const {
    PrimType value{};
    aicsim::ascendc::LoadElement(aicsim::ascendc::OperandOf(address_), index, kBits, &value);
    return value;
  }
  template <class S>
  void SetValue(uint32_t index, S value) const {
    const auto element = static_cast<PrimType>(value);
    aicsim::ascendc::StoreElement(aicsim::ascendc::OperandOf(address_), index, kBits, &element);
  }
  PrimType& operator()(uint32_t offset) const {
    return *static_cast<PrimType*>(
        aicsim::ascendc::ReferToElement(aicsim::ascendc::OperandOf(address_), offset, kBits));
  }

  // The offset into the memory.
  uint64_t GetPhyAddr(uint32_t offset = 0) const { return address_.bufferAddr + Bytes(offset); }

  int32_t GetPosition() const { return address_.logicPos; }
  uint32_t GetSize() const { return static_cast<uint32_t>(uint64_t{address_.dataLen} * 8 / kBits); }
  void SetSize(uint32_t size) { address_.dataLen = Bytes(size); }
  uint32_t GetLength() const { return address_.dataLen; }
#ifdef AICSIM_HAS_REGISTERS
  // There it bounds the tensor in elements.
  void SetBufferLen(uint32_t dataLen) { SetSize(dataLen); }
#else
  void SetBufferLen(uint32_t dataLen) { address_.dataLen = dataLen; }
#endif
  void SetUserTag(TTagType tag) { aicsim::ascendc::UserTagOf(address_.bufferHandle) = tag; }
  TTagType GetUserTag() const { return aicsim::ascendc::UserTagOf(address_.bufferHandle); }
  TBufHandle GetBufferHandle() const { return address_.bufferHandle; }

  void SetAddr(const TBuffAddr& address) { address_ = address; }
  template <class S>
  void SetAddrWithOffset(const LocalTensor<S>& src, uint32_t offset) {
    address_ = src[offset].address_;
  }
  void InitBuffer(uint32_t bufferOffset, uint32_t bufferSize) {
    address_.bufferAddr = bufferOffset;
    SetSize(bufferSize);
  }

  TBuffAddr address_;
};

template <class T>
class GlobalTensor : public BaseTensorTraitTensor<T> {
  static constexpr uint32_t kBits = SizeOfBits<PrimT<T>>::value;

 public:
  using PrimType = PrimT<T>;

  GlobalTensor() {}

  void SetGlobalBuffer(PrimType* buffer, uint64_t bufferSize = 0) {
    address_ = buffer;
    bufferSize_ = bufferSize;
    end_ = bufferSize == 0 ? 0 : reinterpret_cast<uintptr_t>(GetPhyAddr(bufferSize + (kBits == 4)));
  }

  GlobalTensor operator[](uint64_t offset) const {
    GlobalTensor view = *this;
    view.SetAddr(offset);
    return view;
  }
  void SetAddr(uint64_t offset) { address_ = GetPhyAddr(offset); }

  template <class U>
  GlobalTensor<U> ReinterpretCast() const {
    GlobalTensor<U> view;
    view.address_ = reinterpret_cast<PrimT<U>*>(address_);
    view.bufferSize_ = bufferSize_ * kBits / SizeOfBits<PrimT<U>>::value;
    view.end_ = end_;
    view.cacheMode_ = cacheMode_;
    return view;
  }

  PrimType GetValue(uint64_t offset) const {
    std::remove_cv_t<PrimType> value{};
    aicsim::ascendc::LoadElement(operand(), offset, kBits, &value);
    return value;
  }
  void SetValue(uint64_t offset, PrimType value) const {
    aicsim::ascendc::StoreElement(operand(), offset, kBits, &value);
  }
  PrimType& operator()(uint64_t offset) const {
    return *static_cast<PrimType*>(aicsim::ascendc::ReferToElement(operand(), offset, kBits));
  }

  const PrimType* GetPhyAddr() const { return address_; }
  PrimType* GetPhyAddr(uint64_t offset) const {
    return reinterpret_cast<PrimType*>(reinterpret_cast<uintptr_t>(address_) +
                                       aicsim::ascendc::BytesOf<T>(offset));
  }
  uint64_t GetSize() const { return bufferSize_; }

  template <CacheRwMode rwMode = CacheRwMode::RW>
  void SetL2CacheHint(CacheMode mode) {
    cacheMode_ = mode;
  }

  aicsim::isa::Operand operand() const {
    const auto begin = reinterpret_cast<uintptr_t>(address_);
    const uint64_t left = end_ > begin ? end_ - begin : 0;
    const bool known = end_ != 0 && left < aicsim::isa::kUnknownExtent;
    return {.address = begin,
            .extent = known ? static_cast<uint32_t>(left) : aicsim::isa::kUnknownExtent,
            .bypass_l2 = cacheMode_ == CacheMode::CACHE_MODE_DISABLE};
  }

  PrimType* address_ = nullptr;
  uint64_t bufferSize_ = 0;
  uintptr_t end_ = 0;  // Zero where SetGlobalBuffer was given no size.
  CacheMode cacheMode_ = CacheMode::CACHE_MODE_NORMAL;
};

}  // namespace AscendC

namespace aicsim::ascendc {

template <class T>
isa::Operand OperandOf(const AscendC::LocalTensor<T>& tensor) {
  return OperandOf(tensor.address_);
}

template <class T>
isa::Operand OperandOf(const AscendC::GlobalTensor<T>& tensor) {
  return tensor.operand();
}

}  // namespace aicsim::ascendc
