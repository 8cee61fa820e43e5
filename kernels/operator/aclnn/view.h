// A tensor as a program describes it: a strided view of device memory. Failures throw InputError.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "graph/types.h"

namespace aicsim::aclnn {

using Shape = std::vector<int64_t>;

int64_t ElementCount(const Shape& shape);
size_t DenseBytes(const Shape& shape, ge::DataType type);
Shape DenseStrides(const Shape& shape);

struct View {
  ge::DataType type = ge::DT_UNDEFINED;
  ge::Format format = ge::FORMAT_ND;
  Shape shape = {};
  Shape strides = {};
  int64_t offset = 0;
  Shape storage_shape = {};
  void* data = nullptr;

  // In a format such as NZ, whose bytes `storage_shape` describes and the strides do not.
  bool IsBlocked() const;
  bool IsContiguous() const;
  bool RepeatsElements() const;
  std::byte* FirstElement() const;

  // The rest needs a type of whole bytes.
  struct Span {
    std::byte* begin;
    size_t bytes;
  };
  Span Hull() const;
  // Its contiguous stretches, in row-major order.
  void ForEachRun(const std::function<void(Span)>& visit) const;
};

}  // namespace aicsim::aclnn
