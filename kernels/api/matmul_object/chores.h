// The scalar work that the vendor's library does around its instructions.
#pragma once

#include <cstdint>

#include "kernels/api/matmul_object/traits.h"
#include "models/timing/scalar_operations.h"

namespace aicsim::mm {

enum class Chore : uint8_t {
  kInit,      // Reads the tiling and sets up the queues.
  kInitMdl,   // MDL: sets up its loops over chunks too, in more lines of the stack.
  kProduct,   // Takes the operands and shapes, and starts the loops.
  kTile,      // Moves the loops on, and takes a buffer of L0C.
  kChunking,  // MDL: works out the shapes of a tile's chunks.
  kLookUp,    // Norm: finds both operands' blocks in L1, and frees them.
  kChunk,     // MDL: finds both operands' chunks and the offsets into them.
  kCopy,      // Takes a buffer of L1 through its queue, and works out a copy from GM.
  kStep,      // Works out the loads to L0A and L0B, and the Mmad.
  kBias,      // The same for a tile's bias.
  kStore,     // Works out a Fixpipe.
  kEnd,       // Frees the queues' events.
  kPost,      // Writes a message.
  kReceive,   // Reads a message past the data cache, frees it and finds its object.
};

models::ScalarOperations OperationsOf(Chore chore);

// Charges the running core. The compiler folds a part of an object's work where shapes are
// constant.
void Do(Chore chore);
void Do(Chore chore, const Traits& traits);
void DoInit(const Traits& traits);

}  // namespace aicsim::mm
