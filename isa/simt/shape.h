// The shape of a block of threads, and of a grid of blocks. Kernels include this.
#pragma once

#include <cstdint>

namespace aicsim::isa::simt {

inline constexpr uint32_t kWarpSize = 32;
inline constexpr uint32_t kMostThreads = 2048;
inline constexpr uint32_t kMostWarps = kMostThreads / kWarpSize;
inline constexpr uint32_t kDefaultLaunchBounds = 1024;

struct Dim3 {
  constexpr Dim3(unsigned int x = 1, unsigned int y = 1, unsigned int z = 1) : x(x), y(y), z(z) {}

  unsigned int x, y, z;
};

// It saturates, so that no overflow passes for a small size.
constexpr uint32_t Volume(const Dim3& size) {
  const auto clipped = [](uint64_t value) { return value < UINT32_MAX ? value : UINT32_MAX; };
  return static_cast<uint32_t>(clipped(clipped(uint64_t{size.x} * size.y) * size.z));
}

// Threads and blocks are numbered with x changing fastest.
constexpr Dim3 IndexOf(uint32_t number, const Dim3& size) {
  return {number % size.x, number / size.x % size.y, number / size.x / size.y};
}

struct Place {
  Dim3 thread_index;
  Dim3 block_size;
  Dim3 block_index;
  Dim3 grid_size;
  uint32_t thread = 0;  // Its number in the block.
};

// How a thread uses memory.
enum class Use : uint8_t {
  kNone,
  kRead,
  kUncachedRead,
  kPoll,  // A volatile read, which is there to see other threads' writes.
  kWrite,
  kVolatileWrite,
  kAtomic,
  kCompareAndSwap,
};

constexpr bool Writes(Use use) { return use >= Use::kWrite; }
constexpr bool IsAtomic(Use use) { return use >= Use::kAtomic; }
constexpr bool Reads(Use use) { return use != Use::kNone && (!Writes(use) || IsAtomic(use)); }
constexpr bool Synchronises(Use use) { return use == Use::kPoll || use >= Use::kVolatileWrite; }

}  // namespace aicsim::isa::simt
