#include "sim/runtime/device.h"

#include <fmt/core.h>

#include <cstring>

#include "isa/errors.h"
#include "models/chip.h"
#include "sim/checker/checker.h"

namespace aicsim::sim {
namespace {

constexpr uint32_t kMostBlocks = 65535;

bool device_exists = false;

isa::ByteRange RangeOf(const void* pointer, size_t bytes) {
  const auto begin = reinterpret_cast<uintptr_t>(pointer);
  return {begin, begin + bytes};
}

}  // namespace

struct Device::State {
  State(models::Platform described, DeviceOptions chosen)
      : platform(std::move(described)),
        options(std::move(chosen)),
        gm(platform.memory_bytes[Index(isa::Memory::kGm)]),
        profiler(platform),
        checker(platform, gm, findings),
        observers{&profiler} {
    if (options.check_hazards) observers.push_back(&checker);
  }

  models::Chip& BuiltChip() {
    if (!chip) {
      chip = std::make_unique<models::Chip>(
          models::ChipSurroundings{platform, gm, options.timing_only, options.threads,
                                   options.cycle_budget, options.drops_sync, options.bind_memory});
    }
    return *chip;
  }

  models::Platform platform;
  DeviceOptions options;
  models::GlobalMemory gm;
  models::Findings findings;
  Profiler profiler;
  Checker checker;
  std::vector<models::Observer*> observers;
  models::Cycles elapsed = 0;
  std::unique_ptr<models::Chip> chip;
};

Device::Device(models::Platform platform, DeviceOptions options) {
  if (device_exists) throw InputError("a process can have only one simulated device at a time");
  state_ = std::make_unique<State>(std::move(platform), std::move(options));
  device_exists = true;
}

Device::~Device() { device_exists = false; }

void* Device::Allocate(size_t bytes) {
  return reinterpret_cast<void*>(state_->gm.Allocate(bytes).range.begin);
}

void Device::Free(void* pointer) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  state_->gm.Free(address);
  state_->checker.OnFree(address);
}

bool Device::Holds(const void* pointer, size_t bytes) const {
  const isa::ByteRange range = RangeOf(pointer, bytes);
  const models::Allocation* allocation = state_->gm.Find(range.begin);
  return allocation != nullptr && range.begin <= allocation->range.end &&
         bytes <= allocation->range.end - range.begin;
}

bool Device::IsComputed(const void* pointer, size_t bytes) const {
  const isa::ByteRange range = RangeOf(pointer, bytes);
  const models::Allocation* allocation = state_->gm.Find(range.begin);
  return allocation == nullptr || Intersect(allocation->uncomputed, range).empty();
}

void Device::NoteHostWrite(const void* pointer, size_t bytes) {
  if (bytes == 0) return;
  if (!Holds(pointer, bytes))
    throw InputError(fmt::format("the host writes {} bytes at {}, which no device allocation holds",
                                 bytes, pointer));
  const isa::ByteRange range = RangeOf(pointer, bytes);
  models::Allocation& allocation = *state_->gm.Find(range.begin);
  state_->checker.OnHostWrite(allocation, range);
  if (range.begin <= allocation.uncomputed.begin && range.end >= allocation.uncomputed.end)
    allocation.uncomputed = {};
  state_->BuiltChip().HostWrite(range);
}

void Device::NoteHostRead(const void* pointer, size_t bytes) {
  const isa::ByteRange range = RangeOf(pointer, bytes);
  if (const models::Allocation* allocation = state_->gm.Find(range.begin))
    state_->checker.OnHostRead(*allocation, range);
}

void Device::CopyToDevice(void* device, const void* host, size_t bytes) {
  NoteHostWrite(device, bytes);
  std::memmove(device, host, bytes);
}

LaunchProfile Device::Launch(const models::Kernel& kernel, uint32_t blocks) {
  if (blocks == 0 || blocks > kMostBlocks) {
    throw InputError(fmt::format("kernel {} is launched with {} blocks; the range is 1 to {}",
                                 kernel.name, blocks, kMostBlocks));
  }
  State& state = *state_;
  // A chip that throws is dropped.
  state.BuiltChip();
  std::unique_ptr<models::Chip> chip = std::move(state.chip);
  state.findings.BeginKernel(kernel.name);
  for (models::Observer* observer : state.observers) observer->OnLaunchBegin(kernel, blocks);
  chip->Submit({kernel, blocks, state.elapsed, state.observers, &state.findings});
  const models::LaunchOutcome outcome = chip->RunUntilALaunchEnds();
  state.chip = std::move(chip);
  for (models::Observer* observer : state.observers)
    observer->OnLaunchEnd(outcome.duration, !outcome.fault);
  state.elapsed += outcome.duration;
  if (outcome.fault) throw KernelFault(outcome.fault->kind, outcome.fault->message);
  return launches().back();
}

void Device::AddObserver(models::Observer& observer) { state_->observers.push_back(&observer); }

size_t Device::allocated_bytes() const { return state_->gm.allocated_bytes(); }
const models::Platform& Device::platform() const { return state_->platform; }
const DeviceOptions& Device::options() const { return state_->options; }
const std::vector<LaunchProfile>& Device::launches() const { return state_->profiler.launches(); }
models::Findings& Device::findings() { return state_->findings; }
const models::Findings& Device::findings() const { return state_->findings; }
models::Cycles Device::elapsed() const { return state_->elapsed; }

}  // namespace aicsim::sim
