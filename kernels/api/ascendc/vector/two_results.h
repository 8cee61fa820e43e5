// The calls of 3510 that fill two tensors.
#pragma once

#include "kernels/api/ascendc/vector/calls.h"

namespace aicsim::ascendc::vector {

using isa::vector::TwoResultForm;

// Without `src1`, `count` is that of both targets together.
void ApplyTwice(TwoResultForm, Tensor dst0, Tensor dst1, Tensor src0, Tensor src1, int64_t count);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T>
void Interleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
                const LocalTensor<T>& src1, int32_t count) {
  aiv::ApplyTwice(aiv::TwoResultForm::kInterleave, dst0, dst1, src0, src1, count);
}

template <class T>
void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1,
                  const LocalTensor<T>& src0, const LocalTensor<T>& src1, int32_t count) {
  aiv::ApplyTwice(aiv::TwoResultForm::kDeInterleave, dst0, dst1, src0, src1, count);
}
template <class T>
void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src,
                  int32_t srcCount) {
  aiv::ApplyTwice(aiv::TwoResultForm::kDeInterleave, dst0, dst1, src, {}, srcCount);
}

template <class T>
void Mull(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
          const LocalTensor<T>& src1, uint32_t count) {
  aiv::ApplyTwice(aiv::TwoResultForm::kMull, dst0, dst1, src0, src1, count);
}

}  // namespace AscendC
