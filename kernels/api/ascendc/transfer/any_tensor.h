// A tensor argument without its C++ type, so that each call is compiled once, in the library.
#pragma once

#include "isa/transfer/path.h"
#include "kernels/api/ascendc/tensor.h"

namespace aicsim::ascendc {

// Copies also move types that no instruction computes with, such as double.
template <class T>
constexpr isa::ElementType MovedTypeOf() {
  using Element = std::remove_cv_t<AscendC::PrimT<T>>;
  using enum isa::ElementType;
  if constexpr (std::is_integral_v<Element> || NarrowFloat<Element> ||
                AscendC::SupportType<Element, float, half, bfloat16_t, int4b_t>()) {
    return kElementType<T>;
  } else {
    static_assert(AscendC::SupportType<Element, double>(), "no transfer takes this element type");
    return kU64;
  }
}

// Lives only as long as the call that it is passed to.
class AnyTensor {
 public:
  template <class T>
  AnyTensor(const AscendC::LocalTensor<T>& tensor)
      : local_(&tensor.address_), type_(MovedTypeOf<T>()) {}
  template <class T>
  AnyTensor(const AscendC::GlobalTensor<T>& tensor)
      : global_(tensor.operand()), type_(MovedTypeOf<T>()) {}

  isa::ElementType type() const { return type_; }
  // Reports a tensor that has no memory or has been freed.
  isa::Operand operand() const { return local_ ? OperandOf(*local_) : global_; }
  bool is_at(AscendC::TPosition position) const {
    return local_ && local_->logicPos == static_cast<uint8_t>(position);
  }
  isa::Memory memory() const {
    if (!local_) return isa::Memory::kGm;
    const isa::Memory memory = MemoryOf(static_cast<AscendC::TPosition>(local_->logicPos));
    return memory == isa::Memory::kGm ? operand().memory : memory;
  }

 private:
  const AscendC::TBuffAddr* local_ = nullptr;
  isa::Operand global_;
  isa::ElementType type_;
};

inline bool OnCubeCore() { return core::Target().core == isa::CoreKind::kCube; }

// One source serves both halves of a MIX kernel, so the other kind of core skips a transfer.
inline bool IsIssuedHere(const AnyTensor& dst, const AnyTensor& src) {
  return isa::Issuer(src.memory(), dst.memory()) == core::Target().core;
}

template <class T>
uint64_t BitPatternOf(const T& value) {
  static_assert(sizeof(T) <= sizeof(uint64_t));
  uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return bits;
}

// For a static_assert that fires only when its function is used.
template <class...>
inline constexpr bool kIsSupported = false;

}  // namespace aicsim::ascendc
