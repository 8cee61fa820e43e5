#include "models/memory/global_memory.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/errors.h"
#include "models/memory/closed_pages.h"

namespace aicsim::models {
namespace {

constexpr uint64_t kHugePageBytes = uint64_t{2} << 20;
constexpr uint64_t kSpanEnd = isa::kDeviceSpanBase + (uint64_t{1} << isa::kDeviceSpanBits);
constexpr uint64_t kBytesBetweenDevices = uint64_t{120} << 30;
// The golden ratio of that, which keeps any number of successive allocations far apart. A wrong
// offset then lands in none of them.
constexpr uint64_t kBytesBetweenAllocations = 37'973 * kHugePageBytes;
constexpr int kMostPlacesTried = 64;
constexpr size_t kFreedRemembered = 1024;

uint64_t MappedBytes(uint64_t bytes) {
  return RoundUp(bytes, kHugePageBytes) + GlobalMemory::kGapBytes;
}

uint64_t NextPlace(uint64_t address) {
  const uint64_t offset = (address - isa::kGmBase) % kBytesBetweenDevices;
  return address - offset + (offset + kBytesBetweenAllocations) % kBytesBetweenDevices;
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
  // What was freed lately is passed over, so that a stale pointer is caught.
  const auto is_in_the_way = [&](const Allocation& other) {
    return !Intersect(other.range, {next_address_, next_address_ + MappedBytes(bytes)}).empty();
  };
  for (int tries = 0; tries < kMostPlacesTried; ++tries) {
    if (!Find(next_address_) && std::ranges::none_of(freed_, is_in_the_way)) break;
    next_address_ = NextPlace(next_address_);
  }
  auto allocation = std::make_unique<Allocation>();
  allocation->pages = MapRoom(MappedBytes(bytes));
  const uint64_t address = allocation->pages->address();
  allocation->pages->PreferHugePages(bytes / kHugePageBytes * kHugePageBytes);
  allocation->range = {address, address + bytes};
  allocation->number = ++allocations_made_;
  allocated_ += bytes;
  next_address_ = NextPlace(next_address_);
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
  closed_pages::Remove(mapped);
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
