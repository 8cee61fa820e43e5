#include "kernels/operator/aclnn/objects.h"

#include <algorithm>

namespace aicsim::aclnn {

// ACL and the graph engine number their types and formats alike.
ge::DataType TypeOf(aclDataType type) {
  if (type < 0 || static_cast<int>(type) >= ge::DT_MAX ||
      ge::GetSizeByDataType(static_cast<ge::DataType>(type)) < 0)
    throw InputError(fmt::format("{} is no aclDataType with a size", static_cast<int>(type)));
  return static_cast<ge::DataType>(type);
}

namespace {

aclTensor MakeTensor(const int64_t* sizes, uint64_t rank, aclDataType type, const int64_t* strides,
                     int64_t offset, aclFormat format, const int64_t* storage_sizes,
                     uint64_t storage_rank, void* data) {
  if (format < ACL_FORMAT_UNDEFINED || static_cast<int>(format) >= ge::FORMAT_END)
    throw InputError(fmt::format("{} is no aclFormat", static_cast<int>(format)));
  if (offset < 0) throw InputError(fmt::format("the offset {} is negative", offset));
  const Shape shape = Items(sizes, rank);
  ElementCount(shape);  // Refuses a bad shape here, where the program made it.
  return {{.type = TypeOf(type),
           .format = format == ACL_FORMAT_UNDEFINED ? ge::FORMAT_ND : ge::Format(format),
           .shape = shape,
           .strides = strides ? Items(strides, rank) : DenseStrides(shape),
           .offset = offset,
           .storage_shape = storage_sizes ? Items(storage_sizes, storage_rank) : shape,
           .data = data}};
}

template <class Array, class T>
Array* CreateArray(const char* call, const T* items, uint64_t count) {
  return ResultOf<Array*>(call, nullptr, [&] { return Add(Array{Items(items, count)}); });
}

template <class Object>
aclnnStatus Destroy(const char* call, const Object* handle) {
  return StatusOf(call, [&] { Remove(handle); });
}

template <class List>
aclnnStatus DestroyList(const char* call, const List* handle) {
  return StatusOf(call, [&] {
    if (handle == nullptr) return;
    const List members = Find(handle);
    Remove(handle);
    for (const auto* member : members) Remove(member);
  });
}

aclnnStatus GetShape(const char* call, const aclTensor* tensor, Shape View::* member,
                     int64_t** sizes, uint64_t* rank) {
  return StatusOf(call, [&] {
    const Shape& shape = Find(tensor).*member;
    *NotNull(rank) = shape.size();
    NotNull(sizes);
    *sizes = new int64_t[shape.size()];
    std::ranges::copy(shape, *sizes);
  });
}

template <class Result, class Member>
aclnnStatus Get(const char* call, const aclTensor* tensor, Member View::* member, Result* result) {
  return StatusOf(call, [&] { *NotNull(result) = static_cast<Result>(Find(tensor).*member); });
}

template <class Array>
aclnnStatus GetSize(const char* call, const Array* array, uint64_t* size) {
  return StatusOf(call, [&] { *NotNull(size) = Find(array).size(); });
}

}  // namespace
}  // namespace aicsim::aclnn

using namespace aicsim::aclnn;

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                           const int64_t* stride, int64_t offset, aclFormat format,
                           const int64_t* storageDims, uint64_t storageDimsNum, void* tensorData) {
  return ResultOf<aclTensor*>(__func__, nullptr, [&] {
    return Add(MakeTensor(viewDims, viewDimsNum, dataType, stride, offset, format, storageDims,
                          storageDimsNum, tensorData));
  });
}

aclnnStatus aclInitTensor(aclTensor* tensor, const int64_t* viewDims, uint64_t viewDimsNum,
                          aclDataType dataType, const int64_t* stride, int64_t offset,
                          aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum,
                          void* tensorDataAddr) {
  return StatusOf(__func__, [&] {
    Find(tensor) = MakeTensor(viewDims, viewDimsNum, dataType, stride, offset, format, storageDims,
                              storageDimsNum, tensorDataAddr);
  });
}

aclScalar* aclCreateScalar(void* value, aclDataType dataType) {
  return ResultOf<aclScalar*>(__func__, nullptr, [&] {
    const ge::DataType type = TypeOf(dataType);
    return Add(aclScalar{{type, Items(static_cast<std::byte*>(value), DenseBytes({}, type))}});
  });
}

aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) {
  return CreateArray<aclIntArray>(__func__, value, size);
}
aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) {
  return CreateArray<aclFloatArray>(__func__, value, size);
}
aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) {
  return CreateArray<aclBoolArray>(__func__, value, size);
}
aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size) {
  return CreateArray<aclTensorList>(__func__, value, size);
}
aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size) {
  return CreateArray<aclScalarList>(__func__, value, size);
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return Destroy(__func__, tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return Destroy(__func__, scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return Destroy(__func__, array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return Destroy(__func__, array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return Destroy(__func__, array); }
aclnnStatus aclDestroyTensorList(const aclTensorList* array) {
  return DestroyList(__func__, array);
}
aclnnStatus aclDestroyScalarList(const aclScalarList* array) {
  return DestroyList(__func__, array);
}

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** viewDims, uint64_t* viewDimsNum) {
  return GetShape(__func__, tensor, &View::shape, viewDims, viewDimsNum);
}
aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** storageDims,
                               uint64_t* storageDimsNum) {
  return GetShape(__func__, tensor, &View::storage_shape, storageDims, storageDimsNum);
}
aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** stridesValue,
                              uint64_t* stridesNum) {
  return GetShape(__func__, tensor, &View::strides, stridesValue, stridesNum);
}
aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) {
  return Get(__func__, tensor, &View::offset, offset);
}
aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) {
  return Get(__func__, tensor, &View::format, format);
}
aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType) {
  return Get(__func__, tensor, &View::type, dataType);
}
aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** addr) {
  return Get(__func__, tensor, &View::data, addr);
}
aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* addr) {
  return StatusOf(__func__, [&] { Find(tensor).data = addr; });
}

aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* size) {
  return GetSize(__func__, array, size);
}
aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* size) {
  return GetSize(__func__, array, size);
}
aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* size) {
  return GetSize(__func__, array, size);
}
aclnnStatus aclGetTensorListSize(const aclTensorList* tensorList, uint64_t* size) {
  return GetSize(__func__, tensorList, size);
}
aclnnStatus aclGetScalarListSize(const aclScalarList* scalarList, uint64_t* size) {
  return GetSize(__func__, scalarList, size);
}
