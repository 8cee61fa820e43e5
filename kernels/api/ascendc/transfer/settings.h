// The calls that set a core's transfer modes: atomics, padding and loops.
#pragma once

#include "isa/transfer/modes.h"
#include "kernels/api/ascendc/transfer/any_tensor.h"
#include "kernels/api/ascendc/transfer/params.h"

namespace aicsim::ascendc {

template <class T>
constexpr isa::ElementType AtomicTypeOf() {
  static_assert(AscendC::SupportType<T, float, half, bfloat16_t, int32_t, int16_t, int8_t>(),
                "atomic transfers take float, half, bfloat16_t, int32_t, int16_t or int8_t");
  return kElementType<T>;
}

void SetAtomicMode(isa::AtomicMode mode);
void SetAtomicType(isa::ElementType type);
void SetPadBits(uint64_t bits);

}  // namespace aicsim::ascendc

namespace AscendC {

template <class T>
void SetAtomicAdd() {
  aicsim::ascendc::SetAtomicMode({aicsim::isa::AtomicOp::kAdd, aicsim::ascendc::AtomicTypeOf<T>()});
}
template <class T>
void SetAtomicMax() {
  aicsim::ascendc::SetAtomicMode({aicsim::isa::AtomicOp::kMax, aicsim::ascendc::AtomicTypeOf<T>()});
}
template <class T>
void SetAtomicMin() {
  aicsim::ascendc::SetAtomicMode({aicsim::isa::AtomicOp::kMin, aicsim::ascendc::AtomicTypeOf<T>()});
}
template <class T>
void SetAtomicType() {
  aicsim::ascendc::SetAtomicType(aicsim::ascendc::AtomicTypeOf<T>());
}
inline void DisableDmaAtomic() { aicsim::ascendc::SetAtomicMode({}); }
inline void SetAtomicNone() { DisableDmaAtomic(); }

template <class T, TPosition pos = TPosition::MAX>
void SetPadValue(T paddingValue) {
  aicsim::ascendc::SetPadBits(aicsim::ascendc::BitPatternOf(paddingValue));
}

void SetLoopModePara(const LoopModeParams& loopParams, DataCopyMVType type);
inline void ResetLoopModePara(DataCopyMVType type) { SetLoopModePara({1, 1, 0, 0, 0, 0}, type); }

}  // namespace AscendC
