#include "op_common/op_host/util/const_util.h"

namespace aicsim::op {
namespace {

template <class T>
std::vector<int64_t> Widened(const gert::Tensor& tensor) {
  return {tensor.GetData<T>(), tensor.GetData<T>() + tensor.GetShapeSize()};
}

}  // namespace

std::optional<std::vector<int64_t>> IntegersOf(const gert::Tensor* tensor) {
  if (tensor == nullptr || (tensor->GetShapeSize() != 0 && tensor->GetAddr() == nullptr)) {
    LogText(DLOG_ERROR, {}, "the values of an input are needed, but not given");
    return std::nullopt;
  }
  switch (tensor->GetDataType()) {
    case ge::DT_INT32:
      return Widened<int32_t>(*tensor);
    case ge::DT_UINT32:
      return Widened<uint32_t>(*tensor);
    case ge::DT_INT64:
    case ge::DT_UINT64:
      return Widened<int64_t>(*tensor);
    default:
      LogText(DLOG_ERROR, {},
              "an input must hold integers of 32 or 64 bits, not " +
                  Ops::Base::ToString(tensor->GetDataType()));
      return std::nullopt;
  }
}

}  // namespace aicsim::op
