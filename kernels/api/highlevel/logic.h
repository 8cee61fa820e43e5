// The elementwise functions that only 3510 has: logic, classes of floats, and choices.
#pragma once

#include <initializer_list>

#include "kernels/api/highlevel/math.h"

namespace aicsim::ascendc::vector {

enum class Logic : uint8_t {
  kBitwiseAnd,
  kBitwiseNot,
  kBitwiseOr,
  kBitwiseXor,
  kClamp,
  kFma,
  kHypot,
  kIsFinite,
  kIsInf,
  kIsNan,
  kLogicalAnd,
  kLogicalAnds,
  kLogicalNot,
  kLogicalOr,
  kLogicalOrs,
  kLogicalXor,
  kRint,
  kWhere,
};

struct LogicSources {
  Source a;
  Source b = {};
  Source c = {};
};

void EvaluateLogic(Logic, Tensor dst, const LogicSources&, const Extent&);

// The element type of whichever of the two is a tensor.
template <class T, class Other>
T ElementOfEither(const AscendC::LocalTensor<T>&, const Other&);
template <class Number, class T>
  requires std::is_constructible_v<AscendC::PrimT<T>, Number>
T ElementOfEither(const Number&, const AscendC::LocalTensor<T>&);

template <class U, class S>
LogicSources WithScalar(const U& src0, const S& src1, int8_t scalar_tensor_index) {
  using Side = TensorOrScalar<decltype(ElementOfEither(src0, src1))>;
  const Side a = src0;
  const Side b = src1;
  AscendC::BinaryConfig config;
  config.scalarTensorIndex = scalar_tensor_index;
  return {a.At(0, config, b), b.At(1, config, a)};
}

}  // namespace aicsim::ascendc::vector

// The manual reserves isReuseSource in all of these.
#define AICSIM_CONFIG(Name, NAME) \
  struct Name##Config {           \
    bool isReuseSource;           \
  };                              \
  inline constexpr Name##Config DEFAULT_##NAME##_CONFIG = {false};

// `rest` is the count, after sharedTmpBuffer where the manual has one.
#define AICSIM_UNARY(Name, NAME)                                                                   \
  AICSIM_CONFIG(Name, NAME)                                                                        \
  template <const Name##Config& config = DEFAULT_##NAME##_CONFIG, class T, class U, class... Rest> \
  void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src, const Rest&... rest) {           \
    aiv::EvaluateLogic(aiv::Logic::k##Name, dst, {src}, aiv::Extent(rest...));                     \
  }

#define AICSIM_BINARY(Name, NAME)                                                              \
  AICSIM_CONFIG(Name, NAME)                                                                    \
  template <const Name##Config& config = DEFAULT_##NAME##_CONFIG, class T, class U>            \
  void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, \
            uint32_t count) {                                                                  \
    aiv::EvaluateLogic(aiv::Logic::k##Name, dst, {src0, src1}, count);                         \
  }

#define AICSIM_WITH_SCALAR(Name, NAME)                                                       \
  struct Name##Config {                                                                      \
    bool isReuseSource;                                                                      \
    int8_t scalarTensorIndex;                                                                \
  };                                                                                         \
  inline constexpr Name##Config DEFAULT_##NAME##_CONFIG = {false, 1};                        \
  template <const Name##Config& config = DEFAULT_##NAME##_CONFIG, class T, class U, class S> \
  void Name(const LocalTensor<T>& dst, const U& src0, const S& src1, uint32_t count) {       \
    aiv::EvaluateLogic(aiv::Logic::k##Name, dst,                                             \
                       aiv::WithScalar(src0, src1, config.scalarTensorIndex), count);        \
  }

namespace AscendC {

AICSIM_UNARY(BitwiseNot, BITWISE_NOT)
AICSIM_UNARY(IsInf, IS_INF)
AICSIM_UNARY(IsNan, IS_NAN)
AICSIM_UNARY(LogicalNot, LOGICAL_NOT)
AICSIM_UNARY(Rint, RINT)
AICSIM_BINARY(BitwiseAnd, BITWISE_AND)
AICSIM_BINARY(BitwiseOr, BITWISE_OR)
AICSIM_BINARY(BitwiseXor, BITWISE_XOR)
AICSIM_BINARY(LogicalAnd, LOGICAL_AND)
AICSIM_BINARY(LogicalOr, LOGICAL_OR)
AICSIM_BINARY(LogicalXor, LOGICAL_XOR)
AICSIM_WITH_SCALAR(LogicalAnds, LOGICAL_ANDS)
AICSIM_WITH_SCALAR(LogicalOrs, LOGICAL_ORS)
AICSIM_CONFIG(Clamp, CLAMP)
AICSIM_CONFIG(Fma, FMA)
AICSIM_CONFIG(SinCos, SINCOS)

template <class T, class U>
void IsFinite(const LocalTensor<U>& dst, const LocalTensor<T>& src, uint32_t calCount) {
  aiv::EvaluateLogic(aiv::Logic::kIsFinite, dst, {src}, calCount);
}

template <const ClampConfig& config = DEFAULT_CLAMP_CONFIG, class T, class U, class S>
void Clamp(const LocalTensor<T>& dst, const LocalTensor<T>& src, const U& min, const S& max,
           uint32_t count) {
  aiv::EvaluateLogic(aiv::Logic::kClamp, dst,
                     {src, aiv::Either<T>(min).source(), aiv::Either<T>(max).source()}, count);
}

template <class T, class U, class S, class V>
void Where(const LocalTensor<T>& dst, const U& src0, const S& src1, const LocalTensor<V>& condition,
           uint32_t count) {
  aiv::EvaluateLogic(aiv::Logic::kWhere, dst,
                     {aiv::Either<T>(src0).source(), aiv::Either<T>(src1).source(), condition},
                     count);
}

template <const FmaConfig& config = DEFAULT_FMA_CONFIG, class T, class... Rest>
void Fma(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         const LocalTensor<T>& src2, const Rest&... rest) {
  aiv::EvaluateLogic(aiv::Logic::kFma, dst, {src0, src1, src2}, aiv::Extent(rest...));
}

template <class T, bool isReuseSource = false, class... Rest>
void Hypot(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
           const Rest&... rest) {
  aiv::EvaluateLogic(aiv::Logic::kHypot, dst, {src0, src1}, aiv::Extent(rest...));
}

template <const SinCosConfig& config = DEFAULT_SINCOS_CONFIG, class T, class... Rest>
void SinCos(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src,
            const Rest&... rest) {
  // The result that replaces the source comes last.
  const bool sine_is_last = dst0.GetPhyAddr() == src.GetPhyAddr();
  for (const bool is_sine : {!sine_is_last, sine_is_last}) {
    aiv::Evaluate(is_sine ? aiv::Math::kSin : aiv::Math::kCos, is_sine ? dst0 : dst1, src, {},
                  aiv::Extent(rest...).Precise(true));
  }
}

}  // namespace AscendC

#undef AICSIM_CONFIG
#undef AICSIM_UNARY
#undef AICSIM_BINARY
#undef AICSIM_WITH_SCALAR
