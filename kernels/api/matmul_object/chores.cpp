#include "kernels/api/matmul_object/chores.h"

#include "sim/core_api.h"

namespace aicsim::mm {
namespace {

// What is left of the work, in percent.
uint32_t Unfolded(const Traits& traits) {
  if (traits.constants.singleCoreM != kNotConstant) return 54;
  return traits.is_constant() || traits.is_basic_block() ? 85 : 100;
}

}  // namespace

// A step, a chunk and a copy are fitted to the scalar times of long products with different steps
// along K. The others stand to them as the lengths of their code do.
uint32_t OperationsOf(Chore chore) {
  switch (chore) {
    case Chore::kInit:
      return 1600;
    case Chore::kProduct:
      return 240;
    case Chore::kTile:
      return 300;
    case Chore::kChunk:
      return 160;
    case Chore::kCopy:
      return 200;
    case Chore::kStep:
      return 440;
    case Chore::kBias:
      return 300;
    case Chore::kStore:
      return 300;
    case Chore::kEnd:
      return 160;
    case Chore::kPost:
      return 400;
    case Chore::kReceive:
      return 800;
  }
  return 0;
}

void Do(Chore chore) { core::SpendOperations(OperationsOf(chore)); }

void Do(Chore chore, const Traits& traits) {
  core::SpendOperations(OperationsOf(chore) * Unfolded(traits) / 100);
}

}  // namespace aicsim::mm
