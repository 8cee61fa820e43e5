// Lays out a block's UB, checks its limits, and hands it to the vector pipe.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "isa/arithmetic.h"
#include "kernels/api/ascendc/space.h"
#include "kernels/api/ascendc/static_arrays.h"
#include "kernels/api/simt/address_spaces.h"
#include "kernels/api/simt/keywords.h"
#include "models/simt/thread_call.h"
#include "sim/program/launch_items.h"
#include "sim/runtime/launch_limits.h"

namespace aicsim::simt {
namespace {

using isa::FaultKind;
using isa::Memory;
using models::ThreadCall;

uint64_t MostUbBytes() { return sim::MostUbBesideThreads(core::Platform()); }

void CheckUb(uint64_t static_bytes, uint64_t dynamic_bytes) {
  if (dynamic_bytes <= MostUbBytes() && static_bytes + dynamic_bytes <= MostUbBytes()) return;
  const std::string message = fmt::format(
      "{} bytes of static UB and {} of dynamic UB leave too little for the threads' data cache; a "
      "kernel with SIMT may have {} in all",
      static_bytes, dynamic_bytes, MostUbBytes());
  core::Fail({FaultKind::kCapacity, message.c_str(), "use smaller arrays"});
}

void CheckThreads(const AicsimThreadFunction& function, dim3 size) {
  const uint32_t threads = Volume(size);
  if (threads == 0 || threads > isa::simt::kMostThreads) {
    const std::string message = fmt::format("a block of {} x {} x {} threads; it must have 1 to {}",
                                            size.x, size.y, size.z, isa::simt::kMostThreads);
    core::Fail({FaultKind::kParameter, message.c_str()});
  }
  if (threads <= function.launch_bounds) return;
  const std::string message =
      fmt::format("a block of {} threads, but its function's registers are for at most {}", threads,
                  function.launch_bounds);
  core::Report(isa::Severity::kError,
               {FaultKind::kParameter, message.c_str(), "raise its __launch_bounds__"});
}

ThreadCall Prepare(const AicsimThreadFunction& function, dim3 size, const void* arguments,
                   size_t bytes) {
  CheckThreads(function, size);
  ThreadCall call{.function = &function, .place = {.block_size = size}, .position = core::Block()};
  call.arguments.resize(bytes / sizeof(ThreadCall::Chunk) + 1);
  if (bytes != 0) std::memcpy(call.arguments.data(), arguments, bytes);
  return call;
}

}  // namespace

void StartThreads(const AicsimThreadFunction* function, dim3 size, const void* arguments,
                  size_t bytes) {
  if (Volume(size) == 0) return;
  ThreadCall call = Prepare(*function, size, arguments, bytes);
  const models::BlockPosition& block = call.position;
  call.place.block_index = {block.block * block.sub_block_count + block.sub_block, 0, 0};
  call.place.grid_size = block.block_count * block.sub_block_count;
  for (const AicsimThreadArray& array : std::span(function->arrays, function->array_count)) {
    call.arrays.emplace_back(
        array.key, aicsim_place_array(array.key, Index(Memory::kUb), array.bytes, array.alignment));
  }
  const uint64_t static_bytes = ascendc::StaticUbBytes();
  const uint64_t dynamic_bytes = program::CurrentLaunchItems().dynamic_ub_bytes;
  CheckUb(static_bytes, dynamic_bytes);
  call.ub_bytes_used =
      std::max<uint64_t>(static_bytes + dynamic_bytes, ascendc::CurrentSpace(Memory::kUb).next());
  call.ub_end = MostUbBytes();
  core::IssueThreads(std::move(call));
}

}  // namespace aicsim::simt

// All that the scalar unit does in a pure SIMT kernel. `line` is the kernel's. Its pointers into UB
// are no plain offsets, as they must differ from null.
extern "C" void aicsim_start_thread_kernel(const AicsimThreadFunction* function,
                                           const void* arguments, uint64_t bytes,
                                           const AicsimSourceLine* line) {
  using namespace aicsim;
  const AicsimFrame frame{.at = line};
  aicsim_core->frame = &frame;
  if (bytes != 0) aicsim_load_arguments();
  const program::LaunchItems& launch = program::CurrentLaunchItems();
  models::ThreadCall call = simt::Prepare(*function, launch.block_size, arguments, bytes);
  call.place.grid_size = launch.grid_size;
  call.place.block_index = IndexOf(call.position.block, launch.grid_size);
  uint64_t end = 0;
  for (const AicsimThreadArray& array : std::span(function->arrays, function->array_count)) {
    if (array.bytes == kAicsimDynamicBytes) continue;
    end = RoundUp(end, array.alignment);
    call.arrays.emplace_back(array.key, simt::kUbWindow + end);
    end += array.bytes;
  }
  simt::CheckUb(end, launch.dynamic_ub_bytes);
  if (launch.dynamic_ub_bytes != 0) end = RoundUp(end, isa::kBlockBytes);
  call.arrays.emplace_back(nullptr, simt::kUbWindow + end);
  call.ub_bytes_used = call.ub_end = end + launch.dynamic_ub_bytes;
  core::IssueThreads(std::move(call));
  aicsim_core->frame = nullptr;
}
