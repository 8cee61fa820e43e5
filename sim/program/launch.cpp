#include "sim/program/launch.h"

#include <fmt/core.h>

#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

#include "isa/errors.h"
#include "sim/program/cpu_debug.h"
#include "sim/program/gm_tables.h"
#include "sim/program/host_memory.h"
#include "sim/program/kernel_table.h"
#include "sim/program/launch_function.h"
#include "sim/program/launch_items.h"
#include "sim/program/own_workspace.h"
#include "sim/runtime/acl_errors.h"
#include "sim/runtime/session.h"

namespace aicsim::program {
namespace {

struct PendingLaunch {
  uint32_t blocks = 0;
  const void* stream = nullptr;
  sim::HostCaller caller = nullptr;
  LaunchItems items = {};
  const AicsimKernel* kernel = nullptr;
  std::vector<std::byte> arguments = {};
};

// A stack, because evaluating one launch's arguments may make another.
thread_local std::vector<PendingLaunch> pending;

models::Kernel Bind(const PendingLaunch& launch, const models::Platform& platform) {
  const AicsimKernel& compiled = *launch.kernel;
  models::Kernel kernel{.name = compiled.name, .code = &compiled};
  for (const AicsimKernelCopy* copy : std::span(compiled.copies, compiled.copy_count)) {
    if (!copy || std::cmp_not_equal(copy->architecture, platform.architecture)) continue;
    if (copy->argument_bytes != compiled.argument_bytes) {
      throw InputError(fmt::format(
          "the arguments of kernel {} take {} bytes on the host but {} on the device; their types "
          "must not depend on the architecture or the kind of core",
          compiled.name, compiled.argument_bytes, copy->argument_bytes));
    }
    kernel.type = static_cast<models::KernelType>(copy->type);
    kernel.auto_sync = copy->auto_sync != 0;
    const bool is_cube = static_cast<isa::CoreKind>(copy->core) == isa::CoreKind::kCube;
    (is_cube ? kernel.cube : kernel.vector) = {
        .entry = WithTables({copy->tables_begin, copy->tables_end},
                            [copy, items = launch.items, arguments = launch.arguments] {
                              if (items.dynamic_ub_bytes != 0 || items.grid_size.x != 0)
                                CurrentLaunchItems() = items;
                              copy->entry(arguments.data());
                            }),
        .block_local = {copy->block_local_begin, copy->block_local_end}};
  }
  if (!kernel.cube.entry && !kernel.vector.entry) {
    throw InputError(
        fmt::format("kernel {0} was not compiled for architecture {1}, which {2} has; compile it "
                    "with --npu-arch=dav-{1} or choose another platform",
                    compiled.name, platform.architecture, platform.name));
  }
  return kernel;
}

void SubmitPending(bool wait) {
  const PendingLaunch launch = std::move(pending.back());
  pending.pop_back();
  const models::Platform& platform = sim::CurrentPlatform();
  if (!launch.kernel) throw InputError("<<<...>>> launched a function that is not __global__");
  models::Kernel kernel = Bind(launch, platform);
  if (PrepareCpuDebugLaunch(kernel) || wait) {
    const HostMemoryInReach as_in_the_vendors_cpu_build;
    const OwnWorkspace workspace(kernel);
    return sim::LaunchOnCurrentDevice(kernel, launch.blocks);
  }
  sim::LaunchOnStream(std::move(kernel), launch.blocks, launch.stream, launch.caller);
}

}  // namespace

void Configure(unsigned blocks, LaunchItem item, const void* stream) {
  pending.push_back({blocks, stream, __builtin_return_address(0), {item.ub_bytes}});
}

void Configure(isa::simt::Dim3 blocks, isa::simt::Dim3 threads, unsigned long ub_bytes,
               const void* stream) {
  pending.push_back(
      {Volume(blocks), stream, __builtin_return_address(0), {ub_bytes, blocks, threads}});
}

void ConfigureThreads(const LaunchItems& items) {
  pending.push_back({Volume(items.grid_size), nullptr, __builtin_return_address(0), items});
}

void Submit() { SubmitPending(false); }

void SubmitAndWait() { SubmitPending(true); }

uint32_t SubmitFor(const void* caller) {
  pending.back().caller = caller;
  return host::ResultOf(Submit);
}

bool Withdraw() {
  const bool staged = pending.back().kernel != nullptr;
  pending.pop_back();
  return staged;
}

}  // namespace aicsim::program

void aicsim_stage_kernel(const AicsimKernel* kernel, const void* arguments) noexcept {
  using aicsim::program::pending;
  if (pending.empty() || pending.back().kernel) {
    // The caller was compiled in the belief that a kernel cannot throw.
    fmt::print(stderr, "aicsim: error: kernel {} was called without <<<...>>>\n", kernel->name);
    std::exit(aicsim::sim::kExitBadInput);
  }
  const auto* bytes = static_cast<const std::byte*>(arguments);
  pending.back().kernel = kernel;
  pending.back().arguments.assign(bytes, bytes + kernel->argument_bytes);
}
