// Mmad, and the modes that it reads.
#pragma once

#include "kernels/api/ascendc/transfer/any_tensor.h"

namespace AscendC {

enum class HF32Mode { ENABLE, DISABLE };
enum class HF32TransMode { NEAREST_ZERO, NEAREST_EVEN };

struct MmadParams {
  MmadParams() = default;
  MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t unit_flag, bool from_bias,
             bool from_zero)
      : m(rows),
        n(columns),
        k(depth),
        unitFlag(unit_flag),
        cmatrixSource(from_bias),
        cmatrixInitVal(from_zero) {}
  MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, bool accumulate, int32_t offset,
             bool sparse, bool winograd_a, bool winograd_b)
      : m(rows),
        n(columns),
        k(depth),
        isBias(accumulate),
        fmOffset(offset),
        enSsparse(sparse),
        enWinogradA(winograd_a),
        enWinogradB(winograd_b) {}

  uint16_t m = 0;
  uint16_t n = 0;
  uint16_t k = 0;
  bool isBias = false;
  // Only older architectures read the next four.
  int32_t fmOffset = 0;
  bool enSsparse = false;
  bool enWinogradA = false;
  bool enWinogradB = false;
  uint8_t unitFlag = 0;
  bool kDirectionAlign = false;
  bool cmatrixSource = false;
  bool cmatrixInitVal = true;
  bool disableGemv = false;  // 3510 only.
};

void SetHF32Mode(bool hf32Mode);
void SetHF32TransMode(bool hf32TransMode);
void SetMMLayoutTransform(bool mmLayoutMode);
inline void SetHF32Mode(HF32Mode mode) { SetHF32Mode(mode == HF32Mode::ENABLE); }
inline void SetHF32TransMode(HF32TransMode mode) {
  SetHF32TransMode(mode == HF32TransMode::NEAREST_ZERO);
}
inline void SetMMRowMajor() { SetMMLayoutTransform(true); }
inline void SetMMColumnMajor() { SetMMLayoutTransform(false); }

}  // namespace AscendC

namespace aicsim::ascendc::cube {

enum class Factors : uint8_t { kDense, kSparse, kScaled };

// Mmad is MmadMx for the types that exist only with scales.
template <class T>
inline constexpr Factors kFactorsOf = Factors::kDense;
template <isa::ElementType kType, class Tag>
  requires(Bits(kType) == 4 || std::is_same_v<Tag, Mx>)
inline constexpr Factors kFactorsOf<isa::NarrowFloat<kType, Tag>> = Factors::kScaled;

void Mmad(const AnyTensor& c, const AnyTensor& a, const AnyTensor& b,
          const AscendC::MmadParams& params, Factors factors = Factors::kDense);
void MmadWithBias(const AnyTensor& c, const AnyTensor& a, const AnyTensor& b, const AnyTensor& bias,
                  const AscendC::MmadParams& params, Factors factors = Factors::kDense);

}  // namespace aicsim::ascendc::cube

namespace AscendC {

template <class T, class U, class S>
void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
          const MmadParams& params) {
  aicsim::ascendc::cube::Mmad(dst, fm, filter, params, aicsim::ascendc::cube::kFactorsOf<PrimT<U>>);
}

template <class T, class U, class S, class V>
void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
          const LocalTensor<V>& bias, const MmadParams& params) {
  aicsim::ascendc::cube::MmadWithBias(dst, fm, filter, bias, params,
                                      aicsim::ascendc::cube::kFactorsOf<PrimT<U>>);
}

template <class T, class U, class S>
void MmadMx(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
            const MmadParams& params) {
  aicsim::ascendc::cube::Mmad(dst, fm, filter, params, aicsim::ascendc::cube::Factors::kScaled);
}

template <class T, class U, class S, class V>
void MmadMx(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
            const LocalTensor<V>& bias, const MmadParams& params) {
  aicsim::ascendc::cube::MmadWithBias(dst, fm, filter, bias, params,
                                      aicsim::ascendc::cube::Factors::kScaled);
}

template <class T = int32_t, class U = int8_t>
void MmadWithSparse(const LocalTensor<T>& dst, const LocalTensor<U>& fm,
                    const LocalTensor<U>& filter, const MmadParams& params) {
  static_assert(std::is_same_v<PrimT<T>, int32_t> && std::is_same_v<PrimT<U>, int8_t>,
                "MmadWithSparse multiplies int8_t into int32_t");
  aicsim::ascendc::cube::Mmad(dst, fm, filter, params, aicsim::ascendc::cube::Factors::kSparse);
}

}  // namespace AscendC
