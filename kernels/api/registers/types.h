// The register types and keywords that the vendor's compiler has built in.
#pragma once

#include <cstdint>

#include "isa/element_type.h"
#include "isa/reg/operation.h"
#include "kernels/api/ascendc/language.h"
#include "sim/vector_function.h"

namespace aicsim::registers {

// Kernels reinterpret one type of register as another through references, so all have one layout
// and may alias.
template <isa::ElementType kElement>
struct [[gnu::may_alias]] Vector {
  static constexpr isa::ElementType kType = kElement;

  Vector() = default;
  template <isa::ElementType kOther>
  explicit Vector(const Vector<kOther>& bits) : value(bits.value) {}

  isa::reg::Value value;
};

struct [[gnu::may_alias]] Mask {
  isa::reg::Value value;
};

// The partial block that unaligned loads and stores carry from one to the next.
struct [[gnu::may_alias]] Carry {
  isa::reg::Value value;
};

// It depends only on loop counters, so it is known while recording.
struct AddressOffset {
  int64_t bytes = 0;
};

class VectorScope {
 public:
  VectorScope() { core::BeginVectorFunction(); }
  ~VectorScope() { core::EndVectorFunction(); }
  VectorScope(const VectorScope&) = delete;
  VectorScope& operator=(const VectorScope&) = delete;
};

}  // namespace aicsim::registers

using vector_s4x2 = aicsim::registers::Vector<aicsim::isa::ElementType::kI4>;
using vector_s8 = aicsim::registers::Vector<aicsim::isa::ElementType::kI8>;
using vector_u8 = aicsim::registers::Vector<aicsim::isa::ElementType::kU8>;
using vector_s16 = aicsim::registers::Vector<aicsim::isa::ElementType::kI16>;
using vector_u16 = aicsim::registers::Vector<aicsim::isa::ElementType::kU16>;
using vector_s32 = aicsim::registers::Vector<aicsim::isa::ElementType::kI32>;
using vector_u32 = aicsim::registers::Vector<aicsim::isa::ElementType::kU32>;
using vector_s64 = aicsim::registers::Vector<aicsim::isa::ElementType::kI64>;
using vector_u64 = aicsim::registers::Vector<aicsim::isa::ElementType::kU64>;
using vector_f16 = aicsim::registers::Vector<aicsim::isa::ElementType::kF16>;
using vector_bf16 = aicsim::registers::Vector<aicsim::isa::ElementType::kBf16>;
using vector_f32 = aicsim::registers::Vector<aicsim::isa::ElementType::kF32>;
using vector_f8e4m3 = aicsim::registers::Vector<aicsim::isa::ElementType::kF8E4M3>;
using vector_f8e5m2 = aicsim::registers::Vector<aicsim::isa::ElementType::kF8E5M2>;
using vector_hif8 = aicsim::registers::Vector<aicsim::isa::ElementType::kHiF8>;
using vector_f8e8m0 = aicsim::registers::Vector<aicsim::isa::ElementType::kF8E8M0>;
using vector_f4e2m1x2 = aicsim::registers::Vector<aicsim::isa::ElementType::kF4E2M1>;
using vector_f4e1m2x2 = aicsim::registers::Vector<aicsim::isa::ElementType::kF4E1M2>;
using vector_bool = aicsim::registers::Mask;
using vector_align = aicsim::registers::Carry;
using vector_address = aicsim::registers::AddressOffset;

// The driver makes the body of each function that is so marked a vector scope.
#define __simd_vf__ __aicore__ __attribute__((annotate("aicsim.simd_vf")))
#define __no_simd_vf_fusion__
#define __simd_callee__ __aicore__
#define __local_mem__ __ubuf__
// The block that follows is the else branch, so that an `else` after it keeps its own `if`. Clang
// would warn of that branch under an `if` without braces.
#ifdef __clang__
#define AICSIM_QUIET_ELSE          \
  _Pragma("clang diagnostic push") \
      _Pragma("clang diagnostic ignored \"-Wdangling-else\"") else _Pragma("clang diagnostic pop")
#else
#define AICSIM_QUIET_ELSE else
#endif
#define __VEC_SCOPE__                                               \
  if (const ::aicsim::registers::VectorScope aicsim_scope; false) { \
  }                                                                 \
  AICSIM_QUIET_ELSE

template <auto kFunction, class... Arguments>
void asc_vf_call([[maybe_unused]] Arguments&&... arguments) {
#ifndef __DAV_CUBE__
  const aicsim::registers::VectorScope scope;
  kFunction(arguments...);
#endif
}
