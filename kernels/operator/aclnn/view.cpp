#include "kernels/operator/aclnn/view.h"

#include <fmt/format.h>

#include <algorithm>

#include "isa/errors.h"

namespace aicsim::aclnn {
namespace {

// Far above any device's memory, and low enough that sums of bytes cannot overflow.
constexpr int64_t kMostElements = int64_t{1} << 48;

int64_t Product(int64_t a, int64_t b) {
  int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product) || product > kMostElements || product < -kMostElements)
    throw InputError("the tensor is too large");
  return product;
}

// How many of the outer dimensions are not part of one contiguous run.
size_t StridedRank(const View& view) {
  int64_t run = 1;
  size_t rank = view.shape.size();
  while (rank > 0 && (view.shape[rank - 1] == 1 || view.strides[rank - 1] == run))
    run *= view.shape[--rank];
  return rank;
}

}  // namespace

int64_t ElementCount(const Shape& shape) {
  int64_t count = 1;
  for (const int64_t size : shape) {
    if (size < 0)
      throw InputError(fmt::format("the shape [{}] has a negative size", fmt::join(shape, ", ")));
    count = Product(count, size);
  }
  return count;
}

size_t DenseBytes(const Shape& shape, ge::DataType type) {
  const int64_t bytes = ge::GetSizeInBytes(ElementCount(shape), type);
  if (bytes < 0) throw InputError("the element type has no size");
  return bytes;
}

Shape DenseStrides(const Shape& shape) {
  Shape strides(shape.size(), 1);
  for (size_t i = shape.size(); i-- > 1;) strides[i - 1] = Product(strides[i], shape[i]);
  return strides;
}

bool View::IsBlocked() const {
  constexpr ge::Format kPlain[] = {ge::FORMAT_ND,    ge::FORMAT_NC,    ge::FORMAT_NCL,
                                   ge::FORMAT_NCHW,  ge::FORMAT_NHWC,  ge::FORMAT_HWCN,
                                   ge::FORMAT_NCDHW, ge::FORMAT_NDHWC, ge::FORMAT_DHWCN};
  return std::ranges::count(kPlain, format) == 0;
}

bool View::IsContiguous() const { return ElementCount(shape) == 0 || StridedRank(*this) == 0; }

bool View::RepeatsElements() const {
  for (size_t i = 0; i < shape.size(); ++i) {
    if (shape[i] > 1 && strides[i] == 0) return true;
  }
  return false;
}

std::byte* View::FirstElement() const {
  return data ? static_cast<std::byte*>(data) + DenseBytes({offset}, type) : nullptr;
}

View::Span View::Hull() const {
  int64_t before = 0;
  int64_t after = 1;
  for (size_t i = 0; i < shape.size(); ++i) {
    const int64_t reach = Product(shape[i] - 1, strides[i]);
    (reach < 0 ? before : after) += std::abs(reach);
  }
  return {FirstElement() - DenseBytes({before}, type), DenseBytes({before + after}, type)};
}

void View::ForEachRun(const std::function<void(Span)>& visit) const {
  const size_t rank = StridedRank(*this);
  const int64_t element = ge::GetSizeByDataType(type);
  const size_t bytes = DenseBytes({shape.begin() + rank, shape.end()}, type);
  const auto walk = [&](const auto& self, size_t dimension, std::byte* at) -> void {
    if (dimension == rank) return visit({at, bytes});
    for (int64_t i = 0; i < shape[dimension]; ++i)
      self(self, dimension + 1, at + i * strides[dimension] * element);
  };
  walk(walk, 0, FirstElement());
}

}  // namespace aicsim::aclnn
