// 64-bit and complex elements. The chip computes on their halves, so each call is a sequence.
#pragma once

#include <cstdint>

#include "isa/element_type.h"
#include "isa/reg/operation.h"

namespace aicsim::registers {

// How a RegTensor holds its elements.
struct Form {
  isa::ElementType type;  // Of an element, or of each part of a complex one.
  bool complex = false;
  // Low words or real parts are in one register, and the rest in the next. Masks then count halves.
  bool pair = false;

  constexpr bool wide() const { return complex || isa::Bits(type) == 64; }
  constexpr uint32_t bytes() const { return isa::Bytes(type) * (complex ? 2 : 1); }
};

// One register, or the two of a pair.
struct Target {
  isa::reg::Value* values;
  Form form;
};
struct Source {
  const isa::reg::Value* values;
  Form form;
};

// Each does what `operation` would do on narrow elements. Its own sources are not used.
namespace wide {

void Compute(const char* call, const isa::reg::Operation& operation, Target target, Source a,
             Source b, Source c);
void Compare(const char* call, const isa::reg::Operation& operation, isa::reg::Value& result,
             Source a, Source b);
// One side is wide: for kCast, kPack, kUnPack and the magnitude of a complex number.
void Convert(const char* call, const isa::reg::Operation& operation, Target target, Source source);

// For kLoad, kLoadUnAlign and kGather.
void Load(const char* call, const isa::reg::Operation& operation, Target target,
          isa::reg::Value* carry, Source indices);
// For kStore, kStoreUnAlign and kScatter.
void Store(const char* call, const isa::reg::Operation& operation, Source source,
           isa::reg::Value* carry, Source indices);

}  // namespace wide
}  // namespace aicsim::registers
