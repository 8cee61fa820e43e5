// The counter-based random numbers of 3510: Philox 4x32, of Salmon, Moraes, Dror and Shaw.
#pragma once

#include "kernels/api/ascendc/vector/calls.h"

namespace AscendC {

inline constexpr uint16_t PHILOX_KEY_SIZE = 2;
inline constexpr uint16_t PHILOX_COUNTER_SIZE = 4;
using PhiloxKey = uint32_t[PHILOX_KEY_SIZE];
using PhiloxCounter = uint32_t[PHILOX_COUNTER_SIZE];

struct PhiloxRandomParams {
  uint32_t stride;  // From row to row in the sequence of numbers. The result has no gaps.
  uint32_t row;
  uint32_t column;
};

}  // namespace AscendC

namespace aicsim::ascendc::vector {

void FillRandom(Tensor dst, uint32_t rounds, const AscendC::PhiloxKey&,
                const AscendC::PhiloxCounter&, const AscendC::PhiloxRandomParams&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <uint16_t Rounds = 7, class T>
void PhiloxRandom(const LocalTensor<T>& dstLocal, const PhiloxKey& philoxKey,
                  const PhiloxCounter& philoxCounter, const PhiloxRandomParams& params) {
  static_assert(Rounds == 7 || Rounds == 10, "PhiloxRandom takes 7 or 10 rounds");
  aiv::FillRandom(dstLocal, Rounds, philoxKey, philoxCounter, params);
}
template <uint16_t Rounds = 7, class T>
void PhiloxRandom(const LocalTensor<T>& dstLocal, const PhiloxKey& philoxKey,
                  const PhiloxCounter& philoxCounter, uint16_t count) {
  PhiloxRandom<Rounds>(dstLocal, philoxKey, philoxCounter, PhiloxRandomParams{count, 1, count});
}

}  // namespace AscendC
