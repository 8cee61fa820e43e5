// Elementwise mathematics and activations.
#pragma once

#include "kernels/api/highlevel/math_function.h"
#include "kernels/api/highlevel/temporary.h"

namespace aicsim::ascendc::vector {

// Without a count, a call covers its source.
struct Extent {
  Temporary temporary;
  uint32_t count = 0;
  bool has_count = false;
  bool high_precision = false;

  Extent() = default;
  Extent(const AscendC::LocalTensor<uint8_t>& space) : temporary{space} {}
  Extent(uint32_t elements) : count(elements), has_count(true) {}
  Extent(const AscendC::LocalTensor<uint8_t>& space, uint32_t elements)
      : temporary{space}, count(elements), has_count(true) {}

  Extent& Reusing(bool source) {
    temporary.reuses_source = source;
    return *this;
  }
  Extent& Precise(bool high) {
    high_precision = high;
    return *this;
  }
};

// `scalar` is a factor; for Exp the length of the series, and for the Gelu family highPerformance.
void Evaluate(Math, Tensor dst, const Source& x, const Source& y, const Extent&, float scalar = 0);
// These two take no temporary space, so they compute in the tensors' own type.
void EvaluateSwish(const char* name, Tensor dst, Tensor src, uint32_t count, float beta);
void EvaluateLog(const char* name, Tensor dst, Tensor src, const Extent&, bool decimal);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

// `rest` is sharedTmpBuffer, calCount, both or neither.

template <class T, bool isReuseSource = false, class... Rest>
void Acos(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kAcos, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Acosh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kAcosh, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Asin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kAsin, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Asinh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kAsinh, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Atan(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kAtan, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Atanh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kAtanh, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Ceil(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kCeil, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Cos(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kCos, dst, src, {}, aiv::Extent(rest...).Reusing(isReuseSource));
}
template <class T, bool isReuseSource = false, class... Rest>
void Cosh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kCosh, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Digamma(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kDigamma, dst, src, {}, aiv::Extent(rest...).Reusing(isReuseSource));
}
template <class T, bool isReuseSource = false, class... Rest>
void Erf(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kErf, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Erfc(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kErfc, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Floor(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kFloor, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Fmod(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
          const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kFmod, dst, src0, src1, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Frac(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kFrac, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void GeGLU(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
           const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kGeGLU, dst, src0, src1, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Lgamma(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kLgamma, dst, src, {}, aiv::Extent(rest...).Reusing(isReuseSource));
}
template <class T, bool isReuseSource = false, class... Rest>
void Log2(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kLog2, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void ReGlu(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
           const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kReGlu, dst, src0, src1, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Round(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kRound, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Sigmoid(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kSigmoid, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Sign(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kSign, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Sin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kSin, dst, src, {}, aiv::Extent(rest...).Reusing(isReuseSource));
}
template <class T, bool isReuseSource = false, class... Rest>
void Sinh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kSinh, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Tan(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kTan, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Tanh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kTanh, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Trunc(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kTrunc, dst, src, {}, aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Xor(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kXor, dst, src0, src1, aiv::Extent(rest...));
}
template <class T, bool highPrecision = false, bool highPerformance = false, class... Rest>
void Gelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kGelu, dst, src, {}, aiv::Extent(rest...).Precise(highPrecision),
                highPerformance);
}
template <class T, bool highPrecision = false, bool highPerformance = false, class... Rest>
void FasterGelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kFasterGelu, dst, src, {}, aiv::Extent(rest...).Precise(highPrecision),
                highPerformance);
}
template <class T, bool highPrecision = false, bool highPerformance = false, class... Rest>
void FasterGeluV2(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kFasterGeluV2, dst, src, {}, aiv::Extent(rest...).Precise(highPrecision),
                highPerformance);
}
template <class T, bool isReuseSource = false, class... Rest>
void SwiGLU(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
            float scalarValue, const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kSwiGLU, dst, src0, src1, aiv::Extent(rest...), scalarValue);
}
template <class T, bool isReuseSource = false, class... Rest>
void Power(const LocalTensor<T>& dst, aiv::Either<T> src0, aiv::Either<T> src1,
           const Rest&... rest) {
  aiv::Evaluate(aiv::Math::kPower, dst, src0.source(), src1.source(), aiv::Extent(rest...));
}
template <class T, bool isReuseSource = false, class... Rest>
void Log(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::EvaluateLog("Log", dst, src, aiv::Extent(rest...), false);
}
template <class T, bool isReuseSource = false, class... Rest>
void Log10(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  aiv::EvaluateLog("Log10", dst, src, aiv::Extent(rest...), true);
}

template <class T, uint8_t taylorExpandLevel, bool isReuseSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src,
         const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount) {
  aiv::Evaluate(aiv::Math::kExp, dst, src, {},
                aiv::Extent(sharedTmpBuffer, calCount).Reusing(isReuseSource), taylorExpandLevel);
}
template <class T, uint8_t taylorExpandLevel, bool isReuseSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount) {
  aiv::Evaluate(aiv::Math::kExp, dst, src, {}, aiv::Extent(calCount).Reusing(isReuseSource),
                taylorExpandLevel);
}

template <class T, class U, bool isReuseSource = false>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, PrimT<U> scalarValue,
          const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount) {
  aiv::Evaluate(aiv::Math::kAxpy, dst, src, dst, {sharedTmpBuffer, calCount},
                static_cast<float>(scalarValue));
}

template <class T, bool isReuseSource = false>
void Silu(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t dataSize) {
  aiv::EvaluateSwish("Silu", dst, src, dataSize, 1);
}
template <class T, bool isReuseSource = false>
void Swish(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t dataSize,
           PrimT<T> scalarValue) {
  aiv::EvaluateSwish("Swish", dst, src, dataSize, static_cast<float>(scalarValue));
}

template <class T, bool isReuseSource = false>
void ClampMin(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LocalTensor<uint8_t>& /*sharedTmpBuffer*/, PrimT<T> scalar, uint32_t calCount) {
  aiv::Apply(aiv::Function::kMaxs, dst, src, aiv::Scalar(scalar), {calCount});
}
template <class T, bool isReuseSource = false>
void ClampMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, PrimT<T> scalar,
              uint32_t calCount) {
  aiv::Apply(aiv::Function::kMaxs, dst, src, aiv::Scalar(scalar), {calCount});
}

template <class T, bool isReuseSource = false>
void ClampMax(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LocalTensor<uint8_t>& /*sharedTmpBuffer*/, PrimT<T> scalar, uint32_t calCount) {
  aiv::Apply(aiv::Function::kMins, dst, src, aiv::Scalar(scalar), {calCount});
}
template <class T, bool isReuseSource = false>
void ClampMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, PrimT<T> scalar,
              uint32_t calCount) {
  aiv::Apply(aiv::Function::kMins, dst, src, aiv::Scalar(scalar), {calCount});
}

}  // namespace AscendC
