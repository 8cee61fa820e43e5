// The steps from a recorded program to one that can run, in their order. They throw InputError.
#pragma once

#include <vector>

#include "kernels/asctile/program.h"
#include "models/platform/platform.h"

namespace aicsim::asctile {

// Drops what no effect needs.
void RemoveUnused(Program& program);

// Gives every tile a memory, and adds the copies that take it to where it is used.
void PlaceTiles(Program& program, isa::Arch arch);

// With two vector cores to a block, halves the tiles that a cv_strategy covers.
void SplitAmongVectorCores(Program& program);

// Folds constants and scalar operands, merges and hoists pure work, and drops what nothing uses.
void Simplify(Program& program);

// Lets loads and stores do the transposes next to them, where a transfer can.
void FoldTransposes(Program& program, isa::Arch arch);

// By node id: whether a core of this kind runs the node. Loops and branches that hold such nodes
// are among them.
std::vector<bool> WorkOf(const Program& program, isa::CoreKind kind, bool has_vector_core);
bool HasWorkFor(const Program& program, isa::CoreKind kind);

struct Buffer {
  Memory memory;
  uint32_t bytes = 0;
  uint32_t address = 0;
  int lock = 0;  // Its mutex on 3510.
  int flag = 0;  // Its cross-core flag, if the other kind of core fills it.
};

// Where one operation puts its results.
struct Ring {
  std::vector<int> buffers;
  // The loop variables that may still hold an earlier result, whose buffer must be passed over.
  std::vector<const Node*> keepers;
  bool in_turn = false;  // The buffers are taken in turn, not by the copy of the unrolled body.
  std::vector<isa::Pipe> readers = {};
};

struct Allocation {
  std::vector<Buffer> buffers;
  std::vector<Ring> rings;  // By node id.
  // By node id: the operations whose latest result nothing needs once that node has run.
  std::vector<std::vector<const Node*>> ends;
  uint32_t ub_bytes = 0;  // The rest of UB is scratch space.
};

enum class Reuse : uint8_t { kNone, kVectorTemporaries, kUb, kAll };

// Throws CapacityError.
Allocation Allocate(const Program& program, const models::Platform& platform, Reuse reuse);

// The copies of a loop's body in the unrolled program, and how many iterations they cover.
struct Unrolling {
  explicit Unrolling(const Node& loop);

  // Iterations that are left over run in one more copy.
  int64_t Slot(int64_t iteration, int64_t iterations) const {
    return iteration < iterations / factor * factor ? iteration % factor : copies - 1;
  }

  int64_t factor = 1;
  int64_t copies = 1;
};

int64_t Iterations(int64_t start, int64_t stop, int64_t step);

}  // namespace aicsim::asctile
