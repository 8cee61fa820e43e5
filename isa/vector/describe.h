// What the Describe of every vector instruction needs: limits, footprints and overlap rules.
#pragma once

#include <initializer_list>

#include "isa/description.h"
#include "isa/vector/repeats.h"

namespace aicsim::isa::vector {

class TypeSet {
 public:
  constexpr TypeSet(std::initializer_list<ElementType> types = {}) {
    for (const ElementType type : types) bits_ |= 1U << Index(type);
  }
  constexpr bool Has(ElementType type) const { return (bits_ >> Index(type) & 1) != 0; }
  constexpr TypeSet operator|(TypeSet other) const {
    other.bits_ |= bits_;
    return other;
  }

 private:
  static_assert(kElementTypeCount <= 32);
  uint32_t bits_ = 0;
};

namespace types {
using enum ElementType;
inline constexpr TypeSet kFloats = {kF16, kF32};
inline constexpr TypeSet kInts8 = {kI8, kU8};
inline constexpr TypeSet kInts16 = {kI16, kU16};
inline constexpr TypeSet kInts32 = {kI32, kU32};
inline constexpr TypeSet kInts64 = {kI64, kU64};
inline constexpr TypeSet kInts = kInts8 | kInts16 | kInts32 | kInts64;
inline constexpr TypeSet k16And32 = kInts16 | kInts32 | kFloats | TypeSet{kBf16};
inline constexpr TypeSet kAll = k16And32 | kInts;
}  // namespace types

// By the kind of VectorUnit.
struct SupportedTypes {
  TypeSet memory_based;
  TypeSet register_based;
};

void Begin(Description&, const char* name);
void RequireType(const Description&, ElementType, const SupportedTypes&);
[[noreturn]] void FailTypes(const Description&, ElementType from, ElementType to);
// In the UB, or a result register.
void RequireOperand(const Description&, const char* parameter, const Operand&,
                    uint32_t alignment = kBlockBytes);
// For instructions whose source and target may share no byte.
void RequireApart(const Description&, const Access& dst, const Access& src);

// Checks the limits of the mask and the repeat count.
Schedule CheckedSchedule(const Description&, const Repeats&, ElementType widest);

// For a schedule without lanes. The chip still decodes the addresses, if there is a repeat.
void RequireInUb(const Description&, const Repeats&, std::initializer_list<Operand>);

// Drops bursts that repeat the same bytes, and joins those that adjoin.
Bursts Simplified(Bursts);

// Declares the exact bytes of a stream, and returns it as the cost laws see it.
VectorStream Touch(Description&, AccessKind, const char* parameter, const Stream&, const Schedule&);

// From the first byte of repeat `first` to the last byte of repeat `last`.
ByteRange Span(const Stream&, const Schedule&, uint32_t first, uint32_t last);

// What the manual allows beyond operands that coincide or lie apart.
struct OverlapRule {
  bool within_repeat = false;   // The target may cover part of the same repeat's source.
  bool across_repeats = false;  // A repeat may read what an earlier one wrote.
};

// `writes` and `reads` differ where a repeat's target has other lanes than its source.
void CheckOverlap(Description&, const Stream& dst, const Schedule& writes, const char* parameter,
                  const Stream& src, const Schedule& reads, OverlapRule = {});

// Checks and declares a source of `dst`, if the instruction has that source.
VectorStream ReadSource(Description&, const char* parameter, const Stream& src, const Stream& dst,
                        const Schedule&, OverlapRule = {});
VectorStream WriteTarget(Description&, const Stream& dst, const Schedule&,
                         AccessKind = AccessKind::kWrite);

}  // namespace aicsim::isa::vector
