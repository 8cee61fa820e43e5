// Which bytes of UB a load or a store of registers reaches, and how they lie in the registers.
//
// Each goes through a window: a load fills it from UB and spreads it over its results, and a store
// packs its sources into it and writes parts of it to UB.
#pragma once

#include <span>

#include "isa/reg/byte_set.h"
#include "isa/reg/problem.h"

namespace aicsim::isa::reg {

inline constexpr uint32_t kWindowBytes = 2 * kRegisterBytes;

struct Move {
  uint64_t address;  // In UB.
  uint32_t length;
  uint32_t at;  // In the window.
};

class Moves {
 public:
  std::span<const Move> all() const { return {moves_, count_}; }
  void Clear() { count_ = 0; }
  void Add(uint64_t address, uint32_t length, uint32_t at) {
    moves_[count_++] = {address, length, at};
  }

 private:
  Move moves_[kRegisterBytes];
  size_t count_ = 0;
};

constexpr uint64_t BlockOf(uint64_t address) { return address / kBlockBytes * kBlockBytes; }

constexpr bool IsUnalignedStore(Opcode opcode) {
  using enum Opcode;
  return IsAnyOf(opcode, kStoreUnAlign, kStoreMaskUnAlign, kStoreUnAlignPost);
}

// Of such a store.
constexpr Slot CarrySlot(const Step& step) {
  return step.opcode == Opcode::kStoreUnAlignPost ? 0 : 1;
}

constexpr bool HasIndices(Opcode opcode) {
  return IsAnyOf(opcode, Opcode::kGather, Opcode::kGatherBlocks, Opcode::kScatter);
}
constexpr Slot IndexSlot(const Step& step) { return step.opcode == Opcode::kScatter ? 1 : 0; }

// The bytes that one bit of the step's mask governs, or zero if it ignores the mask.
uint32_t LaneBytes(const Step& step);

// Throws CallFault.
void CheckAddress(const Step& step, const Call& call, std::vector<Problem>& problems);

// Covers all that the step could touch, whatever its mask, its indices and AR hold.
ByteRange BoundOf(const Step& step, uint64_t ub_bytes);

// For all but unaligned stores. `mask` is null where every lane is active.
void FindMoves(const Step& step, const Call& call, const std::byte* mask, const std::byte* indices,
               Moves& moves);

// The part of a load's move that goes into these bytes of its results.
Move UsedPart(const Step& step, const Move& move, const ByteSet& used);
// The bytes of a store's data that can reach UB under this mask.
ByteSet StoredBytes(const Step& step, const ByteSet& mask);
// The bytes of the index register that belong to these lanes.
ByteSet IndexBytes(const Step& step, const ByteSet& lanes);
// How many bytes an unaligned store adds, unless AR says so.
uint32_t UnalignedBytes(const Step& step);

// Whether the window is the register itself, so that Spread or Pack has nothing to do.
bool IsLaidOutAsRegister(const Step& step);
// Whether a load's moves leave gaps in the window, which are zero.
constexpr bool LeavesGaps(Opcode opcode) {
  return IsAnyOf(opcode, Opcode::kLoadBlocks, Opcode::kGather, Opcode::kGatherBlocks);
}
void Spread(const Step& step, const std::byte* window, std::byte* first, std::byte* second);
void Pack(const Step& step, const std::byte* first, const std::byte* second, std::byte* window);

}  // namespace aicsim::isa::reg
