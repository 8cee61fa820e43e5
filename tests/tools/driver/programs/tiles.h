// A small template library over the intrinsics. Only this header spells out device code.
#pragma once

#include <cstdint>

#define DEVICE [aicore] inline
#define KERNEL __global__[aicore]

// A host function's declaration, which device code must not mistake for the intrinsic.
uint32_t get_block_idx();

namespace tiles {

struct int4b_t {};

template <class T>
struct Plain {
  using type = T;
};
template <class T>
struct Plain<__gm__ T> {
  using type = T;
};

template <class T>
struct Tile {
  using Pointer = __ubuf__ typename Plain<T>::type*;

  DEVICE explicit Tile(uint64_t offset) : data(reinterpret_cast<Pointer>(offset)) {}

  Pointer data;
};

template <class T>
__tf__ DEVICE void Load(typename Tile<T>::Pointer __out__ to, __gm__ T __in__* from) {
  copy_gm_to_ubuf(__cce_get_tile_ptr(to), from, 0, 1, 8, 0, 0);
}

template <class T>
DEVICE __attribute__((noinline)) T Get(const Tile<T>& tile, int index) {
  return tile.data[index];
}

}  // namespace tiles

using namespace tiles;
using Nibble = int4b_t;
