// The kernels that use no cube: launch, add, copy, bank_conflict, nd2nz and gelu.
#pragma once

#include <cstdint>

#include "tools/validate/families/extent.h"

namespace aicsim::validate {

inline constexpr uint32_t kMaxBuffers = 4;

// One UB address per buffer.
struct Slots {
  uint32_t at[kMaxBuffers] = {};
};

struct AddCase {
  Extent shape;
  uint32_t tile = 0;
  uint32_t buffers = 0;
  bool scalar = false;
  bool bypass = false;
  Slots x, y, z;
  uint32_t z_buffers = 0;
};

struct CopyCase {
  enum class Pattern : uint8_t { kOwnRows, kAllSameOrder, kAllRotated };

  Extent shape;
  Extent tile;
  Pattern pattern = Pattern::kOwnRows;
  uint32_t passes = 0;
  uint32_t col_slices = 0;
  bool to_l1 = false;
  bool bypass = false;
};

struct BankCase {
  uint32_t repeats = 0;
  uint32_t calls = 0;
  uint32_t dst = 0;
  uint32_t src0 = 0;
  uint32_t src1 = 0;
  uint32_t src0_block_stride = 0;
  uint32_t src0_repeat_stride = 0;
};

// The tiles of a matrix, dealt out in a grid of groups: one group for each block.
struct TiledCase {
  Extent shape;
  Extent tile;
  Extent grid;
  uint32_t buffers = 0;
  Slots in, out;
};

// All but the first are vector functions. The last three go on to a bell curve: in the same loop,
// there with half of the lanes, or in a second loop.
enum class GeluStyle : uint8_t { kCalls, kRegisters, kBell, kBellHalfEmpty, kBellApart };

inline constexpr uint32_t kNd2NzTileCols = 128;  // One repeat of half.

void LaunchEmpty(uint32_t blocks, bool on_cube);
void LaunchAdd(uint32_t blocks, const AddCase& add, uint8_t* x, uint8_t* y, uint8_t* z);
void LaunchCopy(uint32_t blocks, const CopyCase& copy, uint8_t* x);
void LaunchBankConflict(const BankCase& bank);
void LaunchNd2Nz(const TiledCase& tiled, uint32_t block_stride, uint8_t* nd, uint8_t* nz);
void LaunchGelu(const TiledCase& tiled, GeluStyle style, uint8_t* x, uint8_t* y);

}  // namespace aicsim::validate
