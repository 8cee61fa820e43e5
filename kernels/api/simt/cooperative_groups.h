// Cooperative groups: a block of threads, its tiles, and the active lanes of a warp.
#pragma once

#include <bit>

#include "kernels/api/simt/sync.h"
#include "kernels/api/simt/warp.h"

namespace aicsim::simt {

// The lane of the member of this rank, or kWarpSize.
uint32_t LaneOfRank(uint32_t members, uint32_t rank);
// One bit for each member, by rank.
uint32_t ByRank(uint32_t members, uint32_t lanes);
uint64_t ShuffleInTile(uint32_t size, uint64_t bits, uint32_t rank);
bool AnyInTile(uint32_t size, bool own);
// Stops the run unless `size` is a power of two up to `most`.
void CheckTileSize(uint32_t size, uint32_t most);

}  // namespace aicsim::simt

namespace cooperative_groups {

enum class group_type : unsigned int { thread_block_type, tiled_group_type, coalesced_group_type };

// Tiles of several warps meet here on the chip. aicsim only keeps the room for it.
template <unsigned int kMostThreads = 1024>
struct alignas(8) block_tile_memory {
  static_assert(kMostThreads > 0 && kMostThreads <= aicsim::isa::simt::kMostThreads &&
                kMostThreads % warpSize == 0);
  unsigned char storage[40 + kMostThreads / warpSize * 8];
};

class thread_group {
 public:
  // All that tells one group from another.
  struct Members {
    group_type type;
    uint32_t size;
    uint32_t rank;
    uint32_t lanes = 0;  // None for a block, or a tile of several warps.
    uint32_t meta_rank = 0;
    uint32_t meta_size = 1;
  };

  explicit thread_group(const Members& members) : members_(members) {}

  unsigned long long size() const { return members_.size; }
  unsigned long long num_threads() const { return members_.size; }
  unsigned long long thread_rank() const { return members_.rank; }
  group_type get_type() const { return members_.type; }
  const Members& members() const { return members_; }

  AICSIM_THREAD_FUNCTION void sync() const {
    if (members_.type == group_type::thread_block_type) {
      asc_syncthreads();
    } else if (members_.lanes != 0) {
      aicsim::simt::Vote(true);
    } else {
      aicsim::core::MeetTile(members_.size, 0);
    }
  }

 protected:
  Members members_;
};

class thread_block : public thread_group {
 public:
  thread_block() : thread_group({group_type::thread_block_type, size(), thread_rank()}) {}

  AICSIM_THREAD_FUNCTION static void sync() { asc_syncthreads(); }
  static unsigned int thread_rank() { return aicsim_thread_place.thread; }
  static unsigned int size() { return blockDim.x * blockDim.y * blockDim.z; }
  static unsigned int num_threads() { return size(); }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 dim_threads() { return blockDim; }
  static dim3 group_dim() { return blockDim; }
};

inline thread_block this_thread_block() { return {}; }
template <unsigned int kMostThreads>
thread_block this_thread_block(block_tile_memory<kMostThreads>& /*scratch*/) {
  return {};
}

namespace details {

// A part of a larger group. Its members exchange values.
class Part : public thread_group {
 public:
  using thread_group::thread_group;

  unsigned int meta_group_rank() const { return members_.meta_rank; }
  unsigned int meta_group_size() const { return members_.meta_size; }

  template <class T>
  AICSIM_THREAD_FUNCTION T shfl(T var, int rank) const {
    const uint32_t source = static_cast<uint32_t>(rank) % members_.size;
    if (members_.lanes != 0) return asc_shfl(var, aicsim::simt::LaneOfRank(members_.lanes, source));
    return aicsim::simt::FromBits<T>(
        aicsim::simt::ShuffleInTile(members_.size, aicsim::simt::BitsOf(var), source));
  }
  template <class T>
  AICSIM_THREAD_FUNCTION T shfl_up(T var, unsigned int delta) const {
    return shfl(var, delta <= members_.rank ? members_.rank - delta : members_.rank);
  }
  template <class T>
  AICSIM_THREAD_FUNCTION T shfl_down(T var, unsigned int delta) const {
    return shfl(var, delta < members_.size - members_.rank ? members_.rank + delta : members_.rank);
  }

