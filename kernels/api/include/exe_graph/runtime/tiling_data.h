// The bytes that a tiling hands to its kernel.
#pragma once

#include "graph/error_codes.h"
#include "kernels/operator/host/leaked_names.h"

namespace gert {

class TilingData {
 public:
  TilingData(void* data, size_t capacity) : data_(data), capacity_(capacity) {}
  TilingData(const TilingData&) = delete;

  void* GetData() { return data_; }
  const void* GetData() const { return data_; }
  size_t GetCapacity() const { return capacity_; }
  size_t GetDataSize() const { return size_; }
  void SetDataSize(size_t size) { size_ = size; }

  // The new bytes at the end, or null where they do not fit.
  void* Expand(size_t size);

  template <class T>
  ge::graphStatus Append(const T* data, size_t append_num) {
    void* end = append_num <= capacity_ ? Expand(sizeof(T) * append_num) : nullptr;
    if (end == nullptr) return ge::GRAPH_FAILED;
    std::memcpy(end, data, sizeof(T) * append_num);
    return ge::GRAPH_SUCCESS;
  }
  template <class T>
  ge::graphStatus Append(const T& data) {
    return Append(&data, 1);
  }

 private:
  void* data_;
  size_t capacity_;
  size_t size_ = 0;
};

template <class T>
TilingData& operator<<(TilingData& out, const T& data) {
  out.Append(data);
  return out;
}

}  // namespace gert
