// What a Matmul object has been told to multiply, and where its tiles and matrices lie.
#pragma once

#include <array>
#include <cstdint>

#include "isa/operand.h"
#include "kernels/api/matmul_object/l1_plan.h"
#include "kernels/api/matmul_object/traits.h"
#include "kernels/gemm/layout.h"

namespace aicsim::mm {

enum class Side : uint8_t { kA, kB };

struct Input {
  isa::Operand at;
  bool is_set = false;
  bool transposed = false;
  bool is_local = false;  // It holds just this core's part, even if it now lies in GM.
  uint32_t matrices = 0;  // Of a batch that L1 holds whole.
  uint32_t matrix = 0;    // Which of them lies at `at`.
};

enum class Scaling : uint8_t { kNone, kOneWord, kPerColumn };

// The tiling holds the current shapes: SetOrgShape and SetSingleShape change it.
struct Job {
  const Traits* traits = nullptr;
  TCubeTiling tiling;
  uint32_t c_pitch = 0;  // SetOrgShape's orgKc.
  Input inputs[2];       // By Side.
  Input scales[2];       // Of MX, by Side.
  Input bias;
  Input sparse_index;
  Scaling scaling = Scaling::kNone;
  uint64_t quant_word = 0;
  isa::Operand quant_words;
  uint64_t user_info = 0;
  uint64_t user_data = 0;
  bool hf32 = false;
  bool hf32_ties_away = false;
  uint8_t sub_block = 0;
  uint32_t object = 0;  // Its number within the block.
  uint32_t pass = 0;    // Counts the products begun. Only IBShare keeps data from one to the next.

  const Input& input(Side side) const { return inputs[isa::Index(side)]; }
  const MatrixKind& kind(Side side) const { return side == Side::kA ? traits->a : traits->b; }
  uint32_t owner() const { return 2 * object + sub_block; }
};

// One base block of C, and the base blocks of K that go into it.
struct Tile {
  uint32_t row = 0;  // Of its first element, as is `col`.
  uint32_t col = 0;
  uint32_t rows = 0;
  uint32_t cols = 0;
  uint32_t first_step = 0;
  uint32_t steps = 0;
  // By Side. Under Norm, L1 keeps an operand's blocks only among tiles with the same lease.
  std::array<uint32_t, 2> leases = {};
};

// Whether tiles come M first, in bands of stepN columns. Otherwise N is first.
bool IsMFirst(const Job& job);
// Whether IterateAll works on two neighbours in a band at once, with both in L0C.
bool PairsTiles(const Job& job);

// The tiles in the order that Iterate gives them.
class TileWalk {
 public:
  bool Next(const Job& job);
  const Tile& tile() const { return tile_; }
  bool started() const { return next_ != 0; }

 private:
  uint64_t next_ = 0;
  Tile tile_;
};

// MX scales count in pairs, as a matrix with a row for each 64 terms and a column for each line.
struct ScaleLayout {
  gemm::Layout pairs;
  bool by_columns = false;  // `pairs` is the layout of its transpose.
};

Fractals FractalsOf(const Job& job, Side side);
// What a base block of C takes in L0C.
uint64_t SumBytes(const Job& job);
gemm::Layout LayoutOf(const Job& job, Side side);
ScaleLayout ScaleLayoutOf(const Job& job, Side side);

enum class Arrangement : uint8_t {
  kInPlace,     // Each tile where it belongs in C.
  kBaseBlocks,  // Each a matrix of its own, baseM x baseN elements after the one before.
  kPacked,      // The same with no room between.
};

struct Output {
  isa::Operand at;
  Arrangement arrangement = Arrangement::kInPlace;
  bool is_local = false;  // As for an Input.
  uint8_t atomic = 0;     // 1 adds, 2 keeps the greater and 3 the lesser.
};

// Where a tile goes, in elements from the output's start.
struct Placement {
  gemm::Layout layout;
  uint64_t offset = 0;
  uint64_t advance = 0;  // How far the start moves for the next tile.
};

// Whether each tile goes half to one vector core's UB, and half to the other's.
bool SplitsC(const Traits& traits);
Placement PlacementOf(const Job& job, const Output& output, const Tile& tile);

// IterateBatch multiplies `a` matrices by `b`, repeating those of the smaller count.
struct Batch {
  uint32_t a = 1;
  uint32_t b = 1;
  uint32_t a_stride = 0;  // Zero leaves it to the layout.
  uint32_t b_stride = 0;
  uint32_t round = 0;  // Of IterateNBatch.

  uint32_t products() const { return a > b ? a : b; }
};

// What its matrices take in L1, but for those that are already there.
uint64_t BatchBytes(const Job& job, const Batch& batch);
void CheckBatch(const Job& job, const Batch& batch, const char* call);

// In elements, from the first matrix of a batch to the one with this index.
uint64_t MatrixOffset(const Job& job, Side side, uint64_t index);
uint64_t MatrixOffset(const Job& job, const Output& output, uint64_t index);
// How many products add up to one matrix of C: all of axis G, where C lacks that axis.
uint32_t ProductsPerResult(const Job& job);

// Stops the kernel unless the job can run, and says which setting is at fault.
void CheckJob(const Job& job, const char* call);

}  // namespace aicsim::mm
