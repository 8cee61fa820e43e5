// The lists among an operator's attributes.
#pragma once

#include <cstddef>

namespace gert {

class ContinuousVector {
 public:
  ContinuousVector(const void* data, size_t size) : data_(data), size_(size) {}

  size_t GetSize() const { return size_; }
  size_t GetCapacity() const { return size_; }
  const void* GetData() const { return data_; }

 private:
  const void* data_;
  size_t size_;
};

template <class T>
class TypedContinuousVector : public ContinuousVector {
 public:
  const T* GetData() const { return static_cast<const T*>(ContinuousVector::GetData()); }
};

class ContinuousVectorVector : private ContinuousVector {
 public:
  using ContinuousVector::GetSize;
  const gert::ContinuousVector* Get(size_t index) const {
    return static_cast<const gert::ContinuousVector*>(GetData()) + index;
  }
};

}  // namespace gert
