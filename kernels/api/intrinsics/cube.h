// The intrinsics that multiply matrices.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/element_type_of.h"
#include "kernels/api/intrinsics/fields.h"
#include "sim/uses.h"

namespace aicsim::intrinsics {

struct ProductTypes {
  isa::ElementType c;
  isa::ElementType a;
  isa::ElementType b;
  bool scaled;
};

template <class C, class A, class B, bool kScaled = false>
inline constexpr ProductTypes kProductTypes = {
    ascendc::ElementTypeOf<C>(), ascendc::ElementTypeOf<A>(), ascendc::ElementTypeOf<B>(), kScaled};

struct Product {
  uint16_t m;
  uint16_t k;
  uint16_t n;
  uint8_t unit_flag;
  bool option;  // kDirectionAlign, or on 3510 disableGemv.
  bool from_bias;
  bool from_zero;
  bool offsets = false;  // Of the feature map, the mask or the weights, as older chips have.
  bool sparse = false;
};

// Any other bit counts as an offset, and so is refused.
Product UnpackProduct(uint64_t config);

// The high half of `c` is the address of the bias in BT.
AICSIM_USES(cube)
void Multiply(const char* name, ProductTypes types, Address c, const void* a, const void* b,
              Product product);

inline uint64_t WithBias(Address c, Address bias) {
  return (c.value & UINT32_MAX) | bias.value << 32;
}

}  // namespace aicsim::intrinsics

#define AICSIM_MAD(name, A, B, types, ...)                                                \
  __VA_ARGS__ void name(C* c, const A* a, const B* b, uint16_t m, uint16_t k, uint16_t n, \
                        uint8_t unitFlag, bool kDirectionAlign, bool cmatrixSource,       \
                        bool cmatrixInitVal) {                                            \
    aicsim::intrinsics::Multiply(                                                         \
        #name, types, c, a, b,                                                            \
        {m, k, n, unitFlag, kDirectionAlign, cmatrixSource, cmatrixInitVal});             \
  }                                                                                       \
  __VA_ARGS__ void name(C* c, const A* a, const B* b, aicsim::intrinsics::Address bias,   \
                        uint16_t m, uint16_t k, uint16_t n, uint8_t unitFlag,             \
                        bool kDirectionAlign, bool cmatrixSource, bool cmatrixInitVal) {  \
    aicsim::intrinsics::Multiply(                                                         \
        #name, types, aicsim::intrinsics::WithBias(c, bias), a, b,                        \
        {m, k, n, unitFlag, kDirectionAlign, cmatrixSource, cmatrixInitVal});             \
  }                                                                                       \
  __VA_ARGS__ void name(C* c, const A* a, const B* b, uint16_t m, uint16_t k, uint16_t n, \
                        uint8_t featOffset, uint8_t smaskOffset, uint8_t unitFlag,        \
                        bool kDirectionAlign, bool isWeightOffset, bool cmatrixSource,    \
                        bool cmatrixInitVal) {                                            \
    aicsim::intrinsics::Multiply(                                                         \
        #name, types, c, a, b,                                                            \
        {m, k, n, unitFlag, kDirectionAlign, cmatrixSource, cmatrixInitVal,               \
         featOffset != 0 || smaskOffset != 0 || isWeightOffset});                         \
  }                                                                                       \
  __VA_ARGS__ void name(C* c, const A* a, const B* b, uint64_t config) {                  \
    aicsim::intrinsics::Multiply(#name, types, c, a, b,                                   \
                                 aicsim::intrinsics::UnpackProduct(config));              \
  }
AICSIM_MAD(mad, A, B, (aicsim::intrinsics::kProductTypes<C, A, B>),
           template <class C, class A, class B>
)
AICSIM_MAD(mad_mx, A, B, (aicsim::intrinsics::kProductTypes<C, A, B, true>),
           template <class C, class A, class B>
)
AICSIM_MAD(mad_s4, void, void,
           (aicsim::intrinsics::kProductTypes<C, aicsim::ascendc::Int4, aicsim::ascendc::Int4>),
           template <class C>
)
#undef AICSIM_MAD

inline void mad_sp(int32_t* c, const int8_t* a, const int8_t* b, uint16_t m, uint16_t k, uint16_t n,
                   uint8_t unitFlag, bool cmatrixSource, bool cmatrixInitVal) {
  using namespace aicsim::intrinsics;
  Multiply("mad_sp", kProductTypes<int32_t, int8_t, int8_t>, c, a, b,
           {m, k, n, unitFlag, false, cmatrixSource, cmatrixInitVal, false, true});
}
