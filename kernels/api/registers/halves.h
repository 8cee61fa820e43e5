// The steps that sequences on wide elements are made of. For the .cpp files only.
#pragma once

#include <cstdint>
#include <optional>

#include "isa/reg/operation.h"
#include "isa/vector/arithmetic.h"
#include "kernels/api/registers/record.h"
#include "kernels/api/registers/wide.h"

namespace aicsim::registers::wide {

using isa::ElementType;
using isa::reg::Value;
using isa::vector::Arithmetic;
using isa::vector::Comparison;

struct Halves {
  Value low;   // Or the real parts.
  Value high;  // Or the imaginary parts.
};

constexpr ElementType HalfOf(Form form) { return UnsignedOfBytes(form.bytes() / 2); }

// Records operations on one type, under one mask.
class Steps {
 public:
  Steps(const char* call, ElementType type) : call_(call), type_(type) {}

  // On the halves of `form`, under the mask that `operation` has for whole elements.
  static Steps For(const char* call, const Operation& operation, Form form) {
    const Steps all(call, HalfOf(form));
    if ((operation.flags & isa::reg::kMasked) == 0) return all;
    return all.Under(form.pair ? operation.mask : all.One(Opcode::kMaskPack, operation.mask));
  }

  Steps As(ElementType type) const { return {call_, type, mask_}; }
  Steps Under(Value mask) const { return {call_, type_, mask}; }
  Steps Unmasked() const { return {call_, type_}; }
  Value mask() const { return mask_ ? *mask_ : MaskOf(isa::reg::Pattern::kAll); }

  // A result that replaces one of the kernel's values stays in that variable, which orders
  // accesses.
  Halves Record(Operation operation, Halves results = {}) const {
    if (mask_) operation = Masked(operation, {*mask_});
    core::Record(call_, operation, &results.low, &results.high);
    return results;
  }
  Halves Two(Opcode opcode, Value a, Value b = {}, Value c = {}, uint8_t mode = 0) const {
    return Record({.opcode = opcode, .type = type_, .mode = mode, .sources = {a, b, c}});
  }
  Value One(Opcode opcode, Value a, Value b = {}, uint8_t mode = 0) const {
    return Two(opcode, a, b, {}, mode).low;
  }
  Value WithScalar(Opcode opcode, uint8_t mode, Value a, uint64_t b) const {
    return Record({.opcode = opcode,
                   .type = type_,
                   .mode = mode,
                   .flags = isa::reg::kScalarB,
                   .scalar = b,
                   .sources = {a}})
        .low;
  }

  Value operator()(Arithmetic arithmetic, Value a, Value b = {}, Value c = {}) const {
    return Two(Opcode::kArithmetic, a, b, c, Code(arithmetic)).low;
  }
  Value operator()(Arithmetic arithmetic, Value a, uint64_t b) const {
    return WithScalar(Opcode::kArithmetic, Code(arithmetic), a, b);
  }
  Value operator()(Comparison comparison, Value a, Value b) const {
    return One(Opcode::kCompare, a, b, Code(comparison));
  }
  Value operator()(Comparison comparison, Value a, uint64_t b) const {
    return WithScalar(Opcode::kCompare, Code(comparison), a, b);
  }

  Value Constant(uint64_t bits) const { return WithScalar(Opcode::kDuplicate, 0, {}, bits); }
  Value MaskOf(isa::reg::Pattern pattern) const { return MakePattern(call_, type_, pattern).value; }
  Value Select(Value where, Value a, Value b) const {
    return Under(where).One(Opcode::kSelect, a, b);
  }
  Halves Select(Value where, Halves a, Halves b) const {
    return {Select(where, a.low, b.low), Select(where, a.high, b.high)};
  }

  // From halves to elements in order, which fill two registers; and back.
  Halves Interleave(Halves a, Halves replaced = {}) const {
    return Shuffle(Opcode::kInterleave, a, replaced);
  }
  Halves DeInterleave(Halves a, Halves replaced = {}) const {
    return Shuffle(Opcode::kDeInterleave, a, replaced);
  }
  // This mask with each bit doubled, for the two results of Interleave.
  Halves InterleavedMask() const {
    const Value bits = mask();
    return Unmasked().Two(Opcode::kMaskInterleave, bits, bits);
  }

  Halves Split(Source source) const {
    if (source.form.pair) return {source.values[0], source.values[1]};
    return DeInterleave({source.values[0], source.values[0]});
  }
  void Join(Target target, Halves halves) const {
    if (target.form.pair) {
      target.values[0] = halves.low;
      target.values[1] = halves.high;
    } else {
      target.values[0] = Interleave(halves, {target.values[0], {}}).low;
    }
  }

 private:
  Steps(const char* call, ElementType type, std::optional<Value> mask)
      : call_(call), type_(type), mask_(mask) {}

  Halves Shuffle(Opcode opcode, Halves a, Halves replaced) const {
    return Unmasked().Record({.opcode = opcode, .type = type_, .sources = {a.low, a.high}},
                             replaced);
  }

  const char* call_;
  ElementType type_;
  std::optional<Value> mask_;
};

}  // namespace aicsim::registers::wide
