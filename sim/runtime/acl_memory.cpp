#include "sim/runtime/acl_memory.h"

#include <fmt/core.h>

#include <cstring>

#include "acl/acl.h"
#include "isa/errors.h"
#include "isa/operand.h"
#include "models/memory/closed_pages.h"
#include "sim/runtime/acl_errors.h"
#include "sim/runtime/read_back.h"
#include "sim/runtime/save_tiling_data.h"
#include "sim/runtime/session.h"

namespace {

using namespace aicsim;
using isa::FaultKind;
using sim::CurrentRuntime;
using sim::Runtime;
using sim::Touch;

bool OnDevice(const void* pointer) {
  return isa::IsDevicePointer(reinterpret_cast<uintptr_t>(pointer));
}

// The bytes from `pointer` to the end of its block from aclrtMallocHost; 0 for other memory.
size_t PinnedBytesFrom(const void* pointer) {
  if (sim::Session::Current() == nullptr) return 0;  // Tiling code may never open one.
  return CurrentRuntime()->pinned_memory().BytesFrom(pointer);
}

bool IsPageable(const void* pointer) { return !OnDevice(pointer) && PinnedBytesFrom(pointer) == 0; }

// The bounds of pageable memory are unknown here.
aclError CheckRange(const char* call, const char* role, const void* pointer, size_t bytes) {
  if (pointer == nullptr) return host::FailNull(call);
  if (IsPageable(pointer)) return ACL_SUCCESS;
  const auto runtime = CurrentRuntime();
  const sim::Device* holder = runtime->HolderOf(pointer);
  if (holder ? holder->Holds(pointer, bytes) : bytes <= PinnedBytesFrom(pointer))
    return ACL_SUCCESS;
  return host::Fail(FaultKind::kOutOfBounds,
                    fmt::format("{}: the {}, {} B at {}, {}", call, role, bytes, pointer,
                                holder || !OnDevice(pointer) ? "runs past the end of its allocation"
                                                             : "is in no live allocation"));
}

aclError CheckTarget(const char* call, const void* pointer, size_t room, size_t bytes) {
  if (bytes <= room) return CheckRange(call, "destination", pointer, bytes);
  return host::Fail(FaultKind::kParameter,
                    fmt::format("{}: {} B do not fit a destination of {} B", call, bytes, room));
}

aclError CheckCopy(const char* call, void* target, size_t room, const void* source, size_t bytes) {
  if (const aclError error = CheckTarget(call, target, room, bytes)) return error;
  return CheckRange(call, "source", source, bytes);
}

void CatchUpWith(Runtime& runtime, const void* pointer) {
  if (sim::Device* holder = runtime.HolderOf(pointer)) runtime.CatchUp(*holder);
}

sim::Footprint CopyFootprint(const void* target, const void* source, size_t bytes) {
  return {Touch::Of(source, bytes, Touch::Use::kRead),
          Touch::Of(target, bytes, Touch::Use::kWrite)};
}

sim::Footprint FillFootprint(const void* target, size_t bytes) {
  return {Touch::Of(target, bytes, Touch::Use::kWrite)};
}

// Lifts what keeps the host's own code out of these bytes.
void Open(Runtime& runtime, const sim::Footprint& footprint) {
  for (const Touch& touch : footprint) {
    models::closed_pages::Open(touch.hull());
    runtime.pinned_memory().Allow(touch);
  }
}

void Fill(Runtime& runtime, void* target, int32_t value, size_t bytes) {
  Open(runtime, FillFootprint(target, bytes));
  std::memset(target, value, bytes);
  if (sim::Device* holder = runtime.HolderOf(target)) holder->NoteHostWrite(target, bytes);
}

// The host may reuse pageable memory as soon as the call returns, so such a task is not left
// queued.
aclError Enqueue(Runtime& runtime, aclrtStream stream, bool pageable, sim::MemoryTask task) {
  const char* call = task.call;
  const aclError error = host::Enqueue(call, stream, std::move(task));
  if (error == ACL_SUCCESS && pageable) runtime.Synchronize(*runtime.FindStream(stream));
  return error;
}

}  // namespace

void host::Copy(Runtime& runtime, void* target, const void* source, size_t bytes) {
  Open(runtime, CopyFootprint(target, source, bytes));
  sim::Device* to = runtime.HolderOf(target);
  sim::Device* from = runtime.HolderOf(source);
  if (from != nullptr) {
    // An error code would not keep the program from going on with values that nobody computed.
    if (!from->IsComputed(source, bytes)) {
      throw InputError(
          "the program stops at an aclrtMemcpy of results that a timing-only run does not compute; "
          "run without --timing-only to go further");
    }
    if (to == nullptr) from->NoteHostRead(source, bytes);
  }
  std::memmove(target, source, bytes);
  if (from != nullptr && to == nullptr) sim::NoteReadBack(target, bytes);
  if (to != nullptr) to->NoteCopy(target, from, source, bytes);
}

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy /*policy*/) {
  if (devPtr == nullptr) return host::FailNull(__func__);
  *devPtr = nullptr;
  if (size == 0) return host::Decline("aclrtMalloc: the size is 0", ACL_ERROR_INVALID_PARAM);
  try {
    *devPtr = CurrentRuntime()->Allocate(size);
    return ACL_SUCCESS;
  } catch (const InputError& error) {
    return host::Decline(fmt::format("aclrtMalloc: {}", error.what()),
                         ACL_ERROR_RT_MEMORY_ALLOCATION);
  }
}

