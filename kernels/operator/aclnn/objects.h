// The tensors, scalars, arrays and lists that a program makes for aclnn functions.
#pragma once

#include "kernels/operator/aclnn/handles.h"
#include "kernels/operator/aclnn/scalar.h"
#include "kernels/operator/aclnn/view.h"

struct aclTensor : aicsim::aclnn::View {
  static constexpr const char* kName = "the tensor";
};
struct aclScalar : aicsim::aclnn::Scalar {
  static constexpr const char* kName = "the scalar";
};
struct aclIntArray : std::vector<int64_t> {
  static constexpr const char* kName = "the array";
};
struct aclFloatArray : std::vector<float> {
  static constexpr const char* kName = "the array";
};
struct aclBoolArray : std::vector<bool> {
  static constexpr const char* kName = "the array";
};
struct aclTensorList : std::vector<const aclTensor*> {
  static constexpr const char* kName = "the list";
};
struct aclScalarList : std::vector<const aclScalar*> {
  static constexpr const char* kName = "the list";
};

namespace aicsim::aclnn {

// These throw for a program's bad arguments.
template <class T>
std::vector<T> Items(const T* first, uint64_t count) {
  constexpr uint64_t kMostItems = uint64_t{1} << 28;
  if (count > kMostItems) throw InputError(fmt::format("{} items are too many", count));
  return count == 0 ? std::vector<T>() : std::vector<T>(NotNull(first), first + count);
}
ge::DataType TypeOf(aclDataType type);

}  // namespace aicsim::aclnn
