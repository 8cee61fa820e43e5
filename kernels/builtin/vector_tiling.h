// How a vector built-in splits its work, shared by its host code and its kernel.
#pragma once

#include <cstdint>

#include "isa/element_type.h"

namespace aicsim::builtin {

class Run;

struct VectorTiling {
  isa::ElementType type;
  uint32_t blocks;
  uint32_t tile;     // Elements.
  uint32_t buffers;  // Per queue.
};

// What a kernel keeps in the UB.
struct UbUse {
  uint32_t queues;       // Each holds `buffers` tiles.
  uint32_t float_tiles;  // Scratch space of f32.
  uint32_t fixed_bytes;
};

// Reads the keys blocks, tile and buffers. Throws InputError where the tiles do not fit the UB.
VectorTiling ReadVectorTiling(Run& run, isa::ElementType type, const UbUse& use);

// For kernels that treat each element alike: infers the keys dtype and n from input `key`.
void InferElementwise(Run& run, const char* key);

}  // namespace aicsim::builtin
