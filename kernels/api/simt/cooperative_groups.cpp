#include "kernels/api/simt/cooperative_groups.h"

#include <string>

namespace aicsim::simt {

uint32_t LaneOfRank(uint32_t members, uint32_t rank) {
  for (; rank > 0 && members != 0; --rank) members &= members - 1;
  return std::countr_zero(members);
}

uint32_t ByRank(uint32_t members, uint32_t lanes) {
  uint32_t ranks = 0;
  for (uint32_t rank = 0; members != 0; members &= members - 1, ++rank)
    ranks |= (lanes >> std::countr_zero(members) & 1) << rank;
  return ranks;
}

uint64_t ShuffleInTile(uint32_t size, uint64_t bits, uint32_t rank) {
  return core::MeetTile(size, bits)[rank];
}

bool AnyInTile(uint32_t size, bool own) {
  const uint64_t* values = core::MeetTile(size, own ? 1 : 0);
  uint64_t any = 0;
  for (uint32_t rank = 0; rank < size; ++rank) any |= values[rank];
  return any != 0;
}

void CheckTileSize(uint32_t size, uint32_t most) {
  if (std::has_single_bit(size) && size <= most) return;
  const std::string message = "a group of " + std::to_string(size) +
                              " threads; here its size must be a power of two up to " +
                              std::to_string(most);
  core::Fail({isa::FaultKind::kParameter, message.c_str()});
}

}  // namespace aicsim::simt
