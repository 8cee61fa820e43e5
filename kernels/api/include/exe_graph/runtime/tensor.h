// A tensor and its description, as an operator's host functions see them.
#pragma once

#include "exe_graph/runtime/shape.h"
#include "graph/error_codes.h"
#include "graph/types.h"

namespace gert {

// Says which axes a format adds to a shape. No call has any.
struct ExpandDimsType {};

struct StorageFormat {
  StorageFormat() = default;
  StorageFormat(ge::Format origin_format, ge::Format storage_format, const ExpandDimsType&)
      : origin_(origin_format), storage_(storage_format) {}

  ge::Format GetOriginFormat() const { return origin_; }
  ge::Format GetStorageFormat() const { return storage_; }
  void SetOriginFormat(ge::Format format) { origin_ = format; }
  void SetStorageFormat(ge::Format format) { storage_ = format; }

  bool operator==(const StorageFormat& other) const {
    return origin_ == other.origin_ && storage_ == other.storage_;
  }
  bool operator!=(const StorageFormat& other) const { return !(*this == other); }

 private:
  ge::Format origin_ = ge::FORMAT_ND;
  ge::Format storage_ = ge::FORMAT_ND;
};

class CompileTimeTensorDesc {
 public:
  ge::DataType GetDataType() const { return type_; }
  const StorageFormat& GetFormat() const { return format_; }
  ge::Format GetOriginFormat() const { return format_.GetOriginFormat(); }
  ge::Format GetStorageFormat() const { return format_.GetStorageFormat(); }
  bool IsExist() const { return exists_; }

  void SetExist(bool is_exist) { exists_ = is_exist; }
  void SetDataType(ge::DataType data_type) { type_ = data_type; }
  StorageFormat& MutableFormat() { return format_; }
  void SetOriginFormat(ge::Format format) { format_.SetOriginFormat(format); }
  void SetStorageFormat(ge::Format format) { format_.SetStorageFormat(format); }

 private:
  ge::DataType type_ = ge::DT_UNDEFINED;
  StorageFormat format_;
  bool exists_ = true;
};

using TensorAddress = void*;
enum TensorPlacement : int32_t {
  kOnDeviceHbm,
  kOnHost,
  kFollowing,
  kOnDeviceP2p,
  kTensorPlacementEnd
};

struct TensorPlacementUtils {
  static bool IsOnHost(TensorPlacement place) { return place == kOnHost || place == kFollowing; }
  static bool IsOnDevice(TensorPlacement place) {
    return place == kOnDeviceHbm || place == kOnDeviceP2p;
  }
};

// Code casts between pointers to a tensor and to its shape, so the shape comes first.
class Tensor : private StorageShape, public CompileTimeTensorDesc {
 public:
  Tensor() = default;
  Tensor(const StorageShape& storage_shape, const StorageFormat& storage_format,
         TensorPlacement placement, ge::DataType data_type, TensorAddress addr);

  using StorageShape::GetOriginShape;
  using StorageShape::GetStorageShape;
  using StorageShape::MutableOriginShape;
  using StorageShape::MutableStorageShape;
  const gert::StorageShape& GetShape() const { return *this; }
  gert::StorageShape& GetShape() { return *this; }
  int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
  size_t GetSize() const { return ge::GetSizeInBytes(GetShapeSize(), GetDataType()); }

  // Null unless the values are on the host.
  const void* GetAddr() const { return address_; }
  void* GetAddr() { return address_; }
  template <class T>
  const T* GetData() const {
    return static_cast<const T*>(address_);
  }
  template <class T>
  T* GetData() {
    return static_cast<T*>(address_);
  }
  TensorPlacement GetPlacement() const { return placement_; }

 private:
  TensorPlacement placement_ = kTensorPlacementEnd;
  void* address_ = nullptr;
};

}  // namespace gert
