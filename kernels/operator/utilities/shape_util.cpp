#include "op_common/op_host/util/shape_util.h"

#include "graph/utils/type_utils.h"
#include "op_common/log/log.h"
#include "op_common/op_host/tiling_base_util.h"

namespace Ops::Base {

void SetUnknownRank(gert::Shape& shape) { shape = {ge::UNKNOWN_DIM_NUM}; }

bool IsUnknownRank(const gert::Shape& shape) { return shape == gert::Shape{ge::UNKNOWN_DIM_NUM}; }

void SetUnknownShape(int64_t rank, gert::Shape& shape) {
  shape.SetDimNum(0);
  for (int64_t axis = 0; axis < rank; ++axis) shape.AppendDim(ge::UNKNOWN_DIM);
}

bool IsUnknownShape(const gert::Shape& shape) {
  for (size_t axis = 0; axis < shape.GetDimNum(); ++axis) {
    if (shape[axis] == ge::UNKNOWN_DIM) return true;
  }
  return false;
}

const gert::Shape& EnsureNotScalar(const gert::Shape& inShape) {
  static const gert::Shape one = {1};
  return inShape.IsScalar() ? one : inShape;
}

std::string ToString(ge::DataType type) { return ge::TypeUtils::DataTypeToSerialString(type); }

std::string ToString(ge::Format format) { return ge::TypeUtils::FormatToSerialString(format); }

std::string ToString(const gert::Shape& shape) {
  std::string text;
  for (size_t axis = 0; axis < shape.GetDimNum(); ++axis) {
    text += (axis == 0 ? "" : ", ") + std::to_string(shape[axis]);
  }
  return "[" + text + "]";
}

std::string ToString(const std::vector<const gert::Shape*>& shapes) {
  std::string text;
  for (const gert::Shape* shape : shapes) text += (text.empty() ? "" : ", ") + ToString(*shape);
  return "[" + text + "]";
}

}  // namespace Ops::Base
