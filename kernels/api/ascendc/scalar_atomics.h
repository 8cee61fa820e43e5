// The scalar unit's atomics on GM. Each returns the old value.
#pragma once

#include <cstdint>

#include "isa/operand.h"
#include "sim/core_api.h"

namespace aicsim::ascendc {

inline isa::Operand OperandAt(const volatile void* pointer) {
  return isa::OperandAt(reinterpret_cast<uintptr_t>(pointer));
}

// Stops the kernel on architecture 2201, which has no scalar atomics.
void RequireScalarAtomics(const char* call);

// Replaces the value at `address` with change(old), and returns the old one.
template <class T, class Change>
T UpdateAtomically(const char* call, T* address, Change change) {
  RequireScalarAtomics(call);
  struct Context {
    Change& change;
    T old;
  } context{change, {}};
  core::AtomicUpdate(
      OperandAt(address), sizeof(T),
      [](void* value, void* erased) {
        auto& [apply, old] = *static_cast<Context*>(erased);
        old = *static_cast<T*>(value);
        *static_cast<T*>(value) = apply(old);
      },
      &context);
  return context.old;
}

}  // namespace aicsim::ascendc

namespace AscendC {

template <class T>
T AtomicAdd(T* address, T value) {
  return aicsim::ascendc::UpdateAtomically("AtomicAdd", address,
                                           [=](T old) { return old + value; });
}

template <class T>
T AtomicMax(T* address, T value) {
  return aicsim::ascendc::UpdateAtomically("AtomicMax", address,
                                           [=](T old) { return old < value ? value : old; });
}

template <class T>
T AtomicMin(T* address, T value) {
  return aicsim::ascendc::UpdateAtomically("AtomicMin", address,
                                           [=](T old) { return value < old ? value : old; });
}

template <class T>
T AtomicCas(T* address, T value1, T value2) {
  return aicsim::ascendc::UpdateAtomically("AtomicCas", address,
                                           [=](T old) { return old == value1 ? value2 : old; });
}

template <class T>
T AtomicExch(T* address, T value) {
  return aicsim::ascendc::UpdateAtomically("AtomicExch", address, [=](T) { return value; });
}

}  // namespace AscendC
