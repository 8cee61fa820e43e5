// Reads a list of tensors that the host has packed into one kernel argument.
//
// In 64-bit words: the byte offset of the pointers; for each tensor a header (its rank in the low
// half) and its shape, at least one word; then each tensor's pointer. The high half of the first
// header is the count, or 0 if each header holds its own index there.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/tensor.h"

namespace AscendC {

template <class T>
class TensorDesc {
 public:
  // Where GetDesc puts the shape.
  void SetShapeAddr(uint64_t* shapePtr) { shape_ = shapePtr; }
  uint64_t GetDim() const { return rank_; }
  uint64_t GetIndex() const { return index_; }
  uint64_t GetShape(uint32_t offset) const { return shape_[offset]; }
  T* GetDataPtr() const { return data_; }

  GlobalTensor<T> GetDataObj() const {
    uint64_t count = 1;
    for (uint32_t axis = 0; axis < rank_; ++axis) count *= shape_[axis];
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(data_, count);
    return tensor;
  }

 private:
  friend class ListTensorDesc;

  uint32_t rank_ = 0;
  uint32_t index_ = 0;
  uint64_t* shape_ = nullptr;
  T* data_ = nullptr;
};

class ListTensorDesc {
 public:
  ListTensorDesc() = default;
  ListTensorDesc(void* data, uint32_t length = UINT32_MAX, uint32_t shapeSize = UINT32_MAX) {
    Init(data, length, shapeSize);
  }

  void Init(void* data, uint32_t length = UINT32_MAX, uint32_t shapeSize = UINT32_MAX);
  uint32_t GetSize() const { return count_; }

  template <class T>
  T* GetDataPtr(uint32_t index) const {
    return reinterpret_cast<T*>(PointerAt(index));
  }

  template <class T>
  void GetDesc(TensorDesc<T>& desc, uint32_t index) const {
    desc.data_ = GetDataPtr<T>(index);
    desc.rank_ = rank_;
    desc.index_ = index;
    ReadShape(index, desc.shape_);
  }

 private:
  uint64_t Word(uint64_t index) const;
  uint64_t EntryWords() const { return 1 + (rank_ == 0 ? 1 : rank_); }
  uintptr_t PointerAt(uint32_t index) const;
  void ReadShape(uint32_t index, uint64_t* shape) const;

  aicsim::isa::Operand list_;
  uint64_t first_pointer_ = 0;
  uint32_t rank_ = 0;
  uint32_t count_ = 0;
};

}  // namespace AscendC