aclError aclrtFree(void* devPtr) {
  if (devPtr == nullptr) return ACL_ERROR_INVALID_PARAM;
  const auto runtime = CurrentRuntime();
  runtime->scheduler().FinishAll();  // A copy on any device may use the memory.
  try {
    sim::Device* holder = runtime->HolderOf(devPtr);
    if (holder) {
      const auto address = reinterpret_cast<uintptr_t>(devPtr);
      const models::Allocation& allocation = *holder->AllocationAt(address);
      if (allocation.range.begin == address)
        runtime->CheckFree(__func__, devPtr, allocation.bytes());
    }
    (holder ? *holder : runtime->current_device()).Free(devPtr);
    return ACL_SUCCESS;
  } catch (const InputError& error) {
    return host::Fail(FaultKind::kParameter, fmt::format("aclrtFree: {}", error.what()));
  }
}

aclError aclrtMallocHost(void** hostPtr, size_t size) {
  if (hostPtr == nullptr) return host::FailNull(__func__);
  *hostPtr = nullptr;
  if (size == 0) return host::Decline("aclrtMallocHost: the size is 0", ACL_ERROR_INVALID_PARAM);
  *hostPtr = CurrentRuntime()->pinned_memory().Allocate(size);
  if (*hostPtr != nullptr) return ACL_SUCCESS;
  return host::Decline(fmt::format("aclrtMallocHost: the host has no {} B to spare", size),
                       ACL_ERROR_RT_MEMORY_ALLOCATION);
}

aclError aclrtFreeHost(void* hostPtr) {
  if (hostPtr == nullptr) return ACL_ERROR_INVALID_PARAM;
  const auto runtime = CurrentRuntime();
  runtime->scheduler().FinishAll();
  const size_t bytes = runtime->pinned_memory().SizeOf(hostPtr);
  if (bytes == 0) {
    return host::Decline(
        "aclrtFreeHost: the pointer is not from aclrtMallocHost, or is already freed",
        ACL_ERROR_INVALID_PARAM);
  }
  runtime->CheckFree(__func__, hostPtr, bytes);
  runtime->pinned_memory().Free(hostPtr);
  return ACL_SUCCESS;
}

aclError aclrtGetMemInfo(aclrtMemAttr /*attr*/, size_t* free, size_t* total) {
  const auto runtime = CurrentRuntime();
  const sim::Device& device = runtime->current_device();
  const auto bytes =
      static_cast<size_t>(device.platform().memory_bytes[isa::Index(isa::Memory::kGm)]);
  if (const aclError error = host::Return(__func__, total, bytes)) return error;
  return host::Return(__func__, free, bytes - device.allocated_bytes());
}

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count,
                     aclrtMemcpyKind /*kind*/) {
  if (count == 0) return ACL_SUCCESS;
  const auto runtime = CurrentRuntime();
  if (const aclError error = CheckCopy(__func__, dst, destMax, src, count)) return error;
  CatchUpWith(*runtime, src);
  CatchUpWith(*runtime, dst);
  if (!OnDevice(src) && !OnDevice(dst)) runtime->scheduler().FinishAll();
  runtime->CheckBlockingCall(__func__, CopyFootprint(dst, src, count));
  host::Copy(*runtime, dst, src, count);
  return ACL_SUCCESS;
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count,
                          aclrtMemcpyKind /*kind*/, aclrtStream stream) {
  if (count == 0) return ACL_SUCCESS;
  const auto runtime = CurrentRuntime();
  if (const aclError error = CheckCopy(__func__, dst, destMax, src, count)) return error;
  return Enqueue(*runtime, stream, IsPageable(dst) || IsPageable(src),
                 {[=, &owner = *runtime] { host::Copy(owner, dst, src, count); },
                  CopyFootprint(dst, src, count), __func__, __builtin_return_address(0)});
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
  const auto runtime = CurrentRuntime();
  if (const aclError error = CheckTarget(__func__, devPtr, maxCount, count)) return error;
  CatchUpWith(*runtime, devPtr);
  if (!OnDevice(devPtr)) runtime->scheduler().FinishAll();
  runtime->CheckBlockingCall(__func__, FillFootprint(devPtr, count));
  Fill(*runtime, devPtr, value, count);
  return ACL_SUCCESS;
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count,
                          aclrtStream stream) {
  if (count == 0) return ACL_SUCCESS;
  const auto runtime = CurrentRuntime();
  if (const aclError error = CheckTarget(__func__, devPtr, maxCount, count)) return error;
  return Enqueue(*runtime, stream, IsPageable(devPtr),
                 {[=, &owner = *runtime] { Fill(owner, devPtr, value, count); },
                  FillFootprint(devPtr, count), __func__, __builtin_return_address(0)});
}

aclError aclrtCmoAsync(void* src, size_t size, aclrtCmoType cmoType, aclrtStream stream) {
  if (cmoType != ACL_RT_CMO_TYPE_PREFETCH)
    return host::Fail(FaultKind::kUnsupported, "aclrtCmoAsync: only a prefetch is simulated");
  if (size == 0) return ACL_SUCCESS;
  const auto runtime = CurrentRuntime();
  if (const aclError error = CheckRange(__func__, "source", src, size)) return error;
  sim::Device* holder = runtime->HolderOf(src);
  if (holder == nullptr)
    return host::Fail(FaultKind::kParameter, "aclrtCmoAsync: the source is not device memory");
  // It changes no byte, so it races with nothing.
  return host::Enqueue(
      __func__, stream,
      sim::MemoryTask{
          [=] { holder->Prefetch(src, size); }, {}, __func__, __builtin_return_address(0)});
}

void aicsim::host::SaveTilingData(void* buffer, size_t capacity, const void* data, size_t bytes) {
  if (CheckTarget("SaveToBuffer", buffer, capacity, bytes) == ACL_SUCCESS) {
    std::memcpy(buffer, data, bytes);
  }
}
