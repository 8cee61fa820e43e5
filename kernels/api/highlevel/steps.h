// The steps that high-level functions are made of: basic instructions over matrices in the UB.
// A barrier follows each step, so the functions are safe without auto-sync.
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
  // The first row, `count` times over.
  View Repeated(uint32_t count) const { return {at, type, count, columns, 0}; }
  // The same bytes.
  View As(ElementType other) const {
    return {at, other, rows, columns * Bits(type) / Bits(other), pitch, spread};
  }
};

constexpr Function FunctionOf(Reduction reduction) {
  return reduction == Reduction::kSum   ? Function::kAdd
         : reduction == Reduction::kMax ? Function::kMax
                                        : Function::kMin;
}

// The bits of the nearest value of `type`.
uint64_t BitsOf(ElementType type, float value);

// Each takes its shape from `dst`.
void Step(Function, const View& dst, const View& a);
void Step(Function, const View& dst, const View& a, const View& b);
void Step(Function, const View& dst, const View& a, float scalar);
void FillStep(const View& dst, uint64_t bits);
// Copies or casts. Nothing happens where `dst` is `src`.
void ConvertStep(const View& dst, const View& src, Rounding = Rounding::kRint);
// Combines every row of `src` into the one row of `dst`, which must already hold a value.
void AccumulateStep(Function, const View& dst, const View& src);

// The rest take one row.
void RoundStep(const View& dst, const View& src, Rounding);
void IndexStep(const View& dst, int32_t first);
void GatherStep(const View& dst, const isa::Operand& table, const View& byte_offsets);
void CompareStep(const isa::Operand& bits, isa::vector::Comparison, const View& a, float scalar);
// `otherwise` is a row, or a scalar.
void SelectStep(const View& dst, const isa::Operand& bits, const View& a,
                const isa::vector::Input& otherwise);
isa::vector::Stream StreamOf(const View& row);
// Fills a block for each element, and further blocks up to a multiple of eight.
View SpreadStep(const isa::Operand& dst, const View& values);
// One element for each row of `src`, which is at most a repeat wide. `dst` needs no block
// alignment.
void ReduceStep(Reduction, const isa::Operand& dst, const View& src);

}  // namespace aicsim::ascendc::vector