  AICSIM_THREAD_FUNCTION unsigned int ballot(int predicate) const {
    return aicsim::simt::ByRank(members_.lanes, asc_ballot(predicate));
  }
  AICSIM_THREAD_FUNCTION int any(int predicate) const {
    if (members_.lanes != 0) return ballot(predicate) != 0;
    return aicsim::simt::AnyInTile(members_.size, predicate != 0);
  }
  AICSIM_THREAD_FUNCTION int all(int predicate) const { return !any(!predicate); }
};

// The tile of `size` neighbours within `parent` that the running thread is in.
inline thread_group::Members Tile(const thread_group::Members& parent, uint32_t size) {
  const uint32_t rank = parent.rank % size;
  const uint32_t first = parent.rank - rank;
  const uint32_t count = parent.size - first < size ? parent.size - first : size;
  uint32_t lanes = 0;
  if (size <= warpSize) {
    const uint32_t whole = parent.lanes != 0 ? parent.lanes : UINT32_MAX;
    const auto below = [&](uint32_t end) {
      return static_cast<uint32_t>((uint64_t{1} << aicsim::simt::LaneOfRank(whole, end)) - 1);
    };
    lanes = whole & below(first % warpSize + count) & ~below(first % warpSize);
  }
  const bool is_coalesced = parent.type == group_type::coalesced_group_type;
  return {is_coalesced ? parent.type : group_type::tiled_group_type,
          is_coalesced ? count : size,
          rank,
          lanes,
          parent.rank / size,
          (parent.size + size - 1) / size};
}

inline thread_group::Members Lanes(uint32_t lanes, uint32_t meta_rank, uint32_t meta_size) {
  return {group_type::coalesced_group_type,
          static_cast<uint32_t>(std::popcount(lanes)),
          static_cast<uint32_t>(std::popcount(lanes & lanemask_lt())),
          lanes,
          meta_rank,
          meta_size};
}

}  // namespace details

class coalesced_group : public details::Part {
 public:
  using Part::Part;
};

template <unsigned int kSize, class Parent = void>
class thread_block_tile : public details::Part {
  static_assert(std::has_single_bit(kSize) && kSize <= aicsim::isa::simt::kMostThreads,
                "a tile's size is a power of two up to 2048");

 public:
  using Part::Part;
  template <class Other>
  thread_block_tile(const thread_block_tile<kSize, Other>& tile) : Part(tile.members()) {}

  static constexpr unsigned long long size() { return kSize; }
  static constexpr unsigned long long num_threads() { return kSize; }

  template <class T>
  AICSIM_THREAD_FUNCTION T shfl_xor(T var, unsigned int lane_mask) const {
    return shfl(var, members_.rank ^ lane_mask);
  }
  AICSIM_THREAD_FUNCTION unsigned int ballot(int predicate) const {
    static_assert(kSize <= warpSize, "a tile of several warps has no ballot");
    return Part::ballot(predicate);
  }
};

AICSIM_THREAD_FUNCTION coalesced_group coalesced_threads() {
  return coalesced_group(details::Lanes(asc_activemask(), 0, 1));
}

template <unsigned int kSize, class Parent>
thread_block_tile<kSize, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<kSize, Parent>(details::Tile(parent.members(), kSize));
}

AICSIM_THREAD_FUNCTION thread_group tiled_partition(const thread_group& parent, unsigned int size) {
  aicsim::simt::CheckTileSize(size, warpSize);
  return thread_group(details::Tile(parent.members(), size));
}

AICSIM_THREAD_FUNCTION coalesced_group tiled_partition(const coalesced_group& parent,
                                                       unsigned int size) {
  aicsim::simt::CheckTileSize(size, warpSize);
  return coalesced_group(details::Tile(parent.members(), size));
}

AICSIM_THREAD_FUNCTION coalesced_group binary_partition(const details::Part& parent, bool side) {
  aicsim::simt::CheckTileSize(std::bit_ceil(parent.members().size), warpSize);
  const aicsim::simt::Votes votes = aicsim::simt::Vote(side);
  const uint32_t alike = side ? votes.in_favour : votes.active & ~votes.in_favour;
  const uint32_t lanes = parent.members().lanes & alike;
  const bool splits = lanes != parent.members().lanes;
  return coalesced_group(details::Lanes(lanes, splits && side ? 1 : 0, splits ? 2 : 1));
}

}  // namespace cooperative_groups
