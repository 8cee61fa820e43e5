// The shapes that an operator's host functions see.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "kernels/operator/host/leaked_names.h"
#include "utils/extern_math_util.h"

namespace gert {

// The lengths past GetDimNum can be read and written, and code relies on that.
struct Shape {
  static constexpr size_t kMaxDimNum = 25;
  static constexpr int64_t kInvalidDimValue = INT64_MIN;

  Shape() = default;
  Shape(const std::initializer_list<int64_t>& args) {
    for (const int64_t length : args) AppendDim(length);
  }

  bool operator==(const Shape& other) const;
  bool operator!=(const Shape& other) const { return !(*this == other); }

  // 1 for a scalar, and kInvalidDimValue for an overflow.
  int64_t GetShapeSize() const;
  bool IsScalar() const { return rank_ == 0; }
  void SetScalar() { rank_ = 0; }
  size_t GetDimNum() const { return rank_; }
  void SetDimNum(size_t dim_num) { rank_ = dim_num; }

  int64_t GetDim(size_t idx) const { return idx < kMaxDimNum ? lengths_[idx] : kInvalidDimValue; }
  // As the vendor's, it raises the rank to `idx` only, which leaves that axis out.
  void SetDim(size_t idx, int64_t dim_value);
  Shape& AppendDim(int64_t value);
  const int64_t& operator[](size_t idx) const { return lengths_[idx]; }
  int64_t& operator[](size_t idx) { return lengths_[idx]; }

 private:
  size_t rank_ = 0;
  int64_t lengths_[kMaxDimNum] = {};
};

// The origin shape is the user's, and the storage shape that of the format in memory.
struct StorageShape {
  StorageShape() = default;
  StorageShape(const std::initializer_list<int64_t>& origin_shape,
               const std::initializer_list<int64_t>& storage_shape)
      : origin_(origin_shape), storage_(storage_shape) {}

  const Shape& GetShape() const { return origin_; }
  const Shape& GetOriginShape() const { return origin_; }
  const Shape& GetStorageShape() const { return storage_; }
  Shape& MutableShape() { return origin_; }
  Shape& MutableOriginShape() { return origin_; }
  Shape& MutableStorageShape() { return storage_; }

  bool operator==(const StorageShape& other) const {
    return origin_ == other.origin_ && storage_ == other.storage_;
  }
  bool operator!=(const StorageShape& other) const { return !(*this == other); }

 private:
  Shape origin_;
  Shape storage_;
};

// Calls have no views, so only code that is never reached gets one of these.
struct Stride : private Shape {
  using Shape::GetDimNum;
  using Shape::Shape;
  using Shape::operator[];
  int64_t GetStride(size_t idx) const { return GetDim(idx); }
};

// Points to the least and the most of something.
template <class T>
class Range {
 public:
  Range() = default;
  Range(T* min, T* max) : min_(min), max_(max) {}
  explicit Range(T* same_ele) : Range(same_ele, same_ele) {}

  bool operator==(const Range& other) const { return *min_ == *other.min_ && *max_ == *other.max_; }
  void SetMin(T* min) { min_ = min; }
  void SetMax(T* max) { max_ = max; }
  const T* GetMin() const { return min_; }
  const T* GetMax() const { return max_; }
  T* GetMin() { return min_; }
  T* GetMax() { return max_; }

 private:
  T* min_ = nullptr;
  T* max_ = nullptr;
};

}  // namespace gert
