// The steps that high-level functions are made of: basic instructions over matrices in the UB.
// A barrier follows each step unless it says otherwise, so the functions are safe without
// auto-sync.
#pragma once

#include "isa/vector/functions.h"
#include "kernels/api/ascendc/vector/issue.h"

namespace aicsim::ascendc::vector {

using isa::ElementType;
using isa::vector::Reduction;
using isa::vector::Rounding;

struct View {
  isa::Operand at;
  ElementType type = ElementType::kF32;
  uint32_t rows = 1;
  uint32_t columns = 0;
  uint32_t pitch = 0;   // Bytes from row to row. With 0, every row is the same memory.
  bool spread = false;  // Each row is one block of equal values, which stands for every column.

  static View Dense(const isa::Operand& at, ElementType type, uint32_t rows, uint32_t columns) {
    return {at, type, rows, columns, static_cast<uint32_t>(Bytes(type, columns))};
  }
  static View Of(Tensor tensor, uint32_t rows, uint32_t columns) {
    return Dense(At(tensor), tensor.type, rows, columns);
  }
  // The whole tensor, as one row.
  static View Of(Tensor tensor);

  View Rows(uint32_t first, uint32_t count) const {
    return {at + uint64_t{first} * pitch, type, count, columns, pitch, spread};
  }
  View Columns(uint32_t first, uint32_t count) const {
    return {spread ? at : at + Bytes(type, first), type, rows, count, pitch, spread};
  }
  // All rows as one, with their padding.
  View Flat() const { return Dense(at, type, 1, rows * (pitch * 8 / Bits(type))); }
  // The first row, `count` times over.
  View Repeated(uint32_t count) const { return {at, type, count, columns, 0}; }
  // The same bytes.
  View As(ElementType other) const {
    return {at, other, rows, columns * Bits(type) / Bits(other), pitch, spread};
  }
};

// The types of a function, of which `more` need a unit with registers.
isa::vector::TypeSet WithRegisters(isa::vector::TypeSet everywhere, isa::vector::TypeSet more);

constexpr Function FunctionOf(Reduction reduction) {
  return reduction == Reduction::kSum   ? Function::kAdd
         : reduction == Reduction::kMax ? Function::kMax
                                        : Function::kMin;
}

// What each instruction of a step covers. Those that take one block from each row are slow where
// the rows begin in the same banks.
enum class Sweep : uint8_t {
  kFewest,  // Whichever of the next two takes fewer instructions, or else the whole matrix.
  kRow,
  kStrip,        // A repeat of every row.
  kBlockColumn,  // A block of every row.
  kEightRows,    // In each repeat, a block of each.
};

struct Manner {
  Sweep sweep = Sweep::kFewest;
  bool waits = true;
};
// For a step whose result the next one does not need.
inline constexpr Manner kNoWait = {.waits = false};
void AwaitSteps();
// The scalar work of cutting a call into rounds, most of which is its divisions.
void SpendCutting(uint64_t divisions);

// The bits of the nearest value of `type`.
uint64_t BitsOf(ElementType type, float value);

// Each takes its shape from `dst`.
void Step(Function, const View& dst, const View& a, Manner = {});
void Step(Function, const View& dst, const View& a, const View& b, Manner = {});
void Step(Function, const View& dst, const View& a, float scalar);
// The scalar unit fetches each row's element of `values` and gives it to that row's instruction.
// Without `a`, the row is filled with it.
void StepByScalars(Function, const View& dst, const View* a, const View& values);
void FillStep(const View& dst, uint64_t bits, Manner = {});
// With the first element of `element`.
void FillStep(const View& dst, const View& element);
// Copies or casts. Nothing happens where `dst` is `src`.
void ConvertStep(const View& dst, const View& src, Rounding = Rounding::kRint, Manner = {});
inline void ConvertStep(const View& dst, const View& src, Manner manner) {
  ConvertStep(dst, src, Rounding::kRint, manner);
}
// Combines every row of `src` into the one row of `dst`, which must already hold a value.
void AccumulateStep(Function, const View& dst, const View& src, Manner = {});

// GatherMask's fixed patterns.
enum class Keep : uint8_t { kEven = 1, kOdd = 2, kFirstOfFour = 3, kAll = 7 };
// Packs what it keeps of each row.
void CompactStep(const isa::Operand& dst, const View& src, Keep);
void CompactStep(const isa::Operand& dst, const View& src, const isa::Operand& bits_of_a_row);

// The rest take one row.
void RoundStep(const View& dst, const View& src, Rounding);
void IndexStep(const View& dst, int32_t first);
void GatherStep(const View& dst, const isa::Operand& table, const View& byte_offsets);
void CompareStep(const isa::Operand& bits, isa::vector::Comparison, const View& a, float scalar);
void CompareStep(const isa::Operand& bits, isa::vector::Comparison, const View& a,
                 const isa::vector::Input& b);
// `otherwise` is a row, or a scalar.
void SelectStep(const View& dst, const isa::Operand& bits, const View& a,
                const isa::vector::Input& otherwise);
isa::vector::Stream StreamOf(const View& row);
// Fills `blocks` blocks for each element, and further ones up to a multiple of eight elements.
View SpreadStep(const isa::Operand& dst, const View& values, uint32_t blocks = 1);
// One element for each row of `src`, which is at most a repeat wide. They lie `stride` elements
// apart, and need no block alignment.
void ReduceStep(Reduction, const isa::Operand& dst, const View& src, uint32_t stride = 1,
                Manner = {});
// One element for each group of `src`, which is dense or a repeat wide. Returns them as a row.
View CondenseStep(Reduction, isa::vector::Group, const isa::Operand& dst, const View& src,
                  Manner = {});

}  // namespace aicsim::ascendc::vector
