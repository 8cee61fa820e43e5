#include "models/memory/global_memory.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/errors.h"

namespace aicsim::models {
namespace {

constexpr uint64_t kHugePageBytes = uint64_t{2} << 20;
constexpr uint64_t kSpanEnd = isa::kDeviceSpanBase + (uint64_t{1} << isa::kDeviceSpanBits);
constexpr uint64_t kBytesBetweenDevices = uint64_t{120} << 30;
constexpr size_t kFreedRemembered = 1024;

uint64_t MappedBytes(uint64_t bytes) {
  return RoundUp(bytes, kHugePageBytes) + GlobalMemory::kGapBytes;
}

template <class Allocations>
auto FirstAbove(Allocations& allocations, uint64_t address) {
  return std::upper_bound(
      allocations.begin(), allocations.end(), address,
      [](uint64_t value, const auto& allocation) { return value < allocation->range.begin; });
}

}  // namespace

GlobalMemory::GlobalMemory(uint64_t capacity, int device)
    : capacity_(capacity), next_address_(isa::kGmBase + device * kBytesBetweenDevices) {}

// Addresses are reused only once the span is used up, so that a stale pointer is caught.
std::unique_ptr<Mapping> GlobalMemory::MapRoom(uint64_t bytes) const {
  for (uint64_t address : {next_address_, isa::kGmBase}) {
    // Only the host knows where other devices' allocations lie, so those are passed step by step.
    for (;; address += kHugePageBytes) {
      for (auto above = FirstAbove(live_, address - 1);
           above != live_.end() && (*above)->range.begin < address + bytes; ++above) {
        address = (*above)->range.begin + MappedBytes((*above)->bytes());
      }
      if (address + bytes > kSpanEnd) break;
      if (auto pages = Mapping::At(address, bytes)) return pages;
    }
  }
  throw InputError(
      fmt::format("no room for {} more bytes among {} device allocations", bytes, live_.size()));
}

Allocation& GlobalMemory::Allocate(uint64_t bytes) {
  if (bytes == 0) throw InputError("cannot allocate 0 bytes of device memory");
  if (bytes > capacity_ - allocated_) {
    throw InputError(
        fmt::format("cannot allocate {} bytes: the device has {} bytes of GM, and {} are in use",
                    bytes, capacity_, allocated_));
  }
  auto allocation = std::make_unique<Allocation>();
  allocation->pages = MapRoom(MappedBytes(bytes));
  const uint64_t address = allocation->pages->address();
  allocation->pages->PreferHugePages(bytes / kHugePageBytes * kHugePageBytes);
  allocation->range = {address, address + bytes};
  allocation->number = ++allocations_made_;
  allocated_ += bytes;
  next_address_ = address + MappedBytes(bytes);
  return **live_.insert(FirstAbove(live_, address), std::move(allocation));
}

isa::ByteRange GlobalMemory::Free(uint64_t address) {
  Allocation* allocation = Find(address);
  if (allocation == nullptr || allocation->range.begin != address) {
    throw InputError(fmt::format("cannot free {:#x}: {}", address,
                                 allocation == nullptr && FindFreed(address) != nullptr
                                     ? "it was freed before"
                                     : "no device allocation starts there"));
  }
  allocated_ -= allocation->bytes();
  freed_.push_front({.range = allocation->range, .number = allocation->number});
  if (freed_.size() > kFreedRemembered) freed_.pop_back();
  const isa::ByteRange mapped{address, address + MappedBytes(allocation->bytes())};
  live_.erase(FirstAbove(live_, address) - 1);
  return mapped;
}

Allocation* GlobalMemory::Find(uint64_t address) const {
  const auto above = FirstAbove(live_, address);
  if (above == live_.begin()) return nullptr;
  Allocation* allocation = (above - 1)->get();
  return address < allocation->range.end + kGapBytes ? allocation : nullptr;
}

const Allocation* GlobalMemory::FindFreed(uint64_t address) const {
  for (const Allocation& allocation : freed_) {
    if (address >= allocation.range.begin && address < allocation.range.end) return &allocation;
  }
  return nullptr;
}

}  // namespace aicsim::models
