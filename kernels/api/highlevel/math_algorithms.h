// The forms of the math functions that choose an algorithm, on 3510.
#pragma once

#include "kernels/api/highlevel/math.h"

// The second algorithm of each is the more precise.
#define AICSIM_ALGORITHMS(Name, kDefault, kFast, kPrecise) \
  enum class Name##Algo : uint8_t{kFast, kPrecise};        \
  struct Name##Config {                                    \
    Name##Algo algo = Name##Algo::kFast;                   \
  };                                                       \
  inline constexpr Name##Config kDefault;

#define AICSIM_UNARY(Name, ...)                                                          \
  AICSIM_ALGORITHMS(Name, __VA_ARGS__)                                                   \
  template <class T, bool isReuseSource, const Name##Config& config, class... Rest>      \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) { \
    aiv::Evaluate(aiv::Math::k##Name, dst, src, {},                                      \
                  aiv::Extent(rest...).Precise(config.algo != Name##Algo{}));            \
  }

namespace AscendC {

AICSIM_UNARY(Atan, defaultAtanConfig, TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION)
AICSIM_UNARY(Cos, defaultCosConfig, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION)
AICSIM_UNARY(Erf, defaultErfConfig, PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION)
AICSIM_UNARY(Sin, defaultSinConfig, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION)
AICSIM_UNARY(Tanh, DEFAULT_TANH_CONFIG, INTRINSIC, SUBSECTION_COMPENSATION)
AICSIM_ALGORITHMS(Power, defaultPowerConfig, INTRINSIC, DOUBLE_FLOAT_TECH)

template <class T, bool isReuseSource, const PowerConfig& config, class... Rest>
void Power(const LocalTensor<T>& dst, aiv::Either<T> src0, aiv::Either<T> src1,
           const Rest&... rest) {
  Power<T, isReuseSource>(dst, src0, src1, rest...);
}

inline constexpr uint32_t FMOD_ITERATION_NUM_MAX = 11;
enum class FmodAlgo : uint8_t { NORMAL, ITERATION_COMPENSATION };
struct FmodConfig {
  FmodAlgo algo = FmodAlgo::NORMAL;
  uint32_t iterationNum = FMOD_ITERATION_NUM_MAX;
};
inline constexpr FmodConfig DEFAULT_FMOD_CONFIG;

template <class T, bool isReuseSource, const FmodConfig& config, class... Rest>
void Fmod(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
          const Rest&... rest) {
  constexpr bool kIterates = config.algo == FmodAlgo::ITERATION_COMPENSATION;
  static_assert(
      !kIterates || (config.iterationNum >= 1 && config.iterationNum <= FMOD_ITERATION_NUM_MAX),
      "Fmod takes 1 to 11 iterations");
  aiv::Evaluate(aiv::Math::kFmod, dst, src0, src1, aiv::Extent(rest...).Precise(kIterates),
                config.iterationNum);
}

}  // namespace AscendC

#undef AICSIM_ALGORITHMS
#undef AICSIM_UNARY
