// ACL's data buffers and tensor descriptions, in which programs keep what they make tensors from.
#include "kernels/operator/aclnn/objects.h"

struct aclDataBuffer {
  static constexpr const char* kName = "the data buffer";
  void* data;
  size_t bytes;
};

struct aclTensorDesc {
  static constexpr const char* kName = "the tensor description";
  aclDataType type;
  aclFormat format;
  aicsim::aclnn::Shape shape;
};

using namespace aicsim::aclnn;

namespace {

template <class Body>
aclError ErrorOf(const char* call, const Body& body) {
  return StatusOf(call, body) == ACLNN_SUCCESS ? ACL_SUCCESS : ACL_ERROR_INVALID_PARAM;
}

int64_t SizeAt(const aclTensorDesc* description, size_t index) {
  const Shape& shape = Find(description).shape;
  if (index < shape.size()) return shape[index];
  throw aicsim::InputError(
      fmt::format("a tensor of rank {} has no dimension {}", shape.size(), index));
}

}  // namespace

size_t aclDataTypeSize(aclDataType dataType) try {
  return DenseBytes({}, TypeOf(dataType));
} catch (const aicsim::InputError&) {
  return 0;
}

aclDataBuffer* aclCreateDataBuffer(void* data, size_t size) {
  return ResultOf<aclDataBuffer*>(__func__, nullptr,
                                  [&] { return Add(aclDataBuffer{data, size}); });
}
aclError aclDestroyDataBuffer(const aclDataBuffer* dataBuffer) {
  return ErrorOf(__func__, [&] { Remove(dataBuffer); });
}
aclError aclUpdateDataBuffer(aclDataBuffer* dataBuffer, void* data, size_t size) {
  return ErrorOf(__func__, [&] { Find(dataBuffer) = {data, size}; });
}
void* aclGetDataBufferAddr(const aclDataBuffer* dataBuffer) {
  return ResultOf<void*>(__func__, nullptr, [&] { return Find(dataBuffer).data; });
}
size_t aclGetDataBufferSizeV2(const aclDataBuffer* dataBuffer) {
  return ResultOf<size_t>(__func__, 0, [&] { return Find(dataBuffer).bytes; });
}
uint32_t aclGetDataBufferSize(const aclDataBuffer* dataBuffer) {
  return aclGetDataBufferSizeV2(dataBuffer);
}

aclTensorDesc* aclCreateTensorDesc(aclDataType dataType, int numDims, const int64_t* dims,
                                   aclFormat format) {
  return ResultOf<aclTensorDesc*>(__func__, nullptr, [&] {
    if (numDims < 0) throw aicsim::InputError(fmt::format("the rank {} is negative", numDims));
    return Add(aclTensorDesc{dataType, format, Items(dims, numDims)});
  });
}
void aclDestroyTensorDesc(const aclTensorDesc* desc) {
  StatusOf(__func__, [&] { Remove(desc); });
}
aclDataType aclGetTensorDescType(const aclTensorDesc* desc) {
  return ResultOf(__func__, ACL_DT_UNDEFINED, [&] { return Find(desc).type; });
}
aclFormat aclGetTensorDescFormat(const aclTensorDesc* desc) {
  return ResultOf(__func__, ACL_FORMAT_UNDEFINED, [&] { return Find(desc).format; });
}
size_t aclGetTensorDescSize(const aclTensorDesc* desc) {
  return ResultOf<size_t>(__func__, 0,
                          [&] { return DenseBytes(Find(desc).shape, TypeOf(Find(desc).type)); });
}
size_t aclGetTensorDescElementCount(const aclTensorDesc* desc) {
  return ResultOf<size_t>(__func__, 0, [&] { return ElementCount(Find(desc).shape); });
}
size_t aclGetTensorDescNumDims(const aclTensorDesc* desc) {
  return ResultOf<size_t>(__func__, 0, [&] { return Find(desc).shape.size(); });
}
int64_t aclGetTensorDescDim(const aclTensorDesc* desc, size_t index) {
  return ResultOf<int64_t>(__func__, -1, [&] { return SizeAt(desc, index); });
}
aclError aclGetTensorDescDimV2(const aclTensorDesc* desc, size_t index, int64_t* dimSize) {
  return ErrorOf(__func__, [&] { *NotNull(dimSize) = SizeAt(desc, index); });
}
