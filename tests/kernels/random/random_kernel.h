// A random MIX kernel over square tiles of floats, and what it means when run step by step.
//
// The kernel has phases with a barrier over all cores between them. Within a phase, a tile of GM is
// either read by any core, or belongs to one. So every order of the cores gives the same result.
#pragma once

#include <cstdint>
#include <vector>

namespace aicsim::test {

inline constexpr int kSide = 32;
inline constexpr int kTile = kSide * kSide;
inline constexpr int kSlots = 4;  // Tiles in UB, in L1 and in L0C.
inline constexpr int kGroups = 4;
inline constexpr int kCores = 3 * kGroups;  // A cube core, then its two vector cores.
inline constexpr int kGmTiles = 4 * kCores;
inline constexpr float kBound = 2;  // Products are clamped to this, so that values stay finite.

struct Step {
  enum Kind {
    kLoad,         // Slot `to` = GM tile `a`.
    kStore,        // GM tile `to` = slot `a`.
    kStoreAdding,  // The same, as an atomic add.
    // On a vector core, over the first `count` elements.
    kAdd,
    kSub,
    kMulClamped,
    kMax,
    kScale,    // By `scalar`.
    kMoveOne,  // The scalar unit copies element `count`.
    // On a cube core: L0C slot `to` from L1 slots `a` and, transposed, `b`.
    kProduct,
    kAccumulate,
  };

  Kind kind;
  int to;
  int a;
  int b = 0;
  int count = kTile;
  float scalar = 0;
};

struct RandomKernel {
  explicit RandomKernel(uint32_t seed);

  // GM after running each core's steps in turn.
  std::vector<float> Interpret() const;

  std::vector<float> gm;
  std::vector<std::vector<std::vector<Step>>> phases;  // By phase, then core.
};

}  // namespace aicsim::test
