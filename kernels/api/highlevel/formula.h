// Elementwise formulas, written as arithmetic on Values. Each operation is one step over a chunk of
// elements, and chunks are as long as the temporary space allows.
#pragma once

#include <functional>
#include <initializer_list>
#include <utility>

#include "kernels/api/highlevel/call.h"

namespace aicsim::ascendc::vector {

class Chunk;

// A chunk's worth of elements. A temporary owns a slot of space, which the operation that consumes
// it may reuse. A copy only borrows, so it must not outlive the original.
class Value {
 public:
  Value(const Value& other) : chunk_(other.chunk_), view_(other.view_) {}
  Value(Value&& other) noexcept
      : chunk_(other.chunk_), view_(other.view_), slot_(std::exchange(other.slot_, -1)) {}
  Value& operator=(Value&& other) noexcept;
  ~Value() { Release(); }

  Chunk& chunk() const { return *chunk_; }
  const View& view() const { return view_; }
  // Borrows the same bytes.
  Value As(ElementType type) const { return {*chunk_, view_.As(type), -1}; }
  // Takes over the same bytes, as elements of the same width.
  Value Retyped(ElementType type) && {
    view_.type = type;
    return std::move(*this);
  }

 private:
  friend class Chunk;
  Value(Chunk& chunk, const View& view, int slot) : chunk_(&chunk), view_(view), slot_(slot) {}
  void Release();

  Chunk* chunk_;
  View view_;
  int slot_ = -1;
};

using Formula = std::function<void(Chunk&)>;

class Chunk {
 public:
  // Runs the formula over `rows` rows of `columns` elements. With `longest`, chunks are that long.
  static void ForEach(Call&, uint32_t rows, uint32_t columns, const Formula&, uint64_t longest = 0);
  // How many elements the vendor's call takes at once, if each needs these bytes of temporary
  // space.
  static uint64_t LengthFor(const Call&, uint32_t element_bytes, uint32_t fixed_bytes = 0);
  // How many slots the formula needs at once. A slot takes four bytes for each element, or
  // eight in a formula with 64-bit values.
  static uint32_t SlotsOf(const Formula&);

  uint32_t row() const { return row_; }

  // This chunk's part of the view.
  Value Load(const View&);
  Value LoadFloats(const View&);
  void Store(const View&, Value);
  Value Constant(ElementType, uint64_t bits, Manner = {});
  // The view's first element, in every column.
  Value Element(const View&);
  // The elements' columns.
  Value Columns(ElementType = ElementType::kF32);
  // The elements of `table` that whole floats or 32-bit integers number.
  Value Gather(const View& table, Value numbers);

  // Issues step(result), where the result takes over the slot of a source if it can.
  Value Make(ElementType, std::initializer_list<Value*> sources,
             const std::function<void(const View&)>& step);

 private:
  friend class Value;
  Chunk() = default;

  bool issues_ = false;  // False in the dry run that counts the slots.
  isa::Operand space_;
  uint32_t slot_bytes_ = 0;
  uint32_t widest_bytes_ = sizeof(float);  // Of the elements in slots.
  uint32_t row_ = 0;
  uint32_t first_ = 0;
  uint32_t count_ = 0;
  uint32_t busy_slots_ = 0;  // One bit each.
  uint32_t slots_ = 0;
  int steps_ = 0;
  int last_slot_ = -1;   // Of the latest step, if that works element by element.
  int final_step_ = -1;  // It can write straight into `final_target_`.
  View final_target_;
  uint32_t least_bits_ = 32;  // Of the elements that it loads and stores.
};

Value Apply(Function, Value a);
Value Apply(Function, Value a, Value b);
Value Apply(Function, Value a, float b);
// One instruction, or none where the type is the same.
Value Cast(ElementType, Value, Rounding = Rounding::kRint);
// 8-bit and 4-bit integers pass through half.
Value Converted(ElementType, Value, Rounding = Rounding::kRint);
Value Rounded(Rounding, Value);

struct Condition {
  Value bits;
};
Condition Test(isa::vector::Comparison, const Value& a, float b);
Condition Test(isa::vector::Comparison, const Value& a, const Value& b);
Condition operator&(Condition, Condition);
Condition operator|(Condition, Condition);
Value Where(Condition, Value then, Value otherwise);
Value WhereElse(Condition, Value then, const isa::vector::Input& scalar);
Value Where(Condition, Value then, float otherwise);

inline Value operator+(Value a, Value b) {
  return Apply(Function::kAdd, std::move(a), std::move(b));
}
inline Value operator-(Value a, Value b) {
  return Apply(Function::kSub, std::move(a), std::move(b));
}
inline Value operator*(Value a, Value b) {
  return Apply(Function::kMul, std::move(a), std::move(b));
}
inline Value operator/(Value a, Value b) {
  return Apply(Function::kDiv, std::move(a), std::move(b));
}
inline Value operator+(Value a, float b) { return Apply(Function::kAdds, std::move(a), b); }
inline Value operator-(Value a, float b) { return std::move(a) + -b; }
inline Value operator*(Value a, float b) { return Apply(Function::kMuls, std::move(a), b); }
inline Value operator-(Value a) { return std::move(a) * -1; }
inline Value operator-(float a, Value b) { return -std::move(b) + a; }
Value operator/(float a, Value b);

inline Condition operator<(const Value& a, float b) {
  return Test(isa::vector::Comparison::kLt, a, b);
}
inline Condition operator>(const Value& a, float b) {
  return Test(isa::vector::Comparison::kGt, a, b);
}
inline Condition operator>=(const Value& a, float b) {
  return Test(isa::vector::Comparison::kGe, a, b);
}
inline Condition Equals(const Value& a, float b) {
  return Test(isa::vector::Comparison::kEq, a, b);
}

inline Value Abs(Value a) { return Apply(Function::kAbs, std::move(a)); }
inline Value Exp(Value a) { return Apply(Function::kExp, std::move(a)); }
inline Value Ln(Value a) { return Apply(Function::kLn, std::move(a)); }
inline Value Sqrt(Value a) { return Apply(Function::kSqrt, std::move(a)); }
inline Value Min(Value a, float b) { return Apply(Function::kMins, std::move(a), b); }
inline Value Max(Value a, float b) { return Apply(Function::kMaxs, std::move(a), b); }
inline Value Floor(Value a) { return Rounded(Rounding::kFloor, std::move(a)); }
inline Value Xor(const Value& a, const Value& b) {
  return Apply(Function::kAnd, Apply(Function::kOr, a, b),
               Apply(Function::kNot, Apply(Function::kAnd, a, b)));
}
// Of whole floats below 2^22.
inline Value Quotient(Value a, uint32_t b) {
  return Floor((std::move(a) + 0.5f) * (1 / static_cast<float>(b)));
}

}  // namespace aicsim::ascendc::vector
