// ACL's allocations and copies.
#include <fmt/core.h>

#include <cstdlib>
#include <cstring>
#include <map>

#include "acl/acl.h"
#include "isa/errors.h"
#include "isa/operand.h"
#include "register/tilingdata_base.h"
#include "sim/runtime/acl_errors.h"
#include "sim/runtime/session.h"

namespace {

using namespace aicsim;
using isa::FaultKind;

constexpr size_t kHostAlignment = 64;

// The sizes of aclrtMallocHost's blocks, by address.
std::map<uintptr_t, size_t> host_blocks;

bool OnDevice(const void* pointer) {
  return isa::IsDevicePointer(reinterpret_cast<uintptr_t>(pointer));
}

// The bounds of other host memory are unknown here.
bool FitsHostBlock(const void* pointer, size_t bytes) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  auto block = host_blocks.upper_bound(address);
  if (block == host_blocks.begin()) return true;
  const uintptr_t end = (--block)->first + block->second;
  return address >= end || bytes <= end - address;
}

aclError CheckRange(const char* call, const char* role, const void* pointer, size_t bytes) {
  if (pointer == nullptr) return host::FailNull(call);
  if (OnDevice(pointer) ? sim::CurrentDevice().Holds(pointer, bytes)
                        : FitsHostBlock(pointer, bytes)) {
    return ACL_SUCCESS;
  }
  const bool starts_inside = !OnDevice(pointer) || sim::CurrentDevice().Holds(pointer, 1);
  return host::Fail(FaultKind::kOutOfBounds,
                    fmt::format("{}: the {}, {} B at {}, {}", call, role, bytes, pointer,
                                starts_inside ? "runs past the end of its allocation"
                                              : "is in no live allocation"));
}

aclError CheckTarget(const char* call, const void* pointer, size_t room, size_t bytes) {
  if (bytes <= room) return CheckRange(call, "destination", pointer, bytes);
  return host::Fail(FaultKind::kParameter,
                    fmt::format("{}: {} B do not fit a destination of {} B", call, bytes, room));
}

}  // namespace

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy /*policy*/) {
  if (devPtr == nullptr) return host::FailNull(__func__);
  *devPtr = nullptr;
  if (size == 0) return host::Decline("aclrtMalloc: the size is 0", ACL_ERROR_INVALID_PARAM);
  try {
    *devPtr = sim::CurrentDevice().Allocate(size);
    return ACL_SUCCESS;
  } catch (const InputError& error) {
    return host::Decline(fmt::format("aclrtMalloc: {}", error.what()),
                         ACL_ERROR_RT_MEMORY_ALLOCATION);
  }
}

aclError aclrtFree(void* devPtr) {
  if (devPtr == nullptr) return ACL_ERROR_INVALID_PARAM;
  try {
    sim::CurrentDevice().Free(devPtr);
    return ACL_SUCCESS;
  } catch (const InputError& error) {
    return host::Fail(FaultKind::kParameter, fmt::format("aclrtFree: {}", error.what()));
  }
}

aclError aclrtMallocHost(void** hostPtr, size_t size) {
  if (hostPtr == nullptr) return host::FailNull(__func__);
  *hostPtr = nullptr;
  if (size == 0) return host::Decline("aclrtMallocHost: the size is 0", ACL_ERROR_INVALID_PARAM);
  if (posix_memalign(hostPtr, kHostAlignment, size) != 0) {
    return host::Decline(fmt::format("aclrtMallocHost: the host has no {} B to spare", size),
                         ACL_ERROR_RT_MEMORY_ALLOCATION);
  }
  host_blocks[reinterpret_cast<uintptr_t>(*hostPtr)] = size;
  return ACL_SUCCESS;
}

aclError aclrtFreeHost(void* hostPtr) {
  if (hostPtr == nullptr) return ACL_ERROR_INVALID_PARAM;
  if (host_blocks.erase(reinterpret_cast<uintptr_t>(hostPtr)) == 0) {
    return host::Decline(
        "aclrtFreeHost: the pointer is not from aclrtMallocHost, or is already freed",
        ACL_ERROR_INVALID_PARAM);
  }
  std::free(hostPtr);
  return ACL_SUCCESS;
}

aclError aclrtGetMemInfo(aclrtMemAttr /*attr*/, size_t* free, size_t* total) {
  const sim::Device& device = sim::CurrentDevice();
  const auto bytes =
      static_cast<size_t>(device.platform().memory_bytes[isa::Index(isa::Memory::kGm)]);
  if (const aclError error = host::Return(__func__, total, bytes)) return error;
  return host::Return(__func__, free, bytes - device.allocated_bytes());
}

// As in the vendor's runtime, the pointers decide the direction and `kind` does not.
aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count,
                     aclrtMemcpyKind /*kind*/) {
  if (count == 0) return ACL_SUCCESS;
  if (const aclError error = CheckTarget(__func__, dst, destMax, count)) return error;
  if (const aclError error = CheckRange(__func__, "source", src, count)) return error;
  if (OnDevice(src)) {
    // An error code would not keep the program from going on with values that nobody computed.
    if (!sim::CurrentDevice().IsComputed(src, count)) {
      throw InputError(
          "the program stops at an aclrtMemcpy of results that a timing-only run does not compute; "
          "run without --timing-only to go further");
    }
    if (!OnDevice(dst)) sim::CurrentDevice().NoteHostRead(src, count);
  }
  std::memmove(dst, src, count);
  if (OnDevice(dst)) sim::CurrentDevice().NoteHostWrite(dst, count);
  return ACL_SUCCESS;
}

aclError aclrtMemcpy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                       size_t height, aclrtMemcpyKind kind) {
  if (width > spitch) {
    return host::Fail(FaultKind::kParameter,
                      "aclrtMemcpy2d: a row is wider than the source's pitch");
  }
  aclError error = ACL_SUCCESS;
  for (size_t row = 0; row < height && error == ACL_SUCCESS; ++row) {
    error = aclrtMemcpy(static_cast<char*>(dst) + row * dpitch, dpitch,
                        static_cast<const char*>(src) + row * spitch, width, kind);
  }
  return error;
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  if (count == 0) return ACL_SUCCESS;
  if (const aclError error = CheckTarget(__func__, devPtr, maxCount, count)) return error;
  std::memset(devPtr, value, count);
  if (OnDevice(devPtr)) sim::CurrentDevice().NoteHostWrite(devPtr, count);
  return ACL_SUCCESS;
}

void aicsim::host::SaveTilingData(void* buffer, size_t capacity, const void* data, size_t bytes) {
  if (CheckTarget("SaveToBuffer", buffer, capacity, bytes) == ACL_SUCCESS) {
    std::memcpy(buffer, data, bytes);
  }
}
